"""Writes PyNN's values as LEMS, and converts them to SI units."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from ..simulation import Simulation

_SCALES = {
    "": 1,
    "Hz": 1,
    "per_ms": 1e3,
    "ms": 1e-3,
    "mV": 1e-3,
    "uS": 1e-6,
    "nS": 1e-9,
    "nA": 1e-9,
    "nF": 1e-9,
}


class Field(NamedTuple):
    """Our name for one of PyNN's values, and the unit that PyNN has it in."""

    name: str
    unit: str = ""

    @property
    def scale(self) -> float:
        return _SCALES[self.unit]

    def text(self, value: float) -> str:
        return f"{float(value)!r}{self.unit}"


def fields(*lines: str) -> dict[str, Field]:
    """From words such as `tau_m:tau:ms`."""
    words = (word.split(":") for line in lines for word in line.split())
    return {theirs: Field(*ours) for theirs, *ours in words}


def element(tag: str, **attributes: object) -> str:
    """No text of the user's comes here: ids are numbered, and values are numbers."""
    return f"<{tag}" + "".join(f' {key}="{value}"' for key, value in attributes.items()) + "/>"


def component(
    tag: str, table: Mapping[str, Field], values: Mapping[str, Any], **attributes: object
) -> str:
    """It has the first of each array of values."""
    given = {table[n].name: table[n].text(np.ravel(v)[0]) for n, v in values.items() if n in table}
    return element(tag, **attributes | given)


def is_uniform(values: Any) -> bool:
    return bool(np.all(values == np.ravel(values)[0]))


def send(simulation: Simulation, owner: str, field: Field, values: Any) -> None:
    array = np.ravel(values)
    simulation.set(
        f"{owner}/{field.name}", (array[0] if is_uniform(array) else array) * field.scale
    )
