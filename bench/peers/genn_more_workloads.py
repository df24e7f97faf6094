"""Add networks to the shared genn_workloads.py, whose folder must be on the path, and run that.

They are adex_nmda, izhikevich_delays, areas, and balanced_N for any number N of cells.
Variables are plain numbers in ms, mV, pA, pF and nS.
"""

import math
import re
import sys
from functools import partial
from itertools import product
from typing import Any

import genn_workloads as shared  # type: ignore[import-not-found, unused-ignore]
import pygenn as gn  # type: ignore[import-untyped, import-not-found, unused-ignore]

from .. import circuits, generated
from .script import DT

HOLD = ("hold", "uint8_t")
INHIBITION = [("inhibition", "scalar", 0.0)]  # excitation arrives in Isyn

NMDA_RISE, NMDA_DECAY = 2.0, 100.0
NMDA_PEAK_TIME = math.log(NMDA_DECAY / NMDA_RISE) / (1 / NMDA_RISE - 1 / NMDA_DECAY)
NMDA_PEAK = math.exp(-NMDA_PEAK_TIME / NMDA_DECAY) - math.exp(-NMDA_PEAK_TIME / NMDA_RISE)


def scalars(names: str) -> list[tuple[str, str]]:
    return [(name, "scalar") for name in names.split()]


def uniform(low: float, high: float) -> Any:
    return gn.init_var("Uniform", {"min": low, "max": high})


def quiet_chance(hz: float) -> float:
    """The chance of a step without a background event, which shared.POISSON reads as p_none."""
    return math.exp(-hz * DT / 1000)


def stored_delay(delay: float) -> float:
    """GeNN's delivery takes one step of the delay."""
    return delay - DT


def connect(net: Any, pre: Any, post: Any, synapse: Any, rule: Any) -> Any:
    """Receptors are part of the cells, so that GeNN can sum all inputs of a kind in one array."""
    return net.project(pre, post, synapse, gn.init_postsynaptic("DeltaCurr"), rule)


def connect_alike(net: Any, pre: Any, post: Any, p: float, weight: float, delay: float) -> Any:
    group = connect(net, pre, post, shared.constant_weight(weight), shared.bernoulli(p))
    group.axonal_delay_steps = round(stored_delay(delay) / DT)
    return group


def connect_varied(net: Any, pre: Any, post: Any, rule: Any, longest: float, **values: Any) -> None:
    """Each synapse has a weight `g` and a delay `d` of its own."""
    synapse = gn.init_weight_update("StaticPulseDendriticDelay", {}, values)
    connect(net, pre, post, synapse, rule).max_dendritic_delay_timesteps = round(longest / DT)


def adex_cell(slope: float, threshold: float, a: float, b: float) -> Any:
    """Isyn counts excitatory events, each of which opens both AMPA and NMDA receptors."""
    return gn.create_neuron_model(
        "adex",
        params=["p_none"],
        vars=[*scalars("v w ampa gaba rise fall"), HOLD],
        additional_input_vars=INHIBITION,
        sim_code=f"""
            ampa += Isyn;
            rise += Isyn;
            fall += Isyn;
            gaba += inhibition;
            const scalar w_change = ({a} * (v + 65.0) - w) * {DT / 200};
            if (hold > 0) {{ hold--; }}
            else {{
                const scalar nmda = {0.2 / NMDA_PEAK} * (fall - rise)
                                    / (1.0 + {1 / 3.57} * exp(v * {-1 / 16.13}));
                const scalar own = 10.0 * (-65.0 - v + {slope} * exp((v + 50.0) * {1 / slope}));
                v += {DT / 200} * (own - w - (ampa + nmda) * v - gaba * (v + 80.0));
            }}
            w += w_change;
            {shared.POISSON}
            ampa = {1 - DT / 3} * ampa + events;
            gaba *= {1 - DT / 6};
            rise *= {1 - DT / NMDA_RISE};
            fall *= {1 - DT / NMDA_DECAY};
        """,
        threshold_condition_code=f"v > {threshold}",
        reset_code=f"v = -65.0; w += {b}; hold = 51;",
    )


