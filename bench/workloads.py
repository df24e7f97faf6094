"""The reference networks."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from .explicit import write_network
from .settings import BUILD, ROOT


@dataclass(frozen=True)
class Workload:
    name: str
    method: str  # clsnn's name for the integration that the workload prescribes
    rates_hz: Mapping[str, tuple[float, float]]  # by population, the span of other simulators
    cell: str | None = None  # if set, a network of bench/cells/<cell>.xml is generated

    @property
    def peer_name(self) -> str:
        """Peers draw their own connections, whether or not clsnn reads a list."""
        return self.name.removesuffix("_listed")

    def model(self) -> Path:
        """The file that clsnn runs."""
        if self.cell is None:
            return ROOT / "bench" / "models" / f"{self.name}.xml"
        path = BUILD / "workloads" / f"{self.name}.nml"
        write_network(path, ROOT / "bench" / "cells" / f"{self.cell}.xml")
        return path

    def unusual_rates(self, rates_hz: Mapping[str, float]) -> list[str]:
        return [
            f"{population} is not within {low:g} to {high:g} Hz"
            for population, (low, high) in self.rates_hz.items()
            if population not in rates_hz or not low <= rates_hz[population] <= high
        ]


def _span(low: float, high: float) -> dict[str, tuple[float, float]]:
    return dict.fromkeys("EI", (low, high))


def _layers(share: float, *rates_hz: float) -> dict[str, tuple[float, float]]:
    """Within `share` of each rate. That of L5E varies more from one wiring to another."""
    names = ("L23E", "L23I", "L4E", "L4I", "L5E", "L5I", "L6E", "L6I")
    shares = (share + 0.02 * (name == "L5E") for name in names)
    return {
        name: (hz * (1 - s), hz * (1 + s))
        for name, hz, s in zip(names, rates_hz, shares, strict=True)
    }


WORKLOADS = {
    workload.name: workload
    for workload in (
        Workload("coba_4k_listed", "euler", _span(19.0, 22.3), cell="coba"),
        Workload("cobahh_4k_listed", "exact", _span(32.9, 40.5), cell="cobahh"),
        Workload("coba_4k", "euler", _span(19.0, 22.3)),
        Workload("coba_100k", "euler", _span(20.9, 21.6)),
        Workload("coba_1m", "euler", _span(21.2, 21.6)),
        Workload("cobahh_4k", "exact", _span(32.9, 40.5)),
        Workload("cobahh_100k", "exact", _span(35.6, 37.3)),
        Workload("brunel", "exact", _span(35.0, 38.0)),
        # Its rate falls as it learns. These are estimates for the mean of seconds 2 to 6, around
        # GeNN's rates in the last of them.
        Workload("brunel_stdp", "exact", {"E": (24.0, 29.0), "I": (27.0, 32.0)}),
        Workload(
            "microcircuit", "exact", _layers(0.03, 0.90, 2.97, 4.41, 5.88, 7.57, 8.63, 1.11, 7.83)
        ),
        Workload(
            "microcircuit_dc",
            "exact",
            _layers(0.03, 0.91, 2.96, 4.21, 5.72, 8.25, 8.49, 1.14, 7.68),
        ),
        Workload(
            "microcircuit_10",
            "exact",
            _layers(0.1, 0.48, 2.12, 4.00, 5.02, 6.53, 7.82, 0.85, 7.03),
        ),
    )
}
