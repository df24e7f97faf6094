"""PyGeNN scripts on clsnn.genn, against plain calculations."""

from contextlib import nullcontext

import numpy as np
import pytest
from pynwb import NWBHDF5IO
from test_genn_code import loaded, pulled

import clsnn
import clsnn.genn as genn

EMPTY = genn.create_neuron_model("empty")
METER = genn.create_neuron_model("meter", vars=["total"], sim_code="total += Isyn * (t + 1.0);")
DELTA = genn.init_postsynaptic("DeltaCurr")
LIF = {"C": 0.25, "TauM": 10, "Vrest": -65, "Vreset": -65, "Vthresh": -50, "TauRefrac": 1.95}


def new_model(precision="double", **options):
    model = genn.GeNNModel(precision, "test", backend="cuda", optimize_code=True, **options)
    model.dt, model.seed = 1.0, 7
    return model


def run(model, steps):
    for _ in range(steps):
        model.step_time()


def add_source(model, name, fires):
    """`fires` goes by step and neuron, or by batch before those."""
    *_, steps, size = fires.shape
    by_neuron = np.swapaxes(fires, -1, -2).reshape(-1, steps)
    ends = np.cumsum(by_neuron.sum(axis=1))
    bounds = {"startSpike": ends - by_neuron.sum(axis=1), "endSpike": ends}
    source = model.add_neuron_population(name, size, "SpikeSourceArray", {}, bounds)
    source.extra_global_params["spikeTimes"].set_init_values(np.nonzero(by_neuron)[1])
    return source


def metered(fires, sources, targets, size, weights_at, axonal, dendritic):
    """What a METER has after all steps. A weight is read when the spike leaves the axon."""
    total = np.zeros(size)
    for step, source in zip(*np.nonzero(fires), strict=True):
        due = step + 1 + axonal + dendritic
        reached = (sources == source) & (due < len(fires))
        np.add.at(total, targets[reached], (weights_at(step + 1 + axonal) * (due + 1))[reached])
    return total


@pytest.mark.parametrize("tuning", [None, "gpu-shape"])
def test_weights_that_are_pushed_count_from_then_on_with_spikes_in_flight(tuning):
    fires = np.random.default_rng(1).random((60, 30)) < 0.2
    model = new_model(tuning=tuning)
    source, meters = add_source(model, "source", fires), []
    delays = genn.init_var("NormalClippedDelay", {"mean": 3, "sd": 2, "min": 0, "max": 7})
    variables = {"g": genn.init_var("Normal", {"mean": 1, "sd": 0.5}), "d": delays}
    for name in "ab":
        meters.append(model.add_neuron_population(name, 21, METER, {}, {"total": 0}))
        group = model.add_synapse_population(
            name,
            "SPARSE",
            source,
            meters[-1],
            genn.init_weight_update("StaticPulseDendriticDelay", {}, variables),
            DELTA,
            genn.init_sparse_connectivity("FixedProbability", {"prob": 0.3}),
        )
        group.axonal_delay_steps, group.max_dendritic_delay_timesteps = 4, 8
    run(loaded(model), 30)
    changed, kept = model.synapse_populations.values()
    before = pulled(changed.vars["g"])
    changed.vars["g"].values = before * 3
    changed.vars["g"].push_to_device()
    run(model, 30)
    for meter, group, weights_at in (
        (meters[0], changed, lambda step: before * (3 if step >= 30 else 1)),
        (meters[1], kept, lambda _: pulled(kept.vars["g"])),
    ):
        ends = group.get_sparse_pre_inds(), group.get_sparse_post_inds()
        dendritic = pulled(group.vars["d"]).astype(int)
        assert 140 < len(dendritic) < 240 and set(dendritic) == set(range(8))
        expected = metered(fires, *ends, 21, weights_at, 4, dendritic)
        assert pulled(meter.vars["total"]) == pytest.approx(expected, 1e-9)


