<Lems>
  <!-- Point neurons, then biophysical cells and their parts. Currents are positive inward. A
       subtype repeats its Text and Attachments members because jLEMS does not inherit them. -->

  <Include file="NeuroMLCoreDimensions.xml"/>
  <Include file="Channels.xml"/>
  <Include file="Synapses.xml"/>
  <Include file="Inputs.xml"/>

  <ComponentType name="baseCell" extends="baseStandalone"/>

  <ComponentType name="baseSpikingCell" extends="baseCell">
    <EventPort name="spike" direction="out"/>
  </ComponentType>

  <ComponentType name="baseCellMembPotDL" extends="baseSpikingCell">
    <Exposure name="V" dimension="none"/>
  </ComponentType>

  <ComponentType name="baseCellMembPot" extends="baseSpikingCell">
    <Exposure name="v" dimension="voltage"/>
  </ComponentType>

  <ComponentType name="baseCellMembPotCap" extends="baseCellMembPot">
    <Parameter name="C" dimension="capacitance"/>
    <Exposure name="iMemb" dimension="current"/>
    <Exposure name="iSyn" dimension="current"/>
  </ComponentType>

  <!-- ===== Integrate and fire ===== -->

  <ComponentType name="baseIaf" extends="baseCellMembPot">
    <Parameter name="reset" dimension="voltage"/>
    <Parameter name="thresh" dimension="voltage"/>
  </ComponentType>

  <ComponentType name="baseIafCapCell" extends="baseCellMembPotCap">
    <Parameter name="reset" dimension="voltage"/>
    <Parameter name="thresh" dimension="voltage"/>
  </ComponentType>

  <ComponentType name="iafTauCell" extends="baseIaf">
    <Parameter name="tau" dimension="time"/>
    <Parameter name="leakReversal" dimension="voltage"/>
    <Dynamics>
      <StateVariable name="v" dimension="voltage" exposure="v"/>
      <OnStart>
        <StateAssignment variable="v" value="leakReversal"/>
      </OnStart>
      <TimeDerivative variable="v" value="(leakReversal - v) / tau"/>
      <OnCondition test="v .gt. thresh">
        <StateAssignment variable="v" value="reset"/>
        <EventOut port="spike"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <ComponentType name="iafTauRefCell" extends="iafTauCell">
    <Parameter name="refract" dimension="time"/>
    <Dynamics>
      <StateVariable name="v" dimension="voltage" exposure="v"/>
      <StateVariable name="lastSpikeTime" dimension="time"/>
      <OnStart>
        <StateAssignment variable="v" value="leakReversal"/>
      </OnStart>
      <Regime name="integrating" initial="true">
        <TimeDerivative variable="v" value="(leakReversal - v) / tau"/>
        <OnCondition test="v .gt. thresh">
          <EventOut port="spike"/>
          <Transition regime="refractory"/>
        </OnCondition>
      </Regime>
      <Regime name="refractory">
        <OnEntry>
          <StateAssignment variable="v" value="reset"/>
          <StateAssignment variable="lastSpikeTime" value="t"/>
        </OnEntry>
        <OnCondition test="t .gt. lastSpikeTime + refract">
          <Transition regime="integrating"/>
        </OnCondition>
      </Regime>
    </Dynamics>
  </ComponentType>

  <ComponentType name="iafCell" extends="baseIafCapCell">
    <Parameter name="leakReversal" dimension="voltage"/>
    <Parameter name="leakConductance" dimension="conductance"/>
    <Attachments name="synapses" type="basePointCurrent"/>
    <Dynamics>
      <StateVariable name="v" dimension="voltage" exposure="v"/>
      <DerivedVariable name="iSyn" dimension="current" exposure="iSyn" select="synapses[*]/i"
          reduce="add"/>
      <DerivedVariable name="iMemb" dimension="current" exposure="iMemb"
          value="iSyn + (leakReversal - v) * leakConductance"/>
      <OnStart>
        <StateAssignment variable="v" value="leakReversal"/>
      </OnStart>
      <TimeDerivative variable="v" value="iMemb / C"/>
      <OnCondition test="v .gt. thresh">
        <StateAssignment variable="v" value="reset"/>
        <EventOut port="spike"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <ComponentType name="iafRefCell" extends="iafCell">
    <Parameter name="refract" dimension="time"/>
    <Attachments name="synapses" type="basePointCurrent"/>
    <Dynamics>
      <StateVariable name="v" dimension="voltage" exposure="v"/>
      <StateVariable name="lastSpikeTime" dimension="time"/>
      <DerivedVariable name="iSyn" dimension="current" exposure="iSyn" select="synapses[*]/i"
          reduce="add"/>
      <DerivedVariable name="iMemb" dimension="current" exposure="iMemb"
          value="iSyn + (leakReversal - v) * leakConductance"/>
      <OnStart>
        <StateAssignment variable="v" value="leakReversal"/>
      </OnStart>
      <Regime name="integrating" initial="true">
        <TimeDerivative variable="v" value="iMemb / C"/>
        <OnCondition test="v .gt. thresh">
          <EventOut port="spike"/>
          <Transition regime="refractory"/>
        </OnCondition>
      </Regime>
      <Regime name="refractory">
        <OnEntry>
          <StateAssignment variable="v" value="reset"/>
          <StateAssignment variable="lastSpikeTime" value="t"/>
        </OnEntry>
        <OnCondition test="t .gt. lastSpikeTime + refract">
          <Transition regime="integrating"/>
        </OnCondition>
      </Regime>
    </Dynamics>
  </ComponentType>

  <!-- ===== Integrate and fire with adaptation ===== -->

  <!-- Within a regime w sees the v of the same step, so the derivatives must stay in this
       order. -->
  <ComponentType name="adExIaFCell" extends="baseCellMembPotCap">
    <Parameter name="gL" dimension="conductance"/>
    <Parameter name="EL" dimension="voltage"/>
    <Parameter name="VT" dimension="voltage"/>
    <Parameter name="delT" dimension="voltage"/>
    <Parameter name="thresh" dimension="voltage"/>
    <Parameter name="reset" dimension="voltage"/>
    <Parameter name="refract" dimension="time"/>
    <Parameter name="tauw" dimension="time"/>
    <Parameter name="a" dimension="conductance"/>
    <Parameter name="b" dimension="current"/>
    <Attachments name="synapses" type="basePointCurrent"/>
    <Exposure name="w" dimension="current"/>
    <Dynamics>
      <StateVariable name="v" dimension="voltage" exposure="v"/>
      <StateVariable name="w" dimension="current" exposure="w"/>
      <StateVariable name="lastSpikeTime" dimension="time"/>
      <DerivedVariable name="iSyn" dimension="current" exposure="iSyn" select="synapses[*]/i"
          reduce="add"/>
      <DerivedVariable name="iMemb" dimension="current" exposure="iMemb"
          value="iSyn - w + (EL - v + exp((v - VT) / delT) * delT) * gL"/>
      <OnStart>
        <StateAssignment variable="v" value="EL"/>
      </OnStart>
      <Regime name="integrating" initial="true">
        <TimeDerivative variable="v" value="iMemb / C"/>
        <TimeDerivative variable="w" value="((v - EL) * a - w) / tauw"/>
        <OnCondition test="v .gt. thresh">
          <EventOut port="spike"/>
          <Transition regime="refractory"/>
        </OnCondition>
      </Regime>
      <Regime name="refractory">
        <OnEntry>
          <StateAssignment variable="v" value="reset"/>
          <StateAssignment variable="w" value="w + b"/>
          <StateAssignment variable="lastSpikeTime" value="t"/>
        </OnEntry>
        <TimeDerivative variable="w" value="((v - EL) * a - w) / tauw"/>
        <OnCondition test="t .gt. lastSpikeTime + refract">
          <Transition regime="integrating"/>
        </OnCondition>
      </Regime>
    </Dynamics>
  </ComponentType>

  <!-- The 2003 form: a to d, U and the input are bare numbers, on scales of mV and ms. -->
  <ComponentType name="izhikevichCell" extends="baseCellMembPot">
    <Parameter name="a" dimension="none"/>
    <Parameter name="b" dimension="none"/>
    <Parameter name="c" dimension="none"/>
    <Parameter name="d" dimension="none"/>
    <Parameter name="v0" dimension="voltage"/>
    <Parameter name="thresh" dimension="voltage"/>
    <Constant name="MVOLT" dimension="voltage" value="1mV"/>
    <Constant name="MSEC" dimension="time" value="1ms"/>
    <Attachments name="synapses" type="basePointCurrentDL"/>
    <Exposure name="U" dimension="none"/>
    <Dynamics>
      <StateVariable name="v" dimension="voltage" exposure="v"/>
      <StateVariable name="U" dimension="none" exposure="U"/>
      <DerivedVariable name="ISyn" dimension="none" select="synapses[*]/I" reduce="add"/>
      <OnStart>
        <StateAssignment variable="v" value="v0"/>
        <StateAssignment variable="U" value="b * v0 / MVOLT"/>
      </OnStart>
      <TimeDerivative variable="v"
          value="((0.04 * v / MVOLT + 5) * v + (140 + ISyn - U) * MVOLT) / MSEC"/>
      <TimeDerivative variable="U" value="(b * v / MVOLT - U) * a / MSEC"/>
      <OnCondition test="v .gt. thresh">
        <StateAssignment variable="v" value="MVOLT * c"/>
        <StateAssignment variable="U" value="U + d"/>
        <EventOut port="spike"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <ComponentType name="izhikevich2007Cell" extends="baseCellMembPotCap">
    <Parameter name="a" dimension="per_time"/>
    <Parameter name="b" dimension="conductance"/>
    <Parameter name="c" dimension="voltage"/>
    <Parameter name="d" dimension="current"/>
    <Parameter name="k" dimension="conductance_per_voltage"/>
    <Parameter name="v0" dimension="voltage"/>
    <Parameter name="vr" dimension="voltage"/>
    <Parameter name="vt" dimension="voltage"/>
    <Parameter name="vpeak" dimension="voltage"/>
    <Attachments name="synapses" type="basePointCurrent"/>
    <Exposure name="u" dimension="current"/>
    <Dynamics>
      <StateVariable name="v" dimension="voltage" exposure="v"/>
      <StateVariable name="u" dimension="current" exposure="u"/>
      <DerivedVariable name="iSyn" dimension="current" exposure="iSyn" select="synapses[*]/i"
          reduce="add"/>
      <DerivedVariable name="iMemb" dimension="current" exposure="iMemb"
          value="iSyn - u + k * (v - vr) * (v - vt)"/>
      <OnStart>
        <StateAssignment variable="v" value="v0"/>
      </OnStart>
      <TimeDerivative variable="v" value="iMemb / C"/>
      <TimeDerivative variable="u" value="((v - vr) * b - u) * a"/>
      <OnCondition test="v .gt. vpeak">
        <StateAssignment variable="v" value="c"/>
        <StateAssignment variable="u" value="u + d"/>
        <EventOut port="spike"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <!-- ===== Oscillators and bursters ===== -->

  <!-- Fixed coefficients, with time in seconds. -->
  <ComponentType name="fitzHughNagumoCell" extends="baseCellMembPotDL">
    <Parameter name="I" dimension="none"/>
    <Constant name="SEC" dimension="time" value="1s"/>
    <Exposure name="W" dimension="none"/>
    <Dynamics>
      <StateVariable name="V" dimension="none" exposure="V"/>
      <StateVariable name="W" dimension="none" exposure="W"/>
      <TimeDerivative variable="V" value="(I - W + V - V * V * V / 3) / SEC"/>
      <TimeDerivative variable="W" value="0.08 * (0.7 + V - 0.8 * W) / SEC"/>
    </Dynamics>
  </ComponentType>

  <ComponentType name="fitzHughNagumo1969Cell" extends="baseCellMembPotDL">
    <Parameter name="V0" dimension="none"/>
    <Parameter name="W0" dimension="none"/>
    <Parameter name="I" dimension="none"/>
    <Parameter name="a" dimension="none"/>
    <Parameter name="b" dimension="none"/>
    <Parameter name="phi" dimension="none"/>
    <Constant name="TS" dimension="time" value="1ms"/>
    <Exposure name="W" dimension="none"/>
    <Exposure name="F" dimension="none"/>
    <Dynamics>
      <StateVariable name="V" dimension="none" exposure="V"/>
      <StateVariable name="W" dimension="none" exposure="W"/>
      <DerivedVariable name="F" dimension="none" exposure="F" value="V - V * V * V / 3"/>
      <OnStart>
        <StateAssignment variable="V" value="V0"/>
        <StateAssignment variable="W" value="W0"/>
      </OnStart>
      <TimeDerivative variable="V" value="(I - W + F) / TS"/>
      <TimeDerivative variable="W" value="phi * (a + V - b * W) / TS"/>
    </Dynamics>
  </ComponentType>

  <ComponentType name="hindmarshRose1984Cell" extends="baseCellMembPotCap">
    <Parameter name="x0" dimension="none"/>
    <Parameter name="y0" dimension="none"/>
    <Parameter name="z0" dimension="none"/>
    <Parameter name="a" dimension="none"/>
    <Parameter name="b" dimension="none"/>
    <Parameter name="c" dimension="none"/>
    <Parameter name="d" dimension="none"/>
    <Parameter name="r" dimension="none"/>
    <Parameter name="s" dimension="none"/>
    <Parameter name="x1" dimension="none"/>
    <Parameter name="v_scaling" dimension="voltage"/>
    <Constant name="MSEC" dimension="time" value="1ms"/>
    <Attachments name="synapses" type="basePointCurrent"/>
    <Exposure name="y" dimension="none"/>
    <Exposure name="z" dimension="none"/>
    <Exposure name="spiking" dimension="none"/>
    <Exposure name="x" dimension="none"/>
    <Exposure name="phi" dimension="none"/>
    <Exposure name="chi" dimension="none"/>
    <Exposure name="rho" dimension="none"/>
    <Dynamics>
      <StateVariable name="v" dimension="voltage" exposure="v"/>
      <StateVariable name="y" dimension="none" exposure="y"/>
      <StateVariable name="z" dimension="none" exposure="z"/>
      <StateVariable name="spiking" dimension="none" exposure="spiking"/>
      <DerivedVariable name="iSyn" dimension="current" exposure="iSyn" select="synapses[*]/i"
          reduce="add"/>
      <DerivedVariable name="x" dimension="none" exposure="x" value="v / v_scaling"/>
      <DerivedVariable name="phi" dimension="none" exposure="phi" value="y + (b - a * x) * x * x"/>
      <DerivedVariable name="chi" dimension="none" exposure="chi" value="c - y - d * x * x"/>
      <DerivedVariable name="rho" dimension="none" exposure="rho" value="(x - x1) * s - z"/>
      <DerivedVariable name="iMemb" dimension="current" exposure="iMemb"
          value="iSyn + (phi - z) * (C * v_scaling / MSEC)"/>
      <OnStart>
        <StateAssignment variable="v" value="v_scaling * x0"/>
        <StateAssignment variable="y" value="y0"/>
        <StateAssignment variable="z" value="z0"/>
      </OnStart>
      <TimeDerivative variable="v" value="iMemb / C"/>
      <TimeDerivative variable="y" value="chi / MSEC"/>
      <TimeDerivative variable="z" value="rho * r / MSEC"/>
      <OnCondition test="(spiking .lt. 0.5) .and. (v .gt. 0)">
        <StateAssignment variable="spiking" value="1"/>
        <EventOut port="spike"/>
      </OnCondition>
      <OnCondition test="v .lt. 0">
        <StateAssignment variable="spiking" value="0"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <!-- A soma (s), which has the share pp of the area, and a dendrite (d). Rates are bare numbers
       per ms, and ICad and the synaptic currents are positive outward. -->
  <ComponentType name="pinskyRinzelCA3Cell" extends="baseCellMembPot">
    <Parameter name="cm" dimension="specificCapacitance"/>
    <Parameter name="pp" dimension="none"/>
    <Parameter name="gc" dimension="conductanceDensity"/>
    <Parameter name="gLs" dimension="conductanceDensity"/>
    <Parameter name="gNa" dimension="conductanceDensity"/>
    <Parameter name="gKdr" dimension="conductanceDensity"/>
    <Parameter name="gLd" dimension="conductanceDensity"/>
    <Parameter name="gCa" dimension="conductanceDensity"/>
    <Parameter name="gKC" dimension="conductanceDensity"/>
    <Parameter name="gKahp" dimension="conductanceDensity"/>
    <Parameter name="gAmpa" dimension="conductanceDensity"/>
    <Parameter name="gNmda" dimension="conductanceDensity"/>
    <Parameter name="eL" dimension="voltage"/>
    <Parameter name="eNa" dimension="voltage"/>
    <Parameter name="eK" dimension="voltage"/>
    <Parameter name="eCa" dimension="voltage"/>
    <Parameter name="iSoma" dimension="currentDensity"/>
    <Parameter name="iDend" dimension="currentDensity"/>
    <Parameter name="qd0" dimension="none"/>
    <Parameter name="alphac" dimension="none"/>
    <Parameter name="betac" dimension="none"/>
    <Constant name="MVOLT" dimension="voltage" value="1mV"/>
    <Constant name="MSEC" dimension="time" value="1ms"/>
    <Constant name="UAMP_PER_CM2" dimension="currentDensity" value="1uA_per_cm2"/>
    <Constant name="betaqd" dimension="none" value="0.001"/>
    <Constant name="Vsyn" dimension="voltage" value="60mV"/>
    <Constant name="Smax" dimension="none" value="125"/>
    <Exposure name="Vs" dimension="voltage"/>
    <Exposure name="Vd" dimension="voltage"/>
    <Exposure name="hs" dimension="none"/>
    <Exposure name="ns" dimension="none"/>
    <Exposure name="sd" dimension="none"/>
    <Exposure name="cd" dimension="none"/>
    <Exposure name="qd" dimension="none"/>
    <Exposure name="Cad" dimension="none"/>
    <Exposure name="Si" dimension="none"/>
    <Exposure name="Wi" dimension="none"/>
    <Exposure name="ICad" dimension="currentDensity"/>
    <Dynamics>
      <StateVariable name="Vs" dimension="voltage" exposure="Vs"/>
      <StateVariable name="Vd" dimension="voltage" exposure="Vd"/>
      <StateVariable name="hs" dimension="none" exposure="hs"/>
      <StateVariable name="ns" dimension="none" exposure="ns"/>
      <StateVariable name="sd" dimension="none" exposure="sd"/>
      <StateVariable name="cd" dimension="none" exposure="cd"/>
      <StateVariable name="qd" dimension="none" exposure="qd"/>
      <StateVariable name="Cad" dimension="none" exposure="Cad"/>
      <StateVariable name="Si" dimension="none" exposure="Si"/>
      <StateVariable name="Wi" dimension="none" exposure="Wi"/>
      <OnStart>
        <StateAssignment variable="Vs" value="eL"/>
        <StateAssignment variable="Vd" value="eL"/>
        <StateAssignment variable="qd" value="qd0"/>
      </OnStart>
      <!-- Soma: sodium and delayed rectifier. -->
      <DerivedVariable name="v" dimension="voltage" exposure="v" value="Vs"/>
      <DerivedVariable name="alphams_Vs" dimension="none"
          value="0.32 * (Vs / MVOLT + 46.9) / (1 - exp(-(Vs / MVOLT + 46.9) / 4))"/>
      <DerivedVariable name="betams_Vs" dimension="none"
          value="0.28 * (Vs / MVOLT + 19.9) / (exp((Vs / MVOLT + 19.9) / 5) - 1)"/>
      <DerivedVariable name="Minfs_Vs" dimension="none"
          value="alphams_Vs / (alphams_Vs + betams_Vs)"/>
      <DerivedVariable name="alphahs_Vs" dimension="none"
          value="0.128 * exp(-(Vs / MVOLT + 43) / 18)"/>
      <DerivedVariable name="betahs_Vs" dimension="none"
          value="4 / (exp(-(Vs / MVOLT + 20) / 5) + 1)"/>
      <DerivedVariable name="alphans_Vs" dimension="none"
          value="0.016 * (Vs / MVOLT + 24.9) / (1 - exp(-(Vs / MVOLT + 24.9) / 5))"/>
      <DerivedVariable name="betans_Vs" dimension="none"
          value="0.25 * exp(-(Vs / MVOLT + 40) / 40)"/>
      <TimeDerivative variable="hs" value="((1 - hs) * alphahs_Vs - hs * betahs_Vs) / MSEC"/>
      <TimeDerivative variable="ns" value="((1 - ns) * alphans_Vs - ns * betans_Vs) / MSEC"/>
      <TimeDerivative variable="Vs"
          value="((iSoma + gc * (Vd - Vs)) / pp + gLs * (eL - Vs) + gKdr * ns * (eK - Vs)
                 + gNa * Minfs_Vs * Minfs_Vs * hs * (eNa - Vs)) / cm"/>
      <!-- Synapses. Nothing drives Si and Wi, and the standard's time constants come out as 150 s
           and 2 s. Sisat is the lesser of Si and Smax. -->
      <DerivedVariable name="Sisat" dimension="none" value="Si + H(Si - Smax) * (Smax - Si)"/>
      <DerivedVariable name="Inmda" dimension="currentDensity"
          value="(Vd - Vsyn) * gNmda * Sisat / (0.28 * exp(0.062 * (60 - Vd / MVOLT)) + 1)"/>
      <DerivedVariable name="Iampa" dimension="currentDensity" value="(Vd - Vsyn) * gAmpa * Wi"/>
      <DerivedVariable name="Isyn" dimension="currentDensity" value="Inmda + Iampa"/>
      <TimeDerivative variable="Si" value="-Si / (150000 * MSEC)"/>
      <TimeDerivative variable="Wi" value="-Wi / (2000 * MSEC)"/>
      <!-- Dendrite: calcium, and the two potassium currents that it opens. -->
      <DerivedVariable name="alphasd_Vd" dimension="none"
          value="1.6 / (exp(0.072 * (5 - Vd / MVOLT)) + 1)"/>
      <DerivedVariable name="betasd_Vd" dimension="none"
          value="0.02 * (Vd / MVOLT + 8.9) / (exp((Vd / MVOLT + 8.9) / 5) - 1)"/>
      <DerivedVariable name="ICad" dimension="currentDensity" exposure="ICad"
          value="(Vd - eCa) * gCa * sd * sd"/>
      <ConditionalDerivedVariable name="alphacd_Vd" dimension="none">
        <Case condition="Vd / MVOLT + 10 .lt. 0"
            value="exp((Vd / MVOLT + 50) / 11 - (Vd / MVOLT + 53.5) / 27) / 18.975"/>
        <Case value="2 * exp(-(Vd / MVOLT + 53.5) / 27)"/>
      </ConditionalDerivedVariable>
      <ConditionalDerivedVariable name="betacd_Vd" dimension="none">
        <Case condition="Vd / MVOLT + 10 .lt. 0"
            value="2 * exp(-(Vd / MVOLT + 53.5) / 27) - alphacd_Vd"/>
        <Case value="0"/>
      </ConditionalDerivedVariable>
      <ConditionalDerivedVariable name="chid" dimension="none">
        <Case condition="Cad .gt. 250" value="1"/>
        <Case value="Cad / 250"/>
      </ConditionalDerivedVariable>
      <ConditionalDerivedVariable name="alphaqd" dimension="none">
        <Case condition="Cad .gt. 500" value="0.01"/>
        <Case value="Cad / 50000"/>
      </ConditionalDerivedVariable>
      <TimeDerivative variable="sd" value="((1 - sd) * alphasd_Vd - sd * betasd_Vd) / MSEC"/>
      <TimeDerivative variable="cd" value="((1 - cd) * alphacd_Vd - cd * betacd_Vd) / MSEC"/>
      <TimeDerivative variable="qd" value="((1 - qd) * alphaqd - qd * betaqd) / MSEC"/>
      <TimeDerivative variable="Cad" value="-(0.075 * Cad + 0.13 * ICad / UAMP_PER_CM2) / MSEC"/>
      <TimeDerivative variable="Vd"
          value="((iDend - Isyn + gc * (Vs - Vd)) / (1 - pp) + gLd * (eL - Vd) - ICad
                 + (gKC * cd * chid + gKahp * qd) * (eK - Vd)) / cm"/>
    </Dynamics>
  </ComponentType>

  <!-- ===== Cells with ion channels ===== -->

  <!-- A condition fires in every step in which it holds, so "spiking" turns the level into an
       edge. -->
  <ComponentType name="pointCellCondBased" extends="baseCellMembPotCap">
    <Parameter name="v0" dimension="voltage"/>
    <Parameter name="thresh" dimension="voltage"/>
    <Children name="populations" type="baseChannelPopulation"/>
    <Attachments name="synapses" type="basePointCurrent"/>
    <Dynamics>
      <StateVariable name="v" dimension="voltage" exposure="v"/>
      <StateVariable name="spiking" dimension="none"/>
      <DerivedVariable name="iSyn" dimension="current" exposure="iSyn" select="synapses[*]/i"
          reduce="add"/>
      <DerivedVariable name="iChannels" dimension="current" select="populations[*]/i" reduce="add"/>
      <DerivedVariable name="iMemb" dimension="current" exposure="iMemb" value="iSyn + iChannels"/>
      <OnStart>
        <StateAssignment variable="v" value="v0"/>
      </OnStart>
      <TimeDerivative variable="v" value="iMemb / C"/>
      <OnCondition test="(spiking .lt. 0.5) .and. (v .gt. thresh)">
        <StateAssignment variable="spiking" value="1"/>
        <EventOut port="spike"/>
      </OnCondition>
      <OnCondition test="v .lt. thresh">
        <StateAssignment variable="spiking" value="0"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <ComponentType name="pointCellCondBasedCa" extends="baseCellMembPotCap">
    <Parameter name="v0" dimension="voltage"/>
    <Parameter name="thresh" dimension="voltage"/>
    <Children name="populations" type="baseChannelPopulation"/>
    <Children name="concentrationModels" type="concentrationModel"/>
    <Attachments name="synapses" type="basePointCurrent"/>
    <Exposure name="iCa" dimension="current"/>
    <Exposure name="caConc" dimension="concentration"/>
    <Dynamics>
      <StateVariable name="v" dimension="voltage" exposure="v"/>
      <StateVariable name="spiking" dimension="none"/>
      <DerivedVariable name="iSyn" dimension="current" exposure="iSyn" select="synapses[*]/i"
          reduce="add"/>
      <DerivedVariable name="iChannels" dimension="current" select="populations[*]/i" reduce="add"/>
      <DerivedVariable name="iCa" dimension="current" exposure="iCa"
          select="populations[ion='ca']/i" reduce="add"/>
      <DerivedVariable name="caConc" dimension="concentration" exposure="caConc"
          select="concentrationModels[species='ca']/concentration" reduce="add"/>
      <DerivedVariable name="iMemb" dimension="current" exposure="iMemb" value="iSyn + iChannels"/>
      <OnStart>
        <StateAssignment variable="v" value="v0"/>
      </OnStart>
      <TimeDerivative variable="v" value="iMemb / C"/>
      <OnCondition test="(spiking .lt. 0.5) .and. (v .gt. thresh)">
        <StateAssignment variable="spiking" value="1"/>
        <EventOut port="spike"/>
      </OnCondition>
      <OnCondition test="v .lt. thresh">
        <StateAssignment variable="spiking" value="0"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <!-- These dynamics are those of a single compartment with the area of all the segments. -->
  <ComponentType name="cell" extends="baseCellMembPot">
    <Text name="neuroLexId"/>
    <Child name="morphology" type="morphology"/>
    <Child name="biophysicalProperties" type="biophysicalProperties"/>
    <Attachments name="synapses" type="basePointCurrent"/>
    <Exposure name="spiking" dimension="none"/>
    <Exposure name="surfaceArea" dimension="area"/>
    <Exposure name="totSpecCap" dimension="specificCapacitance"/>
    <Exposure name="iSyn" dimension="current"/>
    <Exposure name="iChannels" dimension="current"/>
    <Exposure name="iCa" dimension="current"/>
    <Exposure name="caConc" dimension="concentration"/>
    <Exposure name="caConcExt" dimension="concentration"/>
    <Dynamics>
      <StateVariable name="v" dimension="voltage" exposure="v"/>
      <StateVariable name="spiking" dimension="none" exposure="spiking"/>
      <DerivedVariable name="surfaceArea" dimension="area" exposure="surfaceArea"
          select="morphology/segments[*]/surfaceArea" reduce="add"/>
      <DerivedVariable name="totSpecCap" dimension="specificCapacitance" exposure="totSpecCap"
          select="biophysicalProperties/totSpecCap"/>
      <DerivedVariable name="initMembPot" dimension="voltage"
          select="biophysicalProperties/membraneProperties/initMembPotential/value"/>
      <DerivedVariable name="thresh" dimension="voltage"
          select="biophysicalProperties/membraneProperties/spikeThresh/value"/>
      <DerivedVariable name="iSyn" dimension="current" exposure="iSyn" select="synapses[*]/i"
          reduce="add"/>
      <DerivedVariable name="iChannels" dimension="current" exposure="iChannels"
          select="biophysicalProperties/membraneProperties/totChanCurrent"/>
      <DerivedVariable name="iCa" dimension="current" exposure="iCa"
          select="biophysicalProperties/membraneProperties/iCa"/>
      <DerivedVariable name="caConc" dimension="concentration" exposure="caConc"
          select="biophysicalProperties/intracellularProperties/caConc"/>
      <DerivedVariable name="caConcExt" dimension="concentration" exposure="caConcExt"
          select="biophysicalProperties/intracellularProperties/caConcExt"/>
      <DerivedVariable name="totCap" dimension="capacitance" value="surfaceArea * totSpecCap"/>
      <OnStart>
        <StateAssignment variable="v" value="initMembPot"/>
      </OnStart>
      <TimeDerivative variable="v" value="(iSyn + iChannels) / totCap"/>
      <OnCondition test="(spiking .lt. 0.5) .and. (v .gt. thresh)">
        <StateAssignment variable="spiking" value="1"/>
        <EventOut port="spike"/>
      </OnCondition>
      <OnCondition test="v .lt. thresh">
        <StateAssignment variable="spiking" value="0"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <ComponentType name="biophysicalProperties">
    <Child name="membraneProperties" type="membraneProperties"/>
    <Child name="intracellularProperties" type="intracellularProperties"/>
    <Exposure name="totSpecCap" dimension="specificCapacitance"/>
    <Dynamics>
      <DerivedVariable name="totSpecCap" dimension="specificCapacitance" exposure="totSpecCap"
          select="membraneProperties/totSpecCap"/>
    </Dynamics>
  </ComponentType>

  <ComponentType name="membraneProperties">
    <Child name="initMembPotential" type="initMembPotential"/>
    <Child name="spikeThresh" type="spikeThresh"/>
    <Children name="specificCapacitances" type="specificCapacitance"/>
    <Children name="populations" type="baseChannelPopulation"/>
    <Children name="channelDensities" type="baseChannelDensity"/>
    <Requirement name="surfaceArea" dimension="area"/>
    <Exposure name="totSpecCap" dimension="specificCapacitance"/>
    <Exposure name="totChanCurrent" dimension="current"/>
    <Exposure name="iCa" dimension="current"/>
    <Dynamics>
      <DerivedVariable name="totSpecCap" dimension="specificCapacitance" exposure="totSpecCap"
          select="specificCapacitances[*]/specCap" reduce="add"/>
      <DerivedVariable name="totChanDensCurrentDensity" dimension="currentDensity"
          select="channelDensities[*]/iDensity" reduce="add"/>
      <DerivedVariable name="totChanDensCurrentDensityCa" dimension="currentDensity"
          select="channelDensities[ion='ca']/iDensity" reduce="add"/>
      <DerivedVariable name="totChanPopCurrent" dimension="current" select="populations[*]/i"
          reduce="add"/>
      <DerivedVariable name="totChanPopCurrentCa" dimension="current"
          select="populations[ion='ca']/i" reduce="add"/>
      <DerivedVariable name="totChanCurrent" dimension="current" exposure="totChanCurrent"
          value="surfaceArea * totChanDensCurrentDensity + totChanPopCurrent"/>
      <DerivedVariable name="iCa" dimension="current" exposure="iCa"
          value="surfaceArea * totChanDensCurrentDensityCa + totChanPopCurrentCa"/>
    </Dynamics>
  </ComponentType>

  <ComponentType name="intracellularProperties">
    <Children name="resistivity" type="resistivity"/>
    <Children name="speciesList" type="species"/>
    <Exposure name="caConc" dimension="concentration"/>
    <Exposure name="caConcExt" dimension="concentration"/>
    <Dynamics>
      <DerivedVariable name="caConc" dimension="concentration" exposure="caConc"
          select="speciesList[ion='ca']/concentration" reduce="add" required="false"/>
      <DerivedVariable name="caConcExt" dimension="concentration" exposure="caConcExt"
          select="speciesList[ion='ca']/extConcentration" reduce="add" required="false"/>
    </Dynamics>
  </ComponentType>

  <ComponentType name="initMembPotential">
    <Parameter name="value" dimension="voltage"/>
  </ComponentType>

  <ComponentType name="spikeThresh">
    <Parameter name="value" dimension="voltage"/>
  </ComponentType>

  <ComponentType name="resistivity">
    <Parameter name="value" dimension="resistivity"/>
    <Text name="segmentGroup"/>
  </ComponentType>

  <ComponentType name="specificCapacitance">
    <Parameter name="value" dimension="specificCapacitance"/>
    <Text name="segmentGroup"/>
    <Exposure name="specCap" dimension="specificCapacitance"/>
    <Dynamics>
      <DerivedVariable name="specCap" dimension="specificCapacitance" exposure="specCap"
          value="value"/>
    </Dynamics>
  </ComponentType>

  <!-- ===== The same with a second, separate pool of calcium: the ion "ca2" ===== -->

  <ComponentType name="cell2CaPools" extends="cell">
    <Text name="neuroLexId"/>
    <Child name="biophysicalProperties2CaPools" type="biophysicalProperties2CaPools"/>
    <Attachments name="synapses" type="basePointCurrent"/>
    <Exposure name="iCa2" dimension="current"/>
    <Exposure name="caConc2" dimension="concentration"/>
    <Exposure name="caConcExt2" dimension="concentration"/>
    <Dynamics>
      <StateVariable name="v" dimension="voltage" exposure="v"/>
      <StateVariable name="spiking" dimension="none" exposure="spiking"/>
      <DerivedVariable name="surfaceArea" dimension="area" exposure="surfaceArea"
          select="morphology/segments[*]/surfaceArea" reduce="add"/>
      <DerivedVariable name="totSpecCap" dimension="specificCapacitance" exposure="totSpecCap"
          select="biophysicalProperties2CaPools/totSpecCap"/>
      <DerivedVariable name="initMembPot" dimension="voltage"
          select="biophysicalProperties2CaPools/membraneProperties2CaPools/initMembPotential/value"/>
      <DerivedVariable name="thresh" dimension="voltage"
          select="biophysicalProperties2CaPools/membraneProperties2CaPools/spikeThresh/value"/>
      <DerivedVariable name="iSyn" dimension="current" exposure="iSyn" select="synapses[*]/i"
          reduce="add"/>
      <DerivedVariable name="iChannels" dimension="current" exposure="iChannels"
          select="biophysicalProperties2CaPools/membraneProperties2CaPools/totChanCurrent"/>
      <DerivedVariable name="iCa" dimension="current" exposure="iCa"
          select="biophysicalProperties2CaPools/membraneProperties2CaPools/iCa"/>
      <DerivedVariable name="iCa2" dimension="current" exposure="iCa2"
          select="biophysicalProperties2CaPools/membraneProperties2CaPools/iCa2"/>
      <DerivedVariable name="caConc" dimension="concentration" exposure="caConc"
          select="biophysicalProperties2CaPools/intracellularProperties2CaPools/caConc"/>
      <DerivedVariable name="caConc2" dimension="concentration" exposure="caConc2"
          select="biophysicalProperties2CaPools/intracellularProperties2CaPools/caConc2"/>
      <DerivedVariable name="caConcExt" dimension="concentration" exposure="caConcExt"
          select="biophysicalProperties2CaPools/intracellularProperties2CaPools/caConcExt"/>
      <DerivedVariable name="caConcExt2" dimension="concentration" exposure="caConcExt2"
          select="biophysicalProperties2CaPools/intracellularProperties2CaPools/caConcExt2"/>
      <DerivedVariable name="totCap" dimension="capacitance" value="surfaceArea * totSpecCap"/>
      <OnStart>
        <StateAssignment variable="v" value="initMembPot"/>
      </OnStart>
      <TimeDerivative variable="v" value="(iSyn + iChannels) / totCap"/>
      <OnCondition test="(spiking .lt. 0.5) .and. (v .gt. thresh)">
        <StateAssignment variable="spiking" value="1"/>
        <EventOut port="spike"/>
      </OnCondition>
      <OnCondition test="v .lt. thresh">
        <StateAssignment variable="spiking" value="0"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <ComponentType name="biophysicalProperties2CaPools">
    <Child name="membraneProperties2CaPools" type="membraneProperties2CaPools"/>
    <Child name="intracellularProperties2CaPools" type="intracellularProperties2CaPools"/>
    <Exposure name="totSpecCap" dimension="specificCapacitance"/>
    <Dynamics>
      <DerivedVariable name="totSpecCap" dimension="specificCapacitance" exposure="totSpecCap"
          select="membraneProperties2CaPools/totSpecCap"/>
    </Dynamics>
  </ComponentType>

  <ComponentType name="membraneProperties2CaPools" extends="membraneProperties">
    <Exposure name="iCa2" dimension="current"/>
    <Dynamics>
      <DerivedVariable name="totSpecCap" dimension="specificCapacitance" exposure="totSpecCap"
          select="specificCapacitances[*]/specCap" reduce="add"/>
      <DerivedVariable name="totChanDensCurrentDensity" dimension="currentDensity"
          select="channelDensities[*]/iDensity" reduce="add"/>
      <DerivedVariable name="totChanDensCurrentDensityCa" dimension="currentDensity"
          select="channelDensities[ion='ca']/iDensity" reduce="add"/>
      <DerivedVariable name="totChanDensCurrentDensityCa2" dimension="currentDensity"
          select="channelDensities[ion='ca2']/iDensity" reduce="add"/>
      <DerivedVariable name="totChanPopCurrent" dimension="current" select="populations[*]/i"
          reduce="add"/>
      <DerivedVariable name="totChanPopCurrentCa" dimension="current"
          select="populations[ion='ca']/i" reduce="add"/>
      <DerivedVariable name="totChanPopCurrentCa2" dimension="current"
          select="populations[ion='ca2']/i" reduce="add"/>
      <DerivedVariable name="totChanCurrent" dimension="current" exposure="totChanCurrent"
          value="surfaceArea * totChanDensCurrentDensity + totChanPopCurrent"/>
      <DerivedVariable name="iCa" dimension="current" exposure="iCa"
          value="surfaceArea * totChanDensCurrentDensityCa + totChanPopCurrentCa"/>
      <DerivedVariable name="iCa2" dimension="current" exposure="iCa2"
          value="surfaceArea * totChanDensCurrentDensityCa2 + totChanPopCurrentCa2"/>
    </Dynamics>
  </ComponentType>

  <ComponentType name="intracellularProperties2CaPools" extends="intracellularProperties">
    <Exposure name="caConc2" dimension="concentration"/>
    <Exposure name="caConcExt2" dimension="concentration"/>
    <Dynamics>
      <DerivedVariable name="caConc" dimension="concentration" exposure="caConc"
          select="speciesList[ion='ca']/concentration" reduce="add" required="false"/>
      <DerivedVariable name="caConc2" dimension="concentration" exposure="caConc2"
          select="speciesList[ion='ca2']/concentration" reduce="add" required="false"/>
      <DerivedVariable name="caConcExt" dimension="concentration" exposure="caConcExt"
          select="speciesList[ion='ca']/extConcentration" reduce="add" required="false"/>
      <DerivedVariable name="caConcExt2" dimension="concentration" exposure="caConcExt2"
          select="speciesList[ion='ca2']/extConcentration" reduce="add" required="false"/>
    </Dynamics>
  </ComponentType>

  <!-- ===== Channels by number ===== -->

  <ComponentType name="baseChannelPopulation" extends="baseVoltageDepPointCurrent">
    <ComponentReference name="ionChannel" type="baseIonChannel"/>
  </ComponentType>

  <!-- vShift is 0 here so that a channel whose rates require it can be placed without a shift. -->
  <ComponentType name="channelPopulation" extends="baseChannelPopulation">
    <Text name="ion"/>
    <Parameter name="number" dimension="none"/>
    <Parameter name="erev" dimension="voltage"/>
    <Constant name="vShift" dimension="voltage" value="0mV"/>
    <Dynamics>
      <DerivedVariable name="channelg" dimension="conductance" select="ionChannel/g"/>
      <DerivedVariable name="geff" dimension="conductance" value="number * channelg"/>
      <DerivedVariable name="i" dimension="current" exposure="i" value="(erev - v) * geff"/>
    </Dynamics>
    <Structure>
      <ChildInstance component="ionChannel"/>
    </Structure>
  </ComponentType>

  <ComponentType name="channelPopulationNernst" extends="baseChannelPopulation">
    <Text name="ion"/>
    <Parameter name="number" dimension="none"/>
    <Constant name="vShift" dimension="voltage" value="0mV"/>
    <Constant name="zCa" dimension="none" value="2"/>
    <Constant name="F" dimension="charge_per_mole" value="96485.3C_per_mol"/>
    <Constant name="R" dimension="idealGasConstantDims" value="8.3144621J_per_K_per_mol"/>
    <Requirement name="caConc" dimension="concentration"/>
    <Requirement name="caConcExt" dimension="concentration"/>
    <Requirement name="temperature" dimension="temperature"/>
    <Exposure name="erev" dimension="voltage"/>
    <Dynamics>
      <DerivedVariable name="singleChannelConductance" dimension="conductance"
          select="ionChannel/g"/>
      <DerivedVariable name="totalConductance" dimension="conductance"
          value="number * singleChannelConductance"/>
      <DerivedVariable name="erev" dimension="voltage" exposure="erev"
          value="log(caConcExt / caConc) * (temperature * R / (F * zCa))"/>
      <DerivedVariable name="i" dimension="current" exposure="i"
          value="(erev - v) * totalConductance"/>
    </Dynamics>
    <Structure>
      <ChildInstance component="ionChannel"/>
    </Structure>
  </ComponentType>

  <!-- ===== Channels by density ===== -->

  <ComponentType name="baseChannelDensity">
    <ComponentReference name="ionChannel" type="baseIonChannel"/>
    <Requirement name="v" dimension="voltage"/>
    <Exposure name="iDensity" dimension="currentDensity"/>
  </ComponentType>

  <ComponentType name="baseChannelDensityCond" extends="baseChannelDensity">
    <Parameter name="condDensity" dimension="conductanceDensity"/>
    <Exposure name="gDensity" dimension="conductanceDensity"/>
  </ComponentType>

  <ComponentType name="channelDensity" extends="baseChannelDensityCond">
    <Text name="ion"/>
    <Text name="segmentGroup"/>
    <Parameter name="erev" dimension="voltage"/>
    <Constant name="vShift" dimension="voltage" value="0mV"/>
    <Dynamics>
      <DerivedVariable name="channelf" dimension="none" select="ionChannel/fopen"/>
      <DerivedVariable name="gDensity" dimension="conductanceDensity" exposure="gDensity"
          value="channelf * condDensity"/>
      <DerivedVariable name="iDensity" dimension="currentDensity" exposure="iDensity"
          value="(erev - v) * gDensity"/>
    </Dynamics>
    <Structure>
      <ChildInstance component="ionChannel"/>
    </Structure>
  </ComponentType>

  <!-- The parameter replaces the inherited constant. -->
  <ComponentType name="channelDensityVShift" extends="channelDensity">
    <Text name="ion"/>
    <Text name="segmentGroup"/>
    <Parameter name="vShift" dimension="voltage"/>
    <Structure>
      <ChildInstance component="ionChannel"/>
    </Structure>
  </ComponentType>

  <!-- The Nernst and GHK densities are for calcium alone, and pass nothing if there is none
       outside. -->
  <ComponentType name="channelDensityNernst" extends="baseChannelDensityCond">
    <Text name="ion"/>
    <Text name="segmentGroup"/>
    <Constant name="zCa" dimension="none" value="2"/>
    <Constant name="F" dimension="charge_per_mole" value="96485.3C_per_mol"/>
    <Constant name="R" dimension="idealGasConstantDims" value="8.3144621J_per_K_per_mol"/>
    <Requirement name="caConc" dimension="concentration"/>
    <Requirement name="caConcExt" dimension="concentration"/>
    <Requirement name="temperature" dimension="temperature"/>
    <Exposure name="erev" dimension="voltage"/>
    <Dynamics>
      <DerivedVariable name="channelf" dimension="none" select="ionChannel/fopen"/>
      <ConditionalDerivedVariable name="erev" dimension="voltage" exposure="erev">
        <Case condition="caConcExt .gt. 0"
            value="log(caConcExt / caConc) * (temperature * R / (F * zCa))"/>
        <Case value="0"/>
      </ConditionalDerivedVariable>
      <ConditionalDerivedVariable name="gDensity" dimension="conductanceDensity"
          exposure="gDensity">
        <Case condition="caConcExt .gt. 0" value="channelf * condDensity"/>
        <Case value="0"/>
      </ConditionalDerivedVariable>
      <ConditionalDerivedVariable name="iDensity" dimension="currentDensity" exposure="iDensity">
        <Case condition="caConcExt .gt. 0" value="(erev - v) * gDensity"/>
        <Case value="0"/>
      </ConditionalDerivedVariable>
    </Dynamics>
    <Structure>
      <ChildInstance component="ionChannel"/>
    </Structure>
  </ComponentType>

  <ComponentType name="channelDensityNernstCa2" extends="baseChannelDensityCond">
    <Text name="ion"/>
    <Text name="segmentGroup"/>
    <Constant name="zCa" dimension="none" value="2"/>
    <Constant name="F" dimension="charge_per_mole" value="96485.3C_per_mol"/>
    <Constant name="R" dimension="idealGasConstantDims" value="8.3144621J_per_K_per_mol"/>
    <Requirement name="caConc2" dimension="concentration"/>
    <Requirement name="caConcExt2" dimension="concentration"/>
    <Requirement name="temperature" dimension="temperature"/>
    <Exposure name="erev" dimension="voltage"/>
    <Dynamics>
      <DerivedVariable name="channelf" dimension="none" select="ionChannel/fopen"/>
      <ConditionalDerivedVariable name="erev" dimension="voltage" exposure="erev">
        <Case condition="caConcExt2 .gt. 0"
            value="log(caConcExt2 / caConc2) * (temperature * R / (F * zCa))"/>
        <Case value="0"/>
      </ConditionalDerivedVariable>
      <ConditionalDerivedVariable name="gDensity" dimension="conductanceDensity"
          exposure="gDensity">
        <Case condition="caConcExt2 .gt. 0" value="channelf * condDensity"/>
        <Case value="0"/>
      </ConditionalDerivedVariable>
      <ConditionalDerivedVariable name="iDensity" dimension="currentDensity" exposure="iDensity">
        <Case condition="caConcExt2 .gt. 0" value="(erev - v) * gDensity"/>
        <Case value="0"/>
      </ConditionalDerivedVariable>
    </Dynamics>
    <Structure>
      <ChildInstance component="ionChannel"/>
    </Structure>
  </ComponentType>

  <!-- The standard leaves this undefined at v = 0. -->
  <ComponentType name="channelDensityGHK" extends="baseChannelDensity">
    <Text name="ion"/>
    <Text name="segmentGroup"/>
    <Parameter name="permeability" dimension="permeability"/>
    <Constant name="zCa" dimension="none" value="2"/>
    <Constant name="F" dimension="charge_per_mole" value="96485.3C_per_mol"/>
    <Constant name="R" dimension="idealGasConstantDims" value="8.3144621J_per_K_per_mol"/>
    <Requirement name="caConc" dimension="concentration"/>
    <Requirement name="caConcExt" dimension="concentration"/>
    <Requirement name="temperature" dimension="temperature"/>
    <Dynamics>
      <DerivedVariable name="channelf" dimension="none" select="ionChannel/fopen"/>
      <DerivedVariable name="K" dimension="per_voltage" value="F * zCa / (temperature * R)"/>
      <DerivedVariable name="expKv" dimension="none" value="exp(-K * v)"/>
      <ConditionalDerivedVariable name="iDensity" dimension="currentDensity" exposure="iDensity">
        <Case condition="caConcExt .gt. 0"
            value="permeability * F * zCa * channelf * (expKv * caConcExt - caConc) * K * v
                   / (1 - expKv)"/>
        <Case value="0"/>
      </ConditionalDerivedVariable>
    </Dynamics>
    <Structure>
      <ChildInstance component="ionChannel"/>
    </Structure>
  </ComponentType>

  <!-- GHK as a conductance times a driving force, pOpen. tmp is RT/2F in mV, with RT/F taken as 25
       mV at 293.15 K. -->
  <ComponentType name="channelDensityGHK2" extends="baseChannelDensityCond">
    <Text name="ion"/>
    <Text name="segmentGroup"/>
    <Constant name="VOLT_SCALE" dimension="voltage" value="1mV"/>
    <Constant name="TEMP_SCALE" dimension="temperature" value="1K"/>
    <Constant name="CONC_SCALE" dimension="concentration" value="1mM"/>
    <Requirement name="caConc" dimension="concentration"/>
    <Requirement name="caConcExt" dimension="concentration"/>
    <Requirement name="temperature" dimension="temperature"/>
    <Dynamics>
      <DerivedVariable name="channelf" dimension="none" select="ionChannel/fopen"/>
      <DerivedVariable name="T" dimension="none" value="temperature / TEMP_SCALE"/>
      <DerivedVariable name="tmp" dimension="none" value="12.5 * T / 293.15"/>
      <DerivedVariable name="V" dimension="none" value="v / VOLT_SCALE"/>
      <DerivedVariable name="ca_conc_i" dimension="none" value="caConc / CONC_SCALE"/>
      <DerivedVariable name="ca_conc_ext" dimension="none" value="caConcExt / CONC_SCALE"/>
      <DerivedVariable name="gDensity" dimension="conductanceDensity" exposure="gDensity"
          value="channelf * condDensity"/>
      <ConditionalDerivedVariable name="pOpen" dimension="voltage">
        <Case condition="V / tmp .neq. 0"
            value="VOLT_SCALE * V * (1 - exp(V / tmp) * ca_conc_i / ca_conc_ext)
                   / (exp(V / tmp) - 1)"/>
        <Case value="VOLT_SCALE * tmp * (1 - ca_conc_i / ca_conc_ext)"/>
      </ConditionalDerivedVariable>
      <ConditionalDerivedVariable name="iDensity" dimension="currentDensity" exposure="iDensity">
        <Case condition="ca_conc_ext .gt. 0" value="pOpen * gDensity"/>
        <Case value="0"/>
      </ConditionalDerivedVariable>
    </Dynamics>
    <Structure>
      <ChildInstance component="ionChannel"/>
    </Structure>
  </ComponentType>

  <!-- ===== Densities that vary along a dendrite ===== -->

  <!-- LEMS cannot express the variation, so in these definitions they pass no current. -->
  <ComponentType name="channelDensityNonUniform" extends="baseChannelDensity">
    <Text name="ion"/>
    <Text name="segmentGroup"/>
    <Parameter name="erev" dimension="voltage"/>
    <Child name="variableParameter" type="variableParameter"/>
    <Constant name="ZERO_CURR_DENS" dimension="currentDensity" value="0A_per_m2"/>
    <Dynamics>
      <DerivedVariable name="iDensity" dimension="currentDensity" exposure="iDensity"
          value="ZERO_CURR_DENS"/>
    </Dynamics>
    <Structure>
      <ChildInstance component="ionChannel"/>
    </Structure>
  </ComponentType>

  <ComponentType name="channelDensityNonUniformNernst" extends="baseChannelDensity">
    <Text name="ion"/>
    <Text name="segmentGroup"/>
    <Child name="variableParameter" type="variableParameter"/>
    <Constant name="ZERO_CURR_DENS" dimension="currentDensity" value="0A_per_m2"/>
    <Dynamics>
      <DerivedVariable name="iDensity" dimension="currentDensity" exposure="iDensity"
          value="ZERO_CURR_DENS"/>
    </Dynamics>
    <Structure>
      <ChildInstance component="ionChannel"/>
    </Structure>
  </ComponentType>

  <ComponentType name="channelDensityNonUniformGHK" extends="baseChannelDensity">
    <Text name="ion"/>
    <Text name="segmentGroup"/>
    <Child name="variableParameter" type="variableParameter"/>
    <Constant name="ZERO_CURR_DENS" dimension="currentDensity" value="0A_per_m2"/>
    <Dynamics>
      <DerivedVariable name="iDensity" dimension="currentDensity" exposure="iDensity"
          value="ZERO_CURR_DENS"/>
    </Dynamics>
    <Structure>
      <ChildInstance component="ionChannel"/>
    </Structure>
  </ComponentType>

  <ComponentType name="variableParameter">
    <Text name="segmentGroup"/>
    <Text name="parameter"/>
    <Child name="inhomogeneousValue" type="inhomogeneousValue"/>
  </ComponentType>

  <ComponentType name="inhomogeneousValue">
    <Text name="value"/>
    <Text name="inhomogeneousParameter"/>
  </ComponentType>

  <ComponentType name="inhomogeneousParameter">
    <Text name="metric"/>
    <Text name="variable"/>
    <Child name="proximal" type="proximalDetails"/>
    <Child name="distal" type="distalDetails"/>
  </ComponentType>

  <ComponentType name="proximalDetails">
    <Text name="translationStart"/>
  </ComponentType>

  <ComponentType name="distalDetails">
    <Text name="normalizationEnd"/>
  </ComponentType>

  <!-- ===== Ion concentrations ===== -->

  <ComponentType name="species">
    <Text name="ion"/>
    <Text name="segmentGroup"/>
    <Parameter name="initialConcentration" dimension="concentration"/>
    <Parameter name="initialExtConcentration" dimension="concentration"/>
    <ComponentReference name="concentrationModel" type="concentrationModel"/>
    <Exposure name="concentration" dimension="concentration"/>
    <Exposure name="extConcentration" dimension="concentration"/>
    <Dynamics>
      <DerivedVariable name="concentration" dimension="concentration" exposure="concentration"
          select="concentrationModel/concentration"/>
      <DerivedVariable name="extConcentration" dimension="concentration"
          exposure="extConcentration" select="concentrationModel/extConcentration"/>
    </Dynamics>
    <Structure>
      <ChildInstance component="concentrationModel"/>
    </Structure>
  </ComponentType>

  <!-- By itself, this holds both concentrations at their initial values. -->
  <ComponentType name="concentrationModel">
    <Text name="ion"/>
    <Requirement name="initialConcentration" dimension="concentration"/>
    <Requirement name="initialExtConcentration" dimension="concentration"/>
    <Requirement name="surfaceArea" dimension="area"/>
    <Exposure name="concentration" dimension="concentration"/>
    <Exposure name="extConcentration" dimension="concentration"/>
    <Dynamics>
      <StateVariable name="concentration" dimension="concentration" exposure="concentration"/>
      <StateVariable name="extConcentration" dimension="concentration" exposure="extConcentration"/>
      <OnStart>
        <StateAssignment variable="concentration" value="initialConcentration"/>
        <StateAssignment variable="extConcentration" value="initialExtConcentration"/>
      </OnStart>
    </Dynamics>
  </ComponentType>

  <!-- Calcium fills a shell under the surface of a sphere with the cell's area; pi is rounded as in
       the standard. The difference of cubes is factored so that a thin shell loses no digits. -->
  <ComponentType name="decayingPoolConcentrationModel" extends="concentrationModel">
    <Text name="ion"/>
    <Parameter name="shellThickness" dimension="length"/>
    <Parameter name="decayConstant" dimension="time"/>
    <Parameter name="restingConc" dimension="concentration"/>
    <Constant name="LENGTH_SCALE" dimension="length" value="1m"/>
    <Constant name="AREA_SCALE" dimension="area" value="1m2"/>
    <Constant name="Faraday" dimension="charge_per_mole" value="96485.3C_per_mol"/>
    <Requirement name="iCa" dimension="current"/>
    <Dynamics>
      <StateVariable name="concentration" dimension="concentration" exposure="concentration"/>
      <StateVariable name="extConcentration" dimension="concentration" exposure="extConcentration"/>
      <DerivedVariable name="effectiveRadius" dimension="length"
          value="sqrt(surfaceArea / AREA_SCALE / (4 * 3.14159)) * LENGTH_SCALE"/>
      <DerivedVariable name="innerRadius" dimension="length"
          value="effectiveRadius - shellThickness"/>
      <DerivedVariable name="shellVolume" dimension="volume"
          value="4 * 3.14159 * shellThickness
                 * (effectiveRadius * innerRadius + shellThickness * shellThickness / 3)"/>
      <OnStart>
        <StateAssignment variable="concentration" value="initialConcentration"/>
        <StateAssignment variable="extConcentration" value="initialExtConcentration"/>
      </OnStart>
      <TimeDerivative variable="concentration"
          value="(restingConc - concentration) / decayConstant
                 + iCa / (shellVolume * Faraday * 2)"/>
      <OnCondition test="concentration .lt. 0">
        <StateAssignment variable="concentration" value="0"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <ComponentType name="fixedFactorConcentrationModel" extends="concentrationModel">
    <Text name="ion"/>
    <Parameter name="rho" dimension="rho_factor"/>
    <Parameter name="decayConstant" dimension="time"/>
    <Parameter name="restingConc" dimension="concentration"/>
    <Requirement name="iCa" dimension="current"/>
    <Dynamics>
      <StateVariable name="concentration" dimension="concentration" exposure="concentration"/>
      <StateVariable name="extConcentration" dimension="concentration" exposure="extConcentration"/>
      <OnStart>
        <StateAssignment variable="concentration" value="initialConcentration"/>
        <StateAssignment variable="extConcentration" value="initialExtConcentration"/>
      </OnStart>
      <TimeDerivative variable="concentration"
          value="(restingConc - concentration) / decayConstant + rho * iCa / surfaceArea"/>
      <OnCondition test="concentration .lt. 0">
        <StateAssignment variable="concentration" value="0"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <ComponentType name="fixedFactorConcentrationModelTraub" extends="concentrationModel">
    <Text name="species"/>
    <Parameter name="phi" dimension="rho_factor"/>
    <Parameter name="beta" dimension="per_time"/>
    <Parameter name="restingConc" dimension="concentration"/>
    <Requirement name="iCa" dimension="current"/>
    <Dynamics>
      <StateVariable name="concentration" dimension="concentration" exposure="concentration"/>
      <StateVariable name="extConcentration" dimension="concentration" exposure="extConcentration"/>
      <OnStart>
        <StateAssignment variable="concentration" value="initialConcentration"/>
        <StateAssignment variable="extConcentration" value="initialExtConcentration"/>
      </OnStart>
      <TimeDerivative variable="concentration"
          value="(restingConc - concentration) * beta + 1e-9 * phi * iCa / surfaceArea"/>
      <OnCondition test="concentration .lt. 0">
        <StateAssignment variable="concentration" value="0"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <!-- ===== Morphology ===== -->

  <ComponentType name="morphology">
    <Children name="segments" type="segment"/>
    <Children name="segmentGroups" type="segmentGroup"/>
  </ComponentType>

  <!-- A cylinder of the distal radius, or a sphere if the ends coincide. Pi is rounded as in the
       standard. -->
  <ComponentType name="segment">
    <Text name="name"/>
    <Child name="parent" type="parent"/>
    <Child name="proximal" type="proximal"/>
    <Child name="distal" type="distal"/>
    <Constant name="LEN" dimension="length" value="1m"/>
    <Exposure name="radDist" dimension="length"/>
    <Exposure name="length" dimension="length"/>
    <Exposure name="surfaceArea" dimension="area"/>
    <Dynamics>
      <DerivedVariable name="px" dimension="length" select="proximal/xLength"/>
      <DerivedVariable name="py" dimension="length" select="proximal/yLength"/>
      <DerivedVariable name="pz" dimension="length" select="proximal/zLength"/>
      <DerivedVariable name="dx" dimension="length" select="distal/xLength"/>
      <DerivedVariable name="dy" dimension="length" select="distal/yLength"/>
      <DerivedVariable name="dz" dimension="length" select="distal/zLength"/>
      <DerivedVariable name="radDist" dimension="length" exposure="radDist" select="distal/radius"/>
      <DerivedVariable name="length" dimension="length" exposure="length"
          value="LEN * sqrt(((dx - px) / LEN) ^ 2 + ((dy - py) / LEN) ^ 2
                 + ((dz - pz) / LEN) ^ 2)"/>
      <ConditionalDerivedVariable name="surfaceArea" dimension="area" exposure="surfaceArea">
        <Case condition="length .gt. 0" value="2 * 3.14159265 * radDist * length"/>
        <Case value="4 * 3.14159265 * radDist * radDist"/>
      </ConditionalDerivedVariable>
    </Dynamics>
  </ComponentType>

  <ComponentType name="parent">
    <Text name="segment"/>
    <Text name="fractionAlong"/>
  </ComponentType>

  <ComponentType name="proximal" extends="point3DWithDiam"/>

  <ComponentType name="distal" extends="point3DWithDiam"/>

  <ComponentType name="segmentGroup">
    <Text name="neuroLexId"/>
    <Child name="notes" type="notes"/>
    <Child name="annotation" type="annotation"/>
    <Children name="property" type="property"/>
    <Children name="members" type="member"/>
    <Children name="paths" type="path"/>
    <Children name="subTrees" type="subTree"/>
    <Children name="includes" type="include"/>
    <Children name="inhomogeneousParameter" type="inhomogeneousParameter"/>
  </ComponentType>

  <ComponentType name="member">
    <Text name="segment"/>
  </ComponentType>

  <ComponentType name="include">
    <Text name="segmentGroup"/>
    <Text name="href"/>
  </ComponentType>

  <ComponentType name="path">
    <Child name="from" type="from"/>
    <Child name="to" type="to"/>
  </ComponentType>

  <ComponentType name="subTree">
    <Child name="from" type="from"/>
  </ComponentType>

  <ComponentType name="from">
    <Text name="segment"/>
  </ComponentType>

  <ComponentType name="to">
    <Text name="segment"/>
  </ComponentType>
</Lems>
