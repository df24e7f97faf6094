<Lems>
  <!-- Two layers blur an image of 256 x 300 pixels: one narrowly and fast, the other widely and
       slowly. A third takes their difference. retina.py makes the data. -->
  <Target component="run"/>
  <Include file="Families.xml"/>
  <Include file="Simulation.xml"/>

  <retinaCell id="narrow" tau="5ms" spread="1"/>
  <retinaCell id="wide" tau="20ms" spread="4"/>
  <retinaCell id="relay" tau="1ms" spread="0"/>

  <network id="net">
    <population id="centre" component="narrow" size="76800"/>
    <streamedInput id="centreLight" population="centre" to="input" file="retina.h5" dataset="frames"/>
    <stencilProjection id="centreSpread" presynapticPopulation="centre"
        postsynapticPopulation="centre" from="x" to="laplacian" width="256"
        weights="0 1 0; 1 -4 1; 0 1 0" boundary="nearest"/>

    <population id="surround" component="wide" size="76800"/>
    <streamedInput id="surroundLight" population="surround" to="input" file="retina.h5"
        dataset="frames"/>
    <stencilProjection id="surroundSpread" presynapticPopulation="surround"
        postsynapticPopulation="surround" from="x" to="laplacian" width="256"
        weights="0 1 0; 1 -4 1; 0 1 0" boundary="nearest"/>

    <population id="output" component="relay" size="76800"/>
    <stencilProjection id="plus" presynapticPopulation="centre" postsynapticPopulation="output"
        from="x" to="input" width="256" weights="1"/>
    <stencilProjection id="minus" presynapticPopulation="surround" postsynapticPopulation="output"
        from="x" to="input" width="256" weights="-1"/>
  </network>

  <!-- A layer is stable for steps below 2 tau / (1 + 8 spread^2). -->
  <Simulation id="run" length="300ms" step="0.25ms" target="net"/>
</Lems>
