"""NeuroMLlite's JSON, against the same network in LEMS."""

import json

import numpy as np
import pytest
from modelling import assert_same, inputs, lems, network, rule_projection

import clsnn

CELL = """<iafRefCell id="c" C="100pF" leakConductance="10nS" leakReversal="-60mV" thresh="-50mV"
    reset="-62mV" refract="2ms"/>"""
SYNAPSE = '<expOneSynapse id="syn" gbase="1nS" erev="0mV" tauDecay="5ms"/>'
PULSE = '<pulseGenerator id="pulse" delay="2ms" duration="1s" amplitude="0.15nA"/>'


def write_model(folder, connectivity, **changes):
    (folder / "parts.nml").write_text(f'<neuroml id="parts">{CELL}{SYNAPSE}</neuroml>')
    pulse = {"delay": "2ms", "duration": "1s", "amplitude": "drive"}
    ends = {"presynaptic": "cs", "postsynaptic": "cs", "synapse": "syn"}
    model = {
        "version": "NeuroMLlite v0.6.1",
        "seed": 5,
        "parameters": {"N": 10, "g": "N / 20", "drive": "0.15nA"},
        "cells": {"c": {"neuroml2_source_file": "parts.nml"}},
        "synapses": {"syn": {"neuroml2_source_file": "parts.nml"}},
        "input_sources": {"pulse": {"neuroml2_input": "PulseGenerator", "parameters": pulse}},
        "populations": {"cs": {"size": "2 * N", "component": "c"}},
        "projections": {"p": {**ends, "weight": "g**2", "delay": "1 + random()", **connectivity}},
        "inputs": {"on": {"input_source": "pulse", "population": "cs", "cell_ids": "[1, 4]"}},
    }
    (folder / "net.json").write_text(json.dumps({"net": model | changes}))
    simulation = {"network": "net.json", "duration": 50, "dt": 0.1, "record_traces": {"all": "*"}}
    (folder / "sim.json").write_text(json.dumps({"sim": simulation}))
    return folder / "sim.json"


@pytest.mark.parametrize(
    ("connectivity", "rule"),
    [
        ({"random_connectivity": {"probability": "g"}}, '<fixedProbability probability="0.5"/>'),
        (
            {"convergent_connectivity": {"num_per_post": 3}},
            '<fixedInDegree number="3" repeats="true" selfConnections="false"/>',
        ),
        ({"one_to_one_connector": {}}, "<oneToOne/>"),
    ],
)
def test_a_connectivity_becomes_a_rule(simulate, tmp_path, connectivity, rule):
    delay = '<uniform variable="delay" low="1ms" high="2ms"/>'
    projection = rule_projection("p", "cs", "cs", rule, delay, synapse="syn", weight=0.25)
    body = network(projection, inputs("pulse", "cs", [1, 4]), c=20)
    model = lems('<Include file="clsnn.xml"/>' + CELL + SYNAPSE + PULSE + body, steps=500)
    expected = simulate(model, "--record", "cs[*]/v", "--seed", 5)
    assert expected.spikes["cs", 4]
    assert_same(simulate(write_model(tmp_path, connectivity)), expected, 1e-12)


def test_a_large_network_loads_without_its_connections(tmp_path):
    rule = {"random_connectivity": {"probability": 0.1}}
    write_model(tmp_path, rule, populations={"cs": {"size": 1_000_000, "component": "c"}})
    assert clsnn.Simulation(tmp_path / "net.json").facts["synapses"] == pytest.approx(1e11, 1e-3)


def test_pynn_parts_have_pynn_defaults_and_units(tmp_path):
    source = {"pynn_input": "DCSource", "parameters": {"amplitude": 0.5, "start": 10, "stop": 99}}
    path = write_model(
        tmp_path,
        {},
        cells={"c": {"pynn_cell": "IF_curr_exp", "parameters": {"tau_m": 10}}},
        input_sources={"pulse": source},
        projections={},
        synapses={},
    )
    results = clsnn.run(path, method="exact")
    expected = -0.065 + 0.005 * (1 - np.exp(-np.maximum(results.times - 0.01, 0) / 0.01))
    assert results["cs[4]/v"] == pytest.approx(expected, abs=5e-5)
    assert set(results["cs[0]/v"]) == {-0.065}


@pytest.mark.parametrize(
    ("connectivity", "message"),
    [
        ({}, "has no connectivity"),
        ({"random_conectivity": {}}, "random_conectivity"),
        ({"one_to_one_connector": {}, "weight": "random()**2"}, "linear in one random"),
        ({"one_to_one_connector": {}, "presynaptic": "absent"}, "no population 'absent'"),
    ],
)
def test_what_is_wrong_or_unsupported_is_named(tmp_path, connectivity, message):
    with pytest.raises(clsnn.Error, match=f"net.json: .*{message}"):
        clsnn.Simulation(write_model(tmp_path, connectivity))
