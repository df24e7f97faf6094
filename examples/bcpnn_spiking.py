"""Let the spiking BCPNN rule learn, and compare its weights with their closed form."""

from pathlib import Path

import h5py
import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

import clsnn

MODEL = Path(__file__).with_suffix(".xml")
RATE, TAU_Z, TAU_P, F_MAX = 20, 0.005, 10, 20
INTERVAL = 0.25
# From the spike of the cell to the arrival of its own source's, by projection.
LAGS = {"same_to_echo": 0, "late_to_echo": 0.005, "other_to_echo": np.inf}


def closed_form(lag: float) -> float:
    """The logarithm of 1 plus the covariance of the fast traces over their squared mean."""
    mean = RATE / F_MAX + 1 / (F_MAX * TAU_P)
    covariance = RATE / (2 * F_MAX**2 * TAU_Z) * np.exp(-lag / TAU_Z)
    return float(np.log1p(covariance / mean**2))


def learn() -> dict[str, NDArray[np.float64]]:
    """The weights of each projection, by time and synapse."""
    output = "bcpnn_spiking.nwb"
    clsnn.run(MODEL, output=output, record_weights=list(LAGS), weight_interval=INTERVAL)
    with h5py.File(output) as nwb:
        return {name: nwb[f"acquisition/{name}.weights/data"][:] for name in LAGS}


def draw(weights: dict[str, NDArray[np.float64]]) -> Figure:
    figure = Figure(figsize=(6, 2.6), layout="constrained")
    axes = figure.subplots()
    for name, series in weights.items():
        times = INTERVAL * np.arange(len(series))
        axes.plot(times, series.mean(axis=1), label=name)
        axes.axhline(closed_form(LAGS[name]), color="black", linestyle=":", linewidth=1)
    axes.set(xlabel="Time (s)", ylabel="Mean w")
    figure.legend(loc="outside upper center", ncols=len(weights), frameon=False)
    return figure


if __name__ == "__main__":
    weights = learn()
    for name, series in weights.items():
        print(f"{name}: w is {series[-1].mean():.3f}, and {closed_form(LAGS[name]):.3f} in theory")
    draw(weights).savefig("bcpnn_spiking.png")
