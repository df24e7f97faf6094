"""Passive trees against cable theory, and against a plain serial solver."""

import numpy as np
import pytest
from modelling import DT, GPU_SHAPE, assert_close, lems, network
from morphologies import (
    CAPACITANCE,
    LEAK,
    PASSIVE,
    RESISTIVITY,
    cell,
    cylinder,
    placed,
    profile,
    section,
    segment,
    step_current,
)

UM = 1e-6
CURRENT = 1e-10
TAU = CAPACITANCE / LEAK


def length_constant(diameter):
    return np.sqrt(diameter * UM / (4 * RESISTIVITY * LEAK)) / UM


def full_voltage(diameter):
    """At the end of an endless cable that takes CURRENT."""
    return CURRENT * 4 * RESISTIVITY / (np.pi * diameter**2 * UM) * length_constant(diameter)


def sealed_cable(x, t, length):
    """For a step of current at x = 0, in units of the length and time constants."""
    steady = np.cosh(length - x) / np.sinh(length)
    waves = np.arange(200)[:, None] * np.pi / length
    rates = 1 + waves**2
    modes = np.where(waves > 0, 2, 1) * np.cos(waves * x) * np.exp(-rates * t) / rates
    return steady - modes.sum(axis=0) / length


def middles(divisions):
    return (np.arange(divisions) + 0.5) / divisions


@pytest.fixture(scope="module")
def inject(simulate):
    """The voltages of a cell with a step of current at its root."""

    def run(shape, seconds, dt=DT):
        parts = PASSIVE + cell("c", shape) + step_current("step", CURRENT)
        model = lems(parts + network(placed("step", "cs", (0, 0, 0)), c=1))
        flags = "--dt", f"{dt}s", "--duration", f"{seconds}s", "--record", "cs[0]/all/v"
        return profile(simulate(model, *flags), "cs[0]")

    return run


def steady_error(inject, divisions):
    v = inject(cylinder(1.5 * length_constant(2), 2, divisions), 40 * TAU, TAU / 4)[-1]
    expected = full_voltage(2) * sealed_cable(1.5 * middles(divisions), np.inf, 1.5)
    return np.abs(v / expected - 1).max()


def test_a_sealed_cable_has_its_steady_profile(inject):
    assert steady_error(inject, 200) < 2e-5


def test_the_error_falls_with_the_square_of_the_compartment_length(inject):
    errors = np.array([steady_error(inject, divisions) for divisions in (10, 20, 40, 80)])
    np.testing.assert_allclose(errors[:-1] / errors[1:], 4, rtol=0.05)


def transient_error(inject, dt):
    v = inject(cylinder(length_constant(2), 2, 400), TAU, dt) / full_voltage(2)
    return max(
        np.abs(v[round(t * TAU / dt)] - sealed_cable(middles(400), t, 1)).max()
        for t in (0.2, 0.5, 1)
    )


def test_a_sealed_cable_has_its_transient(inject):
    assert transient_error(inject, TAU / 5000) < 1e-4


def test_the_error_falls_with_the_step(inject):
    errors = np.array([transient_error(inject, TAU / steps) for steps in (50, 100, 200, 400)])
    np.testing.assert_allclose(errors[:-1] / errors[1:], 2, rtol=0.05)


def test_a_tree_by_the_three_halves_rule_is_its_equivalent_cylinder(inject):
    depth, divisions, trunk = 4, 5, 4
    shape, starts = "", {0: 0}
    for number in range(2**depth - 1):
        level = (number + 1).bit_length() - 1
        diameter = trunk * 2 ** (-2 * level / 3)
        starts[level + 1] = starts[level] + length_constant(diameter) / depth
        parent = (number - 1) // 2 if number else None
        shape += segment(number, starts[level], starts[level + 1], diameter, parent)
        shape += section(f"branch{number}", divisions, number)
    tree = inject(shape, TAU)
    line = inject(cylinder(length_constant(trunk), trunk, depth * divisions), TAU)
    copies = np.repeat(2 ** np.arange(depth), divisions)
    assert_close(np.sort(tree), np.sort(np.repeat(line, copies, axis=1)))


