"""What is particular to the Python package: arrays, signals, pyNeuroML's runner and plots."""

import gc
import os
import re
import signal
import threading

import numpy as np
import pacemakers as model
import pytest
from conftest import ROOT
from matplotlib import image, pyplot

import clsnn
import neuroml
from clsnn import library, plot, simulation

OUTPUTS = f"""{model.trace_file("traces.dat")}
  <EventOutputFile id="events" fileName="events.dat" format="ID_TIME">
    <EventSelection id="0" select="active[0]" eventPort="spike"/>
    <EventSelection id="1" select="silent[0]" eventPort="spike"/>
  </EventOutputFile>
  <Display id="d" title="Cost in $" timeScale="1ms" xmin="0" xmax="100" ymin="-80" ymax="0">
    <Line id="first" quantity="active[0]/v" scale="1mV" color="#ff0000" timeScale="1ms"/>
  </Display>"""


def letter_of(declaration):
    kinds = {r"const char \*\w*$": "s", r"\*|\[|_visitor|_progress": "p", "clsnn_status": "!"}
    kinds |= {"size_t": "z", "uint64_t": "u", "uint32_t": "w", "double": "d", "void": "", "": "i"}
    return next(letter for pattern, letter in kinds.items() if re.search(pattern, declaration))


def test_the_prototypes_and_enumerations_are_those_of_the_header():
    header = re.sub(r"(?s)/\*.*?\*/", "", (ROOT / "bindings" / "c" / "clsnn.h").read_text())
    declared = {}
    for result, name, arguments in re.findall(r"\nCLSNN_API ([^(]*)clsnn_(\w+)\(([^)]*)", header):
        letters = "".join(map(letter_of, arguments.split(",")))
        declared[name] = f"{letter_of(result)}:{letters[: -1 if 'status' in result else None]}"
    assert declared == library.PROTOTYPES
    numbers = re.findall(r"CLSNN_(\w+)", re.search(r"\{([^}]*)\} clsnn_number", header)[1])
    assert [name.lower() for name in numbers] == [one.name for one in simulation.Number]


def test_arrays_are_views_that_outlive_their_simulation(tmp_path):
    results = clsnn.run(model.write_network(tmp_path), duration=0.1, dt="0.01ms")
    voltage, times = results["active[1]/v"], results.spikes["active"][1]
    assert not voltage.flags.owndata and not times.flags.owndata
    del results
    gc.collect()
    clsnn.run(tmp_path / "net.nml", duration=0.1, dt="0.01ms", set={"pacemaker/tau": 0.001})
    model.assert_first_interval(voltage)
    model.assert_spike_times(times)
    assert model.listing(tmp_path) == ["net.nml"]


def test_a_libneuroml_document_runs():
    document = neuroml.NeuroMLDocument(id="document")
    values = {"leak_reversal": "-50mV", "thresh": "-55mV", "reset": "-70mV", "tau": "30ms"}
    document.iaf_tau_cells.append(neuroml.IafTauCell(id="cell", **values))
    population = neuroml.Population(id="cells", component="cell", size=2)
    document.networks.append(neuroml.Network(id="net", populations=[population]))
    model.assert_spike_times(clsnn.run(document, duration=0.1, dt=model.DT).spikes["cells"][1])


def test_an_error_has_its_kind_file_and_line(tmp_path):
    path = model.write_network(tmp_path, model.NETWORK.replace("30ms", "30mV"))
    with pytest.raises(clsnn.ModelError, match="net.nml:2: "):
        clsnn.run(path)
    with pytest.raises(OSError, match="absent.nml"):
        clsnn.run(tmp_path / "absent.nml")
    with pytest.raises(ValueError, match="did you mean 'duration'"):
        clsnn.run(path, duraton=1)


@pytest.fixture
def endless(tmp_path):
    options = {"duration": "20000s", "dt": model.DT, "record_interval": "100s"}
    loaded = clsnn.Simulation(model.write_network(tmp_path), **options)
    loaded.advance(model.DT)
    return loaded


def test_ctrl_c_stops_a_run_which_can_go_on(endless):
    """The timer's thread can only fire if the run has released the GIL."""
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        endless.run()
    stopped = endless.time
    assert 0 < stopped < 20000
    times = endless.advance(1).spikes["active"][0]
    assert times[0] > stopped and np.diff(times) == pytest.approx(model.PERIOD, abs=2 * model.DT)


def test_progress_is_told_and_may_raise(endless):
    fractions = []

    def listen(fraction):
        fractions.append(fraction)
        if len(fractions) == 4:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        endless.run(listen)
    assert fractions == sorted(fractions) and 0 < fractions[-1] < 1


def test_the_bar_shows_when_asked_for(endless, capsys, monkeypatch):
    monkeypatch.setattr("clsnn.progress._QUIET_SECONDS", 0)
    endless.advance(1)
    assert capsys.readouterr().err == ""
    endless.advance(1, progress=True)
    assert "left" in capsys.readouterr().err


def test_the_runner_returns_what_pyneuroml_does(tmp_path):
    name = model.write_simulation(tmp_path, OUTPUTS).name
    assert clsnn.run_lems_with_clsnn(name, exec_in_dir=tmp_path, nogui=True) is True
    traces, events = clsnn.run_lems_with_clsnn(
        name, exec_in_dir=tmp_path, load_saved_data=True, reload_events=True, cleanup=True
    )
    assert list(traces) == ["t", "silent[0]/v", "active[1]/v"] and len(traces["t"]) == model.ROWS
    model.assert_first_interval(traces["active[1]/v"])
    model.assert_spike_times(events["active[0]"])
    assert events["silent[0]"] == []
    assert model.listing(tmp_path) == ["net.nml", "sim.xml"]
    assert clsnn.run_lems_with_clsnn(tmp_path / "absent.xml", exit_on_fail=False) is False
    with pytest.raises(SystemExit, match="absent.xml"):
        clsnn.run_lems_with_clsnn(tmp_path / "absent.xml")


def test_a_plot_has_raster_rates_displays_and_traces(clsnn_run, tmp_path, monkeypatch):
    clsnn_run(model.write_simulation(tmp_path, OUTPUTS), "--sweep", "pacemaker/tau=10ms:30ms:2")
    raster, rates, display, _, traces = plot.plot(tmp_path / "sim.nwb", variant=1).axes
    model.assert_spike_times(raster.lines[0].get_xdata()[:3] * 1e-3)
    assert rates.patches[0].get_data().values.mean() == pytest.approx(30)
    assert display.get_title() == "Cost in $" and display.lines[0].get_color() == "#ff0000"
    assert min(display.lines[0].get_ydata()) == pytest.approx(-70)
    assert {line.get_label() for line in traces.lines} <= {"silent[0]/v", "active[1]/v"}
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", ["clsnn-plot", "sim.nwb", "-o", "sim.png"])
    plot.main()
    assert image.imread("sim.png").std() > 0
    monkeypatch.setattr("sys.argv", ["clsnn-plot", "sim.nwb", "--variant", "2"])
    with pytest.raises(SystemExit, match="sim.nwb: it has no variant 2"):
        plot.main()
    pyplot.close("all")
