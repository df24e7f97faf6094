"""Projections. One stays a rule, drawn on the device, until its connections are asked for."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from pyNN import common, connectors
from pyNN.space import Space

from ..builder import Builder
from ..library import UnsupportedError
from ..simulation import Simulation
from . import simulator
from .lems import component, is_uniform, send
from .models import StaticSynapse, STDPMechanism, Synapse
from .populations import Population, places
from .rules import Rule, rule_for
from .simulator import state

ENDS = ("presynaptic_index", "postsynaptic_index")


class Connection(common.Connection):
    """Its attributes are a row of its projection's columns."""

    def __init__(self, projection: "Projection", index: int) -> None:
        self.__dict__.update(_projection=projection, _index=index)

    def __getattr__(self, name: str) -> Any:
        if name not in self._projection.columns:
            raise AttributeError(name)
        return self._projection.column(name)[self._index].item()

    def __setattr__(self, name: str, value: float) -> None:
        values = self._projection.column(name).copy()
        values[self._index] = value
        self._projection.replace(name, values)

    def as_tuple(self, *names: str) -> tuple[Any, ...]:
        return tuple(getattr(self, name) for name in names)


class Piece(NamedTuple):
    """The connections between one pair of whole populations."""

    name: str
    pre: Population
    post: Population
    rows: Any


