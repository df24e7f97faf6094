"""Compare the time that stepping a reference network takes, per second of model time."""

import json
import tempfile
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median
from typing import Any

from . import machine, simulators
from .process import Command, RunError
from .report import NOTHING, Report, Table, figure, progress, ratio
from .settings import Settings
from .workloads import WORKLOADS, Workload

CLSNN = {"clsnn, single": "single", "clsnn, double": "double"}
RATIO_HEADER = [f"Speed-up of {label}" for label in CLSNN]


@dataclass(frozen=True)
class Result:
    seconds: float | None = None  # per second of model time
    rates_hz: Mapping[str, float] = field(default_factory=dict)
    device: str | None = None
    error: str | None = None


Results = Mapping[str, Result]
Runs = Iterator[tuple[str, Callable[[], Result]]]


def _rates_after(start: Mapping[str, Any], whole: Mapping[str, Any]) -> dict[str, float]:
    """The reference rates leave out the first second. A shorter run has the same first spikes."""
    if (span := whole["simulated_s"] - start["simulated_s"]) <= 0:
        return dict(whole["rates_hz"])
    return {
        name: (hz * whole["simulated_s"] - start["rates_hz"][name] * start["simulated_s"]) / span
        for name, hz in whole["rates_hz"].items()
    }


def _run_clsnn(command: Command, precision: str, settings: Settings) -> Result:
    command = command.extended("--precision", precision, "--report", "report.json")
    reports = []
    with tempfile.TemporaryDirectory() as folder:
        for duration in [1] + [settings.model_seconds] * settings.repeats:
            command.extended("--duration", f"{duration}s").run(Path(folder))
            reports.append(json.loads(Path(folder, "report.json").read_text()))
    warm_up, last = reports.pop(0), reports[-1]
    if not machine.is_expected_device(last["device"], settings.device):
        raise RunError(f"ran on {last['device']}, which is not the peers' {settings.device}")
    if last["precision"] != precision:
        raise RunError(f"ran in {last['precision']} precision")
    seconds = median(report["seconds"]["run"] / report["simulated_s"] for report in reports)
    return Result(seconds, _rates_after(warm_up, last), last["device"])


def _run_peer(command: Command, rates_key: str = "rates_hz") -> Result:
    """A peer's script ends its output with a line of JSON."""
    answer = json.loads(command.run().output.splitlines()[-1])
    return Result(answer["wall_s_per_bio_s"], answer[rates_key])


def _clsnn_runs(command: Command, workload: Workload, settings: Settings) -> Runs:
    command = command.extended(workload.model(), "--device", settings.device)
    command = command.extended("--method", workload.method, "--dt", "0.1ms")
    for label, precision in CLSNN.items():
        yield label, partial(_run_clsnn, command, precision, settings)


def _genn_runs(command: Command, workload: Workload, settings: Settings) -> Runs:
    backend = "cuda" if settings.device == "gpu" else "single_threaded_cpu"
    # The script warms up for a second, then gives the median of one-second windows.
    windows = max(settings.model_seconds - 1, 1)
    command = command.extended(workload.peer_name, f"--backend={backend}", f"--repeats={windows}")
    yield "GeNN", partial(_run_peer, command, "last_window_rates_hz")


def _brian2_runs(command: Command, workload: Workload, settings: Settings) -> Runs:
    command = command.extended(
        workload.peer_name, f"--seconds={settings.model_seconds}", f"--repeats={settings.repeats}"
    )
    for threads in sorted({1, machine.cores()}):
        label = f"Brian 2, {threads} thread{'s' if threads > 1 else ''}"
        yield label, partial(_run_peer, command.extended(f"--threads={threads}"))


RUNS = {"clsnn": _clsnn_runs, "genn": _genn_runs, "brian2": _brian2_runs}
PEERS = {"cpu": ["genn", "brian2"], "gpu": ["genn"]}


def _measure(workload: Workload, commands: Mapping[str, Command], settings: Settings) -> Results:
    results = {}
    for name, command in commands.items():
        for label, run in RUNS[name](command, workload, settings):
            try:
                results[label] = run()
            except RunError as error:
                results[label] = Result(error=str(error))
            progress(workload.name, label, results[label].error or results[label].seconds)
    return results


def _speed_ups(results: Results, peer: str) -> list[float | None]:
    theirs = results[peer].seconds
    ours = (results.get(label, Result()).seconds for label in CLSNN)
    return [theirs / seconds if theirs and seconds else None for seconds in ours]


def _faults(workload: str, result: Result) -> list[str]:
    return [result.error] if result.error else WORKLOADS[workload].unusual_rates(result.rates_hz)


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
    facts["method"] = f"{settings.model_seconds} s of model time, median of {settings.repeats} runs"
    problems = [
        f"{workload}, {label}: {fault}"
        for workload, label, result in ours
        for fault in _faults(workload, result)
    ]
    tables = [_details(measured), _summary(measured)]
    return Report(f"Networks on the {settings.device.upper()}", facts, measured, tables, problems)
