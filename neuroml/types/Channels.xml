<Lems>
  <!-- Ion channels, from the whole channel down to the functions of voltage that drive its
       gates. -->

  <Include file="NeuroMLCoreCompTypes.xml"/>

  <!-- ===== Channels: fopen is the open fraction, g the conductance of one channel ===== -->

  <ComponentType name="baseIonChannel">
    <Parameter name="conductance" dimension="conductance"/>
    <Text name="neuroLexId"/>
    <Child name="notes" type="notes"/>
    <Child name="annotation" type="annotation"/>
    <Requirement name="v" dimension="voltage"/>
    <Exposure name="fopen" dimension="none"/>
    <Exposure name="g" dimension="conductance"/>
  </ComponentType>

  <ComponentType name="ionChannelHH" extends="baseIonChannel">
    <Text name="species"/>
    <Children name="conductanceScaling" type="baseConductanceScaling"/>
    <Children name="gates" type="gate"/>
    <Dynamics>
      <DerivedVariable name="fopen0" dimension="none" select="gates[*]/fcond" reduce="multiply"/>
      <DerivedVariable name="conductanceScale" dimension="none"
          select="conductanceScaling[*]/factor" reduce="multiply"/>
      <DerivedVariable name="fopen" dimension="none" exposure="fopen"
          value="fopen0 * conductanceScale"/>
      <DerivedVariable name="g" dimension="conductance" exposure="g" value="fopen * conductance"/>
    </Dynamics>
  </ComponentType>

  <ComponentType name="ionChannel" extends="ionChannelHH"/>

  <!-- The shift acts only through rates that require vShift. -->
  <ComponentType name="ionChannelVShift" extends="ionChannel">
    <Parameter name="vShift" dimension="voltage"/>
    <Text name="species"/>
  </ComponentType>

  <ComponentType name="ionChannelPassive" extends="ionChannel">
    <Text name="species"/>
    <Dynamics>
      <DerivedVariable name="fopen" dimension="none" exposure="fopen" value="1"/>
      <DerivedVariable name="g" dimension="conductance" exposure="g" value="conductance"/>
    </Dynamics>
  </ComponentType>

  <!-- The standard accepts conductanceScaling here but does not apply it. -->
  <ComponentType name="ionChannelKS" extends="baseIonChannel">
    <Text name="species"/>
    <Children name="conductanceScaling" type="baseConductanceScaling"/>
    <Children name="gates" type="gateKS"/>
    <Dynamics>
      <DerivedVariable name="fopen" dimension="none" exposure="fopen" select="gates[*]/fcond"
          reduce="multiply"/>
      <DerivedVariable name="g" dimension="conductance" exposure="g" value="conductance * fopen"/>
    </Dynamics>
  </ComponentType>

  <!-- ===== Hodgkin-Huxley gates ===== -->

  <!-- q starts at inf and relaxes to it with time constant tau. The gates differ in where these two
       come from. Q10 settings divide tau and leave inf alone. -->
  <ComponentType name="baseGate">
    <Parameter name="instances" dimension="none"/>
    <Child name="notes" type="notes"/>
    <Exposure name="q" dimension="none"/>
    <Exposure name="fcond" dimension="none"/>
  </ComponentType>

  <ComponentType name="gate" extends="baseGate"/>

  <ComponentType name="gateHHrates" extends="gate">
    <Child name="forwardRate" type="baseVoltageDepRate"/>
    <Child name="reverseRate" type="baseVoltageDepRate"/>
    <Children name="q10Settings" type="baseQ10Settings"/>
    <Exposure name="alpha" dimension="per_time"/>
    <Exposure name="beta" dimension="per_time"/>
    <Exposure name="rateScale" dimension="none"/>
    <Exposure name="inf" dimension="none"/>
    <Exposure name="tau" dimension="time"/>
    <Dynamics>
      <StateVariable name="q" dimension="none" exposure="q"/>
      <DerivedVariable name="alpha" dimension="per_time" exposure="alpha" select="forwardRate/r"/>
      <DerivedVariable name="beta" dimension="per_time" exposure="beta" select="reverseRate/r"/>
      <DerivedVariable name="rateScale" dimension="none" exposure="rateScale"
          select="q10Settings[*]/q10" reduce="multiply"/>
      <DerivedVariable name="inf" dimension="none" exposure="inf" value="alpha / (alpha + beta)"/>
      <DerivedVariable name="tau" dimension="time" exposure="tau"
          value="1 / (rateScale * (alpha + beta))"/>
      <DerivedVariable name="fcond" dimension="none" exposure="fcond" value="q ^ instances"/>
      <OnStart>
        <StateAssignment variable="q" value="inf"/>
      </OnStart>
      <TimeDerivative variable="q" value="(inf - q) / tau"/>
    </Dynamics>
  </ComponentType>

  <ComponentType name="gateHHratesInf" extends="gate">
    <Child name="forwardRate" type="baseVoltageDepRate"/>
    <Child name="reverseRate" type="baseVoltageDepRate"/>
    <Child name="steadyState" type="baseVoltageDepVariable"/>
    <Children name="q10Settings" type="baseQ10Settings"/>
    <Exposure name="alpha" dimension="per_time"/>
    <Exposure name="beta" dimension="per_time"/>
    <Exposure name="inf" dimension="none"/>
    <Exposure name="rateScale" dimension="none"/>
    <Exposure name="tau" dimension="time"/>
    <Dynamics>
      <StateVariable name="q" dimension="none" exposure="q"/>
      <DerivedVariable name="alpha" dimension="per_time" exposure="alpha" select="forwardRate/r"/>
      <DerivedVariable name="beta" dimension="per_time" exposure="beta" select="reverseRate/r"/>
      <DerivedVariable name="inf" dimension="none" exposure="inf" select="steadyState/x"/>
      <DerivedVariable name="rateScale" dimension="none" exposure="rateScale"
          select="q10Settings[*]/q10" reduce="multiply"/>
      <DerivedVariable name="tau" dimension="time" exposure="tau"
          value="1 / (rateScale * (alpha + beta))"/>
      <DerivedVariable name="fcond" dimension="none" exposure="fcond" value="q ^ instances"/>
      <OnStart>
        <StateAssignment variable="q" value="inf"/>
      </OnStart>
      <TimeDerivative variable="q" value="(inf - q) / tau"/>
    </Dynamics>
  </ComponentType>

  <ComponentType name="gateHHratesTau" extends="gate">
    <Child name="forwardRate" type="baseVoltageDepRate"/>
    <Child name="reverseRate" type="baseVoltageDepRate"/>
    <Child name="timeCourse" type="baseVoltageDepTime"/>
    <Children name="q10Settings" type="baseQ10Settings"/>
    <Exposure name="alpha" dimension="per_time"/>
    <Exposure name="beta" dimension="per_time"/>
    <Exposure name="rateScale" dimension="none"/>
    <Exposure name="inf" dimension="none"/>
    <Exposure name="tau" dimension="time"/>
    <Dynamics>
      <StateVariable name="q" dimension="none" exposure="q"/>
      <DerivedVariable name="alpha" dimension="per_time" exposure="alpha" select="forwardRate/r"/>
      <DerivedVariable name="beta" dimension="per_time" exposure="beta" select="reverseRate/r"/>
      <DerivedVariable name="tauUnscaled" dimension="time" select="timeCourse/t"/>
      <DerivedVariable name="rateScale" dimension="none" exposure="rateScale"
          select="q10Settings[*]/q10" reduce="multiply"/>
      <DerivedVariable name="inf" dimension="none" exposure="inf" value="alpha / (alpha + beta)"/>
      <DerivedVariable name="tau" dimension="time" exposure="tau" value="tauUnscaled / rateScale"/>
      <DerivedVariable name="fcond" dimension="none" exposure="fcond" value="q ^ instances"/>
      <OnStart>
        <StateAssignment variable="q" value="inf"/>
      </OnStart>
      <TimeDerivative variable="q" value="(inf - q) / tau"/>
    </Dynamics>
  </ComponentType>

  <!-- The rates are here for a timeCourse or steadyState that requires alpha and beta. -->
  <ComponentType name="gateHHratesTauInf" extends="gate">
    <Child name="forwardRate" type="baseVoltageDepRate"/>
    <Child name="reverseRate" type="baseVoltageDepRate"/>
    <Child name="timeCourse" type="baseVoltageDepTime"/>
    <Child name="steadyState" type="baseVoltageDepVariable"/>
    <Children name="q10Settings" type="baseQ10Settings"/>
    <Exposure name="alpha" dimension="per_time"/>
    <Exposure name="beta" dimension="per_time"/>
    <Exposure name="inf" dimension="none"/>
    <Exposure name="rateScale" dimension="none"/>
    <Exposure name="tau" dimension="time"/>
    <Dynamics>
      <StateVariable name="q" dimension="none" exposure="q"/>
      <DerivedVariable name="alpha" dimension="per_time" exposure="alpha" select="forwardRate/r"/>
      <DerivedVariable name="beta" dimension="per_time" exposure="beta" select="reverseRate/r"/>
      <DerivedVariable name="inf" dimension="none" exposure="inf" select="steadyState/x"/>
      <DerivedVariable name="tauUnscaled" dimension="time" select="timeCourse/t"/>
      <DerivedVariable name="rateScale" dimension="none" exposure="rateScale"
          select="q10Settings[*]/q10" reduce="multiply"/>
      <DerivedVariable name="tau" dimension="time" exposure="tau" value="tauUnscaled / rateScale"/>
      <DerivedVariable name="fcond" dimension="none" exposure="fcond" value="q ^ instances"/>
      <OnStart>
        <StateAssignment variable="q" value="inf"/>
      </OnStart>
      <TimeDerivative variable="q" value="(inf - q) / tau"/>
    </Dynamics>
  </ComponentType>

  <ComponentType name="gateHHtauInf" extends="gate">
    <Child name="timeCourse" type="baseVoltageDepTime"/>
    <Child name="steadyState" type="baseVoltageDepVariable"/>
    <Children name="q10Settings" type="baseQ10Settings"/>
    <Exposure name="inf" dimension="none"/>
    <Exposure name="rateScale" dimension="none"/>
    <Exposure name="tau" dimension="time"/>
    <Dynamics>
      <StateVariable name="q" dimension="none" exposure="q"/>
      <DerivedVariable name="inf" dimension="none" exposure="inf" select="steadyState/x"/>
      <DerivedVariable name="tauUnscaled" dimension="time" select="timeCourse/t"/>
      <DerivedVariable name="rateScale" dimension="none" exposure="rateScale"
          select="q10Settings[*]/q10" reduce="multiply"/>
      <DerivedVariable name="tau" dimension="time" exposure="tau" value="tauUnscaled / rateScale"/>
      <DerivedVariable name="fcond" dimension="none" exposure="fcond" value="q ^ instances"/>
      <OnStart>
        <StateAssignment variable="q" value="inf"/>
      </OnStart>
      <TimeDerivative variable="q" value="(inf - q) / tau"/>
    </Dynamics>
  </ComponentType>

  <ComponentType name="gateHHInstantaneous" extends="gate">
    <Child name="steadyState" type="baseVoltageDepVariable"/>
    <Constant name="SEC" dimension="time" value="1s"/>
    <Exposure name="inf" dimension="none"/>
    <Exposure name="tau" dimension="time"/>
    <Dynamics>
      <DerivedVariable name="inf" dimension="none" exposure="inf" select="steadyState/x"/>
      <DerivedVariable name="q" dimension="none" exposure="q" value="inf"/>
      <DerivedVariable name="fcond" dimension="none" exposure="fcond" value="q ^ instances"/>
      <DerivedVariable name="tau" dimension="time" exposure="tau" value="SEC * 0"/>
    </Dynamics>
  </ComponentType>

  <!-- A weighted sum of subgates, which share this gate's Q10 settings. -->
  <ComponentType name="gateFractional" extends="gate">
    <Children name="q10Settings" type="baseQ10Settings"/>
    <Children name="subGate" type="subGate"/>
    <Exposure name="rateScale" dimension="none"/>
    <Dynamics>
      <DerivedVariable name="rateScale" dimension="none" exposure="rateScale"
          select="q10Settings[*]/q10" reduce="multiply"/>
      <DerivedVariable name="q" dimension="none" exposure="q" select="subGate[*]/qfrac"
          reduce="add"/>
      <DerivedVariable name="fcond" dimension="none" exposure="fcond" value="q ^ instances"/>
    </Dynamics>
  </ComponentType>

  <ComponentType name="subGate">
    <Parameter name="fractionalConductance" dimension="none"/>
    <Child name="notes" type="notes"/>
    <Child name="timeCourse" type="baseVoltageDepTime"/>
    <Child name="steadyState" type="baseVoltageDepVariable"/>
    <Requirement name="rateScale" dimension="none"/>
    <Exposure name="q" dimension="none"/>
    <Exposure name="inf" dimension="none"/>
    <Exposure name="tau" dimension="time"/>
    <Exposure name="qfrac" dimension="none"/>
    <Dynamics>
      <StateVariable name="q" dimension="none" exposure="q"/>
      <DerivedVariable name="inf" dimension="none" exposure="inf" select="steadyState/x"/>
      <DerivedVariable name="tauUnscaled" dimension="time" select="timeCourse/t"/>
      <DerivedVariable name="tau" dimension="time" exposure="tau" value="tauUnscaled / rateScale"/>
      <DerivedVariable name="qfrac" dimension="none" exposure="qfrac"
          value="fractionalConductance * q"/>
      <OnStart>
        <StateAssignment variable="q" value="inf"/>
      </OnStart>
      <TimeDerivative variable="q" value="(inf - q) / tau"/>
    </Dynamics>
  </ComponentType>

  <!-- ===== Kinetic schemes ===== -->

  <!-- rateScale reaches the transitions only through rates that require it. -->
  <ComponentType name="gateKS" extends="baseGate">
    <Children name="states" type="KSState"/>
    <Children name="transitions" type="KSTransition"/>
    <Children name="q10Settings" type="baseQ10Settings"/>
    <Exposure name="rateScale" dimension="none"/>
    <Dynamics>
      <KineticScheme name="ks" nodes="states" stateVariable="occupancy" edges="transitions"
          edgeSource="from" edgeTarget="to" forwardRate="rf" reverseRate="rr"/>
      <DerivedVariable name="q" dimension="none" exposure="q" select="states[*]/q" reduce="add"/>
      <DerivedVariable name="rateScale" dimension="none" exposure="rateScale"
          select="q10Settings[*]/q10" reduce="multiply"/>
      <DerivedVariable name="fcond" dimension="none" exposure="fcond" value="q ^ instances"/>
    </Dynamics>
  </ComponentType>

  <ComponentType name="KSState">
    <Parameter name="relativeConductance" dimension="none"/>
    <Exposure name="occupancy" dimension="none"/>
    <Exposure name="q" dimension="none"/>
    <Dynamics>
      <StateVariable name="occupancy" dimension="none" exposure="occupancy"/>
      <DerivedVariable name="q" dimension="none" exposure="q"
          value="occupancy * relativeConductance"/>
    </Dynamics>
  </ComponentType>

  <ComponentType name="openState" extends="KSState">
    <Fixed parameter="relativeConductance" value="1"/>
  </ComponentType>

  <ComponentType name="closedState" extends="KSState">
    <Fixed parameter="relativeConductance" value="0"/>
  </ComponentType>

  <ComponentType name="KSTransition">
    <Link name="from" type="KSState"/>
    <Link name="to" type="KSState"/>
    <Exposure name="rf" dimension="per_time"/>
    <Exposure name="rr" dimension="per_time"/>
  </ComponentType>

  <ComponentType name="forwardTransition" extends="KSTransition">
    <Child name="rate" type="baseHHRate"/>
    <Constant name="SEC" dimension="time" value="1s"/>
    <Dynamics>
      <DerivedVariable name="rf0" dimension="per_time" select="rate/r"/>
      <DerivedVariable name="rf" dimension="per_time" exposure="rf" value="rf0"/>
      <DerivedVariable name="rr" dimension="per_time" exposure="rr" value="0 / SEC"/>
    </Dynamics>
  </ComponentType>

  <ComponentType name="reverseTransition" extends="KSTransition">
    <Child name="rate" type="baseHHRate"/>
    <Constant name="SEC" dimension="time" value="1s"/>
    <Dynamics>
      <DerivedVariable name="rr0" dimension="per_time" select="rate/r"/>
      <DerivedVariable name="rf" dimension="per_time" exposure="rf" value="0 / SEC"/>
      <DerivedVariable name="rr" dimension="per_time" exposure="rr" value="rr0"/>
    </Dynamics>
  </ComponentType>

  <ComponentType name="tauInfTransition" extends="KSTransition">
    <Child name="timeCourse" type="baseVoltageDepTime"/>
    <Child name="steadyState" type="baseVoltageDepVariable"/>
    <Dynamics>
      <DerivedVariable name="inf" dimension="none" select="steadyState/x"/>
      <DerivedVariable name="tau" dimension="time" select="timeCourse/t"/>
      <DerivedVariable name="rf" dimension="per_time" exposure="rf" value="inf / tau"/>
      <DerivedVariable name="rr" dimension="per_time" exposure="rr" value="(1 - inf) / tau"/>
    </Dynamics>
  </ComponentType>

  <!-- A gating charge z crosses a barrier at position gamma. tauMin caps both rates. -->
  <ComponentType name="vHalfTransition" extends="KSTransition">
    <Parameter name="vHalf" dimension="voltage"/>
    <Parameter name="z" dimension="none"/>
    <Parameter name="gamma" dimension="none"/>
    <Parameter name="tau" dimension="time"/>
    <Parameter name="tauMin" dimension="time"/>
    <Constant name="kte" dimension="voltage" value="25.3mV"/>
    <Requirement name="v" dimension="voltage"/>
    <Dynamics>
      <DerivedVariable name="rf0" dimension="per_time"
          value="exp(gamma * z * (v - vHalf) / kte) / tau"/>
      <DerivedVariable name="rr0" dimension="per_time"
          value="exp((gamma - 1) * z * (v - vHalf) / kte) / tau"/>
      <DerivedVariable name="rf" dimension="per_time" exposure="rf" value="1 / (tauMin + 1 / rf0)"/>
      <DerivedVariable name="rr" dimension="per_time" exposure="rr" value="1 / (tauMin + 1 / rr0)"/>
    </Dynamics>
  </ComponentType>

  <!-- ===== Rates ===== -->

  <ComponentType name="baseVoltageDepRate">
    <Requirement name="v" dimension="voltage"/>
    <Exposure name="r" dimension="per_time"/>
  </ComponentType>

  <ComponentType name="baseVoltageConcDepRate" extends="baseVoltageDepRate">
    <Requirement name="caConc" dimension="concentration"/>
  </ComponentType>

  <ComponentType name="baseHHRate" extends="baseVoltageDepRate">
    <Parameter name="rate" dimension="per_time"/>
    <Parameter name="midpoint" dimension="voltage"/>
    <Parameter name="scale" dimension="voltage"/>
  </ComponentType>

  <ComponentType name="HHExpRate" extends="baseHHRate">
    <Dynamics>
      <DerivedVariable name="r" dimension="per_time" exposure="r"
          value="exp((v - midpoint) / scale) * rate"/>
    </Dynamics>
  </ComponentType>

  <ComponentType name="HHSigmoidRate" extends="baseHHRate">
    <Dynamics>
      <DerivedVariable name="r" dimension="per_time" exposure="r"
          value="rate / (exp((midpoint - v) / scale) + 1)"/>
    </Dynamics>
  </ComponentType>

  <ComponentType name="HHExpLinearRate" extends="baseHHRate">
    <Dynamics>
      <DerivedVariable name="x" dimension="none" value="(v - midpoint) / scale"/>
      <ConditionalDerivedVariable name="r" dimension="per_time" exposure="r">
        <Case condition="x .neq. 0" value="rate * x / (1 - exp(-x))"/>
        <Case value="rate"/>
      </ConditionalDerivedVariable>
    </Dynamics>
  </ComponentType>

  <!-- ===== Steady states ===== -->

  <ComponentType name="baseVoltageDepVariable">
    <Requirement name="v" dimension="voltage"/>
    <Exposure name="x" dimension="none"/>
  </ComponentType>

  <ComponentType name="baseVoltageConcDepVariable" extends="baseVoltageDepVariable">
    <Requirement name="caConc" dimension="concentration"/>
  </ComponentType>

  <ComponentType name="baseHHVariable" extends="baseVoltageDepVariable">
    <Parameter name="rate" dimension="none"/>
    <Parameter name="midpoint" dimension="voltage"/>
    <Parameter name="scale" dimension="voltage"/>
  </ComponentType>

  <ComponentType name="HHExpVariable" extends="baseHHVariable">
    <Dynamics>
      <DerivedVariable name="x" dimension="none" exposure="x"
          value="exp((v - midpoint) / scale) * rate"/>
    </Dynamics>
  </ComponentType>

  <ComponentType name="HHSigmoidVariable" extends="baseHHVariable">
    <Dynamics>
      <DerivedVariable name="x" dimension="none" exposure="x"
          value="rate / (exp((midpoint - v) / scale) + 1)"/>
    </Dynamics>
  </ComponentType>

  <!-- Unlike the rate of this shape, the standard leaves it undefined at the midpoint. -->
  <ComponentType name="HHExpLinearVariable" extends="baseHHVariable">
    <Dynamics>
      <DerivedVariable name="a" dimension="none" value="(v - midpoint) / scale"/>
      <DerivedVariable name="x" dimension="none" exposure="x" value="rate * a / (1 - exp(-a))"/>
    </Dynamics>
  </ComponentType>

  <!-- ===== Time courses: here t is the time constant, not the clock ===== -->

  <ComponentType name="baseVoltageDepTime">
    <Requirement name="v" dimension="voltage"/>
    <Exposure name="t" dimension="time"/>
  </ComponentType>

  <ComponentType name="baseVoltageConcDepTime" extends="baseVoltageDepTime">
    <Requirement name="caConc" dimension="concentration"/>
  </ComponentType>

  <ComponentType name="fixedTimeCourse" extends="baseVoltageDepTime">
    <Parameter name="tau" dimension="time"/>
    <Dynamics>
      <DerivedVariable name="t" dimension="time" exposure="t" value="tau"/>
    </Dynamics>
  </ComponentType>

  <!-- ===== Temperature: factors on rates and on conductance ===== -->

  <ComponentType name="baseQ10Settings">
    <Requirement name="temperature" dimension="temperature"/>
    <Exposure name="q10" dimension="none"/>
  </ComponentType>

  <ComponentType name="q10Fixed" extends="baseQ10Settings">
    <Parameter name="fixedQ10" dimension="none"/>
    <Dynamics>
      <DerivedVariable name="q10" dimension="none" exposure="q10" value="fixedQ10"/>
    </Dynamics>
  </ComponentType>

  <ComponentType name="q10ExpTemp" extends="baseQ10Settings">
    <Parameter name="experimentalTemp" dimension="temperature"/>
    <Parameter name="q10Factor" dimension="none"/>
    <Constant name="TENDEGREES" dimension="temperature" value="10K"/>
    <Dynamics>
      <DerivedVariable name="q10" dimension="none" exposure="q10"
          value="q10Factor ^ ((temperature - experimentalTemp) / TENDEGREES)"/>
    </Dynamics>
  </ComponentType>

  <ComponentType name="baseConductanceScaling">
    <Requirement name="temperature" dimension="temperature"/>
    <Exposure name="factor" dimension="none"/>
  </ComponentType>

  <ComponentType name="baseConductanceScalingCaDependent" extends="baseConductanceScaling">
    <Requirement name="caConc" dimension="concentration"/>
  </ComponentType>

  <ComponentType name="q10ConductanceScaling" extends="baseConductanceScaling">
    <Parameter name="experimentalTemp" dimension="temperature"/>
    <Parameter name="q10Factor" dimension="none"/>
    <Constant name="TENDEGREES" dimension="temperature" value="10K"/>
    <Dynamics>
      <DerivedVariable name="factor" dimension="none" exposure="factor"
          value="q10Factor ^ ((temperature - experimentalTemp) / TENDEGREES)"/>
    </Dynamics>
  </ComponentType>
</Lems>
