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


WORKLOADS = {
    workload.name: workload
    for workload in (
        Workload("coba_4k", "euler", dict.fromkeys("EI", (19.0, 22.3)), cell="coba"),
        Workload("cobahh_4k", "exact", dict.fromkeys("EI", (32.9, 40.5)), cell="cobahh"),
    )
}
