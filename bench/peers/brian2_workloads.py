"""Time a reference network in Brian 2 (C++ standalone, float32); print one line of JSON.

Variables are plain numbers in ms, mV, pA, pF and nS. All spikes are recorded.
"""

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

from .. import circuits, machine
from . import script
from .script import DT, SEED, Measurement, Request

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


def microcircuit_projection(p: circuits.Projection, parts: dict[str, slice]) -> tuple[Any, ...]:
    """Sources, targets, gains and delays in steps."""
    ends = (parts[p.source], parts[p.target])
    delays = bounded_normal(p.delay, p.delay_sd, circuits.SHORTEST_DELAY, p.longest_delay, p.count)
    return (
        *(RANDOM.integers(end.start, end.stop, p.count) for end in ends),
        bounded_normal(p.gain, p.gain_sd, *p.gain_bounds, p.count),
        np.rint(delays / DT),
    )


def microcircuit_10() -> Model:
    circuit = circuits.microcircuit(0.1)
    p_v, p_i, p_vi, p_dc = circuits.propagators(DT)
    step = (
        f"v += int(not_refractory) * ({p_v - 1} * (v + 65) + {p_vi} * current + dc)\n"
        f"current = {p_i} * current + arrived + {circuit.weight} * poisson(drive)"
    )
    sizes = [p.size for p in circuit.populations]
    spans = (slice(*ends) for ends in pairwise(accumulate(sizes, initial=0)))
    parts = dict(zip(circuits.NAMES, spans, strict=True))
    cells = lif_cells(sum(sizes), "v current dc drive", step, "v >= -50", "v = -65")
    cells.v = "-58 + 10 * randn()"
    cells.dc = np.repeat([p.dc * p_dc for p in circuit.populations], sizes)
    cells.drive = np.repeat([p.background_hz * DT / 1000 for p in circuit.populations], sizes)
    projections = [microcircuit_projection(p, parts) for p in circuit.projections]
    sources, targets, gains, delays = map(np.concatenate, zip(*projections, strict=True))
    order = np.argsort(sources, kind="stable")  # so that a spike reads adjacent memory
    synapses = b2.Synapses(cells, cells, "w : 1 (constant)", on_pre="arrived_post += w")
    synapses.connect(i=sources[order], j=targets[order])
    synapses.w = circuit.weight * gains[order]
    synapses.delay = lag(delays[order])
    return Model(cells, parts, [synapses])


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
    b2.prefs.devices.cpp_standalone.extra_make_args_unix = [f"-j{machine.cores()}"]
    b2.defaultclock.dt = DT * b2.ms
    b2.seed(SEED)


def timed_run(seconds: float) -> float:
    b2.device.run(with_output=False)
    return float(b2.device._last_run_time / seconds)  # stepping alone


def measure(build: Callable[[], Model], request: Request) -> Measurement:
    configure(request.threads)
    model = build()
    spikes = b2.SpikeMonitor(model.cells)
    b2.Network(model.cells, model.synapses, spikes).run(request.seconds * b2.second, namespace={})
    with tempfile.TemporaryDirectory() as folder:
        b2.device.build(directory=folder, run=False)
        timings = [timed_run(request.seconds) for _ in range(request.repeats)]
        late = spikes.i[:][spikes.t_[:] >= request.warm_up]
    hz = np.bincount(late, minlength=len(model.cells)) / (request.seconds - request.warm_up)
    return median(timings), {name: hz[cells].mean() for name, cells in model.populations.items()}


if __name__ == "__main__":
    script.main(__doc__, WORKLOADS, measure)
