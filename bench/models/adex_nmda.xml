<Lems>
  <!-- 50,000 adaptive exponential cells with 500 inputs each: regular-spiking excitatory cells and
       fast-spiking inhibitory ones. Every excitatory connection has AMPA and NMDA receptors. -->
  <Target component="run"/>
  <Include file="clsnn.xml"/>
  <Include file="Simulation.xml"/>

  <adExIaFCell id="regular" C="200pF" gL="10nS" EL="-65mV" VT="-50mV" delT="2mV" thresh="-40mV"
      reset="-65mV" refract="5ms" a="4nS" b="20pA" tauw="200ms"/>
  <adExIaFCell id="fast" C="200pF" gL="10nS" EL="-65mV" VT="-50mV" delT="0.5mV" thresh="-47.5mV"
      reset="-65mV" refract="5ms" a="0nS" b="0pA" tauw="200ms"/>

  <expOneSynapse id="ampa" gbase="1nS" erev="0mV" tauDecay="3ms"/>
  <blockingPlasticSynapse id="nmda" gbase="0.2nS" erev="0mV" tauRise="2ms" tauDecay="100ms">
    <!-- Jahr and Stevens (1990). -->
    <blockMechanism type="voltageConcDepBlockMechanism" species="mg" blockConcentration="1mM"
        scalingConc="3.57mM" scalingVolt="16.13mV"/>
  </blockingPlasticSynapse>
  <doubleSynapse id="glutamate" synapse1="ampa" synapse2="nmda" synapse1Path="./ampa"
      synapse2Path="./nmda"/>
  <expOneSynapse id="gaba" gbase="5nS" erev="-80mV" tauDecay="6ms"/>
  <poissonDrive id="background" rate="5000Hz" synapse="ampa"/>

  <network id="adex_nmda">
    <variedPopulation id="E" component="regular" size="40000">
      <uniform variable="v" low="-65mV" high="-50mV"/>
    </variedPopulation>
    <populationInput id="E_background" population="E" component="background"/>
    <variedPopulation id="I" component="fast" size="10000">
      <uniform variable="v" low="-65mV" high="-50mV"/>
    </variedPopulation>
    <populationInput id="I_background" population="I" component="background"/>
    <ruleProjection id="E_E" presynapticPopulation="E" postsynapticPopulation="E"
        synapse="glutamate" delay="1ms">
      <fixedProbability probability="0.01"/>
    </ruleProjection>
    <ruleProjection id="E_I" presynapticPopulation="E" postsynapticPopulation="I"
        synapse="glutamate" delay="1ms">
      <fixedProbability probability="0.01"/>
    </ruleProjection>
    <ruleProjection id="I_E" presynapticPopulation="I" postsynapticPopulation="E"
        synapse="gaba" delay="1ms">
      <fixedProbability probability="0.01"/>
    </ruleProjection>
    <ruleProjection id="I_I" presynapticPopulation="I" postsynapticPopulation="I"
        synapse="gaba" delay="1ms">
      <fixedProbability probability="0.01"/>
    </ruleProjection>
  </network>

  <Simulation id="run" length="1s" step="0.1ms" target="adex_nmda"/>
</Lems>
