"""--set and --sweep. Each variant must equal a run of its own."""

import h5py
import numpy as np
import pacemakers
import pytest
from modelling import GPU_SHAPE, assert_close, assert_same
from test_sessions import ALL, load

import clsnn


def assert_variant_is(results, variant, single):
    assert_close(results.values[:, variant], single.values, 1e-9)
    for name, spikes in single.spikes.items():
        own = results.spikes_of(variant)[name]
        assert own.counts.tolist() == spikes.counts.tolist()
        assert own.times.tolist() == spikes.times.tolist()


@pytest.mark.parametrize(
    ("model", "path", "values", "tuning"),
    [
        ("delayed", "cs[*]/C", "80pF:120pF", None),
        pytest.param(
            "delayed", "source/averageRate", "50Hz:150Hz", GPU_SHAPE, marks=pytest.mark.slow
        ),
        ("delayed", "inhibitory/tauDecay", "3ms:9ms", None),
        ("coupled", "gap/conductance", "0nS:4nS", None),
        ("learning", "stdp/aPlus", "0.01:0.05", None),
        ("learning", "q/weight", "0:4", None),
        ("cables", "drive/amplitude", "0.2nA:0.6nA", None),
    ],
)
def test_a_variant_equals_a_run_with_its_value(model, path, values, tuning):
    results = load(model, sweep=f"{path}={values}:3", tuning=tuning).run()
    assert results.sweep[path][1] == pytest.approx(results.sweep[path].mean())
    assert not np.array_equal(results.values[:, 0], results.values[:, 2])
    for variant, value in enumerate(results.sweep[path]):
        assert_variant_is(results, variant, load(model, set={path: value}, tuning=tuning).run())


@pytest.mark.parametrize("model", ["delayed", "learning"])
def test_a_seed_has_its_own_wiring_and_noise(model):
    results = load(model, sweep="seed=7:9:3").run()
    assert results.sweep["seed"].tolist() == [7, 8, 9]
    for variant in range(3):
        assert_variant_is(results, variant, load(model, seed=7 + variant).run())


def test_equal_copies_take_a_value_each():
    simulation = load("delayed", variants=2)
    simulation.set("source/averageRate", np.repeat([100, 300], simulation.populations["sources"]))
    expected = load("delayed", set={"source/averageRate": "300Hz"}).run()
    assert_variant_is(simulation.run(), 1, expected)


def test_the_flag_set_equals_editing_the_file(simulate):
    flags = "--record", "cs[*]/v"
    edited = simulate(ALL["delayed"].replace('C="100pF"', 'C="0.15nF"'), *flags)
    assert_same(simulate(ALL["delayed"], "--set", "c/C=0.15 nF", *flags), edited, 1e-12)


TABLES = {
    "plain": b"pacemaker/tau,pacemaker/reset\n10.5ms,-70mV\n20ms,-60mV\n",
    "units in headings": b"pacemaker/tau (ms), pacemaker/reset (mV)\n10.5,-70\n20,-60",
    "from a spreadsheet": b'\xef\xbb\xbf"pacemaker/tau (ms)";"pacemaker/reset (mV)"\r\n'
    b"10,5;-70\r\n20;-60\r\n\r\n",
}


@pytest.mark.parametrize("table", TABLES)
def test_a_table_is_crossed_with_a_range_in_one_file(clsnn_run, tmp_path, table):
    (tmp_path / "table.csv").write_bytes(TABLES[table])
    sweeps = "--sweep", "table.csv", "--sweep", "pacemaker/thresh=-55mV:-53mV:3"
    clsnn_run(pacemakers.write_network(tmp_path), *pacemakers.TIMING, *sweeps)
    tau, reset = np.repeat([0.0105, 0.02], 3), np.repeat([-0.07, -0.06], 3)
    threshold = np.tile([-0.055, -0.054, -0.053], 2)
    with h5py.File(tmp_path / "net.nwb") as nwb:
        variants, units = nwb["analysis/variants"], nwb["units"]
        for name, values in {"tau": tau, "reset": reset, "thresh": threshold}.items():
            assert_close(variants[f"pacemaker.{name}"][:], values)
        trains = np.split(units["spike_times"][:], units["spike_times_index"][:-1])
        active = np.flatnonzero(units["population"].asstr()[:] == "active")
        owners = units["variant"][:][active]
    periods = tau * np.log((pacemakers.REST - reset) / (pacemakers.REST - threshold))
    assert np.bincount(owners).tolist() == [2] * 6
    for row, variant in zip(active, owners, strict=True):
        assert np.diff(trains[row]) == pytest.approx(periods[variant], abs=2 * pacemakers.DT)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sweep": "c/C=1pF:2pF"}, "not FROM:TO:N"),
        ({"sweep": "c/C=1pF:2mV:2"}, "2mV"),
        ({"sweep": "c/C=1pF:2pF:0"}, "from 1 to"),
        ({"sweep": ["c/C=1pF:2pF:2"] * 2}, "swept twice"),
        ({"sweep": "seed=1:2:3"}, "not a whole number"),
        ({"sweep": "absent.csv"}, "absent.csv"),
        ({"set": "c/C"}, "not PATH=VALUE"),
        ({"set": "c/X=1"}, "c/X"),
    ],
)
def test_a_wrong_sweep_is_refused(options, message):
    with pytest.raises(clsnn.Error, match=message):
        load("delayed", **options)
