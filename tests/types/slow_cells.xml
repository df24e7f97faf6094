<Lems>
  <!-- This cell counts time in seconds, so it needs a run of its own. -->

  <fitzHughNagumoCell id="fhn" I="0.8"/>

  <network id="net">
    <population id="pFhn" component="fhn" size="1"/>
  </network>

  <Simulation id="sim" target="net" length="80s" step="50ms" seed="7"/>
</Lems>
