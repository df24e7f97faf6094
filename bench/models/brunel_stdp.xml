<Lems>
  <!-- Brunel (2000), model A, with g = 5 and twice the threshold rate, and STDP from E to E. -->
  <Target component="run"/>
  <Include file="clsnn.xml"/>
  <Include file="Simulation.xml"/>
  <Include file="../cells/coba.xml"/>

  <!-- As softBoundStdpSynapse, but spikes that coincide count for both changes, as in the
       reference network. `fired` is 1 at the time of the cell's spike, and gone a step later. -->
  <ComponentType name="coincidentStdpSynapse" extends="softBoundStdpSynapse">
    <Constant name="instant" dimension="time" value="0.01ms"/>
    <Dynamics>
      <StateVariable name="w" dimension="none" exposure="w"/>
      <StateVariable name="x" dimension="none"/>
      <StateVariable name="y" dimension="none"/>
      <StateVariable name="sent" dimension="none"/>
      <StateVariable name="fired" dimension="none"/>
      <DerivedVariable name="i" dimension="current" exposure="i" select="synapse/i"/>
      <TimeDerivative variable="x" value="-x / tauPlus"/>
      <TimeDerivative variable="y" value="-y / tauMinus"/>
      <TimeDerivative variable="fired" value="-fired / instant"/>
      <OnStart>
        <StateAssignment variable="w" value="weight"/>
      </OnStart>
      <OnEvent port="in">
        <StateAssignment variable="sent" value="w"/>
        <StateAssignment variable="w" value="max(0, w - aMinus * w * y)"/>
        <StateAssignment variable="w" value="min(wMax, w + aPlus * (wMax - w) * fired)"/>
        <StateAssignment variable="x" value="x + 1"/>
        <EventOut port="relay" weight="sent"/>
      </OnEvent>
      <OnEvent port="post">
        <StateAssignment variable="w" value="min(wMax, w + aPlus * (wMax - w) * x)"/>
        <StateAssignment variable="y" value="y + 1"/>
        <StateAssignment variable="fired" value="1"/>
      </OnEvent>
    </Dynamics>
  </ComponentType>

  <drivenIafCell id="lif" C="200pF" gLeak="10nS" eLeak="0mV" drive="0pA"
      thresh="20mV" reset="10mV" refract="2ms"/>
  <voltageJumpSynapse id="jump" jump="0.1mV"/>
  <coincidentStdpSynapse id="learning" synapse="jump" wMax="3" aPlus="0.01" aMinus="0.0202"
      tauPlus="20ms" tauMinus="20ms"/>
  <poissonDrive id="background" rate="20000Hz" synapse="jump"/>

  <network id="brunel_stdp">
    <variedPopulation id="E" component="lif" size="10000">
      <uniform variable="v" low="0mV" high="20mV"/>
    </variedPopulation>
    <populationInput id="E_background" population="E" component="background"/>
    <variedPopulation id="I" component="lif" size="2500">
      <uniform variable="v" low="0mV" high="20mV"/>
    </variedPopulation>
    <populationInput id="I_background" population="I" component="background"/>
    <ruleProjection id="E_E" presynapticPopulation="E" postsynapticPopulation="E"
        synapse="learning" weight="1" delay="1.5ms">
      <fixedProbability probability="0.1"/>
    </ruleProjection>
    <ruleProjection id="E_I" presynapticPopulation="E" postsynapticPopulation="I"
        synapse="jump" weight="1" delay="1.5ms">
      <fixedProbability probability="0.1"/>
    </ruleProjection>
    <ruleProjection id="I_E" presynapticPopulation="I" postsynapticPopulation="E"
        synapse="jump" weight="-5" delay="1.5ms">
      <fixedProbability probability="0.1"/>
    </ruleProjection>
    <ruleProjection id="I_I" presynapticPopulation="I" postsynapticPopulation="I"
        synapse="jump" weight="-5" delay="1.5ms">
      <fixedProbability probability="0.1"/>
    </ruleProjection>
  </network>

  <Simulation id="run" length="1s" step="0.1ms" target="brunel_stdp">
    <Meta for="clsnn" method="exact"/>
  </Simulation>
</Lems>
