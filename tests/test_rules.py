"""The extension elements: connection rules, varied values, Poisson drive, noise and jumps."""

import h5py
import numpy as np
import pytest
from modelling import (
    DT,
    GPU_SHAPE,
    assert_close,
    assert_same,
    cell_type,
    element,
    lems,
    recording,
    rule_projection,
)

INCLUDE = '<Include file="clsnn.xml"/>'
SIZE = 48

# Source i fires once, in step i + 1. With no leak, the jumps of a target's v show who reaches it.
SOURCE = cell_type(
    "source",
    """<Dynamics><StateVariable name="v" dimension="voltage" exposure="v"/>
    <StateVariable name="done" dimension="none"/><TimeDerivative variable="v" value="0"/>
    <OnCondition test="t .gt. when .and. done .eq. 0"><StateAssignment variable="done" value="1"/>
    <EventOut port="spike"/></OnCondition></Dynamics>""",
    """<Parameter name="when" dimension="time"/><Exposure name="v" dimension="voltage"/>
    <EventPort name="spike" direction="out"/>
    <Attachments name="synapses" type="basePointCurrent"/>""",
    when="1s",
)
JUMP = '<voltageJumpSynapse id="jump" jump="1V"/>'


def population(name, *variations, size=SIZE, component="source"):
    return element("variedPopulation", *variations, id=name, component=component, size=size)


def model(*parts, definitions="", steps=SIZE + 2):
    body = INCLUDE + SOURCE + JUMP + definitions + element("network", *parts, id="net")
    return lems(body, steps)


@pytest.fixture(scope="module")
def staggered(tmp_path_factory):
    path = tmp_path_factory.mktemp("arrays") / "times.h5"
    with h5py.File(path, "w") as file:
        file["when"] = (np.arange(SIZE) + 0.5) * DT * 1e3
    return element("hdf5Array", variable="when", file=path, dataset="when", unit="ms")


RULES = {
    "all": "<allToAll/>",
    "others": '<allToAll selfConnections="false"/>',
    "one": "<oneToOne/>",
    "chance": '<fixedProbability probability="0.25" selfConnections="false"/>',
    "inward": '<fixedInDegree number="30" selfConnections="false"/>',
    "outward": '<fixedOutDegree number="47" selfConnections="false"/>',
    "total": '<fixedTotalNumber number="1000"/>',
    "inward_again": '<fixedInDegree number="60" repeats="true"/>',
    "total_again": '<fixedTotalNumber number="5000" repeats="true" selfConnections="false"/>',
}


@pytest.fixture(scope="module")
def recurrent(staggered):
    return model(
        *(population(name, staggered) for name in RULES),
        *(rule_projection(f"{name}_rule", name, name, rule) for name, rule in RULES.items()),
    )


@pytest.fixture(scope="module")
def wired(simulate, recurrent):
    return simulate(recurrent, *recording("*/v"))


def counts(results, name):
    """Connections by source and target."""
    return np.diff(results.table(name, "v"), axis=0)[1 : SIZE + 1].round(9)


def test_patterns_without_chance(wired):
    assert (counts(wired, "all") == 1).all()
    assert (counts(wired, "others") == 1 - np.eye(SIZE)).all()
    assert (counts(wired, "one") == np.eye(SIZE)).all()
    assert (counts(wired, "outward") == 1 - np.eye(SIZE)).all()


def test_fixed_numbers_are_met(wired):
    inward, total = counts(wired, "inward"), counts(wired, "total")
    assert (inward.sum(axis=0) == 30).all()
    assert total.sum() == 1000
    assert inward.max() == total.max() == 1
    assert (counts(wired, "inward_again").sum(axis=0) == 60).all()
    assert counts(wired, "total_again").sum() == 5000
    assert inward.trace() == counts(wired, "total_again").trace() == 0


@pytest.mark.parametrize(("name", "p"), [("chance", 0.25), ("inward", 30 / 47), ("total", 0.434)])
def test_out_degrees_are_binomial(wired, name, p):
    degrees = counts(wired, name).sum(axis=1)
    sd = np.sqrt((SIZE - 1) * p * (1 - p))
    assert degrees.mean() == pytest.approx((SIZE - 0.5) * p, abs=4 * sd / np.sqrt(SIZE) + p)
    assert degrees.std() == pytest.approx(sd, rel=0.4)


