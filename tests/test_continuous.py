"""Stencils, matrices, groups, streams and integer sums, against plain NumPy."""

import h5py
import numpy as np
import pytest
from modelling import DT, GPU_SHAPE, Results, assert_close, cell_type, element, ends, lems
from scipy import ndimage

import clsnn

ALWAYS = '<OnCondition test="t .gt. 0">{}</OnCondition>'
SHAPES = {
    "double": {},
    "single": {"precision": "single", "tuning": "owners=3"},
    "gpu": {"tuning": GPU_SHAPE},
}


def seconds(steps):
    return f"{steps * DT:.10g}s"


def plain(tag, *names, **attributes):
    return "".join(element(tag, name=name, dimension="none", **attributes) for name in names)


def assignments(**values):
    return "".join(element("StateAssignment", variable=k, value=v) for k, v in values.items())


def mapped(name, properties, **updates):
    """A cell that assigns these states in every step, in order."""
    dynamics = plain("StateVariable", *updates) + ALWAYS.format(assignments(**updates))
    members = plain("Property", *properties.split(), defaultValue=0)
    return cell_type(name, element("Dynamics", dynamics), members)


class Model:
    """Collects a network, and the arrays that it reads."""

    def __init__(self, folder):
        self.folder, self.types, self.parts, self.arrays = folder, [], [], {}

    def dataset(self, values):
        name = f"a{len(self.arrays)}"
        self.arrays[name] = values
        return {"file": "data.h5", "dataset": name}

    def array(self, variable, values):
        return element("hdf5Array", variable=variable, **self.dataset(values))

    def add(self, tag, *children, **attributes):
        self.parts.append(element(tag, *children, **attributes))

    def cells(self, name, component, size, *children, **attributes):
        self.add(
            "variedPopulation", *children, id=name, component=component, size=size, **attributes
        )

    def load(self, steps, **options):
        with h5py.File(self.folder / "data.h5", "w") as file:
            file.update(self.arrays)
        network = element("network", *self.parts, id="net")
        body = '<Include file="clsnn.xml"/>' + "".join(self.types) + network
        (self.folder / "model.xml").write_text(lems(body, steps))
        return clsnn.Simulation(self.folder / "model.xml", **options)


def table(results, population, variable, size):
    return np.column_stack([results[f"{population}[{i}]/{variable}"] for i in range(size)])


def assert_lists(column, matrix, rtol=1e-10):
    """Synapses are listed by target and then by source."""
    targets, sources = np.nonzero(matrix.T)
    assert (column("source") == sources).all()
    assert (column("target") == targets).all()
    assert_close(column("weight"), matrix[sources, targets], rtol)


def tolerance(options):
    return 2e-5 if "precision" in options else 1e-11


@pytest.fixture
def model(tmp_path):
    model = Model(tmp_path)
    model.types.append(mapped("unit", "a b c d", y="a + b + c + d"))
    return model


@pytest.fixture(params=SHAPES)
def options(request):
    return SHAPES[request.param]


@pytest.fixture
def rng():
    return np.random.default_rng(7)


def test_stencils_equal_correlations(model, options, rng):
    image = rng.normal(size=(9, 53))
    kernels = [rng.normal(size=shape) / 9 for shape in ((3, 3), (1, 5), (5, 3), (11, 1))]
    boundaries = ["-1.5", "wrap", "nearest", "wrap"]
    model.cells("grid", "unit", image.size, model.array("y", image))
    for to, kernel, boundary in zip("abcd", kernels, boundaries, strict=True):
        weights = ";\n".join(" ".join(map(str, row)) for row in kernel)
        shape = {"width": 53, "weights": weights, "boundary": boundary}
        model.add("stencilProjection", **ends("grid", "grid"), from_="y", to=to, **shape)
    simulation = model.load(3, **options)
    simulation.run()
    for _ in range(3):
        image = sum(
            ndimage.correlate(image, kernel, mode=mode.replace("-1.5", "constant"), cval=-1.5)
            for kernel, mode in zip(kernels, boundaries, strict=True)
        )
    assert_close(simulation.get("grid[*]/y"), image.ravel(), tolerance(options))