class Projection(common.Projection):
    _simulator = simulator
    _static_synapse_class = StaticSynapse

    def __init__(
        self,
        presynaptic_population: Any,
        postsynaptic_population: Any,
        connector: Any,
        synapse_type: Any = None,
        source: str | None = None,
        receptor_type: str | None = None,
        space: Any = None,
        label: str | None = None,
    ) -> None:
        ends = presynaptic_population, postsynaptic_population
        space = space or Space()
        super().__init__(*ends, connector, synapse_type, source, receptor_type, space, label)
        if not isinstance(self.synapse_type, Synapse):
            raise UnsupportedError(f"{type(synapse_type).__name__} is not a synapse of clsnn.pynn")
        state.outdate("a new projection")
        self._name = f"projection{len(state.projections)}"
        self._rule: Rule | None = None
        self._columns: dict[str, Any] = {}
        self._pieces: list[Piece] = []
        self._connect(connector)
        state.projections.append(self)

    def _connect(self, connector: Any) -> None:
        space = connector._parameters_from_synapse_type(self)
        self._ids = np.array(self.pre.all_cells, int), np.array(self.post.all_cells, int)
        is_recurrent = np.array_equal(*self._ids)
        overlaps = not is_recurrent and np.intersect1d(*self._ids).size > 0
        skips_self = overlaps and not getattr(connector, "allow_self_connections", True)
        rule = None if skips_self else rule_for(connector, space, is_recurrent)
        if rule and {*rule.uniform, *rule.drawn} == set(space.keys()):
            self._adopt(rule)
            return
        self._batches = [{name: np.zeros(0, int) for name in (*ENDS, *space.keys())}]
        if rule:
            self._fill_in(rule.draw(*self.shape))
        else:
            connector.connect(self)
        for name in self._batches[0]:
            values = np.concatenate([batch[name] for batch in self._batches])
            self._columns[name] = values if name in ENDS else values.astype(float)
        del self._batches

    def _adopt(self, rule: Rule) -> None:
        for name, check in self.synapse_type.parameter_checks.items():
            if self._connector.safe and name in rule.uniform:
                check(rule.uniform[name], self)
        self._rule = rule
        # A rule needs whole populations, and the lag of a plastic synapse depends on its delay.
        is_whole = all(isinstance(end, Population) for end in (self.pre, self.post))
        if not is_whole or (self._learns and "delay" in rule.drawn):
            self._columns, self._rule = self.columns, None
        if self._connector.callback:
            self._connector.callback(1.0)

    def _fill_in(self, drawn: dict[str, Any]) -> None:
        """Has PyNN work out the values for these connections."""
        sources, targets = (drawn[name] for name in ENDS)
        ends = np.cumsum(np.bincount(targets, minlength=self.post.size))[:-1]
        by_target = np.split(sources[np.argsort(targets, kind="stable")], ends)
        filler = connectors.MapConnector(None, self._connector.safe, self._connector.callback)
        filler._standard_connect(self, lambda mask=None: by_target)

    def _convergent_connect(
        self, sources: Any, target: int, location_selector: Any = None, **values: Any
    ) -> None:
        if location_selector is not None:
            raise UnsupportedError("clsnn.pynn has no cells with compartments")
        batch = {**dict(zip(ENDS, (sources, target), strict=True)), **values}
        count = np.size(sources)
        self._batches.append({n: np.broadcast_to(np.ravel(v), count) for n, v in batch.items()})

    @property
    def columns(self) -> dict[str, Any]:
        """The ends and the parameters, each with a value for every connection."""
        if self._rule and not self._columns:
            drawn = self._rule.draw(*self.shape)
            count = len(drawn[ENDS[0]])
            self._columns = drawn | {n: np.full(count, v) for n, v in self._rule.uniform.items()}
        return self._columns

    @property
    def _learns(self) -> bool:
        return isinstance(self.synapse_type, STDPMechanism)

    def column(self, name: str) -> Any:
        values = self.columns[name]
        if name == "weight" and self._learns and state.live:
            values = values.copy()
            for piece in self._pieces:
                values[piece.rows] = state.live.get(f"{piece.name}/weight")
        return values

    def replace(self, name: str, values: Any) -> None:
        if name == "delay" or not state.live:
            state.outdate("a new delay")
        columns = self.columns | {name: values}
        for piece in self._pieces:
            if state.live and name == "weight":
                state.live.set(f"{piece.name}/weight", values[piece.rows])
            elif state.live:
                self._send_settings(state.live, piece, columns, is_new=False)
        self._columns, self._rule = columns, None

    def keep_learned(self) -> bool:
        """What has been learned outlasts a reset."""
        if self._learns and state.live:
            self._columns, self._rule = self.columns | {"weight": self.column("weight")}, None
        return self._learns

    def delay_range(self) -> list[float]:
        if self._rule and "delay" in self._rule.uniform:
            return [self._rule.uniform["delay"]]
        delays = self.columns["delay"]
        return [delays.min(), delays.max()] if len(delays) else []

    def __len__(self) -> int:
        return len(self.columns[ENDS[0]])

    def __getitem__(self, index: int) -> Connection:
        return Connection(self, range(len(self))[index])

    @property
    def connections(self) -> Iterator[Connection]:
        return (self[index] for index in range(len(self)))

    def _get_attributes_as_list(self, names: list[str]) -> list[tuple[Any, ...]]:
        return list(zip(*(self.column(name).tolist() for name in names), strict=True))

    def _get_attributes_as_arrays(
        self, names: list[str], multiple_synapses: str = "sum"
    ) -> list[Any]:
        sources, targets = (self.columns[name] for name in ENDS)
        pairs = sources * self.post.size + targets
        order = np.argsort(pairs, kind="stable")[:: -1 if multiple_synapses == "last" else 1]
        firsts = np.flatnonzero(np.diff(pairs[order], prepend=-1))
        join = {"sum": np.add, "min": np.minimum, "max": np.maximum}.get(multiple_synapses)
        matrices = [np.full(self.shape, np.nan) for _ in names]
        for name, matrix in zip(names, matrices if len(pairs) else (), strict=False):
            values = self.column(name)[order]
            matrix.flat[pairs[order][firsts]] = (
                join.reduceat(values, firsts) if join else values[firsts]
            )
        return matrices

    def _value_list_to_array(self, attributes: dict[str, Any]) -> Any:
        """PyNN would make a matrix of all pairs even for a plain number."""
        has_list = any(isinstance(value, list | np.ndarray) for value in attributes.values())
        return super()._value_list_to_array(attributes) if has_list else attributes

    def _set_attributes(self, parameter_space: Any) -> None:
        sources, targets = (self.columns[name] for name in ENDS)
        order = np.argsort(targets, kind="stable")
        by_target = np.split(order, np.flatnonzero(np.diff(targets[order])) + 1)
        for name, given in parameter_space.items():
            values = np.empty(len(sources))
            if given.is_homogeneous:
                values[:] = given.evaluate(simplify=True)
            for rows in by_target if len(sources) and not given.is_homogeneous else ():
                values[rows] = np.ravel(given[sources[rows], int(targets[rows[0]])])
            self.replace(name, values)

    def _split(self) -> list[Piece]:
        if self._rule:
            return [Piece(self._name, self.pre, self.post, slice(None))]
        pre, post = (self._places(side)[0] for side in (0, 1))
        pairs = pre * len(state.populations) + post
        return [
            Piece(
                f"{self._name}_{pair}",
                state.populations[pair // len(state.populations)],
                state.populations[pair % len(state.populations)],
                np.flatnonzero(pairs == pair),
            )
            for pair in np.flatnonzero(np.bincount(pairs))
        ]

    def _places(self, side: int) -> tuple[Any, Any]:
        numbers, cells = places(self._ids[side])
        return numbers[self._columns[ENDS[side]]], cells[self._columns[ENDS[side]]]

    def learning_names(self) -> list[str]:
        return [piece.name for piece in self._split()] if self._learns else []

    def _values_of(self, piece: Piece, columns: dict[str, Any]) -> Any:
        return self.synapse_type.settings({n: v[piece.rows] for n, v in columns.items()})

    def _add_synapse(self, builder: Builder, piece: Piece) -> str:
        model, receptor = self.synapse_type, f"{self.receptor_type}_{piece.post.celltype.shape}"
        if not model.tag:
            return receptor
        rule = self._rule
        values = model.settings(rule.uniform) if rule else self._values_of(piece, self._columns)
        name = f"{piece.name}_synapse"
        builder.add_lems(component(model.tag, model.table, values, id=name, synapse=receptor))
        return name

    def add_to(self, builder: Builder) -> None:
        self._pieces = self._split()
        for piece in self._pieces:
            names = piece.name, piece.pre.name, piece.post.name, self._add_synapse(builder, piece)
            if self._rule:
                self._rule.add_to(builder, *names)
                continue
            sources, targets = (self._places(side)[1][piece.rows] for side in (0, 1))
            weights, delays = (self._columns[name][piece.rows] for name in ("weight", "delay"))
            delays = np.maximum(delays, state.dt) * 1e-3
            builder.add_connections(*names, sources, targets, weights, delays)

    def _send_settings(
        self, simulation: Simulation, piece: Piece, columns: dict[str, Any], is_new: bool
    ) -> None:
        values = self._values_of(piece, columns)
        for name, field in self.synapse_type.table.items():
            if not (is_new and is_uniform(values[name])):
                send(simulation, f"{piece.name}_synapse", field, values[name])

    def start(self, simulation: Simulation) -> None:
        for piece in () if self._rule else self._pieces:
            self._send_settings(simulation, piece, self._columns, is_new=True)
