<Lems>
  <!-- Point neurons, each driven to fire several times. -->

  <iafTauCell id="tau" leakReversal="-50mV" thresh="-55mV" reset="-70mV" tau="6ms"/>
  <iafTauRefCell id="tauRef" leakReversal="-50mV" thresh="-55mV" reset="-70mV" tau="6ms"
      refract="2.01ms"/>
  <iafCell id="iaf" C="100pF" leakConductance="11nS" leakReversal="-65mV" thresh="-52mV"
      reset="-68mV"/>
  <iafRefCell id="iafRef" C="100pF" leakConductance="11nS" leakReversal="-65mV" thresh="-52mV"
      reset="-68mV" refract="2.01ms"/>
  <adExIaFCell id="adEx" C="60pF" gL="9nS" EL="-66mV" VT="-51mV" delT="2mV" thresh="-41mV"
      reset="-56mV" tauw="30ms" a="3nS" b="40pA" refract="1.51ms"/>
  <izhikevichCell id="izh" v0="-70mV" thresh="30mV" a="0.02" b="0.2" c="-55" d="4"/>
  <izhikevich2007Cell id="izh2007" C="50pF" v0="-62mV" k="0.7nS_per_mV" vr="-60mV" vt="-40mV"
      vpeak="35mV" a="0.03per_ms" b="-2nS" c="-50mV" d="100pA"/>
  <fitzHughNagumo1969Cell id="fhn1969" a="0.7" b="0.8" phi="0.08" I="0.9" V0="0.1" W0="-0.2"/>
  <hindmarshRose1984Cell id="hr" C="120pF" a="1.1" b="3" c="-3" d="5" r="0.002" s="4" x1="-1.3"
      v_scaling="35mV" x0="-1.1" y0="-9" z0="0.4"/>

  <pulseGenerator id="step" delay="2.01ms" duration="45ms" amplitude="450pA"/>
  <pulseGenerator id="strong" delay="2.01ms" duration="45ms" amplitude="22nA"/>
  <pulseGeneratorDL id="stepDL" delay="2.01ms" duration="45ms" amplitude="14"/>

  <!-- Each cell has a listener, whose synapse shows the spike events. -->
  <iafCell id="listener" C="100pF" leakConductance="11nS" leakReversal="-65mV" thresh="0mV"
      reset="-68mV"/>
  <expOneSynapse id="syn" gbase="1nS" erev="0mV" tauDecay="3ms"/>

  <network id="net">
    <population id="pTau" component="tau" size="1"/>
    <population id="pTauRef" component="tauRef" size="1"/>
    <population id="pIaf" component="iaf" size="1"/>
    <population id="pIafRef" component="iafRef" size="1"/>
    <population id="pAdEx" component="adEx" size="1"/>
    <population id="pIzh" component="izh" size="1"/>
    <population id="pIzh2007" component="izh2007" size="1"/>
    <population id="pHr" component="hr" size="1"/>
    <population id="pFhn1969" component="fhn1969" size="1"/>
    <population id="post" component="listener" size="8"/>
    <synapticConnection from="pTau[0]" to="post[0]" synapse="syn" destination="synapses"/>
    <synapticConnection from="pTauRef[0]" to="post[1]" synapse="syn" destination="synapses"/>
    <synapticConnection from="pIaf[0]" to="post[2]" synapse="syn" destination="synapses"/>
    <synapticConnection from="pIafRef[0]" to="post[3]" synapse="syn" destination="synapses"/>
    <synapticConnection from="pAdEx[0]" to="post[4]" synapse="syn" destination="synapses"/>
    <synapticConnection from="pIzh[0]" to="post[5]" synapse="syn" destination="synapses"/>
    <synapticConnection from="pIzh2007[0]" to="post[6]" synapse="syn" destination="synapses"/>
    <synapticConnection from="pHr[0]" to="post[7]" synapse="syn" destination="synapses"/>
    <explicitInput target="pIaf[0]" input="step" destination="synapses"/>
    <explicitInput target="pIafRef[0]" input="step" destination="synapses"/>
    <explicitInput target="pAdEx[0]" input="step" destination="synapses"/>
    <explicitInput target="pIzh[0]" input="stepDL" destination="synapses"/>
    <explicitInput target="pIzh2007[0]" input="step" destination="synapses"/>
    <explicitInput target="pHr[0]" input="strong" destination="synapses"/>
  </network>

  <Simulation id="sim" target="net" length="60ms" step="0.025ms" seed="7"/>
</Lems>