def leaping_grids(model, rng, boundary):
    """Two noisy layers that feed each other. No step reads `shown`."""
    width, height = 272, 75
    model.types.append(
        mapped("wave", "a b c", x="0.5 * x + a + c + random(0.1)", y="y / 4 + b - x", shown="x * y")
    )
    varied = (model.array(name, rng.normal(size=width * height)) for name in "xc")
    model.cells("waves", "wave", width * height, *varied)
    model.cells("echo", "unit", width * height)
    stencils = [
        ("waves", "x", "waves", "a", boundary),
        ("echo", "y", "waves", "b", boundary.replace("nearest", "0.25")),
        ("waves", "x", "echo", "a", boundary.replace("-1.5", "nearest")),
    ]
    for source, variable, target, to, edge in stencils:
        weights = ";".join(" ".join(map(str, row)) for row in rng.normal(size=(3, 3)) / 9)
        shape = {"width": width, "weights": weights, "boundary": edge}
        model.add("stencilProjection", **ends(source, target), from_=variable, to=to, **shape)


@pytest.mark.parametrize(
    ("boundary", "precision", "shape"),
    [
        ("nearest", "double", "owners=3"),
        pytest.param("wrap", "single", "owners=1", marks=pytest.mark.slow),
        pytest.param(
            "-1.5",
            "single",
            "gpu-shape,owners=2,group-size=128,held=1,batch=1",
            marks=pytest.mark.slow,
        ),
    ],
)
def test_leaps_equal_single_steps(model, rng, boundary, precision, shape):
    leaping_grids(model, rng, boundary)
    outcomes = []
    for switch in "no-leaps", "leaps":
        options = {"record": "waves[265-280]/y", "record_interval": seconds(2)}
        simulation = model.load(40, precision=precision, tuning=f"{shape},{switch}", **options)
        values = []
        for steps in 1, 2, 17, 20:
            simulation.advance(steps * DT)
            values += [simulation.get(f"waves[*]/{name}") for name in ("x", "y", "shown")]
        values += [simulation.results()[f"waves[{i}]/y"] for i in range(265, 281)]
        outcomes.append((np.concatenate(values), simulation.facts["device_bytes"]))
    (stepped, less), (leapt, more) = outcomes
    assert more > less, "leaps need a second copy of the state"
    assert np.array_equal(leapt, stepped)


def test_a_leap_names_the_cell_and_step_that_are_not_finite(model):
    model.types.append(mapped("growing", "a", y="1e60 * y + a"))
    start = np.zeros(32 * 20)
    start[77] = 1
    model.cells("grid", "growing", start.size, model.array("y", start))
    shape = {"width": 32, "weights": "0 1 0; 1 0 1; 0 1 0"}
    model.add("stencilProjection", **ends("grid", "grid"), from_="y", to="a", **shape)
    with pytest.raises(clsnn.Error, match=r"grid\[77\]/y is not finite at t = 0\.6 ms"):
        model.load(14, tuning="leaps").run()


