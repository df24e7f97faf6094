"""The flags, messages and exit status of clsnn-run."""

import json
import os
import pty
import signal
import subprocess
import time

import h5py
import neuroml.loaders
import neuroml.writers
import pacemakers as model
import pytest
from conftest import PROGRAM


@pytest.fixture
def network(tmp_path):
    return model.write_network(tmp_path).name


def test_help_states_the_defaults(clsnn_run):
    text = clsnn_run("--help").stdout
    assert all(default in text for default in ("1s", "0.025ms", "1234"))


def test_list_devices(clsnn_run):
    assert clsnn_run("--list-devices").stdout.startswith("0: ")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ([], "no model file"),
        (["net.nml", "net.nml"], "more than one"),
        (["net.nml", "--durations", "1s"], "--durations"),
        (["net.nml", "--duration", "soon"], "soon"),
        (["net.nml", "--precision", "half"], "half"),
        (["net.nml", "--check", "--list-paths"], "only one of"),
        (["net.nml", "--device", "abacus"], "abacus"),
        (["net.nml", "--report", "missing/report.json"], "missing/report.json"),
        (["net.nml", "--report", "net.nml"], "cannot write the report"),
        (["absent.nml"], "absent.nml"),
    ],
)
def test_bad_arguments(clsnn_run, network, tmp_path, args, cause):
    result = clsnn_run(*args, check=False)
    assert result.returncode in (1, 2)
    assert cause in result.stderr
    assert model.listing(tmp_path) == [network]


def test_a_bad_model_gets_file_line_and_near_match(clsnn_run, tmp_path):
    model.write_network(
        tmp_path, model.NETWORK.replace('component="resting"', 'component="restin"')
    )
    result = clsnn_run("net.nml", check=False)
    assert result.returncode == 1
    assert "net.nml:6: " in result.stderr and "did you mean 'resting'" in result.stderr
    assert model.listing(tmp_path) == ["net.nml"]


def test_summary_and_report_with_defaults(clsnn_run, network, tmp_path):
    summary = clsnn_run(network, "--report", "report.json").stdout
    report = json.loads((tmp_path / "report.json").read_text())
    assert "1 s in steps of 0.025 ms" in summary and "seed 1234" in summary
    assert report.pop("device") in summary
    assert report.pop("precision") in summary
    assert report.pop("device_bytes") > 0
    seconds = report.pop("seconds")
    assert list(seconds) == ["load", "compile", "build", "run", "write"]
    assert min(seconds.values()) > 0
    spikes = 1 + int(1 / model.PERIOD)
    assert report == {
        "cells": 3,
        "compartments": 3,
        "synapses": 0,
        "spikes": 2 * spikes,
        "simulated_s": pytest.approx(1),
        "rates_hz": {"active": pytest.approx(spikes), "silent": 0},
    }


def test_flags_outrank_recommended_properties(clsnn_run, tmp_path):
    properties = """<network id="net">
      <property tag="recommended_dt_ms" value="0.05"/>
      <property tag="recommended_duration_ms" value="30"/>"""
    model.write_network(tmp_path, model.NETWORK.replace('<network id="net">', properties))
    assert "30 ms in steps of 0.05 ms" in clsnn_run("net.nml", "--check").stdout
    assert "30 ms in steps of 0.1 ms" in clsnn_run("net.nml", "--check", "--dt", "0.1ms").stdout


def test_quiet(clsnn_run, network, tmp_path):
    result = clsnn_run(network, "--quiet", "-o", "new/résultat 1.nwb")
    assert (result.stdout, result.stderr) == ("", "")
    assert model.listing(tmp_path / "new") == ["résultat 1.nwb"]


@pytest.mark.parametrize(
    ("flag", "text"),
    [("--check", "3 cells"), ("--list-paths", "active[*]/v\tvolts"), ("--emit-source", "kernel")],
)
def test_inspection_writes_no_files(clsnn_run, network, tmp_path, flag, text):
    assert text in clsnn_run(network, flag).stdout
    assert model.listing(tmp_path) == [network]


def test_record(clsnn_run, tmp_path):
    clsnn_run(
        model.write_simulation(tmp_path), "--record", "active[*]/v", "--record", "silent[0]/v"
    )
    with h5py.File(tmp_path / "sim.nwb") as nwb:
        paths = set(nwb["analysis/traces/path"].asstr())
    assert paths == {"active[0]/v", "active[1]/v", "silent[0]/v"}


def test_include_folder(clsnn_run, tmp_path):
    model.write_simulation(tmp_path)
    (tmp_path / "parts").mkdir()
    (tmp_path / "net.nml").rename(tmp_path / "parts" / "net.nml")
    assert "sim.xml:4: " in clsnn_run("sim.xml", "--check", check=False).stderr
    assert "3 cells" in clsnn_run("sim.xml", "--check", "-I", "parts").stdout


def test_hdf5_input_names_its_output_by_the_stem(clsnn_run, network, tmp_path):
    document = neuroml.loaders.read_neuroml2_file(str(tmp_path / network))
    neuroml.writers.NeuroMLHdf5Writer.write(document, str(tmp_path / "v1.2.nml.h5"))
    assert "3 cells" in clsnn_run("v1.2.nml.h5").stdout
    assert model.listing(tmp_path) == [network, "v1.2.nml.h5", "v1.2.nwb"]


def test_only_a_terminal_shows_progress(clsnn_run, network, tmp_path):
    assert "%" not in clsnn_run(network).stderr
    screen, terminal = pty.openpty()
    subprocess.run([PROGRAM, network], cwd=tmp_path, stderr=terminal, check=True)
    os.close(terminal)
    with open(screen, "rb", buffering=0) as shown:
        assert b"%" in shown.read(4096)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_only_an_incomplete_file(network, tmp_path, stop):
    def heed_the_signal():  # a test run in the background inherits an ignored SIGINT
        signal.signal(stop, signal.SIG_DFL)

    command = [PROGRAM, network, "--duration", "50000s", "--record-interval", "1s"]
    with subprocess.Popen(command, cwd=tmp_path, preexec_fn=heed_the_signal) as process:
        try:
            while process.poll() is None and model.listing(tmp_path) == [network]:
                time.sleep(0.01)
            process.send_signal(stop)
            assert process.wait(60) == -stop
        finally:
            process.kill()
    assert model.listing(tmp_path) == ["net.incomplete.nwb", network]


def test_the_flags_of_jnml_in_an_empty_environment(clsnn_run, tmp_path):
    model.write_simulation(tmp_path, model.trace_file("v.dat"))
    (tmp_path / "parts").mkdir()
    (tmp_path / "net.nml").rename(tmp_path / "parts" / "net.nml")
    assert clsnn_run("-v", env={}).stdout.split()[1][0].isdigit()
    clsnn_run("sim.xml", "-norun", "-I", "absent:parts", env={})
    assert model.listing(tmp_path) == ["parts", "sim.xml"]
    no_kernels_yet = {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    clsnn_run("-I", "", "-cp", "parts", "sim.xml", "-nogui", env=no_kernels_yet)
    assert len((tmp_path / "v.dat").read_text().splitlines()) == model.ROWS
    assert "-neuron is not supported" in clsnn_run("sim.xml", "-neuron", check=False).stderr
