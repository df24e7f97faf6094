"""The examples of docs/families.md against direct algorithms and closed forms."""

import re

import bcpnn_spiking
import numpy as np
import pytest
from modelling import assert_close

import clsnn


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    """The examples write their data to the working directory."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def edited(tmp_path):
    """Gives a copy of a model file in which each pattern is replaced."""

    def edit(model, changes):
        text = model.read_text()
        for old, new in changes.items():
            text, count = re.subn(old, new, text)
            assert count
        (tmp_path / model.name).write_text(text)
        return tmp_path / model.name

    return edit


def test_the_spiking_rule_meets_its_closed_form():
    """The mean of 100 synapses has a standard error of 0.005 to 0.007."""
    for name, series in bcpnn_spiking.learn().items():
        expected = bcpnn_spiking.closed_form(bcpnn_spiking.LAGS[name])
        assert series[-1].mean() == pytest.approx(expected, abs=0.025)
    assert bcpnn_spiking.closed_form(0) == pytest.approx(np.log(1 + 1 / (2 * 20 * 0.005)), abs=0.01)


def test_the_bias_current_is_the_logarithm_of_the_rate(edited):
    model = edited(bcpnn_spiking.MODEL, {'rate="20Hz"': 'rate="5Hz"'})
    results = clsnn.run(model, duration=10, record="echo[*]/bias/i", record_interval=10)
    spikes, tau_p, f_max = results.spikes["echo"], 10, 20
    ages, epsilon = 10 - spikes.times, 1 / (f_max * tau_p)
    traces = np.bincount(spikes.cells, np.exp(-ages / tau_p) - np.exp(-ages / 0.005)) * epsilon
    expected = 0.05e-9 * np.log(epsilon + traces / (1 - (1 - epsilon) / np.e))
    assert_close(results.values[-1], expected, rtol=1e-3)
