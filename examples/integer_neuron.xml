<Lems>
  <!-- 65,536 neurons, each with 8,192 binary inputs of its own and a byte for each weight. A step
       reads 604 MB. integer_neuron.py makes the data. -->
  <Target component="run"/>
  <Include file="Families.xml"/>
  <Include file="Simulation.xml"/>

  <integerNeuron id="neuron"/>

  <network id="net">
    <population id="neurons" component="neuron" size="65536"/>
    <integerProjection id="inputs" postsynapticPopulation="neurons" to="input" inputs="8192" bits="8">
      <hdf5Array variable="weight" file="integer_neuron.h5" dataset="weights"/>
      <streamedBits file="integer_neuron.h5" dataset="activity"/>
    </integerProjection>
  </network>

  <Simulation id="run" length="2ms" step="1ms" target="net"/>
</Lems>
