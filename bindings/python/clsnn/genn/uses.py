"""A model or an initialiser, with values for its names."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..library import ModelError
from .snippets import Numbers, Snippet
from .standard import BUILT_IN

Values = Mapping[str, Any]
NOTHING: Values = {}


@dataclass(frozen=True)
class Use:
    snippet: Snippet
    params: Numbers
    given: Mapping[str, Values]
    """By section."""


def use(kind: str, snippet: Snippet | str, params: Numbers, **given: Values) -> Use:
    if isinstance(snippet, str):
        if snippet not in BUILT_IN.get(kind, {}):
            raise ModelError(f"there is no built-in {kind} '{snippet}'")
        snippet = BUILT_IN[kind][snippet]
    if snippet.kind != kind:
        raise ModelError(f"'{snippet.name}' is a {snippet.kind}, where a {kind} is needed")
    for section, values in {"params": params, **given}.items():
        names = {one.name for one in snippet.section(section)}
        if odd := names ^ set(values):
            problem = "needs a value for" if min(odd) in names else "has no"
            raise ModelError(f"the {kind} '{snippet.name}' {problem} '{min(odd)}' in its {section}")
    return Use(snippet, dict(params), {section: dict(values) for section, values in given.items()})


def init_var(snippet: Snippet | str, params: Numbers = NOTHING) -> Use:
    return use("variable initialiser", snippet, params)


def init_sparse_connectivity(snippet: Snippet | str, params: Numbers = NOTHING) -> Use:
    return use("sparse connectivity", snippet, params)


def init_toeplitz_connectivity(
    init_toeplitz_connect_snippet: Snippet | str, params: Numbers = NOTHING
) -> Use:
    return use("Toeplitz connectivity", init_toeplitz_connect_snippet, params)


def init_postsynaptic(
    snippet: Snippet | str,
    params: Numbers = NOTHING,
    vars: Values = NOTHING,
    var_refs: Values = NOTHING,
) -> Use:
    return use("postsynaptic model", snippet, params, vars=vars, refs=var_refs)


def init_weight_update(
    snippet: Snippet | str,
    params: Numbers = NOTHING,
    vars: Values = NOTHING,
    pre_vars: Values = NOTHING,
    post_vars: Values = NOTHING,
    pre_var_refs: Values = NOTHING,
    post_var_refs: Values = NOTHING,
    psm_var_refs: Values = NOTHING,
) -> Use:
    variables = {"vars": vars, "pre_vars": pre_vars, "post_vars": post_vars}
    references = {"pre_refs": pre_var_refs, "post_refs": post_var_refs, "psm_refs": psm_var_refs}
    return use("weight update model", snippet, params, **variables, **references)
