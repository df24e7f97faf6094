<Lems>
  <!-- BCPNN, cellular, pulse-coupled and integer networks. docs/families.md describes them.
       Projections and inputs add to the properties of these cells. -->
  <Include file="clsnn.xml"/>

  <!-- BCPNN. The rule's traces are kept divided by P, which makes each a running mean. `count` is
       P tau / dt, the number of patterns in memory, and the newest has the `share` 1 / count.
       `paired` is the activity to which the targets' `y` is the response. -->

  <ComponentType name="baseBcpnnUnit" extends="baseCell">
    <Parameter name="tau" dimension="time"/>
    <Parameter name="prior" dimension="none"/>
    <Parameter name="priorCount" dimension="none"/>
    <Parameter name="floor" dimension="none"/>
    <Property name="input" dimension="none" defaultValue="0"/>
    <Property name="learning" dimension="none" defaultValue="0"/>
    <Requirement name="dt" dimension="time"/>
    <Exposure name="y" dimension="none"/>
    <Exposure name="paired" dimension="none"/>
    <Exposure name="p" dimension="none"/>
    <Exposure name="bias" dimension="none"/>
  </ComponentType>

  <!-- Its activity is its input. It learns from `paired`, so in the same steps as its targets. -->
  <ComponentType name="bcpnnInput" extends="baseBcpnnUnit">
    <Dynamics>
      <StateVariable name="y" dimension="none" exposure="y"/>
      <StateVariable name="paired" dimension="none" exposure="paired"/>
      <StateVariable name="count" dimension="none"/>
      <StateVariable name="p" dimension="none" exposure="p"/>
      <StateVariable name="bias" dimension="none" exposure="bias"/>
      <OnStart>
        <StateAssignment variable="count" value="priorCount"/>
        <StateAssignment variable="p" value="prior"/>
        <StateAssignment variable="bias" value="log(max(p, floor))"/>
      </OnStart>
      <OnCondition test="t .gt. 0">
        <StateAssignment variable="paired" value="y"/>
        <StateAssignment variable="y" value="input"/>
        <StateAssignment variable="count" value="count + learning * (1 - count * dt / tau)"/>
        <StateAssignment variable="p" value="p + learning / max(count, 1) * (paired - p)"/>
        <StateAssignment variable="bias" value="log(max(p, floor))"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <!-- A group is a hypercolumn. With a `softness` of 0 the winner takes all. -->
  <ComponentType name="bcpnnUnit" extends="baseBcpnnUnit">
    <Parameter name="softness" dimension="none"/>
    <Parameter name="noise" dimension="none"/>
    <Parameter name="lag" dimension="none"/>
    <Exposure name="share" dimension="none"/>
    <Dynamics>
      <StateVariable name="y" dimension="none" exposure="y"/>
      <StateVariable name="paired" dimension="none" exposure="paired"/>
      <StateVariable name="count" dimension="none"/>
      <StateVariable name="share" dimension="none" exposure="share"/>
      <StateVariable name="p" dimension="none" exposure="p"/>
      <StateVariable name="bias" dimension="none" exposure="bias"/>
      <DerivedVariable name="support" dimension="none" value="bias + input + random(noise)"/>
      <DerivedVariable name="behind" dimension="none" value="groupMax(support) - support"/>
      <ConditionalDerivedVariable name="odds" dimension="none">
        <Case condition="softness .gt. 0" value="exp(-behind / softness)"/>
        <Case condition="behind .gt. 0" value="0"/>
        <Case value="1"/>
      </ConditionalDerivedVariable>
      <DerivedVariable name="response" dimension="none" value="odds / groupSum(odds)"/>
      <OnStart>
        <StateAssignment variable="count" value="priorCount"/>
        <StateAssignment variable="p" value="prior"/>
        <StateAssignment variable="bias" value="log(max(p, floor))"/>
      </OnStart>
      <OnCondition test="t .gt. 0">
        <StateAssignment variable="paired" value="lag * y + (1 - lag) * response"/>
        <StateAssignment variable="y" value="response"/>
        <StateAssignment variable="count" value="count + learning * (1 - count * dt / tau)"/>
        <StateAssignment variable="share" value="learning / max(count, 1)"/>
        <StateAssignment variable="p" value="p + share * (y - p)"/>
        <StateAssignment variable="bias" value="log(max(p, floor))"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <!-- For a matrixProjection, whose weight is where `joint` starts. It stores nothing else. -->
  <ComponentType name="bcpnnSynapse">
    <Parameter name="floor" dimension="none"/>
    <Property name="weight" dimension="none" defaultValue="1"/>
    <InstanceRequirement name="peer" type="baseBcpnnUnit"/>
    <Requirement name="y" dimension="none"/>
    <Requirement name="share" dimension="none"/>
    <Requirement name="bias" dimension="none"/>
    <Dynamics>
      <StateVariable name="joint" dimension="none"/>
      <StateVariable name="w" dimension="none"/>
      <StateVariable name="support" dimension="none"/>
      <StateVariable name="information" dimension="none"/>
      <DerivedVariable name="x" dimension="none" select="peer/y"/>
      <DerivedVariable name="paired" dimension="none" select="peer/paired"/>
      <DerivedVariable name="sourceBias" dimension="none" select="peer/bias"/>
      <OnStart>
        <StateAssignment variable="joint" value="weight"/>
      </OnStart>
      <OnCondition test="t .gt. 0">
        <StateAssignment variable="joint" value="joint + share * (paired * y - joint)"/>
        <StateAssignment variable="w" value="log(max(joint, floor)) - sourceBias - bias"/>
        <StateAssignment variable="support" value="w * x"/>
        <StateAssignment variable="information" value="w * joint"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <!-- The spiking rule. The product of the fast traces is a state of its own, `zBoth`, so that all
       is linear between spikes. The traces start as after a silence of epsilon tauP. -->

  <ComponentType name="spikingBcpnnSynapse" extends="basePlasticSynapse">
    <Parameter name="tauZ" dimension="time"/>
    <Parameter name="tauP" dimension="time"/>
    <Parameter name="fMax" dimension="per_time"/>
    <DerivedParameter name="epsilon" dimension="none" value="1 / (fMax * tauP)"/>
    <DerivedParameter name="jump" dimension="none" value="1 / (fMax * tauZ)"/>
    <EventPort name="post" direction="in"/>
    <Dynamics>
      <StateVariable name="w" dimension="none" exposure="w"/>
      <StateVariable name="zPre" dimension="none"/>
      <StateVariable name="zPost" dimension="none"/>
      <StateVariable name="zBoth" dimension="none"/>
      <StateVariable name="pPre" dimension="none"/>
      <StateVariable name="pPost" dimension="none"/>
      <StateVariable name="pBoth" dimension="none"/>
      <StateVariable name="P" dimension="none"/>
      <DerivedVariable name="i" dimension="current" exposure="i" select="synapse/i"/>
      <TimeDerivative variable="zPre" value="(epsilon - zPre) / tauZ"/>
      <TimeDerivative variable="zPost" value="(epsilon - zPost) / tauZ"/>
      <TimeDerivative variable="zBoth" value="(epsilon * (zPre + zPost) - 2 * zBoth) / tauZ"/>
      <TimeDerivative variable="pPre" value="(zPre - pPre) / tauP"/>
      <TimeDerivative variable="pPost" value="(zPost - pPost) / tauP"/>
      <TimeDerivative variable="pBoth" value="(zBoth - pBoth) / tauP"/>
      <TimeDerivative variable="P" value="(1 - P) / tauP"/>
      <OnStart>
        <StateAssignment variable="zPre" value="epsilon"/>
        <StateAssignment variable="zPost" value="epsilon"/>
        <StateAssignment variable="zBoth" value="epsilon^2"/>
        <StateAssignment variable="pPre" value="epsilon^2"/>
        <StateAssignment variable="pPost" value="epsilon^2"/>
        <StateAssignment variable="pBoth" value="epsilon^3"/>
        <StateAssignment variable="P" value="epsilon"/>
      </OnStart>
      <OnEvent port="in">
        <StateAssignment variable="zPre" value="zPre + jump"/>
        <StateAssignment variable="zBoth" value="zBoth + jump * zPost"/>
        <StateAssignment variable="w" value="log(P * pBoth / (pPre * pPost))"/>
        <EventOut port="relay" weight="weight * w"/>
      </OnEvent>
      <OnEvent port="post">
        <StateAssignment variable="zPost" value="zPost + jump"/>
        <StateAssignment variable="zBoth" value="zBoth + jump * zPre"/>
      </OnEvent>
    </Dynamics>
  </ComponentType>

  <ComponentType name="bcpnnBiasCurrent" extends="basePointCurrent">
    <Parameter name="phi" dimension="current"/>
    <Parameter name="tauZ" dimension="time"/>
    <Parameter name="tauP" dimension="time"/>
    <Parameter name="fMax" dimension="per_time"/>
    <DerivedParameter name="epsilon" dimension="none" value="1 / (fMax * tauP)"/>
    <EventPort name="post" direction="in"/>
    <Dynamics>
      <StateVariable name="z" dimension="none"/>
      <StateVariable name="p" dimension="none"/>
      <StateVariable name="P" dimension="none"/>
      <DerivedVariable name="i" dimension="current" exposure="i" value="phi * log(p / P)"/>
      <TimeDerivative variable="z" value="(epsilon - z) / tauZ"/>
      <TimeDerivative variable="p" value="(z - p) / tauP"/>
      <TimeDerivative variable="P" value="(1 - P) / tauP"/>
      <OnStart>
        <StateAssignment variable="z" value="epsilon"/>
        <StateAssignment variable="p" value="epsilon^2"/>
        <StateAssignment variable="P" value="epsilon"/>
      </OnStart>
      <OnEvent port="post">
        <StateAssignment variable="z" value="z + 1 / (fMax * tauZ)"/>
      </OnEvent>
    </Dynamics>
  </ComponentType>

  <!-- Cellular networks. Stencils from `y` and from the pixel `u` add to `input`. -->

  <ComponentType name="cellularCell" extends="baseCell">
    <Parameter name="z" dimension="none"/>
    <Parameter name="start" dimension="none"/>
    <Property name="input" dimension="none" defaultValue="0"/>
    <Exposure name="y" dimension="none"/>
    <Dynamics>
      <StateVariable name="y" dimension="none" exposure="y"/>
      <ConditionalDerivedVariable name="sign" dimension="none">
        <Case condition="input + z .gt. 0" value="1"/>
        <Case value="-1"/>
      </ConditionalDerivedVariable>
      <OnStart>
        <StateAssignment variable="y" value="start"/>
      </OnStart>
      <OnCondition test="t .gt. 0">
        <StateAssignment variable="y" value="sign"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <ComponentType name="pixel" extends="baseCell">
    <Exposure name="u" dimension="none"/>
    <Dynamics>
      <StateVariable name="u" dimension="none" exposure="u"/>
    </Dynamics>
  </ComponentType>

  <ComponentType name="retinaCell" extends="baseCell">
    <Parameter name="tau" dimension="time"/>
    <Parameter name="spread" dimension="none"/>
    <Property name="input" dimension="none" defaultValue="0"/>
    <Property name="laplacian" dimension="none" defaultValue="0"/>
    <Exposure name="x" dimension="none"/>
    <Dynamics>
      <StateVariable name="x" dimension="none" exposure="x"/>
      <TimeDerivative variable="x" value="(input - x + spread^2 * laplacian) / tau"/>
    </Dynamics>
  </ComponentType>

  <!-- Pulse-coupled networks; Zhan et al. (2017). A stencil from `Y` adds to `K`. -->

  <ComponentType name="pulseCoupledMap" extends="baseCell">
    <Parameter name="alphaF" dimension="none"/>
    <Parameter name="alphaL" dimension="none"/>
    <Parameter name="alphaTheta" dimension="none"/>
    <Parameter name="vF" dimension="none"/>
    <Parameter name="vL" dimension="none"/>
    <Parameter name="vTheta" dimension="none"/>
    <Parameter name="beta" dimension="none"/>
    <Property name="S" dimension="none" defaultValue="0"/>
    <Property name="K" dimension="none" defaultValue="0"/>
    <Exposure name="Y" dimension="none"/>
    <Dynamics>
      <StateVariable name="F" dimension="none"/>
      <StateVariable name="L" dimension="none"/>
      <StateVariable name="theta" dimension="none"/>
      <StateVariable name="Y" dimension="none" exposure="Y"/>
      <OnStart>
        <StateAssignment variable="theta" value="1"/>
      </OnStart>
      <OnCondition test="t .gt. 0">
        <StateAssignment variable="F" value="exp(-alphaF) * F + vF * K + S"/>
        <StateAssignment variable="L" value="exp(-alphaL) * L + vL * K"/>
        <StateAssignment variable="theta" value="exp(-alphaTheta) * theta + vTheta * Y"/>
        <StateAssignment variable="Y" value="0"/>
      </OnCondition>
      <OnCondition test="F * (1 + beta * L) .gt. theta">
        <StateAssignment variable="Y" value="1"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <!-- The same maps, with spikes and attached inputs. LEMS replaces inherited dynamics whole. -->
  <ComponentType name="pulseCoupledCell" extends="pulseCoupledMap">
    <Attachments name="synapses" type="basePointCurrentDL"/>
    <EventPort name="spike" direction="out"/>
    <Dynamics>
      <StateVariable name="F" dimension="none"/>
      <StateVariable name="L" dimension="none"/>
      <StateVariable name="theta" dimension="none"/>
      <StateVariable name="Y" dimension="none" exposure="Y"/>
      <DerivedVariable name="ISyn" dimension="none" select="synapses[*]/I" reduce="add"/>
      <OnStart>
        <StateAssignment variable="theta" value="1"/>
      </OnStart>
      <OnCondition test="t .gt. 0">
        <StateAssignment variable="F" value="exp(-alphaF) * F + vF * K + S + ISyn"/>
        <StateAssignment variable="L" value="exp(-alphaL) * L + vL * K"/>
        <StateAssignment variable="theta" value="exp(-alphaTheta) * theta + vTheta * Y"/>
        <StateAssignment variable="Y" value="0"/>
      </OnCondition>
      <OnCondition test="F * (1 + beta * L) .gt. theta">
        <StateAssignment variable="Y" value="1"/>
        <EventOut port="spike"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>

  <!-- An integerProjection adds to `input`. -->
  <ComponentType name="integerNeuron" extends="baseCell">
    <Property name="input" dimension="none" defaultValue="0"/>
    <Exposure name="charge" dimension="none"/>
    <Dynamics>
      <StateVariable name="charge" dimension="none" exposure="charge"/>
      <OnCondition test="t .gt. 0">
        <StateAssignment variable="charge" value="charge + input"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>
</Lems>
