"""Running on, resetting and changing a loaded model, through the Python package."""

from concurrent.futures import ThreadPoolExecutor

import morphologies as shapes
import numpy as np
import pytest
from modelling import (
    DT,
    GPU_SHAPE,
    Results,
    assert_close,
    assert_same,
    lems,
    network,
    rule_projection,
)
from test_schedules import MODELS

import clsnn

LEARNING = lems(
    """<Include file="clsnn.xml"/>
    <iafRefCell id="c" C="100pF" leakConductance="10nS" leakReversal="-60mV" thresh="-50mV"
        reset="-62mV" refract="2ms"/>
    <spikeGeneratorPoisson id="source" averageRate="100Hz"/>
    <expCurrentSynapse id="fast" ibase="20pA" tauDecay="2ms"/>
    <expCurrentSynapse id="slow" ibase="-5pA" tauDecay="6ms"/>
    <additiveStdpSynapse id="stdp" synapse="fast" aPlus="0.02" aMinus="0.02" tauPlus="20ms"
        tauMinus="20ms" wMax="2"/>"""
    + network(
        rule_projection(
            "p", "sources", "cs", '<fixedInDegree number="40"/>', synapse="stdp", delay="0.4ms"
        ),
        rule_projection(
            "q", "cs", "cs", '<fixedInDegree number="5"/>', synapse="slow", delay="1ms"
        ),
        c=50,
        source=100,
    ),
    steps=1000,
)
CABLES = lems(
    shapes.PASSIVE
    + shapes.SQUID
    + shapes.cell("c", shapes.cylinder(500, 2, 9), shapes.squid())
    + shapes.step_current("drive", 3e-10)
    + network(shapes.placed("drive", "cs", (0, 0, 0), (2, 0, 1)), c=3),
    steps=1000,
)
ALL = {**MODELS, "learning": LEARNING, "cables": CABLES}
each_model = pytest.mark.parametrize(
    ("model", "tuning"),
    [*((name, None) for name in ALL), ("delayed", GPU_SHAPE), ("immediate", f"{GPU_SHAPE},push")],
)


def load(model, **options):
    return clsnn.Simulation.from_text(ALL.get(model, model), record="cs[*]/v", **options)


def joined(*parts):
    """The traces and the cells' spikes of several runs in turn."""
    trains = zip(*(part.spikes["cs"] for part in parts), strict=True)
    return np.vstack([part.values for part in parts]), [np.hstack(t).tolist() for t in trains]


def assert_equal_runs(parts, expected, rtol=0):
    (values, spikes), (expected_values, expected_spikes) = joined(*parts), joined(*expected)
    assert any(expected_spikes) and spikes == expected_spikes
    assert_close(values, expected_values, rtol)


@each_model
def test_a_run_in_pieces_and_after_a_reset_gives_the_same_bits(model, tuning):
    simulation = load(model, tuning=tuning)
    whole = simulation.run()
    simulation.reset()
    pieces = [simulation.advance(steps * DT) for steps in (1, 0, 2, 334, 7)] + [simulation.run()]
    assert_equal_runs(pieces, [whole])
    assert_close(np.hstack([piece.times for piece in pieces]), np.arange(1001) * DT)


@each_model
def test_a_new_plan_takes_over_in_mid_run(model, tuning):
    """Setting one cell's parameter apart from the rest needs one, here to no effect."""
    path = "cs[1]/biophys/membraneProperties/leak/erev" if model == "cables" else "cs[1]/reset"
    expected, simulation = load(model, tuning=tuning), load(model, tuning=tuning)
    first, source = simulation.advance(0.0433), simulation.kernel_source()
    value = simulation.get(path)
    simulation.set(path, value + 0.01)
    simulation.set(path, value)
    assert_equal_runs([first, simulation.run()], [expected.run()], rtol=1e-9)
    assert simulation.kernel_source() != source


