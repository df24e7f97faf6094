<Lems>
  <!-- Injected currents and spike sources. Currents are positive inward. The DL types serve cells
       whose variables are dimensionless. -->

  <Include file="NeuroMLCoreDimensions.xml"/>

  <ComponentType name="basePointCurrent" extends="baseStandalone">
    <Exposure name="i" dimension="current"/>
  </ComponentType>

  <ComponentType name="baseVoltageDepPointCurrent" extends="basePointCurrent">
    <Requirement name="v" dimension="voltage"/>
  </ComponentType>

  <ComponentType name="baseVoltageDepPointCurrentSpiking" extends="baseVoltageDepPointCurrent">
    <EventPort name="spike" direction="out"/>
    <Exposure name="tsince" dimension="time"/>
  </ComponentType>

  <ComponentType name="basePointCurrentDL">
    <Exposure name="I" dimension="none"/>
  </ComponentType>

  <ComponentType name="baseVoltageDepPointCurrentDL" extends="basePointCurrentDL">
    <Requirement name="V" dimension="none"/>
  </ComponentType>

  <ComponentType name="baseSpikeSource">
    <EventPort name="spike" direction="out"/>
    <Exposure name="tsince" dimension="time"/>
  </ComponentType>

  <!-- ===== Waveforms ===== -->

  <!-- The current is a state that conditions set, so it is 0 at the start and is up to date when
       the cell reads it. The port "in" exists only because an input is attached by a
       connection. -->
  <ComponentType name="pulseGenerator" extends="basePointCurrent">
    <Parameter name="delay" dimension="time"/>
    <Parameter name="duration" dimension="time"/>
    <Parameter name="amplitude" dimension="current"/>
    <Property name="weight" dimension="none" defaultValue="1"/>
    <EventPort name="in" direction="in"/>
    <Dynamics>
      <StateVariable name="i" dimension="current" exposure="i"/>
      <OnCondition test="t .lt. delay">
        <StateAssignment variable="i" value="0"/>
      </OnCondition>
      <OnCondition test="(t .geq. delay) .and. (t .lt. delay + duration)">
        <StateAssignment variable="i" value="amplitude * weight"/>
      </OnCondition>
      <OnCondition test="t .geq. delay + duration">
        <StateAssignment variable="i" value="0"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <ComponentType name="pulseGeneratorDL" extends="basePointCurrentDL">
    <Parameter name="delay" dimension="time"/>
    <Parameter name="duration" dimension="time"/>
    <Parameter name="amplitude" dimension="none"/>
    <Property name="weight" dimension="none" defaultValue="1"/>
    <EventPort name="in" direction="in"/>
    <Dynamics>
      <StateVariable name="I" dimension="none" exposure="I"/>
      <OnCondition test="t .lt. delay">
        <StateAssignment variable="I" value="0"/>
      </OnCondition>
      <OnCondition test="(t .geq. delay) .and. (t .lt. delay + duration)">
        <StateAssignment variable="I" value="amplitude * weight"/>
      </OnCondition>
      <OnCondition test="t .geq. delay + duration">
        <StateAssignment variable="I" value="0"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <!-- The standard leaves the weight out of the first value. -->
  <ComponentType name="rampGenerator" extends="basePointCurrent">
    <Parameter name="delay" dimension="time"/>
    <Parameter name="duration" dimension="time"/>
    <Parameter name="baselineAmplitude" dimension="current"/>
    <Parameter name="startAmplitude" dimension="current"/>
    <Parameter name="finishAmplitude" dimension="current"/>
    <Property name="weight" dimension="none" defaultValue="1"/>
    <EventPort name="in" direction="in"/>
    <Dynamics>
      <StateVariable name="i" dimension="current" exposure="i"/>
      <OnStart>
        <StateAssignment variable="i" value="baselineAmplitude"/>
      </OnStart>
      <OnCondition test="t .lt. delay">
        <StateAssignment variable="i" value="baselineAmplitude * weight"/>
      </OnCondition>
      <OnCondition test="(t .geq. delay) .and. (t .lt. delay + duration)">
        <StateAssignment variable="i"
            value="(startAmplitude
                   + (t - delay) / duration * (finishAmplitude - startAmplitude)) * weight"/>
      </OnCondition>
      <OnCondition test="t .geq. delay + duration">
        <StateAssignment variable="i" value="baselineAmplitude * weight"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <ComponentType name="rampGeneratorDL" extends="basePointCurrentDL">
    <Parameter name="delay" dimension="time"/>
    <Parameter name="duration" dimension="time"/>
    <Parameter name="baselineAmplitude" dimension="none"/>
    <Parameter name="startAmplitude" dimension="none"/>
    <Parameter name="finishAmplitude" dimension="none"/>
    <Property name="weight" dimension="none" defaultValue="1"/>
    <EventPort name="in" direction="in"/>
    <Dynamics>
      <StateVariable name="I" dimension="none" exposure="I"/>
      <OnStart>
        <StateAssignment variable="I" value="baselineAmplitude"/>
      </OnStart>
      <OnCondition test="t .lt. delay">
        <StateAssignment variable="I" value="baselineAmplitude * weight"/>
      </OnCondition>
      <OnCondition test="(t .geq. delay) .and. (t .lt. delay + duration)">
        <StateAssignment variable="I"
            value="(startAmplitude
                   + (t - delay) / duration * (finishAmplitude - startAmplitude)) * weight"/>
      </OnCondition>
      <OnCondition test="t .geq. delay + duration">
        <StateAssignment variable="I" value="baselineAmplitude * weight"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <!-- 6.2831853 is twice the standard's pi, 3.14159265. -->
  <ComponentType name="sineGenerator" extends="basePointCurrent">
    <Parameter name="delay" dimension="time"/>
    <Parameter name="duration" dimension="time"/>
    <Parameter name="period" dimension="time"/>
    <Parameter name="phase" dimension="none"/>
    <Parameter name="amplitude" dimension="current"/>
    <Property name="weight" dimension="none" defaultValue="1"/>
    <EventPort name="in" direction="in"/>
    <Dynamics>
      <StateVariable name="i" dimension="current" exposure="i"/>
      <OnCondition test="t .lt. delay">
        <StateAssignment variable="i" value="0"/>
      </OnCondition>
      <OnCondition test="(t .geq. delay) .and. (t .lt. delay + duration)">
        <StateAssignment variable="i"
            value="amplitude * weight * sin(6.2831853 * (t - delay) / period + phase)"/>
      </OnCondition>
      <OnCondition test="t .geq. delay + duration">
        <StateAssignment variable="i" value="0"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <ComponentType name="sineGeneratorDL" extends="basePointCurrentDL">
    <Parameter name="delay" dimension="time"/>
    <Parameter name="duration" dimension="time"/>
    <Parameter name="period" dimension="time"/>
    <Parameter name="phase" dimension="none"/>
    <Parameter name="amplitude" dimension="none"/>
    <Property name="weight" dimension="none" defaultValue="1"/>
    <EventPort name="in" direction="in"/>
    <Dynamics>
      <StateVariable name="I" dimension="none" exposure="I"/>
      <OnCondition test="t .lt. delay">
        <StateAssignment variable="I" value="0"/>
      </OnCondition>
      <OnCondition test="(t .geq. delay) .and. (t .lt. delay + duration)">
        <StateAssignment variable="I"
            value="amplitude * weight * sin(6.2831853 * (t - delay) / period + phase)"/>
      </OnCondition>
      <OnCondition test="t .geq. delay + duration">
        <StateAssignment variable="I" value="0"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <ComponentType name="compoundInput" extends="basePointCurrent">
    <Children name="currents" type="basePointCurrent"/>
    <Property name="weight" dimension="none" defaultValue="1"/>
    <EventPort name="in" direction="in"/>
    <Dynamics>
      <DerivedVariable name="i_total" dimension="current" select="currents[*]/i" reduce="add"/>
      <DerivedVariable name="i" dimension="current" exposure="i" value="i_total * weight"/>
    </Dynamics>
  </ComponentType>

  <ComponentType name="compoundInputDL" extends="basePointCurrentDL">
    <Children name="currents" type="basePointCurrentDL"/>
    <Property name="weight" dimension="none" defaultValue="1"/>
    <EventPort name="in" direction="in"/>
    <Dynamics>
      <DerivedVariable name="I_total" dimension="none" select="currents[*]/I" reduce="add"/>
      <DerivedVariable name="I" dimension="none" exposure="I" value="I_total * weight"/>
    </Dynamics>
  </ComponentType>

  <!-- ===== Voltage clamps: a later condition overrides an earlier one ===== -->

  <ComponentType name="voltageClamp" extends="baseVoltageDepPointCurrent">
    <Parameter name="delay" dimension="time"/>
    <Parameter name="duration" dimension="time"/>
    <Parameter name="targetVoltage" dimension="voltage"/>
    <Parameter name="simpleSeriesResistance" dimension="resistance"/>
    <Property name="weight" dimension="none" defaultValue="1"/>
    <EventPort name="in" direction="in"/>
    <Dynamics>
      <StateVariable name="i" dimension="current" exposure="i"/>
      <OnCondition test="t .lt. delay">
        <StateAssignment variable="i" value="0"/>
      </OnCondition>
      <OnCondition test="t .geq. delay">
        <StateAssignment variable="i"
            value="(targetVoltage - v) * weight / simpleSeriesResistance"/>
      </OnCondition>
      <OnCondition test="t .gt. delay + duration">
        <StateAssignment variable="i" value="0"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <ComponentType name="voltageClampTriple" extends="baseVoltageDepPointCurrent">
    <Parameter name="delay" dimension="time"/>
    <Parameter name="duration" dimension="time"/>
    <Parameter name="conditioningVoltage" dimension="voltage"/>
    <Parameter name="testingVoltage" dimension="voltage"/>
    <Parameter name="returnVoltage" dimension="voltage"/>
    <Parameter name="simpleSeriesResistance" dimension="resistance"/>
    <Parameter name="active" dimension="none"/>
    <Property name="weight" dimension="none" defaultValue="1"/>
    <EventPort name="in" direction="in"/>
    <Dynamics>
      <StateVariable name="i" dimension="current" exposure="i"/>
      <OnCondition test="(t .lt. delay) .and. (active .eq. 1)">
        <StateAssignment variable="i"
            value="(conditioningVoltage - v) * weight / simpleSeriesResistance"/>
      </OnCondition>
      <OnCondition test="(t .geq. delay) .and. (active .eq. 1)">
        <StateAssignment variable="i"
            value="(testingVoltage - v) * weight / simpleSeriesResistance"/>
      </OnCondition>
      <OnCondition test="(t .gt. delay + duration) .and. (active .eq. 1)">
        <StateAssignment variable="i"
            value="(returnVoltage - v) * weight / simpleSeriesResistance"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <!-- ===== Spikes at given times ===== -->

  <ComponentType name="spikeGenerator" extends="baseSpikeSource">
    <Parameter name="period" dimension="time"/>
    <Constant name="SMALL_TIME" dimension="time" value="1e-9ms"/>
    <Exposure name="tnext" dimension="time"/>
    <Dynamics>
      <StateVariable name="tnext" dimension="time" exposure="tnext"/>
      <StateVariable name="tsince" dimension="time" exposure="tsince"/>
      <OnStart>
        <StateAssignment variable="tnext" value="period"/>
      </OnStart>
      <TimeDerivative variable="tsince" value="1"/>
      <OnCondition test="tnext - t .lt. SMALL_TIME">
        <StateAssignment variable="tnext" value="tnext + period"/>
        <StateAssignment variable="tsince" value="0"/>
        <EventOut port="spike"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <!-- Fires once, into its parent. -->
  <ComponentType name="spike" extends="baseSpikeSource">
    <Parameter name="time" dimension="time"/>
    <Exposure name="spiked" dimension="none"/>
    <Dynamics>
      <StateVariable name="spiked" dimension="none" exposure="spiked"/>
      <StateVariable name="tsince" dimension="time" exposure="tsince"/>
      <TimeDerivative variable="tsince" value="1"/>
      <OnCondition test="(spiked .eq. 0) .and. (t .geq. time)">
        <StateAssignment variable="spiked" value="1"/>
        <StateAssignment variable="tsince" value="0"/>
        <EventOut port="spike"/>
      </OnCondition>
    </Dynamics>
    <Structure>
      <With instance="this" as="self"/>
      <With instance="parent" as="owner"/>
      <EventConnection from="self" to="owner"/>
    </Structure>
  </ComponentType>

  <ComponentType name="spikeArray" extends="baseSpikeSource">
    <Children name="spikes" type="spike"/>
    <EventPort name="in" direction="in"/>
    <Dynamics>
      <StateVariable name="tsince" dimension="time" exposure="tsince"/>
      <TimeDerivative variable="tsince" value="1"/>
      <OnEvent port="in">
        <StateAssignment variable="tsince" value="0"/>
        <EventOut port="spike"/>
      </OnEvent>
    </Dynamics>
  </ComponentType>

  <!-- ===== Spikes at random times ===== -->

  <!-- Intervals are uniform between minISI and maxISI. -->
  <ComponentType name="spikeGeneratorRandom" extends="baseSpikeSource">
    <Parameter name="minISI" dimension="time"/>
    <Parameter name="maxISI" dimension="time"/>
    <Constant name="MSEC" dimension="time" value="1ms"/>
    <Exposure name="isi" dimension="time"/>
    <Exposure name="tnext" dimension="time"/>
    <Dynamics>
      <StateVariable name="isi" dimension="time" exposure="isi"/>
      <StateVariable name="tnext" dimension="time" exposure="tnext"/>
      <StateVariable name="tsince" dimension="time" exposure="tsince"/>
      <OnStart>
        <StateAssignment variable="isi" value="random((maxISI - minISI) / MSEC) * MSEC + minISI"/>
        <StateAssignment variable="tnext" value="isi"/>
      </OnStart>
      <TimeDerivative variable="tsince" value="1"/>
      <OnCondition test="t .gt. tnext">
        <StateAssignment variable="isi" value="random((maxISI - minISI) / MSEC) * MSEC + minISI"/>
        <StateAssignment variable="tnext" value="tnext + isi"/>
        <StateAssignment variable="tsince" value="0"/>
        <EventOut port="spike"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <!-- tnextIdeal follows the Poisson process. tnextUsed is the later of it and now, so a step sends
       at most one spike and the excess goes out in the steps that follow. -->
  <ComponentType name="spikeGeneratorPoisson" extends="baseSpikeSource">
    <Parameter name="averageRate" dimension="per_time"/>
    <Constant name="SMALL_TIME" dimension="time" value="1e-9ms"/>
    <Exposure name="isi" dimension="time"/>
    <Exposure name="tnextIdeal" dimension="time"/>
    <Exposure name="tnextUsed" dimension="time"/>
    <Dynamics>
      <StateVariable name="isi" dimension="time" exposure="isi"/>
      <StateVariable name="tnextIdeal" dimension="time" exposure="tnextIdeal"/>
      <StateVariable name="tnextUsed" dimension="time" exposure="tnextUsed"/>
      <StateVariable name="tsince" dimension="time" exposure="tsince"/>
      <OnStart>
        <StateAssignment variable="isi" value="-log(random(1)) / averageRate"/>
        <StateAssignment variable="tnextIdeal" value="isi"/>
        <StateAssignment variable="tnextUsed" value="tnextIdeal"/>
      </OnStart>
      <TimeDerivative variable="tsince" value="1"/>
      <OnCondition test="t .gt. tnextUsed">
        <StateAssignment variable="isi" value="-log(random(1)) / averageRate"/>
        <StateAssignment variable="tnextIdeal" value="tnextIdeal + isi"/>
        <StateAssignment variable="tnextUsed"
            value="H((tnextIdeal - t) / t) * tnextIdeal
                   + H((t - tnextIdeal) / t) * (t + SMALL_TIME)"/>
        <StateAssignment variable="tsince" value="0"/>
        <EventOut port="spike"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <!-- A dead time plus an exponential interval, shortened so that the mean rate holds. -->
  <ComponentType name="spikeGeneratorRefPoisson" extends="spikeGeneratorPoisson">
    <Parameter name="minimumISI" dimension="time"/>
    <DerivedParameter name="averageIsi" dimension="time" value="1 / averageRate"/>
    <Dynamics>
      <StateVariable name="isi" dimension="time" exposure="isi"/>
      <StateVariable name="tnextIdeal" dimension="time" exposure="tnextIdeal"/>
      <StateVariable name="tnextUsed" dimension="time" exposure="tnextUsed"/>
      <StateVariable name="tsince" dimension="time" exposure="tsince"/>
      <OnStart>
        <StateAssignment variable="isi"
            value="minimumISI + log(random(1)) * (minimumISI - averageIsi)"/>
        <StateAssignment variable="tnextIdeal" value="isi"/>
        <StateAssignment variable="tnextUsed" value="tnextIdeal"/>
      </OnStart>
      <TimeDerivative variable="tsince" value="1"/>
      <OnCondition test="t .gt. tnextUsed">
        <StateAssignment variable="isi"
            value="minimumISI + log(random(1)) * (minimumISI - averageIsi)"/>
        <StateAssignment variable="tnextIdeal" value="tnextIdeal + isi"/>
        <StateAssignment variable="tnextUsed"
            value="H((tnextIdeal - t) / t) * tnextIdeal
                   + H((t - tnextIdeal) / t) * (t + SMALL_TIME)"/>
        <StateAssignment variable="tsince" value="0"/>
        <EventOut port="spike"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <!-- ===== A spike train with a synapse of its own, which spikeTarget names ===== -->

  <ComponentType name="timedSynapticInput" extends="baseVoltageDepPointCurrentSpiking">
    <Children name="spikes" type="spike"/>
    <ComponentReference name="synapse" type="baseSynapse"/>
    <Path name="spikeTarget"/>
    <Property name="weight" dimension="none" defaultValue="1"/>
    <EventPort name="in" direction="in"/>
    <Dynamics>
      <StateVariable name="tsince" dimension="time" exposure="tsince"/>
      <DerivedVariable name="iSyn" dimension="current" select="synapse/i"/>
      <DerivedVariable name="i" dimension="current" exposure="i" value="iSyn * weight"/>
      <TimeDerivative variable="tsince" value="1"/>
      <OnEvent port="in">
        <StateAssignment variable="tsince" value="0"/>
        <EventOut port="spike"/>
      </OnEvent>
    </Dynamics>
    <Structure>
      <ChildInstance component="synapse"/>
      <With instance="this" as="train"/>
      <With instance="spikeTarget" as="target"/>
      <EventConnection from="train" to="target"/>
    </Structure>
  </ComponentType>

  <ComponentType name="poissonFiringSynapse" extends="baseVoltageDepPointCurrentSpiking">
    <Parameter name="averageRate" dimension="per_time"/>
    <DerivedParameter name="averageIsi" dimension="time" value="1 / averageRate"/>
    <Constant name="SMALL_TIME" dimension="time" value="1e-9ms"/>
    <ComponentReference name="synapse" type="baseSynapse"/>
    <Path name="spikeTarget"/>
    <Property name="weight" dimension="none" defaultValue="1"/>
    <EventPort name="in" direction="in"/>
    <Exposure name="isi" dimension="time"/>
    <Exposure name="tnextIdeal" dimension="time"/>
    <Exposure name="tnextUsed" dimension="time"/>
    <Dynamics>
      <StateVariable name="isi" dimension="time" exposure="isi"/>
      <StateVariable name="tnextIdeal" dimension="time" exposure="tnextIdeal"/>
      <StateVariable name="tnextUsed" dimension="time" exposure="tnextUsed"/>
      <StateVariable name="tsince" dimension="time" exposure="tsince"/>
      <DerivedVariable name="iSyn" dimension="current" select="synapse/i"/>
      <DerivedVariable name="i" dimension="current" exposure="i" value="iSyn * weight"/>
      <OnStart>
        <StateAssignment variable="isi" value="-log(random(1)) * averageIsi"/>
        <StateAssignment variable="tnextIdeal" value="isi"/>
        <StateAssignment variable="tnextUsed" value="tnextIdeal"/>
      </OnStart>
      <TimeDerivative variable="tsince" value="1"/>
      <OnCondition test="t .gt. tnextUsed">
        <StateAssignment variable="isi" value="-log(1 - random(1)) * averageIsi"/>
        <StateAssignment variable="tnextIdeal" value="tnextIdeal + isi"/>
        <StateAssignment variable="tnextUsed"
            value="H((tnextIdeal - t) / t) * tnextIdeal
                   + H((t - tnextIdeal) / t) * (t + SMALL_TIME)"/>
        <StateAssignment variable="tsince" value="0"/>
        <EventOut port="spike"/>
      </OnCondition>
    </Dynamics>
    <Structure>
      <ChildInstance component="synapse"/>
      <With instance="this" as="train"/>
      <With instance="spikeTarget" as="target"/>
      <EventConnection from="train" to="target"/>
    </Structure>
  </ComponentType>

  <!-- A spike that would fall after the window is put off by LONG_TIME. The first never is. -->
  <ComponentType name="transientPoissonFiringSynapse" extends="baseVoltageDepPointCurrentSpiking">
    <Parameter name="delay" dimension="time"/>
    <Parameter name="duration" dimension="time"/>
    <Parameter name="averageRate" dimension="per_time"/>
    <DerivedParameter name="averageIsi" dimension="time" value="1 / averageRate"/>
    <Constant name="SMALL_TIME" dimension="time" value="1e-9ms"/>
    <Constant name="LONG_TIME" dimension="time" value="1e9hour"/>
    <ComponentReference name="synapse" type="baseSynapse"/>
    <Path name="spikeTarget"/>
    <Property name="weight" dimension="none" defaultValue="1"/>
    <EventPort name="in" direction="in"/>
    <Exposure name="isi" dimension="time"/>
    <Exposure name="tnextIdeal" dimension="time"/>
    <Exposure name="tnextUsed" dimension="time"/>
    <Dynamics>
      <StateVariable name="isi" dimension="time" exposure="isi"/>
      <StateVariable name="tnextIdeal" dimension="time" exposure="tnextIdeal"/>
      <StateVariable name="tnextUsed" dimension="time" exposure="tnextUsed"/>
      <StateVariable name="tsince" dimension="time" exposure="tsince"/>
      <DerivedVariable name="iSyn" dimension="current" select="synapse/i"/>
      <DerivedVariable name="i" dimension="current" exposure="i" value="iSyn * weight"/>
      <OnStart>
        <StateAssignment variable="isi" value="delay - log(1 - random(1)) * averageIsi"/>
        <StateAssignment variable="tnextIdeal" value="isi"/>
        <StateAssignment variable="tnextUsed" value="tnextIdeal"/>
      </OnStart>
      <TimeDerivative variable="tsince" value="1"/>
      <OnCondition test="t .gt. tnextUsed">
        <StateAssignment variable="isi" value="-log(1 - random(1)) * averageIsi"/>
        <StateAssignment variable="tnextIdeal"
            value="tnextIdeal + isi + LONG_TIME * H((t + isi - (delay + duration)) / duration)"/>
        <StateAssignment variable="tnextUsed"
            value="H((tnextIdeal - t) / t) * tnextIdeal
                   + H((t - tnextIdeal) / t) * (t + SMALL_TIME)"/>
        <StateAssignment variable="tsince" value="0"/>
        <EventOut port="spike"/>
      </OnCondition>
    </Dynamics>
    <Structure>
      <ChildInstance component="synapse"/>
      <With instance="this" as="train"/>
      <With instance="spikeTarget" as="target"/>
      <EventConnection from="train" to="target"/>
    </Structure>
  </ComponentType>
</Lems>
