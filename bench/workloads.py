"""The reference networks."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from .circuits import NAMES
from .explicit import write_network
from .generated import write_areas
from .runs import GennOptions
from .settings import BUILD, ROOT


def generated_path(name: str) -> Path:
    folder = BUILD / "workloads"
    folder.mkdir(parents=True, exist_ok=True)
    return folder / name


@dataclass(frozen=True)
class Workload:
    name: str
    method: str  # clsnn's name for the integration that the workload prescribes
    rates_hz: Mapping[str, tuple[float, float]]  # by population, the span of other simulators
    write: Callable[[Path], None] | None = None  # for a model that is too long to keep
    suffix: str = ".xml"
    genn_options: tuple[GennOptions, ...] = ()  # to try on a GPU, where the best are not known
    drifts: bool = False  # its rates fall as it learns, and are those of the last of six seconds

    @property
    def peer_name(self) -> str:
        """Peers draw their own connections, whether or not clsnn reads a list."""
        return self.name.removesuffix("_listed")

    def model(self) -> Path:
        """The file that clsnn runs."""
        if self.write is None:
            return ROOT / "bench" / "models" / f"{self.name}{self.suffix}"
        path = generated_path(self.name + self.suffix)
        self.write(path)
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
    shares = (share + 0.02 * (name == "L5E") for name in NAMES)
    return {
        name: (hz * (1 - s), hz * (1 + s))
        for name, hz, s in zip(NAMES, rates_hz, shares, strict=True)
    }


def _near(share: float, **rates_hz: float) -> dict[str, tuple[float, float]]:
    return {name: (hz * (1 - share), hz * (1 + share)) for name, hz in rates_hz.items()}


def _listed(cell: str, method: str, rates_hz: Mapping[str, tuple[float, float]]) -> Workload:
    write = partial(write_network, cell=ROOT / "bench" / "cells" / f"{cell}.xml")
    return Workload(f"{cell}_4k_listed", method, rates_hz, write, ".nml")


def _genn_options(*threads_per_spike: int) -> tuple[GennOptions, ...]:
    by_spike = (GennOptions(threads, (128, 512)) for threads in threads_per_spike)
    return (GennOptions(None, (128, 32)), *by_spike)


WORKLOADS = {
    workload.name: workload
    for workload in (
        _listed("coba", "euler", _span(19.0, 22.3)),
        _listed("cobahh", "exact", _span(32.9, 40.5)),
        Workload("coba_4k", "euler", _span(19.0, 22.3)),
        Workload("coba_100k", "euler", _span(20.9, 21.6)),
        Workload("coba_1m", "euler", _span(21.2, 21.6)),
        Workload("cobahh_4k", "exact", _span(32.9, 40.5)),
        Workload("cobahh_100k", "exact", _span(35.6, 37.3)),
        Workload("brunel", "exact", _span(35.0, 38.0)),
        Workload("brunel_stdp", "exact", {"E": (24.9, 25.9), "I": (27.6, 29.4)}, drifts=True),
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
        # These three are around GeNN's rates for one wiring.
        Workload(
            "adex_nmda", "auto", _near(0.1, E=3.98, I=15.3), genn_options=_genn_options(16, 64)
        ),
        Workload(
            "izhikevich_delays",
            "auto",
            _near(0.05, E=8.39, I=11.3),
            genn_options=_genn_options(8, 32),
        ),
        Workload(
            "areas",
            "exact",
            _layers(0.1, 0.55, 2.57, 3.99, 5.11, 6.90, 7.94, 0.86, 7.13),
            partial(write_areas, count=32),
            genn_options=_genn_options(1, 4),
        ),
    )
}
