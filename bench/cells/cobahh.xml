<Lems>
  <ComponentType name="traubMilesCell" extends="baseCellMembPotCap"
      description="Traub and Miles cell that starts with a random voltage and random conductances">
    <Parameter name="gLeak" dimension="conductance"/>
    <Parameter name="gNa" dimension="conductance"/>
    <Parameter name="gK" dimension="conductance"/>
    <Parameter name="eLeak" dimension="voltage"/>
    <Parameter name="eNa" dimension="voltage"/>
    <Parameter name="eK" dimension="voltage"/>
    <Parameter name="eExc" dimension="voltage"/>
    <Parameter name="eInh" dimension="voltage"/>
    <Parameter name="tauExc" dimension="time"/>
    <Parameter name="tauInh" dimension="time"/>
    <Parameter name="vShift" dimension="voltage"/>
    <Parameter name="thresh" dimension="voltage"/>
    <Parameter name="refract" dimension="time"/>
    <Constant name="MS" dimension="time" value="1ms"/>
    <Constant name="MV" dimension="voltage" value="1mV"/>
    <Constant name="NS" dimension="conductance" value="1nS"/>
    <Constant name="TWO_PI" dimension="none" value="6.283185307179586"/>
    <Attachments name="synapses" type="basePointCurrent"/>

    <Dynamics>
      <StateVariable name="v" dimension="voltage" exposure="v"/>
      <StateVariable name="m" dimension="none"/>
      <StateVariable name="h" dimension="none"/>
      <StateVariable name="n" dimension="none"/>
      <!-- An expOneSynapse starts at zero, so the cell holds the initial conductances. -->
      <StateVariable name="gExc" dimension="conductance"/>
      <StateVariable name="gInh" dimension="conductance"/>
      <StateVariable name="refractory" dimension="none"/>
      <StateVariable name="lastSpikeTime" dimension="time"/>

      <DerivedVariable name="iSyn" dimension="current" exposure="iSyn"
          select="synapses[*]/i" reduce="add"/>
      <DerivedVariable name="iChannels" dimension="current"
          value="gLeak * (eLeak - v) + gNa * m^3 * h * (eNa - v) + gK * n^4 * (eK - v)"/>
      <DerivedVariable name="iMemb" dimension="current" exposure="iMemb"
          value="iChannels + iSyn + gExc * (eExc - v) + gInh * (eInh - v)"/>

      <DerivedVariable name="u" dimension="none" value="(v - vShift) / MV"/>
      <DerivedVariable name="xAlphaM" dimension="none" value="(13 - u) / 4"/>
      <DerivedVariable name="xBetaM" dimension="none" value="(u - 40) / 5"/>
      <DerivedVariable name="xAlphaN" dimension="none" value="(15 - u) / 5"/>
      <DerivedVariable name="alphaH" dimension="none" value="0.128 * exp((17 - u) / 18)"/>
      <DerivedVariable name="betaH" dimension="none" value="4 / (1 + exp((40 - u) / 5))"/>
      <DerivedVariable name="betaN" dimension="none" value="0.5 * exp((10 - u) / 40)"/>
      <ConditionalDerivedVariable name="alphaM" dimension="none">
        <Case condition="abs(xAlphaM) .lt. 0.01" value="1.28 * (1 - xAlphaM / 2)"/>
        <Case value="1.28 * xAlphaM / (exp(xAlphaM) - 1)"/>
      </ConditionalDerivedVariable>
      <ConditionalDerivedVariable name="betaM" dimension="none">
        <Case condition="abs(xBetaM) .lt. 0.01" value="1.4 * (1 - xBetaM / 2)"/>
        <Case value="1.4 * xBetaM / (exp(xBetaM) - 1)"/>
      </ConditionalDerivedVariable>
      <ConditionalDerivedVariable name="alphaN" dimension="none">
        <Case condition="abs(xAlphaN) .lt. 0.01" value="0.16 * (1 - xAlphaN / 2)"/>
        <Case value="0.16 * xAlphaN / (exp(xAlphaN) - 1)"/>
      </ConditionalDerivedVariable>

      <TimeDerivative variable="v" value="iMemb / C"/>
      <TimeDerivative variable="m" value="(alphaM * (1 - m) - betaM * m) / MS"/>
      <TimeDerivative variable="h" value="(alphaH * (1 - h) - betaH * h) / MS"/>
      <TimeDerivative variable="n" value="(alphaN * (1 - n) - betaN * n) / MS"/>
      <TimeDerivative variable="gExc" value="-gExc / tauExc"/>
      <TimeDerivative variable="gInh" value="-gInh / tauInh"/>

      <!-- Normal draws by the Box-Muller transform; negative conductances become zero. -->
      <OnStart>
        <StateAssignment variable="v"
            value="MV * (-65 + 5 * sqrt(-2 * log(1 - random(1))) * cos(random(TWO_PI)))"/>
        <StateAssignment variable="gExc"
            value="NS * (40 + 15 * sqrt(-2 * log(1 - random(1))) * cos(random(TWO_PI)))"/>
        <StateAssignment variable="gInh"
            value="NS * (200 + 120 * sqrt(-2 * log(1 - random(1))) * cos(random(TWO_PI)))"/>
        <StateAssignment variable="gExc" value="gExc * H(gExc / NS)"/>
        <StateAssignment variable="gInh" value="gInh * H(gInh / NS)"/>
      </OnStart>

      <OnCondition test="t .geq. lastSpikeTime + refract">
        <StateAssignment variable="refractory" value="0"/>
      </OnCondition>
      <OnCondition test="v .gt. thresh .and. refractory .lt. 0.5">
        <StateAssignment variable="refractory" value="1"/>
        <StateAssignment variable="lastSpikeTime" value="t"/>
        <EventOut port="spike"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <traubMilesCell id="cobahh" C="200pF" gLeak="10nS" gNa="20uS" gK="6uS"
      eLeak="-60mV" eNa="50mV" eK="-90mV" eExc="0mV" eInh="-80mV" tauExc="5ms" tauInh="10ms"
      vShift="-63mV" thresh="-20mV" refract="3ms"/>
</Lems>
