<Lems>
  <!-- Hole filling on 4096 x 4096 pixels. The image does not change, so z holds its part. -->
  <Target component="run"/>
  <Include file="Families.xml"/>
  <Include file="Simulation.xml"/>

  <cellularCell id="cell" z="0" start="1"/>

  <network id="net">
    <variedPopulation id="cells" component="cell" size="16777216">
      <hdf5Array variable="z" file="data.h5" dataset="z"/>
    </variedPopulation>
    <stencilProjection id="A" presynapticPopulation="cells" postsynapticPopulation="cells" from="y"
        to="input" width="4096" weights="0 1 0; 1 2 1; 0 1 0" boundary="-1"/>
  </network>

  <Simulation id="run" length="1s" step="1ms" target="net"/>
</Lems>
