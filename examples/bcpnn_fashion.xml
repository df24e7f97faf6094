<Lems>
  <!-- A BCPNN learns features of Fashion-MNIST without labels, and which pixels to listen to. Then
       a second one learns the classes from those features. An image takes one step for each layer.
       bcpnn_fashion.py makes the data. -->
  <Target component="run"/>
  <Include file="Families.xml"/>
  <Include file="Simulation.xml"/>

  <bcpnnInput id="shade" tau="5s" prior="0.5" priorCount="1" floor="1e-7"/>
  <bcpnnUnit id="feature" tau="5s" prior="0.01" priorCount="1" floor="1e-7" softness="1"
      noise="0.001" lag="1"/>
  <bcpnnUnit id="class" tau="1e12s" prior="0.1" priorCount="0" floor="1e-7" softness="1" noise="0"
      lag="1"/>
  <bcpnnSynapse id="sensing" floor="1e-14"/>
  <bcpnnSynapse id="naming" floor="1e-6"/>

  <network id="net">
    <!-- A pixel u is the hypercolumn (u, 1 - u). -->
    <population id="pixels" component="shade" size="1568"/>
    <variedPopulation id="hidden" component="feature" size="3000" groupSize="100"/>
    <population id="classes" component="class" size="10"/>

    <phase id="train" start="0s" duration="300s"/>
    <phase id="label" start="300s" duration="60s"/>
    <phase id="test" start="360s" duration="10s"/>

    <matrixProjection id="fields" presynapticPopulation="pixels" postsynapticPopulation="hidden"
        synapse="sensing" from="support" to="input" sourceBlock="2" targetBlock="100">
      <fixedInDegree number="78"/>
      <normal variable="weight" mean="0.005" sd="0.0015" low="0.0005"/>
      <rewiring period="200ms" score="information" divisor="1 + fanOut" swaps="100" ratio="1.1"
          phase="train"/>
    </matrixProjection>
    <matrixProjection id="readOut" presynapticPopulation="hidden" postsynapticPopulation="classes"
        synapse="naming" from="support" to="input" weight="0">
      <allToAll/>
    </matrixProjection>

    <streamedInput id="trainImages" population="pixels" to="input" file="bcpnn_fashion.h5"
        dataset="train" scale="0.00392156862745" phase="train"/>
    <constantInput id="pixelsLearn" population="pixels" to="learning" value="1" phase="train"
        delay="1ms"/>
    <constantInput id="hiddenLearn" population="hidden" to="learning" value="1" phase="train"
        delay="1ms"/>

    <!-- Softer features suit the linear read-out. -->
    <phase id="trained" start="300s" duration="70s"/>
    <constantInput id="soften" population="hidden" to="softness" value="0.5" phase="trained"
        delay="1ms"/>

    <streamedInput id="labelledImages" population="pixels" to="input" file="bcpnn_fashion.h5"
        dataset="train" scale="0.00392156862745" phase="label"/>
    <streamedInput id="labels" population="classes" to="input" file="bcpnn_fashion.h5"
        dataset="labels" scale="10000" phase="label" delay="2ms"/>
    <constantInput id="classesLearn" population="classes" to="learning" value="1" phase="label"
        delay="2ms"/>

    <streamedInput id="testImages" population="pixels" to="input" file="bcpnn_fashion.h5"
        dataset="test" scale="0.00392156862745" phase="test"/>
  </network>

  <Simulation id="run" length="370002ms" step="1ms" target="net"/>
</Lems>
