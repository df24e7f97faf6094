"""The examples of docs/families.md against direct algorithms and closed forms."""

import re

import bcpnn_fashion
import bcpnn_memory
import bcpnn_spiking
import cellular_templates
import h5py
import integer_neuron
import numpy as np
import pcnn_textures
import pytest
import retina
from conftest import ROOT
from modelling import assert_close
from scipy import fft, ndimage, special

import clsnn

LINE = ROOT / "examples" / "pcnn_line.xml"
SMALL_FASHION = {
    'size="1568"': 'size="24"',
    'size="3000"': 'size="200"',
    'tau="5s"': 'tau="100ms"',
    'noise="[^"]*"': 'noise="0"',
    '"0s" duration="300s"': '"0s" duration="200ms"',
    '"300s" duration="60s"': '"200ms" duration="100ms"',
    '"300s" duration="70s"': '"200ms" duration="150ms"',
    '"360s" duration="10s"': '"300ms" duration="50ms"',
    "<fixedInDegree[^>]*>": "<allToAll/>",
    "<normal[^>]*>": '<hdf5Array variable="weight" file="start.h5" dataset="joint"/>',
    "<rewiring[^>]*>": "",
}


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


def recalled_directly(patterns, cues):
    """The winners, and whether they tied on the way, which leaves the outcome to rounding."""
    x, floor = bcpnn_memory.activity(patterns).astype(float), 1 / 1776
    p = np.maximum(x.mean(axis=0), floor)
    weights = np.log(np.maximum(x.T @ x / len(x), floor**2) / np.outer(p, p))
    weights *= 1 - np.kron(np.eye(32), np.ones((32, 32)))
    tied = False
    for _ in range(15):
        support = (np.log(p) + bcpnn_memory.activity(cues) @ weights).reshape(-1, 32, 32)
        cues = support.argmax(axis=2)
        tied |= (np.diff(np.sort(support))[:, :, -1] < 1e-9).any(axis=1)
    return cues, tied


@pytest.mark.parametrize("count", [100, pytest.param(1775, marks=pytest.mark.slow)])
def test_the_memory_recalls_the_same_patterns_as_its_equations(count):
    patterns, cues = bcpnn_memory.draw_patterns()
    recalled = bcpnn_memory.recall(patterns, cues[:count])
    right = bcpnn_memory.wrong_hypercolumns(patterns[:count], recalled) == 0
    expected, tied = recalled_directly(patterns, cues[:count])
    assert tied.sum() <= 1
    np.testing.assert_array_equal(recalled[~tied], bcpnn_memory.activity(expected[~tied]))
    assert not right.all()
    if count == len(patterns):
        assert right.mean() == pytest.approx(0.909, abs=0.01)


class Layer:
    """The rule as it is published: traces that fade at the `rate`, and their normaliser P."""

    def __init__(self, joint, source, target, rate):
        self.rate = self.P = rate
        self.joint, self.source, self.target = rate * joint, rate * source, rate * target

    def respond(self, x, softness=1):
        w = np.log(self.P * self.joint / np.outer(self.source, self.target))
        support = np.log(self.target / self.P) + x @ w
        return special.softmax(support.reshape(-1, 100) / softness, axis=1).ravel()

    def learn(self, x):
        y = self.respond(x)
        self.P += self.rate * (1 - self.P)
        self.source += self.rate * (x - self.source)
        self.target += self.rate * (y - self.target)
        self.joint += self.rate * (np.outer(x, y) - self.joint)


def test_features_and_classes_follow_the_published_rule(edited, monkeypatch):
    """On a small, fully connected copy of the model, whose traces start from an array."""
    random = np.random.default_rng(2)
    labels = random.integers(10, size=150)
    shades = random.random((10, 12))[labels] + random.normal(0, 0.2, (150, 12))
    images = bcpnn_fashion.Images(np.uint8(255 * shades.clip(0, 1)), labels)
    joint = random.uniform(0.001, 0.009, (24, 200))
    with h5py.File("start.h5", "w") as data:
        data["joint"] = joint
    for phase, steps in {"TRAIN": 200, "LABEL": 100, "TEST": 50}.items():
        monkeypatch.setattr(bcpnn_fashion, f"{phase}_STEPS", steps)
    model = edited(bcpnn_fashion.MODEL, SMALL_FASHION)
    known, unknown, classes = bcpnn_fashion.simulate(images[:100], images[100:], model)

    layer, inputs = Layer(joint, np.full(24, 0.5), np.full(200, 0.01), 0.01), images.hypercolumns()
    for x in np.tile(inputs[:100] / 255, (2, 1)):
        layer.learn(x)
    features = np.array([layer.respond(x, softness=1.5) for x in inputs / 255])
    assert_close(np.concatenate([known, unknown]), features, rtol=1e-3)
    wanted = np.eye(10)[labels[:100]]
    weights = np.log(np.maximum(features[:100].T @ wanted / 100, 1e-6) / wanted.mean(axis=0))
    expected = (np.log(wanted.mean(axis=0)) + features[100:] @ weights).argmax(axis=1)
    assert classes.tolist() == expected.tolist()


