"""What NeuroML can put on a morphology, and networks of such cells."""

from functools import cache

import numpy as np
import pytest
from modelling import (
    DT,
    GPU_SHAPE,
    assert_close,
    assert_same,
    element,
    ends,
    lems,
    network,
    recording,
    rule_projection,
    spike_array,
)
from morphologies import (
    CAPACITANCE,
    LEAK,
    PASSIVE,
    SQUID,
    cell,
    cylinder,
    density,
    group,
    placed,
    profile,
    section,
    segment,
    squid,
    step_current,
)

UM = 1e-6
# A sphere; a tapering trunk of two segments in four compartments; two twigs.
FORK = (
    segment(0, 0, 0, 20)
    + segment(1, 0, 50, 4, 0, end_diameter=3)
    + segment(2, 50, 200, 3, 1)
    + segment(3, 200, (200, 80), 1, 2)
    + segment(4, 200, (200, -40), 1, 2)
    + section("trunk", 4, 1, 2)
    + group("soma", 0)
    + group("twigs", 3, 4)
)
SEGMENTS = np.array([0, 1, 2, 2, 2, 3, 4])
DISTANCES = 20 + np.array([-10, 25, 75, 125, 175, 240, 220])
AREAS = np.pi * UM**2 * np.array([400, 3.5 * np.hypot(50, 0.5), 150, 150, 150, 80, 40])
ISOLATED = '<resistivity value="1e30ohm_m"/>'


def one_cell(shape=FORK, membrane="", inside="", parts="", *attached, leak=LEAK, steps=1):
    body = PASSIVE + parts + cell("c", shape, membrane, inside, leak)
    return lems(body + network(*attached, c=1), steps)


def conductances(simulate, shape, membrane):
    """Of each compartment, from its first step towards the channels' 1 V."""
    model = one_cell(shape, membrane, ISOLATED, leak=0)
    v = profile(simulate(model, "--record", "cs[0]/all/v"), "cs[0]")[1]
    return CAPACITANCE / DT * v / (1 - v)


def test_compartments_have_their_shapes(simulate):
    table = simulate(one_cell(), "--record", "cs[0]/all/iMembrane").compartments["cs"]
    assert table["segment"].tolist() == SEGMENTS.tolist()
    assert_close(table["area"], AREAS)
    assert_close(table["end_x"][1:], UM * np.array([50, 100, 150, 200, 200, 200]))
    assert_close(table["end_y"] - table["start_y"], UM * np.array([20, 0, 0, 0, 0, 80, -40]))


@pytest.mark.parametrize(
    ("entries", "segments"),
    [
        ('<member segment="3"/><include segmentGroup="soma"/>', [0, 3]),
        ('<subTree><from segment="2"/></subTree>', [2, 3, 4]),
        ('<path><from segment="1"/><to segment="4"/></path>', [1, 2, 4]),
    ],
)
def test_groups_place_a_density(simulate, entries, segments):
    shape = FORK + group("some", parts=entries)
    found = conductances(simulate, shape, density("g", "pas", 5, 1, segmentGroup="some"))
    assert_close(found, 5 * np.isin(SEGMENTS, segments))


def test_the_last_density_of_a_channel_holds_unless_its_ion_differs(simulate):
    membrane = density("a", "pas", 5, 1) + density("b", "pas", 2, 1, segmentGroup="twigs")
    membrane += density("c", "pas", 1, 1, "k", segmentGroup="soma")
    assert_close(conductances(simulate, FORK, membrane), [6, 5, 5, 5, 5, 2, 2])


@pytest.mark.parametrize(
    ("bounds", "places"),
    [
        ("", DISTANCES),
        ('<proximal translationStart="0"/>', DISTANCES - 20),
        ('<proximal translationStart="0"/><distal normalizationEnd="1"/>', (DISTANCES - 20) / 280),
    ],
)
def test_a_density_varies_with_the_path_length(simulate, bounds, places):
    metric = element(
        "inhomogeneousParameter", bounds, id="far", variable="p", metric="Path Length from root"
    )
    membrane = """<channelDensityNonUniform id="g" ionChannel="pas" ion="non_specific" erev="1V">
      <variableParameter parameter="condDensity" segmentGroup="tree">
        <inhomogeneousValue inhomogeneousParameter="far" value="1 + sqrt(p)"/>
      </variableParameter></channelDensityNonUniform>"""
    found = conductances(simulate, FORK + group("tree", 1, 2, 3, 4, parts=metric), membrane)
    assert_close(found, [0, *(1 + np.sqrt(places[1:]))])


