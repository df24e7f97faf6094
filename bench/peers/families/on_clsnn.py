"""Step a task's model file in clsnn."""

import tempfile
from functools import partial
from pathlib import Path

import h5py

import clsnn

from ...family_tasks import TASKS
from ...settings import ROOT
from .script import SAMPLE, Data, Runner, main

MODELS = ROOT / "bench" / "models" / "families"


def start(folder: Path, name: str, data: Data, steps: int, device: str) -> Runner:
    with h5py.File(folder / "data.h5", "w") as file:
        file.update(data)
    model, task = MODELS / f"{name}.xml", TASKS[name]
    simulation = clsnn.Simulation(model, include=folder, device=device, precision="single")
    last = min(SAMPLE, simulation.populations["cells"]) - 1
    simulation.advance(0)
    return Runner(
        lambda: simulation.advance(steps / 1000, progress=False),
        lambda: simulation.get(f"cells[0-{last}]/{task.variable}"),
        str(simulation.facts["device"]),
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(partial(start, Path(scratch)))
