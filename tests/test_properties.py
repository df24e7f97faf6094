"""Random networks of random LEMS types, against a plain evaluation, with passes on and off."""

import math
import random
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pytest
from modelling import DT, assert_close, element, lems, network, projection, recording

STEPS, CELLS, CELL_TYPES, SYNAPSE_TYPES = 120, 5, 2, 3
STATES = "x", "y", "z"
# Each keeps values that are about 1 within a few times that.
FORMS = [
    "({0} + {1})",
    "({0} - {1})",
    "({0} * {1})",
    "(-{0})",
    "({0} / (1 + {1}^2))",
    "exp(-abs({0}))",
    "log(2 + sin({0}))",
    "sqrt(1 + {0}^2)",
    "tanh({0})",
    "cos({0})^3",
    "(1 + abs({0}))^tanh({1})",
    "min({0}, {1})",
    "max({0}, {1})",
    "(H({0} - 0.123) * {1})",
    "((2.5 + sin({0})) / (exp(2.5 + sin({0})) - 1))",
]
FUNCTIONS = vars(math) | {"H": lambda x: (x > 0) + 0.5 * (x == 0)}


def formula(rng, names, depth):
    if depth == 0 or rng.random() < 0.15:
        return rng.choice([*names, *names, f"{rng.uniform(0.1, 2):.3f}"])
    return rng.choice(FORMS).format(*(f"({formula(rng, names, depth - 1)})" for _ in range(2)))


@dataclass
class Kind:
    """A type and its one component. Rates are in units of `tau`."""

    parameters: dict
    derived: dict
    rates: dict
    jumps: dict  # at a cell's spike, or at a synapse's event

    def evaluate(self, text, values):
        return eval(text.replace("^", "**"), FUNCTIONS | self.parameters, values)

    def jump(self, values):
        for name, text in self.jumps.items():
            values[name] = self.evaluate(text, values)

    def advance(self, values):
        for name, text in self.derived.items():
            values[name] = self.evaluate(text, values)
        changes = {name: self.evaluate(text, values) for name, text in self.rates.items()}
        for name, change in changes.items():
            values[name] += 0.1 * change

    def xml(self, name, members, gathered, trigger, *actions, **condition):
        def plain(tag, name, **attributes):
            return element(tag, name=name, dimension="none", **attributes)

        jumps = [element("StateAssignment", variable=k, value=v) for k, v in self.jumps.items()]
        dynamics = element(
            "Dynamics",
            *(plain("StateVariable", state) for state in self.rates),
            gathered,
            *(plain("DerivedVariable", k, value=v) for k, v in self.derived.items()),
            *(
                element("TimeDerivative", variable=k, value=f"({v}) / tau")
                for k, v in self.rates.items()
            ),
            element(trigger, *jumps, *actions, **condition),
        )
        declared = [plain("Parameter", parameter) for parameter in self.parameters]
        declared.append('<Parameter name="tau" dimension="time"/>')
        kind = element("ComponentType", members, *declared, dynamics, name=f"{name}Type")
        return kind + element(f"{name}Type", id=name, tau=f"{10 * DT}s", **self.parameters)


def parameters(rng):
    return {name: round(rng.uniform(0.2, 1.5), 3) for name in ("a", "b")}


def random_cell(rng):
    names = [*STATES, "a", "b"]
    derived = {"d": formula(rng, [*names, "total"], 2), "e": formula(rng, [*names, "d"], 2)}
    rates = {state: f"tanh({formula(rng, [*names, 'd', 'e'], 3)}) - {state}" for state in STATES}
    rates["x"] += " + 2.2 + tanh(total)"
    return Kind(parameters(rng), derived, rates, {"x": "0", "y": f"sin({formula(rng, names, 1)})"})


