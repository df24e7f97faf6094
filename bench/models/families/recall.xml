<Lems>
  <!-- A memory of 32,768 units with fixed weights. Activity is graded, so a step reads them all. -->
  <Target component="run"/>
  <Include file="Families.xml"/>
  <Include file="Simulation.xml"/>

  <bcpnnUnit id="unit" tau="1s" prior="0.0078125" priorCount="1" floor="1e-7" softness="1"
      noise="0" lag="0"/>

  <network id="net">
    <variedPopulation id="cells" component="unit" size="32768" groupSize="128">
      <uniform variable="y" low="0" high="0.015625"/>
    </variedPopulation>
    <matrixProjection id="recurrent" presynapticPopulation="cells" postsynapticPopulation="cells"
        from="y" to="input" sourceBlock="128" targetBlock="128">
      <allToAll selfConnections="false"/>
      <uniform variable="weight" low="-0.5" high="0.5"/>
    </matrixProjection>
  </network>

  <Simulation id="run" length="1s" step="1ms" target="net"/>
</Lems>
