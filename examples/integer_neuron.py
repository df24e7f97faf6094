"""Add up 8-bit weights over binary inputs, for 65,536 neurons. The data take 671 MB on disk."""

from pathlib import Path

import h5py
import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

import clsnn

MODEL = Path(__file__).with_suffix(".xml")
NEURONS, INPUTS, STEPS = 65_536, 8192, 2


def draw_data(neurons: int = NEURONS) -> tuple[NDArray[np.int8], NDArray[np.uint8]]:
    """Random weights, and packed inputs for each step. The first two neurons are worst cases."""
    random = np.random.default_rng(0)
    weights = random.integers(-128, 128, (neurons, INPUTS), np.int8)
    activity = random.integers(0, 256, (STEPS, neurons, INPUTS // 8), np.uint8)
    weights[0], weights[1], activity[:, :2] = -128, 127, 255
    return weights, activity


def write_data(weights: NDArray[np.int8], activity: NDArray[np.uint8]) -> None:
    with h5py.File("integer_neuron.h5", "w") as data:
        data["weights"], data["activity"] = weights, activity


def charges(model: Path = MODEL, precision: str = "single") -> NDArray[np.float64]:
    """By step and neuron."""
    return clsnn.run(model, record="neurons[*]/charge", precision=precision).values[1:]


def draw(sums: NDArray[np.float64]) -> Figure:
    figure = Figure(figsize=(6, 2.2), layout="constrained")
    axes = figure.subplots()
    axes.hist(sums, bins=100)
    axes.set(xlabel="Charge after one step", ylabel="Neurons")
    return figure


if __name__ == "__main__":
    write_data(*draw_data())
    sums = charges()[0]
    print(f"The worst cases add up to {sums[0]:,.0f} and {sums[1]:,.0f}")
    draw(sums[2:]).savefig("integer_neuron.png")
