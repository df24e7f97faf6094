"""Checkpoints, resumed runs, and runs that are stopped or killed."""

import json
import random
import resource
import signal
import time
from pathlib import Path

import h5py
import numpy as np
import pacemakers
import pynwb
import pytest
from conftest import PROGRAM, run_command
from long_runs import CASES, STEPS, joined, lasting, started, unbroken, wait_until
from modelling import GPU_SHAPE, Results, assert_close, assert_same, recording

import clsnn

POINTS = CASES["points"]
ENDLESS = "--duration", "50000s", "--record-interval", "10ms"


def manifest_of(path):
    """It also reads all the values, which has HDF5 test their checksums."""
    with h5py.File(path) as file:
        manifest = json.loads(file["manifest"][:].tobytes())
        columns = manifest["columns"].values()
        assert len(file["reals"][:]) + len(file["integers"][:]) == sum(
            column["rows"] * column["width"] for column in columns
        )
    return manifest


@pytest.fixture
def in_parts(simulate, tmp_path):
    """Runs a case up to each of the steps in turn, each time with its own flags."""

    def run(case, *parts):
        results, resumed = [], []
        for step, *flags in parts:
            flags += ["--checkpoint", tmp_path / "state.h5", *resumed]
            results.append(simulate(*CASES[case], *lasting(step), *flags))
            resumed = ["--resume", tmp_path / "state.h5"]
        return joined(*results)

    return run


@pytest.mark.parametrize("case", CASES)
def test_a_resumed_run_equals_the_unbroken_one(simulate, in_parts, case):
    parts = [2], [333, "--tuning", "owners=3"], [334], [STEPS, "--checkpoint-interval", "7ms"]
    assert_same(in_parts(case, *parts), unbroken(simulate, case))


@pytest.mark.slow
def test_a_checkpoint_does_not_depend_on_how_a_gpu_delivers(simulate, in_parts):
    ways = {200: "", 401: ",push", 602: ",window=1,near-slots=2", STEPS: ",plain-launches"}
    parts = [[step, "--tuning", GPU_SHAPE + way] for step, way in ways.items()]
    assert_same(in_parts("points", *parts), unbroken(simulate, "points", "--tuning", GPU_SHAPE))


@pytest.mark.parametrize(
    "case",
    ["points", *(pytest.param(case, marks=pytest.mark.slow) for case in ("plastic", "detailed"))],
)
def test_a_checkpoint_moves_between_a_cpu_and_a_gpu(simulate, in_parts, case):
    gpu = "--tuning", GPU_SHAPE
    results = in_parts(case, [301], [500, *gpu], [703, *gpu], [STEPS])
    assert_same(results, unbroken(simulate, case), rtol=1e-8)


def test_single_precision_resumes_exactly_and_goes_on_in_double(simulate, in_parts):
    single = "--precision", "single"
    expected = unbroken(simulate, "points", *single)
    results = in_parts("points", [300, *single], [STEPS - 20, *single], [STEPS])
    voltages, wanted = results.table("cs", "v"), expected.table("cs", "v")
    assert np.array_equal(voltages[:-20], wanted[:-20])
    assert_close(voltages[-20:], wanted[-20:], rtol=1e-5)


def test_variants_resume(simulate, in_parts):
    sweep = "--sweep", "seed=1:2:2", "--sweep", "c/C=100pF:120pF:2"
    results = in_parts("points", [400, *sweep], [STEPS, *sweep])
    assert_same(results, unbroken(simulate, "points", *sweep))


@pytest.fixture(scope="module")
def checkpoint(simulate, tmp_path_factory):
    path = tmp_path_factory.mktemp("checkpoint") / "state.h5"
    simulate(*POINTS, *lasting(500), "--checkpoint", path)
    return path


@pytest.fixture
def run_points(clsnn_run, tmp_path):
    def run(*flags, model=POINTS[0], **options):
        (tmp_path / "model.xml").write_text(model)
        return clsnn_run("model.xml", *POINTS[1:], *flags, **options)

    return run


@pytest.mark.filterwarnings("ignore:.*no cached namespace")
def test_the_output_holds_the_time_since_the_checkpoint(run_points, checkpoint, tmp_path):
    flags = "--record-interval", "3ms", "--report", "report.json", "--sonata-output", "sonata"
    assert "50 ms to 100 ms" in run_points("--resume", checkpoint, *flags).stdout
    assert pynwb.validate(path=tmp_path / "model.nwb") == []
    with pynwb.NWBHDF5IO(tmp_path / "model.nwb") as io, h5py.File(tmp_path / "sonata/v.h5") as v:
        nwb = io.read()
        series = nwb.acquisition["cs.v"]
        assert series.get_timestamps() == pytest.approx(np.arange(51, 100, 3) * 1e-3)
        assert nwb.units["obs_intervals"][0][0] == pytest.approx([0.05, 0.1])
        assert nwb.analysis["run"]["start"][0] == pytest.approx(0.05)
        assert v["report/cs/mapping/time"][:] == pytest.approx([51, 99, 3])
        assert_close(v["report/cs/data"][:], series.data[:-1] * 1e3, rtol=1e-6)
    report = json.loads((tmp_path / "report.json").read_text())
    spikes = Results.read(tmp_path / "model.nwb").spikes
    assert report["simulated_s"] == pytest.approx(0.05)
    assert report["rates_hz"]["cs"] * 0.05 * 150 == pytest.approx(
        sum(len(train) for (population, _), train in spikes.items() if population == "cs")
    )


