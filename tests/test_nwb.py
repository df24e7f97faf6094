"""The NWB file, read back with the tools that users have."""

import json
import resource
from datetime import UTC, datetime

import neo
import numpy as np
import nwbinspector
import pacemakers as model
import pynapple
import pynwb
import pytest

pytestmark = [
    pytest.mark.filterwarnings("ignore:.*no cached namespace"),
    pytest.mark.filterwarnings("ignore:Metadata name 'index'"),
]


@pytest.fixture
def run_network(clsnn_run, tmp_path):
    """Runs the bare network, and gives the path of its output once that has been validated."""

    def run(*flags, text=model.NETWORK):
        clsnn_run(model.write_network(tmp_path, text), *model.TIMING, *flags)
        assert pynwb.validate(path=tmp_path / "net.nwb") == []
        return str(tmp_path / "net.nwb")

    return run


def trace(nwb, path):
    place = nwb.analysis["traces"].to_dataframe().set_index("path").loc[path]
    return nwb.acquisition[place["series"]].data[:, place["column"]]


@pytest.mark.parametrize(("precision", "dtype"), [("double", "f8"), ("single", "f4")])
def test_pynwb_reads_traces(run_network, precision, dtype):
    with pynwb.NWBHDF5IO(run_network("--precision", precision)) as io:
        nwb = io.read()
        series = nwb.acquisition["active.v"]
        assert (series.unit, series.conversion, series.starting_time) == ("volts", 1, 0)
        assert series.rate == pytest.approx(1 / model.DT)
        assert (series.data.shape, series.data.dtype) == ((model.ROWS, 2), dtype)
        model.assert_first_interval(trace(nwb, "active[1]/v"))
        np.testing.assert_allclose(trace(nwb, "silent[0]/v"), model.REST, rtol=1e-6)


def test_pynwb_reads_spikes(run_network):
    with pynwb.NWBHDF5IO(run_network()) as io:
        units = io.read().units.to_dataframe().set_index(["population", "index"])
    assert sorted(units.index) == [("active", 0), ("active", 1), ("silent", 0)]
    model.assert_spike_times(units.spike_times["active", 1])
    assert len(units.spike_times["silent", 0]) == 0
    np.testing.assert_allclose(units.obs_intervals["silent", 0], [[0, model.DURATION]])


def read_with_neo(path):
    (block,) = neo.io.NWBIO(path, "r").read_all_blocks()
    return block.segments[0]


def test_neo_reads_traces_and_spikes(run_network):
    segment = read_with_neo(run_network())
    (signal,) = [signal for signal in segment.analogsignals if signal.name == "active.v"]
    model.assert_first_interval(signal.rescale("V").magnitude[:, 0])
    model.assert_spike_times(segment.spiketrains[0].rescale("s").magnitude)


def test_pynapple_reads_traces_and_spikes(run_network):
    data = pynapple.load_file(run_network())
    model.assert_first_interval(data["active.v"].values[:, 0])
    model.assert_spike_times(data["units"][0].times())
    assert list(data["units"].get_info("population")) == ["active", "active", "silent"]


def test_a_run_without_spikes_loads(run_network):
    path = run_network(text=model.NETWORK.replace("-55mV", "-45mV"))
    assert [len(train) for train in read_with_neo(path).spiketrains] == [0, 0, 0]
    np.testing.assert_allclose(pynapple.load_file(path)["active.v"].values, model.REST)


def test_record_interval(run_network):
    with pynwb.NWBHDF5IO(run_network("--record-interval", "1ms")) as io:
        series = io.read().acquisition["active.v"]
        assert (series.rate, len(series.data)) == (pytest.approx(1000), 101)
        model.assert_first_interval(series.data[:, 0], 1e-3)


