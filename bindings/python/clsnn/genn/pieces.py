"""One use of a model within a group: its variables, and its description for the library."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..library import ArgumentError
from .enums import VarAccessDim, VarAccessModeAttribute, get_var_access_dim
from .snippets import Declared
from .uses import Use
from .variables import ExtraGlobalParameter, Variable

Json = dict[str, Any]


@dataclass(frozen=True)
class Reference:
    path: str
    synapse_group: Any = None
    """If it has a value for each synapse."""
    transpose: str | None = None


def number(value: Any) -> str:
    """As text, since JSON has no infinity."""
    return repr(float(value))


def _access(declared: Declared) -> Json:
    mode = VarAccessModeAttribute
    facts: Json = {
        "read_only": bool(declared.detail & mode.READ_ONLY),
        "broadcast": bool(declared.detail & mode.BROADCAST),
        "reduce": "sum"
        if declared.detail & mode.SUM
        else "max"
        if declared.detail & mode.MAX
        else "",
    }
    if declared.section.endswith("vars"):
        dimensions = get_var_access_dim(declared.detail)
        facts["lacks_batch"] = not dimensions & VarAccessDim.BATCH
        facts["lacks_elements"] = not dimensions & VarAccessDim.ELEMENT
    return facts


class Piece:
    def __init__(self, group: Any, path: str, use: Use, kind: type[Variable] = Variable) -> None:
        """`kind` is that of its `vars`."""
        self.path, self.use, self.snippet = path, use, use.snippet
        self.title = f"{group.path}, {use.snippet.kind} '{use.snippet.name}'"
        self.dynamic: set[str] = set()
        self.arrays: dict[str, Any] = {
            name: {} for name in ("vars", "pre_vars", "post_vars", "egps")
        }
        self._initialisers: dict[str, Piece] = {}
        kinds: dict[str, type[Variable]] = {"egps": ExtraGlobalParameter, "vars": kind}
        for one in use.snippet.declared:
            if one.section in self.arrays:
                made = kinds.get(one.section, Variable)
                self._add(made(group, self.path_of(one.section, one.name), one.name, one.type), one)

    def _add(self, variable: Variable, declared: Declared) -> None:
        self.arrays[declared.section][declared.name] = variable
        given = self.use.given.get(declared.section, {}).get(declared.name)
        if isinstance(given, Use):
            piece = self._initialisers[variable.path] = Piece(variable.group, variable.path, given)
            variable.extra_global_params = piece.arrays["egps"]
        elif given is not None and np.ndim(given):
            variable.set_init_values(given)

    def path_of(self, section: str, name: str) -> str:
        return f"{self.path}/{section}/{name}"

    def variables(self) -> Iterator[Variable]:
        for section in self.arrays.values():
            yield from section.values()
        for piece in self._initialisers.values():
            yield from piece.variables()

    def set_dynamic(self, name: str, dynamic: bool) -> None:
        derived = (one[0] for one in self.snippet.settings.get("derived_params", ()))
        if name not in (*self.use.params, *derived):
            raise ArgumentError(f"{self.title} has no parameter '{name}'")
        (self.dynamic.add if dynamic else self.dynamic.discard)(name)

    def _field(self, declared: Declared, dt: float, ends: Mapping[str, "Piece"]) -> Json:
        section, name = declared.section, declared.name
        given = self.use.given.get(section, {}).get(name)
        facts: Json = {"section": section, "name": name, "type": declared.type}
        if section in ("params", "inputs"):
            value = (
                self.use.params.get(name, declared.detail)
                if section == "params"
                else declared.detail
            )
            return facts | {"value": number(value), "dynamic": name in self.dynamic}
        if isinstance(given, str):
            facts["target"] = ends.get(section, self).path_of("vars", given)
        elif isinstance(given, Reference):
            facts |= {"target": given.path, "transpose": given.transpose}
        elif isinstance(given, Use):
            facts["init"] = self._initialisers[self.path_of(section, name)].describe(dt)
        elif given is not None and not np.ndim(given):
            facts["value"] = number(given)
        return facts | _access(declared)

    def describe(self, dt: float, **ends: "Piece") -> Json:
        """`ends` have the variables that references of each section name by text."""
        derived = [
            Declared("params", name, next(iter(type), "scalar"), function(self.use.params, dt))
            for name, function, *type in self.snippet.settings.get("derived_params", ())
        ]
        return {
            "id": self.path,
            "title": self.title,
            "code": self.snippet.code,
            "fields": [self._field(one, dt, ends) for one in (*self.snippet.declared, *derived)],
            "has_arrays": any(v.init_values is not None for v in self.arrays["vars"].values()),
            "distribution": self.snippet.ask("distribution", self.use.params, dt),
        }
