"""The PyNN back end, against closed forms and plain calculations."""

import numpy as np
import pytest
from modelling import assert_close

import clsnn
import clsnn.pynn as sim

DT = 0.1


@pytest.fixture(autouse=True)
def fresh_network():
    sim.setup(DT, rng_seed=3)


def signal(population, name="v", segment=0):
    return population.get_data().segments[segment].filter(name=name)[0].magnitude


def trains(population, segment=0):
    return [train.magnitude for train in population.get_data().segments[segment].spiketrains]


def recorded(cell, size=1, variables="v"):
    population = sim.Population(size, cell)
    population.record(variables)
    return population


def source(*times):
    return sim.Population(1, sim.SpikeSourceArray(spike_times=list(times)))


def test_cells_follow_their_own_parameters_and_a_change_between_runs():
    cells = recorded(sim.IF_curr_exp(i_offset=[0.1, 0.2, 0.3], tau_m=10), 3)
    cells[1:].set(cm=0.5)
    sim.run(20)
    cells.set(i_offset=0)
    sim.run(10)
    t = np.arange(301)[:, None] * DT
    rise = (1 - np.exp(-np.minimum(t, 20) / 10)) * np.exp(-np.maximum(t - 20, 0) / 10)
    assert_close(signal(cells) + 65, rise * [1, 4, 6], 1e-8)


@pytest.mark.parametrize(
    ("cell", "kernel"),
    [
        (sim.IF_cond_exp, lambda x: np.exp(-x)),
        (sim.IF_cond_alpha, lambda x: x * np.exp(1 - x)),
        (sim.EIF_cond_exp_isfa_ista, lambda x: np.exp(-x)),
        (sim.HH_cond_exp, lambda x: np.exp(-x)),
    ],
)
def test_a_conductance_has_its_shape_weight_and_delay(cell, kernel):
    cells = recorded(cell(tau_syn_I=4), variables="gsyn_inh")
    synapse = sim.StaticSynapse(weight=0.02, delay=1.5)
    sim.Projection(source(5), cells, sim.AllToAllConnector(), synapse, receptor_type="inhibitory")
    sim.run(30)
    values = signal(cells, "gsyn_inh")[:, 0]
    assert not values[:65].any()
    assert_close(values[66:], 0.02 * kernel(np.arange(1, 236) * DT / 4), 1e-6)


def test_current_sources_charge_a_capacitor():
    cells = recorded(sim.IF_curr_exp(tau_m=1e12, v_thresh=1e3), 3)
    sim.DCSource(amplitude=2, start=5, stop=8).inject_into(cells[:1])
    sim.StepCurrentSource(times=[1, 4, 6], amplitudes=[1, -3, 0]).inject_into(cells[1:2])
    sim.ACSource(amplitude=1, offset=0.5, frequency=100, start=0, stop=10).inject_into(cells[2:])
    sim.run(12)
    assert signal(cells)[-1] + 65 == pytest.approx([6, -3, 5], abs=1e-4)


@pytest.mark.parametrize(
    ("connector", "holds"),
    [
        (sim.AllToAllConnector(allow_self_connections=False), lambda m: m.sum() == 40 * 39),
        (sim.OneToOneConnector(), lambda m: (m == np.eye(40)).all()),
        (sim.FixedNumberPreConnector(7), lambda m: (m.sum(0) == 7).all()),
        (sim.FixedNumberPostConnector(7), lambda m: (m.sum(1) == 7).all()),
        (sim.FixedTotalNumberConnector(90), lambda m: m.sum() == 90),
        (sim.FixedProbabilityConnector(0.25), lambda m: 330 < m.sum() < 470),
    ],
)
def test_a_connector_runs_as_a_rule_with_the_connections_that_it_reports(connector, holds):
    cells = recorded(sim.IF_curr_delta(tau_m=1e12, v_reset=-65, v_thresh=-10), 40)
    cells[:5].initialize(v=0)
    projection = sim.Projection(cells, cells, connector, sim.StaticSynapse(weight=1, delay=1))
    sim.run(2)
    assert not projection._columns
    matrix = np.nan_to_num(projection.get("weight", "array"))
    assert holds(matrix)
    assert signal(cells)[-1] + 65 == pytest.approx(matrix[:5].sum(0), abs=1e-6)


