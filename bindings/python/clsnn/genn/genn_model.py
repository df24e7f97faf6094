"""A model: its groups, and its simulation."""

import json
import os
import re
import secrets
from collections.abc import Iterator
from itertools import chain
from typing import Any, TypeVar

from ..library import ArgumentError, ModelError, c
from .enums import SynapseMatrixType, VarLocation
from .groups import (
    CurrentSource,
    CustomConnectivityUpdate,
    CustomUpdate,
    CustomUpdateBase,
    CustomUpdateWU,
    Group,
    NeuronGroup,
)
from .pieces import Reference, number
from .recorder import Recorder
from .runtime import Runtime
from .snippets import Numbers, Snippet
from .synapses import SynapseGroup
from .uses import NOTHING, Use, Values, use
from .variables import ExtraGlobalParameter, Variable

backend_modules = {"opencl": None}

AnyGroup = TypeVar("AnyGroup", bound=Group)


def _seconds(name: str) -> property:
    return property(lambda model: model.seconds_of(name))


class GeNNModel:
    """GeNN's back end and preferences have no effect; `device` is as for clsnn.Simulation."""

    def __init__(
        self,
        precision: str = "float",
        model_name: str = "GeNNModel",
        backend: str | None = None,
        time_precision: str | None = None,
        *_: object,
        device: str | int | None = None,
        tuning: str | None = None,
        **__: object,
    ) -> None:
        self.name, self.backend_name = model_name, "opencl"
        self.precision, self.time_precision = precision, time_precision or precision
        self.precisions: dict[str, str] = {}
        self.dt, self.seed, self.batch_size = 0.5, 0, 1
        self.fuse_postsynaptic_models = self.fuse_pre_post_weight_update_models = False
        self.timing_enabled = self.default_narrow_sparse_ind_enabled = False
        self.default_var_location = VarLocation.HOST_DEVICE
        self.default_sparse_connectivity_location = VarLocation.HOST_DEVICE
        self.neuron_populations: dict[str, NeuronGroup] = {}
        self.synapse_populations: dict[str, SynapseGroup] = {}
        self.current_sources: dict[str, CurrentSource] = {}
        self.custom_updates: dict[str, CustomUpdateBase] = {}
        self.custom_connectivity_updates: dict[str, CustomConnectivityUpdate] = {}
        self.recorder = Recorder()
        self._groups: list[Any] = []
        self._options = {"device": device, "tuning": tuning}
        self._description: str | None = None
        self._runtime: Runtime | None = None
        self._lead = 0

    def _add(self, groups: dict[str, Any], group: AnyGroup) -> AnyGroup:
        if self._description:
            raise ModelError(f"{group.path} comes after the model was built")
        if groups.setdefault(group.name, group) is not group:
            raise ModelError(f"there is a {group.path} already")
        self._groups.append(group)
        return group

    def add_neuron_population(
        self,
        pop_name: str,
        num_neurons: int,
        neuron: Snippet | str,
        params: Numbers = NOTHING,
        vars: Values = NOTHING,
    ) -> NeuronGroup:
        used = use("neuron model", neuron, params, vars=vars)
        return self._add(self.neuron_populations, NeuronGroup(self, pop_name, num_neurons, used))

    def add_synapse_population(
        self,
        pop_name: str,
        matrix_type: SynapseMatrixType | str,
        source: NeuronGroup,
        target: NeuronGroup,
        weight_update_init: Use,
        postsynaptic_init: Use,
        connectivity_init: Use | None = None,
    ) -> SynapseGroup:
        if isinstance(matrix_type, str):
            if matrix_type not in SynapseMatrixType.__members__:
                raise ModelError(f"there is no matrix type '{matrix_type}'")
            matrix_type = SynapseMatrixType[matrix_type]
        uses = weight_update_init, postsynaptic_init, connectivity_init
        group = SynapseGroup(self, pop_name, matrix_type, (source, target), uses)
        return self._add(self.synapse_populations, group)

    def add_current_source(
        self,
        cs_name: str,
        current_source_model: Snippet | str,
        pop: NeuronGroup,
        params: Numbers = NOTHING,
        vars: Values = NOTHING,
        var_refs: Values = NOTHING,
    ) -> CurrentSource:
        used = use("current source", current_source_model, params, vars=vars, refs=var_refs)
        return self._add(self.current_sources, CurrentSource(self, cs_name, pop, used))

    def add_custom_update(
        self,
        cu_name: str,
        group_name: str,
        custom_update_model: Snippet | str,
        params: Numbers = NOTHING,
        vars: Values = NOTHING,
        var_refs: Values = NOTHING,
        egp_refs: Values = NOTHING,
    ) -> CustomUpdateBase:
        given = {"vars": vars, "refs": var_refs, "egp_refs": egp_refs}
        used = use("custom update", custom_update_model, params, **given)
        synapses = next(iter(var_refs.values()), Reference("")).synapse_group
        kind = CustomUpdateWU if synapses else CustomUpdate
        return self._add(self.custom_updates, kind(self, cu_name, group_name, used, synapses))

    def add_custom_connectivity_update(
        self,
        cu_name: str,
        group_name: str,
        syn_group: SynapseGroup,
        custom_conn_update_model: Snippet,
        params: Numbers = NOTHING,
        vars: Values = NOTHING,
        pre_vars: Values = NOTHING,
        post_vars: Values = NOTHING,
        var_refs: Values = NOTHING,
        pre_var_refs: Values = NOTHING,
        post_var_refs: Values = NOTHING,
        egp_refs: Values = NOTHING,
    ) -> CustomConnectivityUpdate:
        given = {"vars": vars, "pre_vars": pre_vars, "post_vars": post_vars, "egp_refs": egp_refs}
        given |= {"refs": var_refs, "pre_refs": pre_var_refs, "post_refs": post_var_refs}
        used = use("connectivity update", custom_conn_update_model, params, **given)
        update = CustomConnectivityUpdate(self, cu_name, group_name, used, syn_group)
        return self._add(self.custom_connectivity_updates, update)

    def _describe(self) -> str:
        """Any use of `double` has the whole model run in double precision."""
        kinds: dict[str, Any] = {
            "populations": NeuronGroup,
            "sources": CurrentSource,
            "synapses": SynapseGroup,
        }
        described: dict[str, Any] = {
            key: [group.describe(self.dt) for group in self._groups if isinstance(group, kind)]
            for key, kind in {**kinds, "updates": CustomUpdateBase}.items()
        }
        self.precisions.update(scalar=self.precision, timepoint=self.time_precision)
        if not set(self.precisions.values()) <= {"float", "double"}:
            raise ModelError(f"the precisions are {self.precisions}, and not float or double")
        snippets = [piece.snippet for group in self._groups for piece in group.pieces]
        texts = chain(
            self.precisions.values(),
            (one.type for snippet in snippets for one in snippet.declared),
            (
                re.sub(r"//.*|/\*(?s:.*?)\*/", "", code)
                for s in snippets
                for code in s.code.values()
            ),
        )
        return json.dumps(
            described
            | {
                "dt": number(self.dt),
                "batch_size": float(self.batch_size),
                "single": not any(re.search(r"\bdouble\b", text) for text in texts),
                "double_times": self.time_precision == "double",
                "fuse_postsynaptic_models": bool(self.fuse_postsynaptic_models),
            }
        )

    def build(
        self, path_to_model: str = "./", always_rebuild: bool = False, never_rebuild: bool = False
    ) -> None:
        """Checks the model. It writes no files; kernels are compiled when they are first needed."""
        description = self._describe()
        Runtime(description, **self._options).handle.close()
        self._description = description

    def _variables(self) -> Iterator[Variable]:
        return chain.from_iterable(group.variables() for group in self._groups)

    def load(self, num_recording_timesteps: int | None = None) -> None:
        if self._description is None or self._loaded:
            raise ArgumentError("a model is loaded once after it is built, or after it is unloaded")
        if num_recording_timesteps is None and any(
            neurons.spike_recording_enabled or neurons.spike_event_recording_enabled
            for neurons in self.neuron_populations.values()
        ):
            raise ArgumentError("a model that records needs num_recording_timesteps")
        seed = int(self.seed) or secrets.randbits(32)
        self._attach(
            Runtime(self._description, seed=seed, **self._options), num_recording_timesteps
        )
        try:
            with self.recorder.runtime.timed("start"):
                self._start()
        except BaseException:
            self.unload()
            raise

    def _attach(self, runtime: Runtime | None, capacity: int | None = None) -> None:
        self._runtime, self._lead = runtime, 0
        self.recorder.attach(runtime, min(max(int(capacity or 0), 0), 2**31 - 1))
        for variable in self._variables():
            variable.attach(runtime)

    def _start(self) -> None:
        for variable in self._variables():
            if isinstance(variable, ExtraGlobalParameter):
                variable.start()
        for synapses in self.synapse_populations.values():
            synapses.connect()
        c.genn_start(self.recorder.runtime.caught_up, self.recorder.capacity)
        for variable in self._variables():
            if not isinstance(variable, ExtraGlobalParameter):
                variable.start()

    def unload(self) -> None:
        """Steps that nothing has waited for are dropped."""
        if self._runtime:
            self._runtime.handle.close()
        self._attach(None)

    @property
    def _loaded(self) -> bool:
        return self._runtime is not None

    def step_time(self) -> None:
        """Queues a step, which runs when something is next read or written."""
        (self._runtime or self.recorder.runtime).steps += 1

    def custom_update(self, name: str) -> None:
        self.recorder.runtime.update(name)

    def pull_recording_buffers_from_device(self) -> None:
        self.recorder.pull(self.timestep, self.dt, int(self.batch_size))

    def write_nwb(self, path: str | os.PathLike[str], metadata: Any = None) -> None:
        """Writes the spikes that were last pulled. `metadata` is as for clsnn.Simulation."""
        self.recorder.runtime.write_nwb(output=path, metadata=metadata)

    @property
    def timestep(self) -> int:
        return (self._runtime or self.recorder.runtime).steps + self._lead

    @timestep.setter
    def timestep(self, timestep: int) -> None:
        runtime = self.recorder.runtime
        runtime.write("model/clock", timestep - runtime.steps)
        self._lead = int(timestep) - runtime.steps

    @property
    def t(self) -> float:
        return self.timestep * self.dt

    @property
    def dT(self) -> float:
        return self.dt

    @dT.setter
    def dT(self, dt: float) -> None:
        self.dt = dt

    @property
    def num_neurons(self) -> int:
        return sum(neurons.num_neurons for neurons in self.neuron_populations.values())

    @property
    def device(self) -> str:
        return self.recorder.runtime.device

    def seconds_of(self, name: str) -> float:
        runtime = self.recorder.runtime
        return runtime.seconds[name] if runtime.caught_up else 0.0

    def get_custom_update_time(self, name: str) -> float:
        return self.seconds_of(f"update {name}")

    # A step or an update is timed as a whole, so its other parts take no time of their own.
    neuron_update_time, init_time = _seconds("steps"), _seconds("start")
    presynaptic_update_time = postsynaptic_update_time = _seconds("within steps")
    synapse_dynamics_time = init_sparse_time = _seconds("within steps")

    def get_custom_update_transpose_time(self, name: str) -> float:
        return self.seconds_of(f"within update {name}")

    get_custom_update_remap_time = get_custom_update_host_time = get_custom_update_transpose_time
