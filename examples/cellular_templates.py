"""Apply five templates of a discrete-time cellular network to a drawing."""

from pathlib import Path

import h5py
import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

import clsnn

MODEL = Path(__file__).with_suffix(".xml")
SHAPE = 48, 64
TITLES = {
    "edge": "Edge",
    "corner": "Corner",
    "fill": "Hole fill",
    "shadow": "Shadow",
    "runs": "Connected components",
}

Black = NDArray[np.bool_]


def drawing() -> Black:
    """A ring, a frame with a gap, and a triangle."""
    y, x = np.indices(SHAPE)
    ring = abs(np.hypot(x - 17, y - 14) - 8) < 2.5
    frame = (abs(np.maximum(abs(x - 45), abs(y - 20)) - 9) < 3) & ((y > 20) | (abs(x - 45) > 1))
    return np.asarray(ring | frame | ((y < 44) & (abs(x - 22) < y - 32)))


def apply_templates(image: Black) -> dict[str, Black]:
    with h5py.File("cellular_templates.h5", "w") as data:
        data["image"] = np.where(image, 1, -1).ravel()
    with clsnn.Simulation(MODEL) as simulation:
        simulation.run()
        return {name: simulation.get(f"{name}[*]/y").reshape(SHAPE) > 0 for name in TITLES}


def draw(image: Black) -> Figure:
    panels = {"Image": image} | {TITLES[name]: y for name, y in apply_templates(image).items()}
    figure = Figure(figsize=(6.6, 3.8), layout="constrained")
    for axes, (title, black) in zip(figure.subplots(2, 3).flat, panels.items(), strict=True):
        axes.imshow(black, cmap="gray_r", interpolation="nearest")
        axes.set(title=title, xticks=[], yticks=[])
    return figure


if __name__ == "__main__":
    draw(drawing()).savefig("cellular_templates.png")
