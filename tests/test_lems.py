"""The LEMS language, against answers worked out by hand or with numpy."""

import math
import re

import numpy as np
import pytest
from modelling import (
    DT,
    assert_close,
    cell_type,
    element,
    lems,
    network,
    projection,
    recording,
    spike_array,
)

STEPS = np.arange(101)

# `two` is a state, so that a formula is computed on the device. With a 2 in its place it is folded.
FORMULAS = {
    "1 + two * 3": 7,
    "1 / two": 0.5,
    "8 / two / two": 2,
    "8 - two - two": 4,
    "two^3^2": 64,
    "-two^2": -4,
    "3*-two^2": 12,
    "two^-1": 0.5,
    "two^0.5": math.sqrt(2),
    "(-two)^3": -8,
    "3^two": 9,
    "(-two)^(two + 1) + 5 * (-two)^(-two)": -6.75,
    "(two - 2)^4.5 + (two - 2)^(two - 2)": 1,
    "H(-1e300 - log(two - 2))": 1,
    "1.5e-1*two+1E1": 10.3,
    "H(two - 2)": 0.5,
    "H(two) + 3 * H(-two)": 1,
    "log(two) + ln(two)": math.log(4),
    "exp(two)": math.exp(2),
    "exp(-350 * two)": math.exp(-700),
    "sin(two) + 3 * cos(two) + 5 * tan(two)": math.sin(2) + 3 * math.cos(2) + 5 * math.tan(2),
    "sinh(two) / cosh(two) + tanh(two)": 2 * math.tanh(2),
    "sqrt(two)": math.sqrt(2),
    "ceil(-two / 1.5) + 5 * abs(-two)": 9,
    "factorial(two + 3)": 120,
}
CONDITIONS = {
    "two .gt. 2": 0,
    "two .geq. 2": 1,
    "two .lt. 2": 0,
    "two .leq. 2": 1,
    "two .neq. 2": 0,
    "two.eq.2": 1,
    "two .gt. 1 .or. two .gt. 3 .and. two .gt. 4": 0,
    "two .gt. 1 .or. (two .gt. 3 .and. two .gt. 4)": 1,
}
QUANTITIES = {
    "-65mV": ("voltage", -0.065),
    "2 ms": ("time", 0.002),
    "6.3degC": ("temperature", 279.45),
    "1.5e-1 mM": ("concentration", 0.15),
    "2M": ("concentration", 2000),
    "1uF_per_cm2": ("specificCapacitance", 0.01),
    "2fortnight": ("time", 2419200),
    "212degF": ("temperature", 373.15),
}


def derived(name, value, dimension="none"):
    return element("DerivedVariable", name=name, dimension=dimension, value=value)


def conditional(name, *cases):
    """The value of the first (condition, value) that holds, or else 0."""
    rows = [element("Case", condition=condition, value=value) for condition, value in cases]
    return element(
        "ConditionalDerivedVariable", *rows, '<Case value="0"/>', name=name, dimension="none"
    )


def state(name, start=0, rate=None, dimension="none"):
    text = element("StateVariable", name=name, dimension=dimension)
    if start:
        text += element("OnStart", assign(name, start))
    return text + (element("TimeDerivative", variable=name, value=rate) if rate else "")


def assign(variable, value):
    return element("StateAssignment", variable=variable, value=value)


def dynamics(*parts, **attributes):
    return element("Dynamics", *parts, **attributes)


MS = '<Constant name="MS" dimension="time" value="1ms"/>'