def test_each_form_of_matrix_sums_what_its_rule_connects(model, options, rng):
    """Sources take turns to be 1, so the targets show the matrices."""
    size = 72
    weights = rng.uniform(1, 2, (size, size))
    rules = {
        "a": (element("allToAll", selfConnections="false"), 6, 6),
        "b": (element("fixedInDegree", number=5), 3, 36),
        "c": (element("fixedProbability", probability=0.3, selfConnections="false"), 2, 2),
        "d": (element("oneToOne"), 1, 1),
    }
    model.types.append(mapped("probe", "a b c d turn", y="turn", A="a", B="b", C="c", D="d"))
    model.cells("cells", "probe", size)
    model.add("streamedInput", population="cells", to="turn", **model.dataset(np.eye(size)))
    for to, (rule, source, target) in rules.items():
        blocks = {"id": to, "sourceBlock": source, "targetBlock": target}
        children = rule, model.array("weight", weights)
        model.add(
            "matrixProjection", *children, **ends("cells", "cells"), from_="y", to=to, **blocks
        )
    simulation = model.load(size + 1, record=[f"cells[*]/{to.upper()}" for to in rules], **options)
    results = simulation.run()
    pairs, synapses = {}, 0
    for to, (_, source, target) in rules.items():
        matrix = table(results, "cells", to.upper(), size)[2:]
        pairs[to] = matrix[::source, ::target] != 0
        assert_close(matrix, weights * np.kron(pairs[to], np.ones((source, target))), 1e-6)
        assert_lists(lambda column, to=to: simulation.get(f"{to}/{column}"), matrix, 1e-6)
        synapses += np.count_nonzero(matrix)
    assert (pairs["a"] == ~np.eye(12, dtype=bool)).all()
    assert (pairs["b"].sum(axis=0) == 5).all()
    assert pairs["c"].mean() == pytest.approx(0.3 * 35 / 36, abs=0.05)
    assert not pairs["c"].diagonal().any()
    assert (pairs["d"] == np.eye(size)).all()
    assert simulation.facts["synapses"] == synapses


def test_sums_and_maxima_over_groups(model, options, rng):
    updates = {"e": "exp(a - groupMax(a))", "y": "e / groupSum(e)", "n": "n + groupSum(1)"}
    model.types.append(mapped("soft", "a", **updates))
    sizes = {"tens": (70, 10), "hundreds": (300, 100), "whole": (1001, 1001)}
    drives = {name: rng.normal(-900, 3, (2, size)) for name, (size, _) in sizes.items()}
    for name, (size, group) in sizes.items():
        model.cells(name, "soft", size, **({"groupSize": group} if group < size else {}))
        rows = model.dataset(drives[name].astype(np.float32))
        model.add("streamedInput", population=name, to="a", **rows)
    simulation = model.load(2, **options)
    simulation.run()
    for name, (_, group) in sizes.items():
        drive = drives[name][1].astype(np.float32).reshape(-1, group).astype(float)
        e = np.exp(drive - drive.max(axis=1, keepdims=True))
        expected = e / e.sum(axis=1, keepdims=True)
        assert_close(simulation.get(f"{name}[*]/y"), expected.ravel(), tolerance(options))
        assert (simulation.get(f"{name}[*]/n") == 2 * group).all()


def test_groups_hold_at_time_0(model):
    share = plain("DerivedVariable", "share", value="a / groupSum(a) + groupMax(a)")
    members = plain("Property", "a", defaultValue=0)
    model.types.append(cell_type("part", element("Dynamics", share), members))
    model.cells("cells", "part", 4, model.array("a", [1, 3, 4, 1]), groupSize=2)
    results = model.load(1, record="cells[*]/share").run()
    assert_close(table(results, "cells", "share", 4), [[3.25, 3.75, 4.8, 4.2]] * 2)


def test_streams_keep_to_their_phases(model):
    rows = np.arange(12, dtype=np.uint8).reshape(3, 2, 2)
    model.cells("cells", "unit", 4)
    model.add("phase", id="test", start=seconds(2), duration=seconds(9))
    timing = {"phase": "test", "period": seconds(2), "delay": seconds(1)}
    model.add(
        "streamedInput", population="cells", to="a", scale=0.5, **timing, **model.dataset(rows)
    )
    model.add("constantInput", population="cells", to="a", value=100, phase="test")
    simulation = model.load(14, record="cells[*]/y")
    expected = np.zeros((15, 4))
    expected[3:12] += 100
    expected[4:13] += 0.5 * rows.reshape(3, 4)[[0, 0, 1, 1, 2, 2, 0, 0, 1]]
    for _ in range(2):
        assert (table(simulation.run(), "cells", "y", 4) == expected).all()
        simulation.reset()


