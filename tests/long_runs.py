"""Networks whose runs are cut up, in time or among ranks, and how to compare the pieces."""

import os
import signal
import subprocess
import time
from contextlib import contextmanager
from functools import cache

import numpy as np
from modelling import (
    Results,
    element,
    ends,
    lems,
    network,
    recording,
    rule_projection,
)
from morphologies import (
    PASSIVE,
    SQUID,
    cell,
    placed,
    section,
    segment,
    squid,
    step_current,
)
from test_continuous import REWIRING, Model, learning_model, mapped
from test_plasticity import NETWORKS
from test_schedules import MODELS


def detailed(cells=40):
    """Firing cells with a dendrite, in a ring of gap junctions, and with synapses by a rule."""
    shape = segment(0, 0, 20, 10) + segment(1, 20, 200, 2, 0) + section("dendrite", 4, 1)
    parts = f"""<Include file="clsnn.xml"/>{PASSIVE}{SQUID}{cell("c", shape, squid())}
      <gapJunction id="gap" conductance="1nS"/>{step_current("step", 2e-10)}
      <expOneSynapse id="ampa" gbase="3nS" erev="70mV" tauDecay="2ms"/>"""
    junctions = [
        element(
            "electricalConnection",
            id=i,
            preCell=i,
            postCell=(i + 7) % cells,
            preSegment=1,
            synapse="gap",
        )
        for i in range(cells)
    ]
    links = [
        element("electricalProjection", *junctions, id="gaps", **ends("cs", "cs")),
        rule_projection(
            "p", "cs", "cs", '<fixedInDegree number="3"/>', synapse="ampa", delay="1ms"
        ),
        placed("step", "cs", *[(i, 0, 0.5) for i in range(0, cells, 3)]),
    ]
    return lems(parts + network(*links, c=cells), 1000)


def continuous(folder):
    """The file and flags of a model with every kind of continuous input, a matrix that is rewired,
    and sums over groups."""
    model, rng = Model(folder), np.random.default_rng(7)
    model.types.append(mapped("unit", "a b c d", y="a + b + c + d"))
    model.types.append(mapped("rival", "a b c", y="tanh(a + b + c) / (1 + groupSum(y * y))"))
    learning_model(model, rng, REWIRING)
    model.cells("grid", "rival", 1200, model.array("y", rng.normal(size=1200)), groupSize=12)
    blur = {"width": 30, "weights": "0.1 0.3 -0.2; 0.5 1 0.2; -0.4 0.1 0.3", "boundary": "wrap"}
    model.add("stencilProjection", **ends("grid", "grid"), from_="y", to="a", **blur)
    path = {**ends("targets", "grid"), "from_": "y"}
    sparse = element("fixedInDegree", number=4)
    model.add("matrixProjection", sparse, id="sparse", to="b", weight=0.3, **path)
    counts = model.array("weight", rng.integers(-1, 2, (1200, 315)) * (rng.random(315) < 0.01))
    model.add("integerProjection", counts, to="c", bits=2, **path)
    model.load(40)
    return folder / "model.xml", *recording("targets[*]/y", "grid[*]/y"), "--record-weights", "*"


# Other tests compile most of these kernels too.
CASES = {
    "points": (MODELS["delayed"], *recording("cs[*]/v")),
    "plastic": (
        NETWORKS["many delays"],
        *recording("lifs[0-3]/v"),
        *("--record-weights", "lifs_*", "--weight-interval", "20ms"),
    ),
    "detailed": (detailed(), *recording("cs[*]/0/v")),
}
STEPS = 1000


def lasting(steps):
    return "--duration", f"{steps / 10}ms"


@cache
def unbroken(simulate, case, *flags):
    results = simulate(*CASES[case], *lasting(STEPS), *flags)
    assert sum(map(len, results.spikes.values())) > 100
    return results


def joined(*parts):
    """The results of runs that follow each other, as those of one."""
    first, last = parts[0], parts[-1]
    traces = {path: np.concatenate([part[path] for part in parts]) for path in first.traces}
    spikes = {cell: sum((part.spikes[cell] for part in parts), []) for cell in first.spikes}
    connections = {name: dict(table) for name, table in last.connections.items()}
    for name, table in connections.items():
        if "series" in table:
            table["series"] = np.concatenate([part.connections[name]["series"] for part in parts])
    return Results(traces, spikes, connections, {})


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


@contextmanager
def started(command, folder, **options):
    """A process that is killed at the end, with all that it has started."""

    def heed_signals():  # a test run in the background inherits an ignored SIGINT
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        os.setsid()

    words = list(map(str, command))
    # Unlike the real environment, this copy lacks what MPI sets once a test has started it here.
    options.setdefault("env", os.environ)
    options = {"stderr": subprocess.PIPE, "text": True, "preexec_fn": heed_signals, **options}
    with subprocess.Popen(words, cwd=folder, **options) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
