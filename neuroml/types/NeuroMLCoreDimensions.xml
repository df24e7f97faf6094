<Lems>
  <!-- Each dimension with its units. A value in SI is (number + offset) * scale * 10^power. -->

  <!-- ===== Time and space ===== -->

  <Dimension name="time" t="1"/>
  <Unit symbol="ms" dimension="time" power="-3"/>
  <Unit symbol="s" dimension="time" power="0"/>
  <Unit symbol="min" dimension="time" scale="60"/>
  <Unit symbol="hour" dimension="time" scale="3600"/>

  <!-- The standard rounds 1/60 and 1/3600 like this. -->
  <Dimension name="per_time" t="-1"/>
  <Unit symbol="per_ms" dimension="per_time" power="3"/>
  <Unit symbol="per_s" dimension="per_time" power="0"/>
  <Unit symbol="Hz" dimension="per_time" power="0"/>
  <Unit symbol="per_min" dimension="per_time" scale="0.01666666667"/>
  <Unit symbol="per_hour" dimension="per_time" scale="0.00027777777778"/>

  <Dimension name="length" l="1"/>
  <Unit symbol="um" dimension="length" power="-6"/>
  <Unit symbol="cm" dimension="length" power="-2"/>
  <Unit symbol="m" dimension="length" power="0"/>

  <Dimension name="area" l="2"/>
  <Unit symbol="um2" dimension="area" power="-12"/>
  <Unit symbol="cm2" dimension="area" power="-4"/>
  <Unit symbol="m2" dimension="area" power="0"/>

  <Dimension name="volume" l="3"/>
  <Unit symbol="um3" dimension="volume" power="-18"/>
  <Unit symbol="cm3" dimension="volume" power="-6"/>
  <Unit symbol="litre" dimension="volume" power="-3"/>
  <Unit symbol="m3" dimension="volume" power="0"/>

  <!-- ===== Circuits ===== -->

  <Dimension name="current" i="1"/>
  <Unit symbol="pA" dimension="current" power="-12"/>
  <Unit symbol="nA" dimension="current" power="-9"/>
  <Unit symbol="uA" dimension="current" power="-6"/>
  <Unit symbol="A" dimension="current" power="0"/>

  <Dimension name="charge" t="1" i="1"/>
  <Unit symbol="e" dimension="charge" scale="1.602176634e-19"/>
  <Unit symbol="C" dimension="charge" power="0"/>

  <Dimension name="voltage" m="1" l="2" t="-3" i="-1"/>
  <Unit symbol="mV" dimension="voltage" power="-3"/>
  <Unit symbol="V" dimension="voltage" power="0"/>

  <Dimension name="per_voltage" m="-1" l="-2" t="3" i="1"/>
  <Unit symbol="per_mV" dimension="per_voltage" power="3"/>
  <Unit symbol="per_V" dimension="per_voltage" power="0"/>

  <Dimension name="resistance" m="1" l="2" t="-3" i="-2"/>
  <Unit symbol="ohm" dimension="resistance" power="0"/>
  <Unit symbol="kohm" dimension="resistance" power="3"/>
  <Unit symbol="Mohm" dimension="resistance" power="6"/>

  <Dimension name="conductance" m="-1" l="-2" t="3" i="2"/>
  <Unit symbol="pS" dimension="conductance" power="-12"/>
  <Unit symbol="nS" dimension="conductance" power="-9"/>
  <Unit symbol="uS" dimension="conductance" power="-6"/>
  <Unit symbol="mS" dimension="conductance" power="-3"/>
  <Unit symbol="S" dimension="conductance" power="0"/>

  <Dimension name="conductance_per_voltage" m="-2" l="-4" t="6" i="3"/>
  <Unit symbol="nS_per_mV" dimension="conductance_per_voltage" power="-6"/>
  <Unit symbol="S_per_V" dimension="conductance_per_voltage" power="0"/>

  <Dimension name="capacitance" m="-1" l="-2" t="4" i="2"/>
  <Unit symbol="pF" dimension="capacitance" power="-12"/>
  <Unit symbol="nF" dimension="capacitance" power="-9"/>
  <Unit symbol="uF" dimension="capacitance" power="-6"/>
  <Unit symbol="F" dimension="capacitance" power="0"/>

  <!-- ===== Membrane and cytoplasm ===== -->

  <Dimension name="currentDensity" l="-2" i="1"/>
  <Unit symbol="uA_per_cm2" dimension="currentDensity" power="-2"/>
  <Unit symbol="mA_per_cm2" dimension="currentDensity" power="1"/>
  <Unit symbol="A_per_m2" dimension="currentDensity" power="0"/>

  <Dimension name="conductanceDensity" m="-1" l="-4" t="3" i="2"/>
  <Unit symbol="uS_per_cm2" dimension="conductanceDensity" power="-2"/>
  <Unit symbol="mS_per_cm2" dimension="conductanceDensity" power="1"/>
  <Unit symbol="S_per_cm2" dimension="conductanceDensity" power="4"/>
  <Unit symbol="S_per_m2" dimension="conductanceDensity" power="0"/>

  <Dimension name="specificCapacitance" m="-1" l="-4" t="4" i="2"/>
  <Unit symbol="uF_per_cm2" dimension="specificCapacitance" power="-2"/>
  <Unit symbol="F_per_m2" dimension="specificCapacitance" power="0"/>

  <Dimension name="permeability" l="1" t="-1"/>
  <Unit symbol="um_per_ms" dimension="permeability" power="-3"/>
  <Unit symbol="cm_per_s" dimension="permeability" power="-2"/>
  <Unit symbol="cm_per_ms" dimension="permeability" power="1"/>
  <Unit symbol="m_per_s" dimension="permeability" power="0"/>

  <!-- These exponents are the standard's, although an ohm metre has m=1 and l=3. -->
  <Dimension name="resistivity" m="2" l="2" t="-3" i="-2"/>
  <Unit symbol="ohm_cm" dimension="resistivity" power="-2"/>
  <Unit symbol="kohm_cm" dimension="resistivity" power="1"/>
  <Unit symbol="ohm_m" dimension="resistivity" power="0"/>

  <!-- ===== Chemistry ===== -->

  <Dimension name="temperature" k="1"/>
  <Unit symbol="K" dimension="temperature" power="0"/>
  <Unit symbol="degC" dimension="temperature" offset="273.15"/>

  <Dimension name="substance" n="1"/>
  <Unit symbol="mol" dimension="substance" power="0"/>

  <Dimension name="concentration" l="-3" n="1"/>
  <Unit symbol="mM" dimension="concentration" power="0"/>
  <Unit symbol="M" dimension="concentration" power="3"/>
  <Unit symbol="mol_per_m3" dimension="concentration" power="0"/>
  <Unit symbol="mol_per_cm3" dimension="concentration" power="6"/>

  <Dimension name="charge_per_mole" t="1" i="1" n="-1"/>
  <Unit symbol="pC_per_umol" dimension="charge_per_mole" power="-6"/>
  <Unit symbol="C_per_mol" dimension="charge_per_mole" power="0"/>
  <Unit symbol="nA_ms_per_amol" dimension="charge_per_mole" power="6"/>

  <Dimension name="idealGasConstantDims" m="1" l="2" t="-2" k="-1" n="-1"/>
  <Unit symbol="fJ_per_K_per_umol" dimension="idealGasConstantDims" power="-9"/>
  <Unit symbol="J_per_K_per_mol" dimension="idealGasConstantDims" power="0"/>

  <Dimension name="rho_factor" l="-1" t="-1" i="-1" n="1"/>
  <Unit symbol="mol_per_m_per_A_per_s" dimension="rho_factor" power="0"/>
  <Unit symbol="umol_per_cm_per_nA_per_ms" dimension="rho_factor" power="8"/>
  <Unit symbol="mol_per_cm_per_uA_per_ms" dimension="rho_factor" power="11"/>
</Lems>
