"""The host's copies of a model's arrays. Each is made when it is first looked at."""

import re
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..library import ArgumentError, UnsupportedError
from .runtime import Runtime

Array = NDArray[Any]

_DTYPES = {"float": "f4", "double": "f8", "bool": "?", "char": "i1", "short": "i2", "": "i4"}


def dtype_of(name: str, precisions: dict[str, str]) -> np.dtype[Any]:
    """`precisions` say what `scalar` and `timepoint` are."""
    word = re.sub(r"\b(const|unsigned|signed|int)\b|\W", "", name)
    code = _DTYPES.get(precisions.get(word, word), word.removesuffix("_t"))
    return np.dtype(code.replace("i", "u") if "unsigned" in name else code)


class Variable:
    """Its view goes by batch, by delay slot and by element, less any of the first two that is 1."""

    def __init__(self, group: Any, path: str, name: str, type: str) -> None:
        self.group, self.path, self.name, self.type = group, path, name, type
        self.init_values: Array | None = None
        self.extra_global_params: dict[str, ExtraGlobalParameter] = {}
        self._array: Runtime | None = None
        self._host: Array | None = None
        self._shape: tuple[int, ...] = ()

    def set_init_values(self, init_values: ArrayLike | None) -> None:
        self.init_values = None if init_values is None else np.array(init_values)

    set_values = set_init_values

    def attach(self, runtime: Runtime | None) -> None:
        self._array, self._host = runtime, None

    def start(self) -> None:
        if self.init_values is not None:
            self._allocate()
            self._set_first_values(self.init_values)
            self.push_to_device()

    def _set_first_values(self, values: Array) -> None:
        batches, _, elements = self._shape
        if values.size not in (1, elements, batches * elements, self.view.size):
            raise ArgumentError(f"{self.path} has {elements} values, not {values.size}")
        if values.size == self.view.size:
            self.view[...] = values.reshape(self.view.shape)
        else:
            self.view.reshape(self._shape)[...] = values.reshape(-1, 1, min(values.size, elements))

    @property
    def _runtime(self) -> Runtime:
        if self._array is None:
            raise ArgumentError(f"{self.path} has no values until its model is loaded")
        return self._array

    def _view_shape(self) -> tuple[int, ...]:
        return (*(size for size in self._shape[:2] if size > 1), self._shape[2])

    def _allocate(self) -> Array:
        self._shape = self._runtime.shape(self.path)
        self._host = np.zeros(self._view_shape(), dtype_of(self.type, self.group.precisions))
        return self._host

    def pull_from_device(self) -> None:
        host = self._allocate() if self._host is None else self._host
        host.reshape(-1)[:] = self._runtime.read(self.path, host.size)

    def push_to_device(self) -> None:
        self._runtime.write(self.path, self._whole)

    @property
    def _whole(self) -> Array:
        if self._host is None:
            self.pull_from_device()
        assert self._host is not None
        return self._host

    @property
    def _view(self) -> Array | None:
        return None if self._array is None else self._whole

    @property
    def view(self) -> Array:
        return self._whole

    @property
    def current_view(self) -> Array:
        view, slots = self.view, self._shape[1]
        return view[..., self._runtime.steps % slots, :] if slots > 1 else view

    @property
    def values(self) -> Array:
        return self.view.copy()

    @values.setter
    def values(self, values: ArrayLike) -> None:
        self.view[...] = values

    @property
    def current_values(self) -> Array:
        return self.current_view.copy()

    def __getattr__(self, name: str) -> Any:
        if name == "__cuda_array_interface__":
            raise UnsupportedError("__cuda_array_interface__ is not supported; use view or values")
        raise AttributeError(name)


class Input(Variable):
    """A synapse group's out_post, which always goes by batch."""

    def _view_shape(self) -> tuple[int, ...]:
        return self._shape[0], self._shape[2]


class SparseVariable(Variable):
    """Its values are those of the connections as they were last pulled or set."""

    def _set_first_values(self, values: Array) -> None:
        order = self.group.synapse_group.synapse_order
        count = len(self.group.synapse_group.get_sparse_post_inds())
        if values.size != 1 and values.shape[-1] != count:
            raise ArgumentError(f"{self.path} has {count} values, not {values.shape[-1]}")
        self.values = values if order is None or values.size == 1 else values[..., order]

    @property
    def view(self) -> Array:
        raise ArgumentError(f"{self.path} is sparse, so it has values and no view")

    @property
    def values(self) -> Array:
        return self._whole[..., self.group.synapse_group.places]

    @values.setter
    def values(self, values: ArrayLike) -> None:
        self._whole[..., self.group.synapse_group.places] = values

    @property
    def current_values(self) -> Array:
        return self.values


class ExtraGlobalParameter(Variable):
    """It has as many values as it is given before its model is loaded."""

    def start(self) -> None:
        if self.init_values is not None:
            self._host = self.init_values.astype(dtype_of(self.type, self.group.precisions)).ravel()
            self._shape = 1, 1, self._host.size
            self.push_to_device()
