"""However the work is divided and launched, a seed gives the same bits."""

import os
import re
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from modelling import (
    GPU_SHAPE,
    assert_same,
    gap_junctions,
    inputs,
    lems,
    network,
    projection,
    rule_projection,
)

CELLS = 150
PARTS = """
<iafRefCell id="c" C="100pF" leakConductance="10nS" leakReversal="-60mV" thresh="-50mV"
    reset="-62mV" refract="2ms"/>
<expOneSynapse id="inhibitory" gbase="3nS" erev="-80mV" tauDecay="5ms"/>
<expTwoSynapse id="excitatory" gbase="1nS" erev="0mV" tauRise="0.5ms" tauDecay="3ms"/>
<blockingPlasticSynapse id="depressing" gbase="2nS" erev="0mV" tauRise="1ms" tauDecay="4ms">
  <plasticityMechanism id="use" type="tsodyksMarkramDepMechanism" initReleaseProb="0.5"
      tauRec="50ms"/>
</blockingPlasticSynapse>
<poissonFiringSynapse id="noise" averageRate="700Hz" synapse="excitatory"
    spikeTarget="./excitatory"/>
<spikeGeneratorPoisson id="source" averageRate="100Hz"/>
<gapJunction id="gap" conductance="1nS"/>
"""


def recurrent(shortest_delay, gaps=0):
    random = np.random.default_rng(1)

    def rows(sources, count):
        cells = random.integers(sources, size=count), random.integers(CELLS, size=count)
        delays = random.integers(shortest_delay, 30, count)
        return zip(*cells, random.uniform(0.2, 2, count), delays, strict=True)

    parts = [
        projection("e", "cs", "cs", "excitatory", rows(CELLS, 900)),
        projection("i", "cs", "cs", "inhibitory", rows(CELLS, 600)),
        projection("d", "cs", "cs", "depressing", rows(CELLS, 300)),
        projection("drive", "sources", "cs", "excitatory", rows(21, 300)),
        inputs("noise", "cs", range(CELLS)),
    ]
    if gaps:
        parts.append(gap_junctions("gaps", "cs", "gap", [row[:3] for row in rows(CELLS, gaps)]))
    return lems(PARTS + network(*parts, c=CELLS, source=21), steps=1000)


MODELS = {"delayed": recurrent(5), "immediate": recurrent(0), "coupled": recurrent(5, gaps=100)}
each_model = pytest.mark.parametrize("model", MODELS)

CPU_SCHEDULES = [
    "owners=1",
    "owners=2",
    "owners=3,impatient",
    "owners=2,plain-launches",
    "small-log",
    "window=1",
]
GPU_SCHEDULES = [
    f"{GPU_SHAPE},global-inputs",
    f"{GPU_SHAPE},plain-launches",
    f"{GPU_SHAPE},window=1,near-slots=2",
    f"{GPU_SHAPE},push",
    f"{GPU_SHAPE},global-inputs,plain-launches",
]


def tuned(tuning):
    return ["--tuning", tuning] if tuning else []


@pytest.fixture(scope="module")
def run(simulate):
    return lambda model, tuning="", *flags: simulate(
        MODELS[model], "--record", "cs[*]/v", *tuned(tuning), *flags
    )


@pytest.fixture(scope="module")
def reference(run):
    return cache(run)


@each_model
def test_the_seed_decides_the_result(run, reference, model):
    spikes = reference(model).spikes
    assert sum(len(spikes["cs", index]) for index in range(CELLS)) > 2 * CELLS
    assert_same(run(model), reference(model))
    assert run(model, "", "--seed", 5).spikes != spikes


@each_model
@pytest.mark.parametrize("tuning", CPU_SCHEDULES)
def test_cpu_schedules_give_the_same_bits(run, reference, model, tuning):
    assert_same(run(model, tuning), reference(model))


@pytest.mark.parametrize(
    "model", [pytest.param(name, marks=[pytest.mark.slow] * (name != "delayed")) for name in MODELS]
)
@pytest.mark.parametrize("tuning", GPU_SCHEDULES)
def test_gpu_schedules_give_the_same_bits(run, reference, model, tuning):
    assert_same(run(model, tuning), reference(model, GPU_SHAPE))


@pytest.mark.parametrize("tuning", ["owners=2", "owners=3,impatient"])
def test_single_precision_gives_the_same_bits(run, reference, tuning):
    flags = "--precision", "single"
    assert_same(run("immediate", tuning, *flags), reference("immediate", "owners=1", *flags))


@each_model
@pytest.mark.parametrize("tuning", ["no-merging", "no-inlining", GPU_SHAPE])
def test_other_code_agrees_to_rounding(reference, model, tuning):
    assert_same(reference(model, tuning), reference(model), rtol=1e-8)


