<Lems>
  <!-- Brette et al. (2007), benchmark 1, with 1,000,000 cells of 80 inputs each. -->
  <Target component="run"/>
  <Include file="clsnn.xml"/>
  <Include file="Simulation.xml"/>
  <Include file="../cells/coba.xml"/>

  <expOneSynapse id="excitatory" gbase="6nS" erev="0mV" tauDecay="5ms"/>
  <expOneSynapse id="inhibitory" gbase="67nS" erev="-80mV" tauDecay="10ms"/>

  <network id="coba_1m">
    <population id="E" component="coba" size="800000"/>
    <population id="I" component="coba" size="200000"/>
    <ruleProjection id="E_E" presynapticPopulation="E" postsynapticPopulation="E"
        synapse="excitatory">
      <fixedProbability probability="0.00008"/>
    </ruleProjection>
    <ruleProjection id="E_I" presynapticPopulation="E" postsynapticPopulation="I"
        synapse="excitatory">
      <fixedProbability probability="0.00008"/>
    </ruleProjection>
    <ruleProjection id="I_E" presynapticPopulation="I" postsynapticPopulation="E"
        synapse="inhibitory">
      <fixedProbability probability="0.00008"/>
    </ruleProjection>
    <ruleProjection id="I_I" presynapticPopulation="I" postsynapticPopulation="I"
        synapse="inhibitory">
      <fixedProbability probability="0.00008"/>
    </ruleProjection>
  </network>

  <Simulation id="run" length="1s" step="0.1ms" target="coba_1m">
    <Meta for="clsnn" method="euler"/>
  </Simulation>
</Lems>
