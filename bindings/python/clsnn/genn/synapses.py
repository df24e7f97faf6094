"""A group of synapses, and its connections."""

from collections.abc import Iterator
from functools import cached_property
from math import prod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import indices
from ..library import ArgumentError, UnsupportedError
from .enums import (
    ParallelismHint,
    SynapseMatrixConnectivity,
    SynapseMatrixType,
    SynapseMatrixWeight,
)
from .groups import Group, NeuronGroup, Recorded
from .pieces import Json, Piece
from .uses import Use
from .variables import Array, Input, SparseVariable, Variable

_COUNTS = ("axonal_delay_steps", "back_prop_delay_steps", "max_dendritic_delay_timesteps")


class SynapseGroup(Group):
    def __init__(
        self,
        model: Any,
        name: str,
        matrix_type: SynapseMatrixType,
        ends: tuple[NeuronGroup, NeuronGroup],
        uses: tuple[Use, Use, Use | None],
    ) -> None:
        self.matrix_type, (self.src, self.trg) = matrix_type, ends
        self._is_dense = bool(matrix_type & SynapseMatrixConnectivity.DENSE)
        self._shares_kernel = bool(matrix_type & SynapseMatrixWeight.KERNEL)
        self.is_sparse = not (self._is_dense or self._shares_kernel)
        super().__init__(
            model, "synapses", name, uses[0], SparseVariable if self.is_sparse else Variable
        )
        self.receptor = Piece(self, f"{self.path}/postsynaptic", uses[1])
        self._connector = uses[2] and Piece(self, f"{self.path}/connectivity", uses[2])
        self.pieces += [piece for piece in (self.receptor, self._connector) if piece]
        self.psm_vars = self.receptor.arrays["vars"]
        self.psm_extra_global_params = self.receptor.arrays["egps"]
        self.connectivity_extra_global_params = (
            self._connector.arrays["egps"] if self._connector else {}
        )
        self.out_post = Input(self, f"{self.path}/out_post", "out_post", "scalar")
        self.axonal_delay_steps = self.back_prop_delay_steps = 0
        self.max_dendritic_delay_timesteps = self.num_threads_per_spike = 1
        self.pre_target_var = self.post_target_var = "Isyn"
        self.parallelism_hint, self.narrow_sparse_ind_enabled = ParallelismHint.POSTSYNAPTIC, False
        self.max_source_connections = self.src.num_neurons
        self.max_connections = self._longest_row()
        self.kernel_size = [int(size) for size in self._ask("calc_kernel_size_func") or ()]
        self.synapse_order: Array | None = None
        self._given: tuple[Array, Array] | None = None
        self._connections: tuple[Array, Array] | None = None

    def _ask(self, setting: str, *before: object) -> Any:
        piece = self._connector
        return piece and piece.snippet.ask(setting, *before, piece.use.params)

    def _rule(self) -> Any:
        piece, is_square = self._connector, self.src.num_neurons == self.trg.num_neurons
        return piece and piece.snippet.ask("rule", piece.use.params, is_square)

    def _longest_row(self) -> int:
        """For a rule it is 0, which leaves it to the rows that are drawn."""
        asked = self._ask("calc_max_row_len_func", self.src.num_neurons, self.trg.num_neurons)
        return int(asked or (0 if self._rule() else self.trg.num_neurons))

    @property
    def synapse_group(self) -> "SynapseGroup":
        return self

    @property
    def connections_set(self) -> bool:
        return self._given is not None

    def variables(self) -> Iterator[Variable]:
        yield from super().variables()
        yield self.out_post

    set_wu_param_dynamic = Group.set_param_dynamic

    def set_ps_param_dynamic(self, param_name: str, dynamic: bool = True) -> None:
        self.receptor.set_dynamic(param_name, dynamic)

    def set_sparse_connections(self, pre_indices: ArrayLike, post_indices: ArrayLike) -> None:
        """The first values of its variables are in this order; later they are in sorted order."""
        if not self.is_sparse:
            raise ArgumentError(f"{self.path} is {self.matrix_type.name}, and takes no connections")
        sources = indices(pre_indices)
        targets = indices(post_indices, sources.size)
        self.synapse_order = np.argsort(sources.astype("u8") << 32 | targets, kind="stable")
        self._given = sources[self.synapse_order], targets[self.synapse_order]
        self._keep(*self._given)
        self.max_connections = int(np.bincount(sources, minlength=1).max())

    def _keep(self, sources: Array, targets: Array) -> None:
        self._connections = sources.astype(int), targets
        self.__dict__.pop("places", None)

    def connect(self) -> None:
        """As its model is loaded."""
        self._connections = None
        self.__dict__.pop("places", None)
        if self._given:
            self._keep(*self._given)
            self.push_connectivity_to_device()

    def push_connectivity_to_device(self) -> None:
        if self._connections:
            self._recorder.runtime.connect(self.path, *self._connections)

    def _stride(self) -> int:
        return int(self._recorder.runtime.shape(f"{self.path}/targets")[2]) // self.src.num_neurons

    def pull_connectivity_from_device(self) -> None:
        if not self._is_dense:
            runtime, rows, stride = self._recorder.runtime, self.src.num_neurons, self._stride()
            is_there = np.arange(stride) < runtime.read(f"{self.path}/lengths", rows)[:, None]
            targets = runtime.read(f"{self.path}/targets", rows * stride)[is_there.ravel()]
            self._keep(np.nonzero(is_there)[0], targets.astype(np.uint32))

    def _ends(self) -> tuple[Array, Array]:
        if self._connections is None:
            self.pull_connectivity_from_device()
        if self._connections is None:
            raise ArgumentError(f"{self.path} is dense, and lists no connections")
        return self._connections

    def get_sparse_pre_inds(self) -> Array:
        return self._ends()[0].copy()

    def get_sparse_post_inds(self) -> Array:
        return self._ends()[1].copy()

    @cached_property
    def places(self) -> Array:
        """Of the connections, in the arrays of their variables."""
        sources = self._ends()[0]
        in_row = np.arange(sources.size) - np.searchsorted(sources, sources)
        return np.asarray(sources * self._stride() + in_row)

    @property
    def pre_spike_event_recording_data(self) -> Recorded:
        return self.src.recorded(f"{self.path}/pre_events", "spike_event_recording_enabled")

    @property
    def post_spike_event_recording_data(self) -> Recorded:
        return self.trg.recorded(f"{self.path}/post_events", "spike_event_recording_enabled")

    def _describe_connector(self, dt: float) -> Json:
        piece, rule = self._connector, self._rule()
        if not piece or self._given or self._is_dense or piece.snippet.name == "Uninitialised":
            return {}
        if self.matrix_type == SynapseMatrixType.BITMASK and rule and rule["kind"] != "probability":
            raise UnsupportedError(f"{self.path}: a BITMASK cannot hold {piece.snippet.name}")
        return {"connector": piece.describe(dt) | ({"rule": rule} if rule else {})}

    def describe(self, dt: float) -> Json:
        ends = {"pre_refs": self.src.piece, "post_refs": self.trg.piece, "psm_refs": self.receptor}
        events = {
            f"records_{side}_events": bool(end.spike_event_recording_enabled)
            and f"{side}_event_threshold_condition_code" in self.model.code
            for side, end in (("pre", self.src), ("post", self.trg))
        }
        receptor = self.receptor.describe(dt, refs=self.trg.piece)
        return {
            "id": self.path,
            "pre": self.src.path,
            "post": self.trg.path,
            "update": self.piece.describe(dt, **ends),
            "receptor": receptor | {"target_var": self.post_target_var},
            "pre_target_var": self.pre_target_var,
            "dense": self._is_dense,
            "bitmask": self.matrix_type == SynapseMatrixType.BITMASK,
            "shares_kernel": self._shares_kernel,
            "kernel_shape": self.kernel_size,
            "kernel_size": prod(self.kernel_size) if self.kernel_size else 0,
            **{name: float(getattr(self, name)) for name in (*_COUNTS, "max_connections")},
            **events,
            **self._describe_connector(dt),
        }