@pytest.mark.parametrize(
    ("model", "path", "value", "old", "new"),
    [
        ("delayed", "cs[*]/C", 1.5e-10, 'C="100pF"', 'C="1.5e-10F"'),
        ("delayed", "inhibitory/tauDecay", 0.009, '"5ms"', '"0.009s"'),
        ("coupled", "gap/conductance", 3e-9, 'conductance="1nS"', 'conductance="3e-9S"'),
        ("delayed", "source/averageRate", 300, '"100Hz"', '"300Hz"'),
        ("learning", "stdp/aPlus", 0.05, 'aPlus="0.02"', 'aPlus="0.05"'),
        ("learning", "q/weight", 3, 'synapse="slow"', 'synapse="slow" weight="3"'),
        ("cables", "gna/condDensity", 900, "1200S", "900S"),
        ("cables", "drive/amplitude", 5e-10, "3e-10A", "5e-10A"),
    ],
)
def test_setting_a_value_equals_editing_the_file(model, path, value, old, new):
    assert old in ALL[model]
    simulation = load(model)
    before, source = simulation.run(), simulation.kernel_source()
    simulation.reset()
    simulation.set(path, value)
    after = simulation.run()
    assert_equal_runs([after], [load(ALL[model].replace(old, new)).run()], rtol=1e-9)
    assert not np.array_equal(before.values, after.values)
    assert simulation.kernel_source() == source
    assert set(simulation.get(path)) == {value}


def test_trials_differ_and_repeat():
    simulation = load("delayed")
    runs = []
    for trial in (0, 1, 0, 1):
        simulation.reset(trial)
        runs.append(joined(simulation.run())[1])
    assert runs[0] == runs[2] != runs[1] == runs[3]


def leaky(**options):
    """Cells that keep what they are given, but for a leak of 1% a step."""
    builder = clsnn.Builder(dt=DT, **options)
    builder.add_lems("""<voltageJumpSynapse id="jump" jump="1V"/><spikeArray id="source"/>
      <iafCell id="c" C="1F" leakConductance="100S" leakReversal="0V" thresh="1e6V" reset="0V"/>
      <pulseGenerator id="pulse" delay="0s" duration="1s" amplitude="100A"/>""")
    builder.add_population("cs", "c", 3)
    builder.add_population("sources", "source", 2)
    builder.add_probe("cs[*]/v")
    return builder


@pytest.mark.parametrize("tuning", [None, GPU_SHAPE])
def test_state_and_parameters_change_between_runs(tuning):
    simulation = leaky(tuning=tuning).finish()
    simulation.set("cs[*]/v", [1, 2, 3])
    first = simulation.advance(10 * DT)
    assert_close(first.values, np.outer(0.99 ** np.arange(11), [1, 2, 3]))
    assert_close(simulation.get("cs/v"), first.values[-1])
    simulation.set("cs[1]/v", 7)
    simulation.set("c/leakConductance", 200)
    assert_close(simulation.advance(DT).values[0], 0.98 * np.array([0.99**10, 7, 3 * 0.99**10]))
    simulation.set("cs[*]/leakConductance", [0, 100, 5000])
    before = simulation.get("cs/v")
    assert_close(simulation.advance(DT).values[0], before * [1, 0.99, 0.5])
    simulation.reset()
    assert_close(simulation.advance(DT).values, [[1, 2, 3], [1, 1.98, 1.5]])


def test_injected_currents_are_held():
    simulation = leaky().finish()
    simulation.inject_currents("cs", 0)
    source, v = simulation.kernel_source(), np.zeros(3)
    for amperes in ([1, 2, 3], 5, [0, -4, 0]):
        simulation.inject_currents("cs", amperes)
        v = v * 0.99**20 + np.multiply(amperes, 1 - 0.99**20) / 100
        assert_close(simulation.advance(20 * DT).values[-1], v)
    assert simulation.kernel_source() == source