@pytest.mark.parametrize("tuning", ["owners=3", GPU_SHAPE, "no-merging"])
def test_wiring_does_not_depend_on_the_plan(simulate, recurrent, wired, tuning):
    assert_same(simulate(recurrent, *recording("*/v"), "--tuning", tuning), wired)


def test_wiring_depends_on_the_seed(simulate, recurrent, wired):
    other = simulate(recurrent, *recording("*/v"), "--seed", "5")
    assert (counts(other, "chance") != counts(wired, "chance")).any()


def test_a_stream_decides_the_draws_in_place_of_the_position(simulate):
    weight = element("uniform", variable="weight", low=1, high=2)
    streams = {"first": {}, "second": {}, "like_first": {"stream": 0}, "own": {"stream": 77}}
    projections = [
        rule_projection(name, "cs", "cs", element("fixedProbability", probability=0.3, **s), weight)
        for name, s in streams.items()
    ]

    def drawn(*projections):
        results = simulate(model(population("cs"), *projections), "--record-weights", "*")
        return {
            name: [table[column].tolist() for column in ("source", "target", "weight")]
            for name, table in results.connections.items()
        }

    among, alone = drawn(*projections), drawn(projections[-1])
    assert among["like_first"] == among["first"] != among["second"]
    assert alone["own"] == among["own"] != among["first"]


def test_a_stream_is_a_whole_number(clsnn_run, tmp_path):
    rule = rule_projection("p", "cs", "cs", '<allToAll stream="-1"/>')
    (tmp_path / "model.xml").write_text(model(population("cs"), rule))
    assert "the stream is '-1'" in clsnn_run("model.xml", "--check", check=False).stderr


DISTRIBUTIONS = {
    "uniform": ({"low": 1, "high": 3}, 2, 1 / np.sqrt(3)),
    "normal": ({"mean": 0, "sd": 2, "low": 0}, 2 * np.sqrt(2 / np.pi), 2 * np.sqrt(1 - 2 / np.pi)),
    "logNormal": ({"mean": -2, "sd": 0.5}, -2, 0.5),
    "exponential": ({"mean": 3}, 3, 3),
}


def assert_moments(values, mean, sd):
    assert values.mean() == pytest.approx(mean, abs=4 * sd / np.sqrt(values.size))
    assert values.std() == pytest.approx(sd, rel=6 / np.sqrt(values.size))


def test_distributions_of_weights_and_start_values(simulate, staggered):
    parts = [population("pre", staggered)]
    for name, (values, *_) in DISTRIBUTIONS.items():
        in_volts = {key: f"{value}V" for key, value in values.items()}
        parts.append(population(name, element(name, variable="v", **in_volts), size=1000))
        weights = element(name, variable="weight", **values)
        parts.append(rule_projection(f"to_{name}", "pre", name, "<allToAll/>", weights))
    results = simulate(model(*parts), *recording("*/v"))
    for name, (_, mean, sd) in DISTRIBUTIONS.items():
        assert_moments(results.table(name, "v")[0], mean, sd)
        assert_moments(counts(results, name), mean, sd)


def test_drawn_delays_and_listed_connections_together(simulate):
    delays = '<uniform variable="delay" low="0.45ms" high="0.85ms"/>'
    listed = """<projection id="listed" presynapticPopulation="pre" postsynapticPopulation="post"
        synapse="jump"><connectionWD id="0" preCellId="../pre[0]" postCellId="../post[3]"
        weight="0.5" delay="2ms"/></projection>"""
    first = population("pre", size=1, component="first")
    text = model(
        first,
        population("post", size=2000),
        rule_projection("drawn", "pre", "post", "<allToAll/>", delays),
        listed,
        definitions='<sourceType id="first" when="0s"/>',
    )
    jumps = np.diff(simulate(text, *recording("post/v")).table("post", "v"), axis=0)
    assert jumps[20, 3] == pytest.approx(0.5)
    assert jumps[5:9].sum() == pytest.approx(2000)
    assert jumps[5:9].sum(axis=1) == pytest.approx(500, abs=80)