@pytest.mark.parametrize("fuses", [False, True])
def test_integrate_and_fire_cells_follow_their_equations(fuses):
    rng = np.random.default_rng(2)
    fires, weights = rng.random((200, 40)) < 0.05, rng.uniform(0, 0.06, (2, 40, 9))
    model = new_model()
    model.fuse_postsynaptic_models = fuses
    source = add_source(model, "source", fires)
    cells = model.add_neuron_population(
        "cells", 9, "LIF", LIF | {"Ioffset": 0.1}, {"V": -60, "RefracTime": 0}
    )
    cells.spike_recording_enabled = True
    model.add_current_source("bias", "DC", cells, {"amp": 0.05})
    for k in range(2):
        update = genn.init_weight_update("StaticPulse", {}, {"g": weights[k].ravel()})
        model.add_synapse_population(
            f"s{k}", "DENSE", source, cells, update, genn.init_postsynaptic("ExpCurr", {"tau": 4})
        )
    run(loaded(model, num_recording_timesteps=150), 200)
    model.pull_recording_buffers_from_device()
    v, current, rest, spikes = np.full(9, -60.0), 0, np.zeros(9), []
    for step in range(200):
        current = current * np.exp(-1 / 4) + (step > 0) * fires[step - 1] @ weights.sum(axis=0)
        steady = -65 + 40 * (0.15 + current * 4 * -np.expm1(-1 / 4))
        v, rest = np.where(rest > 0, v, steady + (v - steady) * np.exp(-0.1)), rest - (rest > 0)
        fired = (v >= -50) & (rest <= 0)
        v[fired], rest[fired] = -65, 1.95
        spikes += [(step, cell) for cell in np.flatnonzero(fired) if step >= 50]
    assert len(spikes) > 50
    assert list(zip(*cells.spike_recording_data[0], strict=True)) == spikes
    assert pulled(cells.vars["V"]) == pytest.approx(v)
    with pytest.raises(clsnn.ArgumentError, match="fused") if fuses else nullcontext():
        model.synapse_populations["s1"].out_post.pull_from_device()


def learn(tuning):
    rng = np.random.default_rng(3)
    pre, post = rng.random((2, 80, 300)) < 0.1, rng.random((2, 80, 25)) < 0.1
    sources, targets = rng.integers(0, (300, 25), (2000, 2)).T
    rule = genn.create_weight_update_model(
        "traces",
        vars=["w"],
        pre_vars=["x"],
        pre_dynamics_code="x *= 0.9;",
        pre_spike_code="x += 1.0;",
        pre_spike_syn_code="addToPost(w); w -= 0.1 * exp((st_post - t) / 10.0);",
        post_spike_syn_code="w += 0.1 * x;",
        synapse_dynamics_code="w *= 0.99;",
    )
    model = new_model("float", tuning=tuning)
    model.batch_size = 2
    ends = add_source(model, "pre", pre), add_source(model, "post", post)
    start = rng.random(2000)
    group = model.add_synapse_population(
        "plastic",
        "SPARSE",
        *ends,
        genn.init_weight_update(rule, {}, {"w": start}, {"x": 0}),
        genn.init_postsynaptic("ExpCurr", {"tau": 30}),
    )
    group.set_sparse_connections(sources, targets)
    group.back_prop_delay_steps = 3
    run(loaded(model), 80)
    w, x, last, current = np.tile(start, (2, 1)), 0, np.full((2, 25), -np.inf), np.zeros((2, 25))
    for step in range(1, 80):
        arrives, returns = pre[:, step - 1], post[:, step - 4] & (step >= 4)
        x, w, last[returns] = x * 0.9 + arrives, w * 0.99 ** (1 + (step == 1)), step
        np.add.at(current.T, targets, (w * arrives[:, sources]).T)
        current *= np.exp(-1 / 30)
        w -= arrives[:, sources] * 0.1 * np.exp((last[:, targets] - step) / 10)
        w += returns[:, targets] * 0.1 * x[:, sources]
    results = pulled(group.vars["w"]), pulled(group.out_post)
    assert results[0] == pytest.approx(w[:, np.lexsort((targets, sources))], abs=1e-4)
    assert results[1] == pytest.approx(current, abs=1e-3)
    return results


