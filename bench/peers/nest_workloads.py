"""Time a reference network in NEST, with its nearest built-in models; print one line of JSON.

All spikes are recorded. NEST has double precision only, and its models differ from the reference:

- coba_4k and cobahh_4k are integrated by adaptive Runge-Kutta-Fehlberg, which is more accurate and
  more work than the reference's Euler steps. A spike acts a step later, as no delay is shorter.
- cobahh_4k fires at the peak of v, not as v passes -20 mV, and its conductances start at 0.
- In brunel_stdp the delay counts as dendritic, not axonal, for the timing of pairs, and a weight
  changes only when its source fires, before that spike is passed on.
"""

import math
from collections.abc import Callable
from functools import partial
from statistics import median
from time import perf_counter
from typing import Any

import nest  # type: ignore[import-untyped, import-not-found, unused-ignore]

from .. import circuits
from . import script
from .script import DT, SEED, Measurement, Request

Populations = dict[str, Any]

COMPACT_CELLS_PER_THREAD = 2**16 - 2
CONDUCTANCE_CELL = {
    "C_m": 200.0,
    "g_L": 10.0,
    "E_L": -60.0,
    "E_ex": 0.0,
    "E_in": -80.0,
    "tau_syn_ex": 5.0,
    "tau_syn_in": 10.0,
}


def synapse(model: str = "static_synapse", **values: Any) -> dict[str, Any]:
    """The model's compact variant, where a thread has few enough cells for its short indices."""
    compact = nest.network_size / nest.local_num_threads < COMPACT_CELLS_PER_THREAD
    return {"synapse_model": f"{model}_hpc" if compact else model, **values}


def bernoulli(p: float) -> dict[str, Any]:
    return {"rule": "pairwise_bernoulli", "p": p}


def bounded_normal(mean: float, sd: float, low: float, high: float) -> Any:
    return nest.math.redraw(nest.random.normal(mean, sd), min=low, max=high)


def drive(cells: Any, hz: float, weight: float, delay: float) -> None:
    """One generator sends each target a train of its own."""
    generator = nest.Create("poisson_generator", params={"rate": hz})
    nest.Connect(generator, cells, syn_spec={"weight": weight, "delay": delay})


def conductance_network(model: str, **values: Any) -> Populations:
    cells = nest.Create(model, 4000, {**CONDUCTANCE_CELL, **values})
    populations = {"E": cells[:3200], "I": cells[3200:]}
    for source, weight in (("E", 6.0), ("I", -67.0)):
        nest.Connect(populations[source], cells, bernoulli(0.02), synapse(weight=weight, delay=DT))
    return populations


def coba() -> Populations:
    start = nest.random.uniform(-60.0, -50.0)
    return conductance_network(
        "iaf_cond_exp", V_m=start, I_e=200.0, V_th=-50.0, V_reset=-60.0, t_ref=5.0
    )


def cobahh() -> Populations:
    return conductance_network(
        "hh_cond_exp_traub",
        V_m=nest.random.normal(-65.0, 5.0),
        t_ref=3.0,
        **dict.fromkeys(("Act_m", "Inact_h", "Act_n"), 0.0),
    )


def stdp() -> dict[str, Any]:
    spec = synapse("stdp_synapse_hom", weight=0.1, delay=1.5)
    rule = {"lambda": 0.01, "alpha": 2.02, "mu_plus": 1.0, "mu_minus": 1.0, "Wmax": 0.3}
    nest.SetDefaults(spec["synapse_model"], {**rule, "tau_plus": 20.0})
    return spec


def brunel(plastic: bool) -> Populations:
    cell = {"tau_m": 20.0, "E_L": 0.0, "V_th": 20.0, "V_reset": 10.0, "t_ref": 2.0}
    cells = nest.Create("iaf_psc_delta", 12500, {**cell, "tau_minus": 20.0})
    cells.V_m = nest.random.uniform(0.0, 20.0)
    drive(cells, 20000.0, 0.1, 1.5)
    exc, inh = cells[:10000], cells[10000:]
    excitation = synapse(weight=0.1, delay=1.5)
    nest.Connect(exc, exc, bernoulli(0.1), stdp() if plastic else excitation)
    nest.Connect(exc, inh, bernoulli(0.1), excitation)
    nest.Connect(inh, cells, bernoulli(0.1), synapse(weight=-0.5, delay=1.5))
    return {"E": exc, "I": inh}


def layer(population: circuits.Population, weight: float) -> Any:
    cell = {"C_m": 250.0, "tau_m": 10.0, "E_L": -65.0, "V_th": -50.0, "V_reset": -65.0}
    currents = {"tau_syn_ex": 0.5, "tau_syn_in": 0.5, "I_e": population.dc}
    cells = nest.Create("iaf_psc_exp", population.size, {**cell, **currents, "t_ref": 2.0})
    cells.V_m = nest.random.normal(-58.0, 10.0)
    drive(cells, population.background_hz, weight, DT)
    return cells


def microcircuit(cells: float) -> Populations:
    circuit = circuits.microcircuit(cells)
    layers = {p.name: layer(p, circuit.weight) for p in circuit.populations}
    shortest = math.nextafter(circuits.SHORTEST_DELAY, DT)
    for p in circuit.projections:
        weight = bounded_normal(*(circuit.weight * x for x in (p.gain, p.gain_sd, *p.gain_bounds)))
        delay = bounded_normal(p.delay, p.delay_sd, shortest, p.longest_delay)
        rule = {"rule": "fixed_total_number", "N": p.count}
        nest.Connect(layers[p.source], layers[p.target], rule, synapse(weight=weight, delay=delay))
    return layers


WORKLOADS: dict[str, Callable[[], Populations]] = {
    "coba_4k": coba,
    "cobahh_4k": cobahh,
    "brunel": partial(brunel, plastic=False),
    "brunel_stdp": partial(brunel, plastic=True),
    "microcircuit": partial(microcircuit, 1),
    "microcircuit_10": partial(microcircuit, 0.1),
}


def record(cells: Any) -> Any:
    recorder = nest.Create("spike_recorder")
    nest.Connect(cells, recorder)
    return recorder


def advance(seconds: float) -> float:
    """Run for about `seconds`, in whole exchanges of spikes; return seconds per model second."""
    milliseconds: float = max(round(1000 * seconds / nest.min_delay), 1) * nest.min_delay
    start = perf_counter()
    nest.Run(milliseconds)
    return 1000 * (perf_counter() - start) / milliseconds


def measure(build: Callable[[], Populations], request: Request) -> Measurement:
    """Wiring takes long, so the repeats are consecutive windows after the warm-up."""
    nest.verbosity = nest.VerbosityLevel.ERROR
    nest.set(resolution=DT, local_num_threads=request.threads, rng_seed=SEED)
    populations = build()
    recorders = {name: record(cells) for name, cells in populations.items()}
    window = (request.seconds - request.warm_up) / request.repeats
    with nest.RunManager():
        advance(request.warm_up)
        start, early = nest.biological_time, {name: r.n_events for name, r in recorders.items()}
        timings = [advance(window) for _ in range(request.repeats)]
    span = (nest.biological_time - start) / 1000
    return median(timings), {
        name: (recorders[name].n_events - early[name]) / len(cells) / span
        for name, cells in populations.items()
    }


if __name__ == "__main__":
    script.main(__doc__, WORKLOADS, measure)