@pytest.mark.parametrize("precision", ["double", "single"])
def test_poisson_drive_at_any_rate(simulate, precision):
    means = {"rare": 0.02, "some": 2.0, "many": 150.0}
    definitions = "".join(
        element("poissonDrive", id=f"{name}_drive", rate=f"{mean / DT}Hz", synapse="jump")
        for name, mean in means.items()
    )
    parts = [population(name, size=200) for name in means] + [
        element("populationInput", id=f"{name}_in", population=name, component=f"{name}_drive")
        for name in means
    ]
    text = model(*parts, definitions=definitions, steps=200)
    results = simulate(text, *recording("*/v"), "--precision", precision)
    for name, mean in means.items():
        events = np.diff(results.table(name, "v"), axis=0).round()
        assert events.mean() == pytest.approx(mean, abs=4 * np.sqrt(mean / events.size))
        assert events.var() == pytest.approx(mean, rel=4 * np.sqrt((2 + 1 / mean) / events.size))
        assert (events == 0).mean() == pytest.approx(np.exp(-mean), abs=0.01)


@pytest.mark.parametrize("dt", ["0.1ms", "1ms"])
def test_noise_does_not_depend_on_the_step(simulate, dt):
    definitions = """<iafCell id="capacitor" C="1nF" leakConductance="0nS" leakReversal="0mV"
        thresh="1000V" reset="0V"/>
        <whiteNoiseCurrent id="white" mean="1nA" sd="2nA" window="1ms"/>
        <ornsteinUhlenbeckCurrent id="coloured" mean="1nA" sd="2nA" tau="5ms"/>"""
    parts = [population(name, size=2000, component="capacitor") for name in "ab"]
    parts.append(element("populationInput", id="a_in", population="a", component="white"))
    parts.append(element("populationInput", id="b_in", population="b", component="coloured"))
    flags = [*recording("a/v", "b/coloured/i"), "--dt", dt, "--record-interval", "5ms"]
    results = simulate(model(*parts, definitions=definitions, steps=250), *flags)
    assert_moments(results.table("a", "v")[-1], 25e-3, 2e-3 * np.sqrt(25))
    current = results.table("b", "synapses:coloured:0/i")
    assert_moments(current[-1], 1e-9, 2e-9)
    assert np.corrcoef(current[-2], current[-1])[0, 1] == pytest.approx(np.exp(-1), abs=0.08)


def test_jumps_are_lost_while_refractory(simulate):
    definitions = """<spikeGenerator id="clock" period="1ms"/>
        <iafRefCell id="lif" C="1nF" leakConductance="0nS" leakReversal="0V" thresh="2.5V"
        reset="0V" refract="2ms"/>"""
    parts = [
        element("population", id="pre", component="clock", size=1),
        element("population", id="post", component="lif", size=1),
        rule_projection("link", "pre", "post", "<oneToOne/>", delay="0.5ms"),
    ]
    results = simulate(model(*parts, definitions=definitions, steps=100), *recording("post/v"))
    assert results.spikes["post", 0] == [35, 85]
    assert_close(results["post[0]/v"][[14, 15, 25, 45, 55, 65]], [0, 1, 2, 0, 0, 1])


def test_a_pooled_synapse_records_its_total(simulate, staggered):
    definitions = '<expCurrentSynapse id="psc" ibase="1A" tauDecay="1e9s"/>'
    rule = rule_projection(
        "link", "pre", "post", '<fixedInDegree number="7"/>', synapse="psc", weight=2
    )
    text = model(population("pre", staggered), population("post"), rule, definitions=definitions)
    assert simulate(text, *recording("post[5]/psc/I"))["post[5]/psc/I"][-1] == pytest.approx(14)


@pytest.mark.parametrize(
    ("children", "cause"),
    [
        ("", "needs a rule"),
        ('<fixedProbability probability="1.5"/>', "not from 0 to 1"),
        ('<fixedInDegree number="49"/>', "cannot draw 49 connections from 48 without repeats"),
        ('<allToAll/><normal variable="delay" mean="1ms" sd="1ms"/>', "delay can be negative"),
        ('<allToAll/><normal variable="weight" mean="1" sd="1" low="50"/>', "next to none"),
        ('<allToAll/><uniform variable="delay" low="1mV" high="2mV"/>', "not time"),
        ('<allToAll selfConnections="no"/>', "not true or false"),
    ],
)
def test_bad_rules_are_refused(clsnn_run, tmp_path, children, cause):
    (tmp_path / "bad.xml").write_text(
        model(population("p"), rule_projection("link", "p", "p", children))
    )
    result = clsnn_run("bad.xml", "--check", cwd=tmp_path, check=False)
    assert result.returncode == 1
    assert result.stderr.startswith("bad.xml:")
    assert cause in result.stderr


