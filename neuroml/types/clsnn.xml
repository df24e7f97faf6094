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
    <Text name="groupSize"/>
  </ComponentType>

  <!-- Connection rules. -->

  <ComponentType name="baseRule">
    <Text name="selfConnections"/>
    <Text name="stream"/>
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

  <!-- `probability` is an expression in `distance`, which is in micrometres. -->
  <ComponentType name="distanceProbability" extends="baseRule">
    <Text name="probability"/>
    <Text name="radius"/>
  </ComponentType>

  <ComponentType name="ruleProjection" extends="projection">
    <Child name="rule" type="baseRule"/>
    <Children name="variations" type="baseVariation"/>
    <Text name="weight"/>
    <Text name="delay"/>
    <Text name="segmentGroup"/>
    <Text name="destination"/>
  </ComponentType>

  <!-- An instance of `component` on every cell of `population`. -->
  <ComponentType name="populationInput" extends="inputList">
    <Text name="destination"/>
  </ComponentType>

  <!-- Values that reach cells in every step. docs/continuous.md describes them. -->

  <!-- A model may bring the standard's own `network`. Of the children that it admits, only a region
       asks for nothing and does nothing. -->
  <ComponentType name="baseNetworkExtension" extends="region"/>

  <ComponentType name="phase" extends="baseNetworkExtension">
    <Parameter name="start" dimension="time"/>
    <Parameter name="duration" dimension="time"/>
  </ComponentType>

  <ComponentType name="basePhasedInput" extends="baseNetworkExtension">
    <Text name="population"/>
    <Text name="to"/>
    <Text name="phase"/>
    <Text name="delay"/>
  </ComponentType>

  <ComponentType name="constantInput" extends="basePhasedInput">
    <Text name="value"/>
  </ComponentType>

  <ComponentType name="streamedInput" extends="basePhasedInput">
    <Text name="file"/>
    <Text name="dataset"/>
    <Text name="unit"/>
    <Text name="scale"/>
    <Text name="period"/>
  </ComponentType>

  <ComponentType name="baseValueProjection" extends="baseNetworkExtension">
    <Text name="presynapticPopulation"/>
    <Text name="postsynapticPopulation"/>
    <Text name="from"/>
    <Text name="to"/>
    <Text name="unit"/>
  </ComponentType>

  <ComponentType name="stencilProjection" extends="baseValueProjection">
    <Text name="width"/>
    <Text name="weights"/>
    <Text name="boundary"/>
  </ComponentType>

  <ComponentType name="rewiring">
    <Text name="period"/>
    <Text name="phase"/>
    <Text name="score"/>
    <Text name="divisor"/>
    <Text name="swaps"/>
    <Text name="ratio"/>
  </ComponentType>

  <ComponentType name="matrixProjection" extends="baseValueProjection">
    <Child name="rule" type="baseRule"/>
    <Child name="rewiring" type="rewiring"/>
    <Children name="variations" type="baseVariation"/>
    <Text name="weight"/>
    <Text name="sourceBlock"/>
    <Text name="targetBlock"/>
    <Text name="synapse"/>
  </ComponentType>

  <ComponentType name="streamedBits">
    <Text name="file"/>
    <Text name="dataset"/>
    <Text name="period"/>
    <Text name="phase"/>
    <Text name="delay"/>
  </ComponentType>

  <ComponentType name="integerProjection" extends="baseValueProjection">
    <Child name="activity" type="streamedBits"/>
    <Children name="variations" type="baseVariation"/>
    <Text name="weight"/>
    <Text name="inputs"/>
    <Text name="bits"/>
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

  <ComponentType name="steadyCurrent" extends="basePointCurrent">
    <Parameter name="amplitude" dimension="current"/>
    <Dynamics>
      <DerivedVariable name="i" dimension="current" exposure="i" value="amplitude"/>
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
    <Property name="weight" dimension="none" defaultValue="1"/>
    <ComponentReference name="synapse" type="baseSynapse"/>
    <Requirement name="dt" dimension="time"/>
    <EventPort name="spike" direction="out"/>
    <Dynamics>
      <DerivedVariable name="i" dimension="current" exposure="i" select="synapse/i"/>
      <OnCondition test="dt .gt. 0">
        <EventOut port="spike" count="poisson(rate * dt)" weight="weight"/>
      </OnCondition>
    </Dynamics>
    <Structure>
      <ChildInstance component="synapse"/>
      <With instance="this" as="drive"/>
      <With instance="./synapse" as="target"/>
      <EventConnection from="drive" to="target"/>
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

  <!-- Plasticity. Each of these passes its events on to `synapse`, with the weight `w`. -->

  <ComponentType name="basePlasticSynapse" extends="baseSynapse">
    <Property name="weight" dimension="none" defaultValue="1"/>
    <ComponentReference name="synapse" type="baseSynapse"/>
    <Exposure name="w" dimension="none"/>
    <EventPort name="relay" direction="out"/>
    <Structure>
      <ChildInstance component="synapse"/>
      <With instance="this" as="rule"/>
      <With instance="./synapse" as="target"/>
      <EventConnection from="rule" to="target"/>
    </Structure>
  </ComponentType>

  <!-- The port `post` gets the spikes of the cell that the synapse is on. -->
  <ComponentType name="baseLearningSynapse" extends="basePlasticSynapse">
    <Parameter name="wMax" dimension="none"/>
    <EventPort name="post" direction="in"/>
  </ComponentType>

  <!-- Song, Miller and Abbott (2000). -->
  <ComponentType name="additiveStdpSynapse" extends="baseLearningSynapse">
    <Parameter name="aPlus" dimension="none"/>
    <Parameter name="aMinus" dimension="none"/>
    <Parameter name="tauPlus" dimension="time"/>
    <Parameter name="tauMinus" dimension="time"/>
    <Dynamics>
      <StateVariable name="w" dimension="none" exposure="w"/>
      <StateVariable name="x" dimension="none"/>
      <StateVariable name="y" dimension="none"/>
      <DerivedVariable name="i" dimension="current" exposure="i" select="synapse/i"/>
      <TimeDerivative variable="x" value="-x / tauPlus"/>
      <TimeDerivative variable="y" value="-y / tauMinus"/>
      <OnStart>
        <StateAssignment variable="w" value="weight"/>
      </OnStart>
      <OnEvent port="in">
        <StateAssignment variable="w" value="max(0, w - aMinus * y)"/>
        <StateAssignment variable="x" value="x + 1"/>
        <EventOut port="relay" weight="w"/>
      </OnEvent>
      <OnEvent port="post">
        <StateAssignment variable="w" value="min(wMax, w + aPlus * x)"/>
        <StateAssignment variable="y" value="y + 1"/>
      </OnEvent>
    </Dynamics>
  </ComponentType>

  <!-- Each change is in proportion to the distance from its bound. -->
  <ComponentType name="softBoundStdpSynapse" extends="baseLearningSynapse">
    <Parameter name="aPlus" dimension="none"/>
    <Parameter name="aMinus" dimension="none"/>
    <Parameter name="tauPlus" dimension="time"/>
    <Parameter name="tauMinus" dimension="time"/>
    <Dynamics>
      <StateVariable name="w" dimension="none" exposure="w"/>
      <StateVariable name="x" dimension="none"/>
      <StateVariable name="y" dimension="none"/>
      <DerivedVariable name="i" dimension="current" exposure="i" select="synapse/i"/>
      <TimeDerivative variable="x" value="-x / tauPlus"/>
      <TimeDerivative variable="y" value="-y / tauMinus"/>
      <OnStart>
        <StateAssignment variable="w" value="weight"/>
      </OnStart>
      <OnEvent port="in">
        <StateAssignment variable="w" value="max(0, w - aMinus * w * y)"/>
        <StateAssignment variable="x" value="x + 1"/>
        <EventOut port="relay" weight="w"/>
      </OnEvent>
      <OnEvent port="post">
        <StateAssignment variable="w" value="min(wMax, w + aPlus * (wMax - w) * x)"/>
        <StateAssignment variable="y" value="y + 1"/>
      </OnEvent>
    </Dynamics>
  </ComponentType>

  <!-- Pfister and Gerstner (2006), all to all. -->
  <ComponentType name="tripletStdpSynapse" extends="baseLearningSynapse">
    <Parameter name="a2Plus" dimension="none"/>
    <Parameter name="a3Plus" dimension="none"/>
    <Parameter name="a2Minus" dimension="none"/>
    <Parameter name="a3Minus" dimension="none"/>
    <Parameter name="tauPlus" dimension="time"/>
    <Parameter name="tauX" dimension="time"/>
    <Parameter name="tauMinus" dimension="time"/>
    <Parameter name="tauY" dimension="time"/>
    <Dynamics>
      <StateVariable name="w" dimension="none" exposure="w"/>
      <StateVariable name="r1" dimension="none"/>
      <StateVariable name="r2" dimension="none"/>
      <StateVariable name="o1" dimension="none"/>
      <StateVariable name="o2" dimension="none"/>
      <DerivedVariable name="i" dimension="current" exposure="i" select="synapse/i"/>
      <TimeDerivative variable="r1" value="-r1 / tauPlus"/>
      <TimeDerivative variable="r2" value="-r2 / tauX"/>
      <TimeDerivative variable="o1" value="-o1 / tauMinus"/>
      <TimeDerivative variable="o2" value="-o2 / tauY"/>
      <OnStart>
        <StateAssignment variable="w" value="weight"/>
      </OnStart>
      <OnEvent port="in">
        <StateAssignment variable="w" value="max(0, w - o1 * (a2Minus + a3Minus * r2))"/>
        <StateAssignment variable="r1" value="r1 + 1"/>
        <StateAssignment variable="r2" value="r2 + 1"/>
        <EventOut port="relay" weight="w"/>
      </OnEvent>
      <OnEvent port="post">
        <StateAssignment variable="w" value="min(wMax, w + r1 * (a2Plus + a3Plus * o2))"/>
        <StateAssignment variable="o1" value="o1 + 1"/>
        <StateAssignment variable="o2" value="o2 + 1"/>
      </OnEvent>
    </Dynamics>
  </ComponentType>

  <!-- Vogels et al. (2011). -->
  <ComponentType name="inhibitoryStdpSynapse" extends="baseLearningSynapse">
    <Parameter name="learningRate" dimension="none"/>
    <Parameter name="targetRate" dimension="per_time"/>
    <Parameter name="tau" dimension="time"/>
    <Dynamics>
      <StateVariable name="w" dimension="none" exposure="w"/>
      <StateVariable name="x" dimension="none"/>
      <StateVariable name="y" dimension="none"/>
      <DerivedVariable name="i" dimension="current" exposure="i" select="synapse/i"/>
      <TimeDerivative variable="x" value="-x / tau"/>
      <TimeDerivative variable="y" value="-y / tau"/>
      <OnStart>
        <StateAssignment variable="w" value="weight"/>
      </OnStart>
      <OnEvent port="in">
        <StateAssignment variable="w"
            value="min(wMax, max(0, w + learningRate * (y - 2 * targetRate * tau)))"/>
        <StateAssignment variable="x" value="x + 1"/>
        <EventOut port="relay" weight="w"/>
      </OnEvent>
      <OnEvent port="post">
        <StateAssignment variable="w" value="min(wMax, w + learningRate * x)"/>
        <StateAssignment variable="y" value="y + 1"/>
      </OnEvent>
    </Dynamics>
  </ComponentType>

  <!-- Tsodyks, Pawelzik and Markram (1998), without the inactive state. -->
  <ComponentType name="tsodyksMarkramSynapse" extends="basePlasticSynapse">
    <Parameter name="U" dimension="none"/>
    <Parameter name="tauRec" dimension="time"/>
    <Parameter name="tauFac" dimension="time"/>
    <Dynamics>
      <StateVariable name="w" dimension="none" exposure="w"/>
      <StateVariable name="x" dimension="none"/>
      <StateVariable name="u" dimension="none"/>
      <DerivedVariable name="i" dimension="current" exposure="i" select="synapse/i"/>
      <TimeDerivative variable="x" value="(1 - x) / tauRec"/>
      <TimeDerivative variable="u" value="-u / tauFac"/>
      <OnStart>
        <StateAssignment variable="x" value="1"/>
      </OnStart>
      <OnEvent port="in">
        <StateAssignment variable="u" value="u + U * (1 - u)"/>
        <StateAssignment variable="w" value="weight * u * x"/>
        <StateAssignment variable="x" value="x - u * x"/>
        <EventOut port="relay" weight="w"/>
      </OnEvent>
    </Dynamics>
  </ComponentType>
</Lems>
