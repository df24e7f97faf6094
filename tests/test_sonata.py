"""SONATA circuits: a small one against closed forms, and the published samples."""

import json
import shutil

import h5py
import numpy as np
import pytest
from modelling import assert_close

import clsnn

ARRIVAL, WEIGHT, TAU_M, TAU_SYN, CAPACITANCE = 0.0115, 1e-10, 0.01, 0.002, 2.5e-10
MODELS = ["nest:iaf_psc_exp", "nest:iaf_psc_alpha", "nest:iaf_psc_delta", "pynn:IF_curr_exp"]


def write_nodes(folder, name, ids, types):
    """Each node has a type of its own."""
    with h5py.File(folder / f"{name}.h5", "w") as file:
        group = file.create_group(f"nodes/{name}")
        group["node_id"], group["node_type_id"] = ids, np.arange(len(ids))
        group["node_group_id"], group["node_group_index"] = [0] * len(ids), np.arange(len(ids))
    rows = (f"{number} {words}\n" for number, words in enumerate(types))
    heading = "node_type_id model_type model_template dynamics_params\n"
    (folder / f"{name}.csv").write_text(heading + "".join(rows))
    return {"nodes_file": f"$HERE/{name}.h5", "node_types_file": f"$HERE/{name}.csv"}


def write_edges(folder, weights):
    with h5py.File(folder / "edges.h5", "w") as file:
        group, count = file.create_group("edges/feed"), len(weights)
        group["source_node_id"], group["target_node_id"] = [5] * count, 10 + np.arange(count)
        group["source_node_id"].attrs["node_population"] = "outside"
        group["target_node_id"].attrs["node_population"] = "cells"
        group["edge_type_id"] = group["edge_group_id"] = [0] * count
        group["edge_group_index"], group["0/syn_weight"] = np.arange(count)[::-1], weights[::-1]
    (folder / "edges.csv").write_text("edge_type_id model_template delay\n0 static_synapse 1.5\n")
    return {"edges_file": "edges.h5", "edge_types_file": "edges.csv"}


def write_circuit(folder, models=MODELS, **changes):
    """One spike reaches four kinds of cell. A fifth gets a current."""
    pynn = {"cm": 0.25, "tau_m": 10, "tau_syn_E": 2, "v_rest": -70}
    (folder / "pynn.json").write_text(json.dumps(pynn))
    types = [
        f"point_neuron {model} {'pynn.json' if 'pynn' in model else 'NULL'}"
        for model in [*models, MODELS[0]]
    ]
    nodes = [
        write_nodes(folder, "cells", 10 + np.arange(5), types),
        write_nodes(folder, "outside", [4, 5], ["virtual NULL NULL"] * 2),
    ]
    (folder / "spikes.csv").write_text("timestamps population node_ids\n10.0 outside 5\n")
    spikes = {"input_type": "spikes", "module": "csv", "input_file": "spikes.csv"}
    clamp = {"input_type": "current_clamp", "module": "IClamp", "delay": 5, "duration": 100}
    config = {
        "manifest": {"$HERE": "${configdir}"},
        "run": {"tstop": 100, "dt": 0.1},
        "conditions": {"v_init": -70},
        "networks": {"nodes": nodes, "edges": [write_edges(folder, [100, -100, 3, 0.1])]},
        "node_sets": {"last": {"population": "cells", "node_id": [14]}},
        "inputs": {
            "drive": {**spikes, "node_set": "outside"},
            "step": {**clamp, "node_set": "last", "amp": 500},
        },
        "reports": {"volts": {"cells": "cells", "variable_name": "V_m", "dt": 0.5}},
        "output": {"output_dir": "out", "spikes_file": "fired.h5"},
    }
    (folder / "config.json").write_text(json.dumps(config | changes))
    return folder / "config.json"


