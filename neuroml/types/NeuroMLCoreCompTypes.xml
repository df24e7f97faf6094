<Lems>
  <!-- Metadata and points, shared by the other files. -->

  <Include file="NeuroMLCoreDimensions.xml"/>

  <ComponentType name="baseStandalone">
    <Child name="notes" type="notes"/>
    <Child name="annotation" type="annotation"/>
    <Children name="property" type="property"/>
  </ComponentType>

  <ComponentType name="property">
    <Text name="tag"/>
    <Text name="value"/>
  </ComponentType>

  <!-- The content of notes and annotation is opaque, so there are no types for RDF. -->
  <ComponentType name="notes"/>

  <ComponentType name="annotation">
    <Children name="property" type="property"/>
  </ComponentType>

  <!-- Coordinates are bare numbers in micrometres. -->
  <ComponentType name="point3DWithDiam">
    <Parameter name="x" dimension="none"/>
    <Parameter name="y" dimension="none"/>
    <Parameter name="z" dimension="none"/>
    <Parameter name="diameter" dimension="none"/>
    <Constant name="MICRON" dimension="length" value="1um"/>
    <DerivedParameter name="xLength" dimension="length" value="x * MICRON"/>
    <DerivedParameter name="yLength" dimension="length" value="y * MICRON"/>
    <DerivedParameter name="zLength" dimension="length" value="z * MICRON"/>
    <DerivedParameter name="radius" dimension="length" value="0.5 * diameter * MICRON"/>
  </ComponentType>
</Lems>