GRID = np.array([(x, y, 0) for x in range(8) for y in range(6)]) * 12.5
DISTANCES = np.linalg.norm(GRID[:, None] - GRID, axis=2)


def listed_grid(name):
    cells = (
        element("instance", element("location", x=x, y=y, z=z), id=i)
        for i, (x, y, z) in enumerate(GRID)
    )
    return element("population", *cells, id=name, component="source", type="populationList")


@pytest.fixture(scope="module")
def arrays(tmp_path_factory):
    path = tmp_path_factory.mktemp("arrays") / "values.h5"
    with h5py.File(path, "w") as file:
        file["x"], file["y"] = GRID[:, 0], GRID[:, 1]
        file["matrix"], file["list"] = DISTANCES + 1, np.arange(3 * SIZE)
    return lambda variable, dataset, **unit: element(
        "hdf5Array", variable=variable, file=path, dataset=dataset, **unit
    )


def test_a_radius_takes_in_the_cells_that_lie_on_it(simulate, staggered, arrays):
    rule = '<distanceProbability probability="1" radius="37.5um" selfConnections="false"/>'
    located = arrays("location/x", "x", unit="um"), arrays("location/y", "y", unit="um")
    parts = population("pre", staggered, *located), listed_grid("post")
    text = model(*parts, rule_projection("link", "pre", "post", rule))
    results = simulate(text, *recording("post/v"))
    assert (counts(results, "post") == (DISTANCES <= 37.5)).all()


def test_the_probability_follows_its_expression_of_distance(simulate, staggered):
    rule = '<distanceProbability probability="0.8 * exp(-distance / 100)"/>'
    origin = '<uniform variable="location/z" low="0um" high="0um"/>'
    spread = '<uniform variable="location/x" low="-200um" high="200um"/>'
    parts = population("pre", staggered, origin), population("post", spread, size=2000)
    text = model(*parts, rule_projection("link", "pre", "post", rule))
    drawn = counts(simulate(text, *recording("post/v")), "post")
    mean, square = 0.8 * (1 - np.exp(-2)) / 2, 0.64 * (1 - np.exp(-4)) / 4
    assert_moments(drawn.mean(axis=0), mean, np.sqrt(square - mean**2 + (mean - square) / SIZE))
    table = simulate(text, "--record-weights", "link").connections["link"]
    assert (np.argwhere(drawn) == np.column_stack([table["source"], table["target"]])).all()


def test_weights_and_delays_from_arrays(simulate, staggered, arrays):
    parts = population("pre", staggered), population("a"), population("b")
    links = [
        rule_projection("to_a", "pre", "a", RULES["chance"], arrays("weight", "matrix")),
        rule_projection(
            "to_b", "pre", "b", '<fixedInDegree number="3"/>', arrays("delay", "list", unit="ms")
        ),
    ]
    results = simulate(model(*parts, *links), *recording("a/v"), "--record-weights", "to_*")
    to_a, to_b = results.connections["to_a"], results.connections["to_b"]
    expected = np.zeros((SIZE, SIZE))
    expected[to_a["source"], to_a["target"]] = DISTANCES[to_a["source"], to_a["target"]] + 1
    assert_close(counts(results, "a"), expected)
    assert_close(to_a["weight"], expected[expected > 0])
    assert_close(to_b["delay"], np.arange(3 * SIZE) * 1e-3)
    assert (np.diff(to_b["source"] * SIZE + to_b["target"]) > 0).all()


@pytest.mark.parametrize(
    ("rule", "array", "cause"),
    [
        ("<oneToOne/>", "list", "the array has 144 weights, for 48 connections"),
        ('<distanceProbability probability="1"/>', "matrix", "to have locations"),
    ],
)
def test_arrays_and_locations_must_match(clsnn_run, tmp_path, arrays, rule, array, cause):
    link = rule_projection("link", "p", "p", rule, arrays("weight", array))
    (tmp_path / "bad.xml").write_text(model(population("p"), link))
    assert cause in clsnn_run("bad.xml", check=False).stderr
