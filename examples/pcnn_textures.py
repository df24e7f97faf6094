"""Tell textures apart by their time signatures: the number of cells that fire in each step.

The photographs are those of Debian's python3-skimage (CC0, from CC0Textures and linolafett).
"""

from pathlib import Path

import h5py
import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray
from PIL import Image

import clsnn

MODEL = Path(__file__).with_suffix(".xml")
PHOTOGRAPHS = Path("/usr/lib/python3/dist-packages/skimage/data")
TEXTURES = ("brick", "grass", "gravel")
SIDE, STEPS, PATCHES = 128, 40, 10
REACH = 91  # from the centre of a patch to its corner

Reals = NDArray[np.float64]


def cut_patch(photograph: Image.Image, half: int, random: np.random.Generator) -> Reals:
    """From the upper or lower half, at any angle. All patches get the same flat histogram."""
    x = int(random.integers(REACH, photograph.width - REACH))
    y = int(random.integers(REACH, photograph.height // 2 - REACH)) + half * photograph.height // 2
    turned = photograph.rotate(random.uniform(0, 360), Image.Resampling.BICUBIC, center=(x, y))
    patch = np.asarray(turned)[y - SIDE // 2 : y + SIDE // 2, x - SIDE // 2 : x + SIDE // 2]
    return np.asarray((patch.argsort(axis=None).argsort() + 1) / patch.size).reshape(patch.shape)


def cut_patches(seed: int = 0) -> Reals:
    """By half of the photograph, by texture and by patch."""
    random = np.random.default_rng(seed)
    photographs = [Image.open(PHOTOGRAPHS / f"{name}.png").convert("F") for name in TEXTURES]
    return np.array(
        [
            [
                [cut_patch(photograph, half, random) for _ in range(PATCHES)]
                for photograph in photographs
            ]
            for half in (0, 1)
        ]
    )


def signature(patch: Reals) -> Reals:
    with h5py.File("pcnn_textures.h5", "w") as data:
        data["image"] = patch.reshape(1, -1)
    steps = np.rint(clsnn.run(MODEL).spikes["sheet"].times * 1000).astype(int)
    return np.bincount(steps - 1, minlength=STEPS) / patch.size


def signatures_of(patches: Reals) -> Reals:
    rows = [signature(patch) for patch in patches.reshape(-1, SIDE, SIDE)]
    return np.reshape(rows, (*patches.shape[:-2], STEPS))


def accuracy(signatures: Reals) -> float:
    """Of giving each lower patch the texture whose upper patches have the nearest mean."""
    known, unknown = signatures
    distances = np.linalg.norm(unknown[:, :, None] - known.mean(axis=1), axis=-1)
    return float(np.mean(distances.argmin(axis=-1) == np.arange(len(TEXTURES))[:, None]))


def draw(patches: Reals, signatures: Reals) -> Figure:
    figure = Figure(figsize=(8, 3), layout="constrained")
    panels = figure.subplot_mosaic([[name, "all"] for name in TEXTURES], width_ratios=[1, 7])
    for i, name in enumerate(TEXTURES):
        panels[name].imshow(patches[0, i, 0], cmap="gray")
        panels[name].set(xticks=[], yticks=[], ylabel=name)
        lines = panels["all"].plot(range(1, STEPS + 1), signatures[1, i].T, f"C{i}", linewidth=0.5)
        lines[0].set_label(name)
    panels["all"].set(xlabel="Step", ylabel="Share of cells that fire")
    panels["all"].legend(frameon=False)
    return figure


if __name__ == "__main__":
    patches = cut_patches()
    signatures = signatures_of(patches)
    print(f"{accuracy(signatures):.1%} of the patches get the right texture")
    draw(patches, signatures).savefig("pcnn_textures.png")
