"""NeuroMLlite's JSON, against the same network in LEMS."""

import json

import numpy as np
import pytest
from modelling import assert_same, cell_type, inputs, lems, network, rule_projection

import clsnn

CELL = """<iafRefCell id="c" C="100pF" leakConductance="10nS" leakReversal="-60mV" thresh="-50mV"
    reset="-62mV" refract="2ms"/>"""
SYNAPSE = '<expOneSynapse id="syn" gbase="1nS" erev="0mV" tauDecay="5ms"/>'
PULSE = '<pulseGenerator id="pulse" delay="2ms" duration="1s" amplitude="0.15nA"/>'
RATE_UNIT = cell_type(
    "unit",
    """<Dynamics><StateVariable name="r" dimension="none" exposure="r"/>
    <TimeDerivative variable="r" value="1 / tau"/></Dynamics>""",
    '<Parameter name="tau" dimension="time"/><Exposure name="r" dimension="none"/>',
    tau="1s",
)
TWO_SEGMENTS = """<cell id="stick"><morphology id="shape">
  <segment id="0"><proximal x="0" y="0" z="0" diameter="2"/><distal x="9" y="0" z="0" diameter="2"/>
  </segment><segment id="1"><parent segment="0"/><distal x="20" y="0" z="0" diameter="2"/></segment>
  </morphology><biophysicalProperties id="b"><membraneProperties><spikeThresh value="0mV"/>
  <specificCapacitance value="1uF_per_cm2"/><initMembPotential value="-65mV"/></membraneProperties>
  <intracellularProperties><resistivity value="100ohm_cm"/></intracellularProperties>
</biophysicalProperties></cell>"""


def write_model(folder, connectivity, recording=None, **changes):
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
    simulation = {"network": "net.json", "duration": 50, "dt": 0.1}
    simulation |= recording or {"record_traces": {"all": "*"}}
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
    path = write_model(tmp_path, connectivity)
    delays = clsnn.Simulation(path).get("p/delay")
    delay = '<uniform variable="delay" low="1ms" high="2ms"/>'
    attributes = {"synapse": "syn", "weight": 0.25}
    if "random_connectivity" not in connectivity:  # NeuroMLlite draws one for all connections
        assert len(set(delays)) == 1 and 1e-3 < delays[0] < 2e-3
        delay, attributes["delay"] = "", f"{delays[0]}s"
    projection = rule_projection("p", "cs", "cs", rule, delay, **attributes)
    body = network(projection, inputs("pulse", "cs", [1, 4]), c=20)
    model = lems('<Include file="clsnn.xml"/>' + CELL + SYNAPSE + PULSE + body, steps=500)
    expected = simulate(model, "--record", "cs[*]/v", "--seed", 5)
    assert expected.spikes["cs", 4]
    assert_same(simulate(path), expected, 1e-12)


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


@pytest.mark.parametrize(("parameters", "nanosiemens"), [({}, 4), ({"a": "N"}, 10)])
def test_adaptation_is_in_nanosiemens(tmp_path, parameters, nanosiemens):
    linear = {"i_offset": 0.1, "delta_T": 0, "tau_w": 10, "tau_m": 10, "cm": 0.3}
    cell = {"pynn_cell": "EIF_cond_exp_isfa_ista", "parameters": linear | parameters}
    path = write_model(tmp_path, {}, cells={"c": cell}, synapses={}, projections={}, inputs={})
    settled = clsnn.run(path, duration=0.3)["cs[0]/v"][-1]
    assert settled == pytest.approx(-0.0706 + 0.1 / (30 + nanosiemens))


def test_parameters_have_the_names_of_libneuroml(tmp_path):
    source = {"average_rate": "20Hz", "minimum_isi": "3ms"}
    drive = {"average_rate": "70Hz", "synapse": "syn", "spike_target": "./syn"}
    cells = {
        "c": {"neuroml2_source_file": "parts.nml"},
        "source": {"neuroml2_cell": "SpikeGeneratorRefPoisson", "parameters": source},
    }
    path = write_model(
        tmp_path,
        {"one_to_one_connector": {}},
        {"record_traces": {"cs": "*"}},
        cells=cells,
        populations={f"{name}s": {"size": 5, "component": name} for name in cells},
        input_sources={"pulse": {"neuroml2_input": "PoissonFiringSynapse", "parameters": drive}},
    )
    simulation = clsnn.Simulation(path)
    expected = {"source/averageRate": 20, "source/minimumISI": 0.003, "pulse/averageRate": 70}
    assert {path: simulation.get(path)[0] for path in expected} == pytest.approx(expected)
    assert simulation.notices == []


def test_rates_and_segments_are_recorded(tmp_path):
    (tmp_path / "cells.xml").write_text(f"<Lems>{RATE_UNIT}{TWO_SEGMENTS}</Lems>")
    names = ("unit", "stick")
    path = write_model(
        tmp_path,
        {},
        {"record_rates": {"units": [1]}, "record_traces": {"sticks": "[0, 2]:1"}},
        cells={name: {"lems_source_file": "cells.xml"} for name in names},
        populations={f"{name}s": {"size": 3, "component": name} for name in names},
        projections={},
        inputs={},
    )
    results = clsnn.run(path)
    assert sorted(results.paths) == ["sticks[0]/1/v", "sticks[2]/1/v", "units[1]/r"]
    assert results["units[1]/r"] == pytest.approx(results.times)


@pytest.mark.parametrize(
    "changes", [{"recording": {"record_trace": {}}}, {"inputs": {"on": {"percent": 50}}}]
)
def test_a_misspelt_member_is_named(tmp_path, changes):
    with pytest.raises(clsnn.Error, match="'(record_trace|percent)'"):
        clsnn.Simulation(write_model(tmp_path, {"one_to_one_connector": {}}, **changes))


def test_seeds_are_not_swept_over_connections_that_were_drawn_in_loading(tmp_path):
    path = write_model(tmp_path, {"one_to_one_connector": {}}, inputs={})
    with pytest.raises(clsnn.UnsupportedError, match="seed"):
        clsnn.Simulation(path, sweep="seed=1:2:2")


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
