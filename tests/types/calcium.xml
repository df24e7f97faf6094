<Lems>
  <!-- Cells with a morphology, every calcium current and every pool. -->

  <ionChannelPassive id="leak" conductance="10pS"/>
  <ionChannelHH id="cal" conductance="10pS" species="ca">
    <q10ConductanceScaling id="scaling" q10Factor="1.5" experimentalTemp="20degC"/>
    <gateHHtauInf id="m" instances="2">
      <timeCourse type="fixedTimeCourse" tau="1ms"/>
      <steadyState type="HHSigmoidVariable" rate="1" midpoint="-30mV" scale="9mV"/>
    </gateHHtauInf>
  </ionChannelHH>

  <!-- Shows what vShift the density hands down. -->
  <ComponentType name="shiftedSigmoid" extends="baseVoltageDepVariable">
    <Constant name="SLOPE" dimension="voltage" value="30mV"/>
    <Requirement name="vShift" dimension="voltage"/>
    <Dynamics>
      <DerivedVariable name="x" dimension="none" exposure="x"
          value="1 / (1 + exp((vShift - v) / SLOPE))"/>
    </Dynamics>
  </ComponentType>
  <ionChannelHH id="kShift" conductance="10pS" species="k">
    <gateHHInstantaneous id="n" instances="1">
      <steadyState type="shiftedSigmoid"/>
    </gateHHInstantaneous>
  </ionChannelHH>

  <concentrationModel id="held" ion="ca"/>
  <decayingPoolConcentrationModel id="shell" ion="ca" restingConc="1e-4mM" decayConstant="9ms"
      shellThickness="0.4um"/>
  <decayingPoolConcentrationModel id="deep" ion="ca2" restingConc="0.05mM" decayConstant="9ms"
      shellThickness="2um"/>
  <fixedFactorConcentrationModel id="factor" ion="ca" restingConc="1e-4mM" decayConstant="9ms"
      rho="5mol_per_m_per_A_per_s"/>

  <cell id="sphere">
    <morphology id="shape">
      <segment id="0" name="soma">
        <proximal x="1" y="2" z="3" diameter="18"/>
        <distal x="1" y="2" z="3" diameter="18"/>
      </segment>
      <segmentGroup id="all">
        <member segment="0"/>
      </segmentGroup>
    </morphology>
    <biophysicalProperties id="bio">
      <membraneProperties>
        <channelDensity id="leaks" ionChannel="leak" condDensity="1mS_per_cm2" erev="-60mV"
            ion="non_specific"/>
        <channelDensityNernst id="nernst" ionChannel="cal" condDensity="0.1mS_per_cm2" ion="ca"/>
        <channelDensityGHK id="ghk" ionChannel="cal" permeability="2e-5cm_per_s" ion="ca"/>
        <channelDensityGHK2 id="ghk2" ionChannel="cal" condDensity="0.1mS_per_cm2" ion="ca"/>
        <channelDensityVShift id="ks" ionChannel="kShift" condDensity="0.4mS_per_cm2" erev="-77mV"
            vShift="9mV" ion="k"/>
        <spikeThresh value="-20mV"/>
        <specificCapacitance value="1.1uF_per_cm2"/>
        <initMembPotential value="-65mV"/>
      </membraneProperties>
      <intracellularProperties>
        <species id="ca" ion="ca" concentrationModel="shell" initialConcentration="5e-5mM"
            initialExtConcentration="2mM"/>
        <resistivity value="100ohm_cm"/>
      </intracellularProperties>
    </biophysicalProperties>
  </cell>

  <!-- With no calcium outside, these currents are off. -->
  <cell id="starved">
    <morphology id="shape">
      <segment id="0" name="soma">
        <proximal x="1" y="2" z="3" diameter="14"/>
        <distal x="7" y="13" z="16" diameter="18"/>
      </segment>
      <segmentGroup id="all">
        <member segment="0"/>
      </segmentGroup>
    </morphology>
    <biophysicalProperties id="bio">
      <membraneProperties>
        <channelDensity id="leaks" ionChannel="leak" condDensity="1mS_per_cm2" erev="-60mV"
            ion="non_specific"/>
        <channelDensityNernst id="nernst" ionChannel="cal" condDensity="0.1mS_per_cm2" ion="ca"/>
        <channelDensityGHK id="ghk" ionChannel="cal" permeability="2e-5cm_per_s" ion="ca"/>
        <spikeThresh value="-20mV"/>
        <specificCapacitance value="1.1uF_per_cm2"/>
        <initMembPotential value="-65mV"/>
      </membraneProperties>
      <intracellularProperties>
        <species id="ca" ion="ca" concentrationModel="held" initialConcentration="5e-5mM"
            initialExtConcentration="0mM"/>
        <resistivity value="100ohm_cm"/>
      </intracellularProperties>
    </biophysicalProperties>
  </cell>

  <!-- The "ca" current of these two turns outward at -40 mV and empties its pool. -->
  <cell id="drained">
    <morphology id="shape">
      <segment id="0" name="soma">
        <proximal x="1" y="2" z="3" diameter="14"/>
        <distal x="7" y="13" z="16" diameter="18"/>
      </segment>
      <segmentGroup id="all">
        <member segment="0"/>
      </segmentGroup>
    </morphology>
    <biophysicalProperties id="bio">
      <membraneProperties>
        <channelDensity id="leaks" ionChannel="leak" condDensity="1mS_per_cm2" erev="-60mV"
            ion="non_specific"/>
        <channelDensity id="reversing" ionChannel="cal" condDensity="0.2mS_per_cm2" erev="-40mV"
            ion="ca"/>
        <spikeThresh value="-20mV"/>
        <specificCapacitance value="1.1uF_per_cm2"/>
        <initMembPotential value="-65mV"/>
      </membraneProperties>
      <intracellularProperties>
        <species id="ca" ion="ca" concentrationModel="shell" initialConcentration="5e-5mM"
            initialExtConcentration="2mM"/>
        <resistivity value="100ohm_cm"/>
      </intracellularProperties>
    </biophysicalProperties>
  </cell>

  <cell2CaPools id="twoPools">
    <morphology id="shape">
      <segment id="0" name="soma">
        <proximal x="1" y="2" z="3" diameter="14"/>
        <distal x="7" y="13" z="16" diameter="18"/>
      </segment>
      <segmentGroup id="all">
        <member segment="0"/>
      </segmentGroup>
    </morphology>
    <biophysicalProperties2CaPools id="bio">
      <membraneProperties2CaPools>
        <channelDensity id="leaks" ionChannel="leak" condDensity="1mS_per_cm2" erev="-60mV"
            ion="non_specific"/>
        <channelDensity id="reversing" ionChannel="cal" condDensity="0.2mS_per_cm2" erev="-40mV"
            ion="ca"/>
        <channelDensityNernstCa2 id="nernst" ionChannel="cal" condDensity="0.1mS_per_cm2"
            ion="ca2"/>
        <channelPopulation id="counted" ionChannel="cal" number="40" erev="60mV" ion="ca2"/>
        <spikeThresh value="-20mV"/>
        <specificCapacitance value="1.1uF_per_cm2"/>
        <initMembPotential value="-65mV"/>
      </membraneProperties2CaPools>
      <intracellularProperties2CaPools>
        <species id="ca" ion="ca" concentrationModel="factor" initialConcentration="5e-5mM"
            initialExtConcentration="2mM"/>
        <species id="ca2" ion="ca2" concentrationModel="deep" initialConcentration="0.07mM"
            initialExtConcentration="3mM"/>
        <resistivity value="100ohm_cm"/>
      </intracellularProperties2CaPools>
    </biophysicalProperties2CaPools>
  </cell2CaPools>

  <!-- The standard's type lacks the quantities that a pool requires. -->
  <ComponentType name="pointCellWithPool" extends="pointCellCondBasedCa">
    <Parameter name="surfaceArea" dimension="area"/>
    <Parameter name="initialConcentration" dimension="concentration"/>
    <Parameter name="initialExtConcentration" dimension="concentration"/>
    <Attachments name="synapses" type="basePointCurrent"/>
  </ComponentType>
  <pointCellWithPool id="point" C="10pF" v0="-65mV" thresh="-20mV" surfaceArea="1000um2"
      initialConcentration="5e-5mM" initialExtConcentration="2mM">
    <channelPopulation id="leaks" ionChannel="leak" number="1000" erev="-60mV" ion="non_specific"/>
    <channelPopulation id="reversing" ionChannel="cal" number="200" erev="-40mV" ion="ca"/>
    <fixedFactorConcentrationModelTraub id="traub" species="ca" restingConc="1e-4mM"
        beta="0.1per_ms" phi="5e9mol_per_m_per_A_per_s"/>
  </pointCellWithPool>

  <!-- A Nernst population has no guard for the zero concentrations of a cell that is starting. -->
  <ComponentType name="bufferedCell" extends="pointCellCondBased">
    <Parameter name="caConc" dimension="concentration"/>
    <Parameter name="caConcExt" dimension="concentration"/>
    <Attachments name="synapses" type="basePointCurrent"/>
  </ComponentType>
  <bufferedCell id="buffered" C="10pF" v0="-65mV" thresh="-20mV" caConc="5e-5mM" caConcExt="2mM">
    <channelPopulation id="leaks" ionChannel="leak" number="1000" erev="-60mV"/>
    <channelPopulationNernst id="counted" ionChannel="cal" number="40" ion="ca"/>
  </bufferedCell>

  <pinskyRinzelCA3Cell id="ca3" iSoma="2.5uA_per_cm2" iDend="0.3uA_per_cm2" pp="0.45" qd0="0.01"
      cm="3uF_per_cm2" gc="2.1mS_per_cm2" gLs="0.1mS_per_cm2" gLd="0.12mS_per_cm2"
      gNa="30mS_per_cm2" gKdr="15mS_per_cm2" gCa="18mS_per_cm2" gKahp="0.8mS_per_cm2"
      gKC="14mS_per_cm2" gNmda="0.1mS_per_cm2" gAmpa="0.2mS_per_cm2" eNa="60mV" eCa="80mV"
      eK="-75mV" eL="-60mV" alphac="2" betac="0.1"/>

  <sineGenerator id="wave" delay="1.005ms" duration="30ms" amplitude="700pA" period="14ms"
      phase="0"/>
  <iafCell id="listener" C="100pF" leakConductance="11nS" leakReversal="-65mV" thresh="0mV"
      reset="-68mV"/>
  <expOneSynapse id="syn" gbase="1nS" erev="0mV" tauDecay="3ms"/>

  <network id="net" type="networkWithTemperature" temperature="27degC">
    <population id="pSphere" component="sphere" size="1"/>
    <population id="pStarved" component="starved" size="1"/>
    <population id="pDrained" component="drained" size="1"/>
    <population id="pTwoPools" component="twoPools" size="1"/>
    <population id="pPoint" component="point" size="1"/>
    <population id="pBuffered" component="buffered" size="1"/>
    <population id="pCa3" component="ca3" size="1"/>
    <population id="post" component="listener" size="3"/>
    <synapticConnection from="pSphere[0]" to="post[0]" synapse="syn" destination="synapses"/>
    <synapticConnection from="pTwoPools[0]" to="post[1]" synapse="syn" destination="synapses"/>
    <synapticConnection from="pPoint[0]" to="post[2]" synapse="syn" destination="synapses"/>
    <explicitInput target="pSphere[0]" input="wave" destination="synapses"/>
    <explicitInput target="pStarved[0]" input="wave" destination="synapses"/>
    <explicitInput target="pDrained[0]" input="wave" destination="synapses"/>
    <explicitInput target="pTwoPools[0]" input="wave" destination="synapses"/>
    <explicitInput target="pPoint[0]" input="wave" destination="synapses"/>
    <explicitInput target="pBuffered[0]" input="wave" destination="synapses"/>
  </network>

  <Simulation id="sim" target="net" length="35ms" step="0.01ms" seed="7"/>
</Lems>
