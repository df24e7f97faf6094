"""Store random patterns in a BCPNN, and recall each from a cue with one wrong hypercolumn."""

from pathlib import Path

import h5py
import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

import clsnn

MODEL = Path(__file__).with_suffix(".xml")
PATTERNS, HYPERCOLUMNS, UNITS = 1775, 32, 32
STEPS = 16  # one for the cue, and 15 without input

Patterns = NDArray[np.int64]  # the active unit, by pattern and hypercolumn


def draw_patterns(seed: int = 0) -> tuple[Patterns, Patterns]:
    """The patterns, and their cues."""
    random = np.random.default_rng(seed)
    patterns = random.integers(UNITS, size=(PATTERNS, HYPERCOLUMNS))
    cues, wrong = patterns.copy(), random.integers(HYPERCOLUMNS, size=PATTERNS)
    cues[np.arange(PATTERNS), wrong] += random.integers(1, UNITS, size=PATTERNS)
    return patterns, cues % UNITS


def activity(patterns: Patterns) -> NDArray[np.uint8]:
    return np.eye(UNITS, dtype=np.uint8)[patterns].reshape(len(patterns), -1)


def recall(patterns: Patterns, cues: Patterns) -> NDArray[np.float64]:
    """The activity of all units, 15 steps after each cue."""
    with h5py.File("bcpnn_memory.h5", "w") as data:
        data["patterns"] = activity(patterns)
        rows = data.create_dataset("cues", (STEPS * len(cues), HYPERCOLUMNS * UNITS), np.uint8)
        rows[::STEPS] = activity(cues)
    with clsnn.Simulation(
        MODEL, record="units[*]/y", record_interval=f"{STEPS}ms", precision="single"
    ) as simulation:
        simulation.advance((PATTERNS + 1) / 1000)
        return simulation.advance(STEPS * len(cues) / 1000).values[-len(cues) :]


def wrong_hypercolumns(patterns: Patterns, recalled: NDArray[np.float64]) -> NDArray[np.int64]:
    wrong = (recalled != activity(patterns)).reshape(-1, HYPERCOLUMNS, UNITS)
    return np.asarray(wrong.any(axis=2).sum(axis=1))


def draw(errors: NDArray[np.int64]) -> Figure:
    figure = Figure(figsize=(6, 2.2), layout="constrained")
    axes = figure.subplots()
    values, counts = np.unique(errors, return_counts=True)
    axes.bar_label(axes.bar(values, counts))
    axes.set(xlabel="Wrong hypercolumns after recall", ylabel="Patterns", xticks=values)
    axes.margins(y=0.15)
    return figure


if __name__ == "__main__":
    patterns, cues = draw_patterns()
    errors = wrong_hypercolumns(patterns, recall(patterns, cues))
    print(f"{np.mean(errors == 0):.1%} of the patterns are recalled exactly")
    draw(errors).savefig("bcpnn_memory.png")
