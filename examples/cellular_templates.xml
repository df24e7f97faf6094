<Lems>
  <!-- Five templates of a discrete-time cellular network, on one image of 64 x 48 pixels. Black is
       1 and white is -1. cellular_templates.py makes the data. -->
  <Target component="run"/>
  <Include file="Families.xml"/>
  <Include file="Simulation.xml"/>

  <pixel id="pixel"/>
  <cellularCell id="edgeCell" z="-1" start="-1"/>
  <cellularCell id="cornerCell" z="-8.5" start="-1"/>
  <cellularCell id="fillCell" z="-1" start="1"/>
  <cellularCell id="plainCell" z="0" start="1"/>

  <network id="net">
    <variedPopulation id="image" component="pixel" size="3072">
      <hdf5Array variable="u" file="cellular_templates.h5" dataset="image"/>
    </variedPopulation>

    <population id="edge" component="edgeCell" size="3072"/>
    <stencilProjection id="edgeB" presynapticPopulation="image" postsynapticPopulation="edge"
        from="u" to="input" width="64" weights="-1 -1 -1; -1 8 -1; -1 -1 -1" boundary="-1"/>

    <population id="corner" component="cornerCell" size="3072"/>
    <stencilProjection id="cornerB" presynapticPopulation="image" postsynapticPopulation="corner"
        from="u" to="input" width="64" weights="-1 -1 -1; -1 8 -1; -1 -1 -1" boundary="-1"/>

    <population id="fill" component="fillCell" size="3072"/>
    <stencilProjection id="fillA" presynapticPopulation="fill" postsynapticPopulation="fill"
        from="y" to="input" width="64" weights="0 1 0; 1 2 1; 0 1 0" boundary="-1"/>
    <stencilProjection id="fillB" presynapticPopulation="image" postsynapticPopulation="fill"
        from="u" to="input" width="64" weights="4"/>

    <population id="shadow" component="plainCell" size="3072"/>
    <stencilProjection id="shadowA" presynapticPopulation="shadow" postsynapticPopulation="shadow"
        from="y" to="input" width="64" weights="0 1 1" boundary="-1"/>
    <stencilProjection id="shadowB" presynapticPopulation="image" postsynapticPopulation="shadow"
        from="u" to="input" width="64" weights="1"/>

    <variedPopulation id="runs" component="plainCell" size="3072">
      <hdf5Array variable="y" file="cellular_templates.h5" dataset="image"/>
    </variedPopulation>
    <stencilProjection id="runsA" presynapticPopulation="runs" postsynapticPopulation="runs"
        from="y" to="input" width="64" weights="1 1 -1" boundary="-1"/>
  </network>

  <!-- A step for each pixel is enough for any image. -->
  <Simulation id="run" length="3072ms" step="1ms" target="net"/>
</Lems>
