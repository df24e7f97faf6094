<Lems>
  <!-- What large networks need and NeuroML cannot say. docs/extensions.md describes it. -->
  <Include file="Cells.xml"/>
  <Include file="Networks.xml"/>

  <!-- Values that differ from cell to cell, or from connection to connection. -->

  <ComponentType name="baseVariation">
    <Text name="variable"/>
  </ComponentType>

  <ComponentType name="baseDistribution" extends="baseVariation">
    <Text name="low"/>
    <Text name="high"/>
  </ComponentType>

  <ComponentType name="uniform" extends="baseDistribution"/>

  <ComponentType name="exponential" extends="baseDistribution">
    <Text name="mean"/>
  </ComponentType>

  <ComponentType name="normal" extends="baseDistribution">
    <Text name="mean"/>
    <Text name="sd"/>
  </ComponentType>

  <ComponentType name="logNormal" extends="baseDistribution">
    <Text name="mean"/>
    <Text name="sd"/>
  </ComponentType>

  <ComponentType name="hdf5Array" extends="baseVariation">
    <Text name="file"/>
    <Text name="dataset"/>
    <Text name="unit"/>
  </ComponentType>

  <ComponentType name="variedPopulation" extends="population">
    <Children name="variations" type="baseVariation"/>
  </ComponentType>

  <!-- Connection rules. -->

  <ComponentType name="baseRule">
    <Text name="selfConnections"/>
  </ComponentType>

  <ComponentType name="baseCountingRule" extends="baseRule">
    <Parameter name="number" dimension="none"/>
    <Text name="repeats"/>
  </ComponentType>

  <ComponentType name="allToAll" extends="baseRule"/>
  <ComponentType name="oneToOne" extends="baseRule"/>
  <ComponentType name="fixedInDegree" extends="baseCountingRule"/>
  <ComponentType name="fixedOutDegree" extends="baseCountingRule"/>
  <ComponentType name="fixedTotalNumber" extends="baseCountingRule"/>

  <ComponentType name="fixedProbability" extends="baseRule">
    <Parameter name="probability" dimension="none"/>
  </ComponentType>

  <ComponentType name="ruleProjection" extends="projection">
    <Child name="rule" type="baseRule"/>
    <Children name="variations" type="baseDistribution"/>
    <Text name="weight"/>
    <Text name="delay"/>
    <Text name="destination"/>
  </ComponentType>

  <!-- An instance of `component` on every cell of `population`. -->
  <ComponentType name="populationInput" extends="inputList">
    <Text name="destination"/>
  </ComponentType>

  <!-- Synapses and inputs. -->

  <ComponentType name="expCurrentSynapse" extends="baseCurrentBasedSynapse">
    <Parameter name="ibase" dimension="current"/>
    <Parameter name="tauDecay" dimension="time"/>
    <Property name="weight" dimension="none" defaultValue="1"/>
    <Dynamics>
      <StateVariable name="I" dimension="current"/>
      <DerivedVariable name="i" dimension="current" exposure="i" value="I"/>
      <TimeDerivative variable="I" value="-I / tauDecay"/>
      <OnEvent port="in">
        <StateAssignment variable="I" value="I + weight * ibase"/>
      </OnEvent>
    </Dynamics>
  </ComponentType>

  <ComponentType name="voltageJumpSynapse" extends="baseSynapse">
    <Parameter name="jump" dimension="voltage"/>
    <Property name="weight" dimension="none" defaultValue="1"/>
    <WritableRequirement name="v" dimension="voltage"/>
    <Dynamics>
      <DerivedVariable name="i" dimension="current" exposure="i" value="0"/>
      <OnEvent port="in">
        <StateAssignment variable="v" value="v + weight * jump"/>
      </OnEvent>
    </Dynamics>
  </ComponentType>

  <ComponentType name="poissonDrive" extends="basePointCurrent">
    <Parameter name="rate" dimension="per_time"/>
    <Property name="synapseWeight" dimension="none" defaultValue="1"/>
    <ComponentReference name="synapse" type="baseSynapse"/>
    <Requirement name="dt" dimension="time"/>
    <EventPort name="spike" direction="out"/>
    <Dynamics>
      <DerivedVariable name="i" dimension="current" exposure="i" select="synapse/i"/>
      <OnCondition test="dt .gt. 0">
        <EventOut port="spike" count="poisson(rate * dt)"/>
      </OnCondition>
    </Dynamics>
    <Structure>
      <ChildInstance component="synapse"/>
      <With instance="this" as="drive"/>
      <With instance="./synapse" as="target"/>
      <EventConnection from="drive" to="target">
        <Assign property="weight" value="synapseWeight"/>
      </EventConnection>
    </Structure>
  </ComponentType>

  <!-- Its mean over any `window` has the standard deviation `sd`. -->
  <ComponentType name="whiteNoiseCurrent" extends="basePointCurrent">
    <Parameter name="mean" dimension="current"/>
    <Parameter name="sd" dimension="current"/>
    <Parameter name="window" dimension="time"/>
    <Requirement name="dt" dimension="time"/>
    <Dynamics>
      <DerivedVariable name="i" dimension="current" exposure="i"
          value="mean + gaussian(sd * sqrt(window / dt))"/>
    </Dynamics>
  </ComponentType>

  <!-- Advanced by its exact transition, from its stationary distribution. -->
  <ComponentType name="ornsteinUhlenbeckCurrent" extends="basePointCurrent">
    <Parameter name="mean" dimension="current"/>
    <Parameter name="sd" dimension="current"/>
    <Parameter name="tau" dimension="time"/>
    <Requirement name="dt" dimension="time"/>
    <Dynamics>
      <StateVariable name="i" dimension="current" exposure="i"/>
      <DerivedVariable name="kept" dimension="none" value="exp(-dt / tau)"/>
      <OnStart>
        <StateAssignment variable="i" value="mean + gaussian(sd)"/>
      </OnStart>
      <OnCondition test="dt .gt. 0">
        <StateAssignment variable="i"
            value="mean + kept * (i - mean) + gaussian(sd * sqrt(1 - kept^2))"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>
</Lems>
