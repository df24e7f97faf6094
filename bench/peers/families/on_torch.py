"""The tasks in PyTorch on a GPU, in single precision.

Each step is compiled, and all the steps of a pass are replayed as one CUDA graph. So state stays in
the same tensors from pass to pass, and nothing in a pass waits for the device.
"""

import math
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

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
from .script import Data, Runner, bandwidth, main

torch: Any = import_module("torch")
compiled = partial(torch.compile, fullgraph=True, dynamic=False, mode="max-autotune-no-cudagraphs")

Tensor = Any
Model = tuple[Callable[[], None], Tensor]  # takes a pass; holds the task's variable after it


def respond(joint: Tensor, p: Tensor, x: Tensor, share: Tensor, noise: Tensor) -> Tensor:
    """For one image. `joint` has the active synapses, by hypercolumn, input and unit."""
    x = x[:, :, None]
    y = ((x * joint.log()).sum(1) + (1 - FAN_IN) * p.log() + noise).softmax(-1)
    p += share * (y - p)
    joint += share * (x * y[:, None] - joint)
    return y


def catch_up(joint: Tensor, p_source: Tensor, images: Tensor, y: Tensor, shares: Tensor) -> None:
    """All synapses learn a period's images by one matrix product."""
    kept = (1 - shares).flip(0).cumprod(0).flip(0)
    weighted = images.T * (shares * kept / (1 - shares))
    p_source.copy_(kept[0] * p_source + weighted.sum(1))
    joint.copy_(kept[0] * joint + (weighted @ y.flatten(1)).view_as(joint))


def information(joint: Tensor, p_source: Tensor, p_target: Tensor) -> Tensor:
    w = joint.log() - p_source.log().view(PIXELS, 2, 1, 1) - p_target.log()
    return (joint * w).sum((1, 3)).T.contiguous()


def rewire(sources: Tensor, fan_out: Tensor, score: Tensor) -> tuple[Tensor, Tensor]:
    """One hypercolumn's pixels, with the active ones first, and the fan-out after its swaps."""
    rank = (score / (1 + fan_out))[sources]
    low, worst = rank[:FAN_IN].sort()
    high, best = rank[FAN_IN:].sort(descending=True)
    active, silent = sources[:FAN_IN][worst], sources[FAN_IN:][best]
    swap, rivals = high[:FAN_IN] > SWAP_RATIO * low, silent[:FAN_IN]
    fan_out = fan_out.index_add(0, rivals, swap.float()).index_add(0, active, -swap.float())
    parts = torch.where(swap, rivals, active), torch.where(swap, active, rivals), silent[FAN_IN:]
    return torch.cat(parts), fan_out


class Training:
    def __init__(self, data: Data) -> None:
        self.images = torch.as_tensor(data["images"]).cuda()
        self.joint = torch.empty(PIXELS, 2, HYPERCOLUMNS, UNITS).uniform_(0.0025, 0.0075)
        self.p_source = torch.full((2 * PIXELS,), 0.5)
        self.p_target = torch.full((HYPERCOLUMNS, UNITS), 1 / UNITS)
        self.sources = torch.rand(HYPERCOLUMNS, PIXELS).argsort()
        self.fan_out = self.sources[:, :FAN_IN].flatten().bincount(minlength=PIXELS).float()
        self.count = torch.ones((), dtype=torch.float64)
        self.fading = (1 - 1 / MEMORY) ** torch.arange(1, PERIOD + 1, dtype=torch.float64)
        self.y = torch.empty(PERIOD, HYPERCOLUMNS, UNITS)
        self.respond, self.catch_up = compiled(respond), compiled(catch_up)
        self.information, self.rewire = compiled(information), compiled(rewire)

    def shares(self) -> Tensor:
        counts = MEMORY + (self.count - MEMORY) * self.fading
        self.count.copy_(counts[-1])
        return (1 / counts).float()

    def learn(self, images: Tensor) -> None:
        active, shares = self.sources[:, :FAN_IN], self.shares()
        joint = self.joint[active, :, torch.arange(HYPERCOLUMNS)[:, None]].flatten(1, 2)
        inputs = images.view(PERIOD, PIXELS, 2)[:, active].flatten(2)
        # A compiled function would copy an argument that is not aligned to 16 bytes.
        aligned, noise = shares[:, None].repeat(1, 4)[:, 0], NOISE * torch.rand_like(self.y)
        responses = [
            self.respond(joint, self.p_target, inputs[step], aligned[step], noise[step])
            for step in range(PERIOD)
        ]
        torch.stack(responses, out=self.y)
        self.catch_up(self.joint, self.p_source, images, self.y, shares)

    def advance(self) -> None:
        for images in self.images.view(-1, PERIOD, 2 * PIXELS):
            self.learn(images)
            scores = self.information(self.joint, self.p_source, self.p_target)
            fan_out, rows = self.fan_out, []
            for column in range(HYPERCOLUMNS):
                row, fan_out = self.rewire(self.sources[column], fan_out, scores[column])
                rows.append(row)
            torch.stack(rows, out=self.sources)
            self.fan_out.copy_(fan_out)


