"""Connections, the paths that record them, and the two file formats that hold them."""

import neuroml.loaders
import neuroml.writers
import numpy as np
import pytest
from modelling import (
    DT,
    assert_close,
    assert_same,
    element,
    ends,
    gap_junctions,
    inputs,
    lems,
    network,
    projection,
    recording,
    spike_array,
)

C, LEAK, REST = 1e-10, 1e-8, -0.06
PARTS = """
<iafCell id="c" C="100pF" leakConductance="10nS" leakReversal="-60mV" thresh="1V" reset="-70mV"/>
<expOneSynapse id="syn" gbase="2nS" erev="0mV" tauDecay="2ms"/>
<pulseGenerator id="pulse" delay="0ms" duration="1s" amplitude="300pA"/>
"""

FIRING = (3, 4, 40)
# (pre, post, weight, delay in steps). The last cell has several synapses, two of them alike.
ROWS = [(0, 0, 1, 0), (0, 1, 0.5, 1), (0, 2, 2, 2.4), (0, 3, 1, 2.6), (0, 4, 1, 3), (0, 5, 1, 500)]
ROWS += [(0, 6, 3, 70), (0, 6, 0.25, 7), (0, 6, 0.25, 7), (0, 6, 0, 1), (0, 6, -0.1, 12)]
DELAYED = lems(
    PARTS
    + spike_array("source", *FIRING)
    + network(projection("p", "sources", "cs", "syn", ROWS), source=1, c=7),
    steps=200,
)


def delayed_network(whole_steps):
    """The voltage of each cell and the conductance of each synapse, step by step."""
    _, post, weight, delay = map(np.array, zip(*ROWS, strict=True))
    v, g = [np.full(7, REST)], [np.zeros(len(ROWS))]
    for step in range(1, 201):
        opened = g[-1] + 2e-9 * weight * np.isin(step - 1 - whole_steps(delay), FIRING)
        current = LEAK * (REST - v[-1]) - np.bincount(post, opened) * v[-1]
        v.append(v[-1] + DT * current / C)
        g.append(opened * (1 - DT / 2e-3))
    return np.array(v), np.array(g)


@pytest.mark.parametrize(("method", "whole_steps"), [("auto", np.rint), ("euler", np.floor)])
def test_weights_and_delays(simulate, method, whole_steps):
    results = simulate(DELAYED, "--method", method, "--record", "cs[*]/v")
    assert_close(results.table("cs", "v"), delayed_network(whole_steps)[0], 1e-9)


def test_recorded_synapses_keep_their_own_state(simulate):
    paths = {"cs[1]/syn/g": 1, "cs[6]/synapses:syn:0/g": 6, "cs[6]/synapses:syn:2/g": 8}
    results = simulate(DELAYED, *recording("cs[*]/v", *paths))
    v, g = delayed_network(np.rint)
    assert_close(results.table("cs", "v"), v, 1e-9)
    for path, row in paths.items():
        assert_close(results[path], g[:, row], 1e-9)


def test_gap_junctions_and_graded_synapses(simulate):
    gaps = [(0, 1, 1), (1, 2, 2.5), (2, 0, 0.5)]
    graded = [
        element("continuousConnection", id=i, preCell=pre, postCell=post, **components)
        for i, (pre, post, components) in enumerate(
            [
                (0, 3, {"preComponent": "silent", "postComponent": "graded"}),
                (1, 4, {"preComponent": "silent", "postComponent": "linear"}),
            ]
        )
    ]
    parts = """<gapJunction id="gap" conductance="4nS"/><silentSynapse id="silent"/>
      <linearGradedSynapse id="linear" conductance="5nS"/>
      <gradedSynapse id="graded" conductance="3nS" erev="0mV" Vth="-50mV" delta="5mV"
          k="0.2per_ms"/>"""
    net = network(
        gap_junctions("gaps", "cs", "gap", gaps),
        element("continuousProjection", *graded, id="grades", **ends("cs", "cs")),
        inputs("pulse", "cs", [0]),
        c=5,
    )
    results = simulate(lems(PARTS + parts + net, steps=300), "--record", "cs[*]/v")
    expected, s = [np.full(5, REST)], 0
    for _ in range(300):
        v = expected[-1]
        current = LEAK * (REST - v) + [3e-10, 0, 0, -3e-9 * s * v[3], 5e-9 * (v[1] - v[4])]
        for a, b, weight in gaps:
            current[[a, b]] += 4e-9 * weight * (v[[b, a]] - v[[a, b]])
        steady = 1 / (1 + np.exp((-0.05 - v[0]) / 0.005))
        s += DT * 200 * (steady - s) / (1 - steady)
        expected.append(v + DT * current / C)
    assert_close(results.table("cs", "v"), expected)


def listed(name, component, ids):
    location = '<location x="0" y="0" z="0"/>'
    instances = [element("instance", location, id=number) for number in ids]
    return element("population", *instances, id=name, component=component, type="populationList")


def test_connections_and_inputs_name_instances_by_id(simulate):
    connection = element("connection", id=0, preCellId="../in/8/source", postCellId="../out/0/c")
    net = network(
        listed("in", "source", [8]),
        listed("out", "c", [20, 1, 0]),
        element("projection", connection, id="p", synapse="syn", **ends("in", "out")),
        '<explicitInput target="out/20/c" input="pulse" destination="synapses"/>',
    )
    results = simulate(lems(PARTS + spike_array("source", 9) + net), "--record", "out/*/c/v")
    moved = {path: np.flatnonzero(v != REST)[:1].tolist() for path, v in results.traces.items()}
    assert moved == {"out/20/c/v": [1], "out/1/c/v": [], "out/0/c/v": [10]}
    assert results.spikes == {("in", 8): [9], ("out", 20): [], ("out", 1): [], ("out", 0): []}