def test_a_group_has_its_own_capacitance_and_resistivity(simulate):
    shape = segment(0, 0, 100, 2) + segment(1, 100, 200, 2, 0) + group("far", 1)
    membrane = '<specificCapacitance segmentGroup="far" value="0.03F_per_m2"/>'
    inside = '<resistivity segmentGroup="far" value="5ohm_m"/>'
    drive = placed("step", "cs", (0, 0, 0.5))
    model = one_cell(shape, membrane, inside, step_current("step", 1e-9), drive, leak=0)
    v = profile(simulate(model, "--record", "cs[0]/all/v"), "cs[0]")[1]
    link = np.pi * UM**2 / ((1 + 5) * 50 * UM)
    matrix = np.diag([0.01, 0.03]) * 200 * np.pi * UM**2 / DT + link * np.array([[1, -1], [-1, 1]])
    assert_close(v, np.linalg.solve(matrix, [1e-9, 0]))


def test_membrane_currents_add_up_to_nothing_and_follow_the_axial_ones(simulate):
    drive = placed("step", "cs", (0, 0, 0))
    model = one_cell(cylinder(300, 2, 3), squid(), "", SQUID + step_current("step", 2e-10), drive)
    flags = recording("cs[0]/all/v", "cs[0]/all/iMembrane")
    results = simulate(model, *flags, "--dt", "0.01ms", "--duration", "10ms")
    v, currents = profile(results, "cs[0]")[1:], profile(results, "cs[0]", "iMembrane")[1:]
    inflow = np.pi * UM / 100 * np.diff(v, n=2, prepend=v[:, :1], append=v[:, -1:])
    assert v.max() > 0.09
    assert_close(currents, inflow, rtol=1e-8)


def test_a_voltage_clamp_holds_its_compartment(simulate):
    clamp = """<voltageClamp id="clamp" delay="0s" duration="1s" targetVoltage="30mV"
        simpleSeriesResistance="10ohm"/>"""
    model = one_cell(FORK, "", "", clamp, placed("clamp", "cs", (0, 3, 0.5)), steps=20)
    results = simulate(model, *recording("cs[0]/3/v", "cs[0]/v"))
    assert_close(results["cs[0]/3/v"][1:], np.full(20, 0.03), rtol=1e-6)
    assert 0 < results["cs[0]/v"][-1] < 0.025


CALCIUM = """<ionChannelPassive id="calcium" conductance="1pS" species="ca"/>
  <fixedFactorConcentrationModel id="pool" ion="ca" restingConc="1e-4mM" decayConstant="1e30s"
      rho="2mol_per_m_per_A_per_s"/>"""
SPECIES = """<species id="ca" ion="ca" concentrationModel="pool" segmentGroup="twigs"
    initialConcentration="1e-4mM" initialExtConcentration="3mM"/>"""


def test_a_pool_takes_its_own_compartments_current_by_the_channels_species(simulate):
    membrane = density("g", "calcium", 4, 0.1, "other", segment=3)
    model = one_cell(FORK, membrane, SPECIES + ISOLATED, CALCIUM)
    found = profile(simulate(model, "--record", "cs[0]/all/caConc"), "cs[0]", "caConc")[1]
    assert_close(found, 1e-4 + (SEGMENTS == 3) * 2 * 4 * 0.1 * DT)


