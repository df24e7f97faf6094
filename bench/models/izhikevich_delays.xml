<Lems>
  <!-- 100,000 Izhikevich cells with 300 inputs each. As in Izhikevich (2006), excitatory axons have
       delays from 1 to 20 ms, and inhibitory ones of 1 ms. -->
  <Target component="run"/>
  <Include file="clsnn.xml"/>
  <Include file="Simulation.xml"/>

  <izhikevich2007Cell id="regular" C="100pF" k="0.7nS_per_mV" vr="-60mV" vt="-40mV" vpeak="35mV"
      a="0.03per_ms" b="-2nS" c="-50mV" d="100pA" v0="-60mV"/>
  <izhikevich2007Cell id="fast" C="20pF" k="1nS_per_mV" vr="-55mV" vt="-40mV" vpeak="25mV"
      a="0.15per_ms" b="8nS" c="-55mV" d="200pA" v0="-55mV"/>

  <expOneSynapse id="ampa" gbase="0.3nS" erev="0mV" tauDecay="5ms"/>
  <expOneSynapse id="gaba" gbase="2nS" erev="-70mV" tauDecay="6ms"/>
  <poissonDrive id="background" rate="1600Hz" synapse="ampa"/>

  <network id="izhikevich_delays">
    <variedPopulation id="E" component="regular" size="80000">
      <uniform variable="v" low="-60mV" high="-40mV"/>
      <uniform variable="c" low="-55mV" high="-45mV"/>
      <uniform variable="d" low="50pA" high="150pA"/>
    </variedPopulation>
    <populationInput id="E_background" population="E" component="background"/>
    <variedPopulation id="I" component="fast" size="20000">
      <uniform variable="v" low="-60mV" high="-40mV"/>
    </variedPopulation>
    <populationInput id="I_background" population="I" component="background"/>
    <ruleProjection id="E_E" presynapticPopulation="E" postsynapticPopulation="E"
        synapse="ampa">
      <fixedProbability probability="0.003"/>
      <uniform variable="weight" low="0" high="2"/>
      <uniform variable="delay" low="1ms" high="20ms"/>
    </ruleProjection>
    <ruleProjection id="E_I" presynapticPopulation="E" postsynapticPopulation="I"
        synapse="ampa">
      <fixedProbability probability="0.003"/>
      <uniform variable="weight" low="0" high="2"/>
      <uniform variable="delay" low="1ms" high="20ms"/>
    </ruleProjection>
    <ruleProjection id="I_E" presynapticPopulation="I" postsynapticPopulation="E"
        synapse="gaba" delay="1ms">
      <fixedProbability probability="0.003"/>
    </ruleProjection>
    <ruleProjection id="I_I" presynapticPopulation="I" postsynapticPopulation="I"
        synapse="gaba" delay="1ms">
      <fixedProbability probability="0.003"/>
    </ruleProjection>
  </network>

  <Simulation id="run" length="1s" step="0.1ms" target="izhikevich_delays"/>
</Lems>
