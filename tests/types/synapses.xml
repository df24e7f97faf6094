<Lems>
  <!-- Every spiking synapse, and every way of connecting one. -->

  <expOneSynapse id="expOne" gbase="2nS" erev="-5mV" tauDecay="3ms"/>
  <expTwoSynapse id="expTwo" gbase="2nS" erev="-5mV" tauRise="0.6ms" tauDecay="3ms"/>
  <expThreeSynapse id="expThree" gbase1="2nS" gbase2="0.7nS" erev="-5mV" tauRise="0.6ms"
      tauDecay1="3ms" tauDecay2="11ms"/>
  <alphaSynapse id="alpha" gbase="2nS" erev="-80mV" tau="2ms"/>
  <alphaCurrentSynapse id="alphaI" ibase="60pA" tau="2ms">
    <notes>Metadata must not disturb a run.</notes>
    <property tag="colour" value="red"/>
  </alphaCurrentSynapse>
  <stdpSynapse id="stdp" gbase="2nS" erev="-5mV" tauRise="0.6ms" tauDecay="3ms"/>
  <blockingPlasticSynapse id="nmda" gbase="9nS" erev="-5mV" tauRise="1ms" tauDecay="9ms">
    <tsodyksMarkramDepMechanism id="dep" initReleaseProb="0.4" tauRec="25ms"/>
    <voltageConcDepBlockMechanism id="block" species="mg" blockConcentration="1.2mM"
        scalingConc="1.9mM" scalingVolt="16mV"/>
  </blockingPlasticSynapse>
  <blockingPlasticSynapse id="plastic" gbase="4nS" erev="-5mV" tauRise="0.6ms" tauDecay="3ms">
    <tsodyksMarkramDepFacMechanism id="depFac" initReleaseProb="0.2" tauRec="25ms" tauFac="14ms"/>
  </blockingPlasticSynapse>
  <doubleSynapse id="both" synapse1="expOne" synapse1Path="./expOne" synapse2="expTwo"
      synapse2Path="./expTwo"/>

  <spikeGenerator id="source" period="6ms"/>
  <iafCell id="iaf" C="100pF" leakConductance="11nS" leakReversal="-65mV" thresh="-52mV"
      reset="-68mV"/>

  <network id="net">
    <population id="pre" component="source" size="1"/>
    <population id="post" component="iaf" size="10"/>
    <projection id="both_kinds" presynapticPopulation="pre" postsynapticPopulation="post"
        synapse="expOne">
      <connection id="0" preCellId="../pre[0]" postCellId="../post[8]" destination="synapses"/>
      <connectionWD id="1" preCellId="../pre[0]" postCellId="../post[9]" weight="1.7"
          delay="2.01ms"/>
    </projection>
    <synapticConnectionWD from="pre[0]" to="post[0]" synapse="expTwo" weight="1.1" delay="1.01ms"/>
    <synapticConnectionWD from="pre[0]" to="post[1]" synapse="expThree" weight="1.2"
        delay="1.01ms"/>
    <synapticConnectionWD from="pre[0]" to="post[2]" synapse="alpha" weight="1.3" delay="1.01ms"/>
    <synapticConnectionWD from="pre[0]" to="post[3]" synapse="alphaI" weight="1.4" delay="1.01ms"/>
    <synapticConnectionWD from="pre[0]" to="post[4]" synapse="stdp" weight="1.5" delay="1.01ms"/>
    <synapticConnectionWD from="pre[0]" to="post[5]" synapse="nmda" weight="1.6" delay="1.01ms"/>
    <synapticConnectionWD from="pre[0]" to="post[6]" synapse="plastic" weight="1.7" delay="1.01ms"/>
    <synapticConnectionWD from="pre[0]" to="post[7]" synapse="both" weight="1.8" delay="1.01ms"/>
  </network>

  <Simulation id="sim" target="net" length="35ms" step="0.025ms" seed="7"/>
</Lems>
