<Lems>
  <!-- The model of format_1.h5, with every kind of column but the heap's. -->
  <Target component="run"/>
  <Include file="clsnn.xml"/>
  <Include file="Simulation.xml"/>

  <iafRefCell id="lif" C="200pF" leakConductance="10nS" leakReversal="-60mV" thresh="-50mV"
      reset="-60mV" refract="1ms"/>
  <voltageJumpSynapse id="kick" jump="2mV"/>
  <poissonDrive id="drive" rate="1500Hz" synapse="kick"/>
  <expOneSynapse id="gaba" gbase="3nS" erev="-80mV" tauDecay="5ms"/>
  <additiveStdpSynapse id="stdp" synapse="kick" aPlus="0.1" aMinus="0.12" tauPlus="17ms"
      tauMinus="34ms" wMax="1"/>
  <gapJunction id="gap" conductance="5nS"/>

  <network id="net">
    <population id="cells" component="lif" size="8"/>
    <populationInput id="noise" population="cells" component="drive"/>
    <ruleProjection id="fixed" presynapticPopulation="cells" postsynapticPopulation="cells"
        synapse="gaba" delay="2ms">
      <fixedInDegree number="2"/>
    </ruleProjection>
    <ruleProjection id="plastic" presynapticPopulation="cells" postsynapticPopulation="cells"
        synapse="stdp" weight="0.5" delay="3ms">
      <fixedInDegree number="3"/>
    </ruleProjection>
    <electricalProjection id="gaps" presynapticPopulation="cells" postsynapticPopulation="cells">
      <electricalConnection id="0" preCell="0" postCell="1" synapse="gap"/>
    </electricalProjection>
  </network>

  <Simulation id="run" length="60ms" step="0.1ms" target="net"/>
</Lems>
