"""Kernels suit devices that are not at hand, and no state of the cache breaks a run."""

import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from conftest import PROGRAM, ROOT
from long_runs import detailed
from modelling import DT, GPU_SHAPE, Results, assert_same, lems, network
from test_schedules import MODELS

slow = pytest.mark.slow
PLASTIC = (ROOT / "tests" / "checkpoints" / "network.xml").read_text()
FED = lems(
    """<Include file="Families.xml"/>
  <bcpnnUnit id="unit" tau="1s" prior="0.1" priorCount="1" floor="1e-7" softness="1" noise="0.1"
      lag="1"/>
  <bcpnnSynapse id="rule" floor="1e-12"/>
  <network id="net">
    <variedPopulation id="a" component="unit" size="36" groupSize="9"/>
    <constantInput population="a" to="learning" value="1"/>
    <stencilProjection presynapticPopulation="a" postsynapticPopulation="a" from="y" to="input"
        width="6" weights="0 1 0; 1 0 1; 0 1 0"/>
    <integerProjection presynapticPopulation="a" postsynapticPopulation="a" from="y" to="input"/>
    <matrixProjection presynapticPopulation="a" postsynapticPopulation="a" from="y" to="input">
      <fixedProbability probability="0.1"/>
    </matrixProjection>
    <matrixProjection presynapticPopulation="a" postsynapticPopulation="a" synapse="rule"
        from="support" to="input" sourceBlock="9" targetBlock="9" weight="0.01">
      <fixedInDegree number="2"/>
      <rewiring period="0.2ms" score="information"/>
    </matrixProjection>
  </network>"""
)
GRID = lems(
    """<Include file="Families.xml"/>
  <pulseCoupledMap id="map" alphaF="0.2" alphaL="0.5" alphaTheta="0.2" vF="0.1" vL="0.2" vTheta="6"
      beta="0.5"/>
  <network id="net">
    <population id="a" component="map" size="480"/>
    <stencilProjection presynapticPopulation="a" postsynapticPopulation="a" from="Y" to="K"
        width="48" weights="1 1 1; 1 0 1; 1 1 1" boundary="nearest"/>
  </network>"""
)
# Each with a duration in which all its parts come into play.
SAMPLES = {
    "plastic": (PLASTIC, "8ms"),
    "fed": (FED, "0.4ms"),
    "grid": (GRID, "0.5ms"),
    "listed": (MODELS["delayed"], "3ms"),
    "detailed": (detailed(4), "5ms"),
}


@pytest.mark.parametrize(
    ("tuning", "precision"),
    [("", "double"), (f"{GPU_SHAPE},no-doubles,no-long-atomics,local-memory=32", "single")],
)
def test_self_test(clsnn_run, tuning, precision):
    flags = ["--tuning", tuning] if tuning else []
    device, *checks = clsnn_run("--self-test", "--device", "0", *flags).stdout.splitlines()
    assert device.endswith(f"{precision} precision")
    assert [check.split()[0] for check in checks] == ["ok"] * 4


def test_helpers_give_the_bits_that_launches_give(simulate, clsnn_run):
    """PoCL miscompiles their barriers. Impatient work-groups call off their resident launch."""
    if "(GPU, NVIDIA" not in clsnn_run("--list-devices").stdout:
        pytest.skip("no GPU whose work-groups can stay resident")
    flags = "--device", "gpu", "--record", "a[*]/y", "--tuning"
    launched = simulate(FED, *flags, "plain-launches")
    for tuning in "helpers=1", "helpers=50", "impatient":
        assert_same(simulate(FED, *flags, tuning), launched)


def test_double_precision_is_refused_where_there_is_none(clsnn_run):
    flags = "--self-test", "--tuning", "no-doubles", "--precision", "double"
    assert "has no double precision" in clsnn_run(*flags, check=False).stderr


def test_without_a_driver_the_message_says_what_to_install(clsnn_run, tmp_path):
    nothing = {"OCL_ICD_VENDORS": str(tmp_path)}
    assert "pocl-opencl-icd" in clsnn_run("--self-test", check=False, env=nothing).stderr


@slow
@pytest.mark.parametrize("delivery", ["push", "local-memory=32"])
def test_64_bit_sums_need_no_64_bit_atomics(simulate, delivery):
    whole = simulate(MODELS["delayed"], "--tuning", f"{GPU_SHAPE},push")
    assert sum(map(len, whole.spikes.values())) > 100
    tuning = f"{GPU_SHAPE},{delivery},no-long-atomics"
    assert_same(simulate(MODELS["delayed"], "--tuning", tuning), whole)


