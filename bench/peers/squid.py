"""Run 100 ms of bench/cells/squid.nml with many currents: one after the other, or as a sweep."""

import argparse
import json
from collections.abc import Callable
from importlib import import_module
from multiprocessing import Pool
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np

MODEL = Path(__file__).parent.parent / "cells" / "squid.nml"
DT_MS, LENGTH_MS, MOST_NA, DIAMETER_UM = 0.025, 100, 0.2, 17.841242

# It takes currents in nA, and gives the spikes of all those runs together.
Runner = Callable[[Any], int]


def _clsnn_loop(options: argparse.Namespace, facts: dict[str, Any]) -> Runner:
    simulation = import_module("clsnn").Simulation(MODEL, device=options.device)

    def run(currents: Any) -> int:
        spikes, before = 0, simulation.facts["run_seconds"]
        for current in currents:
            simulation.reset()
            simulation.set("pulse/amplitude", current * 1e-9)
            results = simulation.run()
            spikes += len(results.spikes["cell"].times)
            assert len(results["cell[0]/v"]) > 1
        facts.update(device=simulation.facts["device"])
        facts.update(stepping=simulation.facts["run_seconds"] - before)
        return spikes

    return run


def _clsnn_sweep(options: argparse.Namespace, facts: dict[str, Any]) -> Runner:
    """It is loaded once, and then takes any currents."""
    simulation = import_module("clsnn").Simulation(
        MODEL, variants=options.count, device=options.device, record_interval=f"{LENGTH_MS}ms"
    )

    def run(currents: Any) -> int:
        simulation.reset()
        simulation.set("pulse/amplitude", currents * 1e-9)
        simulation.run()
        facts.update(device=simulation.facts["device"])
        return int(simulation.facts["spikes"])

    return run


def _neuron_runs(currents: Any, records_voltage: bool = False) -> int:
    h = import_module("neuron").h
    soma = h.Section()
    soma.L = soma.diam = DIAMETER_UM
    soma.insert("hh")
    clamp = h.IClamp(soma(0.5))
    clamp.dur, h.dt = 1e9, DT_MS
    times, voltages, detector = h.Vector(), h.Vector(), h.NetCon(soma(0.5)._ref_v, None, sec=soma)
    detector.threshold = 0
    detector.record(times)
    if records_voltage:
        voltages.record(soma(0.5)._ref_v)
    context, spikes = h.ParallelContext(), 0
    context.set_maxstep(LENGTH_MS)
    for clamp.amp in currents:  # noqa: B020
        h.finitialize(-65)
        context.psolve(LENGTH_MS)
        spikes += len(times)
    return spikes


def _neuron_loop(options: argparse.Namespace, facts: dict[str, Any]) -> Runner:
    return lambda currents: _neuron_runs(currents, records_voltage=True)


def _neuron_sweep(options: argparse.Namespace, facts: dict[str, Any]) -> Runner:
    pool, parts = Pool(options.threads), range(options.threads)
    return lambda currents: sum(pool.map(_neuron_runs, [currents[i :: len(parts)] for i in parts]))


def _jaxley_sweep(options: argparse.Namespace, facts: dict[str, Any]) -> Runner:
    jax = import_module("jax")
    jax.config.update("jax_enable_x64", True)
    jax.config.update("jax_platform_name", options.device)
    jaxley, cell = import_module("jaxley"), import_module("jaxley").Compartment()
    cell.insert(import_module("jaxley.channels").HH())
    for name, value in {"length": DIAMETER_UM, "radius": DIAMETER_UM / 2, "v": -65}.items():
        cell.set(name, value)
    cell.init_states()
    cell.record("v", verbose=False)
    facts.update(device=jax.devices()[0].device_kind)

    def spikes_of(current: Any) -> Any:
        steps = jax.numpy.full(round(LENGTH_MS / DT_MS), current)
        v = jaxley.integrate(cell, data_stimuli=cell.data_stimulate(steps), delta_t=DT_MS)[0]
        return ((v[:-1] <= 0) & (v[1:] > 0)).sum()

    batched = jax.jit(jax.vmap(spikes_of))
    return lambda currents: int(batched(currents).sum())


RUNNERS = {
    ("clsnn", "loop"): _clsnn_loop,
    ("clsnn", "sweep"): _clsnn_sweep,
    ("neuron", "loop"): _neuron_loop,
    ("neuron", "sweep"): _neuron_sweep,
    ("jaxley", "sweep"): _jaxley_sweep,
}


def main() -> None:
    """A first pass, which compiles, is timed apart. Then the best of three counts."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("simulator")
    parser.add_argument("task")
    parser.add_argument("count", type=int)
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    facts: dict[str, Any] = {}
    passes, start = [], perf_counter()
    run = RUNNERS[options.simulator, options.task](options, facts)
    for _ in range(4):
        spikes = run(np.linspace(0, MOST_NA, options.count))
        passes.append({"seconds": perf_counter() - start, "spikes": spikes, **facts})
        start = perf_counter()
    best = min(passes[1:], key=lambda one: one["seconds"])
    print(json.dumps({**best, "first": passes[0]["seconds"]}))


if __name__ == "__main__":
    main()