def test_provenance(clsnn_run, tmp_path):
    main = model.write_simulation(tmp_path, model.trace_file("v.dat"))
    clsnn_run(main, "--seed", 77, "--method", "euler", "--report", "report.json")
    report = json.loads((tmp_path / "report.json").read_text())
    with pynwb.NWBHDF5IO(tmp_path / "sim.nwb") as io:
        nwb = io.read()
        assert nwb.source_script == main.read_text()
        assert nwb.analysis["run"].to_dataframe().loc[0].to_dict() == {
            "version": clsnn_run("--version").stdout.split()[1],
            "device": report["device"],
            "precision": report["precision"],
            "method": "euler",
            "seed": 77,
            "dt": pytest.approx(model.DT),
            "duration": pytest.approx(model.DURATION),
        }
        sources = nwb.analysis["sources"].to_dataframe()
    assert list(sources.path) == [str(main), str(tmp_path / "net.nml")]
    assert bytes(sources.content[1]) == model.NETWORK.encode()


def test_a_source_in_another_encoding_is_kept_as_it_is(clsnn_run, tmp_path):
    source = model.NETWORK.encode("utf-16")
    (tmp_path / "net.nml").write_bytes(source)
    clsnn_run("net.nml", *model.TIMING)
    with pynwb.NWBHDF5IO(tmp_path / "net.nwb") as io:
        assert bytes(io.read().analysis["sources"]["content"][0]) == source


def test_an_experiments_file_is_never_replaced(clsnn_run, tmp_path):
    path = tmp_path / "net.nwb"
    with pynwb.NWBHDF5IO(path, "w") as io:
        io.write(pynwb.NWBFile("an experiment", "mouse 1", datetime.now(UTC)))
    before = path.read_bytes()
    result = clsnn_run(model.write_network(tmp_path), check=False)
    assert result.returncode == 1
    assert "clsnn did not write it" in result.stderr
    assert path.read_bytes() == before


def test_a_full_disk_keeps_the_earlier_result(run_network, clsnn_run, tmp_path):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (8 << 20, 8 << 20))

    run_network()
    before = (tmp_path / "net.nwb").read_bytes()
    result = clsnn_run("net.nml", "--duration", "20s", check=False, preexec_fn=limit_file_size)
    assert result.returncode == 1
    assert result.stderr.endswith("cannot write 'net.nwb': File too large\n")
    assert (tmp_path / "net.nwb").read_bytes() == before
    assert model.listing(tmp_path) == ["net.nml", "net.nwb"]


METADATA = {
    "experimenter": ["Cajal, Santiago"],
    "institution": "Universidad de València",
    "keywords": ["pacemaker"],
    "experiment_description": "Three cells",
    "subject": {"subject_id": "model1", "species": "Mus musculus", "sex": "U", "age": "P90D"},
}


@pytest.mark.parametrize("flags", [[], ["--sweep", "pacemaker/tau=10ms:30ms:2"]])
def test_metadata_satisfies_dandi(run_network, tmp_path, flags):
    (tmp_path / "facts.json").write_text(json.dumps(METADATA, ensure_ascii=False), "utf-8-sig")
    facts = ["--experimenter", "Golgi, Camillo", "--subject", "sex=F", "--description", "A trial"]
    path = run_network("--metadata", "facts.json", *facts, *flags)
    with pynwb.NWBHDF5IO(path) as io:
        nwb = io.read()
        assert list(nwb.experimenter) == ["Cajal, Santiago", "Golgi, Camillo"]
        assert (nwb.institution, nwb.session_description) == (METADATA["institution"], "A trial")
        assert (nwb.subject.species, nwb.subject.sex) == ("Mus musculus", "F")
    findings = nwbinspector.inspect_nwbfile(path, config=nwbinspector.load_config("dandi"))
    assert [one for one in findings if one.importance.name != "BEST_PRACTICE_SUGGESTION"] == []


def test_misspelt_metadata_is_refused(clsnn_run, tmp_path):
    result = clsnn_run(model.write_network(tmp_path), "--subject", "specis=x", check=False)
    assert result.returncode != 0 and "did you mean 'species'" in result.stderr
