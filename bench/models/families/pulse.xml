<Lems>
  <!-- Pulse-coupled cells on 4096 x 4096 pixels, whose spikes are not recorded. -->
  <Target component="run"/>
  <Include file="Families.xml"/>
  <Include file="Simulation.xml"/>

  <pulseCoupledMap id="cell" alphaF="0.2" alphaL="0.5" alphaTheta="0.2" vF="0.1" vL="0.2"
      vTheta="6" beta="0.5"/>

  <network id="net">
    <variedPopulation id="cells" component="cell" size="16777216">
      <hdf5Array variable="S" file="data.h5" dataset="S"/>
    </variedPopulation>
    <stencilProjection id="links" presynapticPopulation="cells" postsynapticPopulation="cells"
        from="Y" to="K" width="4096" weights="0.707 1 0.707; 1 0 1; 0.707 1 0.707"/>
  </network>

  <Simulation id="run" length="1s" step="1ms" target="net"/>
</Lems>
