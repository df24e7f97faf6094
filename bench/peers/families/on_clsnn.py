"""Step a task's model file in clsnn."""

import tempfile
from pathlib import Path

import h5py

import clsnn

from ...family_tasks import TASKS
from ...settings import ROOT
from .script import SAMPLE, Data, Runner, main

MODELS = ROOT / "bench" / "models" / "families"


def start(name: str, data: Data, device: str, folder: Path) -> Runner:
    with h5py.File(folder / "data.h5", "w") as file:
        file.update(data)
    model, task = MODELS / f"{name}.xml", TASKS[name]
    simulation = clsnn.Simulation(model, include=folder, device=device, precision="single")
    last = min(SAMPLE, simulation.populations["cells"]) - 1
    simulation.advance(0)
    return Runner(
        lambda: simulation.advance(task.steps / 1000, progress=False),
        lambda: simulation.get(f"cells[0-{last}]/{task.variable}"),
        str(simulation.facts["device"]),
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(lambda name, data, device: start(name, data, device, Path(scratch)))
