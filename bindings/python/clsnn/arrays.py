"""Passes NumPy arrays to the library, and shows the library's arrays as NumPy's."""

from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from .library import ArgumentError

Reals = NDArray[np.float64]


def reals(values: ArrayLike, count: int | None = None) -> Reals:
    """A flat array. With `count`, one value stands for so many."""
    array = np.ascontiguousarray(values, np.float64).reshape(-1)
    if count is None or array.size == count:
        return array
    if array.size != 1:
        raise ArgumentError(f"there are {array.size} values where {count} are needed")
    return np.full(count, array[0])


def indices(values: ArrayLike, count: int | None = None) -> NDArray[np.uint32]:
    given = np.asarray(values).reshape(-1)
    with np.errstate(invalid="ignore"):
        array = np.ascontiguousarray(given, np.uint32)
    if given.dtype == bool or (given.dtype != np.uint32 and not np.array_equal(array, given)):
        raise ArgumentError("cells must be whole numbers from 0")
    if count not in (None, array.size):
        raise ArgumentError(f"there are {array.size} cells where {count} are needed")
    return array


def view(
    address: int | None, shape: tuple[int, ...], dtype: DTypeLike, owner: object
) -> NDArray[Any]:
    """The memory at `address`, not copied. It keeps `owner` alive."""
    if not address:
        return np.zeros(shape, dtype)
    interface = {"version": 3, "data": (address, False), "shape": shape}
    interface["typestr"] = np.dtype(dtype).str
    return np.asarray(SimpleNamespace(__array_interface__=interface, owner=owner))
