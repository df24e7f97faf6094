"""Models and initialisers: their code, and the names that it uses."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from .enums import CustomUpdateVarAccess, VarAccess, VarAccessMode

Numbers = Mapping[str, float]

_SECTIONS = {
    "extra_global_params": "egps",
    "extra_global_param_refs": "egp_refs",
    "additional_input_vars": "inputs",
    "var_refs": "refs",
    "neuron_var_refs": "refs",
    "pre_var_refs": "pre_refs",
    "pre_neuron_var_refs": "pre_refs",
    "post_var_refs": "post_refs",
    "post_neuron_var_refs": "post_refs",
    "psm_var_refs": "psm_refs",
    **{name: name for name in ("params", "vars", "pre_vars", "post_vars")},
}
# GeNN 5 still takes these names of GeNN 4.
_FORMER_ARGUMENTS = {
    "param_names": "params",
    "var_name_types": "vars",
    "pre_var_name_types": "pre_vars",
    "post_var_name_types": "post_vars",
    "sim_code": "pre_spike_syn_code",
    "learn_post_code": "post_spike_syn_code",
    "event_code": "pre_event_syn_code",
    "event_threshold_condition_code": "pre_event_threshold_condition_code",
}
_FORMER_WORDS = {
    "addToInSyn": "addToPost",
    "addToInSynDelay": "addToPostDelay",
    **{f"gennrand_{name}": f"gennrand_{name}()" for name in ("uniform", "normal", "exponential")},
    **{
        f"{age}{old}_{side}": f"{age}{old.lower()}_{side}"
        for age in ("", "prev_")
        for old in ("sT", "seT")
        for side in ("pre", "post")
    },
}


def _modernised(code: str) -> str:
    """GeNN 4 wrote a name as $(x), and a call as $(f, x)."""

    def replace(match: re.Match[str]) -> str:
        return _FORMER_WORDS.get(match[1], match[1]) + ("(" if match[2] == "," else "")

    return re.sub(r"\$\((\w+)\s*([,)])", replace, code)


@dataclass(frozen=True)
class Declared:
    section: str
    name: str
    type: str = "scalar"
    detail: Any = None
    """Its access, or the value that an input starts with."""


@dataclass(frozen=True)
class Snippet:
    kind: str
    name: str
    declared: list[Declared]
    code: dict[str, str]
    settings: dict[str, Any] = field(default_factory=dict)

    def __call__(self) -> "Snippet":
        """A built-in one is made by a call."""
        return self

    def section(self, section: str) -> list[Declared]:
        return [one for one in self.declared if one.section == section]

    def ask(self, setting: str, *arguments: object) -> Any:
        """Calls one of its functions, if it has that."""
        function = self.settings.get(setting)
        return function(*arguments) if function else None


def _declare(kind: str, section: str, items: Iterable[Any]) -> Iterable[Declared]:
    usual: Any = VarAccessMode.READ_WRITE
    if section.endswith("vars"):
        usual = (CustomUpdateVarAccess if kind == "custom update" else VarAccess).READ_WRITE
    for item in items:
        name, *rest = (item,) if isinstance(item, str) else item
        yield Declared(section, name, *rest, *("scalar", usual)[len(rest) :])


def _creator(kind: str, takes: str) -> Callable[..., Snippet]:
    known = {"params", "derived_params", "extra_global_params", *takes.split()}

    def create(class_name: str, params: Iterable[Any] | None = None, **arguments: Any) -> Snippet:
        snippet = Snippet(kind, class_name, [], {})
        for given, value in {"params": params, **arguments}.items():
            name = given if given in known else _FORMER_ARGUMENTS.get(given, given)
            if name not in known:
                raise TypeError(f"a {kind} such as '{class_name}' cannot have '{given}'")
            if value is None:
                continue
            if name in _SECTIONS:
                snippet.declared.extend(_declare(kind, _SECTIONS[name], value))
            elif name.endswith("_code"):
                snippet.code[name] = _modernised(value)
            else:
                snippet.settings[name] = value
        return snippet

    create.__doc__ = f"Defines a {kind}. It takes {', '.join(sorted(known))}."
    return create


def _on_both_sides(names: str) -> str:
    return " ".join(f"{side}_{name}" for side in ("pre", "post") for name in names.split())


create_neuron_model = _creator(
    "neuron model",
    "vars sim_code threshold_condition_code reset_code additional_input_vars "
    "auto_refractory_required",
)
create_postsynaptic_model = _creator("postsynaptic model", "vars neuron_var_refs sim_code")
create_current_source_model = _creator("current source", "vars neuron_var_refs injection_code")
create_weight_update_model = _creator(
    "weight update model",
    "vars psm_var_refs synapse_dynamics_code "
    + _on_both_sides(
        "vars neuron_var_refs spike_syn_code event_syn_code event_threshold_condition_code "
        "spike_code dynamics_code"
    ),
)
create_custom_update_model = _creator(
    "custom update", "vars var_refs update_code extra_global_param_refs"
)
create_custom_connectivity_update_model = _creator(
    "connectivity update",
    "vars var_refs row_update_code host_update_code extra_global_param_refs "
    + _on_both_sides("vars var_refs"),
)
create_var_init_snippet = _creator("variable initialiser", "var_init_code")
create_sparse_connect_init_snippet = _creator(
    "sparse connectivity",
    "row_build_code col_build_code calc_max_row_len_func calc_max_col_len_func "
    "calc_kernel_size_func",
)
create_toeplitz_connect_init_snippet = _creator(
    "Toeplitz connectivity", "diagonal_build_code calc_max_row_len_func calc_kernel_size_func"
)
