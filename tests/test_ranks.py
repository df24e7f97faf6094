"""Runs that span MPI ranks."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import h5py
import pacemakers
import pytest
from conftest import PROGRAM, ROOT
from long_runs import CASES, STEPS, continuous, joined, lasting, started, unbroken, wait_until
from modelling import (
    GPU_SHAPE,
    Results,
    assert_same,
    lems,
    network,
    recording,
    rule_projection,
)

pytestmark = pytest.mark.skipif(
    "#define HAVE_MPI" not in (PROGRAM.parent / "config.h").read_text(),
    reason="this build has no MPI",
)

# Naming the transports spares Open MPI the search for others, which takes longer than these runs.
MPIRUN = "mpirun", "--allow-run-as-root", "--oversubscribe", "--quiet", "--mca", "pml", "ob1"
ON_THIS_HOST = "--mca", "btl", "self,vader", "--mca", "odls_base_sigkill_timeout", "0"
ENDLESS = "--duration", "50000s", "--record-interval", "1s"


def on_ranks(count, *words, program=PROGRAM):
    return [*MPIRUN, *ON_THIS_HOST, "-n", count, program, *words]


def outcome(command, folder, **options):
    with started(command, folder, stdout=subprocess.PIPE, **options) as job:
        output, errors = job.communicate(timeout=300)
    return subprocess.CompletedProcess(command, job.returncode, output, errors)


@pytest.fixture
def spread(tmp_path):
    """Runs a model on so many ranks, and gives its Results."""

    def run(count, model, *flags):
        (tmp_path / "model.xml").write_text(model)
        result = outcome(on_ranks(count, "model.xml", *flags), tmp_path)
        assert result.returncode == 0, result.stderr
        assert result.stdout.count("Output") == 1
        assert (f"{count} ranks" in result.stdout) == (count > 1)
        return Results.read(tmp_path / "model.nwb")

    return run


@pytest.mark.parametrize("count", [1, 2, 3, 4])
@pytest.mark.parametrize("case", CASES)
def test_ranks_give_the_bits_of_one_process(simulate, spread, case, count):
    assert_same(spread(count, *CASES[case], *lasting(STEPS)), unbroken(simulate, case))


@pytest.mark.parametrize("case", CASES)
def test_a_run_resumes_on_another_number_of_ranks(simulate, spread, case):
    saves, resumes = ("--checkpoint", "state.h5"), ("--resume", "state.h5")
    parts = [
        spread(3, *CASES[case], *lasting(333), *saves),
        spread(1, *CASES[case], *lasting(500), *saves, *resumes),
        spread(4, *CASES[case], *lasting(STEPS), *saves, *resumes, "--checkpoint-interval", "11ms"),
    ]
    assert_same(joined(*parts), unbroken(simulate, case))


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
def test_a_gpus_kernel_spans_ranks(simulate, spread, case):
    gpu = "--tuning", GPU_SHAPE
    first = spread(3, *CASES[case], *gpu, *lasting(333), "--checkpoint", "state.h5")
    second = spread(2, *CASES[case], *gpu, *lasting(STEPS), "--resume", "state.h5")
    assert_same(joined(first, second), unbroken(simulate, case, *gpu))


def by_rules(cells):
    """Every rule, with delays that let the exchange overlap the stepping."""
    parts = """<Include file="clsnn.xml"/><voltageJumpSynapse id="jump" jump="0.1mV"/>
      <iafRefCell id="c" C="200pF" leakConductance="10nS" leakReversal="-60mV" thresh="-50mV"
        reset="-60mV" refract="1ms"/><poissonDrive id="drive" rate="6000Hz" synapse="jump"/>"""
    delays = '<uniform variable="delay" low="1.5ms" high="2ms"/>'
    rules = [
        '<fixedProbability probability="0.05"/>' + delays,
        f'<fixedInDegree number="{cells // 20}"/>' + delays,
        '<fixedOutDegree number="20"/>' + delays,
        f'<fixedTotalNumber number="{cells * 20}"/>' + delays,
        "<oneToOne/>" + delays,
    ]
    links = [
        rule_projection(f"p{i}", "cs", "cs", rule, weight=-1 if i == 1 else 0.7)
        for i, rule in enumerate(rules)
    ]
    drive = '<populationInput id="in" population="cs" component="drive"/>'
    return lems(parts + network(drive, *links, c=cells), 600)


@pytest.mark.parametrize(
    "tuning",
    [
        "owners=2",
        pytest.param("memory=1", marks=pytest.mark.slow),
        pytest.param(GPU_SHAPE, marks=pytest.mark.slow),
    ],
)
def test_each_rank_draws_and_holds_its_share_of_the_rules(simulate, spread, tmp_path, tuning):
    flags = by_rules(3000), *recording("cs[995-1010]/v"), "--tuning", tuning, "--report"
    expected = simulate(*flags, tmp_path / "one.json")
    assert sum(map(len, expected.spikes.values())) > 1000
    assert_same(spread(3, *flags, "three.json"), expected)
    one, three = (json.loads((tmp_path / f"{name}.json").read_text()) for name in ("one", "three"))
    assert (three["synapses"], three["rates_hz"]) == (one["synapses"], one["rates_hz"])
    assert three["ranks"] == 3 and three["exchanges"] >= 600 / 15


def test_a_sweep_spreads_over_ranks(simulate, spread):
    sweep = "--sweep", "seed=1:2:2", "--sweep", "c/C=100pF:120pF:2"
    results = spread(3, *CASES["points"], *lasting(STEPS), *sweep)
    assert_same(results, unbroken(simulate, "points", *sweep))


def test_ranks_may_outnumber_cells(clsnn_run, tmp_path):
    flags = pacemakers.write_network(tmp_path), *pacemakers.TIMING
    clsnn_run(*flags, "-o", "one.nwb")
    assert outcome(on_ranks(4, *flags), tmp_path).returncode == 0
    assert_same(Results.read(tmp_path / "net.nwb"), Results.read(tmp_path / "one.nwb"))


POINTS = CASES["points"][0]


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [
        ([], ["--device", "abacus"], "no OpenCL device matches 'abacus'"),
        ([], ["--set", "c/C=1pF"], "the ranks differ in their model"),
        (["-o", "model.xml"], [], "cannot write 'model.xml'"),
        (["--report", "absent/report.json"], [], "cannot write the report"),
        (["--durations", "1s"], ["--durations", "1s"], "--durations"),
        (*[["--set", "cs[149]/C=1e-300F"]] * 2, "cs[149]/v is not finite"),
    ],
)
def test_an_error_on_one_rank_ends_all_with_one_message(tmp_path, first, second, cause):
    (tmp_path / "model.xml").write_text(POINTS.replace('thresh="-50mV"', 'thresh="1e308V"'))
    flags = "model.xml", *CASES["points"][1:], *ENDLESS
    command = [*on_ranks(1, *flags, *first), ":", "-n", 1, PROGRAM, *flags, *second]
    result = outcome(command, tmp_path)
    assert result.returncode in (1, 2) and result.stderr.count(cause) == 1
    assert pacemakers.listing(tmp_path) == ["model.xml"]


def rank_process(folder, rank):
    """A shell notes the number of the process that then becomes the rank."""
    return int((folder / f"rank{rank}").read_text())


NOTING = "-c", 'echo $$ >rank$OMPI_COMM_WORLD_RANK; exec "$0" "$@"', PROGRAM


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_a_signal_to_one_rank_ends_the_job(simulate, tmp_path, stop):
    (tmp_path / "model.xml").write_text(POINTS)
    flags = "model.xml", *CASES["points"][1:], "--duration", "100s", "--checkpoint", "state.h5"
    command = on_ranks(2, *NOTING, *flags, "--checkpoint-interval", "50ms", program="sh")
    with started(command, tmp_path) as job:
        wait_until((tmp_path / "state.h5").exists)
        os.kill(rank_process(tmp_path, 1), stop)
        assert job.wait(60) != 0
    wait_until(lambda: not Path(f"/proc/{rank_process(tmp_path, 0)}/exe").exists())
    assert not (tmp_path / "model.nwb").exists()
    with h5py.File(tmp_path / "state.h5") as file:
        step = json.loads(file["manifest"][:].tobytes())["step"]
    if stop == signal.SIGTERM:
        expected = simulate(*CASES["points"], *lasting(step))
        assert_same(Results.read(tmp_path / "model.incomplete.nwb"), expected)


HOST = """
import sys, numpy as np, clsnn
from mpi4py import MPI