def test_kernels_have_no_variadic_macro():
    """OpenCL C 1.2 has none. PoCL lets them pass, and NVIDIA does not."""
    kernels = sorted((Path(__file__).resolve().parents[1] / "kernels").rglob("*.cl"))
    variadic = re.compile(r"#define \w+\([^)]*\.\.\.")
    assert kernels and [path.name for path in kernels if variadic.search(path.read_text())] == []


def test_values_and_seeds_are_not_in_the_source(clsnn_run, tmp_path):
    def source(text, *flags):
        (tmp_path / "model.xml").write_text(text)
        return clsnn_run("model.xml", "--emit-source", *flags).stdout

    model = MODELS["coupled"]
    original = source(model)
    assert source(model, "--seed", 5) == original
    changes = {"100pF": "123pF", "-62mV": "-60mV", '"0mV"': '"1mV"', "700Hz": "0Hz", "3nS": "90nS"}
    for old, new in changes.items():
        assert old in model and source(model.replace(old, new)) == original, old
    assert source(model, "--tuning", "no-merging") != original


@pytest.mark.parametrize("tuning", ["", "owners=2,small-log", f"{GPU_SHAPE},small-log"])
def test_no_spike_is_lost_when_every_cell_fires_in_every_step(simulate, tuning):
    cells, steps = 200, 300
    parts = """<iafTauCell id="burster" leakReversal="0mV" thresh="-60mV" reset="-50mV" tau="9ms"/>
      <iafCell id="c" C="1F" leakConductance="0S" leakReversal="0V" thresh="1000V" reset="0V"/>
      <expCurrSynapse id="sum" tau_syn="1e30"/>"""
    rows = [(pre, post, 1, post * 3) for pre in range(cells) for post in range(2)]
    net = network(projection("p", "bursters", "cs", "sum", rows), burster=cells, c=2)
    results = simulate(lems(parts + net, steps), "--record", "cs[*]/iSyn", *tuned(tuning))
    assert all(results.spikes["bursters", i] == list(range(1, steps + 1)) for i in range(cells))
    sent = np.maximum(np.arange(steps + 1)[:, None] - [1, 4], 0)
    np.testing.assert_allclose(results.table("cs", "iSyn") / 1e-9, cells * sent, rtol=1e-9)


def test_a_damaged_cache_file_is_replaced(simulate, tmp_path):
    model = lems(PARTS + network(source=3))
    environment = {**os.environ, "XDG_CACHE_HOME": str(tmp_path)}
    expected = simulate(model, env=environment)
    assert any(expected.spikes.values())
    (entry,) = (tmp_path / "clsnn").iterdir()
    whole = entry.read_bytes()
    for damaged in (b"", whole[: len(whole) // 2], whole[:100] + bytes(200) + whole[300:]):
        entry.write_bytes(damaged)
        assert_same(simulate(model, env=environment), expected)
        assert entry.read_bytes() != damaged


@pytest.mark.parametrize("method", ["euler", "exact"])
def test_merging_agrees_under_every_method(run, method):
    flags = "--method", method
    assert_same(run("delayed", "no-merging", *flags), run("delayed", "", *flags), rtol=1e-8)


def test_recording_a_synapse_changes_nothing_else(run, reference):
    results, expected = run("delayed", "", "--record", "cs[3-5]/*/g"), reference("delayed")
    assert len(results.traces) > len(expected.traces)
    results.traces = {path: results[path] for path in expected.traces}
    assert_same(results, expected, rtol=1e-8)


@pytest.mark.parametrize("tuning", ["", f"{GPU_SHAPE},push"])
def test_no_spike_is_lost_when_100_000_cells_fire_in_every_step(simulate, tuning):
    cells, steps = 100_000, 50
    parts = """<Include file="clsnn.xml"/><voltageJumpSynapse id="jump" jump="1V"/>
      <iafTauCell id="burster" leakReversal="0mV" thresh="-60mV" reset="-50mV" tau="9ms"/>
      <iafCell id="c" C="1F" leakConductance="0S" leakReversal="0V" thresh="1e9V" reset="0V"/>"""
    link = rule_projection("all", "bursters", "cs", "<allToAll/>")
    model = lems(parts + network(link, burster=cells, c=3), steps)
    results = simulate(model, "--record", "cs[*]/v", *tuned(tuning))
    assert all(results.spikes["bursters", i] == list(range(1, steps + 1)) for i in range(cells))
    assert np.array_equal(results.table("cs", "v")[1:].T, [cells * np.arange(steps)] * 3)
