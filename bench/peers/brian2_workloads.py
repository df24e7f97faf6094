"""Time a reference network in Brian 2 (C++ standalone, float32); print one line of JSON.

Variables are plain numbers in ms, mV, pA, pF and nS. All spikes are recorded.
"""

import argparse
import json
import math
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, pairwise
from statistics import median
from typing import Any

import brian2 as b2  # type: ignore[import-untyped, import-not-found, unused-ignore]
import numpy as np

DT = 0.1
SEED = 1234
RANDOM = np.random.default_rng(SEED)

CONDUCTANCES = """
    dge/dt = -ge / (5 * ms) : 1
    dgi/dt = -gi / (10 * ms) : 1
"""
COBA = """
    dv/dt = (10 * (-60 - v) - ge * v + gi * (-80 - v) + 200) / (200 * ms) : 1 (unless refractory)
"""
# Rates that are constant over a step are computed once, not at each use.
COBAHH = """
    dv/dt = (10 * (-60 - v) - ge * v + gi * (-80 - v)
             + 20000 * m * m * m * h * (50 - v) + 6000 * n * n * n * n * (-90 - v)) / (200 * ms) : 1
    dm/dt = (am * (1 - m) - bm * m) / ms : 1
    dh/dt = (ah * (1 - h) - bh * h) / ms : 1
    dn/dt = (an * (1 - n) - bn * n) / ms : 1
    u = v + 63 : 1
    am = 1.28 / exprel((13 - u) / 4) : 1 (constant over dt)
    bm = 1.4 / exprel((u - 40) / 5) : 1 (constant over dt)
    ah = 0.128 * exp((17 - u) / 18) : 1 (constant over dt)
    bh = 4 / (1 + exp((40 - u) / 5)) : 1 (constant over dt)
    an = 0.16 / exprel((15 - u) / 5) : 1 (constant over dt)
    bn = 0.5 * exp((10 - u) / 40) : 1 (constant over dt)
"""

# Potjans and Diesmann (2014). Sizes and probabilities are at full scale, the rest at a tenth.
PD_NAMES = ("L23E", "L23I", "L4E", "L4I", "L5E", "L5I", "L6E", "L6I")
PD_SIZES = (20683, 5834, 21915, 5479, 4850, 1065, 14395, 2948)
PD_PROBABILITY = (  # [target][source]
    (0.1009, 0.1689, 0.0437, 0.0818, 0.0323, 0, 0.0076, 0),
    (0.1346, 0.1371, 0.0316, 0.0515, 0.0755, 0, 0.0042, 0),
    (0.0077, 0.0059, 0.0497, 0.1350, 0.0067, 0.0003, 0.0453, 0),
    (0.0691, 0.0029, 0.0794, 0.1597, 0.0033, 0, 0.1057, 0),
    (0.1004, 0.0622, 0.0505, 0.0057, 0.0831, 0.3726, 0.0204, 0),
    (0.0548, 0.0269, 0.0257, 0.0022, 0.0600, 0.3158, 0.0086, 0),
    (0.0156, 0.0066, 0.0211, 0.0166, 0.0572, 0.0197, 0.0396, 0.2252),
    (0.0364, 0.0010, 0.0034, 0.0005, 0.0277, 0.0080, 0.0658, 0.1443),
)
PD_EXTERNAL = (160, 150, 210, 190, 200, 190, 290, 210)
PD_DC = (29.03, 112.36, 112.96, 114.98, 125.41, 151.67, 43.84, 153.69)
PD_WEIGHT = 87.8 * math.sqrt(10)


@dataclass(frozen=True)
class Model:
    cells: Any  # one group for all populations, which is the fastest arrangement
    populations: dict[str, slice]
    synapses: list[Any]