@pytest.mark.parametrize(
    ("change", "flags", "cause"),
    [
        ((), ("--seed", 5), "another model: the seed is 1234 there, and 5 here"),
        ((), ("--dt", "0.05ms"), "the step is 0.0001 s there, and 5e-05 s here"),
        ((), ("--method", "exact"), "the method is auto there, and exact here"),
        ((), ("--set", "c/C=0.2nF"), "'C' of 'cs' is 1e-10 there, and 2e-10 here"),
        (('size="21"', 'size="22"'), (), "the size of 'sources' is 21 there, and 22 here"),
        (("<iafRefCell", "<iafCell"), (), "it differs in the dynamics of 'cs'"),
        (('delay="2.9ms"', 'delay="2.8ms"'), (), "it differs in the wiring of 'e'"),
        ((), recording("cs[3]/*/g"), "in another form: 'excitatory' is merged"),
        ((), lasting(500), "the checkpoint is at 0.05 s"),
    ],
)
def test_a_checkpoint_that_does_not_fit_is_refused(
    run_points, checkpoint, tmp_path, change, flags, cause
):
    model = POINTS[0].replace(*change) if change else POINTS[0]
    model = model if "iafRefCell" in model else model.replace('refract="2ms"', "")
    result = run_points("--resume", checkpoint, *flags, model=model, check=False)
    assert result.returncode == 1 and cause in result.stderr
    assert pacemakers.listing(tmp_path) == ["model.xml"]


def test_a_damaged_or_later_checkpoint_is_refused(run_points, checkpoint, tmp_path):
    def cause(content):
        (tmp_path / "bad.h5").write_bytes(content)
        return run_points("--resume", "bad.h5", check=False).stderr

    whole = checkpoint.read_bytes()
    assert "bad.h5: cannot resume: it is no checkpoint" in cause(whole[: len(whole) // 2])
    with h5py.File(checkpoint) as file:
        places = [file[name].id.get_chunk_info(0).byte_offset + 40 for name in file]
    for at in places:
        assert "is damaged" in cause(whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1 :])
    (tmp_path / "bad.h5").write_bytes(whole)
    with h5py.File(tmp_path / "bad.h5", "r+") as file:
        file.attrs["clsnn_checkpoint_version"] = 2
    assert "format 2, which needs a later clsnn" in cause((tmp_path / "bad.h5").read_bytes())


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--checkpoint", "model.xml"), "it exists and is no checkpoint"),
        (("--checkpoint", "model.nwb"), "the checkpoint and the output are both"),
        (("--checkpoint-interval", "1s"), "needs a checkpoint file"),
        (("--checkpoint", "a", "--checkpoint-interval", "0s"), "must be positive"),
        (("--resume", "absent"), "absent: cannot resume: No such file"),
    ],
)
def test_bad_flags_are_refused_before_the_run(run_points, tmp_path, flags, cause):
    assert cause in run_points(*flags, *ENDLESS, check=False).stderr
    assert pacemakers.listing(tmp_path) == ["model.xml"]


def test_format_1_can_be_resumed(simulate):
    """The file must never be made anew. It is from step 300."""
    folder = Path(__file__).parent / "checkpoints"
    results = simulate(folder / "network.xml", "--resume", folder / "format_1.h5")
    whole = simulate(folder / "network.xml")
    later = {cell: [step for step in train if step > 300] for cell, train in whole.spikes.items()}
    assert results.spikes == later and sum(map(len, later.values())) > 20


def test_python_saves_and_resumes_what_has_been_set(tmp_path):
    def load(**options):
        return clsnn.Simulation.from_text(POINTS[0], record="cs[*]/v", **options)

    capacitances = {"cs[*]/C": np.linspace(1e-10, 2e-10, 150)}
    first = load(set=capacitances)
    first.reset(trial=3)
    first.advance(0.02)
    first.set("cs[0-9]/v", -0.051)
    first.checkpoint(tmp_path / "state.h5")
    expected = first.advance(0.03)
    with pytest.raises(clsnn.ModelError, match="it differs in 'C' of 'cs'"):
        load(resume=tmp_path / "state.h5")
    second = load(set=capacitances, resume=tmp_path / "state.h5")
    assert second.time == pytest.approx(0.02)
    results = second.advance(0.03)
    assert np.array_equal(results.times, expected.times)
    assert np.array_equal(results["cs[5]/v"], expected["cs[5]/v"])
    assert np.array_equal(results.spikes["cs"].times, expected.spikes["cs"].times)
    with pytest.raises(clsnn.ArgumentError, match="at time 0"):
        second.resume(tmp_path / "state.h5")


