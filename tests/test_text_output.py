"""The text files of a LEMS simulation."""

import numpy as np
import pacemakers as model
import pynwb
import pytest


def event_file(layout, cells):
    selections = "".join(
        f'<EventSelection id="{number}" select="{cell}" eventPort="spike"/>'
        for number, cell in cells.items()
    )
    return f"""<EventOutputFile id="events" fileName="spikes.txt" format="{layout}">
      {selections}
    </EventOutputFile>"""


def test_traces(clsnn_run, tmp_path):
    clsnn_run(model.write_simulation(tmp_path, model.trace_file("new/folder/v.dat")))
    path = tmp_path / "new" / "folder" / "v.dat"
    assert path.read_text().startswith("0\t-0.05\t-0.05\t\n1e-05\t")
    time, silent, active = np.loadtxt(path, unpack=True)
    np.testing.assert_allclose(time, model.DT * np.arange(model.ROWS), rtol=1e-12)
    assert set(silent) == {model.REST}
    model.assert_first_interval(active)
    with pynwb.NWBHDF5IO(tmp_path / "sim.nwb") as io:
        stored = io.read().acquisition["active.v"].data[:, -1]
    np.testing.assert_array_equal(active.astype("f4"), stored.astype("f4"))


@pytest.mark.parametrize("layout", ["TIME_ID", "ID_TIME"])
def test_events(clsnn_run, tmp_path, layout):
    cells = {7: "active[1]", 8: "silent[0]", 3: "active[0]"}
    clsnn_run(model.write_simulation(tmp_path, event_file(layout, cells)))
    table = np.loadtxt(tmp_path / "spikes.txt", delimiter="\t", unpack=True)
    columns = dict(zip(layout.split("_"), table, strict=True))
    assert list(columns["ID"]) == [7, 3] * 3
    model.assert_spike_times(columns["TIME"][::2])


def test_an_event_file_exists_without_spikes(clsnn_run, tmp_path):
    clsnn_run(model.write_simulation(tmp_path, event_file("TIME_ID", {0: "silent[0]"})))
    assert (tmp_path / "spikes.txt").read_text() == ""


def test_names_are_relative_to_the_working_directory(clsnn_run, tmp_path):
    (tmp_path / "model").mkdir()
    clsnn_run(model.write_simulation(tmp_path / "model", model.trace_file("v.dat")))
    assert model.listing(tmp_path) == ["model", "sim.nwb", "v.dat"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("../v.dat", "outside"),
        ("{parent}/v.dat", "outside"),
        ("link/v.dat", "outside"),
        ("net.nml", "model's own"),
        ("sim.nwb", "NWB"),
    ],
)
def test_forbidden_names(clsnn_run, tmp_path, name, cause):
    work = tmp_path / "work"
    work.mkdir()
    (work / "link").symlink_to(tmp_path)
    model.write_simulation(work, model.trace_file(name.format(parent=tmp_path)))
    result = clsnn_run("sim.xml", cwd=work, check=False)
    assert result.returncode == 1
    assert "sim.xml:7: " in result.stderr and cause in result.stderr
    assert model.listing(tmp_path) == ["work"]
    assert model.listing(work) == ["link", "net.nml", "sim.xml"]
    assert (work / "net.nml").read_text() == model.NETWORK
