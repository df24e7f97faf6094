"""The functions of clsnn.h. ctypes releases the GIL for each call."""

import os
import weakref
from collections.abc import Callable
from ctypes import (
    CDLL,
    CFUNCTYPE,
    byref,
    c_char_p,
    c_double,
    c_int,
    c_size_t,
    c_uint32,
    c_uint64,
    c_void_p,
)
from pathlib import Path
from typing import Any


class Error(Exception):
    """Anything that the library reports."""


class ArgumentError(Error, ValueError):
    """An option, path or value is wrong."""


class ModelError(Error):
    """The model is wrong."""


class UnsupportedError(Error, NotImplementedError):
    """The model needs something that clsnn lacks."""


class FileError(Error, OSError):
    """A file cannot be read or written."""


class DeviceError(Error):
    """There is no such device, or it has failed."""


class OutOfMemoryError(Error, MemoryError):
    """The model does not fit the host or the device."""


class NotFiniteError(Error, ArithmeticError):
    """A variable has stopped being finite."""


class Cancelled(Error):
    """The progress callback has stopped the run."""


# By clsnn_status.
_ERRORS = (
    Error,
    ArgumentError,
    ModelError,
    UnsupportedError,
    FileError,
    DeviceError,
    OutOfMemoryError,
    NotFiniteError,
    Cancelled,
)

ProgressCallback = CFUNCTYPE(c_int, c_double, c_void_p)
PathVisitor = CFUNCTYPE(None, c_char_p, c_char_p, c_void_p)

# A prototype is the result, a colon and the arguments. The result ! is a status, and such a
# function takes the address of an error last.
_TYPES = {
    "": None,
    "!": c_int,
    "i": c_int,
    "z": c_size_t,
    "w": c_uint32,
    "u": c_uint64,
    "d": c_double,
    "s": c_char_p,
    "p": c_void_p,
}
PROTOTYPES = {
    "version": "s:",
    "error_message": "s:p",
    "error_free": ":p",
    "devices_find": "!:p",
    "devices_count": "z:p",
    "devices_describe": "s:pz",
    "devices_free": ":p",
    "options_new": "p:",
    "options_set": "!:pss",
    "options_free": ":p",
    "load": "!:psp",
    "load_text": "!:pssp",
    "free": ":p",
    "builder_new": "!:pp",
    "add_lems": "!:ps",
    "add_population": "!:pssz",
    "add_connections": "!:pssssppppz",
    "add_rule": "!:psssssdd",
    "add_inputs": "!:pssspz",
    "add_probe": "!:ps",
    "builder_finish": "!:pp",
    "builder_free": ":p",
    "notice_count": "z:p",
    "notice": "s:pz",
    "list_paths": ":ppp",
    "kernel_source": "!:pp",
    "run": "!:ppp",
    "advance": "!:pdpp",
    "reset": "!:pu",
    "checkpoint": "!:ps",
    "resume": "!:ps",
    "count": "!:psp",
    "get": "!:pspz",
    "set": "!:pspz",
    "inject_spikes": "!:psppz",
    "inject_currents": "!:pspz",
    "get_number": "d:pi",
    "get_text": "s:pi",
    "population_count": "z:p",
    "population_id": "s:pz",
    "population_size": "z:pz",
    "population_ids": "p:pz",
    "population_rate": "d:pz",
    "swept_path": "s:pzp",
    "variant_seeds": "p:p",
    "trace_count": "z:p",
    "trace_path": "s:pz",
    "trace_values": "z:pp",
    "spike_times": "z:pzzp",
    "spike_starts": "p:pzzp",
    "results_keep": "p:p",
    "results_free": ":p",
    "genn_load": "!:psp",
    "genn_free": ":p",
    "genn_connect": "!:psppz",
    "genn_start": "!:pw",
    "genn_device": "s:p",
    "genn_shape": "!:psp",
    "genn_read": "!:pspz",
    "genn_write": "!:pspz",
    "genn_run": "!:pwpp",
    "genn_update": "!:ps",
    "genn_take_events": ":p",
    "genn_events": "z:pspp",
    "genn_write_nwb": "!:pp",
}


def _raising(function: Callable[..., int]) -> Callable[..., None]:
    def call(*arguments: object) -> None:
        error = c_void_p()
        if status := function(*arguments, byref(error)):
            message = os.fsdecode(c.error_message(error))
            c.error_free(error)
            raise _ERRORS[status](message)

    return call


class _Functions:
    """Each function by its name without `clsnn_`."""

    def __init__(self, path: str | Path) -> None:
        self._library = CDLL(str(path))

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name not in PROTOTYPES:
            raise AttributeError(name)
        result, arguments = PROTOTYPES[name].split(":")
        function = self._library["clsnn_" + name]
        function.restype = _TYPES[result]
        letters = arguments + "p" * (result == "!")
        function.argtypes = [kind for letter in letters if (kind := _TYPES[letter])]
        setattr(self, name, _raising(function) if result == "!" else function)
        return getattr(self, name)  # type: ignore[no-any-return]


# Otherwise PoCL compiles each kernel twice: once to run it, and once for the cache.
os.environ.setdefault("POCL_WORK_GROUP_SPECIALIZATION", "0")
c = _Functions(os.environ.get("CLSNN_LIBRARY") or Path(__file__).with_name("libclsnn.so"))


class Handle:
    """A pointer that is freed with this object."""

    def __init__(self, pointer: int | None, free: Callable[[int | None], None]) -> None:
        self._pointer = c_void_p(pointer)
        self.close = weakref.finalize(self, free, pointer)
        # Arrays may be read until the interpreter is gone.
        self.close.atexit = False

    @classmethod
    def made_by(
        cls, make: Callable[..., None], free: Callable[[int | None], None], *arguments: object
    ) -> "Handle":
        pointer = c_void_p()
        make(byref(pointer), *arguments)
        return cls(pointer.value, free)

    @property
    def pointer(self) -> c_void_p:
        if not self.close.alive:
            raise ArgumentError("it has been closed or used up")
        return self._pointer


def text(value: "str | os.PathLike[str]") -> bytes:
    encoded = os.fsencode(value)
    if b"\0" in encoded:
        raise ArgumentError(f"{value!r} holds a null character")
    return encoded


def version() -> str:
    return os.fsdecode(c.version())


def devices() -> list[str]:
    """A line for each OpenCL device. Its index is a value for the option `device`."""
    found = Handle.made_by(c.devices_find, c.devices_free)
    count = c.devices_count(found.pointer)
    return [os.fsdecode(c.devices_describe(found.pointer, i)) for i in range(count)]
