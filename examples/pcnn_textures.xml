<Lems>
  <!-- A sheet of pulse-coupled cells, one for each pixel. pcnn_textures.py makes its data. -->
  <Target component="run"/>
  <Include file="Families.xml"/>
  <Include file="Simulation.xml"/>

  <pulseCoupledCell id="cell" alphaF="0.2" alphaL="0.5" alphaTheta="0.2" vF="0.1" vL="0.2"
      vTheta="6" beta="0.5"/>

  <network id="net">
    <population id="sheet" component="cell" size="16384"/>
    <streamedInput id="image" population="sheet" to="S" file="pcnn_textures.h5" dataset="image"/>
    <stencilProjection id="links" presynapticPopulation="sheet" postsynapticPopulation="sheet"
        from="Y" to="K" width="128" weights="0.707 1 0.707; 1 0 1; 0.707 1 0.707"/>
  </network>

  <Simulation id="run" length="40ms" step="1ms" target="net"/>
</Lems>