@pytest.mark.slow
def test_fashion_mnist_is_classified():
    images = map(bcpnn_fashion.Images.read, ("train", "t10k"))
    accuracies, _ = bcpnn_fashion.classify(*images)
    assert accuracies["BCPNN"] >= 0.77
    assert accuracies["linear"] >= 0.86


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


def templates_directly(black):
    neighbours = np.ones((3, 3), int) - np.pad([[1]], 1)
    white_around = ndimage.correlate(1 - black, neighbours, mode="constant", cval=1)
    runs = (np.diff(black.astype(int), prepend=0) == 1).sum(axis=1, keepdims=True)
    from_right = np.arange(black.shape[1])[::-1]
    return {
        "edge": black & (white_around >= 1),
        "corner": black & (white_around >= 5),
        "fill": ndimage.binary_fill_holes(black),
        "shadow": np.logical_or.accumulate(black[:, ::-1], axis=1)[:, ::-1],
        "runs": (from_right % 2 == 0) & (from_right < 2 * runs),
    }


@pytest.mark.parametrize("density", [0.02, 0.2, 0.4, 0.5, 0.7, 0.95])
def test_the_templates_equal_direct_algorithms(density):
    image = np.random.default_rng(int(100 * density)).random(cellular_templates.SHAPE) < density
    results = cellular_templates.apply_templates(image)
    for name, expected in templates_directly(image).items():
        np.testing.assert_array_equal(results[name], expected, err_msg=name)


def test_the_retina_has_its_closed_form_gain():
    """The cosine transform takes a random image apart into all gratings that fit the edges."""
    image = np.random.default_rng(1).normal(size=retina.SHAPE)
    down, across = (np.sin(np.pi * np.arange(n) / n / 2) ** 2 for n in retina.SHAPE)
    centre, surround = (1 / (1 + 4 * spread**2 * np.add.outer(down, across)) for spread in (1, 4))
    gains = {"centre": centre, "surround": surround, "output": centre - surround}
    for name, layer in retina.steady_layers(image).items():
        assert_close(fft.dctn(layer), gains[name] * fft.dctn(image), rtol=1e-6)


@pytest.mark.parametrize("precision", ["double", "single"])
def test_the_pulse_coupled_line_fires_at_the_listed_steps(precision):
    spikes = clsnn.run(LINE, precision=precision).spikes["line"]
    assert 1000 * spikes[3] == pytest.approx([2, 7, 12, 17, 21, 26, 31, 36])
    assert len(spikes.times) == 50


def pulses_directly(image):
    links = [[0.707, 1, 0.707], [1, 0, 1], [0.707, 1, 0.707]]
    feeding, linking, y, threshold = 0, 0, np.zeros_like(image), 1
    for _ in range(pcnn_textures.STEPS):
        k = ndimage.correlate(y, links, mode="constant")
        feeding = np.exp(-0.2) * feeding + 0.1 * k + image
        linking = np.exp(-0.5) * linking + 0.2 * k
        threshold = np.exp(-0.2) * threshold + 6 * y
        y = 1.0 * (feeding * (1 + 0.5 * linking) > threshold)
        yield y.ravel()


def test_a_sheet_of_cells_or_of_maps_follows_its_equations(edited):
    image = np.random.default_rng(3).random((128, 128))
    expected = np.array(list(pulses_directly(image)))
    np.testing.assert_array_equal(pcnn_textures.signature(image), expected.mean(axis=1))
    model = edited(pcnn_textures.MODEL, {"pulseCoupledCell": "pulseCoupledMap"})
    results = clsnn.run(model, record="sheet[*]/Y")
    np.testing.assert_array_equal(results.values[1:], expected)
    assert not results.spikes


@pytest.mark.slow
def test_time_signatures_tell_textures_apart():
    assert pcnn_textures.accuracy(pcnn_textures.signatures_of(pcnn_textures.cut_patches())) >= 0.9


@pytest.mark.parametrize("neurons", [300, pytest.param(65_536, marks=pytest.mark.slow)])
def test_the_integer_sums_are_exact_in_every_run(neurons, edited):
    weights, activity = integer_neuron.draw_data(neurons)
    integer_neuron.write_data(weights, activity)
    sums = [np.einsum("ij,ij->i", weights, np.unpackbits(row, 1), dtype=int) for row in activity]
    assert sums[0][:2].tolist() == [-(2**20), 127 * 8192]
    model = edited(integer_neuron.MODEL, {'size="65536"': f'size="{neurons}"'})
    for _ in range(3):
        np.testing.assert_array_equal(integer_neuron.charges(model), np.cumsum(sums, axis=0))
