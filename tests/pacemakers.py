"""A small model with known results, for the tests of the command and its output.

The cells of `active` rest above their threshold. They fire in the first step, and then whenever
they have relaxed from the reset up to the threshold. The cell of `silent` stays at rest.
"""

import math

import numpy as np

TAU, REST, THRESHOLD, RESET = 0.03, -0.05, -0.055, -0.07
PERIOD = TAU * math.log((REST - RESET) / (REST - THRESHOLD))
DURATION, DT = 0.1, 1e-5
ROWS = round(DURATION / DT) + 1
SPIKE_TIMES = DT + PERIOD * np.arange(3)
SPIKE_TOLERANCE = 4 * DT  # each interval is rounded to whole steps

NETWORK = """<neuroml xmlns="http://www.neuroml.org/schema/neuroml2" id="pacemakers">
  <iafTauCell id="pacemaker" leakReversal="-50mV" thresh="-55mV" reset="-70mV" tau="30ms"/>
  <iafTauCell id="resting" leakReversal="-50mV" thresh="-40mV" reset="-70mV" tau="30ms"/>
  <network id="net">
    <population id="active" component="pacemaker" size="2"/>
    <population id="silent" component="resting" size="1"/>
  </network>
</neuroml>
"""

TIMING = ("--duration", "100ms", "--dt", "0.01ms")


def write_network(folder, text=NETWORK):
    path = folder / "net.nml"
    path.write_text(text, encoding="utf-8")
    return path


def write_simulation(folder, outputs=""):
    """Writes the network and a LEMS file whose `outputs` start on line 7."""
    write_network(folder)
    path = folder / "sim.xml"
    path.write_text(f"""<Lems>
  <Target component="sim"/>
  <Include file="Cells.xml"/><Include file="Networks.xml"/><Include file="Simulation.xml"/>
  <Include file="net.nml"/>

  <Simulation id="sim" length="100ms" step="0.01ms" target="net">
    {outputs}
  </Simulation>
</Lems>
""")
    return path


def trace_file(name):
    return f"""<OutputFile id="traces" fileName="{name}">
      <OutputColumn id="a" quantity="silent[0]/v"/>
      <OutputColumn id="b" quantity="active[1]/v"/>
    </OutputFile>"""


def assert_first_interval(voltage, interval=DT):
    """Compares samples of an active cell with the exact solution between its first two spikes."""
    time = interval * np.arange(len(voltage))
    inside = (time > 3 * DT) & (time < PERIOD - 3 * DT)
    exact = REST + (RESET - REST) * np.exp(-(time[inside] - DT) / TAU)
    assert inside.sum() > 10
    np.testing.assert_allclose(np.asarray(voltage)[inside], exact, rtol=0, atol=1e-5)


def assert_spike_times(times):
    np.testing.assert_allclose(np.asarray(times), SPIKE_TIMES, rtol=0, atol=SPIKE_TOLERANCE)


def listing(folder):
    return sorted(path.name for path in folder.iterdir())
