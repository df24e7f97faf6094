<Lems>
  <ComponentType name="drivenIafCell" extends="baseCellMembPotCap"
      description="Leaky integrate-and-fire cell with a constant drive and a random start">
    <Parameter name="gLeak" dimension="conductance"/>
    <Parameter name="eLeak" dimension="voltage"/>
    <Parameter name="drive" dimension="current"/>
    <Parameter name="thresh" dimension="voltage"/>
    <Parameter name="reset" dimension="voltage"/>
    <Parameter name="refract" dimension="time"/>
    <Attachments name="synapses" type="basePointCurrent"/>

    <Dynamics>
      <StateVariable name="v" dimension="voltage" exposure="v"/>
      <StateVariable name="lastSpikeTime" dimension="time"/>

      <DerivedVariable name="iSyn" dimension="current" exposure="iSyn"
          select="synapses[*]/i" reduce="add"/>
      <DerivedVariable name="iMemb" dimension="current" exposure="iMemb"
          value="gLeak * (eLeak - v) + iSyn + drive"/>

      <OnStart>
        <StateAssignment variable="v" value="reset + (thresh - reset) * random(1)"/>
      </OnStart>

      <Regime name="integrating" initial="true">
        <TimeDerivative variable="v" value="iMemb / C"/>
        <OnCondition test="v .geq. thresh">
          <EventOut port="spike"/>
          <Transition regime="refractory"/>
        </OnCondition>
      </Regime>

      <Regime name="refractory">
        <OnEntry>
          <StateAssignment variable="lastSpikeTime" value="t"/>
          <StateAssignment variable="v" value="reset"/>
        </OnEntry>
        <OnCondition test="t .geq. lastSpikeTime + refract">
          <Transition regime="integrating"/>
        </OnCondition>
      </Regime>
    </Dynamics>
  </ComponentType>

  <drivenIafCell id="coba" C="200pF" gLeak="10nS" eLeak="-60mV" drive="200pA"
      thresh="-50mV" reset="-60mV" refract="5ms"/>
</Lems>