def test_a_stream_longer_than_its_room_on_the_device(model, rng):
    rows = rng.integers(0, 256, (11, 1_000_000), dtype=np.uint8)
    model.types.append(mapped("total", "a", y="2 * y + a"))
    model.cells("cells", "total", rows.shape[1])
    model.add("streamedInput", population="cells", to="a", **model.dataset(rows))
    simulation = model.load(14)
    simulation.run()
    expected = sum(rows[step % 11] * 2.0 ** (13 - step) for step in range(14))
    assert (simulation.get("cells[*]/y") == expected).all()


def test_a_matrix_drives_standard_cells_beside_spikes(model):
    """Each cell of `driven` gets the current that `steady` has as an input."""
    cell = {"C": "100pF", "leakConductance": "5nS", "leakReversal": "-65mV", "reset": "-65mV"}
    model.types += [
        element("iafCell", id="iaf", thresh="-50mV", **cell),
        element("steadyCurrent", id="current", amplitude="300pA"),
        element("voltageJumpSynapse", id="jump", jump="2mV"),
    ]
    model.cells("rates", "unit", 3, model.array("a", [1, 2, 3]), model.array("y", [1, 2, 3]))
    for name in "driven", "steady":
        model.cells(name, "iaf", 2)
        rule = element("allToAll")
        model.add("ruleProjection", rule, id=f"{name}_own", synapse="jump", **ends(name, name))
    model.add("populationInput", id="drive", population="steady", component="current")
    path = {"from_": "y", "to": "iSyn", "weight": 50, "unit": "pA"}
    model.add("matrixProjection", element("allToAll"), **ends("rates", "driven"), **path)
    results = model.load(300, record="*/v").run()
    assert len(results.spikes["driven"][0]) > 3
    assert_close(results["driven[1]/v"], results["steady[1]/v"], 1e-9)


HEBB = f"""<ComponentType name="hebbType">
  <Property name="weight" dimension="none" defaultValue="1"/>
  <Parameter name="rate" dimension="none"/>
  <InstanceRequirement name="peer" type="baseCell"/>
  {plain("Requirement", "y")}
  <Dynamics>
    {plain("StateVariable", "w", "out", "merit")}
    {plain("DerivedVariable", "x", select="peer/y")}
    <OnStart>{assignments(w="weight")}</OnStart>
    {ALWAYS.format(assignments(w="w + rate * (x * y - w)", out="w * x", merit="w * w"))}
  </Dynamics>
</ComponentType><hebbType id="hebb" rate="0.1"/>"""


def learning_model(model, rng, *rewiring):
    """Nine blocks of 3 sources and of 35 targets. Each block of targets starts with its own."""
    inputs, weights = rng.normal(size=(40, 27)), rng.normal(size=(27, 315))
    model.types += [HEBB, mapped("squash", "a", y="tanh(a)")]
    model.cells("sources", "unit", 27)
    model.cells("targets", "squash", 315)
    model.add("streamedInput", population="sources", to="a", **model.dataset(inputs))
    model.add("phase", id="growth", start=seconds(3), duration=seconds(20))
    children = element("oneToOne"), model.array("weight", weights), *rewiring
    path = {"synapse": "hebb", "from_": "out", "to": "a", "sourceBlock": 3, "targetBlock": 35}
    model.add("matrixProjection", *children, id="fields", **ends("sources", "targets"), **path)
    return inputs, weights


def rewired(partners, scores):
    partners = partners.copy()
    for target in range(9):
        ranks = scores[:, target] / (1 + np.bincount(partners, minlength=9))
        if ranks.max() > 1.1 * ranks[partners[target]]:
            partners[target] = ranks.argmax()
    return partners


