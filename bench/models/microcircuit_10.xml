<Lems>
  <!-- The cortical microcircuit of Potjans and Diesmann (2014), with a tenth of the cells and inputs. -->
  <Target component="run"/>
  <Include file="clsnn.xml"/>
  <Include file="Simulation.xml"/>
  <Include file="../cells/coba.xml"/>

  <drivenIafCell id="lif" C="250pF" gLeak="25nS" eLeak="-65mV" drive="0pA"
      thresh="-50mV" reset="-65mV" refract="2ms"/>
  <expCurrentSynapse id="psc" ibase="277.648pA" tauDecay="0.5ms"/>
  <Component id="L23E_lif" extends="lif" drive="29.03pA"/>
  <Component id="L23I_lif" extends="lif" drive="112.36pA"/>
  <Component id="L4E_lif" extends="lif" drive="112.96pA"/>
  <Component id="L4I_lif" extends="lif" drive="114.98pA"/>
  <Component id="L5E_lif" extends="lif" drive="125.41pA"/>
  <Component id="L5I_lif" extends="lif" drive="151.67pA"/>
  <Component id="L6E_lif" extends="lif" drive="43.84pA"/>
  <Component id="L6I_lif" extends="lif" drive="153.69pA"/>
  <poissonDrive id="L23E_background" rate="1280Hz" synapse="psc"/>
  <poissonDrive id="L23I_background" rate="1200Hz" synapse="psc"/>
  <poissonDrive id="L4E_background" rate="1680Hz" synapse="psc"/>
  <poissonDrive id="L4I_background" rate="1520Hz" synapse="psc"/>
  <poissonDrive id="L5E_background" rate="1600Hz" synapse="psc"/>
  <poissonDrive id="L5I_background" rate="1520Hz" synapse="psc"/>
  <poissonDrive id="L6E_background" rate="2320Hz" synapse="psc"/>
  <poissonDrive id="L6I_background" rate="1680Hz" synapse="psc"/>

  <network id="microcircuit_10">
    <variedPopulation id="L23E" component="L23E_lif" size="2068">
      <normal variable="v" mean="-58mV" sd="10mV"/>
    </variedPopulation>
    <populationInput id="L23E_input" population="L23E" component="L23E_background"/>
    <variedPopulation id="L23I" component="L23I_lif" size="583">
      <normal variable="v" mean="-58mV" sd="10mV"/>
    </variedPopulation>
    <populationInput id="L23I_input" population="L23I" component="L23I_background"/>
    <variedPopulation id="L4E" component="L4E_lif" size="2192">
      <normal variable="v" mean="-58mV" sd="10mV"/>
    </variedPopulation>
    <populationInput id="L4E_input" population="L4E" component="L4E_background"/>
    <variedPopulation id="L4I" component="L4I_lif" size="548">
      <normal variable="v" mean="-58mV" sd="10mV"/>
    </variedPopulation>
    <populationInput id="L4I_input" population="L4I" component="L4I_background"/>
    <variedPopulation id="L5E" component="L5E_lif" size="485">
      <normal variable="v" mean="-58mV" sd="10mV"/>
    </variedPopulation>
    <populationInput id="L5E_input" population="L5E" component="L5E_background"/>
    <variedPopulation id="L5I" component="L5I_lif" size="106">
      <normal variable="v" mean="-58mV" sd="10mV"/>
    </variedPopulation>
    <populationInput id="L5I_input" population="L5I" component="L5I_background"/>
    <variedPopulation id="L6E" component="L6E_lif" size="1440">
      <normal variable="v" mean="-58mV" sd="10mV"/>
    </variedPopulation>
    <populationInput id="L6E_input" population="L6E" component="L6E_background"/>
    <variedPopulation id="L6I" component="L6I_lif" size="295">
      <normal variable="v" mean="-58mV" sd="10mV"/>
    </variedPopulation>
    <populationInput id="L6I_input" population="L6I" component="L6I_background"/>
    <ruleProjection id="L23E_L23E" presynapticPopulation="L23E" postsynapticPopulation="L23E"
        synapse="psc">
      <fixedTotalNumber number="454998" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L23I_L23E" presynapticPopulation="L23I" postsynapticPopulation="L23E"
        synapse="psc">
      <fixedTotalNumber number="223236" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L4E_L23E" presynapticPopulation="L4E" postsynapticPopulation="L23E"
        synapse="psc">
      <fixedTotalNumber number="202536" repeats="true"/>
      <normal variable="weight" mean="2" sd="0.2" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L4I_L23E" presynapticPopulation="L4I" postsynapticPopulation="L23E"
        synapse="psc">
      <fixedTotalNumber number="96709" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L5E_L23E" presynapticPopulation="L5E" postsynapticPopulation="L23E"
        synapse="psc">
      <fixedTotalNumber number="32936" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L6E_L23E" presynapticPopulation="L6E" postsynapticPopulation="L23E"
        synapse="psc">
      <fixedTotalNumber number="22714" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L23E_L23I" presynapticPopulation="L23E" postsynapticPopulation="L23I"
        synapse="psc">
      <fixedTotalNumber number="174437" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L23I_L23I" presynapticPopulation="L23I" postsynapticPopulation="L23I"
        synapse="psc">
      <fixedTotalNumber number="50188" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L4E_L23I" presynapticPopulation="L4E" postsynapticPopulation="L23I"
        synapse="psc">
      <fixedTotalNumber number="41053" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L4I_L23I" presynapticPopulation="L4I" postsynapticPopulation="L23I"
        synapse="psc">
      <fixedTotalNumber number="16901" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L5E_L23I" presynapticPopulation="L5E" postsynapticPopulation="L23I"
        synapse="psc">
      <fixedTotalNumber number="22212" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L6E_L23I" presynapticPopulation="L6E" postsynapticPopulation="L23I"
        synapse="psc">
      <fixedTotalNumber number="3535" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L23E_L4E" presynapticPopulation="L23E" postsynapticPopulation="L4E"
        synapse="psc">
      <fixedTotalNumber number="35037" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L23I_L4E" presynapticPopulation="L23I" postsynapticPopulation="L4E"
        synapse="psc">
      <fixedTotalNumber number="7566" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L4E_L4E" presynapticPopulation="L4E" postsynapticPopulation="L4E"
        synapse="psc">
      <fixedTotalNumber number="244828" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L4I_L4E" presynapticPopulation="L4I" postsynapticPopulation="L4E"
        synapse="psc">
      <fixedTotalNumber number="174136" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L5E_L4E" presynapticPopulation="L5E" postsynapticPopulation="L4E"
        synapse="psc">
      <fixedTotalNumber number="7145" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L5I_L4E" presynapticPopulation="L5I" postsynapticPopulation="L4E"
        synapse="psc">
      <fixedTotalNumber number="70" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L6E_L4E" presynapticPopulation="L6E" postsynapticPopulation="L4E"
        synapse="psc">
      <fixedTotalNumber number="146244" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L23E_L4I" presynapticPopulation="L23E" postsynapticPopulation="L4I"
        synapse="psc">
      <fixedTotalNumber number="81143" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L23I_L4I" presynapticPopulation="L23I" postsynapticPopulation="L4I"
        synapse="psc">
      <fixedTotalNumber number="928" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L4E_L4I" presynapticPopulation="L4E" postsynapticPopulation="L4I"
        synapse="psc">
      <fixedTotalNumber number="99335" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L4I_L4I" presynapticPopulation="L4I" postsynapticPopulation="L4I"
        synapse="psc">
      <fixedTotalNumber number="52233" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L5E_L4I" presynapticPopulation="L5E" postsynapticPopulation="L4I"
        synapse="psc">
      <fixedTotalNumber number="878" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L6E_L4I" presynapticPopulation="L6E" postsynapticPopulation="L4I"
        synapse="psc">
      <fixedTotalNumber number="88109" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L23E_L5E" presynapticPopulation="L23E" postsynapticPopulation="L5E"
        synapse="psc">
      <fixedTotalNumber number="106136" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L23I_L5E" presynapticPopulation="L23I" postsynapticPopulation="L5E"
        synapse="psc">
      <fixedTotalNumber number="18171" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L4E_L5E" presynapticPopulation="L4E" postsynapticPopulation="L5E"
        synapse="psc">
      <fixedTotalNumber number="55078" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L4I_L5E" presynapticPopulation="L4I" postsynapticPopulation="L5E"
        synapse="psc">
      <fixedTotalNumber number="1519" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L5E_L5E" presynapticPopulation="L5E" postsynapticPopulation="L5E"
        synapse="psc">
      <fixedTotalNumber number="20407" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L5I_L5E" presynapticPopulation="L5I" postsynapticPopulation="L5E"
        synapse="psc">
      <fixedTotalNumber number="24079" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L6E_L5E" presynapticPopulation="L6E" postsynapticPopulation="L5E"
        synapse="psc">
      <fixedTotalNumber number="14390" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L23E_L5I" presynapticPopulation="L23E" postsynapticPopulation="L5I"
        synapse="psc">
      <fixedTotalNumber number="12414" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L23I_L5I" presynapticPopulation="L23I" postsynapticPopulation="L5I"
        synapse="psc">
      <fixedTotalNumber number="1694" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L4E_L5I" presynapticPopulation="L4E" postsynapticPopulation="L5I"
        synapse="psc">
      <fixedTotalNumber number="6077" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L4I_L5I" presynapticPopulation="L4I" postsynapticPopulation="L5I"
        synapse="psc">
      <fixedTotalNumber number="129" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L5E_L5I" presynapticPopulation="L5E" postsynapticPopulation="L5I"
        synapse="psc">
      <fixedTotalNumber number="3196" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L5I_L5I" presynapticPopulation="L5I" postsynapticPopulation="L5I"
        synapse="psc">
      <fixedTotalNumber number="4304" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L6E_L5I" presynapticPopulation="L6E" postsynapticPopulation="L5I"
        synapse="psc">
      <fixedTotalNumber number="1324" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L23E_L6E" presynapticPopulation="L23E" postsynapticPopulation="L6E"
        synapse="psc">
      <fixedTotalNumber number="46812" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L23I_L6E" presynapticPopulation="L23I" postsynapticPopulation="L6E"
        synapse="psc">
      <fixedTotalNumber number="5561" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L4E_L6E" presynapticPopulation="L4E" postsynapticPopulation="L6E"
        synapse="psc">
      <fixedTotalNumber number="67276" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L4I_L6E" presynapticPopulation="L4I" postsynapticPopulation="L6E"
        synapse="psc">
      <fixedTotalNumber number="13202" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L5E_L6E" presynapticPopulation="L5E" postsynapticPopulation="L6E"
        synapse="psc">
      <fixedTotalNumber number="41122" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L5I_L6E" presynapticPopulation="L5I" postsynapticPopulation="L6E"
        synapse="psc">
      <fixedTotalNumber number="3050" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L6E_L6E" presynapticPopulation="L6E" postsynapticPopulation="L6E"
        synapse="psc">
      <fixedTotalNumber number="83726" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L6I_L6E" presynapticPopulation="L6I" postsynapticPopulation="L6E"
        synapse="psc">
      <fixedTotalNumber number="108277" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L23E_L6I" presynapticPopulation="L23E" postsynapticPopulation="L6I"
        synapse="psc">
      <fixedTotalNumber number="22608" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L23I_L6I" presynapticPopulation="L23I" postsynapticPopulation="L6I"
        synapse="psc">
      <fixedTotalNumber number="172" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L4E_L6I" presynapticPopulation="L4E" postsynapticPopulation="L6I"
        synapse="psc">
      <fixedTotalNumber number="2200" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L4I_L6I" presynapticPopulation="L4I" postsynapticPopulation="L6I"
        synapse="psc">
      <fixedTotalNumber number="81" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L5E_L6I" presynapticPopulation="L5E" postsynapticPopulation="L6I"
        synapse="psc">
      <fixedTotalNumber number="4016" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L5I_L6I" presynapticPopulation="L5I" postsynapticPopulation="L6I"
        synapse="psc">
      <fixedTotalNumber number="252" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L6E_L6I" presynapticPopulation="L6E" postsynapticPopulation="L6I"
        synapse="psc">
      <fixedTotalNumber number="28884" repeats="true"/>
      <normal variable="weight" mean="1" sd="0.1" low="0"/>
      <normal variable="delay" mean="1.5ms" sd="0.75ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
    <ruleProjection id="L6I_L6I" presynapticPopulation="L6I" postsynapticPopulation="L6I"
        synapse="psc">
      <fixedTotalNumber number="13543" repeats="true"/>
      <normal variable="weight" mean="-4" sd="0.4" high="0"/>
      <normal variable="delay" mean="0.75ms" sd="0.375ms" low="0.05ms" high="6.4499ms"/>
    </ruleProjection>
  </network>

  <Simulation id="run" length="1s" step="0.1ms" target="microcircuit_10">
    <Meta for="clsnn" method="exact"/>
  </Simulation>
</Lems>
