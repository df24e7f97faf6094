"""A model in the library, and the steps that are queued for it."""

import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_size_t
from time import perf_counter
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arrays import Reals, indices, reals
from ..library import Handle, c, text
from ..options import make_options
from ..progress import watch

# Fewer steps than this are not worth watching for Ctrl-C.
_BRIEF_STEPS = 16


class Runtime:
    """Whatever reads or writes first runs the steps that are queued."""

    def __init__(self, description: str, **options: Any) -> None:
        settings = make_options(options)
        self.handle = Handle.made_by(c.genn_load, c.genn_free, text(description), settings.pointer)
        self.steps = 0
        self.seconds: defaultdict[str, float] = defaultdict(float)
        self._done = 0

    @contextmanager
    def timed(self, name: str) -> Iterator[None]:
        start = perf_counter()
        yield
        self.seconds[name] += perf_counter() - start

    @property
    def caught_up(self) -> Any:
        pointer, steps = self.handle.pointer, min(self.steps, 2**32 - 1)
        if steps > self._done:
            start = perf_counter()
            if steps - self._done < _BRIEF_STEPS:
                c.genn_run(pointer, steps, None, None)
            else:
                watch(lambda callback: c.genn_run(pointer, steps, callback, None), False)
            self.seconds["steps"] += perf_counter() - start
            self._done = steps
        return pointer

    @property
    def device(self) -> str:
        return os.fsdecode(c.genn_device(self.handle.pointer))

    def shape(self, path: str) -> tuple[int, ...]:
        """Batches, slots and elements."""
        sizes = (c_size_t * 3)()
        c.genn_shape(self.handle.pointer, text(path), sizes)
        return tuple(sizes)

    def read(self, path: str, count: int) -> Reals:
        values = np.empty(count)
        c.genn_read(self.caught_up, text(path), values.ctypes.data, count)
        return values

    def write(self, path: str, values: ArrayLike) -> None:
        array = reals(values)
        c.genn_write(self.caught_up, text(path), array.ctypes.data, array.size)

    def connect(self, path: str, sources: ArrayLike, targets: ArrayLike) -> None:
        first = indices(sources)
        second = indices(targets, first.size)
        c.genn_connect(self.caught_up, text(path), first.ctypes, second.ctypes, first.size)

    def update(self, group: str) -> None:
        pointer = self.caught_up
        with self.timed(f"update {group}"):
            c.genn_update(pointer, text(group))

    def events(self, path: str) -> NDArray[np.uint32]:
        """The cells and the steps of those that have been taken."""
        pointer = self.handle.pointer
        both = np.empty((2, c.genn_events(pointer, text(path), None, None)), np.uint32)
        c.genn_events(pointer, text(path), both[0].ctypes, both[1].ctypes)
        return both

    def write_nwb(self, **options: Any) -> None:
        settings = make_options(options)
        c.genn_write_nwb(self.handle.pointer, settings.pointer)