def adex_nmda(net: Any, cells: int = 50_000) -> None:
    params = {"p_none": quiet_chance(5000)}
    state = {"v": uniform(-65, -50), "w": 0, "ampa": 0, "gaba": 0, "rise": 0, "fall": 0, "hold": 0}
    exc = net.population("E", cells * 4 // 5, adex_cell(2.0, -40.0, 4.0, 20.0), params, state)
    inh = net.population("I", cells // 5, adex_cell(0.5, -47.5, 0.0, 0.0), params, state)
    for post in (exc, inh):
        connect_alike(net, exc, post, 500 / cells, 1.0, 1 + DT)
        connect_alike(net, inh, post, 500 / cells, 5.0, 1 + DT).post_target_var = "inhibition"


def izhikevich_cell(varied: str, **fixed: float) -> tuple[Any, dict[str, float]]:
    """A model whose parameters `varied` differ from cell to cell, and the values of the others."""
    params = {**fixed, "p_none": quiet_chance(1600)}
    model = gn.create_neuron_model(
        "izhikevich",
        params=list(params),
        vars=[
            *scalars("v u ampa gaba"),
            *((*variable, gn.VarAccess.READ_ONLY) for variable in scalars(varied)),
        ],
        additional_input_vars=INHIBITION,
        sim_code=f"""
            ampa += Isyn;
            gaba += inhibition;
            const scalar above = v - rest;
            v += dt / C * (k * above * (v + 40.0) - u - ampa * v - gaba * (v + 70.0));
            u += dt * a * (b * above - u);
            {shared.POISSON}
            ampa = {1 - DT / 5} * ampa + 0.3 * events;
            gaba *= {1 - DT / 6};
        """,
        threshold_condition_code="v > peak",
        reset_code="v = c; u += d;",
    )
    return model, params


def izhikevich_delays(net: Any, cells: int = 100_000) -> None:
    regular = izhikevich_cell("c d", C=100, k=0.7, rest=-60, peak=35, a=0.03, b=-2)
    fast = izhikevich_cell("", C=20, k=1, rest=-55, peak=25, a=0.15, b=8, c=-55, d=200)
    state = {"v": uniform(-60, -40), "u": 0, "ampa": 0, "gaba": 0}
    resets = {"c": uniform(-55, -45), "d": uniform(50, 150)}
    exc = net.population("E", cells * 4 // 5, *regular, {**state, **resets})
    inh = net.population("I", cells // 5, *fast, state)
    delays = uniform(1 / DT + 0.5, 20 / DT + 0.5)  # GeNN rounds down as it stores them
    for post in (exc, inh):
        rule = shared.bernoulli(300 / cells)
        connect_varied(net, exc, post, rule, 20 + DT, g=uniform(0, 0.6), d=delays)
        connect_alike(net, inh, post, 300 / cells, 2.0, 1 + DT).post_target_var = "inhibition"


def area_cell(weight: float) -> Any:
    v_left, current_left, per_current, per_dc = circuits.propagators(DT)
    return gn.create_neuron_model(
        "area_cell",
        params=["dc", "p_none"],
        vars=[*scalars("v current"), HOLD],
        sim_code=f"""
            current += Isyn;
            if (hold > 0) {{ hold--; }}
            else {{ v = {v_left} * (v + 65.0) - 65.0 + {per_current} * current + {per_dc} * dc; }}
            {shared.POISSON}
            current = {current_left} * current + {weight} * events;
        """,
        threshold_condition_code="v > -50.0",
        reset_code="v = -65.0; hold = 21;",
    )


def truncated(snippet: str, *values: float) -> Any:
    return gn.init_var(snippet, dict(zip(("mean", "sd", "min", "max"), values, strict=True)))


def areas(net: Any, count: int = 32) -> None:
    circuit = circuits.areas(count)
    cell = area_cell(circuit.weight)
    state = {"v": gn.init_var("Normal", {"mean": -58, "sd": 10}), "current": 0, "hold": 0}
    groups = {
        p.name: net.population(
            p.name, p.size, cell, {"dc": p.dc, "p_none": quiet_chance(p.background_hz)}, state
        )
        for p in circuit.populations
    }
    for p in circuit.projections:
        weights = (circuit.weight * x for x in (p.gain, p.gain_sd, *p.gain_bounds))
        delays = (p.delay, p.delay_sd, circuits.SHORTEST_DELAY, p.longest_delay)
        connect_varied(
            net,
            groups[p.source],
            groups[p.target],
            gn.init_sparse_connectivity("FixedNumberTotalWithReplacement", {"num": p.count}),
            circuits.LONGEST_DELAY + DT,  # the same for all, or a cell would have two queues
            g=truncated("NormalClipped", *weights),
            d=truncated("NormalClippedDelay", *delays),
        )


def balanced(net: Any, cells: int) -> None:
    cell = gn.create_neuron_model(
        "balanced_cell",
        params=["p_none"],
        vars=[*scalars("v"), HOLD],
        sim_code=f"""
            if (hold > 0) {{ hold--; }}
            else {{
                {shared.POISSON}
                v = {math.exp(-DT / 20)} * v + 0.1 * (Isyn + events);
            }}
        """,
        threshold_condition_code="v > 20.0",
        reset_code="v = 10.0; hold = 21;",
    )
    params = {"p_none": quiet_chance(generated.BALANCED_BACKGROUND_HZ)}
    groups = [
        net.population(name, size, cell, params, {"v": uniform(10, 20), "hold": 0})
        for name, size in generated.balanced_sizes(cells).items()
    ]
    for pre, post in product(groups, repeat=2):
        gain = generated.BALANCED_GAINS[pre.name]
        connect_alike(net, pre, post, generated.BALANCED_INPUTS / cells, gain, 1.5)


def main() -> None:
    shared.WORKLOADS.update(adex_nmda=adex_nmda, izhikevich_delays=izhikevich_delays, areas=areas)
    for word in sys.argv[1:]:
        if sized := re.fullmatch(r"balanced_(\d+)", word):
            shared.WORKLOADS[word] = partial(balanced, cells=int(sized[1]))
    shared.main()


if __name__ == "__main__":
    main()
