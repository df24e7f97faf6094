<Lems>
  <!-- Synapses. Every connection has its own instance and sets its weight. Currents are positive
       inward. -->

  <Include file="NeuroMLCoreCompTypes.xml"/>
  <Include file="Inputs.xml"/>

  <ComponentType name="baseSynapse" extends="basePointCurrent">
    <EventPort name="in" direction="in"/>
  </ComponentType>

  <ComponentType name="baseCurrentBasedSynapse" extends="baseSynapse"/>

  <ComponentType name="baseGradedSynapse" extends="baseSynapse"/>

  <ComponentType name="baseSynapseDL" extends="baseVoltageDepPointCurrentDL"/>

  <ComponentType name="baseVoltageDepSynapse" extends="baseSynapse">
    <Requirement name="v" dimension="voltage"/>
  </ComponentType>

  <ComponentType name="baseConductanceBasedSynapse" extends="baseVoltageDepSynapse">
    <Parameter name="erev" dimension="voltage"/>
    <Parameter name="gbase" dimension="conductance"/>
    <Exposure name="g" dimension="conductance"/>
  </ComponentType>

  <ComponentType name="baseConductanceBasedSynapseTwo" extends="baseVoltageDepSynapse">
    <Parameter name="erev" dimension="voltage"/>
    <Parameter name="gbase1" dimension="conductance"/>
    <Parameter name="gbase2" dimension="conductance"/>
    <Exposure name="g" dimension="conductance"/>
  </ComponentType>

  <!-- ===== Sums of exponentials ===== -->

  <ComponentType name="expOneSynapse" extends="baseConductanceBasedSynapse">
    <Parameter name="tauDecay" dimension="time"/>
    <Property name="weight" dimension="none" defaultValue="1"/>
    <Dynamics>
      <StateVariable name="g" dimension="conductance" exposure="g"/>
      <DerivedVariable name="i" dimension="current" exposure="i" value="(erev - v) * g"/>
      <TimeDerivative variable="g" value="-g / tauDecay"/>
      <OnEvent port="in">
        <StateAssignment variable="g" value="g + gbase * weight"/>
      </OnEvent>
    </Dynamics>
  </ComponentType>

  <!-- waveformFactor makes one event peak at gbase. -->
  <ComponentType name="expTwoSynapse" extends="baseConductanceBasedSynapse">
    <Parameter name="tauRise" dimension="time"/>
    <Parameter name="tauDecay" dimension="time"/>
    <DerivedParameter name="peakTime" dimension="time"
        value="tauRise * tauDecay * log(tauDecay / tauRise) / (tauDecay - tauRise)"/>
    <DerivedParameter name="waveformFactor" dimension="none"
        value="1 / (exp(-peakTime / tauDecay) - exp(-peakTime / tauRise))"/>
    <Property name="weight" dimension="none" defaultValue="1"/>
    <Dynamics>
      <StateVariable name="A" dimension="none"/>
      <StateVariable name="B" dimension="none"/>
      <DerivedVariable name="g" dimension="conductance" exposure="g" value="(B - A) * gbase"/>
      <DerivedVariable name="i" dimension="current" exposure="i" value="(erev - v) * g"/>
      <TimeDerivative variable="A" value="-A / tauRise"/>
      <TimeDerivative variable="B" value="-B / tauDecay"/>
      <OnEvent port="in">
        <StateAssignment variable="A" value="A + waveformFactor * weight"/>
        <StateAssignment variable="B" value="B + waveformFactor * weight"/>
      </OnEvent>
    </Dynamics>
  </ComponentType>

  <!-- Two such waveforms that share the rising state A. -->
  <ComponentType name="expThreeSynapse" extends="baseConductanceBasedSynapseTwo">
    <Parameter name="tauRise" dimension="time"/>
    <Parameter name="tauDecay1" dimension="time"/>
    <Parameter name="tauDecay2" dimension="time"/>
    <DerivedParameter name="peakTime1" dimension="time"
        value="tauRise * tauDecay1 * log(tauDecay1 / tauRise) / (tauDecay1 - tauRise)"/>
    <DerivedParameter name="peakTime2" dimension="time"
        value="tauRise * tauDecay2 * log(tauDecay2 / tauRise) / (tauDecay2 - tauRise)"/>
    <DerivedParameter name="waveformFactor1" dimension="none"
        value="1 / (exp(-peakTime1 / tauDecay1) - exp(-peakTime1 / tauRise))"/>
    <DerivedParameter name="waveformFactor2" dimension="none"
        value="1 / (exp(-peakTime2 / tauDecay2) - exp(-peakTime2 / tauRise))"/>
    <Property name="weight" dimension="none" defaultValue="1"/>
    <Dynamics>
      <StateVariable name="A" dimension="none"/>
      <StateVariable name="B" dimension="none"/>
      <StateVariable name="C" dimension="none"/>
      <DerivedVariable name="g" dimension="conductance" exposure="g"
          value="(B - A) * gbase1 + (C - A) * gbase2"/>
      <DerivedVariable name="i" dimension="current" exposure="i" value="(erev - v) * g"/>
      <TimeDerivative variable="A" value="-A / tauRise"/>
      <TimeDerivative variable="B" value="-B / tauDecay1"/>
      <TimeDerivative variable="C" value="-C / tauDecay2"/>
      <OnEvent port="in">
        <StateAssignment variable="A"
            value="A + (waveformFactor1 * gbase1 + waveformFactor2 * gbase2)
                   / (gbase1 + gbase2) * weight"/>
        <StateAssignment variable="B" value="B + waveformFactor1 * weight"/>
        <StateAssignment variable="C" value="C + waveformFactor2 * weight"/>
      </OnEvent>
    </Dynamics>
  </ComponentType>

  <!-- ===== Alpha functions: the factor e makes one event peak at the base value ===== -->

  <ComponentType name="alphaSynapse" extends="baseConductanceBasedSynapse">
    <Parameter name="tau" dimension="time"/>
    <Property name="weight" dimension="none" defaultValue="1"/>
    <Dynamics>
      <StateVariable name="A" dimension="conductance"/>
      <StateVariable name="g" dimension="conductance" exposure="g"/>
      <DerivedVariable name="i" dimension="current" exposure="i" value="(erev - v) * g"/>
      <TimeDerivative variable="A" value="-A / tau"/>
      <TimeDerivative variable="g" value="(A * 2.718281828459045 - g) / tau"/>
      <OnEvent port="in">
        <StateAssignment variable="A" value="A + gbase * weight"/>
      </OnEvent>
    </Dynamics>
  </ComponentType>

  <ComponentType name="alphaCurrentSynapse" extends="baseCurrentBasedSynapse">
    <Parameter name="ibase" dimension="current"/>
    <Parameter name="tau" dimension="time"/>
    <Property name="weight" dimension="none" defaultValue="1"/>
    <Dynamics>
      <StateVariable name="J" dimension="current"/>
      <StateVariable name="I" dimension="current"/>
      <DerivedVariable name="i" dimension="current" exposure="i" value="I"/>
      <TimeDerivative variable="J" value="-J / tau"/>
      <TimeDerivative variable="I" value="(J * 2.718281828459045 - I) / tau"/>
      <OnEvent port="in">
        <StateAssignment variable="J" value="J + ibase * weight"/>
      </OnEvent>
    </Dynamics>
  </ComponentType>

  <!-- ===== Block and plasticity ===== -->

  <!-- An event uses the plasticity factor from before it, and is then relayed to the
       mechanisms. -->
  <ComponentType name="blockingPlasticSynapse" extends="expTwoSynapse">
    <Children name="plasticityMechanisms" type="basePlasticityMechanism"/>
    <Children name="blockMechanisms" type="baseBlockMechanism"/>
    <Property name="weight" dimension="none" defaultValue="1"/>
    <EventPort name="relay" direction="out"/>
    <Dynamics>
      <StateVariable name="A" dimension="none"/>
      <StateVariable name="B" dimension="none"/>
      <DerivedVariable name="blockFactor" dimension="none" select="blockMechanisms[*]/blockFactor"
          reduce="multiply"/>
      <DerivedVariable name="plasticityFactor" dimension="none"
          select="plasticityMechanisms[*]/plasticityFactor" reduce="multiply"/>
      <DerivedVariable name="g" dimension="conductance" exposure="g"
          value="(B - A) * gbase * blockFactor"/>
      <DerivedVariable name="i" dimension="current" exposure="i" value="(erev - v) * g"/>
      <TimeDerivative variable="A" value="-A / tauRise"/>
      <TimeDerivative variable="B" value="-B / tauDecay"/>
      <OnEvent port="in">
        <StateAssignment variable="A" value="A + waveformFactor * weight * plasticityFactor"/>
        <StateAssignment variable="B" value="B + waveformFactor * weight * plasticityFactor"/>
        <EventOut port="relay"/>
      </OnEvent>
    </Dynamics>
  </ComponentType>

  <ComponentType name="baseBlockMechanism">
    <Exposure name="blockFactor" dimension="none"/>
  </ComponentType>

  <ComponentType name="voltageConcDepBlockMechanism" extends="baseBlockMechanism">
    <Text name="species"/>
    <Parameter name="blockConcentration" dimension="concentration"/>
    <Parameter name="scalingConc" dimension="concentration"/>
    <Parameter name="scalingVolt" dimension="voltage"/>
    <Requirement name="v" dimension="voltage"/>
    <Dynamics>
      <DerivedVariable name="blockFactor" dimension="none" exposure="blockFactor"
          value="1 / (exp(-v / scalingVolt) * (blockConcentration / scalingConc) + 1)"/>
    </Dynamics>
  </ComponentType>

  <ComponentType name="basePlasticityMechanism">
    <EventPort name="in" direction="in"/>
    <Exposure name="plasticityFactor" dimension="none"/>
  </ComponentType>

  <!-- An event releases the fraction U of the resources R. -->
  <ComponentType name="tsodyksMarkramDepMechanism" extends="basePlasticityMechanism">
    <Parameter name="tauRec" dimension="time"/>
    <Parameter name="initReleaseProb" dimension="none"/>
    <Dynamics>
      <StateVariable name="R" dimension="none"/>
      <DerivedVariable name="U" dimension="none" value="initReleaseProb"/>
      <DerivedVariable name="plasticityFactor" dimension="none" exposure="plasticityFactor"
          value="U * R"/>
      <OnStart>
        <StateAssignment variable="R" value="1"/>
      </OnStart>
      <TimeDerivative variable="R" value="(1 - R) / tauRec"/>
      <OnEvent port="in">
        <StateAssignment variable="R" value="(1 - U) * R"/>
      </OnEvent>
    </Dynamics>
    <Structure>
      <With instance="parent" as="owner"/>
      <With instance="this" as="self"/>
      <EventConnection from="owner" to="self"/>
    </Structure>
  </ComponentType>

  <ComponentType name="tsodyksMarkramDepFacMechanism" extends="basePlasticityMechanism">
    <Parameter name="tauRec" dimension="time"/>
    <Parameter name="tauFac" dimension="time"/>
    <Parameter name="initReleaseProb" dimension="none"/>
    <Dynamics>
      <StateVariable name="U" dimension="none"/>
      <StateVariable name="R" dimension="none"/>
      <DerivedVariable name="plasticityFactor" dimension="none" exposure="plasticityFactor"
          value="U * R"/>
      <OnStart>
        <StateAssignment variable="U" value="initReleaseProb"/>
        <StateAssignment variable="R" value="1"/>
      </OnStart>
      <TimeDerivative variable="U" value="(initReleaseProb - U) / tauFac"/>
      <TimeDerivative variable="R" value="(1 - R) / tauRec"/>
      <OnEvent port="in">
        <StateAssignment variable="R" value="(1 - U) * R"/>
        <StateAssignment variable="U" value="U + (1 - U) * initReleaseProb"/>
      </OnEvent>
    </Dynamics>
    <Structure>
      <With instance="parent" as="owner"/>
      <With instance="this" as="self"/>
      <EventConnection from="owner" to="self"/>
    </Structure>
  </ComponentType>

  <!-- The standard gives this no learning rule: M and P stay at 1, and the weight is not used. -->
  <ComponentType name="stdpSynapse" extends="expTwoSynapse">
    <Constant name="longTime" dimension="time" value="1000s"/>
    <Constant name="tsinceRate" dimension="none" value="1"/>
    <Exposure name="M" dimension="none"/>
    <Exposure name="P" dimension="none"/>
    <Exposure name="tsince" dimension="time"/>
    <Dynamics>
      <StateVariable name="A" dimension="none"/>
      <StateVariable name="B" dimension="none"/>
      <StateVariable name="M" dimension="none" exposure="M"/>
      <StateVariable name="P" dimension="none" exposure="P"/>
      <StateVariable name="tsince" dimension="time" exposure="tsince"/>
      <DerivedVariable name="g" dimension="conductance" exposure="g" value="(B - A) * gbase"/>
      <DerivedVariable name="i" dimension="current" exposure="i" value="(erev - v) * g"/>
      <OnStart>
        <StateAssignment variable="tsince" value="longTime"/>
        <StateAssignment variable="M" value="1"/>
        <StateAssignment variable="P" value="1"/>
      </OnStart>
      <TimeDerivative variable="A" value="-A / tauRise"/>
      <TimeDerivative variable="B" value="-B / tauDecay"/>
      <TimeDerivative variable="tsince" value="tsinceRate"/>
      <OnEvent port="in">
        <StateAssignment variable="tsince" value="0"/>
        <StateAssignment variable="A" value="A + waveformFactor"/>
        <StateAssignment variable="B" value="B + waveformFactor"/>
      </OnEvent>
    </Dynamics>
  </ComponentType>

  <!-- Two synapses on one connection. The weight scales their sum, from the first event on. -->
  <ComponentType name="doubleSynapse" extends="baseVoltageDepSynapse">
    <ComponentReference name="synapse1" type="baseSynapse"/>
    <ComponentReference name="synapse2" type="baseSynapse"/>
    <Path name="synapse1Path"/>
    <Path name="synapse2Path"/>
    <Property name="weight" dimension="none" defaultValue="1"/>
    <EventPort name="relay" direction="out"/>
    <Dynamics>
      <StateVariable name="weightFactor" dimension="none"/>
      <DerivedVariable name="i1" dimension="current" select="synapse1/i"/>
      <DerivedVariable name="i2" dimension="current" select="synapse2/i"/>
      <DerivedVariable name="i" dimension="current" exposure="i" value="(i1 + i2) * weightFactor"/>
      <OnEvent port="in">
        <StateAssignment variable="weightFactor" value="weight"/>
        <EventOut port="relay"/>
      </OnEvent>
    </Dynamics>
    <Structure>
      <ChildInstance component="synapse1"/>
      <ChildInstance component="synapse2"/>
      <With instance="this" as="self"/>
      <With instance="synapse1Path" as="first"/>
      <With instance="synapse2Path" as="second"/>
      <EventConnection from="self" to="second"/>
      <EventConnection from="self" to="first"/>
    </Structure>
  </ComponentType>

  <!-- ===== Continuous coupling: peer is the instance on the other cell ===== -->

  <ComponentType name="gapJunction" extends="baseSynapse">
    <Parameter name="conductance" dimension="conductance"/>
    <Property name="weight" dimension="none" defaultValue="1"/>
    <Requirement name="v" dimension="voltage"/>
    <InstanceRequirement name="peer" type="gapJunction"/>
    <Dynamics>
      <DerivedVariable name="vpeer" dimension="voltage" select="peer/v"/>
      <DerivedVariable name="i" dimension="current" exposure="i"
          value="conductance * weight * (vpeer - v)"/>
    </Dynamics>
  </ComponentType>

  <ComponentType name="linearGradedSynapse" extends="baseGradedSynapse">
    <Parameter name="conductance" dimension="conductance"/>
    <Property name="weight" dimension="none" defaultValue="1"/>
    <Requirement name="v" dimension="voltage"/>
    <InstanceRequirement name="peer" type="baseGradedSynapse"/>
    <Dynamics>
      <DerivedVariable name="vpeer" dimension="voltage" select="peer/v"/>
      <DerivedVariable name="i" dimension="current" exposure="i"
          value="conductance * weight * (vpeer - v)"/>
    </Dynamics>
  </ComponentType>

  <!-- tau vanishes as inf nears 1, so there s is set instead of integrated. -->
  <ComponentType name="gradedSynapse" extends="baseGradedSynapse">
    <Parameter name="conductance" dimension="conductance"/>
    <Parameter name="erev" dimension="voltage"/>
    <Parameter name="Vth" dimension="voltage"/>
    <Parameter name="delta" dimension="voltage"/>
    <Parameter name="k" dimension="per_time"/>
    <Property name="weight" dimension="none" defaultValue="1"/>
    <Requirement name="v" dimension="voltage"/>
    <InstanceRequirement name="peer" type="baseGradedSynapse"/>
    <Exposure name="inf" dimension="none"/>
    <Exposure name="tau" dimension="time"/>
    <Dynamics>
      <StateVariable name="s" dimension="none"/>
      <DerivedVariable name="vpeer" dimension="voltage" select="peer/v"/>
      <DerivedVariable name="inf" dimension="none" exposure="inf"
          value="1 / (exp((Vth - vpeer) / delta) + 1)"/>
      <DerivedVariable name="tau" dimension="time" exposure="tau" value="(1 - inf) / k"/>
      <DerivedVariable name="i" dimension="current" exposure="i"
          value="conductance * weight * s * (erev - v)"/>
      <ConditionalDerivedVariable name="s_rate" dimension="per_time">
        <Case condition="1 - inf .gt. 0.0001" value="(inf - s) / tau"/>
        <Case value="0"/>
      </ConditionalDerivedVariable>
      <TimeDerivative variable="s" value="s_rate"/>
      <OnCondition test="1 - inf .lt. 0.0001">
        <StateAssignment variable="s" value="inf"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <!-- The presynaptic end of a one-way connection: it only lends its cell's v to the peer. -->
  <ComponentType name="silentSynapse" extends="baseGradedSynapse">
    <Constant name="AMP" dimension="current" value="1A"/>
    <Property name="weight" dimension="none" defaultValue="1"/>
    <Requirement name="v" dimension="voltage"/>
    <InstanceRequirement name="peer" type="baseGradedSynapse"/>
    <Dynamics>
      <DerivedVariable name="vpeer" dimension="voltage" select="peer/v"/>
      <DerivedVariable name="i" dimension="current" exposure="i" value="AMP * 0"/>
    </Dynamics>
  </ComponentType>
</Lems>
