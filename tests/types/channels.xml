<Lems>
  <!-- Every gate, rate and kinetic scheme, on a spiking point cell. -->

  <ionChannelPassive id="leak" conductance="10pS"/>
  <ionChannelHH id="na" conductance="10pS" species="na">
    <gateHHrates id="m" instances="3">
      <forwardRate type="HHExpLinearRate" rate="1per_ms" midpoint="-40mV" scale="10mV"/>
      <reverseRate type="HHExpRate" rate="4per_ms" midpoint="-65mV" scale="-18mV"/>
    </gateHHrates>
    <gateHHrates id="h" instances="1">
      <q10Settings id="warm" type="q10Fixed" fixedQ10="1.1"/>
      <forwardRate type="HHExpRate" rate="0.07per_ms" midpoint="-65mV" scale="-20mV"/>
      <reverseRate type="HHSigmoidRate" rate="1per_ms" midpoint="-35mV" scale="10mV"/>
    </gateHHrates>
  </ionChannelHH>

  <!-- The cell starts at this forward rate's midpoint, where its formula is 0/0. -->
  <ionChannelKS id="k" conductance="10pS" species="k">
    <gateKS id="n" instances="4">
      <closedState id="c"/>
      <openState id="o"/>
      <forwardTransition id="opening" from="c" to="o">
        <rate type="HHExpLinearRate" rate="0.1per_ms" midpoint="-55mV" scale="10mV"/>
      </forwardTransition>
      <reverseTransition id="closing" from="c" to="o">
        <rate type="HHExpRate" rate="0.125per_ms" midpoint="-65mV" scale="-80mV"/>
      </reverseTransition>
    </gateKS>
  </ionChannelKS>

  <ionChannelKS id="chain" conductance="7pS">
    <q10ConductanceScaling id="unused" q10Factor="1.5" experimentalTemp="20degC"/>
    <gateKS id="g" instances="1">
      <q10Settings id="warm" type="q10Fixed" fixedQ10="1.7"/>
      <closedState id="c"/>
      <KSState id="half" relativeConductance="0.4"/>
      <openState id="o"/>
      <vHalfTransition id="first" from="c" to="half" vHalf="-30mV" z="1.5" gamma="0.7" tau="3ms"
          tauMin="0.3ms"/>
      <tauInfTransition id="second" from="half" to="o">
        <timeCourse type="fixedTimeCourse" tau="2ms"/>
        <steadyState type="HHSigmoidVariable" rate="0.9" midpoint="-40mV" scale="9mV"/>
      </tauInfTransition>
    </gateKS>
  </ionChannelKS>

  <ionChannel id="mixed" conductance="8pS">
    <q10ConductanceScaling id="scaling" q10Factor="1.5" experimentalTemp="20degC"/>
    <gateHHratesInf id="a" instances="2">
      <q10Settings id="warm" type="q10Fixed" fixedQ10="1.7"/>
      <forwardRate type="HHExpRate" rate="0.3per_ms" midpoint="-50mV" scale="45mV"/>
      <reverseRate type="HHSigmoidRate" rate="0.6per_ms" midpoint="-45mV" scale="-14mV"/>
      <steadyState type="HHExpVariable" rate="0.4" midpoint="-20mV" scale="90mV"/>
    </gateHHratesInf>
    <gateHHratesTau id="b" instances="2">
      <q10Settings id="warm" type="q10ExpTemp" q10Factor="2.3" experimentalTemp="21degC"/>
      <forwardRate type="HHExpRate" rate="0.3per_ms" midpoint="-50mV" scale="45mV"/>
      <reverseRate type="HHSigmoidRate" rate="0.6per_ms" midpoint="-45mV" scale="-14mV"/>
      <timeCourse type="fixedTimeCourse" tau="3ms"/>
    </gateHHratesTau>
    <gateHHratesTauInf id="c" instances="2">
      <q10Settings id="warm" type="q10Fixed" fixedQ10="1.7"/>
      <forwardRate type="HHExpRate" rate="0.3per_ms" midpoint="-50mV" scale="45mV"/>
      <reverseRate type="HHSigmoidRate" rate="0.6per_ms" midpoint="-45mV" scale="-14mV"/>
      <timeCourse type="fixedTimeCourse" tau="4ms"/>
      <steadyState type="HHExpLinearVariable" rate="0.2" midpoint="-47.3mV" scale="30mV"/>
    </gateHHratesTauInf>
  </ionChannel>

  <ionChannelVShift id="shifted" conductance="9pS" vShift="4mV">
    <gateHHtauInf id="a" instances="2">
      <q10Settings id="warm" type="q10Fixed" fixedQ10="1.7"/>
      <timeCourse type="fixedTimeCourse" tau="2ms"/>
      <steadyState type="HHSigmoidVariable" rate="0.9" midpoint="-50mV" scale="11mV"/>
    </gateHHtauInf>
    <gateHHInstantaneous id="b" instances="2">
      <steadyState type="HHSigmoidVariable" rate="0.8" midpoint="-30mV" scale="-25mV"/>
    </gateHHInstantaneous>
    <gateFractional id="c" instances="2">
      <q10Settings id="warm" type="q10Fixed" fixedQ10="1.7"/>
      <subGate id="fast" fractionalConductance="0.7">
        <timeCourse type="fixedTimeCourse" tau="1ms"/>
        <steadyState type="HHSigmoidVariable" rate="1" midpoint="-45mV" scale="12mV"/>
      </subGate>
      <subGate id="slow" fractionalConductance="0.3">
        <timeCourse type="fixedTimeCourse" tau="8ms"/>
        <steadyState type="HHSigmoidVariable" rate="1" midpoint="-55mV" scale="12mV"/>
      </subGate>
    </gateFractional>
  </ionChannelVShift>

  <pointCellCondBased id="hh" C="10pF" v0="-55mV" thresh="-10mV">
    <channelPopulation id="leaks" ionChannel="leak" number="300" erev="-54.3mV"/>
    <channelPopulation id="nas" ionChannel="na" number="120000" erev="50mV" ion="na"/>
    <channelPopulation id="ks" ionChannel="k" number="36000" erev="-77mV" ion="k"/>
    <channelPopulation id="chains" ionChannel="chain" number="100" erev="-70mV"/>
    <channelPopulation id="mixeds" ionChannel="mixed" number="900" erev="-70mV"/>
    <channelPopulation id="shifteds" ionChannel="shifted" number="300" erev="-70mV"/>
  </pointCellCondBased>
  <pulseGenerator id="step" delay="2.005ms" duration="30ms" amplitude="150pA"/>
  <iafCell id="listener" C="100pF" leakConductance="11nS" leakReversal="-65mV" thresh="0mV"
      reset="-68mV"/>
  <expOneSynapse id="syn" gbase="1nS" erev="0mV" tauDecay="3ms"/>

  <network id="net" type="networkWithTemperature" temperature="27degC">
    <population id="pHh" component="hh" size="1"/>
    <population id="post" component="listener" size="1"/>
    <synapticConnection from="pHh[0]" to="post[0]" synapse="syn" destination="synapses"/>
    <explicitInput target="pHh[0]" input="step" destination="synapses"/>
  </network>

  <Simulation id="sim" target="net" length="35ms" step="0.01ms" seed="7"/>
</Lems>