GATED = """
<ComponentType name="byRates" extends="baseVoltageDepVariable">
  <Requirement name="alpha" dimension="per_time"/>
  <Constant name="SCALE" dimension="time" value="1ms"/>
  <Dynamics>
    <DerivedVariable name="x" exposure="x" dimension="none" value="alpha * SCALE"/>
  </Dynamics>
</ComponentType>
<ionChannelHH id="gated" conductance="1pS"><gateHHratesInf id="m" instances="1">
  <forwardRate type="HHExpRate" rate="0.25per_ms" midpoint="0mV" scale="100mV"/>
  <reverseRate type="HHExpRate" rate="1per_ms" midpoint="0mV" scale="100mV"/>
  <steadyState type="byRates"/>
</gateHHratesInf></ionChannelHH>"""


def test_a_gate_starts_steady_and_its_parts_read_its_rates_a_step_late(simulate):
    model = one_cell(cylinder(10, 10, 2), density("g", "gated", 8, 0.1), "", GATED, leak=0, steps=9)
    results = simulate(model, *recording("cs[0]/v", "cs[0]/*/m/inf"))
    v, steady = results["cs[0]/v"], results["cs[0]/biophys/membraneProperties/g/gated/m/inf"]
    assert_close(v[1], 0.1 * 2 / (2 + CAPACITANCE / DT))
    assert_close(steady[1:], 0.25 * np.exp(v[:-1] / 0.1))


KINETIC = """<ionChannelKS id="scheme" conductance="1pS"><gateKS id="n" instances="1">
  <closedState id="shut"/><openState id="open"/>
  <forwardTransition id="f" from="shut" to="open">
    <rate type="HHExpRate" rate="2per_ms" midpoint="0mV" scale="10mV"/></forwardTransition>
  <reverseTransition id="r" from="shut" to="open">
    <rate type="HHExpRate" rate="6per_ms" midpoint="0mV" scale="1e30V"/></reverseTransition>
</gateKS></ionChannelKS>"""


def test_a_kinetic_scheme_starts_steady_and_steps_implicitly(simulate):
    membrane = density("g", "scheme", 8, 0.1)
    model = one_cell(cylinder(10, 10, 2), membrane, "", KINETIC, leak=0, steps=30)
    v, share, expected = 0, 0.25, [0]
    for _ in range(30):
        v = (CAPACITANCE / DT * v + 8 * share * 0.1) / (CAPACITANCE / DT + 8 * share)
        opening = 2e3 * np.exp(v / 0.01) * DT
        share = (share + opening) / (1 + opening + 6e3 * DT)
        expected.append(v)
    assert_close(simulate(model, "--record", "cs[0]/v")["cs[0]/v"], expected)


def connection(number, pre, post, pre_segment=0, post_segment=0, along=0.5, delay=0):
    return element(
        "connectionWD",
        id=number,
        preCellId=f"../{pre}",
        postCellId=f"../{post}",
        preSegmentId=pre_segment,
        postSegmentId=post_segment,
        postFractionAlong=along,
        weight=1,
        delay=f"{delay * DT:.10g}s",
    )


def junction(number, first, second, first_segment, second_segment):
    return element(
        "electricalConnectionInstance",
        id=number,
        preCell=f"../cs[{first}]",
        postCell=f"../cs[{second}]",
        preSegment=first_segment,
        postSegment=second_segment,
        synapse="gap",
    )


SYNAPSES = """<expOneSynapse id="ampa" gbase="2nS" erev="60mV" tauDecay="2ms"/>
  <gapJunction id="gap" conductance="1nS"/>"""


def test_a_synapse_acts_on_its_compartment_as_in_the_export_to_neuron(simulate):
    row = connection(0, "sources[0]", "cs[0]", post_segment=2, along=0.4, delay=3)
    link = element("projection", row, id="p", synapse="ampa", **ends("sources", "cs"))
    parts = PASSIVE + SYNAPSES + spike_array("source", 2) + cell("c", FORK, "", ISOLATED, leak=0)
    results = simulate(lems(parts + network(link, source=1, c=1), 9), "--record", "cs[0]/all/v")
    expected = np.zeros((10, len(AREAS)))
    for age, step in enumerate(range(7, 10)):
        before = expected[step - 1, 3]
        current = 2e-9 * (1 - DT / 2e-3) ** age * (0.06 - before)
        expected[step, 3] = before + DT * current / (CAPACITANCE * AREAS[3])
    assert_close(profile(results, "cs[0]"), expected)


