<Lems>
  <!-- What to run, for how long, and what to record. -->

  <Include file="NeuroMLCoreDimensions.xml"/>

  <ComponentType name="Simulation">
    <ComponentReference name="target" type="Component"/>
    <Parameter name="step" dimension="time"/>
    <Parameter name="length" dimension="time"/>
    <Text name="seed"/>
    <Children name="metas" type="Meta"/>
    <Children name="displays" type="Display"/>
    <Children name="outputs" type="OutputFile"/>
    <Children name="events" type="EventOutputFile"/>
    <Dynamics>
      <StateVariable name="t" dimension="time"/>
    </Dynamics>
    <Simulation>
      <Run component="target" variable="t" increment="step" total="length"/>
    </Simulation>
  </ComponentType>

  <!-- Options for the one simulator that "for" names. -->
  <ComponentType name="Meta">
    <Text name="for"/>
    <Text name="method"/>
    <Text name="rel_tolerance"/>
    <Text name="abs_tolerance"/>
  </ComponentType>

  <!-- ===== Traces ===== -->

  <ComponentType name="OutputFile">
    <Text name="fileName"/>
    <Text name="path"/>
    <Children name="outputColumn" type="OutputColumn"/>
    <Simulation>
      <DataWriter fileName="fileName" path="path"/>
    </Simulation>
  </ComponentType>

  <ComponentType name="OutputColumn">
    <Path name="quantity"/>
    <Simulation>
      <Record quantity="quantity"/>
    </Simulation>
  </ComponentType>

  <!-- ===== Spikes ===== -->

  <ComponentType name="EventOutputFile">
    <Text name="fileName"/>
    <Text name="path"/>
    <Text name="format"/>
    <Children name="eventSelection" type="EventSelection"/>
    <Simulation>
      <EventWriter fileName="fileName" path="path" format="format"/>
    </Simulation>
  </ComponentType>

  <ComponentType name="EventSelection">
    <Path name="select"/>
    <Text name="eventPort"/>
    <Simulation>
      <EventRecord quantity="select" eventPort="eventPort"/>
    </Simulation>
  </ComponentType>

  <!-- ===== Plots ===== -->

  <ComponentType name="Display">
    <Text name="title"/>
    <Parameter name="timeScale" dimension="time"/>
    <Parameter name="xmin" dimension="none"/>
    <Parameter name="xmax" dimension="none"/>
    <Parameter name="ymin" dimension="none"/>
    <Parameter name="ymax" dimension="none"/>
    <Children name="lines" type="Line"/>
    <Simulation>
      <DataDisplay title="title" dataRegion="xmin,xmax,ymin,ymax"/>
    </Simulation>
  </ComponentType>

  <ComponentType name="Line">
    <Path name="quantity"/>
    <Text name="color"/>
    <Parameter name="timeScale" dimension="*"/>
    <Parameter name="scale" dimension="*"/>
    <Simulation>
      <Record quantity="quantity" color="color" timeScale="timeScale" scale="scale"/>
    </Simulation>
  </ComponentType>
</Lems>