GATED = """
<ionChannelHH id="k" conductance="10pS">
  <gateHHtauInf id="m" instances="1">{0}</gateHHtauInf>
  <gateHHtauInf id="h" instances="1">{0}</gateHHtauInf>
</ionChannelHH>
<pointCellCondBased id="g" C="10pF" v0="-60mV" thresh="0mV">
  <channelPopulation id="p" ionChannel="k" number="100" erev="-70mV"/>
</pointCellCondBased>""".format(
    '<timeCourse type="fixedTimeCourse" tau="2ms"/>'
    '<steadyState type="HHSigmoidVariable" rate="1" midpoint="-40mV" scale="9mV"/>'
)
LISTED = ["list/3/c/v", "list/5/c/v"]


def voltages(population, indices):
    return [f"{population}[{index}]/v" for index in indices]


@pytest.mark.parametrize(
    ("pattern", "paths"),
    [
        ("cs[*]/v", voltages("cs", range(12))),
        ("cs[2-5]/v", voltages("cs", range(2, 6))),
        ("cs[1]/v", ["cs[1]/v"]),
        ("list/3/c/v", LISTED[:1]),
        ("list/*/c/v", LISTED),
        ("list/4-9/c/v", LISTED[1:]),
        ("list[0-1]/v", LISTED),
        ("gs[0]/*/q", ["gs[0]/p/k/m/q", "gs[0]/p/k/h/q"]),
        ("*/v", voltages("cs", range(12)) + voltages("gs", range(2)) + LISTED),
    ],
)
def test_record_patterns(simulate, pattern, paths):
    model = lems(PARTS + GATED + network(listed("list", "c", [5, 3]), c=12, g=2), steps=1)
    assert sorted(simulate(model, "--record", pattern).traces) == sorted(paths)


def test_hdf5_equals_xml(simulate, tmp_path):
    # HDF5 holds single precision, in which these weights and delays are exact.
    rows = [(0, 1, 0.5, 5), (1, 0, 2, 12.5), (1, 2, 1.25, 0)]
    net = network(
        projection("p", "sources", "cs", "syn", rows),
        gap_junctions("gaps", "cs", "gap", [(2, 3, 1.5)]),
        inputs("pulse", "cs", [4, 4, 1]),
        source=2,
        c=5,
    )
    parts = PARTS + spike_array("source", *FIRING) + '<gapJunction id="gap" conductance="4nS"/>'
    xml, hdf5 = tmp_path / "net.nml", tmp_path / "net.nml.h5"
    xml.write_text(
        element("neuroml", parts, net, id="n", xmlns="http://www.neuroml.org/schema/neuroml2")
    )
    neuroml.writers.NeuroMLHdf5Writer.write(neuroml.loaders.read_neuroml2_file(str(xml)), str(hdf5))
    flags = "--duration", "20ms", "--dt", f"{DT}s"
    expected = simulate(xml, *flags)
    assert (np.ptp(expected.table("cs", "v"), axis=0) > 1e-5).all()
    assert_same(simulate(hdf5, *flags), expected)


@pytest.mark.parametrize(("name", "cells"), [("complete", 38), ("simplenet", 10), ("testnet", 10)])
def test_hdf5_files_of_the_java_library(simulate, shared, name, cells):
    path = shared / f"corpus/org.neuroml.model/src/test/resources/examples/{name}.nml.h5"
    results = simulate(path, "--duration", "10ms")
    assert len(results.spikes) == cells
    assert results.traces and all(np.isfinite(v).all() for v in results.traces.values())


def test_empty_populations_and_projections(simulate):
    net = network(projection("p", "sources", "cs", "syn", []), source=0, c=1)
    results = simulate(lems(PARTS + spike_array("source", 1) + net), "--record", "*/v")
    assert results.spikes == {("cs", 0): []}
    assert list(results["cs[0]/v"]) == [REST] * 101


@pytest.mark.parametrize(
    ("flags", "rows"),
    [(["--record-interval", "0.7ms"], slice(None, None, 7)), (["--duration", "0s"], slice(1))],
)
def test_recorded_rows(simulate, flags, rows):
    results = simulate(DELAYED, "--record", "cs[*]/v", *flags)
    assert_close(results.table("cs", "v"), delayed_network(np.rint)[0][rows], 1e-9)


def test_single_precision_keeps_small_conductances(simulate):
    results = simulate(DELAYED, "--record", "cs[*]/v", "--precision", "single")
    assert_close(results.table("cs", "v"), delayed_network(np.rint)[0], 1e-5)


@pytest.mark.parametrize("precision", ["double", "single"])
def test_weights_of_very_different_sizes(simulate, precision):
    """Events are summed in fixed point, where a large weight must not erase a small one."""
    weights = [1e4, 1e-6, -3]
    rows = [(0, post, weight, 1) for post, weight in enumerate(weights)]
    net = network(projection("p", "sources", "cs", "current", rows), source=1, c=3)
    parts = PARTS + '<expCurrSynapse id="current" tau_syn="2"/>' + spike_array("source", 1)
    results = simulate(lems(parts + net), "--record", "cs[*]/iSyn", "--precision", precision)
    np.testing.assert_allclose(results.table("cs", "iSyn")[3] / 1e-9, weights, rtol=1e-5)