def test_listed_connections_between_views_and_assemblies():
    first, second = (recorded(sim.IF_curr_delta(tau_m=1e12), 2) for _ in range(2))
    sources = sim.Population(3, sim.SpikeSourceArray(spike_times=[[1], [1], [1, 2]]))
    connector = sim.FromListConnector([(0, 0, 1, 0.5), (1, 3, 2, 0.5), (1, 1, 3, 1)])
    sim.Projection(sources[1:], first + second, connector, receptor_type="excitatory")
    sim.run(5)
    ends = np.hstack([signal(first)[-1], signal(second)[-1]])
    assert ends + 65 == pytest.approx([1, 6, 0, 4], abs=1e-6)


@pytest.mark.parametrize("fraction", [0, 1])
def test_stdp_pairs_spikes_as_the_synapse_sees_them(fraction):
    pre, delay = np.array([10, 32, 52, 58, 200]), 2
    cell = recorded(sim.IF_curr_delta(), variables="spikes")
    teaching = sim.StaticSynapse(weight=30, delay=1)
    sim.Projection(source(14, 28, 50, 75), cell, sim.AllToAllConnector(), teaching)
    synapse = sim.STDPMechanism(
        timing_dependence=sim.SpikePairRule(tau_plus=20, tau_minus=10, A_plus=0.02, A_minus=0.03),
        weight_dependence=sim.AdditiveWeightDependence(w_min=0, w_max=0.1),
        weight=0.05,
        delay=delay,
        dendritic_delay_fraction=fraction,
    )
    projection = sim.Projection(source(*pre), cell, sim.AllToAllConnector(), synapse)
    sim.run(210)
    (post,) = trains(cell)
    lags = np.subtract.outer(post + fraction * delay, pre + (1 - fraction) * delay)
    changes = np.where(lags > 0, 0.02 * np.exp(-lags / 20), -0.03 * np.exp(lags / 10))
    assert len(post) == 4
    (learned,) = projection.get("weight", "list", with_address=False)
    assert learned - 0.05 == pytest.approx(0.1 * changes.sum(), rel=1e-6)


@pytest.mark.parametrize("tau_facil", [0, 50])
def test_short_term_plasticity(tau_facil):
    cell = recorded(sim.IF_curr_delta(tau_m=1e12))
    synapse = sim.TsodyksMarkramSynapse(weight=2, U=0.3, tau_rec=100, tau_facil=tau_facil)
    sim.Projection(source(10, 30, 50), cell, sim.AllToAllConnector(), synapse)
    sim.run(60)
    use, left, total = 0, 1, 0
    for _ in range(3):
        use = 0.3 + 0.7 * use * (np.exp(-20 / tau_facil) if tau_facil else 0)
        total, left = total + 2 * use * left, 1 - (1 - left * (1 - use)) * np.exp(-20 / 100)
    assert signal(cell)[-1, 0] + 65 == pytest.approx(total, rel=1e-6)


def test_a_stochastic_synapse_passes_its_share():
    cells = recorded(sim.IF_curr_delta(tau_m=1e12, v_thresh=1e6), 100)
    synapse = sim.SimpleStochasticSynapse(weight=1, p=0.3)
    sim.Projection(source(*range(1, 101)), cells, sim.AllToAllConnector(), synapse)
    sim.run(102)
    passed = signal(cells)[-1] + 65
    assert passed.mean() == pytest.approx(30, abs=1.5) and 3.5 < passed.std() < 5.7


@pytest.mark.parametrize(
    ("model", "mean", "deviation"),
    [
        (lambda: sim.SpikeSourcePoisson(rate=50), 20, 20),
        (lambda: sim.SpikeSourceGamma(alpha=4, beta=200), 20, 10),
        (lambda: sim.SpikeSourcePoissonRefractory(rate=50, tau_refrac=5), 20, 15),
    ],
)
def test_a_source_has_its_intervals(model, mean, deviation):
    sources = recorded(model(), 50, "spikes")
    sim.run(20_000)
    intervals = np.hstack([np.diff(train) for train in trains(sources)])
    assert (intervals.mean(), intervals.std()) == pytest.approx((mean, deviation), rel=0.02)


def test_a_reset_begins_a_segment_with_new_noise():
    sources = recorded(sim.SpikeSourcePoisson(rate=100), 1, "spikes")
    sim.run(500)
    with pytest.raises(clsnn.UnsupportedError, match=r"needs a reset\(\)"):
        sim.Population(1, sim.IF_curr_exp())
    sim.reset()
    sim.run(500)
    first, second = (trains(sources, segment)[0] for segment in (0, 1))
    assert len(first) > 20 and max(second) <= 500 and not np.array_equal(first, second)


def test_an_unsupported_model_is_refused_by_name():
    with pytest.raises(NotImplementedError, match="GIF_cond_exp"):
        sim.GIF_cond_exp()
