<Lems>
  <!-- The first phase of examples/bcpnn_fashion.xml. -->
  <Target component="run"/>
  <Include file="Families.xml"/>
  <Include file="Simulation.xml"/>

  <bcpnnInput id="shade" tau="5s" prior="0.5" priorCount="1" floor="1e-7"/>
  <bcpnnUnit id="feature" tau="5s" prior="0.01" priorCount="1" floor="1e-7" softness="1"
      noise="0.001" lag="1"/>
  <bcpnnSynapse id="sensing" floor="1e-14"/>

  <network id="net">
    <population id="pixels" component="shade" size="1568"/>
    <variedPopulation id="cells" component="feature" size="3000" groupSize="100"/>
    <matrixProjection id="fields" presynapticPopulation="pixels" postsynapticPopulation="cells"
        synapse="sensing" from="support" to="input" sourceBlock="2" targetBlock="100">
      <fixedInDegree number="78"/>
      <uniform variable="weight" low="0.0025" high="0.0075"/>
      <rewiring period="200ms" score="information" divisor="1 + fanOut" swaps="100" ratio="1.1"/>
    </matrixProjection>
    <streamedInput id="images" population="pixels" to="input" file="data.h5" dataset="images"/>
    <phase id="train" start="1ms" duration="1000s"/>
    <constantInput id="pixelsLearn" population="pixels" to="learning" value="1" phase="train"/>
    <constantInput id="cellsLearn" population="cells" to="learning" value="1" phase="train"/>
  </network>

  <Simulation id="run" length="1s" step="1ms" target="net"/>
</Lems>
