<Lems>
  <!-- PyNN's cells, each with a synapse and driven to fire. -->

  <IF_curr_exp id="currExp" cm="0.2" i_offset="0.5" tau_syn_E="2" tau_syn_I="4" v_init="-62"
      tau_m="9" tau_refrac="2.01" v_rest="-65" v_reset="-68" v_thresh="-52"/>
  <IF_curr_alpha id="currAlpha" cm="0.2" i_offset="0.5" tau_syn_E="2" tau_syn_I="4" v_init="-62"
      tau_m="9" tau_refrac="2.01" v_rest="-65" v_reset="-68" v_thresh="-52"/>
  <IF_cond_exp id="condExp" cm="0.2" i_offset="0.5" tau_syn_E="2" tau_syn_I="4" v_init="-62"
      tau_m="9" tau_refrac="2.01" v_rest="-65" v_reset="-68" v_thresh="-52"
      e_rev_E="0" e_rev_I="-75"/>
  <IF_cond_alpha id="condAlpha" cm="0.2" i_offset="0.5" tau_syn_E="2" tau_syn_I="4" v_init="-62"
      tau_m="9" tau_refrac="2.01" v_rest="-65" v_reset="-68" v_thresh="-52"
      e_rev_E="0" e_rev_I="-75"/>
  <EIF_cond_exp_isfa_ista id="eifExp" v_spike="-42" delta_T="2" tau_w="30" a="0.003" b="0.04"
      cm="0.2" i_offset="0.5" tau_syn_E="2" tau_syn_I="4" v_init="-62"
      tau_m="9" tau_refrac="2.01" v_rest="-65" v_reset="-68" v_thresh="-52"
      e_rev_E="0" e_rev_I="-75"/>
  <EIF_cond_exp_isfa_ista id="sharpExp" v_spike="-42" delta_T="0" tau_w="30" a="0.003" b="0.04"
      cm="0.2" i_offset="0.5" tau_syn_E="2" tau_syn_I="4" v_init="-62"
      tau_m="9" tau_refrac="2.01" v_rest="-65" v_reset="-68" v_thresh="-52"
      e_rev_E="0" e_rev_I="-75"/>
  <EIF_cond_alpha_isfa_ista id="eifAlpha" v_spike="-42" delta_T="2" tau_w="30" a="0.003" b="0.04"
      cm="0.2" i_offset="0.5" tau_syn_E="2" tau_syn_I="4" v_init="-62"
      tau_m="9" tau_refrac="2.01" v_rest="-65" v_reset="-68" v_thresh="-52"
      e_rev_E="0" e_rev_I="-75"/>
  <EIF_cond_alpha_isfa_ista id="sharpAlpha" v_spike="-42" delta_T="0" tau_w="30" a="0.003" b="0.04"
      cm="0.2" i_offset="0.5" tau_syn_E="2" tau_syn_I="4" v_init="-62"
      tau_m="9" tau_refrac="2.01" v_rest="-65" v_reset="-68" v_thresh="-52"
      e_rev_E="0" e_rev_I="-75"/>
  <HH_cond_exp id="hh" cm="0.2" i_offset="0.4" tau_syn_E="2" tau_syn_I="4" v_init="-65"
      v_offset="-63" g_leak="0.01" gbar_Na="20" gbar_K="6" e_rev_leak="-65" e_rev_Na="50"
      e_rev_K="-90" e_rev_E="0" e_rev_I="-75"/>

  <expCurrSynapse id="expI" tau_syn="2"/>
  <alphaCurrSynapse id="alphaI" tau_syn="2"/>
  <expCondSynapse id="expG" tau_syn="2" e_rev="-5"/>
  <alphaCondSynapse id="alphaG" tau_syn="2" e_rev="-5"/>

  <spikeGenerator id="source" period="6ms"/>
  <iafCell id="listener" C="100pF" leakConductance="11nS" leakReversal="-65mV" thresh="0mV"
      reset="-68mV"/>
  <expOneSynapse id="syn" gbase="1nS" erev="0mV" tauDecay="3ms"/>

  <network id="net">
    <population id="pre" component="source" size="1"/>
    <population id="pCurrExp" component="currExp" size="1"/>
    <population id="pCurrAlpha" component="currAlpha" size="1"/>
    <population id="pCondExp" component="condExp" size="1"/>
    <population id="pCondAlpha" component="condAlpha" size="1"/>
    <population id="pEifExp" component="eifExp" size="1"/>
    <population id="pSharpExp" component="sharpExp" size="1"/>
    <population id="pEifAlpha" component="eifAlpha" size="1"/>
    <population id="pSharpAlpha" component="sharpAlpha" size="1"/>
    <population id="pHh" component="hh" size="1"/>
    <population id="post" component="listener" size="6"/>
    <synapticConnectionWD from="pre[0]" to="pCurrExp[0]" synapse="expI" weight="0.3"
        delay="1.01ms"/>
    <synapticConnectionWD from="pre[0]" to="pCurrAlpha[0]" synapse="alphaI" weight="0.3"
        delay="1.01ms"/>
    <synapticConnectionWD from="pre[0]" to="pCondExp[0]" synapse="expG" weight="0.005"
        delay="1.01ms"/>
    <synapticConnectionWD from="pre[0]" to="pCondAlpha[0]" synapse="alphaG" weight="0.005"
        delay="1.01ms"/>
    <synapticConnectionWD from="pre[0]" to="pEifExp[0]" synapse="expG" weight="0.005"
        delay="1.01ms"/>
    <synapticConnectionWD from="pre[0]" to="pEifAlpha[0]" synapse="alphaG" weight="0.005"
        delay="1.01ms"/>
    <synapticConnectionWD from="pre[0]" to="pHh[0]" synapse="expG" weight="0.005"
        delay="1.01ms"/>
    <synapticConnection from="pCurrExp[0]" to="post[0]" synapse="syn" destination="synapses"/>
    <synapticConnection from="pCurrAlpha[0]" to="post[1]" synapse="syn" destination="synapses"/>
    <synapticConnection from="pCondExp[0]" to="post[2]" synapse="syn" destination="synapses"/>
    <synapticConnection from="pCondAlpha[0]" to="post[3]" synapse="syn" destination="synapses"/>
    <synapticConnection from="pEifExp[0]" to="post[4]" synapse="syn" destination="synapses"/>
    <synapticConnection from="pEifAlpha[0]" to="post[5]" synapse="syn" destination="synapses"/>
  </network>

  <Simulation id="sim" target="net" length="40ms" step="0.01ms" seed="7"/>
</Lems>
