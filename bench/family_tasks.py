"""The tasks of `python -m bench families`, whose models are in models/families."""

from dataclasses import dataclass

PIXELS, HYPERCOLUMNS, UNITS, FAN_IN = 784, 30, 100, 78
PERIOD, MEMORY, NOISE, SWAP_RATIO = 200, 5000, 0.001, 1.1  # the first two are in steps
IMAGES = 5 * PERIOD
RECALL_UNITS, RECALL_GROUP = 32_768, 128
NEURONS, INPUTS = 65_536, 8192
SIDE = 4096


@dataclass(frozen=True)
class Task:
    steps: tuple[int, int]  # of one timed pass, on a CPU and on a GPU
    variable: str  # the mean square of its positive part shows that all ran the same model
    tolerance: float  # of that, relative; it is wide where each draws its own weights
    step_bytes: int | None = None  # that a step must move, if they outgrow the caches


TASKS = {
    "training": Task((IMAGES, IMAGES), "y", 0.1),
    "recall": Task((10, 200), "y", 0.02, 4 * RECALL_UNITS * (RECALL_UNITS - RECALL_GROUP)),
    "integer": Task((10, 200), "charge", 1e-6, NEURONS * (INPUTS + INPUTS // 8 + 4)),
    "cellular": Task((20, 200), "y", 0, 3 * 4 * SIDE**2),
    "pulse": Task((20, 200), "Y", 0.01, 9 * 4 * SIDE**2),
}