@pytest.mark.filterwarnings("ignore:.*no cached namespace")
def test_signals_leave_incomplete_files_that_add_up_to_the_whole(simulate, tmp_path):
    model, *flags = CASES["plastic"]
    (tmp_path / "model.xml").write_text(model)
    state = tmp_path / "state.h5"
    run_command("model.xml", *flags, *lasting(100), "--checkpoint", state, cwd=tmp_path)
    finished = (tmp_path / "model.nwb").read_bytes()
    command = [PROGRAM, "model.xml", *flags, "--duration", "100s", "--resume", state]
    command += ["--checkpoint", state, "--checkpoint-interval", "50ms"]
    stops = {"model.incomplete.nwb": signal.SIGINT, "model.incomplete-2.nwb": signal.SIGTERM}
    for name, stop in stops.items():
        former = state.stat().st_ino
        with started(command, tmp_path) as process:
            wait_until(lambda former=former: state.stat().st_ino != former)
            process.send_signal(stop)
            assert process.wait(60) == -stop and name in process.stderr.read()
        assert pynwb.validate(path=tmp_path / name) == []
        with h5py.File(tmp_path / name) as nwb:
            assert nwb.attrs["clsnn_incomplete"] == pytest.approx(100)
            assert nwb["session_description"].asstr()[()].startswith("Incomplete: ")
            assert nwb["analysis/run/duration"][0] == manifest_of(state)["time"]
    assert (tmp_path / "model.nwb").read_bytes() == finished
    assert pacemakers.listing(tmp_path) == sorted(["model.xml", "model.nwb", "state.h5", *stops])
    parts = [Results.read(tmp_path / name) for name in ("model.nwb", *stops)]
    assert_same(joined(*parts), simulate(model, *flags, *lasting(manifest_of(state)["step"])))


def test_a_full_disk_spares_the_last_checkpoint_and_the_results(clsnn_run, tmp_path):
    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) // 2,) * 2)

    (tmp_path / "model.xml").write_text(POINTS[0].replace('delay="2.9ms"', 'delay="50ms"'))
    flags = "model.xml", *POINTS[1:], "--record-interval", "10ms", "--checkpoint", "state.h5"
    clsnn_run(*flags, *lasting(100))
    before, finished = ((tmp_path / name).read_bytes() for name in ("state.h5", "model.nwb"))
    flags += "--resume", "state.h5", "--checkpoint-interval", "20ms"
    result = clsnn_run(*flags, "--duration", "1s", check=False, preexec_fn=fill_the_disk)
    assert result.returncode == 1 and "cannot write 'state.h5': File too large" in result.stderr
    assert (tmp_path / "state.h5").read_bytes() == before
    assert (tmp_path / "model.nwb").read_bytes() == finished
    assert len(Results.read(tmp_path / "model.incomplete.nwb")["cs[0]/v"]) > 0
    assert len(pacemakers.listing(tmp_path)) == 4


def test_fifty_kills_damage_nothing(simulate, tmp_path):
    """Each run takes up the checkpoint that the last has left, and is killed at a random moment."""
    model, *flags = POINTS
    (tmp_path / "model.xml").write_text(model)
    state, output, steps = tmp_path / "state.h5", tmp_path / "model.nwb", 200
    command = ["model.xml", *flags, "--quiet", "--checkpoint", state]
    run_command(*command, *lasting(steps), cwd=tmp_path)
    command += ["--resume", state, "--checkpoint-interval", "2ms"]
    parts = [Results.read(output)]

    def hidden():
        return list(tmp_path.glob(".clsnn-*"))

    def attempt(patience):
        """Gives the seconds from when it opened its output until it was killed or had ended."""
        former = output.stat().st_ino
        with started(
            [PROGRAM, *command, *lasting(manifest_of(state)["step"] + steps)], tmp_path
        ) as run:
            wait_until(lambda: hidden() or run.poll() is not None)
            begun = time.monotonic()
            wait_until(
                lambda: output.stat().st_ino != former or time.monotonic() > begun + patience
            )
            run.kill()
            assert run.wait() in (0, -signal.SIGKILL), run.stderr.read()
        if output.stat().st_ino != former:
            parts.append(Results.read(output))
        return time.monotonic() - begun

    span, chance, during_checkpoints = min(attempt(60), attempt(60)), random.Random(1), 0
    for _ in range(50):
        attempt(chance.uniform(0, span))
        during_checkpoints += len(hidden()) > 1
        for leftover in hidden():
            leftover.unlink()
        assert Results.read(output).spikes == parts[-1].spikes
    attempt(60)
    assert during_checkpoints >= 3
    whole = simulate(model, *flags, *lasting(manifest_of(state)["step"]))
    assert np.array_equal(parts[-1].table("cs", "v"), whole.table("cs", "v")[-steps:])