def test_learning_in_batches_is_right_and_the_same_for_any_number_of_threads():
    one, *others = map(learn, ["owners=1", "owners=3,plain-launches", "gpu-shape"])
    for other in others:
        assert np.array_equal(one[0], other[0]) and np.array_equal(one[1], other[1])


def test_events_delayed_variables_and_input_to_the_source():
    ramp = genn.create_neuron_model(
        "ramp",
        vars=["v", "heard"],
        additional_input_vars=[("echo", "scalar", 0.5)],
        sim_code="v = t + id; heard = echo;",
    )
    rule = genn.create_weight_update_model(
        "graded",
        [("lag", "int"), "gain"],
        vars=["seen"],
        pre_neuron_var_refs=[("u", "scalar", genn.VarAccessMode.READ_ONLY)],
        post_neuron_var_refs=[("v", "scalar", genn.VarAccessMode.READ_ONLY)],
        pre_event_threshold_condition_code="fmod(u, 4.0) == 0.0",
        pre_event_syn_code="seen = 1000 * u + v[lag] + 0.001 * (set_pre - prev_set_pre);",
        synapse_dynamics_code="addToPre(gain * id_post);",
    )
    model = new_model()
    ends = [model.add_neuron_population(n, 3, ramp, {}, {"v": 0, "heard": 0}) for n in "ab"]
    update = genn.init_weight_update(
        rule, {"lag": 2, "gain": 1}, {"seen": 0}, {}, {}, {"u": "v"}, {"v": "v"}
    )
    group = model.add_synapse_population("s", "DENSE", *ends, update, DELTA)
    group.axonal_delay_steps, group.max_dendritic_delay_timesteps = 5, 3
    group.pre_target_var, ends[0].spike_event_recording_enabled = "echo", True
    group.set_wu_param_dynamic("gain")
    run(loaded(model, num_recording_timesteps=4), 18)
    group.set_dynamic_param_value("gain", 1e6)
    run(model, 1)
    sent = np.array([12, 11, 10])[:, None]
    assert pulled(group.vars["seen"]) == pytest.approx(
        (12000.004 + sent + 3 + np.arange(3)).ravel(), 1e-12
    )
    assert pulled(ends[0].vars["heard"]).tolist() == [3e6 + 0.5] * 3
    assert pulled(ends[0].vars["v"]).shape == (6, 3)
    assert ends[0].vars["v"].current_values.tolist() == [18, 19, 20]
    model.pull_recording_buffers_from_device()
    assert np.transpose(group.pre_spike_event_recording_data[0]).tolist() == [
        [15, 1],
        [16, 0],
        [18, 2],
    ]


