<Lems>
  <!-- Gap junctions and graded synapses, and every way of connecting them. -->

  <gapJunction id="gap" conductance="2nS"/>
  <silentSynapse id="silent"/>
  <linearGradedSynapse id="linear" conductance="2nS"/>
  <!-- Steep enough to saturate before the presynaptic cell fires. -->
  <gradedSynapse id="graded" conductance="3nS" erev="-5mV" Vth="-60mV" delta="0.7mV"
      k="0.004per_ms"/>

  <iafCell id="iaf" C="100pF" leakConductance="11nS" leakReversal="-65mV" thresh="-52mV"
      reset="-68mV"/>
  <pulseGenerator id="step" delay="2.01ms" duration="25ms" amplitude="350pA"/>

  <network id="net">
    <population id="pre" component="iaf" size="6"/>
    <population id="post" component="iaf" size="6"/>
    <electricalProjection id="gaps" presynapticPopulation="pre" postsynapticPopulation="post">
      <electricalConnection id="0" preCell="0" postCell="0" synapse="gap"/>
      <electricalConnectionInstance id="1" preCell="../pre[1]" postCell="../post[1]" synapse="gap"/>
      <electricalConnectionInstanceW id="2" preCell="../pre[2]" postCell="../post[2]" synapse="gap"
          weight="1.6"/>
    </electricalProjection>
    <continuousProjection id="grades" presynapticPopulation="pre" postsynapticPopulation="post">
      <continuousConnection id="0" preCell="3" postCell="3" preComponent="silent"
          postComponent="linear"/>
      <continuousConnectionInstance id="1" preCell="../pre[4]" postCell="../post[4]"
          preComponent="silent" postComponent="graded"/>
      <continuousConnectionInstanceW id="2" preCell="../pre[5]" postCell="../post[5]"
          preComponent="linear" postComponent="graded" weight="1.6"/>
    </continuousProjection>
    <inputList id="steps" component="step" population="pre">
      <input id="0" target="../pre[0]" destination="synapses"/>
      <input id="1" target="../pre[1]" destination="synapses"/>
      <input id="2" target="../pre[2]" destination="synapses"/>
      <input id="3" target="../pre[3]" destination="synapses"/>
      <input id="4" target="../pre[4]" destination="synapses"/>
      <input id="5" target="../pre[5]" destination="synapses"/>
    </inputList>
  </network>

  <Simulation id="sim" target="net" length="35ms" step="0.025ms" seed="7"/>
</Lems>