def test_a_small_circuit_gives_its_closed_forms_as_reports(clsnn_run, tmp_path):
    clsnn_run(write_circuit(tmp_path))
    with h5py.File(tmp_path / "out" / "volts.h5") as file:
        assert file.attrs["magic"] == 0x0A7A
        report = file["report/cells"]
        assert report["mapping/time"][:].tolist() == [0, 100, 0.5]
        v = dict(zip(report["mapping/node_ids"][:], report["data"][:].T * 1e-3 + 0.07, strict=True))
    t = np.maximum(np.arange(200) * 5e-4 - ARRIVAL, 0)
    rate, slow, fast = 1 / TAU_SYN - 1 / TAU_M, np.exp(-t / TAU_M), np.exp(-t / TAU_SYN)
    exponential = WEIGHT / CAPACITANCE * (slow - fast) / rate
    alpha = np.e / TAU_SYN * (exponential - WEIGHT / CAPACITANCE * t * fast) / rate
    assert_close(v[10], exponential, 1e-4)
    assert_close(v[11], -alpha, 1e-4)
    assert_close(v[12][t > 1e-9], 0.003 * slow[t > 1e-9], 1e-4)
    assert_close(v[13], exponential, 1e-4)
    with h5py.File(tmp_path / "out" / "fired.h5") as file:
        assert list(file["spikes"]) == ["cells"]
        assert set(file["spikes/cells/node_ids"]) == {14}
        times = file["spikes/cells/timestamps"][:]
    rise = 10 * np.log(20 / 5)
    assert times[0] == pytest.approx(5 + rise, abs=0.11)
    assert np.diff(times) == pytest.approx([2 + rise] * 5, abs=0.11)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"models": ["nest:glif_psc"] * 4}, r"cells.csv:2: .*nest:glif_psc"),
        ({"manifest": {}}, r"\$HERE"),
        ({"node_sets": {}}, "no node set 'last'"),
        ({"inputs": {"field": {"input_type": "lfp", "module": "xstim"}}}, "'field'"),
        ({"reports": {"ecp": {"module": "extracellular"}}}, "'ecp'"),
    ],
)
def test_what_is_wrong_or_unsupported_is_named(tmp_path, changes, message):
    with pytest.raises(clsnn.Error, match=message):
        clsnn.Simulation(write_circuit(tmp_path, **changes))


def test_any_model_can_write_reports(simulate, tmp_path):
    from test_schedules import MODELS

    results = simulate(MODELS["delayed"], "--record", "cs[3]/v", "--sonata-output", tmp_path)
    with h5py.File(tmp_path / "spikes.h5") as spikes, h5py.File(tmp_path / "v.h5") as traces:
        times = spikes["spikes/cs/timestamps"][:][spikes["spikes/cs/node_ids"][:] == 3]
        assert np.rint(times * 10).tolist() == results.spikes["cs", 3] != []
        assert_close(traces["report/cs/data"][:, 0], results["cs[3]/v"][:-1] * 1e3, 1e-6)


@pytest.fixture
def samples(shared, tmp_path):
    return shutil.copytree(shared / "corpus" / "sonata" / "examples", tmp_path / "examples")


def test_300_intfire_gives_its_published_spikes(samples):
    simulation = clsnn.Simulation(samples / "300_intfire" / "config.json")
    spikes = simulation.run().spikes["v1"]
    with h5py.File(samples / "300_intfire" / "output" / "spikes.h5") as file:
        ids, times = file["spikes/v1/node_ids"][:], file["spikes/v1/timestamps"][:]
    assert len(times) > 4000
    for node, own in zip(simulation.ids("v1"), spikes, strict=True):
        assert own * 1e3 == pytest.approx(np.sort(times[ids == node]), abs=0.0101)


@pytest.mark.parametrize(
    ("sample", "counts", "firsts"),
    [
        ("one_cell_iclamp", [56], {0: 144.07}),
        ("ten_cells_iclamp", [5, 5, 5, 5, 5, 0, 0, 5, 5, 10], {0: 277.16, 7: 285.58, 9: 281.89}),
    ],
)
def test_the_nest_samples_fire_as_in_nest(samples, sample, counts, firsts):
    """The values are from NEST 3, given the same cells and currents by a script."""
    config = samples / "sim_tests" / "intfire" / f"{sample}_nest" / "input" / "config.json"
    (spikes,) = clsnn.run(config).spikes.values()
    assert spikes.counts.tolist() == counts
    assert {cell: spikes[cell][0] * 1e3 for cell in firsts} == pytest.approx(firsts, abs=1e-6)
