"""Current sources."""

from typing import Any

import numpy as np
from pyNN.parameters import ParameterSpace, Sequence
from pyNN.standardmodels import electrodes

from ..builder import Builder
from ..results import Results
from ..simulation import Simulation
from .lems import component, fields, send
from .models import Model
from .populations import places
from .simulator import state

_WINDOW = "start:start:ms stop:stop:ms"


class Source(Model):
    parameter_space: Any

    def __init__(self, **parameters: Any) -> None:
        super().__init__(**parameters)
        self._values: dict[str, Any] = {}
        self._ids = np.zeros(0, int)
        self._name = f"source{len(state.sources)}"
        self.is_recorded = False
        self.rewind()
        self.set_native_parameters(self.native_parameters)
        state.sources.append(self)

    def rewind(self) -> None:
        self._samples = [np.zeros(0)]

    def set_native_parameters(self, parameters: Any) -> None:
        parameters.shape = (1,)
        parameters.evaluate(simplify=True)
        self._values = self._checked(self._values | parameters.as_dict())
        if state.live:
            self.start(state.live)

    def _checked(self, values: dict[str, Any]) -> dict[str, Any]:
        return values

    def get_native_parameters(self) -> Any:
        return ParameterSpace(self._values)

    def get_parameters(self) -> dict[str, Any]:
        return {name: getattr(value, "value", value) for name, value in self._values.items()}

    def inject_into(self, cells: Any) -> None:
        members = list(cells)
        if not all(parent.celltype.injectable for parent in {cell.parent for cell in members}):
            raise TypeError("a spike source takes no current")
        state.outdate("a new current")
        self._ids = np.append(self._ids, np.array(members, int))

    def record(self) -> None:
        state.outdate("recording a current")
        self.is_recorded = True

    def _settings(self) -> dict[str, Any]:
        """The values of its `table`."""
        return self._values

    def add_to(self, builder: Builder) -> None:
        builder.add_lems(component(self.tag, self.table, self._settings(), id=self._name))
        numbers, cells = places(self._ids)
        for number in np.unique(numbers):
            population = state.populations[number].name
            own = cells[numbers == number]
            builder.add_inputs(f"{self._name}_on_{population}", population, self._name, own)
        self._trace = ""
        if self.is_recorded and len(cells):
            self._trace = f"{state.populations[numbers[0]].name}[{cells[0]}]"
            self._trace += f"/synapses:{self._name}:0/i"
            builder.add_probe(self._trace)

    def start(self, simulation: Simulation) -> None:
        for name, value in self._settings().items() if len(self._ids) else ():
            send(simulation, self._name, self.table[name], value)

    def hold(self, simulation: Simulation, end: int) -> int:
        """Prepares a run, and gives the step up to which that holds."""
        return end

    def take(self, results: Results) -> None:
        if self._trace:
            self._samples.append(results[self._trace] * 1e9)

    def _get_data(self) -> tuple[Any, Any]:
        """PyNN has a current at the start of the step in which it flows. The last is repeated."""
        samples = np.concatenate(self._samples)
        return np.arange(len(samples)) * state.dt, np.append(samples[1:], samples[-1:])


class DCSource(Source, electrodes.DCSource):
    tag, table = "windowCurrent", fields(_WINDOW, "amplitude:amplitude:nA")


class ACSource(Source, electrodes.ACSource):
    tag = "sineCurrent"
    table = DCSource.table | fields("offset:offset:nA frequency:frequency:Hz phase:phase")

    def _settings(self) -> dict[str, Any]:
        return self._values | {"phase": np.radians(self._values["phase"])}


class NoisyCurrentSource(Source, electrodes.NoisyCurrentSource):
    tag, table = "heldNoiseCurrent", fields(_WINDOW, "mean:amplitude:nA stdev:sd:nA dt:interval:ms")


class StepCurrentSource(Source, electrodes.StepCurrentSource):
    """A run pauses at each of its times, for the amplitude to be set."""

    tag, table = DCSource.tag, DCSource.table

    def _checked(self, values: dict[str, Any]) -> dict[str, Any]:
        times, amplitudes = (np.ravel(values[name].value) for name in ("times", "amplitudes"))
        if np.any(times < 0) or np.any(np.diff(times) <= 0) or len(times) != len(amplitudes):
            raise ValueError("the times must rise from 0 on, and each must have an amplitude")
        steps = np.rint(times / state.dt)
        is_last = np.diff(steps, append=np.inf) > 0
        self._steps = steps[is_last]
        return {
            "times": Sequence(self._steps * state.dt),
            "amplitudes": Sequence(amplitudes[is_last]),
        }

    def _settings(self) -> dict[str, Any]:
        passed = np.searchsorted(self._steps, state.step, "right")
        amplitude = self._values["amplitudes"].value[passed - 1] if passed else 0
        return {"start": 0, "stop": 1e12, "amplitude": amplitude}

    def hold(self, simulation: Simulation, end: int) -> int:
        passed = np.searchsorted(self._steps, state.step, "right")
        if len(self._ids) and passed and self._steps[passed - 1] == state.step:
            send(simulation, self._name, self.table["amplitude"], self._settings()["amplitude"])
        return int(min([end, *self._steps[passed : passed + 1]]))
