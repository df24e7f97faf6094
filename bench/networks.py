"""Compare the time that stepping a reference network takes, per second of model time."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from statistics import geometric_mean, mean, median
from typing import Any

from . import runs, simulators
from .generated import kind_of
from .process import Command
from .report import NOTHING, Report, Table, attempt, figure, ratio
from .settings import SETTLING_S, Settings
from .workloads import WORKLOADS, Workload

CLSNN = {"clsnn, single": "single", "clsnn, double": "double"}
RATIO_HEADER = [f"Speed-up of {label}" for label in CLSNN]


@dataclass(frozen=True)
class Result:
    seconds: float | None = None  # per second of model time
    rates_hz: Mapping[str, float] = field(default_factory=dict)
    device: str | None = None
    error: str | None = None
    settled: bool = True  # whether the rates are late enough to compare with the reference


Results = Mapping[str, Result]
Runs = Iterator[tuple[str, Callable[[], Result]]]


def _rates_after(start: Mapping[str, Any], whole: Mapping[str, Any]) -> dict[str, float]:
    """The rates without those of the `start`: a shorter run has the same first spikes."""
    span = whole["simulated_s"] - start["simulated_s"]
    return {
        name: (hz * whole["simulated_s"] - start["rates_hz"][name] * start["simulated_s"]) / span
        for name, hz in whole["rates_hz"].items()
    }


def by_kind(rates_hz: Mapping[str, float]) -> dict[str, float]:
    """The rates of like populations, averaged over areas."""
    alike = defaultdict(list)
    for name, hz in rates_hz.items():
        alike[kind_of(name)].append(hz)
    return {kind: mean(rates) for kind, rates in alike.items()}


def _result(
    seconds: float, rates_hz: Mapping[str, float], settings: Settings, device: str | None = None
) -> Result:
    return Result(seconds, by_kind(rates_hz), device, settled=settings.warm_up >= SETTLING_S)


def _run_clsnn(command: Command, precision: str, left_out: float, settings: Settings) -> Result:
    warm_up, *reports = (
        runs.clsnn(command, settings.device, precision, seconds)[0]
        for seconds in [left_out] + [settings.model_seconds] * settings.repeats
    )
    seconds = median(map(runs.stepping_seconds, reports))
    return _result(seconds, _rates_after(warm_up, reports[-1]), settings, warm_up["device"])


def _run_peer(command: Command, settings: Settings, rates_key: str = "rates_hz") -> Result:
    answer, _ = runs.peer(command)
    return _result(answer["wall_s_per_bio_s"], answer[rates_key], settings)


def _clsnn_runs(command: Command, workload: Workload, settings: Settings) -> Runs:
    command = command.extended(workload.model(), "--method", workload.method, "--dt", "0.1ms")
    left_out = settings.model_seconds - settings.warm_up if workload.drifts else settings.warm_up
    for label, precision in CLSNN.items():
        yield label, partial(_run_clsnn, command, precision, left_out, settings)


def _genn_runs(command: Command, workload: Workload, settings: Settings) -> Runs:
    command = runs.genn_command(
        command, workload.peer_name, settings.device, settings.warm_up, settings.model_seconds
    )
    choices = workload.genn_options if settings.device == "gpu" else ()
    variants = {f"GeNN, {options}": command.extended(options.argument()) for options in choices}
    for label, variant in (variants or {"GeNN": command}).items():
        yield label, partial(_run_peer, variant, settings, "last_window_rates_hz")


def _threaded_runs(peer: str, command: Command, workload: Workload, settings: Settings) -> Runs:
    command = command.extended(
        workload.peer_name,
        f"--seconds={settings.model_seconds}",
        f"--warm-up={settings.warm_up}",
        f"--repeats={settings.repeats}",
    )
    for threads in settings.threads:
        label = f"{peer}, {threads} thread{'s' if threads > 1 else ''}"
        yield label, partial(_run_peer, command.extended(f"--threads={threads}"), settings)


RUNS: Mapping[str, Callable[[Command, Workload, Settings], Runs]] = {
    "clsnn": _clsnn_runs,
    "genn": _genn_runs,
    "brian2": partial(_threaded_runs, "Brian 2"),
    "nest": partial(_threaded_runs, "NEST"),
}
PEERS = {"cpu": ["genn", "brian2", "nest"], "gpu": ["genn"]}


def _measure(workload: Workload, commands: Mapping[str, Command], settings: Settings) -> Results:
    return {
        label: attempt(workload.name, label, run, Result)
        for name, command in commands.items()
        for label, run in RUNS[name](command, workload, settings)
    }


def _speed_ups(results: Results, peer: str) -> list[float | None]:
    theirs = results[peer].seconds
    ours = (results.get(label, Result()).seconds for label in CLSNN)
    return [theirs / seconds if theirs and seconds else None for seconds in ours]


def _faults(workload: str, result: Result) -> list[str]:
    if result.error:
        return [result.error]
    return WORKLOADS[workload].unusual_rates(result.rates_hz) if result.settled else []


def _details(measured: Mapping[str, Results]) -> Table:
    rows = [
        [
            workload,
            label,
            figure(result.seconds),
            *([NOTHING] * len(CLSNN) if label in CLSNN else map(ratio, _speed_ups(results, label))),
            ", ".join(f"{name} {figure(hz)}" for name, hz in result.rates_hz.items()),
            "; ".join(_faults(workload, result)),
        ]
        for workload, results in measured.items()
        for label, result in results.items()
    ]
    header = ["Workload", "Simulator", "s per model s", *RATIO_HEADER, "Rates (Hz)", "Remarks"]
    return Table(header, rows)


def _summary(measured: Mapping[str, Results]) -> Table:
    rows, speed_ups = [], []
    for workload, results in measured.items():
        peers = [
            (r.seconds, name) for name, r in results.items() if r.seconds and name not in CLSNN
        ]
        fastest = min(peers)[1] if peers else NOTHING
        speed_ups.append(_speed_ups(results, fastest) if peers else [None] * len(CLSNN))
        rows.append([workload, fastest, *map(ratio, speed_ups[-1])])
    columns = zip(*speed_ups, strict=True)
    means = [geometric_mean(column) if all(column) else None for column in columns]
    rows.append(["Geometric mean", "", *map(ratio, means)])
    return Table(["Workload", "Fastest peer", *RATIO_HEADER], rows)


def compare(settings: Settings) -> Report:
    commands, facts = simulators.find(PEERS[settings.device], settings)
    measured = {name: _measure(WORKLOADS[name], commands, settings) for name in settings.workloads}
    ours = [
        (workload, label, results.get(label, Result(error=facts["clsnn"])))
        for workload, results in measured.items()
        for label in CLSNN
    ]
    facts["device"] = ", ".join({result.device for *_, result in ours if result.device}) or NOTHING
    facts["method"] = (
        f"{settings.model_seconds:g} s of model time, median of {settings.repeats} runs"
    )
    if settings.warm_up < SETTLING_S:
        facts["rates"] = f"after {settings.warm_up:g} s, too early to check against the reference"
    problems = [
        f"{workload}, {label}: {fault}"
        for workload, label, result in ours
        for fault in _faults(workload, result)
    ]
    tables = [_details(measured), _summary(measured)]
    return Report(f"Networks on the {settings.device.upper()}", facts, measured, tables, problems)