def test_custom_updates_reduce_and_transpose():
    rng = np.random.default_rng(4)
    x, g = rng.normal(size=(3, 5)), rng.normal(size=(3, 5, 4))
    access, duplicate = genn.CustomUpdateVarAccess, genn.VarAccess.READ_ONLY_DUPLICATE
    model = new_model()
    model.batch_size = 3
    cells = model.add_neuron_population(
        "cells", 5, genn.create_neuron_model("c", vars=["x"]), {}, {"x": x}
    )
    others = model.add_neuron_population("others", 4, EMPTY)
    weights = genn.create_weight_update_model("weights", vars=[("g", "scalar", duplicate)])
    forward, back = (
        model.add_synapse_population(
            name, "DENSE", *ends, genn.init_weight_update(weights, {}, {"g": values}), DELTA
        )
        for name, ends, values in (("f", (cells, others), g), ("b", (others, cells), 0))
    )

    def add(name, code, reference, *variables):
        rule = genn.create_custom_update_model(
            name, vars=variables, var_refs=["x"], update_code=code
        )
        return model.add_custom_update(
            name, "all", rule, {}, {v[0]: 0 for v in variables}, {"x": reference}
        )

    add("twice", "x *= 2.0;", genn.create_wu_var_ref(forward, "g", back, "g"))
    most = add(
        "most",
        "y = x - 10.0;",
        genn.create_var_ref(cells, "x"),
        ("y", "scalar", access.REDUCE_NEURON_MAX),
    )
    total = add(
        "total",
        "y = x;",
        genn.create_wu_var_ref(forward, "g"),
        ("y", "scalar", access.REDUCE_BATCH_SUM),
    )
    loaded(model).custom_update("all")
    assert pulled(most.vars["y"]) == pytest.approx(x.max(axis=1, keepdims=True) - 10)
    assert pulled(total.vars["y"]) == pytest.approx(g.sum(axis=0).ravel())
    assert pulled(back.vars["g"]) == pytest.approx(2 * g.transpose(0, 2, 1).reshape(3, -1))
    with pytest.raises(clsnn.ArgumentError, match="no group of custom updates 'al'"):
        model.custom_update("al")


def test_rewiring_moves_variables_with_their_synapses():
    label = genn.create_var_init_snippet("label", var_init_code="value = 10 * id_pre + id_post;")
    by_column = genn.create_sparse_connect_init_snippet(
        "lower", col_build_code="for (int i = id_post; i < num_pre; i++) addSynapse(i);"
    )
    counter = genn.create_weight_update_model(
        "counter", vars=["g"], post_spike_syn_code="g += 100;"
    )
    rewire = genn.create_custom_connectivity_update_model(
        "rewire",
        pre_vars=[("next", "int")],
        var_refs=["g"],
        host_update_code="for (int i = 0; i < num_pre; i++) next[i] = 4 + row_length[i] % 2;"
        "pushnextToDevice();",
        row_update_code="for_each_synapse { if (id_post % 2 == 0) remove_synapse(); }"
        "add_synapse(next, 10 * id_pre + next);",
    )
    model = new_model()
    pre = model.add_neuron_population("pre", 4, EMPTY)
    post = add_source(model, "post", np.arange(6)[None] > 2)
    update = genn.init_weight_update(counter, {}, {"g": genn.init_var(label)})
    group = model.add_synapse_population(
        "s", "SPARSE", pre, post, update, DELTA, genn.init_sparse_connectivity(by_column)
    )
    group.max_connections = 4
    references = {"g": genn.create_wu_var_ref(group, "g")}
    model.add_custom_connectivity_update(
        "r", "rewire", group, rewire, pre_vars={"next": 0}, var_refs=references
    )
    loaded(model).custom_update("rewire")
    run(model, 2)
    group.pull_connectivity_from_device()
    labels = 10 * group.get_sparse_pre_inds() + group.get_sparse_post_inds()
    assert sorted(labels) == [5, 11, 14, 21, 25, 31, 33, 34]
    assert pulled(group.vars["g"]).tolist() == (labels + 100 * (labels % 10 > 2)).tolist()
    with pytest.raises(clsnn.ModelError, match="'rewire': add_synapse .* has max_connections"):
        for _ in range(9):
            model.custom_update("rewire")


