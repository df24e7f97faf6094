"""References to the arrays of other groups."""

from collections.abc import Callable
from typing import Any

from ..library import ModelError
from .pieces import Reference


def _path(group: Any, section: str, name: str) -> str:
    arrays = getattr(group, section)
    if name not in arrays:
        raise ModelError(f"{group.path} has no '{name}' in its {section}")
    return str(arrays[name].path)


def _into(section: str) -> Callable[[Any, str], Reference]:
    return lambda group, name: Reference(_path(group, section, name))


def _to(array: str) -> Callable[[Any], Reference]:
    return lambda group: Reference(f"{group.path}/{array}")


def create_wu_var_ref(
    group: Any, var_name: str, transpose_group: Any = None, transpose_var_name: str = ""
) -> Reference:
    transpose = transpose_group and _path(transpose_group, "vars", transpose_var_name)
    return Reference(_path(group, "vars", var_name), group.synapse_group, transpose)


create_var_ref = _into("vars")
create_psm_var_ref = _into("psm_vars")
create_pre_var_ref = create_wu_pre_var_ref = _into("pre_vars")
create_post_var_ref = create_wu_post_var_ref = _into("post_vars")
create_egp_ref = create_wu_egp_ref = _into("extra_global_params")
create_psm_egp_ref = _into("psm_extra_global_params")
create_out_post_var_ref = _to("out_post")
create_den_delay_var_ref = _to("den_delay")
create_spike_time_var_ref = _to("spikes/times")
create_prev_spike_time_var_ref = _to("spikes/earlier_times")
