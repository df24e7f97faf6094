<Lems>
  <!-- PyNN's standard models. Their parameters and weights are bare numbers in ms, mV, nA, nF and
       uS. -->

  <Include file="Cells.xml"/>
  <Include file="Synapses.xml"/>

  <ComponentType name="basePyNNCell" extends="baseCellMembPot">
    <Parameter name="v_init" dimension="none"/>
    <Parameter name="cm" dimension="none"/>
    <Parameter name="i_offset" dimension="none"/>
    <Parameter name="tau_syn_E" dimension="none"/>
    <Parameter name="tau_syn_I" dimension="none"/>
    <Constant name="MVOLT" dimension="voltage" value="1mV"/>
    <Constant name="MSEC" dimension="time" value="1ms"/>
    <Constant name="NFARAD" dimension="capacitance" value="1nF"/>
    <EventPort name="spike_in_E" direction="in"/>
    <EventPort name="spike_in_I" direction="in"/>
    <Exposure name="iSyn" dimension="current"/>
  </ComponentType>

  <ComponentType name="basePyNNIaFCell" extends="basePyNNCell">
    <Parameter name="v_rest" dimension="none"/>
    <Parameter name="v_thresh" dimension="none"/>
    <Parameter name="v_reset" dimension="none"/>
    <Parameter name="tau_m" dimension="none"/>
    <Parameter name="tau_refrac" dimension="none"/>
  </ComponentType>

  <ComponentType name="basePyNNIaFCondCell" extends="basePyNNIaFCell">
    <Parameter name="e_rev_E" dimension="none"/>
    <Parameter name="e_rev_I" dimension="none"/>
  </ComponentType>

  <!-- ===== Leaky integrate and fire ===== -->

  <!-- The four have the same dynamics: the attached synapses make the difference. -->
  <ComponentType name="IF_curr_exp" extends="basePyNNIaFCell">
    <Attachments name="synapses" type="baseSynapse"/>
    <Dynamics>
      <StateVariable name="v" dimension="voltage" exposure="v"/>
      <StateVariable name="lastSpikeTime" dimension="time"/>
      <DerivedVariable name="iSyn" dimension="current" exposure="iSyn" select="synapses[*]/i"
          reduce="add"/>
      <OnStart>
        <StateAssignment variable="v" value="MVOLT * v_init"/>
      </OnStart>
      <Regime name="integrating" initial="true">
        <TimeDerivative variable="v"
            value="((v_rest - v / MVOLT) / tau_m + i_offset / cm) * (MVOLT / MSEC)
                   + iSyn / (NFARAD * cm)"/>
        <OnCondition test="v .gt. MVOLT * v_thresh">
          <EventOut port="spike"/>
          <Transition regime="refractory"/>
        </OnCondition>
      </Regime>
      <Regime name="refractory">
        <OnEntry>
          <StateAssignment variable="v" value="MVOLT * v_reset"/>
          <StateAssignment variable="lastSpikeTime" value="t"/>
        </OnEntry>
        <OnCondition test="t .gt. lastSpikeTime + MSEC * tau_refrac">
          <Transition regime="integrating"/>
        </OnCondition>
      </Regime>
    </Dynamics>
  </ComponentType>

  <ComponentType name="IF_curr_alpha" extends="basePyNNIaFCell">
    <Attachments name="synapses" type="baseSynapse"/>
    <Dynamics>
      <StateVariable name="v" dimension="voltage" exposure="v"/>
      <StateVariable name="lastSpikeTime" dimension="time"/>
      <DerivedVariable name="iSyn" dimension="current" exposure="iSyn" select="synapses[*]/i"
          reduce="add"/>
      <OnStart>
        <StateAssignment variable="v" value="MVOLT * v_init"/>
      </OnStart>
      <Regime name="integrating" initial="true">
        <TimeDerivative variable="v"
            value="((v_rest - v / MVOLT) / tau_m + i_offset / cm) * (MVOLT / MSEC)
                   + iSyn / (NFARAD * cm)"/>
        <OnCondition test="v .gt. MVOLT * v_thresh">
          <EventOut port="spike"/>
          <Transition regime="refractory"/>
        </OnCondition>
      </Regime>
      <Regime name="refractory">
        <OnEntry>
          <StateAssignment variable="v" value="MVOLT * v_reset"/>
          <StateAssignment variable="lastSpikeTime" value="t"/>
        </OnEntry>
        <OnCondition test="t .gt. lastSpikeTime + MSEC * tau_refrac">
          <Transition regime="integrating"/>
        </OnCondition>
      </Regime>
    </Dynamics>
  </ComponentType>

  <ComponentType name="IF_cond_exp" extends="basePyNNIaFCondCell">
    <Attachments name="synapses" type="baseSynapse"/>
    <Dynamics>
      <StateVariable name="v" dimension="voltage" exposure="v"/>
      <StateVariable name="lastSpikeTime" dimension="time"/>
      <DerivedVariable name="iSyn" dimension="current" exposure="iSyn" select="synapses[*]/i"
          reduce="add"/>
      <OnStart>
        <StateAssignment variable="v" value="MVOLT * v_init"/>
      </OnStart>
      <Regime name="integrating" initial="true">
        <TimeDerivative variable="v"
            value="((v_rest - v / MVOLT) / tau_m + i_offset / cm) * (MVOLT / MSEC)
                   + iSyn / (NFARAD * cm)"/>
        <OnCondition test="v .gt. MVOLT * v_thresh">
          <EventOut port="spike"/>
          <Transition regime="refractory"/>
        </OnCondition>
      </Regime>
      <Regime name="refractory">
        <OnEntry>
          <StateAssignment variable="v" value="MVOLT * v_reset"/>
          <StateAssignment variable="lastSpikeTime" value="t"/>
        </OnEntry>
        <OnCondition test="t .gt. lastSpikeTime + MSEC * tau_refrac">
          <Transition regime="integrating"/>
        </OnCondition>
      </Regime>
    </Dynamics>
  </ComponentType>

  <ComponentType name="IF_cond_alpha" extends="basePyNNIaFCondCell">
    <Attachments name="synapses" type="baseSynapse"/>
    <Dynamics>
      <StateVariable name="v" dimension="voltage" exposure="v"/>
      <StateVariable name="lastSpikeTime" dimension="time"/>
      <DerivedVariable name="iSyn" dimension="current" exposure="iSyn" select="synapses[*]/i"
          reduce="add"/>
      <OnStart>
        <StateAssignment variable="v" value="MVOLT * v_init"/>
      </OnStart>
      <Regime name="integrating" initial="true">
        <TimeDerivative variable="v"
            value="((v_rest - v / MVOLT) / tau_m + i_offset / cm) * (MVOLT / MSEC)
                   + iSyn / (NFARAD * cm)"/>
        <OnCondition test="v .gt. MVOLT * v_thresh">
          <EventOut port="spike"/>
          <Transition regime="refractory"/>
        </OnCondition>
      </Regime>
      <Regime name="refractory">
        <OnEntry>
          <StateAssignment variable="v" value="MVOLT * v_reset"/>
          <StateAssignment variable="lastSpikeTime" value="t"/>
        </OnEntry>
        <OnCondition test="t .gt. lastSpikeTime + MSEC * tau_refrac">
          <Transition regime="integrating"/>
        </OnCondition>
      </Regime>
    </Dynamics>
  </ComponentType>

  <!-- ===== Adaptive exponential integrate and fire ===== -->

  <!-- With delta_T = 0 there is no upswing, and the cell fires at v_thresh instead of v_spike.
       Within a regime w sees the v of the same step, so the derivatives must stay in this
       order. -->
  <ComponentType name="EIF_cond_exp_isfa_ista" extends="basePyNNIaFCondCell">
    <Parameter name="v_spike" dimension="none"/>
    <Parameter name="delta_T" dimension="none"/>
    <Parameter name="a" dimension="none"/>
    <Parameter name="b" dimension="none"/>
    <Parameter name="tau_w" dimension="none"/>
    <DerivedParameter name="eif_threshold" dimension="none"
        value="H(delta_T - 1e-12) * v_spike + H(1e-9 - delta_T) * v_thresh"/>
    <Attachments name="synapses" type="baseSynapse"/>
    <Exposure name="w" dimension="none"/>
    <Dynamics>
      <StateVariable name="v" dimension="voltage" exposure="v"/>
      <StateVariable name="w" dimension="none" exposure="w"/>
      <StateVariable name="lastSpikeTime" dimension="time"/>
      <DerivedVariable name="iSyn" dimension="current" exposure="iSyn" select="synapses[*]/i"
          reduce="add"/>
      <ConditionalDerivedVariable name="delta_I" dimension="none">
        <Case condition="delta_T .gt. 0" value="exp((v / MVOLT - v_thresh) / delta_T) * delta_T"/>
        <Case condition="delta_T .eq. 0" value="0"/>
      </ConditionalDerivedVariable>
      <OnStart>
        <StateAssignment variable="v" value="MVOLT * v_init"/>
      </OnStart>
      <Regime name="integrating" initial="true">
        <TimeDerivative variable="v"
            value="((v_rest - v / MVOLT + delta_I) / tau_m + (i_offset - w) / cm)
                   * (MVOLT / MSEC) + iSyn / (NFARAD * cm)"/>
        <TimeDerivative variable="w" value="((v / MVOLT - v_rest) * a - w) / (MSEC * tau_w)"/>
        <OnCondition test="v .gt. MVOLT * eif_threshold">
          <EventOut port="spike"/>
          <Transition regime="refractory"/>
        </OnCondition>
      </Regime>
      <Regime name="refractory">
        <OnEntry>
          <StateAssignment variable="v" value="MVOLT * v_reset"/>
          <StateAssignment variable="w" value="w + b"/>
          <StateAssignment variable="lastSpikeTime" value="t"/>
        </OnEntry>
        <TimeDerivative variable="w" value="((v / MVOLT - v_rest) * a - w) / (MSEC * tau_w)"/>
        <OnCondition test="t .gt. lastSpikeTime + MSEC * tau_refrac">
          <Transition regime="integrating"/>
        </OnCondition>
      </Regime>
    </Dynamics>
  </ComponentType>

  <ComponentType name="EIF_cond_alpha_isfa_ista" extends="basePyNNIaFCondCell">
    <Parameter name="v_spike" dimension="none"/>
    <Parameter name="delta_T" dimension="none"/>
    <Parameter name="a" dimension="none"/>
    <Parameter name="b" dimension="none"/>
    <Parameter name="tau_w" dimension="none"/>
    <DerivedParameter name="eif_threshold" dimension="none"
        value="H(delta_T - 1e-12) * v_spike + H(1e-9 - delta_T) * v_thresh"/>
    <Attachments name="synapses" type="baseSynapse"/>
    <Exposure name="w" dimension="none"/>
    <Dynamics>
      <StateVariable name="v" dimension="voltage" exposure="v"/>
      <StateVariable name="w" dimension="none" exposure="w"/>
      <StateVariable name="lastSpikeTime" dimension="time"/>
      <DerivedVariable name="iSyn" dimension="current" exposure="iSyn" select="synapses[*]/i"
          reduce="add"/>
      <ConditionalDerivedVariable name="delta_I" dimension="none">
        <Case condition="delta_T .gt. 0" value="exp((v / MVOLT - v_thresh) / delta_T) * delta_T"/>
        <Case condition="delta_T .eq. 0" value="0"/>
      </ConditionalDerivedVariable>
      <OnStart>
        <StateAssignment variable="v" value="MVOLT * v_init"/>
      </OnStart>
      <Regime name="integrating" initial="true">
        <TimeDerivative variable="v"
            value="((v_rest - v / MVOLT + delta_I) / tau_m + (i_offset - w) / cm)
                   * (MVOLT / MSEC) + iSyn / (NFARAD * cm)"/>
        <TimeDerivative variable="w" value="((v / MVOLT - v_rest) * a - w) / (MSEC * tau_w)"/>
        <OnCondition test="v .gt. MVOLT * eif_threshold">
          <EventOut port="spike"/>
          <Transition regime="refractory"/>
        </OnCondition>
      </Regime>
      <Regime name="refractory">
        <OnEntry>
          <StateAssignment variable="v" value="MVOLT * v_reset"/>
          <StateAssignment variable="w" value="w + b"/>
          <StateAssignment variable="lastSpikeTime" value="t"/>
        </OnEntry>
        <TimeDerivative variable="w" value="((v / MVOLT - v_rest) * a - w) / (MSEC * tau_w)"/>
        <OnCondition test="t .gt. lastSpikeTime + MSEC * tau_refrac">
          <Transition regime="integrating"/>
        </OnCondition>
      </Regime>
    </Dynamics>
  </ComponentType>

  <!-- ===== Hodgkin-Huxley, with Traub's rates ===== -->

  <!-- As in the standard, the gates start at 0 and the cell sends no spike events. -->
  <ComponentType name="HH_cond_exp" extends="basePyNNCell">
    <Parameter name="g_leak" dimension="none"/>
    <Parameter name="e_rev_leak" dimension="none"/>
    <Parameter name="gbar_Na" dimension="none"/>
    <Parameter name="e_rev_Na" dimension="none"/>
    <Parameter name="gbar_K" dimension="none"/>
    <Parameter name="e_rev_K" dimension="none"/>
    <Parameter name="v_offset" dimension="none"/>
    <Parameter name="e_rev_E" dimension="none"/>
    <Parameter name="e_rev_I" dimension="none"/>
    <Attachments name="synapses" type="baseSynapse"/>
    <Exposure name="m" dimension="none"/>
    <Exposure name="h" dimension="none"/>
    <Exposure name="n" dimension="none"/>
    <Dynamics>
      <StateVariable name="v" dimension="voltage" exposure="v"/>
      <StateVariable name="m" dimension="none" exposure="m"/>
      <StateVariable name="h" dimension="none" exposure="h"/>
      <StateVariable name="n" dimension="none" exposure="n"/>
      <DerivedVariable name="iSyn" dimension="current" exposure="iSyn" select="synapses[*]/i"
          reduce="add"/>
      <DerivedVariable name="alpham" dimension="none"
          value="0.32 * (v_offset + 13 - v / MVOLT) / (exp((v_offset + 13 - v / MVOLT) / 4) - 1)"/>
      <DerivedVariable name="betam" dimension="none"
          value="0.28 * (v / MVOLT - (v_offset + 40))
                 / (exp((v / MVOLT - (v_offset + 40)) / 5) - 1)"/>
      <DerivedVariable name="alphah" dimension="none"
          value="0.128 * exp((v_offset + 17 - v / MVOLT) / 18)"/>
      <DerivedVariable name="betah" dimension="none"
          value="4 / (exp((v_offset + 40 - v / MVOLT) / 5) + 1)"/>
      <DerivedVariable name="alphan" dimension="none"
          value="0.032 * (v_offset + 15 - v / MVOLT) / (exp((v_offset + 15 - v / MVOLT) / 5) - 1)"/>
      <DerivedVariable name="betan" dimension="none"
          value="0.5 * exp((v_offset + 10 - v / MVOLT) / 40)"/>
      <DerivedVariable name="iNa" dimension="none"
          value="(e_rev_Na - v / MVOLT) * gbar_Na * m * m * m * h"/>
      <DerivedVariable name="iK" dimension="none"
          value="(e_rev_K - v / MVOLT) * gbar_K * n * n * n * n"/>
      <DerivedVariable name="iLeak" dimension="none" value="(e_rev_leak - v / MVOLT) * g_leak"/>
      <DerivedVariable name="iMemb" dimension="none" value="iNa + iK + iLeak + i_offset"/>
      <OnStart>
        <StateAssignment variable="v" value="MVOLT * v_init"/>
      </OnStart>
      <TimeDerivative variable="m" value="((1 - m) * alpham - m * betam) / MSEC"/>
      <TimeDerivative variable="h" value="((1 - h) * alphah - h * betah) / MSEC"/>
      <TimeDerivative variable="n" value="((1 - n) * alphan - n * betan) / MSEC"/>
      <TimeDerivative variable="v" value="iMemb / cm * (MVOLT / MSEC) + iSyn / (NFARAD * cm)"/>
    </Dynamics>
  </ComponentType>

  <!-- ===== Synapses ===== -->

  <ComponentType name="basePynnSynapse" extends="baseVoltageDepSynapse">
    <Parameter name="tau_syn" dimension="none"/>
    <Constant name="MVOLT" dimension="voltage" value="1mV"/>
    <Constant name="MSEC" dimension="time" value="1ms"/>
    <Constant name="NAMP" dimension="current" value="1nA"/>
  </ComponentType>

  <ComponentType name="expCurrSynapse" extends="basePynnSynapse">
    <Property name="weight" dimension="none" defaultValue="1"/>
    <Dynamics>
      <StateVariable name="I" dimension="none"/>
      <DerivedVariable name="i" dimension="current" exposure="i" value="NAMP * I"/>
      <TimeDerivative variable="I" value="-I / (MSEC * tau_syn)"/>
      <OnEvent port="in">
        <StateAssignment variable="I" value="I + weight"/>
      </OnEvent>
    </Dynamics>
  </ComponentType>

  <ComponentType name="expCondSynapse" extends="basePynnSynapse">
    <Parameter name="e_rev" dimension="none"/>
    <Property name="weight" dimension="none" defaultValue="1"/>
    <Exposure name="g" dimension="none"/>
    <Dynamics>
      <StateVariable name="g" dimension="none" exposure="g"/>
      <DerivedVariable name="i" dimension="current" exposure="i"
          value="NAMP * (e_rev - v / MVOLT) * g"/>
      <TimeDerivative variable="g" value="-g / (MSEC * tau_syn)"/>
      <OnEvent port="in">
        <StateAssignment variable="g" value="g + weight"/>
      </OnEvent>
    </Dynamics>
  </ComponentType>

  <!-- The standard rounds e in these two. It also calls the exposure A of the first a current,
       although its value is a bare number. -->
  <ComponentType name="alphaCurrSynapse" extends="basePynnSynapse">
    <Property name="weight" dimension="none" defaultValue="1"/>
    <Exposure name="A" dimension="none"/>
    <Dynamics>
      <StateVariable name="A" dimension="none" exposure="A"/>
      <StateVariable name="I" dimension="none"/>
      <DerivedVariable name="i" dimension="current" exposure="i" value="NAMP * I"/>
      <TimeDerivative variable="A" value="-A / (MSEC * tau_syn)"/>
      <TimeDerivative variable="I" value="(A * 2.7182818 - I) / (MSEC * tau_syn)"/>
      <OnEvent port="in">
        <StateAssignment variable="A" value="A + weight"/>
      </OnEvent>
    </Dynamics>
  </ComponentType>

  <ComponentType name="alphaCondSynapse" extends="basePynnSynapse">
    <Parameter name="e_rev" dimension="none"/>
    <Property name="weight" dimension="none" defaultValue="1"/>
    <Exposure name="A" dimension="none"/>
    <Exposure name="g" dimension="none"/>
    <Dynamics>
      <StateVariable name="A" dimension="none" exposure="A"/>
      <StateVariable name="g" dimension="none" exposure="g"/>
      <DerivedVariable name="i" dimension="current" exposure="i"
          value="NAMP * (e_rev - v / MVOLT) * g"/>
      <TimeDerivative variable="A" value="-A / (MSEC * tau_syn)"/>
      <TimeDerivative variable="g" value="(A * 2.7182818 - g) / (MSEC * tau_syn)"/>
      <OnEvent port="in">
        <StateAssignment variable="A" value="A + weight"/>
      </OnEvent>
    </Dynamics>
  </ComponentType>

  <!-- ===== Spike source ===== -->

  <!-- spikeGeneratorPoisson within a window. A spike after its end is put off by LONG_TIME. -->
  <ComponentType name="SpikeSourcePoisson" extends="baseSpikeSource">
    <Parameter name="rate" dimension="per_time"/>
    <Parameter name="start" dimension="time"/>
    <Parameter name="duration" dimension="time"/>
    <DerivedParameter name="end" dimension="time" value="start + duration"/>
    <Constant name="SMALL_TIME" dimension="time" value="1e-9ms"/>
    <Constant name="LONG_TIME" dimension="time" value="1e9hour"/>
    <EventPort name="in" direction="in"/>
    <Exposure name="isi" dimension="time"/>
    <Exposure name="tnextIdeal" dimension="time"/>
    <Exposure name="tnextUsed" dimension="time"/>
    <Dynamics>
      <StateVariable name="isi" dimension="time" exposure="isi"/>
      <StateVariable name="tnextIdeal" dimension="time" exposure="tnextIdeal"/>
      <StateVariable name="tnextUsed" dimension="time" exposure="tnextUsed"/>
      <StateVariable name="tsince" dimension="time" exposure="tsince"/>
      <OnStart>
        <StateAssignment variable="isi" value="start - log(random(1)) / rate"/>
        <StateAssignment variable="tnextIdeal" value="isi + LONG_TIME * H((isi - end) / duration)"/>
        <StateAssignment variable="tnextUsed" value="tnextIdeal"/>
      </OnStart>
      <TimeDerivative variable="tsince" value="1"/>
      <OnCondition test="t .gt. tnextUsed">
        <StateAssignment variable="isi" value="-log(random(1)) / rate"/>
        <StateAssignment variable="tnextIdeal"
            value="tnextIdeal + isi + LONG_TIME * H((tnextIdeal + isi - end) / duration)"/>
        <StateAssignment variable="tnextUsed"
            value="H((tnextIdeal - t) / t) * tnextIdeal
                   + H((t - tnextIdeal) / t) * (t + SMALL_TIME)"/>
        <StateAssignment variable="tsince" value="0"/>
        <EventOut port="spike"/>
      </OnCondition>
    </Dynamics>
  </ComponentType>
</Lems>