class RandomTree:
    """Cylinders of one compartment each, which leave the end or the middle of an earlier one."""

    def __init__(self, seed, size, bushiness):
        random = np.random.default_rng(seed)
        self.lengths, self.diameters = random.uniform(2, 60, size), random.uniform(0.3, 4, size)
        self.along = random.choice([1, 1, 1, 0.5], size)
        self.parents = [None] + [
            random.integers(i) if random.random() < bushiness else i - 1 for i in range(1, size)
        ]

    def shape(self):
        rows = zip(self.lengths, self.diameters, self.parents, self.along, strict=True)
        return "".join(
            segment(i, 0, length, diameter, parent, along=along)
            for i, (length, diameter, parent, along) in enumerate(rows)
        )

    def voltages(self, target, steps):
        """Hines's method, on a node for the middle and a node for the end of each cylinder."""
        size = 2 * len(self.parents)
        halves = np.pi * self.diameters**2 * UM / (2 * RESISTIVITY * self.lengths)
        links, parents = np.repeat(halves, 2), np.arange(size) - 1
        parents[2::2] = 2 * np.array(self.parents[1:]) + (self.along[1:] == 1)
        areas, v, trace = np.zeros(size), np.zeros(size), []
        areas[::2] = np.pi * self.diameters * self.lengths * UM**2
        for _ in range(steps):
            diagonal, right = areas * (CAPACITANCE / DT + LEAK), areas * CAPACITANCE / DT * v
            right[2 * target] += CURRENT
            for i in range(size - 1, 0, -1):
                diagonal[i] += links[i]
                diagonal[parents[i]] += links[i] - links[i] ** 2 / diagonal[i]
                right[parents[i]] += links[i] * right[i] / diagonal[i]
            for i in range(size):
                v[i] = (right[i] + (links[i] * v[parents[i]] if i else 0)) / diagonal[i]
            trace.append(v[::2].copy())
        return np.array(trace)


# Stars, bushes, and chains long enough to be shortened from within.
TREES = [(1, 2, 1), (2, 7, 1), (3, 60, 1), (4, 150, 0.3), (5, 700, 0.02), (6, 600, 0)]


@pytest.mark.parametrize(
    "tuning", ["breadth=1", "breadth=8", f"{GPU_SHAPE},breadth=1", f"{GPU_SHAPE},breadth=4"]
)
def test_random_trees_agree_with_a_serial_solver(simulate, tuning):
    steps, cells = 10, 3
    trees = {f"t{seed}": RandomTree(seed, *rest) for seed, *rest in TREES}
    targets = {name: np.arange(cells) * (len(t.parents) - 1) // 2 for name, t in trees.items()}
    parts = "".join(cell(name, tree.shape()) for name, tree in trees.items())
    drives = [
        placed("step", f"{name}s", *((i, target, 0.5) for i, target in enumerate(targets[name])))
        for name in trees
    ]
    columns = [
        f'<Line id="l" quantity="{name}s[{i}]/{k}/v" scale="1" timeScale="1s" color="#000"/>'
        for name, tree in trees.items()
        for i in range(cells)
        for k in range(len(tree.parents))
    ]
    display = '<Display id="d" title="" timeScale="1s" xmin="0" xmax="1" ymin="0" ymax="1">'
    net = network(*drives, **dict.fromkeys(trees, cells))
    model = lems(PASSIVE + parts + step_current("step", CURRENT) + net, steps).replace(
        "/></Lems>", f">{display}{''.join(columns)}</Display></Simulation></Lems>"
    )
    results = simulate(model, "--tuning", tuning)
    for name, tree in trees.items():
        for i, target in enumerate(targets[name]):
            v = [results[f"{name}s[{i}]/{k}/v"][1:] for k in range(len(tree.parents))]
            assert_close(np.transpose(v), tree.voltages(target, steps), rtol=1e-9)
