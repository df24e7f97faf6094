<Lems>
  <!-- The cortical microcircuit of Potjans and Diesmann (2014), with constant currents as its drive. -->
  <Target component="run"/>
  <Include file="clsnn.xml"/>
  <Include file="Simulation.xml"/>
  <Include file="../cells/coba.xml"/>

  <drivenIafCell id="lif" C="250pF" gLeak="25nS" eLeak="-65mV" drive="0pA"
      thresh="-50mV" reset="-65mV" refract="2ms"/>
  <expCurrentSynapse id="psc" ibase="87.8pA" tauDecay="0.5ms"/>
  <Component id="L23E_lif" extends="lif" drive="561.92pA"/>
  <Component id="L23I_lif" extends="lif" drive="526.8pA"/>
  <Component id="L4E_lif" extends="lif" drive="737.52pA"/>
  <Component id="L4I_lif" extends="lif" drive="667.28pA"/>
  <Component id="L5E_lif" extends="lif" drive="702.4pA"/>
  <Component id="L5I_lif" extends="lif" drive="667.28pA"/>
  <Component id="L6E_lif" extends="lif" drive="1018.48pA"/>
  <Component id="L6I_lif" extends="lif" drive="737.52pA"/>

  <network id="microcircuit_dc">
    <variedPopulation id="L23E" component="L23E_lif" size="20683">
      <normal variable="v" mean="-58mV" sd="10mV"/>
    </variedPopulation>
    <variedPopulation id="L23I" component="L23I_lif" size="5834">
      <normal variable="v" mean="-58mV" sd="10mV"/>
    </variedPopulation>
    <variedPopulation id="L4E" component="L4E_lif" size="21915">
      <normal variable="v" mean="-58mV" sd="10mV"/>
    </variedPopulation>
    <variedPopulation id="L4I" component="L4I_lif" size="5479">
      <normal variable="v" mean="-58mV" sd="10mV"/>
    </variedPopulation>
    <variedPopulation id="L5E" component="L5E_lif" size="4850">
      <normal variable="v" mean="-58mV" sd="10mV"/>
    </variedPopulation>
    <variedPopulation id="L5I" component="L5I_lif" size="1065">
      <normal variable="v" mean="-58mV" sd="10mV"/>
    </variedPopulation>
    <variedPopulation id="L6E" component="L6E_lif" size="14395">
      <normal variable="v" mean="-58mV" sd="10mV"/>
    </variedPopulation>
    <variedPopulation id="L6I" component="L6I_lif" size="2948">
      <normal variable="v" mean="-58mV" sd="10mV"/>
    </variedPopulation>
    <ruleProjection id="L23E_L23E" presynapticPopulation="L23E" postsynapticPopulation="L23E"
        synapse="psc">
      <fixedTotalNumber number="45499806" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L23I_L23E" presynapticPopulation="L23I" postsynapticPopulation="L23E"
        synapse="psc">
      <fixedTotalNumber number="22323577" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L4E_L23E" presynapticPopulation="L4E" postsynapticPopulation="L23E"
        synapse="psc">
      <fixedTotalNumber number="20253647" repeats="true"/>
      <normal variable="weight" mean="2" sd="0.2" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L4I_L23E" presynapticPopulation="L4I" postsynapticPopulation="L23E"
        synapse="psc">
      <fixedTotalNumber number="9670918" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L5E_L23E" presynapticPopulation="L5E" postsynapticPopulation="L23E"
        synapse="psc">
      <fixedTotalNumber number="3293578" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L6E_L23E" presynapticPopulation="L6E" postsynapticPopulation="L23E"
        synapse="psc">
      <fixedTotalNumber number="2271404" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L23E_L23I" presynapticPopulation="L23E" postsynapticPopulation="L23I"
        synapse="psc">
      <fixedTotalNumber number="17443694" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L23I_L23I" presynapticPopulation="L23I" postsynapticPopulation="L23I"
        synapse="psc">
      <fixedTotalNumber number="5018763" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L4E_L23I" presynapticPopulation="L4E" postsynapticPopulation="L23I"
        synapse="psc">
      <fixedTotalNumber number="4105338" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L4I_L23I" presynapticPopulation="L4I" postsynapticPopulation="L23I"
        synapse="psc">
      <fixedTotalNumber number="1690074" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L5E_L23I" presynapticPopulation="L5E" postsynapticPopulation="L23I"
        synapse="psc">
      <fixedTotalNumber number="2221213" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L6E_L23I" presynapticPopulation="L6E" postsynapticPopulation="L23I"
        synapse="psc">
      <fixedTotalNumber number="353461" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L23E_L4E" presynapticPopulation="L23E" postsynapticPopulation="L4E"
        synapse="psc">
      <fixedTotalNumber number="3503670" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L23I_L4E" presynapticPopulation="L23I" postsynapticPopulation="L4E"
        synapse="psc">
      <fixedTotalNumber number="756562" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L4E_L4E" presynapticPopulation="L4E" postsynapticPopulation="L4E"
        synapse="psc">
      <fixedTotalNumber number="24482849" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L4I_L4E" presynapticPopulation="L4I" postsynapticPopulation="L4E"
        synapse="psc">
      <fixedTotalNumber number="17413576" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L5E_L4E" presynapticPopulation="L5E" postsynapticPopulation="L4E"
        synapse="psc">
      <fixedTotalNumber number="714524" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L5I_L4E" presynapticPopulation="L5I" postsynapticPopulation="L4E"
        synapse="psc">
      <fixedTotalNumber number="7003" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L6E_L4E" presynapticPopulation="L6E" postsynapticPopulation="L4E"
        synapse="psc">
      <fixedTotalNumber number="14624432" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L23E_L4I" presynapticPopulation="L23E" postsynapticPopulation="L4I"
        synapse="psc">
      <fixedTotalNumber number="8114254" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L23I_L4I" presynapticPopulation="L23I" postsynapticPopulation="L4I"
        synapse="psc">
      <fixedTotalNumber number="92832" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L4E_L4I" presynapticPopulation="L4E" postsynapticPopulation="L4I"
        synapse="psc">
      <fixedTotalNumber number="9933538" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L4I_L4I" presynapticPopulation="L4I" postsynapticPopulation="L4I"
        synapse="psc">
      <fixedTotalNumber number="5223272" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L5E_L4I" presynapticPopulation="L5E" postsynapticPopulation="L4I"
        synapse="psc">
      <fixedTotalNumber number="87836" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L6E_L4I" presynapticPopulation="L6E" postsynapticPopulation="L4I"
        synapse="psc">
      <fixedTotalNumber number="8810905" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L23E_L5E" presynapticPopulation="L23E" postsynapticPopulation="L5E"
        synapse="psc">
      <fixedTotalNumber number="10613575" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L23I_L5E" presynapticPopulation="L23I" postsynapticPopulation="L5E"
        synapse="psc">
      <fixedTotalNumber number="1817058" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L4E_L5E" presynapticPopulation="L4E" postsynapticPopulation="L5E"
        synapse="psc">
      <fixedTotalNumber number="5507804" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L4I_L5E" presynapticPopulation="L4I" postsynapticPopulation="L5E"
        synapse="psc">
      <fixedTotalNumber number="151900" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L5E_L5E" presynapticPopulation="L5E" postsynapticPopulation="L5E"
        synapse="psc">
      <fixedTotalNumber number="2040738" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L5I_L5E" presynapticPopulation="L5I" postsynapticPopulation="L5E"
        synapse="psc">
      <fixedTotalNumber number="2407889" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L6E_L5E" presynapticPopulation="L6E" postsynapticPopulation="L5E"
        synapse="psc">
      <fixedTotalNumber number="1438969" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L23E_L5I" presynapticPopulation="L23E" postsynapticPopulation="L5I"
        synapse="psc">
      <fixedTotalNumber number="1241436" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L23I_L5I" presynapticPopulation="L23I" postsynapticPopulation="L5I"
        synapse="psc">
      <fixedTotalNumber number="169424" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L4E_L5I" presynapticPopulation="L4E" postsynapticPopulation="L5I"
        synapse="psc">
      <fixedTotalNumber number="607667" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L4I_L5I" presynapticPopulation="L4I" postsynapticPopulation="L5I"
        synapse="psc">
      <fixedTotalNumber number="12851" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L5E_L5I" presynapticPopulation="L5E" postsynapticPopulation="L5I"
        synapse="psc">
      <fixedTotalNumber number="319602" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L5I_L5I" presynapticPopulation="L5I" postsynapticPopulation="L5I"
        synapse="psc">
      <fixedTotalNumber number="430444" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L6E_L5I" presynapticPopulation="L6E" postsynapticPopulation="L5I"
        synapse="psc">
      <fixedTotalNumber number="132414" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L23E_L6E" presynapticPopulation="L23E" postsynapticPopulation="L6E"
        synapse="psc">
      <fixedTotalNumber number="4681225" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L23I_L6E" presynapticPopulation="L23I" postsynapticPopulation="L6E"
        synapse="psc">
      <fixedTotalNumber number="556108" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L4E_L6E" presynapticPopulation="L4E" postsynapticPopulation="L6E"
        synapse="psc">
      <fixedTotalNumber number="6727570" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L4I_L6E" presynapticPopulation="L4I" postsynapticPopulation="L6E"
        synapse="psc">
      <fixedTotalNumber number="1320234" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L5E_L6E" presynapticPopulation="L5E" postsynapticPopulation="L6E"
        synapse="psc">
      <fixedTotalNumber number="4112225" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L5I_L6E" presynapticPopulation="L5I" postsynapticPopulation="L6E"
        synapse="psc">
      <fixedTotalNumber number="305029" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L6E_L6E" presynapticPopulation="L6E" postsynapticPopulation="L6E"
        synapse="psc">
      <fixedTotalNumber number="8372649" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L6I_L6E" presynapticPopulation="L6I" postsynapticPopulation="L6E"
        synapse="psc">
      <fixedTotalNumber number="10827677" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L23E_L6I" presynapticPopulation="L23E" postsynapticPopulation="L6I"
        synapse="psc">
      <fixedTotalNumber number="2260836" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L23I_L6I" presynapticPopulation="L23I" postsynapticPopulation="L6I"
        synapse="psc">
      <fixedTotalNumber number="17207" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L4E_L6I" presynapticPopulation="L4E" postsynapticPopulation="L6I"
        synapse="psc">
      <fixedTotalNumber number="220033" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L4I_L6I" presynapticPopulation="L4I" postsynapticPopulation="L6I"
        synapse="psc">
      <fixedTotalNumber number="8078" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L5E_L6I" presynapticPopulation="L5E" postsynapticPopulation="L6I"
        synapse="psc">
      <fixedTotalNumber number="401638" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L5I_L6I" presynapticPopulation="L5I" postsynapticPopulation="L6I"
        synapse="psc">
      <fixedTotalNumber number="25218" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L6E_L6I" presynapticPopulation="L6E" postsynapticPopulation="L6I"
        synapse="psc">
      <fixedTotalNumber number="2888426" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L6I_L6I" presynapticPopulation="L6I" postsynapticPopulation="L6I"
        synapse="psc">
      <fixedTotalNumber number="1354320" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
  </network>

  <Simulation id="run" length="1s" step="0.1ms" target="microcircuit_dc">
    <Meta for="clsnn" method="exact"/>
  </Simulation>
</Lems>