@pytest.fixture(scope="module")
def calculator(simulate):
    parts, members = [state("two", 2)], ""
    for kind, two in (("device", "two"), ("folded", "2")):
        parts += [derived(f"{kind}{i}", f.replace("two", two)) for i, f in enumerate(FORMULAS)]
        parts += [
            conditional(f"{kind}If{i}", (c.replace("two", two), 1))
            for i, c in enumerate(CONDITIONS)
        ]
    for i, (text, (dimension, _)) in enumerate(QUANTITIES.items()):
        members += element("Constant", name=f"Q{i}", dimension=dimension, value=text)
        parts.append(derived(f"q{i}", f"Q{i}", dimension))
    parts.append(conditional("first", ("two .gt. 3", 1), ("two .gt. 1", 2), ("two .gt. 0", 3)))
    parts.append(conditional("guarded", ("two .neq. 2", "1 / (two - 2)")))
    parts += [derived("late", "early + 1"), derived("early", "two * 5")]
    units = f"""<Unit symbol="fortnight" dimension="time" scale="1.2096" power="6"/>
      <Unit symbol="degF" dimension="temperature" scale="{5 / 9}" offset="459.67"/>"""
    model = units + cell_type("c", dynamics(*parts), members) + network(c=1)
    results = simulate(lems(model, steps=1), "--record", "cs[0]/*")
    return {path.removeprefix("cs[0]/"): trace[1] for path, trace in results.traces.items()}


@pytest.mark.parametrize("kind", ["device", "folded"])
def test_formulas_and_conditions(calculator, kind):
    values = {formula: calculator[f"{kind}{i}"] for i, formula in enumerate(FORMULAS)}
    assert values == pytest.approx(FORMULAS, rel=1e-13, abs=0)
    assert {c: calculator[f"{kind}If{i}"] for i, c in enumerate(CONDITIONS)} == CONDITIONS


@pytest.mark.parametrize(("precision", "ulp"), [("double", 2**-52), ("single", 2**-23)])
def test_logarithms_and_powers_are_accurate(simulate, precision, ulp):
    grows = element("OnCondition", assign("x", "x * 1.0371"), test="x .gt. 0")
    parts = state("x", "1e-8"), derived("y", "log(x)"), derived("z", "x^1.25"), grows
    model = lems(cell_type("c", dynamics(*parts)) + network(c=2), steps=1000)
    results = simulate(model, "--record", "cs[0]/*", "--precision", precision)
    x, y, z = results["cs[0]/x"][1:-1].astype(float), results["cs[0]/y"][2:], results["cs[0]/z"][2:]
    np.testing.assert_allclose(y, np.log(x), rtol=2 * ulp)
    np.testing.assert_allclose(z, x**1.25, rtol=30 * ulp)


def test_units(calculator):
    values = [calculator[f"q{i}"] for i in range(len(QUANTITIES))]
    assert values == pytest.approx([value for _, value in QUANTITIES.values()], rel=1e-13)


def test_the_first_true_case_wins_and_hides_the_others(calculator):
    assert (calculator["first"], calculator["guarded"]) == (2, 0)


def test_derived_variables_go_in_dependency_order(calculator):
    assert calculator["late"] == 11