def test_convolutions_of_each_kind():
    rng = np.random.default_rng(5)
    picture, kernel = rng.random((6, 7, 2)) < 0.4, rng.normal(size=(3, 2, 2, 3))
    windows = np.lib.stride_tricks.sliding_window_view(picture, (3, 2), axis=(0, 1))
    sizes = dict(
        zip(
            ["kh", "kw", "ic", "oc", "ih", "iw", "oh", "ow"],
            (*kernel.shape, 6, 7, 4, 6),
            strict=True,
        )
    )
    shape = {f"conv_{name}": size for name, size in sizes.items()}
    strided = shape | {"conv_sh": 1, "conv_sw": 1, "conv_padh": 0, "conv_padw": 0}
    model = new_model()
    source = add_source(model, "source", picture.reshape(1, -1))
    for kind, connectivity, g in (
        ("TOEPLITZ", genn.init_toeplitz_connectivity("Conv2D", shape), kernel),
        ("PROCEDURAL_KERNELG", genn.init_sparse_connectivity("Conv2D", strided), kernel),
        ("SPARSE", genn.init_sparse_connectivity("Conv2D", strided), genn.init_var("Kernel")),
    ):
        meters = model.add_neuron_population(kind, 4 * 6 * 3, METER, {}, {"total": 0})
        update = genn.init_weight_update("StaticPulse", {}, {"g": g})
        group = model.add_synapse_population(
            kind, kind, source, meters, update, DELTA, connectivity
        )
    group.vars["g"].extra_global_params["kernel"].set_init_values(kernel)
    run(loaded(model), 2)
    expected = 2 * np.einsum("yxcij,ijck->yxk", windows, kernel).ravel()
    for kind in model.synapse_populations:
        assert pulled(model.neuron_populations[kind].vars["total"]) == pytest.approx(expected)


def test_trials_seeds_and_nwb(tmp_path):
    model = new_model("float")
    model.batch_size = 2
    cells = model.add_neuron_population(
        "cells", 200, "Poisson", {"rate": 50}, {"timeStepToSpike": 0}
    )
    cells.spike_recording_enabled = True
    model.build()
    trials = []
    for seed in (7, 7, 0, 0):
        model.seed = seed
        model.load(num_recording_timesteps=500)
        run(model, 30)
        model.timestep = 1000
        run(model, 500)
        model.pull_recording_buffers_from_device()
        trials.append(cells.spike_recording_data)
        model.write_nwb(tmp_path / "last.nwb", {"description": "A trial"})
        assert model.t == 1500 and model.neuron_update_time > 0
        model.unload()
    times, ids = trials[-1][1]
    assert len(times) == pytest.approx(5000, 0.08) and (times.min(), times.max()) == (1000, 1499)
    same = [np.array_equal(a[0][1], b[0][1]) for a, b in zip(trials, trials[1:], strict=False)]
    assert same == [True, False, False] and not np.array_equal(ids, trials[-1][0][1])
    with NWBHDF5IO(tmp_path / "last.nwb") as io:
        units = io.read().units.to_dataframe().set_index(["variant", "population", "index"])
        assert units.spike_times[1, "cells", 3] == pytest.approx((times[ids == 3] - 1000) / 1000)
    with pytest.raises(clsnn.ArgumentError, match="no values until its model is loaded"):
        cells.vars["timeStepToSpike"].pull_from_device()


def test_mistakes_in_a_script_are_named():
    model = new_model()
    with pytest.raises(clsnn.ModelError, match="'LIF' needs a value for 'Ioffset'"):
        model.add_neuron_population("cells", 1, "LIF", LIF, {"V": 0, "RefracTime": 0})
    with pytest.raises(clsnn.ModelError, match="no built-in neuron model 'Lif'"):
        model.add_neuron_population("cells", 1, "Lif")
    with pytest.raises(TypeError, match="cannot have 'decay_code'"):
        genn.create_postsynaptic_model("old", decay_code="")
    cells = model.add_neuron_population("cells", 2, METER, {}, {"total": 0})
    update = genn.init_weight_update("StaticPulseConstantWeight", {"g": 1})
    group = model.add_synapse_population("s", "SPARSE", cells, cells, update, DELTA)
    group.post_target_var = "Iexc"
    with pytest.raises(clsnn.ModelError, match="population 'cells' has no input 'Iexc'"):
        model.build()
    group.post_target_var = "Isyn"
    with pytest.raises(clsnn.ModelError, match="synapses 's' has no connectivity"):
        loaded(model)
    group.set_sparse_connections([0], [2])
    with pytest.raises(clsnn.ArgumentError, match="from 0 to 2 of synapses 's' is out of range"):
        loaded(model)
