"""Learn features of Fashion-MNIST with a BCPNN, and classify the images by them.

The data are by Zalando SE (Xiao, Rasul and Vollgraf, 2017), from Debian's dataset-fashion-mnist.
"""

import argparse
import gzip
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import h5py
import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

import clsnn

MODEL = Path(__file__).with_suffix(".xml")
DATA = Path("/usr/share/datasets/fashion-mnist")
SIDE, CLASSES, HYPERCOLUMN = 28, 10, 100
TRAIN_STEPS, LABEL_STEPS, TEST_STEPS = 300_000, 60_000, 10_000  # the model's phases

Array = NDArray[Any]


@dataclass(frozen=True)
class Images:
    pixels: Array
    labels: Array

    @classmethod
    def read(cls, name: str) -> "Images":
        def values(kind: str, header: int) -> Array:
            content = gzip.decompress((DATA / f"{name}-{kind}-ubyte.gz").read_bytes())
            return np.frombuffer(content, np.uint8, offset=header)

        return cls(values("images-idx3", 16).reshape(-1, SIDE**2), values("labels-idx1", 8))

    def __getitem__(self, part: slice) -> "Images":
        return Images(self.pixels[part], self.labels[part])

    def hypercolumns(self) -> Array:
        return np.stack([self.pixels, 255 - self.pixels], axis=-1).reshape(len(self.pixels), -1)


def advance(simulation: clsnn.Simulation, steps: int, piece: int = 1000) -> Iterator[Array]:
    """The recorded activity after each step, in pieces that take little memory."""
    for first in range(0, steps, piece):
        count = min(piece, steps - first)
        yield simulation.advance(count / 1000).values[-count:].astype(np.float32)


def simulate(train: Images, test: Images, model: Path = MODEL) -> tuple[Array, Array, Array]:
    """The features of the training and the test images, and the classes that the latter get."""
    with h5py.File("bcpnn_fashion.h5", "w") as data:
        data["train"], data["test"] = train.hypercolumns(), test.hypercolumns()
        data["labels"] = np.eye(CLASSES, dtype=np.uint8)[train.labels]
    recorded = ["hidden[*]/y", "classes[*]/y"]
    with clsnn.Simulation(model, record=recorded, precision="single") as simulation:
        for _ in advance(simulation, TRAIN_STEPS + 1):
            pass
        rows = np.concatenate(list(advance(simulation, LABEL_STEPS + TEST_STEPS + 1)))
    features, classes = rows[:-1, :-CLASSES], rows[1:, -CLASSES:].argmax(axis=1)
    return features[: len(train.labels)], features[LABEL_STEPS:], classes[LABEL_STEPS:]


def fit_linear(features: Array, labels: Array, epochs: int = 25, batch: int = 100) -> Array:
    """Softmax regression by Adam. Features add up to a constant, which serves as the bias."""
    weights, mean, square = np.zeros((3, features.shape[1], CLASSES), np.float32)
    for step, first in enumerate(epochs * list(range(0, len(labels), batch)), start=1):
        x, wanted = features[first : first + batch], labels[first : first + batch]
        errors = np.exp(x @ weights)
        errors /= errors.sum(axis=1, keepdims=True)
        errors[np.arange(len(x)), wanted] -= 1
        gradient = x.T @ errors / len(x)
        mean += 0.1 * (gradient - mean)
        square += 0.001 * (gradient**2 - square)
        weights -= 0.001 * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.999**step)) + 1e-7)
    return np.asarray(weights)


def classify(train: Images, test: Images) -> tuple[dict[str, float], Array]:
    """The accuracy of each read-out, and the features of the training images."""
    features, test_features, classes = simulate(train, test)
    linear = (test_features @ fit_linear(features, train.labels)).argmax(axis=1)
    answers = {"BCPNN": classes, "linear": linear}
    return {
        name: float(np.mean(answer == test.labels)) for name, answer in answers.items()
    }, features


def draw(train: Images, features: Array) -> Figure:
    """The mean image of each unit of the first hypercolumn."""
    units = features[:, :HYPERCOLUMN]
    means = units.T @ train.pixels / (units.sum(axis=0)[:, None] + 1e-9)
    sheet = means.reshape(5, -1, SIDE, SIDE).swapaxes(1, 2).reshape(5 * SIDE, -1)
    figure = Figure()
    figure.figimage(sheet, cmap="gray_r", resize=True)
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--validate", action="store_true", help="test on the last 10,000 training images"
    )
    train = Images.read("train")
    if parser.parse_args().validate:
        train, test = train[:-TEST_STEPS], train[-TEST_STEPS:]
    else:
        test = Images.read("t10k")
    accuracies, features = classify(train, test)
    for name, accuracy in accuracies.items():
        print(f"{accuracy:.2%} right with the {name} read-out")
    draw(train, features).savefig("bcpnn_fashion.png")


if __name__ == "__main__":
    main()
