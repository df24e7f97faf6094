"""Turns keyword arguments into the library's options."""

import os
from collections.abc import Iterator, Mapping
from numbers import Real
from typing import Any, NamedTuple

from .library import Handle, c, text

_TIMES = {"duration", "dt", "record_interval", "weight_interval", "checkpoint_interval"}


def _words(value: Any, prefix: str = "") -> Iterator[str]:
    """A list repeats its option. A mapping gives KEY=VALUE, with dots between nested keys."""
    if isinstance(value, Mapping):
        for key, item in value.items():
            yield from _words(item, f"{prefix}{key}{'.' if isinstance(item, Mapping) else '='}")
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _words(item, prefix)
    elif value is not None:
        yield prefix + (os.fsdecode(value) if isinstance(value, os.PathLike) else str(value))


def make_options(options: Mapping[str, Any]) -> Handle:
    handle = Handle(c.options_new(), c.options_free)
    for name, value in options.items():
        if name in _TIMES and isinstance(value, Real):
            value = f"{float(value)!r}s"
        if name == "communicator" and hasattr(value, "py2f"):  # as mpi4py has it
            value = value.py2f()
        if name == "metadata" and isinstance(value, Mapping):
            name = "describe"
        for word in _words(value):
            c.options_set(handle.pointer, text(name.replace("_", "-")), text(word))
    return handle


class Deferred(NamedTuple):
    """What needs a loaded model: the values of `set` that are not text, and then the checkpoint."""

    numbers: dict[str, Any]
    resume: str | os.PathLike[str] | None


def take_deferred(options: dict[str, Any]) -> Deferred:
    return Deferred(_take_numbers(options), options.pop("resume", None))


def _take_numbers(options: dict[str, Any]) -> dict[str, Any]:
    given = options.get("set")
    if not isinstance(given, Mapping):
        return {}
    options["set"] = {path: value for path, value in given.items() if isinstance(value, str)}
    return {path: value for path, value in given.items() if not isinstance(value, str)}