def session(**options):
    with clsnn.Simulation("model.xml", record="cs[*]/v", **options) as simulation:
        simulation.advance(0.02)
        simulation.set("cs[70-80]/v", -0.051)
        simulation.set("e/weight", 0.5)
        results = simulation.advance(0.03)
        return results.values, results.spikes["cs"].times, simulation.get("cs[*]/v")

pair = MPI.COMM_WORLD.Split(MPI.COMM_WORLD.rank // 2)
for together, alone in zip(session(communicator=pair), session()):
    assert len(alone) > 100 and np.array_equal(together, alone)
try:
    clsnn.Simulation("model.xml" if pair.rank == 0 else "absent.xml", communicator=pair)
except clsnn.FileError as error:
    sys.stdout.write(f"{MPI.COMM_WORLD.rank}: {error}\\n")
"""


def test_a_child_of_a_program_that_uses_mpi_runs_alone(tmp_path):
    """It inherits a rank, but there is no launcher for it to join."""
    (tmp_path / "model.xml").write_text(POINTS)
    parent = "import subprocess, sys; from mpi4py import MPI; subprocess.run(sys.argv[1:])"
    broken_mpi = "env", "OMPI_MCA_pml=absent"
    result = outcome([sys.executable, "-c", parent, *broken_mpi, PROGRAM, "model.xml"], tmp_path)
    assert "Output" in result.stdout, result.stderr


def test_python_takes_a_communicator_from_mpi4py(tmp_path):
    """Two ranks share a simulation, and the third has its own."""
    (tmp_path / "model.xml").write_text(POINTS)
    environment = {**os.environ, "PYTHONPATH": str(ROOT / "bindings" / "python")}
    command = on_ranks(3, "-m", "mpi4py", "-c", HOST, program=sys.executable)
    result = outcome(command, tmp_path, env=environment)
    assert result.returncode == 0, result.stderr
    assert sorted(re.findall(r"(\d): .*absent\.xml", result.stdout)) == ["0", "1"]


@pytest.mark.parametrize("tuning", ["owners=2", pytest.param(GPU_SHAPE, marks=pytest.mark.slow)])
def test_continuous_inputs_span_ranks_and_resume(simulate, spread, tmp_path, tuning):
    """The cuts fall at a rewiring and between two. Some ranks have none of the sources."""
    model, *flags = *continuous(tmp_path), "--tuning", tuning
    expected = simulate(model, *flags)
    assert expected.table("grid", "y")[-1].std() > 0.01
    parts, state = [], ["--checkpoint", "state.h5"]
    for count, step in (2, 8), (1, 11), (3, 21), (4, 40):
        parts.append(spread(count, model.read_text(), *flags, *state, *lasting(step)))
        state = ["--checkpoint", "state.h5", "--resume", "state.h5"]
    assert_same(joined(*parts), expected)


def test_a_rank_holds_pocl_to_its_own_cores(tmp_path):
    """With 16 threads in every rank, an exchange takes ten times as long."""
    script = f"""
import os, clsnn
from mpi4py import MPI
simulation = clsnn.Simulation("{ROOT}/examples/hh_network.nml", communicator=MPI.COMM_WORLD)
assert os.environ["POCL_MAX_PTHREAD_COUNT"] == "{max(len(os.sched_getaffinity(0)) // 2, 1)}"
"""
    command = *MPIRUN, *ON_THIS_HOST, "--bind-to", "none", "-n", "2", sys.executable, "-c", script
    environment = os.environ | {"PYTHONPATH": str(ROOT / "bindings" / "python")}
    subprocess.run(command, cwd=tmp_path, env=environment, check=True, timeout=60)


# Three networks of their own: one with mpirun and a bridge, and one for each of two hosts.
NAMESPACES = "unshare", "--user", "--map-root-user", "--net", "--mount"
NETWORK = """set -e
mount -t tmpfs none /run
ip link set lo up
ip link add switch type bridge
ip address add 10.77.0.1/24 dev switch
ip link set switch up
for n in 2 3; do
  ip netns add 10.77.0.$n
  ip link add port$n type veth peer name eth0 netns 10.77.0.$n
  ip link set port$n master switch up
  ip -n 10.77.0.$n address add 10.77.0.$n/24 dev eth0
  ip -n 10.77.0.$n link set eth0 up
  ip -n 10.77.0.$n link set lo up
done
exec "$@"
"""
IN_PLACE_OF_SSH = """#!/bin/sh
host=$1
shift
exec ip netns exec "$host" unshare --uts sh -c "hostname host${host##*.}; $*"
"""


@pytest.fixture
def across_networks(tmp_path):
    """Gives the command for two ranks that can reach each other only by TCP over a bridge."""
    setup = *NAMESPACES, "sh", "-c", NETWORK, "sh"
    if refusal := outcome([*setup, "true"], tmp_path).stderr:
        pytest.skip(f"network namespaces cannot be made here: {refusal}")
    agent = tmp_path / "agent"
    agent.write_text(IN_PLACE_OF_SSH)
    agent.chmod(0o755)
    (tmp_path / "model.xml").write_text(POINTS)
    hosts = "--mca", "plm_rsh_agent", agent, "--host", "10.77.0.2,10.77.0.3", "--bind-to", "none"
    ranks = "-x", "XDG_CACHE_HOME", "--mca", "btl", "self,tcp", "-n", 2, "sh", *NOTING
    return *setup, *MPIRUN, *hosts, *ranks, "model.xml", *CASES["points"][1:]


def test_a_run_spans_network_namespaces(simulate, across_networks, tmp_path):
    result = outcome([*across_networks, *lasting(STEPS)], tmp_path)
    assert result.returncode == 0 and "2 ranks" in result.stdout, result.stderr
    assert_same(Results.read(tmp_path / "model.nwb"), unbroken(simulate, "points"))


def test_a_killed_rank_ends_the_job_in_the_other_namespace(across_networks, tmp_path):
    flags = *ENDLESS, "--checkpoint", "state.h5", "--checkpoint-interval", "50ms"
    with started([*across_networks, *flags], tmp_path) as job:
        wait_until((tmp_path / "state.h5").exists)
        first, second = (rank_process(tmp_path, rank) for rank in range(2))
        assert len({os.readlink(f"/proc/{each}/ns/net") for each in (job.pid, first, second)}) == 3
        os.kill(second, signal.SIGKILL)
        assert job.wait(60) != 0
    wait_until(lambda: not Path(f"/proc/{first}/exe").exists())
    assert not (tmp_path / "model.nwb").exists()
