<Lems>
  <!-- The point cells of PyNN and NEST, for the method `exact`. A cell holds its receptors' state,
       `exc` and `inh`, in nA or uS. A conductance acts with its mean over the step. -->
  <Include file="clsnn.xml"/>

  <Dimension name="voltage_per_time" m="1" l="2" t="-4" i="-1"/>

  <ComponentType name="basePointCell" extends="baseCellMembPot">
    <Parameter name="bias" dimension="current"/>
    <Constant name="NA" dimension="current" value="1nA"/>
    <Constant name="US" dimension="conductance" value="1uS"/>
    <Constant name="MV" dimension="voltage" value="1mV"/>
    <Constant name="MS" dimension="time" value="1ms"/>
    <Attachments name="synapses" type="basePointCurrent"/>
  </ComponentType>

  <ComponentType name="baseReceptorCell" extends="basePointCell">
    <Parameter name="C" dimension="capacitance"/>
    <Parameter name="rest" dimension="voltage"/>
    <Parameter name="tauExc" dimension="time"/>
    <Parameter name="tauInh" dimension="time"/>
    <Exposure name="exc" dimension="none"/>
    <Exposure name="inh" dimension="none"/>
  </ComponentType>

  <ComponentType name="currentBasedCell" extends="baseReceptorCell">
    <Parameter name="tau" dimension="time"/>
    <Parameter name="thresh" dimension="voltage"/>
    <Parameter name="reset" dimension="voltage"/>
    <Parameter name="refract" dimension="time"/>
    <Dynamics>
      <StateVariable name="exc" dimension="none" exposure="exc"/>
      <StateVariable name="inh" dimension="none" exposure="inh"/>
      <StateVariable name="excRise" dimension="none"/>
      <StateVariable name="inhRise" dimension="none"/>
      <TimeDerivative variable="exc" value="(excRise - exc) / tauExc"/>
      <TimeDerivative variable="inh" value="(inhRise - inh) / tauInh"/>
      <TimeDerivative variable="excRise" value="-excRise / tauExc"/>
      <TimeDerivative variable="inhRise" value="-inhRise / tauInh"/>
      <DerivedVariable name="iSyn" dimension="current" select="synapses[*]/i" reduce="add"/>
      <StateVariable name="v" dimension="voltage" exposure="v"/>
      <StateVariable name="lastSpike" dimension="time"/>
      <DerivedVariable name="slope" dimension="voltage_per_time"
          value="(rest - v) / tau + (bias + iSyn + (exc + inh) * NA) / C"/>
      <OnStart>
        <StateAssignment variable="v" value="rest"/>
      </OnStart>
      <Regime name="integrating" initial="true">
        <TimeDerivative variable="v" value="slope"/>
        <OnCondition test="v .geq. thresh">
          <StateAssignment variable="v" value="reset"/>
          <StateAssignment variable="lastSpike" value="t"/>
          <EventOut port="spike"/>
        </OnCondition>
        <OnCondition test="t .lt. lastSpike + refract .and. lastSpike .geq. t">
          <Transition regime="refractory"/>
        </OnCondition>
      </Regime>
      <Regime name="refractory">
        <OnCondition test="t .geq. lastSpike + refract">
          <Transition regime="integrating"/>
        </OnCondition>
      </Regime>
    </Dynamics>
  </ComponentType>

  <ComponentType name="conductanceBasedCell" extends="currentBasedCell">
    <Parameter name="eExc" dimension="voltage"/>
    <Parameter name="eInh" dimension="voltage"/>
    <Requirement name="dt" dimension="time"/>
    <Dynamics>
      <StateVariable name="exc" dimension="none" exposure="exc"/>
      <StateVariable name="inh" dimension="none" exposure="inh"/>
      <StateVariable name="excRise" dimension="none"/>
      <StateVariable name="inhRise" dimension="none"/>
      <TimeDerivative variable="exc" value="(excRise - exc) / tauExc"/>
      <TimeDerivative variable="inh" value="(inhRise - inh) / tauInh"/>
      <TimeDerivative variable="excRise" value="-excRise / tauExc"/>
      <TimeDerivative variable="inhRise" value="-inhRise / tauInh"/>
      <DerivedVariable name="iSyn" dimension="current" select="synapses[*]/i" reduce="add"/>
      <DerivedVariable name="gExc" dimension="conductance"
          value="(exc * excMean + excRise * (excMean - exp(-dt / tauExc))) * US"/>
      <DerivedVariable name="gInh" dimension="conductance"
          value="(inh * inhMean + inhRise * (inhMean - exp(-dt / tauInh))) * US"/>
      <DerivedVariable name="excMean" dimension="none" value="(1 - exp(-dt / tauExc)) * tauExc / dt"/>
      <DerivedVariable name="inhMean" dimension="none" value="(1 - exp(-dt / tauInh)) * tauInh / dt"/>
      <DerivedVariable name="iReceptors" dimension="current"
          value="gExc * (eExc - v) + gInh * (eInh - v)"/>
      <StateVariable name="v" dimension="voltage" exposure="v"/>
      <StateVariable name="lastSpike" dimension="time"/>
      <DerivedVariable name="slope" dimension="voltage_per_time"
          value="(rest - v) / tau + (bias + iSyn + iReceptors) / C"/>
      <OnStart>
        <StateAssignment variable="v" value="rest"/>
      </OnStart>
      <Regime name="integrating" initial="true">
        <TimeDerivative variable="v" value="slope"/>
        <OnCondition test="v .geq. thresh">
          <StateAssignment variable="v" value="reset"/>
          <StateAssignment variable="lastSpike" value="t"/>
          <EventOut port="spike"/>
        </OnCondition>
        <OnCondition test="t .lt. lastSpike + refract .and. lastSpike .geq. t">
          <Transition regime="refractory"/>
        </OnCondition>
      </Regime>
      <Regime name="refractory">
        <OnCondition test="t .geq. lastSpike + refract">
          <Transition regime="integrating"/>
        </OnCondition>
      </Regime>
    </Dynamics>
  </ComponentType>

  <!-- Brette and Gerstner (2005). -->
  <ComponentType name="adaptiveCell" extends="conductanceBasedCell">
    <Parameter name="peak" dimension="voltage"/>
    <Parameter name="delta" dimension="voltage"/>
    <Parameter name="a" dimension="conductance"/>
    <Parameter name="b" dimension="current"/>
    <Parameter name="tauW" dimension="time"/>
    <Exposure name="w" dimension="current"/>
    <DerivedParameter name="top" dimension="voltage"
        value="thresh + (peak - thresh) * (2 * H(delta / MV) - 1)"/>
    <Dynamics>
      <StateVariable name="exc" dimension="none" exposure="exc"/>
      <StateVariable name="inh" dimension="none" exposure="inh"/>
      <StateVariable name="excRise" dimension="none"/>
      <StateVariable name="inhRise" dimension="none"/>
      <TimeDerivative variable="exc" value="(excRise - exc) / tauExc"/>
      <TimeDerivative variable="inh" value="(inhRise - inh) / tauInh"/>
      <TimeDerivative variable="excRise" value="-excRise / tauExc"/>
      <TimeDerivative variable="inhRise" value="-inhRise / tauInh"/>
      <DerivedVariable name="iSyn" dimension="current" select="synapses[*]/i" reduce="add"/>
      <DerivedVariable name="gExc" dimension="conductance"
          value="(exc * excMean + excRise * (excMean - exp(-dt / tauExc))) * US"/>
      <DerivedVariable name="gInh" dimension="conductance"
          value="(inh * inhMean + inhRise * (inhMean - exp(-dt / tauInh))) * US"/>
      <DerivedVariable name="excMean" dimension="none" value="(1 - exp(-dt / tauExc)) * tauExc / dt"/>
      <DerivedVariable name="inhMean" dimension="none" value="(1 - exp(-dt / tauInh)) * tauInh / dt"/>
      <DerivedVariable name="iReceptors" dimension="current"
          value="gExc * (eExc - v) + gInh * (eInh - v)"/>
      <StateVariable name="w" dimension="current" exposure="w"/>
      <TimeDerivative variable="w" value="(a * (v - rest) - w) / tauW"/>
      <ConditionalDerivedVariable name="upswing" dimension="voltage">
        <Case condition="delta .gt. 0" value="delta * exp(min((v - thresh) / delta, 20))"/>
        <Case value="0"/>
      </ConditionalDerivedVariable>
      <StateVariable name="v" dimension="voltage" exposure="v"/>
      <StateVariable name="lastSpike" dimension="time"/>
      <DerivedVariable name="slope" dimension="voltage_per_time"
          value="(rest - v + upswing) / tau + (bias + iSyn + iReceptors - w) / C"/>
      <OnStart>
        <StateAssignment variable="v" value="rest"/>
      </OnStart>
      <Regime name="integrating" initial="true">
        <TimeDerivative variable="v" value="slope"/>
        <OnCondition test="v .geq. top">
          <StateAssignment variable="v" value="reset"/>
          <StateAssignment variable="lastSpike" value="t"/>
          <StateAssignment variable="w" value="w + b"/>
          <EventOut port="spike"/>
        </OnCondition>
        <OnCondition test="t .lt. lastSpike + refract .and. lastSpike .geq. t">
          <Transition regime="refractory"/>
        </OnCondition>
      </Regime>
      <Regime name="refractory">
        <OnCondition test="t .geq. lastSpike + refract">
          <Transition regime="integrating"/>
        </OnCondition>
      </Regime>
    </Dynamics>
  </ComponentType>

  <!-- Traub and Miles (1991), as in Brette et al. (2007). -->
  <ComponentType name="traubMilesCell" extends="baseReceptorCell">
    <Parameter name="gLeak" dimension="conductance"/>
    <Parameter name="gNa" dimension="conductance"/>
    <Parameter name="gK" dimension="conductance"/>
    <Parameter name="eNa" dimension="voltage"/>
    <Parameter name="eK" dimension="voltage"/>
    <Parameter name="offset" dimension="voltage"/>
    <Parameter name="eExc" dimension="voltage"/>
    <Parameter name="eInh" dimension="voltage"/>
    <Requirement name="dt" dimension="time"/>
    <Dynamics>
      <StateVariable name="exc" dimension="none" exposure="exc"/>
      <StateVariable name="inh" dimension="none" exposure="inh"/>
      <StateVariable name="excRise" dimension="none"/>
      <StateVariable name="inhRise" dimension="none"/>
      <TimeDerivative variable="exc" value="(excRise - exc) / tauExc"/>
      <TimeDerivative variable="inh" value="(inhRise - inh) / tauInh"/>
      <TimeDerivative variable="excRise" value="-excRise / tauExc"/>
      <TimeDerivative variable="inhRise" value="-inhRise / tauInh"/>
      <DerivedVariable name="iSyn" dimension="current" select="synapses[*]/i" reduce="add"/>
      <DerivedVariable name="gExc" dimension="conductance"
          value="(exc * excMean + excRise * (excMean - exp(-dt / tauExc))) * US"/>
      <DerivedVariable name="gInh" dimension="conductance"
          value="(inh * inhMean + inhRise * (inhMean - exp(-dt / tauInh))) * US"/>
      <DerivedVariable name="excMean" dimension="none" value="(1 - exp(-dt / tauExc)) * tauExc / dt"/>
      <DerivedVariable name="inhMean" dimension="none" value="(1 - exp(-dt / tauInh)) * tauInh / dt"/>
      <DerivedVariable name="iReceptors" dimension="current"
          value="gExc * (eExc - v) + gInh * (eInh - v)"/>
      <StateVariable name="v" dimension="voltage" exposure="v"/>
      <StateVariable name="m" dimension="none"/>
      <StateVariable name="h" dimension="none"/>
      <StateVariable name="n" dimension="none"/>
      <StateVariable name="spiking" dimension="none"/>
      <DerivedVariable name="u" dimension="none" value="(v - offset) / MV"/>
      <DerivedVariable name="iChannels" dimension="current"
          value="gLeak * (rest - v) + gNa * m^3 * h * (eNa - v) + gK * n^4 * (eK - v)"/>
      <TimeDerivative variable="v" value="(bias + iSyn + iReceptors + iChannels) / C"/>
      <TimeDerivative variable="m" value="(0.32 * (13 - u) / (exp((13 - u) / 4) - 1) * (1 - m)
          - 0.28 * (u - 40) / (exp((u - 40) / 5) - 1) * m) / MS"/>
      <TimeDerivative variable="h"
          value="(0.128 * exp((17 - u) / 18) * (1 - h) - 4 / (1 + exp((40 - u) / 5)) * h) / MS"/>
      <TimeDerivative variable="n" value="(0.032 * (15 - u) / (exp((15 - u) / 5) - 1) * (1 - n)
          - 0.5 * exp((10 - u) / 40) * n) / MS"/>
      <OnStart>
        <StateAssignment variable="v" value="rest"/>
      </OnStart>
      <OnCondition test="spiking .lt. 0.5 .and. u .gt. 30">
        <StateAssignment variable="spiking" value="1"/>
        <EventOut port="spike"/>
      </OnCondition>
      <OnCondition test="u .lt. 30">
        <StateAssignment variable="spiking" value="0"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <!-- Izhikevich (2003), with a capacitance of 1 pF and `u` in mV per ms. -->
  <ComponentType name="quadraticCell" extends="basePointCell">
    <Parameter name="a" dimension="per_time"/>
    <Parameter name="b" dimension="none"/>
    <Parameter name="c" dimension="voltage"/>
    <Parameter name="d" dimension="none"/>
    <Dynamics>
      <StateVariable name="v" dimension="voltage" exposure="v"/>
      <StateVariable name="u" dimension="none"/>
      <DerivedVariable name="iSyn" dimension="current" select="synapses[*]/i" reduce="add"/>
      <TimeDerivative variable="v"
          value="(0.04 * (v / MV)^2 + 5 * v / MV + 140 - u + 1000 * (bias + iSyn) / NA) * MV / MS"/>
      <TimeDerivative variable="u" value="a * (b * v / MV - u)"/>
      <OnCondition test="v .geq. 30 * MV">
        <StateAssignment variable="v" value="c"/>
        <StateAssignment variable="u" value="u + d"/>
        <EventOut port="spike"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <!-- An event of weight 1 makes a receptor jump by 1, or rise to 1 as an alpha function. -->

  <ComponentType name="excitatoryJump" extends="baseSynapse">
    <Property name="weight" dimension="none" defaultValue="1"/>
    <WritableRequirement name="exc" dimension="none"/>
    <Dynamics>
      <DerivedVariable name="i" dimension="current" exposure="i" value="0"/>
      <OnEvent port="in">
        <StateAssignment variable="exc" value="exc + weight"/>
      </OnEvent>
    </Dynamics>
  </ComponentType>

  <ComponentType name="inhibitoryJump" extends="baseSynapse">
    <Property name="weight" dimension="none" defaultValue="1"/>
    <WritableRequirement name="inh" dimension="none"/>
    <Dynamics>
      <DerivedVariable name="i" dimension="current" exposure="i" value="0"/>
      <OnEvent port="in">
        <StateAssignment variable="inh" value="inh + weight"/>
      </OnEvent>
    </Dynamics>
  </ComponentType>

  <ComponentType name="excitatoryAlpha" extends="baseSynapse">
    <Property name="weight" dimension="none" defaultValue="1"/>
    <WritableRequirement name="excRise" dimension="none"/>
    <Dynamics>
      <DerivedVariable name="i" dimension="current" exposure="i" value="0"/>
      <OnEvent port="in">
        <StateAssignment variable="excRise" value="excRise + weight * exp(1)"/>
      </OnEvent>
    </Dynamics>
  </ComponentType>

  <ComponentType name="inhibitoryAlpha" extends="baseSynapse">
    <Property name="weight" dimension="none" defaultValue="1"/>
    <WritableRequirement name="inhRise" dimension="none"/>
    <Dynamics>
      <DerivedVariable name="i" dimension="current" exposure="i" value="0"/>
      <OnEvent port="in">
        <StateAssignment variable="inhRise" value="inhRise + weight * exp(1)"/>
      </OnEvent>
    </Dynamics>
  </ComponentType>

  <!-- These pass events on to `synapse`. -->

  <ComponentType name="unreliableSynapse" extends="basePlasticSynapse">
    <Parameter name="p" dimension="none"/>
    <Dynamics>
      <StateVariable name="w" dimension="none" exposure="w"/>
      <DerivedVariable name="i" dimension="current" exposure="i" select="synapse/i"/>
      <OnEvent port="in">
        <StateAssignment variable="w" value="weight * H(p - random(1))"/>
        <EventOut port="relay" weight="w"/>
      </OnEvent>
    </Dynamics>
  </ComponentType>

  <!-- Guetig et al. (2003). The cell's spike counts `lag` later than it is fired, as it does where
       the delay is dendritic. Until an event finds that it has arrived, it is `pending`, `age` steps
       old, and `met` is the trace x that it meets. -->
  <ComponentType name="laggingStdpSynapse" extends="baseLearningSynapse">
    <Parameter name="wMin" dimension="none"/>
    <Parameter name="aPlus" dimension="none"/>
    <Parameter name="aMinus" dimension="none"/>
    <Parameter name="muPlus" dimension="none"/>
    <Parameter name="muMinus" dimension="none"/>
    <Parameter name="tauPlus" dimension="time"/>
    <Parameter name="tauMinus" dimension="time"/>
    <Parameter name="lag" dimension="time"/>
    <Requirement name="dt" dimension="time"/>
    <Dynamics>
      <StateVariable name="w" dimension="none" exposure="w"/>
      <StateVariable name="x" dimension="none"/>
      <StateVariable name="y" dimension="none"/>
      <StateVariable name="age" dimension="none"/>
      <StateVariable name="pending" dimension="none"/>
      <StateVariable name="met" dimension="none"/>
      <DerivedVariable name="i" dimension="current" exposure="i" select="synapse/i"/>
      <TimeDerivative variable="x" value="-x / tauPlus"/>
      <TimeDerivative variable="y" value="-y / tauMinus"/>
      <TimeDerivative variable="age" value="1 / dt"/>
      <OnStart>
        <StateAssignment variable="w" value="weight"/>
      </OnStart>
      <OnEvent port="in">
        <StateAssignment variable="w" value="min(wMax, w + H(age + 0.25 - lag / dt) * pending
            * aPlus * met * wMax * max(1 - w / wMax, 1e-30)^muPlus)"/>
        <StateAssignment variable="w" value="max(wMin, w
            - (y + H(age - 0.25 - lag / dt) * pending * exp((lag - age * dt) / tauMinus))
            * aMinus * wMax * max((w - wMin) / wMax, 1e-30)^muMinus)"/>
        <StateAssignment variable="y"
            value="y + H(age + 0.25 - lag / dt) * pending * exp((lag - age * dt) / tauMinus)"/>
        <StateAssignment variable="pending" value="pending * H(lag / dt - age - 0.25)"/>
        <StateAssignment variable="met" value="met + exp(min((age * dt - lag) / tauPlus, 0))"/>
        <StateAssignment variable="x" value="x + 1"/>
        <EventOut port="relay" weight="w"/>
      </OnEvent>
      <OnEvent port="post">
        <StateAssignment variable="w"
            value="min(wMax, w + pending * aPlus * met * wMax * max(1 - w / wMax, 1e-30)^muPlus)"/>
        <StateAssignment variable="y" value="y + pending * exp((lag - age * dt) / tauMinus)"/>
        <StateAssignment variable="met" value="x * exp(-lag / tauPlus)"/>
        <StateAssignment variable="pending" value="1"/>
        <StateAssignment variable="age" value="0"/>
      </OnEvent>
    </Dynamics>
  </ComponentType>

  <!-- These act in the steps that end after `start`, up to `stop`. -->

  <ComponentType name="poissonSource" extends="baseSpikeSource">
    <Parameter name="rate" dimension="per_time"/>
    <Parameter name="start" dimension="time"/>
    <Parameter name="duration" dimension="time"/>
    <Requirement name="dt" dimension="time"/>
    <Dynamics>
      <OnCondition test="t .gt. start .and. t .leq. start + duration">
        <EventOut port="spike" count="poisson(rate * dt)"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <!-- It passes on one in `order` of a Poisson source's events. -->
  <ComponentType name="gammaSource" extends="poissonSource">
    <Parameter name="order" dimension="none"/>
    <Dynamics>
      <StateVariable name="stages" dimension="none"/>
      <StateVariable name="fired" dimension="none"/>
      <OnStart>
        <StateAssignment variable="stages" value="floor(random(order))"/>
      </OnStart>
      <OnCondition test="t .gt. start .and. t .leq. start + duration">
        <StateAssignment variable="stages" value="stages + poisson(rate * dt)"/>
        <StateAssignment variable="fired" value="floor((stages + 0.5) / order)"/>
        <StateAssignment variable="stages" value="stages - fired * order"/>
        <EventOut port="spike" count="fired"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <!-- Its mean rate is `rate`, with no interval below `refract`. -->
  <ComponentType name="deadTimeSource" extends="poissonSource">
    <Parameter name="refract" dimension="time"/>
    <Dynamics>
      <StateVariable name="ready" dimension="time"/>
      <OnCondition test="t .gt. start .and. t .leq. start + duration .and. t .gt. ready
          .and. random(1) * (1 - rate * refract) .lt. rate * dt">
        <StateAssignment variable="ready" value="t + refract"/>
        <EventOut port="spike"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <ComponentType name="windowCurrent" extends="basePointCurrent">
    <Parameter name="amplitude" dimension="current"/>
    <Parameter name="start" dimension="time"/>
    <Parameter name="stop" dimension="time"/>
    <Dynamics>
      <ConditionalDerivedVariable name="i" dimension="current" exposure="i">
        <Case condition="t .gt. start .and. t .leq. stop" value="amplitude"/>
        <Case value="0"/>
      </ConditionalDerivedVariable>
    </Dynamics>
  </ComponentType>

  <ComponentType name="sineCurrent" extends="windowCurrent">
    <Parameter name="offset" dimension="current"/>
    <Parameter name="frequency" dimension="per_time"/>
    <Parameter name="phase" dimension="none"/>
    <Requirement name="dt" dimension="time"/>
    <Dynamics>
      <ConditionalDerivedVariable name="i" dimension="current" exposure="i">
        <Case condition="t .gt. start .and. t .leq. stop"
            value="offset + amplitude * sin(6.283185307179586 * frequency * (t - dt - start) + phase)"/>
        <Case value="0"/>
      </ConditionalDerivedVariable>
    </Dynamics>
  </ComponentType>

  <!-- Holds each normal value for an `interval`. -->
  <ComponentType name="heldNoiseCurrent" extends="windowCurrent">
    <Parameter name="sd" dimension="current"/>
    <Parameter name="interval" dimension="time"/>
    <Dynamics>
      <StateVariable name="i" dimension="current" exposure="i"/>
      <StateVariable name="held" dimension="time"/>
      <OnCondition test="t .gt. start + held">
        <StateAssignment variable="i" value="amplitude + gaussian(sd)"/>
        <StateAssignment variable="held" value="held + interval"/>
      </OnCondition>
      <OnCondition test="t .gt. stop">
        <StateAssignment variable="i" value="0"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>
</Lems>