def test_a_gap_junction_joins_two_compartments(simulate):
    gaps = element("electricalProjection", junction(0, 0, 1, 3, 4), id="p", **ends("cs", "cs"))
    parts = PASSIVE + SYNAPSES + step_current("step", 1e-11) + cell("c", FORK, "", ISOLATED)
    model = lems(parts + network(gaps, placed("step", "cs", (0, 3, 0.5)), c=2), 4000)
    results = simulate(model, *recording("cs[0]/3/v", "cs[1]/4/v"))
    matrix = np.diag(LEAK * AREAS[5:]) + 1e-9 * np.array([[1, -1], [-1, 1]])
    found = [results["cs[0]/3/v"][-1], results["cs[1]/4/v"][-1]]
    assert_close(found, np.linalg.solve(matrix, [1e-11, 0]), rtol=1e-8)


def test_any_segment_sends_spikes(simulate):
    rows = [connection(i, "cs[0]", f"points[{i}]", pre_segment=i) for i in range(2)]
    link = element("projection", *rows, id="p", synapse="ampa", **ends("cs", "points"))
    shape = segment(0, 0, 20, 2) + segment(1, 20, 3000, 2, 0) + section("axon", 75, 1)
    point = (
        '<iafCell id="point" C="1F" leakConductance="0S" leakReversal="0V" thresh="1V" reset="0V"/>'
    )
    parts = PASSIVE + SQUID + SYNAPSES + point + step_current("step", 1e-9, 1e-3)
    net = network(link, placed("step", "cs", (0, 0, 0.5)), c=1, point=2)
    flags = recording("cs[0]/0/v", "cs[0]/1/v", "points[*]/v")
    model = lems(parts + cell("c", shape, squid()) + net, 150)
    results = simulate(model, *flags, "--dt", "0.02ms")
    crossings = [np.argmax(results[f"cs[0]/{i}/v"] > 0.05) for i in range(2)]
    assert crossings[1] > crossings[0] + 50
    assert [np.argmax(results[f"points[{i}]/v"] > 0) - 1 for i in range(2)] == crossings


def test_a_rule_spreads_over_a_segment_group_by_area(simulate):
    link = rule_projection(
        "p", "sources", "cs", "<allToAll/>", synapse="ampa", segmentGroup="twigs"
    )
    parts = '<Include file="clsnn.xml"/>' + PASSIVE + SYNAPSES + spike_array("source", 1)
    model = lems(parts + cell("c", FORK, "", ISOLATED, 0) + network(link, source=3000, c=1), 3)
    v = profile(simulate(model, "--record", "cs[0]/all/v"), "cs[0]")[3]
    counts = v * CAPACITANCE * AREAS / (DT * 2e-9 * 0.06)
    assert counts.sum() == pytest.approx(3000) and counts[:5].max() < 1e-9
    assert abs(counts[5] - 2000) < 4 * np.sqrt(3000 * 2 / 9)


def mixed_network():
    """Detailed cells with junctions, driven by point cells and driving them."""
    random, cells = np.random.default_rng(2), 11
    pairs = random.integers(cells, size=(40, 2))
    places = random.integers(5, size=(40, 2))

    def link(name, pre, post, is_detailed):
        rows = [
            connection(i, f"{pre}[{a}]", f"{post}[{b}]", *(place * is_detailed), delay=i % 4)
            for i, ((a, b), place) in enumerate(zip(pairs, places, strict=True))
        ]
        return element("projection", *rows, id=name, synapse="ampa", **ends(pre, post))

    gaps = [junction(i, i, i + 1, *places[i]) for i in range(cells - 1)]
    net = network(
        link("recurrent", "cs", "cs", [1, 1]),
        link("in", "sources", "cs", [0, 1]),
        link("out", "cs", "points", [1, 0]),
        element("electricalProjection", *gaps, id="gaps", **ends("cs", "cs")),
        c=cells,
        source=cells,
        point=cells,
    )
    parts = """<spikeGeneratorPoisson id="source" averageRate="200Hz"/>
      <iafCell id="point" C="10pF" leakConductance="1nS" leakReversal="0V" thresh="20mV"
          reset="0V"/>"""
    return lems(PASSIVE + SQUID + SYNAPSES + parts + cell("c", FORK, squid()) + net, 400)


