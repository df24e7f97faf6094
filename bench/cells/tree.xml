<neuroml xmlns="http://www.neuroml.org/schema/neuroml2" id="tree_cell">
  <!-- The membrane of Hodgkin and Huxley (1952) all over a tree. The benchmark adds the segments. -->
  <ionChannelHH id="leak" conductance="10pS"/>
  <ionChannelHH id="sodium" conductance="10pS" species="na">
    <gateHHrates id="m" instances="3">
      <forwardRate type="HHExpLinearRate" rate="1per_ms" midpoint="-40mV" scale="10mV"/>
      <reverseRate type="HHExpRate" rate="4per_ms" midpoint="-65mV" scale="-18mV"/>
    </gateHHrates>
    <gateHHrates id="h" instances="1">
      <forwardRate type="HHExpRate" rate="0.07per_ms" midpoint="-65mV" scale="-20mV"/>
      <reverseRate type="HHSigmoidRate" rate="1per_ms" midpoint="-35mV" scale="10mV"/>
    </gateHHrates>
  </ionChannelHH>
  <ionChannelHH id="potassium" conductance="10pS" species="k">
    <gateHHrates id="n" instances="4">
      <forwardRate type="HHExpLinearRate" rate="0.1per_ms" midpoint="-55mV" scale="10mV"/>
      <reverseRate type="HHExpRate" rate="0.125per_ms" midpoint="-65mV" scale="-80mV"/>
    </gateHHrates>
  </ionChannelHH>
  <expOneSynapse id="ampa" gbase="0.2nS" erev="0mV" tauDecay="2ms"/>
  <cell id="tree">
    <morphology id="shape">
      <!-- segments -->
    </morphology>
    <biophysicalProperties id="biophys">
      <membraneProperties>
        <channelDensity id="gl" ionChannel="leak" ion="non_specific" condDensity="3S_per_m2"
            erev="-54.3mV"/>
        <channelDensity id="gna" ionChannel="sodium" ion="na" condDensity="1200S_per_m2" erev="50mV"/>
        <channelDensity id="gk" ionChannel="potassium" ion="k" condDensity="360S_per_m2" erev="-77mV"/>
        <spikeThresh value="0mV"/>
        <specificCapacitance value="1uF_per_cm2"/>
        <initMembPotential value="-65mV"/>
      </membraneProperties>
      <intracellularProperties>
        <resistivity value="100ohm_cm"/>
      </intracellularProperties>
    </biophysicalProperties>
  </cell>
</neuroml>
