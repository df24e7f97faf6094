<Lems>
  <!-- An associative memory of 32 hypercolumns with 32 units each. It stores a pattern in each
       step, and then completes a cue in every 16. bcpnn_memory.py makes its data. -->
  <Target component="run"/>
  <Include file="Families.xml"/>
  <Include file="Simulation.xml"/>

  <!-- It never forgets, so its traces are plain frequencies. The floors are 1/1776 and its square. -->
  <bcpnnUnit id="unit" tau="1e12s" prior="0" priorCount="0" floor="5.6306e-4" softness="0"
      noise="0" lag="0"/>
  <bcpnnSynapse id="synapse" floor="3.1704e-7"/>

  <network id="net">
    <variedPopulation id="units" component="unit" size="1024" groupSize="32"/>
    <matrixProjection id="recurrent" presynapticPopulation="units" postsynapticPopulation="units"
        synapse="synapse" from="support" to="input" sourceBlock="32" targetBlock="32" weight="0">
      <allToAll selfConnections="false"/>
    </matrixProjection>

    <!-- An input of 10,000 outweighs all synapses. -->
    <phase id="store" start="0s" duration="1775ms"/>
    <constantInput id="gate" population="units" to="learning" value="1" phase="store"/>
    <streamedInput id="patterns" population="units" to="input" file="bcpnn_memory.h5"
        dataset="patterns" scale="10000" phase="store"/>

    <phase id="recall" start="1776ms" duration="28400ms"/>
    <streamedInput id="cues" population="units" to="input" file="bcpnn_memory.h5" dataset="cues"
        scale="10000" phase="recall"/>
  </network>

  <Simulation id="run" length="30176ms" step="1ms" target="net"/>
</Lems>