@pytest.fixture(scope="module")
def mixed(simulate):
    flags = *recording("cs[*]/all/v", "points[*]/v"), "--dt", "0.025ms"
    return cache(lambda tuning, *more: simulate(mixed_network(), *flags, "--tuning", tuning, *more))


@pytest.mark.parametrize(
    "tuning",
    ["owners=2", "owners=3,impatient", "owners=2,plain-launches", "breadth=1", "breadth=8"],
)
def test_schedules_give_the_same_bits(mixed, tuning):
    expected = mixed("owners=1")
    assert all(any(expected.spikes[name, i] for i in range(11)) for name in ("cs", "points"))
    assert_same(mixed(tuning), expected)


@pytest.mark.parametrize(
    "tuning",
    [
        "no-merging",
        *(
            pytest.param(f"{GPU_SHAPE},{more}", marks=pytest.mark.slow)
            for more in ("owners=4", "breadth=4,push")
        ),
    ],
)
def test_other_code_agrees_to_rounding(mixed, tuning):
    assert_same(mixed(tuning), mixed("owners=1"), rtol=1e-7)


def test_single_precision_keeps_the_spikes(mixed):
    single, double = mixed("owners=1", "--precision", "single"), mixed("owners=1")
    assert [len(train) for train in single.spikes.values()] == [
        len(train) for train in double.spikes.values()
    ]


def test_a_voltage_that_is_not_finite_ends_the_run(clsnn_run, tmp_path):
    membrane = density("g", "pas", -1e7, 1, "k")
    (tmp_path / "model.xml").write_text(one_cell(FORK, membrane, steps=1000))
    result = clsnn_run("model.xml", check=False)
    assert result.returncode == 1 and "cs[0]/compartments[" in result.stderr
    assert "/v " in result.stderr


def test_the_source_does_not_depend_on_the_number_of_cells(clsnn_run, tmp_path):
    def source(cells):
        model = lems(PASSIVE + SQUID + cell("c", FORK, squid()) + network(c=cells))
        (tmp_path / "model.xml").write_text(model)
        return clsnn_run("model.xml", "--emit-source").stdout

    assert source(128) == source(12_800)


def test_listed_paths_show_groups_and_compartments(clsnn_run, tmp_path):
    (tmp_path / "model.xml").write_text(one_cell())
    listing = clsnn_run("model.xml", "--list-paths").stdout
    assert "/twigs/" in listing and "/compartments[0-6]/" in listing


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('<parent segment="1"', '<parent segment="9"', "there is no segment 9"),
        ('<parent segment="0"', '<parent segment="2"', "their own ancestors"),
        ('<segment id="4"', '<segment id="3"', "a second segment 3"),
        ('<member segment="0">', '<include segmentGroup="soma"/><member segment="0">', "itself"),
        ('segmentGroup="soma">', 'segmentGroup="some">', "did you mean 'soma'"),
        ('value="4"', 'value="0"', "numberInternalDivisions"),
        ('segmentId="3"', 'segmentId="7"', "no segment 7"),
        ('value="1.0ohm_m"', 'value="0ohm_m"', "must be positive"),
    ],
)
def test_a_bad_cell_is_refused_with_its_line(clsnn_run, tmp_path, old, new, cause):
    membrane = density("g", "pas", 1, ion="k", segmentGroup="soma")
    model = one_cell(FORK, membrane, "", step_current("i", 0), placed("i", "cs", (0, 3, 0.5)))
    assert old in model
    (tmp_path / "model.xml").write_text(model.replace(old, new))
    result = clsnn_run("model.xml", "--check", check=False)
    assert result.returncode == 1 and result.stderr.startswith("model.xml:")
    assert cause in result.stderr