@slow
def test_refractory_periods_stay_exact_for_an_hour_in_single_precision(simulate):
    cell = """<iafRefCell id="c" C="1pF" leakConductance="5nS" leakReversal="100mV" thresh="-50mV"
        reset="-60mV" refract="33.3ms"/>"""
    results = simulate(lems(cell + network(c=2), round(3600 / DT)), "--precision", "single")
    spikes = np.array(results.spikes["cs", 0])
    assert spikes[-1] > 3599 / DT
    assert set(np.diff(spikes)) == {335}  # the period, a step to leave it, and one to fire


def amd(processor, linking=None):
    linking = linking or f"--rocm-device-lib-path={next(Path('/usr/lib').glob('*/amdgcn/bitcode'))}"
    compiler = max(Path("/usr/bin").glob("clang-[0-9][0-9]"))
    target = "-target", "amdgcn-amd-amdhsa", f"-mcpu={processor}"
    # Debian's device libraries are older than the code objects that clang makes by default.
    return compiler, *target, linking, "-mcode-object-version=4", "-cl-std=CL1.2", "-O2", "-c"


def amd_unlinked(processor):
    return amd(processor, "-nogpulib")


def intel(processor):
    return "ocloc", "compile", "-device", processor, "-options", "-cl-std=CL1.2", "-file"


# This Intel GPU has no doubles.
GPUS = [(amd, "gfx90a", "double"), (amd, "gfx1030", "single"), (intel, "tgllp", "single")]


@pytest.mark.parametrize(
    ("sample", "vendor", "processor", "precision"),
    [("plastic", amd_unlinked, "gfx90a", "double")]
    + [pytest.param(sample, *gpu, marks=slow) for sample in SAMPLES for gpu in GPUS],
)
def test_kernels_compile_for_other_gpus(clsnn_run, tmp_path, sample, vendor, processor, precision):
    (tmp_path / "model.xml").write_text(SAMPLES[sample][0])
    flags = "--emit-source", "--tuning", "gpu-shape,leaps", "--precision", precision
    source = clsnn_run("model.xml", *flags).stdout
    # A driver that is not in the table of quirks gets this fence.
    portable = re.sub(r"(#define FENCE\(\)) .*", r"\1 mem_fence(CLK_GLOBAL_MEM_FENCE)", source)
    (tmp_path / "kernel.cl").write_text(portable)
    command = *vendor(processor), "kernel.cl"
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


# Oclgrind knows neither clang's built-in functions nor what `restrict` turns into.
OCLGRIND = "oclgrind", "--data-races", "--check-api", "--max-errors", "3"
PLAIN_C = "--build-options", "-Drestrict= -U__clang__ -U__clang_major__"
CHECKED_SHAPES = ["gpu-shape,group-size=32", "gpu-shape,group-size=32,held=1,push", "window=4"]


@pytest.mark.parametrize(
    ("sample", "shape"),
    [
        pytest.param(sample, shape, marks=[] if (sample, i) == ("plastic", 0) else slow)
        for sample in SAMPLES
        for i, shape in enumerate(CHECKED_SHAPES)
        if (sample, i) != ("detailed", 2)  # it cannot run what clang makes of a CPU's solver
    ],
)
def test_no_race_or_bad_access_under_oclgrind(tmp_path, sample, shape):
    """The log is small for speed, but never full: an owner that lags is polled, which is a race."""
    model, duration = SAMPLES[sample]
    (tmp_path / "model.xml").write_text(model)
    flags = "--duration", duration, "--tuning", f"{shape},owners=2,small-log=500,leaps"
    command = *OCLGRIND, *PLAIN_C, "--log", "log.txt", PROGRAM, "model.xml", *flags
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=1200)
    assert "Oclgrind Simulator" in result.stdout, result.stderr
    assert (tmp_path / "log.txt").read_text() == ""


def test_a_shared_damaged_or_unwritable_cache_breaks_no_run(clsnn_run, tmp_path):
    (tmp_path / "model.xml").write_text(
        lems('<spikeGenerator id="c" period="1ms"/>' + network(c=3))
    )

    def spikes(name, cache="cache"):
        places = {"XDG_CACHE_HOME": tmp_path / cache, "POCL_CACHE_DIR": tmp_path / "pocl"}
        clsnn_run("model.xml", "-o", f"{name}.nwb", env=os.environ | places)
        return Results.read(tmp_path / f"{name}.nwb").spikes["cs", 2]

    expected = list(range(10, 101, 10))
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(spikes, "abc")) == [expected] * 3
    (binary,) = (tmp_path / "cache" / "clsnn").iterdir()
    whole = binary.read_bytes()
    for damaged in b"", whole[: len(whole) // 2], whole[:-64] + bytes(range(64)):
        binary.write_bytes(damaged)
        assert spikes("damaged") == expected
        assert binary.read_bytes() != damaged
    assert spikes("unwritable", cache="model.xml") == expected
