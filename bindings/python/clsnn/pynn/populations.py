"""Populations, which hold their cells' parameters and start values as arrays."""

from typing import Any

import numpy as np
from pyNN import common, errors
from pyNN.parameters import ParameterSpace, simplify

from ..builder import Builder
from ..library import UnsupportedError
from ..simulation import Simulation
from . import simulator
from .lems import component, is_uniform, send
from .models import Model
from .recording import Recorder
from .simulator import state


class Assembly(common.Assembly):
    _simulator = simulator


class _Cells:
    """What a population and its views share. `_place` is the population and their cells in it."""

    _simulator = simulator
    _assembly_class = Assembly
    _place: tuple["Population", Any]
    size: int

    def _get_view(self, selector: Any, label: str | None = None) -> "PopulationView":
        return PopulationView(self, selector, label)

    def _get_parameters(self, *names: str) -> Any:
        whole, cells = self._place
        known = [name for name in names if name in whole.parameters]
        values = {name: simplify(whole.parameters[name][cells].copy()) for name in known}
        return ParameterSpace(values, whole.celltype.get_schema(), (self.size,))

    def _set_parameters(self, parameter_space: Any) -> None:
        whole, cells = self._place
        parameter_space.evaluate(simplify=False)
        for name, values in parameter_space.items():
            if name == "spike_times":
                _check_trains(values)
            whole.parameters[name][cells] = values
            whole.changed.add(name)
            if state.live:
                whole.send_parameter(state.live, name)

    def _set_initial_value_array(self, variable: str, initial_values: Any) -> None:
        whole, cells = self._place
        table = whole.celltype.table
        if variable not in table or variable in whole.parameters:
            known = list(whole.celltype.default_initial_values)
            raise errors.NonExistentParameterError(variable, type(whole.celltype).__name__, known)
        values = initial_values.evaluate(simplify=False)
        whole.starts.setdefault(variable, np.zeros(whole.size))[cells] = values
        if state.live:
            field = table[variable]
            now = state.live.get(f"{whole.path}/{field.name}") / field.scale
            now[cells] = values
            send(state.live, whole.path, field, now)


def _check_trains(trains: Any) -> None:
    if any(np.any(np.diff(train.value) < 0) for train in np.ravel(trains)):
        raise errors.InvalidParameterValueError("spike times must be in increasing order")


class PopulationView(_Cells, common.PopulationView):
    @property
    def _place(self) -> tuple["Population", Any]:  # type: ignore[override]
        return self.grandparent, self.index_in_grandparent(slice(None))

    @property
    def initial_values(self) -> dict[str, Any]:
        """They are kept by the whole population."""
        return {}


class Population(_Cells, common.Population):
    _recorder_class = Recorder

    def _create_cells(self) -> None:
        state.recorders.discard(self.recorder)  # a refused population must leave nothing behind
        if not isinstance(self.celltype, Model):
            raise UnsupportedError(f"{type(self.celltype).__name__} is not a cell of clsnn.pynn")
        state.outdate("a new population")
        self.all_cells = np.empty(self.size, object)
        for index in range(self.size):
            self.all_cells[index] = cell = simulator.ID(state.id_counter + index)
            cell.__dict__["parent"] = self
        self._mask_local = np.ones(self.size, bool)
        self._place = self, slice(None)
        space = self.celltype.native_parameters
        space.shape = (self.size,)
        space.evaluate(simplify=False)
        self.parameters = {name: np.array(np.ravel(values)) for name, values in space.items()}
        _check_trains(self.parameters.get("spike_times", ()))
        self.starts: dict[str, Any] = {}
        self.changed: set[str] = set()
        self.name = f"population{len(state.populations)}"
        self.path = f"{self.name}[*]"
        state.id_counter += self.size
        state.populations.append(self)
        state.recorders.add(self.recorder)

    def _set_cell_initial_value(self, id: Any, variable: str, value: float) -> None:
        id.as_view().initialize(**{variable: value})

    def _get_cell_initial_value(self, id: Any, variable: str) -> float:
        return float(self.starts[variable][self.id_to_index(id)])

    def add_to(self, builder: Builder) -> None:
        model, name = self.celltype, f"{self.name}_cell"
        builder.add_lems(component(model.tag, model.table, self.parameters, id=name, **model.fixed))
        builder.add_population(self.name, name, self.size)
        for path in self.recorder.probes():
            builder.add_probe(path)
        self.changed = {
            name
            for name, values in self.parameters.items()
            if name in model.table and not is_uniform(values)
        }

    def start(self, simulation: Simulation) -> None:
        for name in self.changed | ({"spike_times"} & self.parameters.keys()):
            self.send_parameter(simulation, name)
        self.changed.clear()
        for name, values in self.starts.items():
            send(simulation, self.path, self.celltype.table[name], values)

    def send_parameter(self, simulation: Simulation, name: str) -> None:
        if name != "spike_times":
            send(simulation, self.path, self.celltype.table[name], self.parameters[name])
            return
        trains = [np.ravel(train.value) for train in self.parameters[name]]
        cells = np.repeat(np.arange(self.size), [len(train) for train in trains])
        times = np.concatenate(trains)
        to_come = times > state.t + 1e-6 * state.dt if state.step else times >= 0
        simulation.inject_spikes(self.name, cells[to_come], times[to_come] * 1e-3)


def places(ids: Any) -> tuple[Any, Any]:
    """For cells' ids: the numbers of their populations, and their positions there."""
    firsts = np.array([one.first_id for one in state.populations], np.int64)
    numbers = np.searchsorted(firsts, ids, "right") - 1
    return numbers, ids - firsts[numbers]
