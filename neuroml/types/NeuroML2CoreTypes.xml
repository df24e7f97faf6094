<Lems>
  <!-- Everything that a NeuroML document needs, except the PyNN types. -->

  <Include file="Cells.xml"/>
  <Include file="Networks.xml"/>
</Lems>