def random_synapse(rng):
    """Each part is more often than not as merging needs it."""

    def part(linear, names):
        return linear if rng.random() < 0.7 else f"tanh({formula(rng, names, 2)})"

    drive = formula(rng, ["x", "a", "b"], 2)
    rates = {"g": part("h - a * g", ["g", "h", "x"]), "h": "-b * h"}
    jumps = {"h": "h + weight * " + part("a", ["g", "h"])}
    return Kind(parameters(rng), {"i": part(f"g * ({drive})", ["g", "x", "weight"])}, rates, jumps)


def random_network(seed):
    rng = random.Random(seed)
    cells = {f"c{i}": random_cell(rng) for i in range(CELL_TYPES)}
    synapses = {f"s{i}": random_synapse(rng) for i in range(SYNAPSE_TYPES)}

    def row():
        weight = round(rng.uniform(-1, 1), 3)
        return rng.randrange(CELLS), rng.randrange(CELLS), weight, rng.randrange(6)

    links = [
        (*rng.choices(list(cells), k=2), synapse, [row() for _ in range(rng.randrange(1, 20))])
        for synapse in [*synapses, *synapses]
    ]
    return cells, synapses, links


def as_lems(cells, synapses, links):
    cell_parts = """<Attachments name="synapses" type="Component"/>
        <EventPort name="spike" direction="out"/>"""
    total = '<DerivedVariable name="total" dimension="none" select="synapses[*]/i" reduce="add"/>'
    synapse_parts = """<Property name="weight" dimension="none" defaultValue="1"/>
        <Requirement name="x" dimension="none"/><EventPort name="in" direction="in"/>"""
    fire = '<EventOut port="spike"/>'
    types = [
        k.xml(n, cell_parts, total, "OnCondition", fire, test="x .gt. 1") for n, k in cells.items()
    ]
    types += [k.xml(n, synapse_parts, "", "OnEvent", port="in") for n, k in synapses.items()]
    projections = [
        projection(f"p{i}", f"{pre}s", f"{post}s", synapse, rows)
        for i, (pre, post, synapse, rows) in enumerate(links)
    ]
    return lems("".join(types) + network(*projections, **dict.fromkeys(cells, CELLS)), STEPS)


def plain_run(cells, synapses, links):
    """The order of docs/methods.md, one element at a time."""
    state = {(name, i): dict.fromkeys(STATES, 0.0) for name in cells for i in range(CELLS)}
    connections = [
        (
            (pre, source),
            (post, target),
            synapses[synapse],
            delay,
            {"g": 0, "h": 0, "weight": weight},
        )
        for pre, post, synapse, rows in links
        for source, target, weight, delay in rows
    ]
    traces, spikes = defaultdict(list), {cell: [] for cell in state}
    for step in range(1, STEPS + 1):
        totals = defaultdict(float)
        for source, target, kind, delay, values in connections:
            values["x"] = state[target]["x"]
            if step - 1 - delay in spikes[source]:
                kind.jump(values)
            kind.advance(values)
            totals[target] += values["i"]
        for (name, i), values in state.items():
            values["total"] = totals[name, i]
            cells[name].advance(values)
            if values["x"] > 1:
                cells[name].jump(values)
                spikes[name, i].append(step)
            for variable in STATES:
                traces[f"{name}s[{i}]/{variable}"].append(values[variable])
    return traces, {(f"{name}s", i): steps for (name, i), steps in spikes.items()}


@pytest.mark.parametrize("tuning", ["owners=2", "no-merging,no-inlining"])
@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(i, marks=pytest.mark.slow) for i in range(2, 20))]
)
def test_a_random_network_equals_its_plain_evaluation(simulate, seed, tuning):
    parts = random_network(seed)
    traces, spikes = plain_run(*parts)
    paths = recording(*(f"*/{state}" for state in STATES))
    results = simulate(as_lems(*parts), *paths, "--tuning", tuning)
    assert sum(map(len, spikes.values())) > 10
    assert results.spikes == spikes
    for path, trace in traces.items():
        assert_close(results[path][1:] + 1, np.array(trace) + 1, 1e-8)
