"""Filter a photograph with two layers of a retina.

The portrait of Grace Hopper, by James S. Davis for the US Navy, comes with matplotlib.
"""

from pathlib import Path

import h5py
import matplotlib
import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray
from PIL import Image

import clsnn

MODEL = Path(__file__).with_suffix(".xml")
PORTRAIT = Path(matplotlib.get_data_path(), "sample_data", "grace_hopper.jpg")
SHAPE = 300, 256
LAYERS = ("centre", "surround", "output")

Reals = NDArray[np.float64]


def steady_layers(image: Reals) -> dict[str, Reals]:
    with h5py.File("retina.h5", "w") as data:
        data["frames"] = image.reshape(1, -1)
    with clsnn.Simulation(MODEL) as simulation:
        simulation.run()
        return {name: simulation.get(f"{name}[*]/x").reshape(SHAPE) for name in LAYERS}


def draw(image: Reals) -> Figure:
    panels = {"image": image, **steady_layers(image)}
    figure = Figure(figsize=(6.6, 2.2), layout="constrained")
    for axes, (name, values) in zip(figure.subplots(1, len(panels)), panels.items(), strict=True):
        axes.imshow(values, cmap="gray")
        axes.set_title(name.capitalize())
        axes.set_axis_off()
    return figure


if __name__ == "__main__":
    portrait = Image.open(PORTRAIT).convert("F").resize(SHAPE[::-1])
    draw(np.asarray(portrait, np.float64) / 255).savefig("retina.png")
