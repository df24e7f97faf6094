<Lems>
  <!-- Every current, with a weight other than 1, and every spike source. -->

  <pulseGenerator id="pulse" delay="5.01ms" duration="20ms" amplitude="300pA"/>
  <sineGenerator id="sine" delay="5.01ms" duration="20ms" amplitude="300pA" period="7ms"
      phase="0.4"/>
  <rampGenerator id="ramp" delay="5.01ms" duration="20ms" baselineAmplitude="20pA"
      startAmplitude="90pA" finishAmplitude="400pA"/>
  <compoundInput id="compound">
    <pulseGenerator id="first" delay="3.01ms" duration="9ms" amplitude="100pA"/>
    <pulseGenerator id="second" delay="8.01ms" duration="9ms" amplitude="170pA"/>
  </compoundInput>
  <voltageClamp id="clamp" delay="5.01ms" duration="20ms" targetVoltage="-58mV"
      simpleSeriesResistance="5Mohm"/>
  <voltageClampTriple id="triple" active="1" delay="5.01ms" duration="20ms"
      conditioningVoltage="-80mV" testingVoltage="-56mV" returnVoltage="-71mV"
      simpleSeriesResistance="5Mohm"/>

  <pulseGeneratorDL id="pulseDL" delay="5.01ms" duration="20ms" amplitude="9"/>
  <sineGeneratorDL id="sineDL" delay="5.01ms" duration="20ms" amplitude="9" period="7ms"
      phase="0.4"/>
  <rampGeneratorDL id="rampDL" delay="5.01ms" duration="20ms" baselineAmplitude="0.5"
      startAmplitude="2" finishAmplitude="11"/>
  <compoundInputDL id="compoundDL">
    <pulseGeneratorDL id="first" delay="3.01ms" duration="9ms" amplitude="3"/>
    <pulseGeneratorDL id="second" delay="8.01ms" duration="9ms" amplitude="5"/>
  </compoundInputDL>

  <!-- The Poisson rates are high enough for two spikes to fall in one step now and then. -->
  <expOneSynapse id="weak" gbase="0.1nS" erev="0mV" tauDecay="2ms"/>
  <poissonFiringSynapse id="poissonSyn" averageRate="4000Hz" synapse="weak" spikeTarget="./weak"/>
  <transientPoissonFiringSynapse id="transientSyn" averageRate="4000Hz" delay="5ms" duration="20ms"
      synapse="weak" spikeTarget="./weak"/>
  <timedSynapticInput id="timedSyn" synapse="weak" spikeTarget="./weak">
    <spike id="s0" time="4.01ms"/>
    <spike id="s1" time="17.51ms"/>
  </timedSynapticInput>

  <spikeGenerator id="regular" period="6ms"/>
  <spikeGeneratorRandom id="uniform" minISI="1ms" maxISI="4ms"/>
  <spikeGeneratorPoisson id="poisson" averageRate="4000Hz"/>
  <spikeGeneratorRefPoisson id="refPoisson" averageRate="4000Hz" minimumISI="0.01ms"/>
  <SpikeSourcePoisson id="window" rate="4000Hz" start="5ms" duration="20ms"/>
  <spikeArray id="array">
    <spike id="s0" time="4.01ms"/>
    <spike id="s1" time="17.51ms"/>
  </spikeArray>

  <iafCell id="iaf" C="100pF" leakConductance="11nS" leakReversal="-65mV" thresh="-52mV"
      reset="-68mV"/>
  <izhikevichCell id="izh" v0="-70mV" thresh="30mV" a="0.02" b="0.2" c="-55" d="4"/>
  <iafCell id="listener" C="100pF" leakConductance="11nS" leakReversal="-65mV" thresh="0mV"
      reset="-68mV"/>
  <expOneSynapse id="syn" gbase="1nS" erev="0mV" tauDecay="3ms"/>

  <network id="net">
    <population id="cells" component="iaf" size="9"/>
    <population id="cellsDL" component="izh" size="4"/>
    <population id="pRegular" component="regular" size="1"/>
    <population id="pUniform" component="uniform" size="1"/>
    <population id="pPoisson" component="poisson" size="1"/>
    <population id="pRefPoisson" component="refPoisson" size="1"/>
    <population id="pWindow" component="window" size="1"/>
    <population id="pArray" component="array" size="1"/>
    <population id="post" component="listener" size="6"/>
    <synapticConnection from="pRegular[0]" to="post[0]" synapse="syn" destination="synapses"/>
    <synapticConnection from="pUniform[0]" to="post[1]" synapse="syn" destination="synapses"/>
    <synapticConnection from="pPoisson[0]" to="post[2]" synapse="syn" destination="synapses"/>
    <synapticConnection from="pRefPoisson[0]" to="post[3]" synapse="syn" destination="synapses"/>
    <synapticConnection from="pWindow[0]" to="post[4]" synapse="syn" destination="synapses"/>
    <synapticConnection from="pArray[0]" to="post[5]" synapse="syn" destination="synapses"/>
    <inputList id="pulseList" component="pulse" population="cells">
      <inputW id="0" target="../cells[0]" weight="1.2" destination="synapses"/>
    </inputList>
    <inputList id="sineList" component="sine" population="cells">
      <inputW id="0" target="../cells[1]" weight="1.3" destination="synapses"/>
    </inputList>
    <inputList id="rampList" component="ramp" population="cells">
      <inputW id="0" target="../cells[2]" weight="1.4" destination="synapses"/>
    </inputList>
    <inputList id="compoundList" component="compound" population="cells">
      <inputW id="0" target="../cells[3]" weight="1.5" destination="synapses"/>
    </inputList>
    <inputList id="clampList" component="clamp" population="cells">
      <inputW id="0" target="../cells[4]" weight="1.6" destination="synapses"/>
    </inputList>
    <inputList id="tripleList" component="triple" population="cells">
      <inputW id="0" target="../cells[5]" weight="1.7" destination="synapses"/>
    </inputList>
    <inputList id="poissonSynList" component="poissonSyn" population="cells">
      <inputW id="0" target="../cells[6]" weight="1.8" destination="synapses"/>
    </inputList>
    <inputList id="transientSynList" component="transientSyn" population="cells">
      <inputW id="0" target="../cells[7]" weight="1.9" destination="synapses"/>
    </inputList>
    <inputList id="timedSynList" component="timedSyn" population="cells">
      <inputW id="0" target="../cells[8]" weight="1.10" destination="synapses"/>
    </inputList>
    <inputList id="pulseDLList" component="pulseDL" population="cellsDL">
      <inputW id="0" target="../cellsDL[0]" weight="1.2" destination="synapses"/>
    </inputList>
    <inputList id="sineDLList" component="sineDL" population="cellsDL">
      <inputW id="0" target="../cellsDL[1]" weight="1.3" destination="synapses"/>
    </inputList>
    <inputList id="rampDLList" component="rampDL" population="cellsDL">
      <inputW id="0" target="../cellsDL[2]" weight="1.4" destination="synapses"/>
    </inputList>
    <inputList id="compoundDLList" component="compoundDL" population="cellsDL">
      <inputW id="0" target="../cellsDL[3]" weight="1.5" destination="synapses"/>
    </inputList>
  </network>

  <Simulation id="sim" target="net" length="35ms" step="0.025ms" seed="7"/>
</Lems>