FAMILY = f"""
<ComponentType name="decay" extends="baseCell">
  <Parameter name="tau" dimension="time"/><Parameter name="x0" dimension="none"/>
  <DerivedParameter name="twice" dimension="per_time" value="2 * rate"/>
  <DerivedParameter name="rate" dimension="per_time" value="1 / tau"/>
  {dynamics(state("x", "x0", "-x * twice"), derived("copy", "x"))}
</ComponentType>
<ComponentType name="fixedDecay" extends="decay"><Fixed parameter="x0" value="3"/></ComponentType>
<ComponentType name="growth" extends="fixedDecay">
  {dynamics(state("x", "x0", "x * rate"))}
</ComponentType>
<decay id="plain" tau="4ms" x0="1"/>
<Component id="heir" extends="plain" x0="5"/>
<Component id="fixed" type="fixedDecay" tau="2ms"/>
<growth id="grower" tau="10ms"/>

<ComponentType name="term">
  <Parameter name="k" dimension="none"/><Text name="ion"/>
  <Requirement name="x" dimension="none"/><Exposure name="y" dimension="none"/>
  <Dynamics><DerivedVariable name="y" dimension="none" exposure="y" value="k * x"/></Dynamics>
</ComponentType>
<ComponentType name="unused" extends="baseStandalone">
  <Exposure name="y" dimension="none"/>
</ComponentType>
<ComponentType name="box">
  <Parameter name="x" dimension="none"/><Child name="inner" type="term"/>
</ComponentType>
<ComponentType name="tree" extends="baseCell">
  {MS}<Children name="terms" type="term"/><Children name="nothing" type="unused"/>
  <Child name="box" type="box"/>
  <Dynamics>
    {state("x", 1, "1 / MS")}
    <DerivedVariable name="sum" dimension="none" select="terms[*]/y" reduce="add"/>
    <DerivedVariable name="product" dimension="none" select="terms[*]/y" reduce="multiply"/>
    <DerivedVariable name="calcium" dimension="none" select="terms[ion='ca']/y" reduce="add"/>
    <DerivedVariable name="noSum" dimension="none" select="nothing[*]/y" reduce="add"/>
    <DerivedVariable name="noProduct" dimension="none" select="nothing[*]/y" reduce="multiply"/>
    <DerivedVariable name="nearest" dimension="none" select="box/inner/y"/>
  </Dynamics>
</ComponentType>
<tree id="tree">
  <term id="a" k="2" ion="ca"/><term id="b" k="3" ion="k"/><term id="c" k="5" ion="ca"/>
  <box x="7"><inner k="11"/></box>
</tree>

<ComponentType name="triangle" extends="baseCell">
  {MS}<EventPort name="spike" direction="out"/>
  <Dynamics>
    {state("x")}{state("entries")}{state("clock", 0, "1 / MS")}{state("held")}
    {state("levels")}{state("after")}
    <OnCondition test="clock .gt. 0.55">
      {assign("levels", "levels + 1")}{assign("after", "2 * levels")}
    </OnCondition>
    <Regime name="down">
      <TimeDerivative variable="x" value="-20 / MS"/>
      <TimeDerivative variable="held" value="10 / MS"/>
      <OnCondition test="x .lt. 0.5"><Transition regime="up"/></OnCondition>
    </Regime>
    <Regime name="up" initial="true">
      <OnEntry>{assign("entries", "entries + 1")}</OnEntry>
      <TimeDerivative variable="x" value="10 / MS"/>
      <OnCondition test="x .gt. 3.5">
        <EventOut port="spike"/><Transition regime="down"/>
      </OnCondition>
    </Regime>
  </Dynamics>
</ComponentType>
<triangle id="triangle"/>
"""
SPRING = state("x", 1, "y / MS") + state("y", 0, "force / MS") + derived("force", "-x")


@pytest.fixture(scope="module")
def family(simulate):
    springs = cell_type("euler", dynamics(SPRING), MS)
    springs += cell_type("rk", dynamics(SPRING, simultaneous="true"), MS)
    names = ["plain", "heir", "fixed", "grower", "tree", "triangle", "euler", "rk"]
    return simulate(lems(FAMILY + springs + network(**dict.fromkeys(names, 1))), "--record", "*/*")


@pytest.mark.parametrize(
    ("name", "start", "factor"),
    [("plain", 1, 0.95), ("heir", 5, 0.95), ("fixed", 3, 0.9), ("grower", 3, 1.01)],
)
def test_extends_fixed_and_derived_parameters(family, name, start, factor):
    assert_close(family[f"{name}s[0]/x"], start * factor**STEPS)


def test_a_derived_variable_lags_by_a_row(family):
    assert_close(family["plains[0]/copy"][1:], family["plains[0]/x"][:-1])


def test_select_reduce_and_requirements(family):
    x = 1 + 0.1 * STEPS[:-1]
    expected = {"sum": 10 * x, "product": 30 * x**3, "calcium": 7 * x}
    for name, values in {**expected, "noSum": 0, "noProduct": 1, "nearest": 77}.items():
        assert_close(family[f"trees[0]/{name}"][1:], values)


