"""What the groups of a model share with it: its runtime, and the events that were last pulled."""

from collections.abc import Iterator

import numpy as np

from ..library import ArgumentError, c
from .runtime import Runtime
from .variables import Array


class Recorder:
    def __init__(self) -> None:
        self.loaded: Runtime | None = None
        self.capacity = 0
        self._pulled: tuple[int, float, int] | None = None

    @property
    def runtime(self) -> Runtime:
        if self.loaded is None:
            raise ArgumentError("the model has not been loaded")
        return self.loaded

    def attach(self, runtime: Runtime | None, capacity: int = 0) -> None:
        self.loaded, self.capacity, self._pulled = runtime, capacity, None

    def pull(self, timestep: int, dt: float, batches: int) -> None:
        c.genn_take_events(self.runtime.caught_up)
        self._pulled = timestep - min(self.capacity, self.runtime.steps), dt, batches

    def events(self, path: str, size: int) -> Iterator[tuple[Array, Array]]:
        """By batch, in order of time and then of neuron."""
        if self._pulled is None:
            raise ArgumentError("call pull_recording_buffers_from_device() first")
        first, dt, batches = self._pulled
        cells, steps = self.runtime.events(path).astype(np.int64)
        keys = np.sort((cells // size * self.capacity + steps) * size + cells % size)
        starts = np.arange(batches) * self.capacity * size
        for batch in np.split(keys, np.searchsorted(keys, starts[1:])):
            steps = first + batch // size % max(self.capacity, 1)
            yield steps[steps >= 0] * dt, (batch % size)[steps >= 0].astype(np.int32)
