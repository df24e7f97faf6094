"""Measure time and memory against size, on a balanced network with 1,000 inputs for each cell."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from . import generated, runs, simulators
from .process import Command, RunError
from .report import MIB, Report, Table, attempt, figure
from .runs import GennOptions
from .settings import Settings
from .workloads import generated_path

TITLE = "Scaling"
SIZES = {"cpu": [10**4, 10**5, 10**6], "gpu": [10**4, 10**5, 10**6, 10**7]}
PEERS = {"cpu": [], "gpu": ["genn"]}
GENN_WINDOWS = 4  # its recording takes a bit for each cell and step of a window


@dataclass(frozen=True)
class Point:
    seconds: float | None = None  # per second of model time
    device_bytes: int | None = None
    rate_hz: float | None = None
    events_per_s: float | None = None  # synaptic events, without the background, in a wall second
    error: str | None = None


Runs = Iterator[tuple[str, Callable[[], Point]]]


def _model_seconds(cells: int) -> float:
    return round(min(max(200_000 / cells, 0.2), 1), 1)


def _point(cells: int, seconds: float, device_bytes: int, rates_hz: Mapping[str, float]) -> Point:
    spikes = sum(size * rates_hz[name] for name, size in generated.balanced_sizes(cells).items())
    events = spikes * generated.BALANCED_INPUTS
    return Point(seconds, device_bytes, spikes / cells, events / seconds)


def _run_clsnn(command: Command, cells: int, settings: Settings) -> Point:
    report, _ = runs.clsnn(
        command, settings.device, "single", _model_seconds(cells), settings.limit
    )
    seconds = runs.stepping_seconds(report)
    return _point(cells, seconds, report["device_bytes"], report["rates_hz"])


def _run_genn(command: Command, cells: int, settings: Settings) -> Point:
    answer, _ = runs.peer(command, settings.limit)
    rates = answer["last_window_rates_hz"]
    return _point(cells, answer["wall_s_per_bio_s"], answer["device_mib"] * MIB, rates)


def _clsnn_runs(command: Command, cells: int, settings: Settings) -> Runs:
    model = generated_path(f"balanced_{cells}.xml")
    generated.write_balanced(model, cells)
    label = f"clsnn, {settings.device.upper()}"
    yield label, partial(_run_clsnn, command.extended(model), cells, settings)


def _threads_per_spike(cells: int) -> int:
    """GeNN starts them for every cell, firing or not, so larger networks do best with fewer."""
    return 1 << min(max(round(math.log2(12_000 / math.sqrt(cells))), 0), 7)


def _genn_runs(command: Command, cells: int, settings: Settings) -> Runs:
    seconds = _model_seconds(cells)
    command = runs.genn_command(
        command, f"balanced_{cells}", settings.device, seconds / GENN_WINDOWS, seconds
    )
    for label, matrix in (("stored", "SPARSE"), ("procedural", "PROCEDURAL")):
        options = GennOptions(_threads_per_spike(cells), (256, 512), matrix).argument()
        yield f"GeNN, {label}", partial(_run_genn, command.extended(options), cells, settings)


RUNS = {"clsnn": _clsnn_runs, "genn": _genn_runs}


def _measure(cells: int, commands: Mapping[str, Command], settings: Settings) -> dict[str, Point]:
    return {
        label: attempt(f"{cells} cells", label, run, Point)
        for name, command in commands.items()
        for label, run in RUNS[name](command, cells, settings)
    }


def _table(measured: Mapping[str, Mapping[str, Point]]) -> Table:
    rows = [
        [
            f"{int(cells):,}",
            label,
            figure(point.seconds),
            figure(point.device_bytes and point.device_bytes / MIB),
            figure(point.rate_hz),
            figure(point.events_per_s and point.events_per_s / 1e9),
            point.error or "",
        ]
        for cells, points in measured.items()
        for label, point in points.items()
    ]
    figures = ["s per model s", "Device (MiB)", "Rate (Hz)", "Billion events per s"]
    return Table(["Cells", "Simulator", *figures, "Remarks"], rows)


def compare(settings: Settings) -> Report:
    commands, facts = simulators.require(PEERS[settings.device], settings)
    sizes = settings.sizes or SIZES[settings.device]
    if min(sizes) < generated.BALANCED_INPUTS:
        raise RunError(f"the network needs at least {generated.BALANCED_INPUTS} cells")
    measured = {str(cells): _measure(cells, commands, settings) for cells in sizes}
    facts["method"] = "single precision, one run of 1 s, shrinking to 0.2 s at a million cells"
    problems = [
        f"{cells} cells, {label}: {point.error}"
        for cells, points in measured.items()
        for label, point in points.items()
        if point.error and label.startswith("clsnn")
    ]
    title = f"{TITLE} on the {settings.device.upper()}"
    return Report(title, facts, measured, [_table(measured)], problems)