def test_regimes(family):
    assert_close(family["triangles[0]/x"], np.resize([0, 1, 2, 3, 4, 2], 101))
    assert_close(family["triangles[0]/entries"], 1 + STEPS // 6)
    assert_close(family["triangles[0]/held"], 2 * (STEPS // 6) + (STEPS % 6 == 5))
    assert_close(family["triangles[0]/clock"], 0.1 * STEPS)
    assert family.spikes["triangles", 0] == list(range(4, 101, 6))


def test_conditions_test_levels_and_assign_in_order(family):
    assert_close(family["triangles[0]/after"], 2 * np.maximum(STEPS - 5, 0))


@pytest.mark.parametrize(("name", "order"), [("euler", 1), ("rk", 4)])
def test_simultaneous_dynamics_use_runge_kutta(family, name, order):
    factor = sum(0.1j**k / math.factorial(k) for k in range(order + 1))
    assert_close(family[f"{name}s[0]/x"], (factor**STEPS).real)


# The bare LEMS structure elements, with none of NeuroML's network types.
STRUCTURE = f"""
<ComponentType name="clock" extends="baseCell">
  {MS}<Property name="period" dimension="none" defaultValue="0"/>
  <EventPort name="tick" direction="out"/>
  <Dynamics>
    {state("phase", 0, "10 / MS")}{derived("seen", "period")}
    <OnCondition test="phase .gt. period">{assign("phase", 0)}<EventOut port="tick"/></OnCondition>
  </Dynamics>
</ComponentType>
<ComponentType name="counter" extends="baseCell">
  <EventPort name="up" direction="in"/><EventPort name="double" direction="in"/>
  <Dynamics>
    {state("n")}{state("power", 1)}
    <OnEvent port="up">{assign("n", "n + 1")}</OnEvent>
    <OnEvent port="double">{assign("power", "power * 2")}</OnEvent>
  </Dynamics>
</ComponentType>
<ComponentType name="pipe">
  <Property name="width" dimension="none" defaultValue="0"/>
  <Requirement name="level" dimension="none"/><InstanceRequirement name="other" type="pipe"/>
  <Exposure name="flow" dimension="none"/>
  <Dynamics>
    <DerivedVariable name="far" dimension="none" select="other/level"/>
    <DerivedVariable name="flow" dimension="none" exposure="flow" value="width * (far - level)"/>
  </Dynamics>
</ComponentType>
<ComponentType name="tank" extends="baseCell">
  {MS}<Parameter name="start" dimension="none"/><Attachments name="pipes" type="pipe"/>
  <Dynamics>
    {state("level", "start", "inflow / MS")}
    <DerivedVariable name="inflow" dimension="none" select="pipes[*]/flow" reduce="add"/>
  </Dynamics>
</ComponentType>
<ComponentType name="herd">
  <ComponentReference name="of" type="baseCell"/><Parameter name="size" dimension="none"/>
  <Structure><MultiInstantiate component="of" number="size"/></Structure>
</ComponentType>
<ComponentType name="tunedHerd" extends="herd">
  <Parameter name="ticks" dimension="none"/>
  <Structure>
    <MultiInstantiate component="of" number="size">
      <Assign property="period" value="ticks - 0.5"/>
    </MultiInstantiate>
  </Structure>
</ComponentType>
<ComponentType name="allToAll">
  <Path name="source"/><Path name="target"/><Text name="port"/>
  <Structure>
    <ForEach instances="../clocks" as="a">
      <ForEach instances="../counters" as="b">
        <EventConnection from="a" to="b" targetPort="port"/>
      </ForEach>
    </ForEach>
  </Structure>
</ComponentType>
<ComponentType name="plumbing">
  <Path name="left"/><Path name="right"/><ComponentReference name="pipe" type="pipe"/>
  <Structure>
    <With instance="left" as="a"/><With instance="right" as="b"/>
    <Tunnel name="other" endA="a" endB="b" componentA="pipe" componentB="pipe">
      <Assign property="width" value="0.25"/>
    </Tunnel>
  </Structure>
</ComponentType>
<ComponentType name="world">
  <Children name="herds" type="herd"/><Children name="wires" type="allToAll"/>
  <Children name="works" type="plumbing"/>
</ComponentType>
<clock id="clock"/><counter id="counter"/><pipe id="copper"/>
<tank id="full" start="1"/><tank id="empty" start="0"/>
<world id="net">
  <tunedHerd id="clocks" of="clock" size="3" ticks="7"/><herd id="counters" of="counter" size="2"/>
  <herd id="upper" of="full" size="1"/><herd id="lower" of="empty" size="2"/>
  <allToAll id="first"/><allToAll id="second" port="double"/>
  <plumbing id="joint" left="upper[0]" right="lower[1]" pipe="copper"/>
</world>
"""


@pytest.fixture(scope="module")
def structure(simulate):
    return simulate(lems(STRUCTURE), *recording("*/seen", "*/n", "*/power", "*/level"))


def test_multi_instantiate_assigns(structure):
    assert list(structure.table("clocks", "seen")[1]) == [6.5] * 3
    assert structure.spikes["clocks", 2] == list(range(7, 101, 7))


def test_a_population_type_and_unit_constants_as_brian_2_exports_them(simulate):
    ramp = dynamics(state("x", "2 * mV / volt", "slope / ms"))
    model = f"""<Constant name="ms" symbol="ms" dimension="time" value="0.001"/>
    <Constant name="mV" symbol="mV" dimension="voltage" value="0.001"/>
    <Constant name="volt" symbol="volt" dimension="voltage" value="1000mV"/>
    <ComponentType name="ramp" extends="baseCell"><Property name="slope" dimension="none"/>
      {ramp}</ComponentType>
    <ComponentType name="manyRamps" extends="basePopulation"><Parameter name="N" dimension="none"/>
      <Structure><MultiInstantiate componentType="ramp" number="N">
        <Assign property="slope" value="index / (N - 1)"/>
      </MultiInstantiate></Structure></ComponentType>
    <network id="net"><Component id="ramps" type="manyRamps" N="3"/></network>"""
    results = simulate(lems(model), "--record", "ramps[*]/x")
    assert_close(results.table("ramps", "x"), 0.002 + np.outer(STEPS / 10, [0, 0.5, 1]))


def test_events_reach_the_ports_of_cells(structure):
    received = 3 * (np.maximum(STEPS - 1, 0) // 7)
    for cell in range(2):
        assert list(structure[f"counters[{cell}]/n"]) == list(received)
        assert list(structure[f"counters[{cell}]/power"]) == list(2.0**received)


def test_tunnel(structure):
    assert_close(structure["upper[0]/level"], (1 + 0.95**STEPS) / 2)
    assert_close(structure["lower[1]/level"], (1 - 0.95**STEPS) / 2)
    assert not structure["lower[0]/level"].any()


def test_includes_are_read_once(simulate, tmp_path):
    (tmp_path / "library").mkdir()
    files = {
        "model.xml": lems(
            '<Include file="a.xml"/><Include file="library/../a.xml"/>' + network(c=1)
        ),
        "a.xml": '<Lems><Include file="b.xml"/><Include file="model.xml"/></Lems>',
        "library/b.xml": element(
            "Lems", '<Include file="a.xml"/>', cell_type("c", dynamics(state("x", 4)))
        ),
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    results = simulate(tmp_path / "model.xml", "-I", tmp_path / "library", "--record", "cs[0]/x")
    assert set(results["cs[0]/x"]) == {4}


# Rates per millisecond, by (from, to). The first pair is too stiff for forward Euler.
RATES = {(0, 1): 30, (1, 0): 20, (1, 2): 0.7, (2, 1): 0.2, (2, 0): 0.4}


def generator(voltage):
    """The rate matrix times the step. Rates towards a higher state grow with the voltage."""
    matrix = np.zeros((3, 3))
    for (source, target), rate in RATES.items():
        scale = 0.05 if source < target else -0.05
        matrix[target, source] = rate * 1e3 * DT * math.exp(voltage / scale)
    return matrix - np.diag(matrix.sum(axis=0))


@pytest.fixture(scope="module")
def schemes(simulate):
    transitions = [
        element(
            "forwardTransition",
            element(
                "rate",
                type="HHExpRate",
                rate=f"{rate}per_ms",
                midpoint="0mV",
                scale="50mV" if source < target else "-50mV",
            ),
            id=f"t{source}{target}",
            from_=f"s{source}",
            to=f"s{target}",
        )
        for (source, target), rate in RATES.items()
    ]
    model = f"""
    <ionChannelKS id="ks" conductance="10pS"><gateKS id="g" instances="1">
      <closedState id="s0"/><closedState id="s1"/><openState id="s2"/>{"".join(transitions)}
    </gateKS></ionChannelKS>
    <pointCellCondBased id="point" C="1pF" v0="-20mV" thresh="1V">
      <channelPopulation id="p" ionChannel="ks" number="0" erev="0mV"/>
    </pointCellCondBased>
    <cell id="soma">
      <morphology id="m"><segment id="0">
        <proximal x="0" y="0" z="0" diameter="10"/><distal x="0" y="0" z="0" diameter="10"/>
      </segment></morphology>
      <biophysicalProperties id="b"><membraneProperties>
        <channelDensity id="d" ionChannel="ks" condDensity="1mS_per_cm2" erev="40mV" ion="k"/>
        <spikeThresh value="1V"/><specificCapacitance value="1uF_per_cm2"/>
        <initMembPotential value="-20mV"/>
      </membraneProperties></biophysicalProperties>
    </cell>"""
    return simulate(lems(model + network(point=1, soma=1)), *recording("*/v", "*/*/occupancy"))


def occupancies(results, gate):
    return np.column_stack([results[f"{gate}/s{i}/occupancy"] for i in range(3)])


def test_a_kinetic_scheme_follows_the_matrix_exponential(schemes):
    values, vectors = np.linalg.eig(generator(-0.02))
    weights = np.linalg.solve(vectors, [1, 0, 0])
    expected = (np.exp(np.outer(STEPS, values)) * weights) @ vectors.T
    assert_close(occupancies(schemes, "points[0]/p/ks/g"), expected.real, 1e-9)


def test_a_kinetic_scheme_in_a_cell_starts_steady_and_steps_implicitly(schemes):
    voltage = schemes["somas[0]/v"]
    assert np.ptp(voltage) > 0.03
    expected = [np.linalg.solve(np.vstack([generator(voltage[0])[:2], np.ones(3)]), [0, 0, 1])]
    for v in voltage[1:]:
        expected.append(np.linalg.solve(np.eye(3) - generator(v), expected[-1]))
    assert_close(occupancies(schemes, "somas[0]/b/membraneProperties/d/ks/g"), expected, 1e-9)


@pytest.mark.parametrize("precision", ["double", "single"])
def test_random_numbers(simulate, precision):
    draws = element(
        "OnCondition", assign("a", "random(3)"), assign("b", "random(3)"), test="1.gt.0"
    )
    dice = cell_type("c", dynamics(state("a", "random(3)"), state("b", "random(3)"), draws))

    def throw(seed):
        flags = "--seed", seed, "--precision", precision, "--record", "*/*"
        results = simulate(lems(dice + network(c=50), steps=400), *flags)
        return np.array([results.table("cs", name) for name in "ab"], dtype=float)

    first, other = throw(1), throw(2**32 + 1)
    assert np.array_equal(first, throw(1))
    assert first.min() >= 0 and first.max() < 3
    counts = np.histogram(first, bins=20, range=(0, 3))[0]
    assert ((counts - counts.mean()) ** 2 / counts.mean()).sum() < 50  # chi-squared, p = 1e-4
    assert len(set(first[0, 0])) == 50
    # Neither seeds, calls, steps nor cells are correlated.
    neighbours = [(np.roll(first, 1, axis), first) for axis in range(3)]
    for a, b in [(first, other), *neighbours]:
        assert abs(np.corrcoef(a.ravel(), b.ravel())[0, 1]) < 0.03


def test_a_function_sees_one_draw_of_its_argument(simulate):
    steps = state("a", "H(0.3 - random(1))"), state("b", "H(gaussian(1))")
    model = lems(cell_type("c", dynamics(*steps)) + network(c=2000), steps=1)
    results = simulate(model, "--record", "*/*")
    a, b = (results.table("cs", name)[0] for name in "ab")
    assert set(a) == set(b) == {0, 1}
    assert (a.mean(), b.mean()) == pytest.approx((0.3, 0.5), abs=0.04)


@pytest.mark.parametrize("precision", ["double", "single"])
def test_refractory_periods_are_exact(simulate, precision):
    """The test is strict, so it holds a step after the period. One more step reaches threshold."""
    periods = {"a": 0, "b": 3, "c": 20, "d": 20.5, "e": 49}
    cells = "".join(
        f'<iafTauRefCell id="{name}" leakReversal="0mV" thresh="-60mV" reset="-61mV" tau="1ms"'
        f' refract="{steps / 10}ms"/>'
        for name, steps in periods.items()
    )
    model = lems(cells + network(**dict.fromkeys(periods, 1)), steps=200_000)
    spikes = simulate(model, "--precision", precision, "--record-interval", "1s").spikes
    for name, steps in periods.items():
        assert np.array_equal(spikes[f"{name}s", 0], np.arange(1, 200_001, int(steps) + 2)), name


def test_the_exact_method_matches_the_closed_form(simulate):
    model = f"""
    <IF_curr_exp id="c" cm="0.25" i_offset="0.1" tau_m="10" tau_refrac="2" tau_syn_E="1"
        tau_syn_I="1" v_init="-65" v_reset="-65" v_rest="-65" v_thresh="100"/>
    <expCurrSynapse id="exp" tau_syn="0.5"/><alphaCurrSynapse id="alpha" tau_syn="2"/>
    <expCurrSynapse id="resonant" tau_syn="10"/>{spike_array("source", 10)}"""
    wiring = [
        projection(f"p{i}", "sources", "cs", synapse, [(0, i, 0.5, 10)])
        for i, synapse in enumerate(["exp", "alpha", "resonant"])
    ]
    flags = "--method", "exact", "--record", "cs[*]/v"
    results = simulate(lems(model + network(*wiring, source=1, c=4)), *flags)
    # In millivolts and milliseconds, where a weight gives a slope of 2.
    base = -65 + 4 * (1 - np.exp(-STEPS / 100))
    t = np.maximum(STEPS - 20, 0) / 10
    responses = [
        (np.exp(-t / 10) - np.exp(-t / 0.5)) / 1.9,
        2.7182818 / 2 * (np.exp(-t / 10) - np.exp(-t / 2) * (1 + 0.4 * t)) / 0.4**2,
        t * np.exp(-t / 10),
        0 * t,
    ]
    assert_close(1e3 * results.table("cs", "v").T, base + 2 * np.array(responses), 1e-9)


def test_two_spikes_of_an_array_in_one_step_both_count(simulate):
    counter = cell_type(
        "c",
        dynamics(state("n"), element("OnEvent", assign("n", "n + 1"), port="in")),
        '<EventPort name="in" direction="in"/>',
    )
    wire = """<ComponentType name="wire" extends="explicitConnection"><Structure>
      <With instance="from" as="a"/><With instance="to" as="b"/><EventConnection from="a" to="b"/>
    </Structure></ComponentType>"""
    net = network('<wire from="sources[0]" to="cs[0]"/>', source=1, c=1)
    model = lems(counter + wire + spike_array("source", 30, 5, 5.2, 60) + net)
    results = simulate(model, "--record", "cs[0]/n")
    assert results.spikes["sources", 0] == [5, 5, 30, 60]
    assert list(results["cs[0]/n"]) == list(2 * (STEPS > 5) + (STEPS > 30) + (STEPS > 60))


def test_a_value_that_is_not_finite_ends_the_run(clsnn_run, tmp_path):
    members = MS + '<Parameter name="limit" dimension="none"/>'
    parts = state("clock", 0, "1 / MS"), state("root", 0, "sqrt(limit - clock) / MS")
    model = cell_type("good", dynamics(*parts), members, limit=1e9)
    model += '<goodType id="bad" limit="4.15"/>' + network(good=3, bad=1)
    (tmp_path / "model.xml").write_text(lems(model))
    result = clsnn_run("model.xml", check=False)
    assert result.returncode == 1
    assert "bads[0]" in result.stderr and "root" in result.stderr
    assert re.search(r"\b4\.3 ms", result.stderr), result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["model.xml"]


def test_a_synapse_that_is_not_finite_is_traced_to_its_cell(clsnn_run, tmp_path):
    parts = """
      <iafCell id="c" C="1nF" leakConductance="1nS" leakReversal="0V" thresh="1V" reset="0V"/>
      <expOneSynapse id="stiff" gbase="1nS" erev="10mV" tauDecay="1e-9ms"/>"""
    net = network(projection("p", "sources", "cs", "stiff", [(0, 17, 1, 1)]), source=1, c=20)
    (tmp_path / "model.xml").write_text(lems(parts + spike_array("source", 2) + net))
    result = clsnn_run("model.xml", check=False)
    assert result.returncode == 1 and "cs[17]" in result.stderr, result.stderr
