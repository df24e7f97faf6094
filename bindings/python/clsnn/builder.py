"""Builds a model from arrays and pieces of LEMS."""

from ctypes import byref, c_void_p
from math import nan
from typing import Any

from numpy.typing import ArrayLike

from .arrays import indices, reals
from .library import Handle, c, text
from .options import make_options, take_deferred
from .simulation import Simulation


class Builder:
    """It takes the options of a Simulation. A cell is its position in its population."""

    def __init__(self, **options: Any) -> None:
        self._deferred = take_deferred(options)
        settings = make_options(options)
        self._handle = Handle.made_by(c.builder_new, c.builder_free, settings.pointer)

    def add_lems(self, xml: str) -> None:
        """Types, components and includes, with no root element."""
        c.add_lems(self._handle.pointer, text(xml))

    def add_population(self, name: str, component: str, size: int) -> None:
        c.add_population(self._handle.pointer, text(name), text(component), size)

    def add_connections(
        self,
        name: str,
        pre: str,
        post: str,
        synapse: str,
        sources: ArrayLike,
        targets: ArrayLike,
        weights: ArrayLike = 1,
        delays: ArrayLike = 0,
    ) -> None:
        first = indices(sources)
        count = first.size
        columns = first, indices(targets, count), reals(weights, count), reals(delays, count)
        names = map(text, (name, pre, post, synapse))
        c.add_connections(self._handle.pointer, *names, *(one.ctypes for one in columns), count)

    def add_rule(
        self,
        name: str,
        pre: str,
        post: str,
        synapse: str,
        rule: str,
        weight: float = nan,
        delay: float = nan,
    ) -> None:
        """`rule` is what a <ruleProjection> holds: the rule, and any distributions."""
        texts = map(text, (name, pre, post, synapse, rule))
        c.add_rule(self._handle.pointer, *texts, weight, delay)

    def add_inputs(
        self, name: str, population: str, component: str, cells: ArrayLike | None = None
    ) -> None:
        """Without `cells`, every cell gets one."""
        array = None if cells is None else indices(cells)
        listed = (None, 0) if array is None else (array.ctypes, array.size)
        c.add_inputs(self._handle.pointer, *map(text, (name, population, component)), *listed)

    def add_probe(self, path: str) -> None:
        c.add_probe(self._handle.pointer, text(path))

    def finish(self) -> Simulation:
        """Checks the model, and uses up the builder."""
        builder, simulation = self._handle.pointer, c_void_p()
        self._handle.close.detach()
        c.builder_finish(builder, byref(simulation))
        handle = Handle(simulation.value, c.free)
        return Simulation.__new__(Simulation)._adopt(handle, self._deferred)
