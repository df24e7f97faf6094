"""What a run has recorded, as views of the library's memory."""

from collections.abc import Iterable, Iterator, Mapping
from ctypes import byref, c_void_p
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Reals, view
from .library import Handle, c


@dataclass(frozen=True)
class Spikes:
    """A population's spikes. `spikes[i]` is the times of its cell at position i."""

    times: Reals
    """Of all cells, one cell after the other."""
    starts: NDArray[np.int64]
    """Where each cell's begin in `times`, and where the last end."""

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, cell: int) -> Reals:
        cell = range(len(self))[cell]
        return self.times[self.starts[cell] : self.starts[cell + 1]]

    def __iter__(self) -> Iterator[Reals]:
        return (self[cell] for cell in range(len(self)))

    @property
    def counts(self) -> NDArray[np.int64]:
        return np.diff(self.starts)

    @property
    def cells(self) -> NDArray[np.int64]:
        """The cell of each of `times`."""
        return np.repeat(np.arange(len(self)), self.counts)


@dataclass(frozen=True)
class Layout:
    """What all the runs of a simulation record."""

    columns: Mapping[str, int]
    populations: Mapping[str, int]
    interval: float
    variants: int
    sweep: Mapping[str, NDArray[Any]]


class Results:
    """One run's recordings. They outlive later runs, and their simulation.

    `results[path]` is a trace. With variants it has a column for each.
    """

    def __init__(self, simulation: c_void_p, layout: Layout, first_time: float) -> None:
        self._memory = Handle(c.results_keep(simulation), c.results_free)
        self._layout = layout
        self._first_time = first_time
        self._values, self._times = c_void_p(), c_void_p()
        self._rows: int = c.trace_values(simulation, byref(self._values))
        self._starts: dict[str, tuple[int, int]] = {}
        for index, name in enumerate(layout.populations):
            times = c_void_p()
            if first := c.spike_starts(simulation, index, 0, byref(times)):
                last = c.spike_starts(simulation, index, layout.variants - 1, byref(self._times))
                self._starts[name] = first, (last - first) // 8 // max(layout.variants - 1, 1)

    @cached_property
    def times(self) -> Reals:
        """Of the rows of the traces."""
        return self._first_time + np.arange(self._rows, dtype=np.float64) * self._layout.interval

    @property
    def paths(self) -> list[str]:
        return list(self._layout.columns)

    @property
    def sweep(self) -> Mapping[str, NDArray[Any]]:
        """The `seed` and each swept path, by variant. It is empty without variants."""
        return self._layout.sweep

    @cached_property
    def values(self) -> Reals:
        """All traces: by time, by variant if there are any, and by path."""
        variants = (self._layout.variants,) if self.sweep else ()
        shape = (self._rows, *variants, len(self._layout.columns))
        return view(self._values.value, shape, np.float64, self._memory)

    def __getitem__(self, path: str) -> Reals:
        return self.values[..., self._layout.columns[path]]

    def select(self, paths: Iterable[str]) -> Reals:
        """A copy of some traces, by time and path."""
        return self.values[..., [self._layout.columns[path] for path in paths]]

    @cached_property
    def spikes(self) -> dict[str, Spikes]:
        """By population, of the first variant."""
        return self.spikes_of(0)

    def spikes_of(self, variant: int) -> dict[str, Spikes]:
        variant = range(self._layout.variants)[variant]
        spikes = {}
        for name, (first, stride) in self._starts.items():
            size = self._layout.populations[name]
            starts = view(first + 8 * stride * variant, (size + 1,), np.int64, self._memory)
            times = view(self._times.value, (int(starts[-1]),), np.float64, self._memory)
            spikes[name] = Spikes(times[starts[0] :], starts - starts[0])
        return spikes
