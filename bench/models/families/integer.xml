<Lems>
  <!-- examples/integer_neuron.xml, with one row of inputs, which stays on the device. -->
  <Target component="run"/>
  <Include file="Families.xml"/>
  <Include file="Simulation.xml"/>

  <integerNeuron id="neuron"/>

  <network id="net">
    <population id="cells" component="neuron" size="65536"/>
    <integerProjection id="inputs" postsynapticPopulation="cells" to="input" inputs="8192" bits="8">
      <hdf5Array variable="weight" file="data.h5" dataset="weights"/>
      <streamedBits file="data.h5" dataset="activity"/>
    </integerProjection>
  </network>

  <Simulation id="run" length="1s" step="1ms" target="net"/>
</Lems>
