<Lems>
  <!-- The spiking BCPNN rule. Each `echo` cell repeats one Poisson source, 1 ms later. Plastic
       synapses reach it from that source, with two delays, and from an unrelated one. -->
  <Target component="run"/>
  <Include file="Families.xml"/>
  <Include file="PointCells.xml"/>
  <Include file="Simulation.xml"/>

  <poissonSource id="poisson" rate="20Hz" start="0s" duration="1000s"/>
  <iafCell id="cell" C="200pF" leakConductance="10nS" leakReversal="-65mV" thresh="-50mV"
      reset="-65mV"/>
  <voltageJumpSynapse id="kick" jump="100mV"/>
  <expCurrentSynapse id="current" ibase="10pA" tauDecay="5ms"/>
  <spikingBcpnnSynapse id="rule" synapse="current" tauZ="5ms" tauP="10s" fMax="20Hz"/>
  <bcpnnBiasCurrent id="bias" phi="0.05nA" tauZ="5ms" tauP="10s" fMax="20Hz"/>

  <network id="net">
    <population id="source" component="poisson" size="100"/>
    <population id="other" component="poisson" size="100"/>
    <population id="echo" component="cell" size="100"/>
    <populationInput id="biases" population="echo" component="bias"/>
    <ruleProjection id="repeat" presynapticPopulation="source" postsynapticPopulation="echo"
        synapse="kick" delay="1ms">
      <oneToOne/>
    </ruleProjection>
    <ruleProjection id="same_to_echo" presynapticPopulation="source" postsynapticPopulation="echo"
        synapse="rule" delay="1ms">
      <oneToOne/>
    </ruleProjection>
    <ruleProjection id="late_to_echo" presynapticPopulation="source" postsynapticPopulation="echo"
        synapse="rule" delay="6ms">
      <oneToOne/>
    </ruleProjection>
    <ruleProjection id="other_to_echo" presynapticPopulation="other" postsynapticPopulation="echo"
        synapse="rule" delay="1ms">
      <oneToOne/>
    </ruleProjection>
  </network>

  <Simulation id="run" length="30s" step="0.1ms" target="net">
    <Meta for="clsnn" method="exact"/>
  </Simulation>
</Lems>
