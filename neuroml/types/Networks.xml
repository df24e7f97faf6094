<Lems>
  <!-- Populations and what joins them. A subtype repeats its Path and Text members because jLEMS
       does not inherit them. -->

  <Include file="NeuroMLCoreDimensions.xml"/>
  <Include file="Synapses.xml"/>

  <ComponentType name="network" extends="baseStandalone">
    <Children name="regions" type="region"/>
    <Children name="populations" type="basePopulation"/>
    <Children name="projections" type="projection"/>
    <Children name="synapticConnections" type="explicitConnection"/>
    <Children name="electricalProjection" type="electricalProjection"/>
    <Children name="continuousProjection" type="continuousProjection"/>
    <Children name="explicitInputs" type="explicitInput"/>
    <Children name="inputs" type="inputList"/>
  </ComponentType>

  <ComponentType name="networkWithTemperature" extends="network">
    <Parameter name="temperature" dimension="temperature"/>
  </ComponentType>

  <!-- ===== Populations ===== -->

  <ComponentType name="basePopulation" extends="baseStandalone">
    <ComponentReference name="component" type="baseCell"/>
  </ComponentType>

  <ComponentType name="population" extends="basePopulation">
    <Parameter name="size" dimension="none"/>
    <Structure>
      <MultiInstantiate component="component" number="size"/>
    </Structure>
  </ComponentType>

  <ComponentType name="populationList" extends="basePopulation">
    <Text name="size"/>
    <Children name="instances" type="instance"/>
  </ComponentType>

  <ComponentType name="instance">
    <Child name="location" type="location"/>
    <Structure>
      <ChildInstance component="../component"/>
    </Structure>
  </ComponentType>

  <ComponentType name="location">
    <Parameter name="x" dimension="none"/>
    <Parameter name="y" dimension="none"/>
    <Parameter name="z" dimension="none"/>
  </ComponentType>

  <ComponentType name="region">
    <Child name="rectangularExtent" type="rectangularExtent"/>
  </ComponentType>

  <ComponentType name="rectangularExtent">
    <Parameter name="xStart" dimension="none"/>
    <Parameter name="xLength" dimension="none"/>
    <Parameter name="yStart" dimension="none"/>
    <Parameter name="yLength" dimension="none"/>
    <Parameter name="zStart" dimension="none"/>
    <Parameter name="zLength" dimension="none"/>
  </ComponentType>

  <!-- ===== Inputs ===== -->

  <!-- LEMS attaches a component only as the receiver of a connection, so an input is the receiver
       of one from its cell to the same cell. -->
  <ComponentType name="explicitInput">
    <ComponentReference name="input" type="basePointCurrent"/>
    <Path name="target"/>
    <Text name="destination"/>
    <Text name="sourcePort"/>
    <Text name="targetPort"/>
    <Structure>
      <With instance="target" as="pre"/>
      <With instance="target" as="post"/>
      <EventConnection from="pre" to="post" receiver="input" receiverContainer="destination"/>
    </Structure>
  </ComponentType>

  <ComponentType name="inputList">
    <ComponentReference name="component" type="basePointCurrent"/>
    <Text name="population"/>
    <Children name="inputs" type="input"/>
  </ComponentType>

  <ComponentType name="input">
    <Path name="target"/>
    <Text name="destination"/>
    <Text name="segmentId"/>
    <Text name="fractionAlong"/>
    <Structure>
      <With instance="target" as="pre"/>
      <With instance="target" as="post"/>
      <EventConnection from="pre" to="post" receiver="../component"
          receiverContainer="destination"/>
    </Structure>
  </ComponentType>

  <ComponentType name="inputW" extends="input">
    <Parameter name="weight" dimension="none"/>
    <Path name="target"/>
    <Text name="destination"/>
    <Structure>
      <With instance="target" as="pre"/>
      <With instance="target" as="post"/>
      <EventConnection from="pre" to="post" receiver="../component"
          receiverContainer="destination">
        <Assign property="weight" value="weight"/>
      </EventConnection>
    </Structure>
  </ComponentType>

  <!-- ===== Spiking connections: each makes its own synapse on the target cell ===== -->

  <ComponentType name="projection">
    <Path name="presynapticPopulation"/>
    <Path name="postsynapticPopulation"/>
    <ComponentReference name="synapse" type="baseSynapse"/>
    <Children name="connections" type="connection"/>
    <Children name="connectionsWD" type="connectionWD"/>
  </ComponentType>

  <ComponentType name="connection">
    <Path name="preCellId"/>
    <Path name="postCellId"/>
    <Text name="preSegmentId"/>
    <Text name="preFractionAlong"/>
    <Text name="postSegmentId"/>
    <Text name="postFractionAlong"/>
    <Text name="destination"/>
    <Structure>
      <With instance="preCellId" as="pre"/>
      <With instance="postCellId" as="post"/>
      <EventConnection from="pre" to="post" sourcePort="sourcePort" targetPort="targetPort"
          receiver="../synapse" receiverContainer="destination"/>
    </Structure>
  </ComponentType>

  <ComponentType name="connectionWD" extends="connection">
    <Parameter name="weight" dimension="none"/>
    <Parameter name="delay" dimension="time"/>
    <Path name="preCellId"/>
    <Path name="postCellId"/>
    <Text name="preSegmentId"/>
    <Text name="preFractionAlong"/>
    <Text name="postSegmentId"/>
    <Text name="postFractionAlong"/>
    <Text name="destination"/>
    <Structure>
      <With instance="preCellId" as="pre"/>
      <With instance="postCellId" as="post"/>
      <EventConnection from="pre" to="post" delay="delay" receiver="../synapse">
        <Assign property="weight" value="weight"/>
      </EventConnection>
    </Structure>
  </ComponentType>

  <ComponentType name="explicitConnection">
    <Path name="from"/>
    <Path name="to"/>
    <Text name="targetPort"/>
  </ComponentType>

  <ComponentType name="synapticConnection" extends="explicitConnection">
    <ComponentReference name="synapse" type="baseSynapse"/>
    <Path name="from"/>
    <Path name="to"/>
    <Text name="destination"/>
    <Structure>
      <With instance="from" as="pre"/>
      <With instance="to" as="post"/>
      <EventConnection from="pre" to="post" sourcePort="sourcePort" targetPort="targetPort"
          receiver="synapse" receiverContainer="destination"/>
    </Structure>
  </ComponentType>

  <ComponentType name="synapticConnectionWD" extends="synapticConnection">
    <Parameter name="weight" dimension="none"/>
    <Parameter name="delay" dimension="time"/>
    <Path name="from"/>
    <Path name="to"/>
    <Structure>
      <With instance="from" as="pre"/>
      <With instance="to" as="post"/>
      <EventConnection from="pre" to="post" delay="delay" receiver="synapse">
        <Assign property="weight" value="weight"/>
      </EventConnection>
    </Structure>
  </ComponentType>

  <!-- ===== Gap junctions: one instance on each cell, each the other's peer ===== -->

  <ComponentType name="electricalProjection">
    <ComponentReference name="presynapticPopulation" type="population" local="true"/>
    <ComponentReference name="postsynapticPopulation" type="population" local="true"/>
    <Children name="connections" type="electricalConnection"/>
    <Children name="connectionInstances" type="electricalConnectionInstance"/>
  </ComponentType>

  <ComponentType name="electricalConnection">
    <ComponentRequirement name="presynapticPopulation"/>
    <ComponentRequirement name="postsynapticPopulation"/>
    <IndexParameter name="preCell"/>
    <IndexParameter name="postCell"/>
    <ComponentReference name="synapse" type="gapJunction"/>
    <Structure>
      <With list="presynapticPopulation" index="preCell" as="pre"/>
      <With list="postsynapticPopulation" index="postCell" as="post"/>
      <Tunnel name="peer" endA="pre" componentA="synapse" endB="post" componentB="synapse"/>
    </Structure>
  </ComponentType>

  <ComponentType name="electricalConnectionInstance">
    <ComponentReference name="synapse" type="gapJunction"/>
    <Path name="preCell"/>
    <Path name="postCell"/>
    <Text name="preSegment"/>
    <Text name="preFractionAlong"/>
    <Text name="postSegment"/>
    <Text name="postFractionAlong"/>
    <Structure>
      <With instance="preCell" as="pre"/>
      <With instance="postCell" as="post"/>
      <Tunnel name="peer" endA="pre" componentA="synapse" endB="post" componentB="synapse"/>
    </Structure>
  </ComponentType>

  <ComponentType name="electricalConnectionInstanceW" extends="electricalConnectionInstance">
    <Parameter name="weight" dimension="none"/>
    <Path name="preCell"/>
    <Path name="postCell"/>
    <Text name="preSegment"/>
    <Text name="preFractionAlong"/>
    <Text name="postSegment"/>
    <Text name="postFractionAlong"/>
    <Structure>
      <With instance="preCell" as="pre"/>
      <With instance="postCell" as="post"/>
      <Tunnel name="peer" endA="pre" componentA="synapse" endB="post" componentB="synapse">
        <Assign property="weight" value="weight"/>
      </Tunnel>
    </Structure>
  </ComponentType>

  <!-- ===== Graded connections: as gap junctions, but the two ends may differ ===== -->

  <ComponentType name="continuousProjection">
    <ComponentReference name="presynapticPopulation" type="population" local="true"/>
    <ComponentReference name="postsynapticPopulation" type="population" local="true"/>
    <Children name="connections" type="continuousConnection"/>
    <Children name="connectionInstances" type="continuousConnectionInstance"/>
  </ComponentType>

  <ComponentType name="continuousConnection">
    <ComponentRequirement name="presynapticPopulation"/>
    <ComponentRequirement name="postsynapticPopulation"/>
    <IndexParameter name="preCell"/>
    <IndexParameter name="postCell"/>
    <ComponentReference name="preComponent" type="baseGradedSynapse"/>
    <ComponentReference name="postComponent" type="baseGradedSynapse"/>
    <Structure>
      <With list="presynapticPopulation" index="preCell" as="pre"/>
      <With list="postsynapticPopulation" index="postCell" as="post"/>
      <Tunnel name="peer" endA="pre" componentA="preComponent" endB="post"
          componentB="postComponent"/>
    </Structure>
  </ComponentType>

  <ComponentType name="continuousConnectionInstance">
    <ComponentReference name="preComponent" type="baseGradedSynapse"/>
    <ComponentReference name="postComponent" type="baseGradedSynapse"/>
    <Path name="preCell"/>
    <Path name="postCell"/>
    <Text name="preSegment"/>
    <Text name="preFractionAlong"/>
    <Text name="postSegment"/>
    <Text name="postFractionAlong"/>
    <Structure>
      <With instance="preCell" as="pre"/>
      <With instance="postCell" as="post"/>
      <Tunnel name="peer" endA="pre" componentA="preComponent" endB="post"
          componentB="postComponent"/>
    </Structure>
  </ComponentType>

  <ComponentType name="continuousConnectionInstanceW" extends="continuousConnectionInstance">
    <Parameter name="weight" dimension="none"/>
    <Path name="preCell"/>
    <Path name="postCell"/>
    <Text name="preSegment"/>
    <Text name="preFractionAlong"/>
    <Text name="postSegment"/>
    <Text name="postFractionAlong"/>
    <Structure>
      <With instance="preCell" as="pre"/>
      <With instance="postCell" as="post"/>
      <Tunnel name="peer" endA="pre" componentA="preComponent" endB="post"
          componentB="postComponent">
        <Assign property="weight" value="weight"/>
      </Tunnel>
    </Structure>
  </ComponentType>
</Lems>
