<Lems>
  <!-- Seven pulse-coupled cells in a line, after figure 2 of Zhan et al. (2017). A step is one
       iteration. See docs/families/pulse-coupled.md. -->
  <Target component="run"/>
  <Include file="Families.xml"/>
  <Include file="Simulation.xml"/>

  <pulseCoupledCell id="cell" alphaF="0.2" alphaL="0.5" alphaTheta="0.2" vF="0.1" vL="0.2"
      vTheta="6" beta="0.5"/>
  <pulseGeneratorDL id="light" delay="0s" duration="1000s" amplitude="1"/>

  <network id="net">
    <population id="line" component="cell" size="7"/>
    <inputList id="stimulus" population="line" component="light">
      <inputW id="0" target="../line[0]" destination="synapses" weight="0.5"/>
      <inputW id="1" target="../line[1]" destination="synapses" weight="0.35"/>
      <inputW id="2" target="../line[2]" destination="synapses" weight="0.5"/>
      <inputW id="3" target="../line[3]" destination="synapses" weight="0.8"/>
      <inputW id="4" target="../line[4]" destination="synapses" weight="0.63"/>
      <inputW id="5" target="../line[5]" destination="synapses" weight="0.5"/>
      <inputW id="6" target="../line[6]" destination="synapses" weight="0.99"/>
    </inputList>
    <stencilProjection id="links" presynapticPopulation="line" postsynapticPopulation="line"
        from="Y" to="K" weights="0.707 1 0.707"/>
  </network>

  <Simulation id="run" length="40ms" step="1ms" target="net"/>
</Lems>
