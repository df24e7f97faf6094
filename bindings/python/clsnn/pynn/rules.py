"""PyNN's connectors and distributions as connection rules."""

from dataclasses import dataclass
from math import exp, nan, sqrt
from typing import Any

import numpy as np
from pyNN import connectors
from pyNN.random import RandomDistribution

from ..builder import Builder
from .lems import Field, element
from .simulator import state

_COLUMNS = {"weight": Field("weight"), "delay": Field("delay", "ms")}


def _pattern(connector: Any, sources: int, targets: int) -> tuple[str, dict[str, Any]] | None:
    kind = type(connector)
    if kind is connectors.OneToOneConnector:
        return ("oneToOne", {}) if sources == targets else None
    if kind is connectors.AllToAllConnector:
        return "allToAll", {}
    if kind is connectors.FixedProbabilityConnector and connector.p_connect > 0:
        return "fixedProbability", {"probability": repr(min(connector.p_connect, 1))}
    tag, choices = {
        connectors.FixedNumberPreConnector: ("fixedInDegree", sources),
        connectors.FixedNumberPostConnector: ("fixedOutDegree", targets),
        connectors.FixedTotalNumberConnector: ("fixedTotalNumber", sources * targets),
    }.get(kind, ("", 0))
    if not tag or not isinstance(connector.n, int) or connector.n == 0:
        return None
    if not connector.with_replacement and connector.n > choices:
        return None
    return tag, {"number": connector.n, "repeats": str(bool(connector.with_replacement)).lower()}


def _distribution(values: Any, field: Field) -> str | None:
    given = values.base_value
    if not isinstance(given, RandomDistribution) or values.operations:
        return None
    p = given.parameters
    if given.name == "lognormal":
        mean = exp(p["mu"] + p["sigma"] ** 2 / 2)
        p = {"mean": mean, "sd": mean * sqrt(exp(p["sigma"] ** 2) - 1)}
    tags = {"lognormal": "logNormal", "normal_clipped": "normal"}
    tags |= {name: name for name in ("uniform", "normal", "exponential")}
    names = {"mu": "mean", "sigma": "sd", "beta": "mean"}
    if given.name not in tags or (field.unit and given.name == "normal"):
        return None
    attributes = {names.get(key, key): field.text(v) for key, v in p.items() if np.isfinite(v)}
    return element(tags[given.name], variable=field.name, **attributes)


@dataclass(frozen=True)
class Rule:
    xml: str
    is_recurrent: bool
    uniform: dict[str, float]
    """The synapse's parameters that are the same for all connections."""
    drawn: list[str]
    """Those that the rule draws."""

    def add_to(self, builder: Builder, name: str, pre: str, post: str, synapse: str) -> None:
        weight, delay = (self.uniform.get(key, nan) * one.scale for key, one in _COLUMNS.items())
        builder.add_rule(name, pre, post, synapse, self.xml, weight, delay)

    def draw(self, sources: int, targets: int) -> dict[str, Any]:
        """The very connections that it gives in the network."""
        builder = Builder(**state.options)
        builder.add_lems(
            '<voltageJumpSynapse id="synapse" jump="1V"/>'
            '<quadraticCell id="cell" a="0per_ms" b="0" c="0V" d="0" bias="0A"/>'
        )
        builder.add_population("pre", "cell", sources)
        builder.add_population("post", "cell", targets)
        self.add_to(builder, "rule", "pre", "pre" if self.is_recurrent else "post", "synapse")
        with builder.finish() as simulation:
            ends = {
                "presynaptic_index": simulation.get("rule/source").astype(np.int64),
                "postsynaptic_index": simulation.get("rule/target").astype(np.int64),
            }
            return ends | {n: simulation.get(f"rule/{n}") / _COLUMNS[n].scale for n in self.drawn}


def rule_for(connector: Any, space: Any, is_recurrent: bool) -> Rule | None:
    """None for a connector that PyNN must run itself. `space` has the synapse's parameters."""
    allows_self = getattr(connector, "allow_self_connections", True)
    skipped = int(is_recurrent and not allows_self)
    sources, targets = (size - skipped for size in space.shape)
    pattern = _pattern(connector, sources, targets)
    if not pattern or allows_self == "NoMutual" or sources == 0 or connector.location_selector:
        return None
    uniform = {n: float(v.evaluate(simplify=True)) for n, v in space.items() if v.is_homogeneous}
    drawn = {n: xml for n, field in _COLUMNS.items() if (xml := _distribution(space[n], field))}
    # The user's generators decide the connections, as they do with other back ends.
    generators = [getattr(connector, "rng", None), *(space[name].base_value.rng for name in drawn)]
    bounds = {"low": 0, "high": 2**31 - 1}
    stream = len(state.projections) + sum(
        int(rng.next(None, "uniform_int", bounds)) for rng in generators if rng
    )
    tag, attributes = pattern
    if tag != "oneToOne":
        attributes["selfConnections"] = "true" if allows_self else "false"
    xml = element(tag, stream=stream % 2**31, **attributes) + "".join(drawn.values())
    return Rule(xml, is_recurrent, uniform, list(drawn))
