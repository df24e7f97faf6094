"""The microcircuit of Potjans and Diesmann (2014), and a chain of such areas, as plain data.

Numbers are in ms, mV, pA and pF.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

NAMES = ("L23E", "L23I", "L4E", "L4I", "L5E", "L5I", "L6E", "L6I")
SIZES = (20683, 5834, 21915, 5479, 4850, 1065, 14395, 2948)
PROBABILITY = (  # [target][source]
    (0.1009, 0.1689, 0.0437, 0.0818, 0.0323, 0, 0.0076, 0),
    (0.1346, 0.1371, 0.0316, 0.0515, 0.0755, 0, 0.0042, 0),
    (0.0077, 0.0059, 0.0497, 0.1350, 0.0067, 0.0003, 0.0453, 0),
    (0.0691, 0.0029, 0.0794, 0.1597, 0.0033, 0, 0.1057, 0),
    (0.1004, 0.0622, 0.0505, 0.0057, 0.0831, 0.3726, 0.0204, 0),
    (0.0548, 0.0269, 0.0257, 0.0022, 0.0600, 0.3158, 0.0086, 0),
    (0.0156, 0.0066, 0.0211, 0.0166, 0.0572, 0.0197, 0.0396, 0.2252),
    (0.0364, 0.0010, 0.0034, 0.0005, 0.0277, 0.0080, 0.0658, 0.1443),
)
BACKGROUND_INPUTS = (1600, 1500, 2100, 1900, 2000, 1900, 2900, 2100)
BACKGROUND_HZ = 8
WEIGHT = 87.8
# The currents that restore the mean input when a cell has a tenth of its synapses.
THINNED_DC = (29.03, 112.36, 112.96, 114.98, 125.41, 151.67, 43.84, 153.69)
SHORTEST_DELAY, LONGEST_LOCAL_DELAY, LONGEST_DELAY = 0.05, 6.4499, 25.0

# Sources and targets between areas, up and down the hierarchy.
FEEDFORWARD = (("L23E", "L4E"), ("L23E", "L4I"))
FEEDBACK = (("L5E", "L23E"), ("L5E", "L23I"), ("L6E", "L5E"))
INPUTS_BY_DISTANCE = {1: 8, 2: 4, 4: 2}  # for each target cell, from an area so many places away
DELAY_PER_PLACE = 3.0


@dataclass(frozen=True)
class Population:
    name: str
    size: int
    background_hz: float
    dc: float


@dataclass(frozen=True)
class Projection:
    """`count` pairs drawn with repeats. Weights and delays are normal, and truncated."""

    source: str
    target: str
    count: int
    gain: float  # the mean weight, as a multiple of the circuit's; each weight keeps its sign
    delay: float  # the mean before truncation
    longest_delay: float = LONGEST_LOCAL_DELAY

    @property
    def gain_sd(self) -> float:
        return abs(self.gain) / 10

    @property
    def gain_bounds(self) -> tuple[float, float]:
        """Ten deviations to either side."""
        return min(0, 2 * self.gain), max(0, 2 * self.gain)

    @property
    def delay_sd(self) -> float:
        return self.delay / 2


@dataclass(frozen=True)
class Circuit:
    weight: float  # of a background event
    populations: list[Population]
    projections: list[Projection]


def propagators(dt: float) -> tuple[float, float, float, float]:
    """In one exact step: what is left of v and of the current, and mV for 1 pA of it and of DC."""
    v_left, current_left = math.exp(-dt / 10), math.exp(-dt / 0.5)
    per_current = 10 * 0.5 / 9.5 * (v_left - current_left) / 250
    return v_left, current_left, per_current, 10 / 250 * (1 - v_left)


def _local_projections(share: float, prefix: str) -> Iterator[Projection]:
    for post, pre in product(range(len(NAMES)), repeat=2):
        pairs = SIZES[post] * SIZES[pre]
        count = round(share * math.log1p(-PROBABILITY[post][pre]) / math.log1p(-1 / pairs))
        gain, delay = (-4, 0.75) if pre % 2 else (2 if (post, pre) == (0, 2) else 1, 1.5)
        if count:
            yield Projection(prefix + NAMES[pre], prefix + NAMES[post], count, gain, delay)


def microcircuit(cells: float = 1, prefix: str = "") -> Circuit:
    """With fewer than all of the `cells`, each has a tenth of its inputs, and stronger ones."""
    inputs, currents = (1.0, (0.0,) * len(NAMES)) if cells == 1 else (0.1, THINNED_DC)
    populations = [
        Population(prefix + name, round(size * cells), background * inputs * BACKGROUND_HZ, dc)
        for name, size, background, dc in zip(
            NAMES, SIZES, BACKGROUND_INPUTS, currents, strict=True
        )
    ]
    projections = list(_local_projections(cells * inputs, prefix))
    return Circuit(WEIGHT / math.sqrt(inputs), populations, projections)


def _long_projections(prefixes: list[str], sizes: dict[str, int]) -> Iterator[Projection]:
    for (start, source), (end, target) in product(enumerate(prefixes), repeat=2):
        distance = abs(end - start)
        if distance in INPUTS_BY_DISTANCE:
            for pre, post in FEEDFORWARD if end > start else FEEDBACK:
                count = INPUTS_BY_DISTANCE[distance] * sizes[target + post]
                delay = DELAY_PER_PLACE * distance
                yield Projection(source + pre, target + post, count, 1, delay, LONGEST_DELAY)


def areas(count: int) -> Circuit:
    """A hierarchy of areas, which shrink from 6% to 4% of the microcircuit's cells along it."""
    prefixes = [f"A{place}_" for place in range(count)]
    parts = [microcircuit(0.06 - 0.02 * k / count, prefix) for k, prefix in enumerate(prefixes)]
    populations = [population for part in parts for population in part.populations]
    local = [projection for part in parts for projection in part.projections]
    sizes = {population.name: population.size for population in populations}
    return Circuit(parts[0].weight, populations, [*local, *_long_projections(prefixes, sizes)])
