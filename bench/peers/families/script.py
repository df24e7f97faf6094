"""The data, the command line and the timing that the three scripts have in common."""

import argparse
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from statistics import median
from time import perf_counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...family_tasks import IMAGES, INPUTS, NEURONS, PIXELS, SIDE, TASKS

SAMPLE = 65_536  # the first cells, whose values are compared

Array = NDArray[Any]
Data = Mapping[str, Array]


@dataclass(frozen=True)
class Runner:
    advance: Callable[[], object]  # takes a task's steps, and waits for them
    values: Callable[[], Array]  # of the task's variable
    device: str | None = None


def _images(random: np.random.Generator) -> Array:
    """Noisy copies of ten prototypes, with the hypercolumn (u, 1 - u) for each pixel."""
    u = random.random((10, PIXELS))[random.integers(10, size=IMAGES)]
    u = np.clip(u + random.normal(0, 0.2, u.shape), 0, 1)
    return np.stack([u, 1 - u], axis=-1).reshape(len(u), -1).astype(np.float32)


def data_of(task: str) -> Data:
    random = np.random.default_rng(0)
    match task:
        case "training":
            return {"images": _images(random)}
        case "integer":
            return {
                "weights": random.integers(-128, 128, (NEURONS, INPUTS), np.int8),
                "activity": random.integers(0, 256, (1, NEURONS, INPUTS // 8), np.uint8),
            }
        case "cellular":
            return {"z": np.where(random.random(SIDE**2) < 0.35, 3, -5).astype(np.float32)}
        case "pulse":
            return {"S": random.random(SIDE**2, np.float32)}
    return {}


def _seconds(work: Callable[[], object], repeats: int) -> list[float]:
    """Of each pass but the first, which compiles and warms up."""
    times = []
    for _ in range(1 + repeats):
        start = perf_counter()
        work()
        times.append(perf_counter() - start)
    return times[1:]


def bandwidth(size: int, read: Callable[[], object], copy: Callable[[], object]) -> float:
    """The most bytes a second, of functions that read and copy so many."""
    return size / min(*_seconds(read, 10), min(_seconds(copy, 10)) / 2)


def main(
    start: Callable[[str, Data, int, str], Runner], probe: Callable[[], float] | None = None
) -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("task", choices=[*TASKS, "bandwidth"] if probe else TASKS)
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    if probe and options.task == "bandwidth":
        print(json.dumps({"bytes_per_s": probe()}))
        return
    steps = TASKS[options.task].steps[options.device == "gpu"]
    runner = start(options.task, data_of(options.task), steps, options.device)
    seconds = median(_seconds(runner.advance, options.repeats)) / steps
    sample = runner.values().ravel()[:SAMPLE].astype(np.float64)
    check = np.mean(np.maximum(sample, 0) ** 2)
    print(json.dumps({"seconds": seconds, "check": check, "device": runner.device}))