@pytest.mark.parametrize("tuning", [None, GPU_SHAPE])
def test_injected_spikes_arrive_with_the_weights_that_are_set(tuning):
    builder = leaky(set={"c/leakConductance": 0}, tuning=tuning)
    builder.add_connections("p", "sources", "cs", "jump", [0, 1, 1], [0, 1, 2], [1, 2, 4], 3 * DT)
    simulation = builder.finish()
    simulation.inject_spikes("sources", [1, 0, 1], np.array([9, 4, 2]) * DT)
    results = simulation.advance(10 * DT)
    assert [np.rint(t / DT).tolist() for t in results.spikes["sources"]] == [[4], [2, 9]]
    assert_close(results.values[-1], [1, 2, 4])
    simulation.set("p/weight", [10, 20, 40])
    assert simulation.get("p/weight").tolist() == [10, 20, 40]
    simulation.inject_spikes("sources", [0] * 50, np.arange(11, 61) * DT)
    # The spike of step 9 was on its way with the old weights.
    assert_close(simulation.advance(60 * DT).values[-1], [501, 4, 8], rtol=1e-6)
    with pytest.raises(clsnn.ArgumentError, match="past"):
        simulation.inject_spikes("sources", [0], [DT])


def test_a_rule_is_read_and_reweighed_connection_by_connection():
    builder = leaky(set={"c/leakConductance": 0})
    builder.add_rule("p", "sources", "cs", "jump", "<allToAll/>", 0.5, 2 * DT)
    builder.add_inputs("on", "cs", "pulse", [2])
    simulation = builder.finish()
    sources, targets = simulation.get("p/source"), simulation.get("p/target")
    assert sorted(zip(sources, targets, strict=True)) == list(np.ndindex(2, 3))
    assert_close(simulation.get("p/delay"), np.full(6, 2 * DT))
    simulation.set("p/weight", 10 * sources + targets)
    simulation.inject_spikes("sources", [0, 1], [DT, DT])
    assert_close(simulation.advance(10 * DT).values[-1], [10, 12, 14.1], rtol=1e-6)


def test_learned_weights_are_those_of_the_file(simulate):
    simulation = load("learning", record_weights="p")
    simulation.advance(0.03)
    early = simulation.get("p/weight")
    simulation.run()
    expected = simulate(LEARNING, "--record-weights", "p").connections["p"]["weight"]
    assert_close(simulation.get("p/weight"), expected)
    assert early.std() > 0 and not np.allclose(early, expected)


def test_two_simulations_run_on_two_threads():
    models = ["delayed", "learning", "immediate", "cables"]
    with ThreadPoolExecutor(2) as pool:
        together = list(pool.map(lambda model: load(model).run(), models))
    for model, results in zip(models, together, strict=True):
        assert_equal_runs([results], [load(model).run()])


def test_a_run_to_a_file_goes_in_pieces_too(tmp_path, simulate):
    simulation = load("delayed", output=tmp_path / "pieces.nwb")
    simulation.advance(0.0123)
    assert not (tmp_path / "pieces.nwb").exists()
    simulation.run()
    expected = simulate(MODELS["delayed"], "--record", "cs[*]/v")
    assert_same(Results.read(tmp_path / "pieces.nwb"), expected)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda s: s.set("cs[*]/w", 1), "no parameter or state matches"),
        (lambda s: s.set("cs[0]/iSyn", 1), "derived"),
        (lambda s: s.set("cs[7]/v", 1), "7"),
        (lambda s: s.set("cs[*]/v", [1, 2]), "one value or 3, not 2"),
        (lambda s: s.set("cs[*]/v", np.nan), "not finite"),
        (lambda s: s.inject_spikes("cs", [0], [1]), "not spikeArrays"),
        (lambda s: s.inject_spikes("source", [0], [1]), "sources"),
        (lambda s: s.inject_spikes("sources", [2], [1]), "not one of the 2"),
        (lambda s: s.inject_spikes("sources", [-1], [1]), "whole numbers"),
        (lambda s: s.advance(-1), "not go back"),
        (lambda s: (s.close(), s.run()), "closed"),
    ],
)
def test_a_wrong_call_is_refused(call, message):
    with pytest.raises(clsnn.ArgumentError, match=message):
        call(leaky().finish())
