"""The tasks in NumPy, in single precision.

NumPy gives threads only to BLAS, so the rest is cut into parts that fit the cache, for a pool.
"""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from ...family_tasks import (
    FAN_IN,
    HYPERCOLUMNS,
    MEMORY,
    NEURONS,
    NOISE,
    PERIOD,
    PIXELS,
    RECALL_GROUP,
    RECALL_UNITS,
    SIDE,
    SWAP_RATIO,
    UNITS,
)
from ...machine import cores
from .script import Array, Data, Runner, bandwidth, main

POOL = ThreadPoolExecutor(cores())
BAND = 32  # rows of an image
RANDOM = np.random.default_rng(1)


def in_parts(work: Callable[[slice], object], count: int, part: int) -> None:
    def take(firsts: Iterable[int]) -> None:
        for first in firsts:
            work(slice(first, min(first + part, count)))

    list(POOL.map(take, np.array_split(range(0, count, part), cores())))


def softmax(support: Array) -> Array:
    """The floor keeps out denormal numbers, which are slow."""
    odds = np.exp(np.maximum(support - support.max(axis=-1, keepdims=True), -40))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


class Training:
    """Silent synapses catch up by one matrix product before each rewiring."""

    def __init__(self, data: Data) -> None:
        shape = (PIXELS, 2, HYPERCOLUMNS, UNITS)
        self.images, self.count = data["images"], 1.0
        self.joint = RANDOM.uniform(0.0025, 0.0075, shape).astype(np.float32)
        self.p_source = np.full(2 * PIXELS, 0.5, np.float32)
        self.p_target = np.full((HYPERCOLUMNS, UNITS), 1 / UNITS, np.float32)
        self.sources = RANDOM.random((HYPERCOLUMNS, PIXELS)).argsort()  # the first are active
        self.y = np.empty((PERIOD, HYPERCOLUMNS, UNITS), np.float32)

    def respond(self, images: Array, shares: Array, noise: Array, part: slice) -> None:
        active, p = self.sources[part, :FAN_IN], self.p_target[part]
        columns = np.arange(HYPERCOLUMNS)[part, None]
        joint = self.joint[active, :, columns].reshape(len(active), -1, UNITS)
        inputs = images.reshape(PERIOD, PIXELS, 2)[:, active].reshape(PERIOD, len(active), 1, -1)
        scratch = np.empty_like(joint)
        for step, (x, share) in enumerate(zip(inputs, shares, strict=True)):
            support = (x @ np.log(joint, out=scratch))[:, 0] + (1 - FAN_IN) * np.log(p)
            y = self.y[step, part] = softmax(support + noise[step, part])
            p += share * (y - p)
            joint *= 1 - share
            joint += np.einsum("hi,hj->hij", x[:, 0], share * y, out=scratch)

    def catch_up(self, images: Array, shares: Array) -> None:
        kept = np.cumprod(1 - shares[::-1])[::-1]
        weighted = images.T * (shares * np.append(kept[1:], np.float32(1)))
        self.p_source = kept[0] * self.p_source + weighted.sum(axis=1)
        self.joint *= kept[0]
        self.joint += (weighted @ self.y.reshape(PERIOD, -1)).reshape(self.joint.shape)

    def rewire(self) -> None:
        w = np.log(self.joint)
        w -= np.log(self.p_source).reshape(PIXELS, 2, 1, 1)
        w -= np.log(self.p_target)
        scores = np.einsum("iahj,iahj->hi", self.joint, w)
        for sources, score in zip(self.sources, scores, strict=True):
            rank = score / (1 + np.bincount(self.sources[:, :FAN_IN].ravel(), minlength=PIXELS))
            worst = rank[sources[:FAN_IN]].argsort()
            best = FAN_IN + (-rank[sources[FAN_IN:]]).argsort()[:FAN_IN]
            swap = rank[sources[best]] > SWAP_RATIO * rank[sources[worst]]
            worst, best = worst[swap], best[swap]
            sources[worst], sources[best] = sources[best], sources[worst]

    def advance(self, steps: int) -> None:
        for images in self.images[:steps].reshape(-1, PERIOD, 2 * PIXELS):
            shares = np.empty(PERIOD, np.float32)
            for step in range(PERIOD):
                self.count += 1 - self.count / MEMORY
                shares[step] = 1 / self.count
            noise = NOISE * RANDOM.random(self.y.shape, np.float32)
            respond = partial(self.respond, images, shares, noise)
            in_parts(respond, HYPERCOLUMNS, -(-HYPERCOLUMNS // cores()))
            self.catch_up(images, shares)
            self.rewire()

    def values(self) -> Array:
        return np.asarray(self.y[-2])  # in clsnn an image takes a step to arrive


class Recall:
    def __init__(self, _: Data) -> None:
        self.weights = RANDOM.random((RECALL_UNITS, RECALL_UNITS), np.float32)
        self.weights -= 0.5
        for first in range(0, RECALL_UNITS, RECALL_GROUP):
            self.weights[first : first + RECALL_GROUP, first : first + RECALL_GROUP] = 0
        self.y = RANDOM.random(RECALL_UNITS, np.float32) * 2 / RECALL_GROUP

    def advance(self, steps: int) -> None:
        for _ in range(steps):
            self.y = softmax((self.weights @ self.y).reshape(-1, RECALL_GROUP)).ravel()

    def values(self) -> Array:
        return self.y


class Integer:
    def __init__(self, data: Data) -> None:
        self.weights, self.activity = data["weights"], data["activity"][0]
        self.charge = np.zeros(NEURONS, np.int32)

    def add(self, part: slice) -> None:
        terms = np.unpackbits(self.activity[part], axis=1).view(np.int8)
        terms *= self.weights[part]
        self.charge[part] += terms.sum(axis=1, dtype=np.int32)

    def advance(self, steps: int) -> None:
        for _ in range(steps):
            in_parts(self.add, NEURONS, 64)

    def values(self) -> Array:
        return self.charge


class Sheet:
    """An image with a border, in two copies. Slices are faster than scipy.ndimage.correlate."""

    def __init__(self, start: float, boundary: float) -> None:
        self.old = np.pad(np.full((SIDE, SIDE), start, np.float32), 1, constant_values=boundary)
        self.new = self.old.copy()

    def update(self, rows: slice, around: Array, out: Array) -> None:
        raise NotImplementedError

    def update_band(self, rows: slice) -> None:
        self.update(rows, self.old[rows.start : rows.stop + 2], self.new[1:-1, 1:-1][rows])

    def advance(self, steps: int) -> None:
        for _ in range(steps):
            in_parts(self.update_band, SIDE, BAND)
            self.old, self.new = self.new, self.old

    def values(self) -> Array:
        return self.old[1:-1, 1:-1]


class Cellular(Sheet):
    def __init__(self, data: Data) -> None:
        super().__init__(start=1, boundary=-1)
        self.z = data["z"].reshape(SIDE, SIDE)

    def update(self, rows: slice, around: Array, out: Array) -> None:
        x = 2 * around[1:-1, 1:-1]
        for term in around[:-2, 1:-1], around[2:, 1:-1], around[1:-1, :-2], around[1:-1, 2:]:
            x += term
        x += self.z[rows]
        np.clip(x, -1, 1, out=out)  # x is odd, so this is its sign


class Pulse(Sheet):
    def __init__(self, data: Data) -> None:
        super().__init__(start=0, boundary=0)
        self.image = data["S"].reshape(SIDE, SIDE)
        self.state = np.zeros((3, SIDE, SIDE), np.float32)
        self.state[2] = 1

    def update(self, rows: slice, around: Array, out: Array) -> None:
        feeding, linking, threshold = self.state[:, rows]
        vertical = around[:-2] + around[2:]
        sides = 0.707 * vertical + around[1:-1]
        k = sides[:, :-2] + sides[:, 2:] + vertical[:, 1:-1]
        feeding *= np.float32(np.exp(-0.2))
        feeding += 0.1 * k + self.image[rows]
        linking *= np.float32(np.exp(-0.5))
        linking += 0.2 * k
        threshold *= np.float32(np.exp(-0.2))
        threshold += 6 * around[1:-1, 1:-1]
        np.greater(feeding * (1 + 0.5 * linking), threshold, out=out)


MODELS: dict[str, Callable[[Data], Training | Recall | Integer | Sheet]] = {
    "training": Training,
    "recall": Recall,
    "integer": Integer,
    "cellular": Cellular,
    "pulse": Pulse,
}


def start(name: str, data: Data, steps: int, _: str) -> Runner:
    model = MODELS[name](data)
    return Runner(partial(model.advance, steps), model.values)


def probe() -> float:
    source, target = np.ones((2, 2**28), np.int32)
    count, part = len(source), len(source) // cores()
    return bandwidth(
        source.nbytes,
        lambda: in_parts(lambda some: source[some].max(), count, part),
        lambda: in_parts(lambda some: np.copyto(target[some], source[some]), count, part),
    )


if __name__ == "__main__":
    main(start, probe)