def conductance_network(cells: Any) -> Model:
    """Brian adds an undelayed spike after the update, so it acts in the next step."""
    size = len(cells)
    populations = {"E": slice(0, size * 4 // 5), "I": slice(size * 4 // 5, size)}
    synapses = []
    for source, effect in (("E", "ge += 6"), ("I", "gi += 67")):
        synapses.append(b2.Synapses(cells[populations[source]], cells, on_pre=effect))
        synapses[-1].connect(p=80 / size)
    return Model(cells, populations, synapses)


def coba() -> Model:
    cells = b2.NeuronGroup(
        4000,
        COBA + CONDUCTANCES,
        threshold="v >= -50",
        reset="v = -60",
        refractory=5.1 * b2.ms,  # Brian counts the step of the spike; 50 more follow
        method="euler",
    )
    cells.v = "-60 + 10 * rand()"
    return conductance_network(cells)


def cobahh() -> Model:
    cells = b2.NeuronGroup(
        4000,
        COBAHH + CONDUCTANCES,
        threshold="v > -20",
        refractory=3 * b2.ms,
        method="exponential_euler",
    )
    cells.v = "-65 + 5 * randn()"
    cells.ge = "clip(40 + 15 * randn(), 0, inf)"
    cells.gi = "clip(200 + 120 * randn(), 0, inf)"
    return conductance_network(cells)


def lif_cells(size: int, state: str, step: str, threshold: str, reset: str) -> Any:
    """Cells held for 20 steps after a spike, whose `step` reads the summed input `arrived`."""
    variables = "\n".join(f"{name} : 1" for name in f"arrived {state}".split())
    cells = b2.NeuronGroup(
        size, variables, threshold=threshold, reset=reset, refractory=2.1 * b2.ms
    )
    cells.run_regularly(f"{step}\narrived = 0", when="before_thresholds")
    return cells


def lag(steps: Any) -> Any:
    """Brian's delay for a spike that is input `steps` later: its delivery takes one."""
    return (steps - 1) * DT * b2.ms


def stdp(cells: Any) -> list[Any]:
    """The trace z follows a cell's spikes, and x their arrival at its synapses."""
    arrival = b2.Synapses(cells, cells, on_pre="x_post += 1", delay=lag(15))
    arrival.connect(j="i")
    plastic = b2.Synapses(
        cells,
        cells,
        "w : 1",
        on_pre="arrived_post += w\nw = clip(w - 0.0202 * w * z_post, 0, 0.3)",
        on_post="w = clip(w + 0.01 * (0.3 - w) * x_pre, 0, 0.3)",
        delay=lag(15),
    )
    plastic.connect(p=0.1)
    plastic.w = 0.1
    return [arrival, plastic]


def brunel(plastic: bool) -> Model:
    decay = math.exp(-DT / 20)
    step = f"v += int(not_refractory) * ({decay - 1} * v + arrived + 0.1 * poisson(2))"
    if plastic:
        step += f"\nx *= {decay}\nz *= {decay}"
        cells = lif_cells(12500, "v x z", step, "v >= 20", "v = 10\nz += 1")
        cells.resetter["spike"].when = "after_thresholds"  # synapses read the new z
    else:
        cells = lif_cells(12500, "v", step, "v >= 20", "v = 10")
    cells.v = "20 * rand()"
    populations = {"E": slice(0, 10000), "I": slice(10000, 12500)}
    exc, inh = (cells[part] for part in populations.values())
    synapses = stdp(exc) if plastic else []
    for source, target, weight in ((exc, inh if plastic else cells, 0.1), (inh, cells, -0.5)):
        synapses.append(b2.Synapses(source, target, on_pre=f"arrived += {weight}", delay=lag(15)))
        synapses[-1].connect(p=0.1)
    return Model(cells, populations, synapses)


def bounded_normal(mean: float, sd: float, low: float, high: float, count: int) -> Any:
    values = np.full(count, np.nan)
    while (again := ~((low <= values) & (values < high))).any():
        values[again] = RANDOM.normal(mean, sd, again.sum())
    return values


def microcircuit_projection(post: int, pre: int, parts: list[slice]) -> tuple[Any, ...]:
    """Sources, targets, weights and delays in steps."""
    pairs = PD_SIZES[post] * PD_SIZES[pre]
    count = round(math.log1p(-PD_PROBABILITY[post][pre]) / math.log1p(-1 / pairs) / 100)
    gain, delay = (-4, 0.75) if pre % 2 else (2 if (post, pre) == (0, 2) else 1, 1.5)
    return (
        *(RANDOM.integers(parts[end].start, parts[end].stop, count) for end in (pre, post)),
        gain * PD_WEIGHT * bounded_normal(1, 0.1, 0, math.inf, count),
        np.rint(bounded_normal(delay, delay / 2, 0.05, 6.45, count) / DT),
    )


def microcircuit_10() -> Model:
    p_v, p_i = math.exp(-DT / 10), math.exp(-DT / 0.5)
    p_vi = 10 * 0.5 / 9.5 * (p_v - p_i) / 250
    step = (
        f"v += int(not_refractory) * ({p_v - 1} * (v + 65) + {p_vi} * current + dc)\n"
        f"current = {p_i} * current + arrived + {PD_WEIGHT} * poisson(drive)"
    )
    sizes = [round(size / 10) for size in PD_SIZES]
    parts = [slice(*ends) for ends in pairwise(accumulate(sizes, initial=0))]
    cells = lif_cells(sum(sizes), "v current dc drive", step, "v >= -50", "v = -65")
    cells.v = "-58 + 10 * randn()"
    cells.dc = np.repeat(PD_DC, sizes) * 10 / 250 * (1 - p_v)
    cells.drive = np.repeat(PD_EXTERNAL, sizes) * 8e-3 * DT
    projections = [microcircuit_projection(t, s, parts) for t in range(8) for s in range(8)]
    sources, targets, weights, delays = map(np.concatenate, zip(*projections, strict=True))
    order = np.argsort(sources, kind="stable")  # so that a spike reads adjacent memory
    synapses = b2.Synapses(cells, cells, "w : 1 (constant)", on_pre="arrived_post += w")
    synapses.connect(i=sources[order], j=targets[order])
    synapses.w = weights[order]
    synapses.delay = lag(delays[order])
    return Model(cells, dict(zip(PD_NAMES, parts, strict=True)), [synapses])


WORKLOADS: dict[str, Callable[[], Model]] = {
    "coba_4k": coba,
    "cobahh_4k": cobahh,
    "brunel": partial(brunel, plastic=False),
    "brunel_stdp": partial(brunel, plastic=True),
    "microcircuit_10": microcircuit_10,
}


def configure(threads: int) -> None:
    b2.set_device("cpp_standalone", build_on_run=False)
    b2.prefs.core.default_float_dtype = np.float32
    # Zero leaves OpenMP out, which is faster than one OpenMP thread.
    b2.prefs.devices.cpp_standalone.openmp_threads = threads if threads > 1 else 0
    b2.prefs.devices.cpp_standalone.extra_make_args_unix = [f"-j{threads}"]
    b2.defaultclock.dt = DT * b2.ms
    b2.seed(SEED)


def measure(model: Model, seconds: float, repeats: int, folder: str) -> dict[str, object]:
    spikes = b2.SpikeMonitor(model.cells)
    b2.Network(model.cells, model.synapses, spikes).run(seconds * b2.second, namespace={})
    b2.device.build(directory=folder, run=False)
    timings = []
    for _ in range(repeats):
        b2.device.run(with_output=False)
        timings.append(b2.device._last_run_time / seconds)  # stepping alone
    counts = np.asarray(spikes.count)
    rates = {name: counts[cells].mean() / seconds for name, cells in model.populations.items()}
    return {"wall_s_per_bio_s": median(timings), "rates_hz": rates}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workload", choices=WORKLOADS)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=6, help="model time")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    configure(arguments.threads)
    model = WORKLOADS[arguments.workload]()
    with tempfile.TemporaryDirectory() as folder:
        print(json.dumps(measure(model, arguments.seconds, arguments.repeats, folder)))


if __name__ == "__main__":
    main()