def training(data: Data, _: int) -> Model:
    model = Training(data)
    return model.advance, model.y[-2]  # in clsnn an image takes a step to arrive


def iterated(step: Callable[[Tensor], Tensor], state: Tensor, steps: int) -> Model:
    step = compiled(step)

    def advance() -> None:
        value = state
        for _ in range(steps):
            value = step(value)
        state.copy_(value)

    return advance, state


def recall(_: Data, steps: int) -> Model:
    weights = torch.empty(RECALL_UNITS, RECALL_UNITS).uniform_(-0.5, 0.5)
    for first in range(0, RECALL_UNITS, RECALL_GROUP):
        weights[first : first + RECALL_GROUP, first : first + RECALL_GROUP] = 0

    def step(y: Tensor) -> Tensor:
        return (weights @ y).view(-1, RECALL_GROUP).softmax(-1).flatten()

    return iterated(step, torch.rand(RECALL_UNITS) * 2 / RECALL_GROUP, steps)


def integer(data: Data, steps: int) -> Model:
    weights = torch.as_tensor(data["weights"]).cuda().view(NEURONS, -1, 8)
    activity = torch.as_tensor(data["activity"][0]).cuda()[:, :, None]

    def step(charge: Tensor) -> Tensor:
        bits = (activity.int() >> (7 - torch.arange(8, dtype=torch.int32, device="cuda"))) & 1
        return charge + (bits * weights).sum((1, 2), dtype=torch.int32)

    return iterated(step, torch.zeros(NEURONS, dtype=torch.int32), steps)


def sides(padded: Tensor) -> Tensor:
    """Slices are fused with the rest of a step, which a convolution is not."""
    return padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:]


def cellular(data: Data, steps: int) -> Model:
    z = torch.as_tensor(data["z"]).cuda().view(SIDE, SIDE)

    def step(y: Tensor) -> Tensor:
        x = sides(torch.nn.functional.pad(y, (1, 1, 1, 1), value=-1.0)) + 2 * y + z
        return torch.where(x > 0, 1.0, -1.0)

    return iterated(step, torch.ones(SIDE, SIDE), steps)


def pulse(data: Data, steps: int) -> Model:
    image = torch.as_tensor(data["S"]).cuda().view(SIDE, SIDE)
    feeding, linking, threshold = (torch.full_like(image, value) for value in (0, 0, 1))

    def step(y: Tensor) -> Tensor:
        a = torch.nn.functional.pad(y, (1, 1, 1, 1))
        k = sides(a) + 0.707 * (a[:-2, :-2] + a[:-2, 2:] + a[2:, :-2] + a[2:, 2:])
        feeding.copy_(math.exp(-0.2) * feeding + 0.1 * k + image)
        linking.copy_(math.exp(-0.5) * linking + 0.2 * k)
        threshold.copy_(math.exp(-0.2) * threshold + 6 * y)
        return (feeding * (1 + 0.5 * linking) > threshold).float()

    return iterated(step, torch.zeros(SIDE, SIDE), steps)


MODELS = {model.__name__: model for model in (training, recall, integer, cellular, pulse)}


def waited(work: Callable[[], object]) -> None:
    work()
    torch.cuda.synchronize()


def start(name: str, data: Data, steps: int, _: str) -> Runner:
    advance, variable = MODELS[name](data, steps)
    graph, stream = torch.cuda.CUDAGraph(), torch.cuda.Stream()

    def capture() -> None:
        """The first pass compiles. Capturing then runs nothing, so no steps are added."""
        torch.cuda.synchronize()
        with torch.cuda.stream(stream):
            waited(advance)
        with torch.cuda.graph(graph, stream=stream):
            advance()

    first = iter([capture])
    return Runner(
        lambda: waited(next(first, graph.replay)),
        lambda: variable.cpu().numpy(),
        torch.cuda.get_device_name(),
    )


def probe() -> float:
    source, target = torch.ones(2, 2**30)
    copy = partial(target.copy_, source)
    return bandwidth(source.nbytes, partial(waited, source.sum), partial(waited, copy))


if __name__ == "__main__":
    torch.set_default_device("cuda")
    main(start, probe)
