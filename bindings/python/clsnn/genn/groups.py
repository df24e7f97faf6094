"""Populations, current sources and custom updates."""

from collections.abc import Iterator
from typing import Any

from ..library import ArgumentError
from .enums import VarLocation
from .pieces import Json, Piece
from .uses import Use
from .variables import Array, SparseVariable, Variable

Recorded = list[tuple[Array, Array]]


class Group:
    def __init__(
        self, model: Any, kind: str, name: str, use: Use, variable: Any = Variable
    ) -> None:
        self.name, self.path, self.precisions = name, f"{kind} '{name}'", model.precisions
        self.model, self.params = use.snippet, use.params
        self._recorder = model.recorder
        self.piece = Piece(self, self.path, use, variable)
        self.pieces = [self.piece]
        self.vars, self.extra_global_params = self.piece.arrays["vars"], self.piece.arrays["egps"]
        self.pre_vars, self.post_vars = (
            self.piece.arrays["pre_vars"],
            self.piece.arrays["post_vars"],
        )

    def variables(self) -> Iterator[Variable]:
        for piece in self.pieces:
            yield from piece.variables()

    def set_param_dynamic(self, param_name: str, dynamic: bool = True) -> None:
        self.piece.set_dynamic(param_name, dynamic)

    def set_dynamic_param_value(self, name: str, value: float) -> None:
        paths = [piece.path_of("params", name) for piece in self.pieces if name in piece.dynamic]
        if not paths:
            raise ArgumentError(f"'{name}' is not a dynamic parameter of {self.path}")
        self._recorder.runtime.write(paths[0], value)

    def pull_var_from_device(self, var_name: str) -> None:
        self.vars[var_name].pull_from_device()

    def push_var_to_device(self, var_name: str) -> None:
        self.vars[var_name].push_to_device()

    def pull_extra_global_param_from_device(self, egp_name: str) -> None:
        self.extra_global_params[egp_name].pull_from_device()

    def push_extra_global_param_to_device(self, egp_name: str) -> None:
        self.extra_global_params[egp_name].push_to_device()

    def get_var_values(self, var_name: str) -> Any:
        return self.vars[var_name].values

    def __getattr__(self, name: str) -> Any:
        """Where an array is makes no difference here."""
        if not name.endswith("_location"):
            raise AttributeError(f"{type(self).__name__} has no attribute '{name}'")
        if name.startswith(("get_", "set_")):
            return lambda *_: VarLocation.HOST_DEVICE if name.startswith("get_") else None
        return VarLocation.HOST_DEVICE


class NeuronGroup(Group):
    def __init__(self, model: Any, name: str, num_neurons: int, use: Use) -> None:
        super().__init__(model, "population", name, use)
        self.num_neurons = int(num_neurons)
        self.spike_recording_enabled = self.spike_event_recording_enabled = False
        self._times = [
            Variable(self, f"{self.path}/spikes/{name}", name, "timepoint")
            for name in ("times", "earlier_times")
        ]

    def variables(self) -> Iterator[Variable]:
        yield from super().variables()
        yield from self._times

    def _if_used(self, variable: Variable) -> Variable | None:
        runtime = self._recorder.loaded
        return variable if runtime and runtime.shape(variable.path)[0] else None

    @property
    def spike_times(self) -> Variable | None:
        return self._if_used(self._times[0])

    @property
    def prev_spike_times(self) -> Variable | None:
        return self._if_used(self._times[1])

    def recorded(self, path: str, switch: str) -> Recorded:
        if not getattr(self, switch):
            raise ArgumentError(f"{self.path} needs {switch} before the model is built")
        return list(self._recorder.events(path, self.num_neurons))

    @property
    def spike_recording_data(self) -> Recorded:
        """For each batch, the times and the neurons of the spikes that were last pulled."""
        return self.recorded(f"{self.path}/spikes", "spike_recording_enabled")

    def describe(self, dt: float) -> Json:
        return self.piece.describe(dt) | {
            "name": self.name,
            "size": self.num_neurons,
            "records_spikes": bool(self.spike_recording_enabled),
            "auto_refractory": bool(self.model.settings.get("auto_refractory_required")),
        }


class CurrentSource(Group):
    def __init__(self, model: Any, name: str, target_pop: NeuronGroup, use: Use) -> None:
        super().__init__(model, "current source", name, use)
        self.target_pop, self.target_var = target_pop, "Isyn"

    def describe(self, dt: float) -> Json:
        target = {"post": self.target_pop.path, "target_var": self.target_var}
        return self.piece.describe(dt, refs=self.target_pop.piece) | target


class CustomUpdateBase(Group):
    def __init__(self, model: Any, name: str, group_name: str, use: Use, synapses: Any) -> None:
        kind = SparseVariable if synapses and synapses.is_sparse else Variable
        super().__init__(model, use.snippet.kind, name, use, kind)
        self.update_group_name, self.synapse_group = group_name, synapses

    def describe(self, dt: float) -> Json:
        return self.piece.describe(dt) | {"group": self.update_group_name}


class CustomUpdate(CustomUpdateBase):
    """Of the variables of neurons."""


class CustomUpdateWU(CustomUpdateBase):
    """Of the variables of synapses."""


class CustomConnectivityUpdate(CustomUpdateBase):
    def describe(self, dt: float) -> Json:
        return super().describe(dt) | {"rewires": self.synapse_group.path}
