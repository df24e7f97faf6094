"""A loaded model, to run and to change between runs."""

import io
import os
from ctypes import byref, c_char_p, c_size_t, c_void_p
from enum import IntEnum
from functools import cached_property
from threading import Lock
from typing import Any, Protocol, Self, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import Reals, indices, reals, view
from .library import ArgumentError, Handle, PathVisitor, c, text
from .options import Deferred, make_options, take_deferred
from .progress import Progress, watch
from .results import Layout, Results

# These follow clsnn_number and clsnn_text.
Number = IntEnum(
    "Number",
    "duration dt record_interval cells compartments synapses spikes device_bytes load_seconds "
    "compile_seconds build_seconds run_seconds write_seconds time first_row_time variants "
    "start_time ranks exchanges exchange_seconds rank_cores",
    start=0,
)
_TEXTS = ("device", "precision", "method", "seed")


@runtime_checkable
class NeuroMLDocument(Protocol):
    """As libNeuroML has it."""

    def export(self, outfile: Any, level: int, *, name_: str) -> None: ...


Model = str | os.PathLike[str] | NeuroMLDocument


class Simulation:
    """The options are those of the command, with `_` for `-`. A time may be in seconds."""

    def __init__(self, model: Model, **options: Any) -> None:
        deferred = take_deferred(options)
        settings = make_options(options)
        if isinstance(model, NeuroMLDocument):
            xml = io.StringIO()
            model.export(xml, 0, name_="neuroml")
            source = (c.load_text, c.free, b"<document>", text(xml.getvalue()))
        else:
            source = (c.load, c.free, text(model))  # type: ignore[assignment]
        self._adopt(Handle.made_by(*source, settings.pointer), deferred)

    @classmethod
    def from_text(cls, xml: str, name: str = "<text>", **options: Any) -> Self:
        """Messages and includes take the text for the file `name`."""
        deferred = take_deferred(options)
        settings = make_options(options)
        handle = Handle.made_by(c.load_text, c.free, text(name), text(xml), settings.pointer)
        return cls.__new__(cls)._adopt(handle, deferred)

    def _adopt(self, handle: Handle, deferred: Deferred) -> Self:
        self._handle = handle
        self._running = Lock()
        if cores := int(self._number(Number.rank_cores)):
            # PoCL would wake a thread for each core of the host in every rank.
            os.environ.setdefault("POCL_MAX_PTHREAD_COUNT", str(cores))
        for path, values in deferred.numbers.items():
            self.set(path, values)
        if deferred.resume is not None:
            self.resume(deferred.resume)
        return self

    @property
    def _pointer(self) -> c_void_p:
        if self._running.locked():
            raise ArgumentError("the simulation is running")
        return self._handle.pointer

    def close(self) -> None:
        """Frees the device at once."""
        if self._handle.close.alive and self._pointer:
            self._handle.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def run(self, progress: Progress = None) -> Results:
        """Simulates to the end of the duration.

        `progress` is told the fraction done. By default a terminal or a notebook gets a bar.
        """
        return self._step(c.run, progress)

    def advance(self, seconds: float, progress: Progress = None) -> Results:
        """Simulates so much more, and gives what was recorded in that time."""
        return self._step(c.advance, progress, seconds)

    def _step(self, function: Any, progress: Progress, *arguments: float) -> Results:
        pointer = self._pointer
        with self._running:
            watch(lambda callback: function(pointer, *arguments, callback, None), progress)
        return self.results()

    def results(self) -> Results:
        """Of the latest run, also if it was interrupted. A run to a file keeps none."""
        return Results(self._pointer, self._layout, self._number(Number.first_row_time))

    def reset(self, trial: int = 0) -> None:
        """Goes back to time 0. Each trial has its own random numbers, on the same connections."""
        c.reset(self._pointer, trial)

    def checkpoint(self, path: str | os.PathLike[str]) -> None:
        """Saves the present state."""
        c.checkpoint(self._pointer, text(path))

    def resume(self, path: str | os.PathLike[str]) -> None:
        """Goes from time 0 to a checkpoint of the same model, with the same parameters set."""
        c.resume(self._pointer, text(path))

    def get(self, path: str) -> Reals:
        count = c_size_t()
        c.count(self._pointer, text(path), byref(count))
        values = np.empty(count.value)
        c.get(self._pointer, text(path), values.ctypes, values.size)
        return values

    def set(self, path: str, values: ArrayLike) -> None:
        """One value for all that the path names, or one for each."""
        array = reals(values)
        c.set(self._pointer, text(path), array.ctypes, array.size)

    def inject_spikes(self, population: str, cells: ArrayLike, times: ArrayLike) -> None:
        """Gives a population of spikeArrays these spikes, in place of those that it had."""
        which = indices(cells)
        when = reals(times, which.size)
        c.inject_spikes(self._pointer, text(population), which.ctypes, when.ctypes, when.size)

    def inject_currents(self, population: str, amperes: ArrayLike) -> None:
        """Holds a current into each cell. The first call for a population is at time 0."""
        array = reals(amperes)
        c.inject_currents(self._pointer, text(population), array.ctypes, array.size)

    def _number(self, which: int) -> float:
        return float(c.get_number(self._pointer, which))

    @property
    def time(self) -> float:
        return self._number(Number.time)

    @property
    def facts(self) -> dict[str, float | str]:
        """The model's size and settings, and the seconds that each stage has taken."""
        texts = {name: os.fsdecode(c.get_text(self._pointer, i)) for i, name in enumerate(_TEXTS)}
        return {**{which.name: self._number(which) for which in Number}, **texts}

    @property
    def notices(self) -> list[str]:
        """What was assumed or left unused in loading."""
        count = c.notice_count(self._pointer)
        return [os.fsdecode(c.notice(self._pointer, i)) for i in range(count)]

    @cached_property
    def populations(self) -> dict[str, int]:
        """Their sizes, by id."""
        pointer = self._pointer
        return {
            os.fsdecode(c.population_id(pointer, i)): c.population_size(pointer, i)
            for i in range(c.population_count(pointer))
        }

    def ids(self, population: str) -> NDArray[np.uint32]:
        """The ids by which the model knows a population's cells."""
        size = self.populations[population]
        address = c.population_ids(self._pointer, list(self.populations).index(population))
        return view(address, (size,), "u4", None).copy() if address else np.arange(size, dtype="u4")

    @property
    def rates(self) -> dict[str, float]:
        """Mean spikes per cell and second since time 0 or the checkpoint, by population."""
        return {
            name: c.population_rate(self._pointer, i) for i, name in enumerate(self.populations)
        }

    def list_paths(self) -> dict[str, str]:
        """The unit of each path that can be recorded."""
        units: dict[str, str] = {}
        visit = PathVisitor(lambda path, unit, _: units.update({path.decode(): unit.decode()}))
        c.list_paths(self._pointer, visit, None)
        return units

    def kernel_source(self) -> str:
        source = c_char_p()
        c.kernel_source(self._pointer, byref(source))
        return (source.value or b"").decode()

    @cached_property
    def _layout(self) -> Layout:
        pointer, variants = self._pointer, int(self._number(Number.variants))
        count = c.trace_count(pointer) // variants
        columns = {os.fsdecode(c.trace_path(pointer, i)): i for i in range(count)}
        interval = self._number(Number.record_interval)
        return Layout(columns, self.populations, interval, variants, self._sweep(variants))

    def _sweep(self, variants: int) -> dict[str, NDArray[Any]]:
        table: dict[str, NDArray[Any]] = {}
        values = c_void_p()
        while path := c.swept_path(self._pointer, len(table), byref(values)):
            table[os.fsdecode(path)] = view(values.value, (variants,), np.float64, None).copy()
        if seeds := c.variant_seeds(self._pointer):
            table["seed"] = view(seeds, (variants,), np.uint64, None).copy()
        return table


def run(model: Model, progress: Progress = None, **options: Any) -> Results:
    """Runs a model file, or a libNeuroML document, once."""
    with Simulation(model, **options) as simulation:
        return simulation.run(progress)