def learned(inputs, w, rewires):
    """The targets after each step, and in the end the partners and their weights."""
    x, y, partners, rows = np.zeros(27), np.zeros(315), np.arange(9), []
    for step, row in enumerate(inputs, 1):
        change = 0.1 * (np.outer(x, y) - w)
        if rewires and step - 1 in (8, 13, 18, 23):
            partners = rewired(partners, ((w + change) ** 2).reshape(9, 3, 9, 35).sum(axis=(1, 3)))
        active = np.kron(np.eye(9)[:, partners], np.ones((3, 35)))
        w = w + change * (1 if rewires and 3 < step <= 23 else active)
        x, y = row, np.tanh(x @ (w * active))
        rows.append(y)
    return np.array(rows), partners, w * active


REWIRING = element(
    "rewiring", period=seconds(5), score="merit", divisor="1 + fanOut", ratio=1.1, phase="growth"
)


def test_rewiring_equals_stepping_every_synapse(model, options, rng):
    inputs, weights = learning_model(model, rng, REWIRING)
    expected, partners, last = learned(inputs, weights, rewires=True)
    assert (partners != np.arange(9)).sum() >= 4
    simulation = model.load(40, record="targets[*]/y", **options)
    results = simulation.run()
    assert_close(table(results, "targets", "y", 315)[1:], expected, 10 * tolerance(options))
    assert_lists(lambda column: simulation.get(f"fields/{column}"), last, 10 * tolerance(options))


def test_the_last_weights_go_to_the_file(model, rng):
    *_, last = learned(*learning_model(model, rng, REWIRING), rewires=True)
    model.load(40, record_weights="fields", output=model.folder / "out.nwb").run()
    assert_lists(Results.read(model.folder / "out.nwb").connections["fields"].get, last)


def test_learning_outlasts_a_new_plan_but_not_a_reset(model, rng):
    inputs, weights = learning_model(model, rng)
    expected, *_ = learned(inputs, weights, rewires=False)
    simulation = model.load(40, record="targets[*]/y")
    simulation.advance(17 * DT)
    simulation.set("targets[3]/a", 1)
    simulation.set("targets[3]/a", 0)
    assert_close(table(simulation.run(), "targets", "y", 315), expected[17:])
    simulation.reset()
    assert_close(table(simulation.run(), "targets", "y", 315)[1:], expected)


def test_drawn_weights_follow_their_distribution_and_seed(model):
    model.types.append(HEBB.replace('value="weight"', 'value="weight + random(2)"'))
    model.cells("one", "unit", 1, model.array("a", [1]), model.array("y", [1]))
    model.cells("many", "unit", 20000)
    normal = element("normal", variable="weight", mean=3, sd=0.5)
    for to, path in ("a", {"from_": "y"}), ("b", {"from_": "w", "synapse": "hebb"}):
        model.add(
            "matrixProjection", element("allToAll"), normal, **ends("one", "many"), to=to, **path
        )
    model.types[-1] = model.types[-1].replace('rate="0.1"', 'rate="0"')
    sums = []
    for seed in 1, 1, 2:
        with model.load(1, seed=seed) as simulation:
            simulation.run()
            sums.append(simulation.get("many[*]/y"))
    assert sums[0].mean() == pytest.approx(7, abs=0.03)
    assert sums[0].var() == pytest.approx(0.25 + 0.25 + 1 / 3, rel=0.04)
    assert (sums[0] == sums[1]).all()
    assert abs(np.corrcoef(sums[0], sums[2])[0, 1]) < 0.03


def test_integer_sums_are_exact(model, options, rng):
    cells, inputs = 37, 2100
    own, shared = rng.random((3, cells, inputs)) < 0.5, rng.random((2, 13)) < 0.5
    wide, narrow = rng.integers(-128, 128, (cells, inputs)), rng.integers(-4, 4, (cells, 13))
    own[0], wide[0], wide[1] = True, -128, 127
    active, last = rng.integers(0, 2, 70) * 0.25, rng.integers(-(2**15), 2**15, (cells, 70))
    model.cells("sources", "unit", 70, model.array("a", active))
    model.cells("cells", "unit", cells)
    for to, bits, weights, depth in ("a", own, wide, 8), ("b", shared, narrow, 3):
        rows = element("streamedBits", **model.dataset(np.packbits(bits, axis=-1)))
        shape = {"postsynapticPopulation": "cells", "inputs": bits.shape[-1], "bits": depth}
        model.add("integerProjection", rows, model.array("weight", weights), to=to, **shape)
    path = {"from_": "a", "to": "c", "bits": 16, **ends("sources", "cells")}
    model.add("integerProjection", model.array("weight", last), **path)
    results = model.load(4, record="cells[*]/y", **options).run()
    expected = [
        (own[step % 3] * wide).sum(axis=1) + narrow @ shared[step % 2] + last @ (active != 0)
        for step in range(4)
    ]
    assert (table(results, "cells", "y", cells)[1:] == expected).all()


ALL = element("allToAll")
OWN = {**ends("cells", "cells"), "from_": "y", "to": "a"}
SIX = {"file": "data.h5", "dataset": "a0"}
SYNAPSE = {**OWN, "from_": "out", "synapse": "hebb"}


@pytest.mark.parametrize(
    ("part", "message"),
    [
        (element("stencilProjection", weights="1 1", **OWN), "1 by 2, which has no centre"),
        (element("stencilProjection", weights="1 1 1; 1", **OWN), "row 2 of the weights"),
        (element("stencilProjection", weights="0,5", **OWN), "0,5"),
        (element("stencilProjection", weights="1", width=4, **OWN), "do not make rows of 4"),
        (element("stencilProjection", weights="1", **OWN | {"to": "y"}), "not a Parameter"),
        (element("matrixProjection", ALL, targetBlock=4, **OWN), "do not make blocks of 4"),
        (element("matrixProjection", ALL, unit="mV", **OWN), "unit"),
        (element("matrixProjection", element("fixedOutDegree", number=2), **OWN), "a matrix takes"),
        (element("matrixProjection", ALL, REWIRING, **OWN), "rewiring needs a 'synapse'"),
        (element("matrixProjection", ALL, REWIRING, **SYNAPSE), "no <phase> 'growth'"),
        (element("matrixProjection", ALL, **SYNAPSE | {"synapse": "noisy"}), "only in OnStart"),
        (element("integerProjection", weight=128, **OWN), "not a whole number from -128 to 127"),
        (element("integerProjection", weight=0.5, **OWN), "not a whole number"),
        (element("streamedInput", population="cells", to="a", **SIX), "has 1 values, for 6 cells"),
        (element("variedPopulation", id="p", component="unit", size=5, groupSize=2), "groups of 2"),
    ],
)
def test_what_cannot_be_done_is_refused_at_its_line(model, part, message):
    model.types += [HEBB, HEBB.replace("hebb", "noisy").replace("w * x", "random(w)")]
    model.cells("cells", "unit", 6, model.array("y", np.zeros(6)))
    model.parts.append(part)
    with pytest.raises(clsnn.Error, match=rf"model.xml:\d+: .*{message}"):
        model.load(1).run()


def test_a_group_cannot_depend_on_the_spikes_of_its_step(model):
    dynamics = plain("StateVariable", "n", "y") + ALWAYS.format(assignments(y="groupSum(n)"))
    dynamics += plain("DerivedVariable", "got", select="synapses[*]/count", reduce="add")
    counter = plain("StateVariable", "count")
    counter += element("OnEvent", assignments(count="count + 1"), port="in")
    model.types += [
        cell_type(
            "summer",
            element("Dynamics", dynamics.replace("groupSum(n)", "groupSum(got)")),
            element("Attachments", name="synapses", type="baseCell"),
        ),
        cell_type(
            "counter", element("Dynamics", counter), element("EventPort", name="in", direction="in")
        ),
        element("spikeGenerator", id="clock", period="1ms"),
    ]
    model.cells("clocks", "clock", 1)
    model.cells("cells", "summer", 3)
    model.add("ruleProjection", ALL, id="p", synapse="counter", **ends("clocks", "cells"))
    with pytest.raises(clsnn.Error, match="a spike that arrives in the same step"):
        model.load(1).run()
