"""Compare one PyGeNN script on GeNN and on clsnn.genn. Pulling the spikes counts for both."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial

from . import machine, runs, simulators
from .networks import by_kind
from .process import Command, RunError
from .report import Report, Table, attempt, figure, ratio
from .settings import SETTLING_S, Settings
from .workloads import WORKLOADS


@dataclass(frozen=True)
class Result:
    seconds: float | None = None  # per second of model time
    rates_hz: Mapping[str, float] = field(default_factory=dict)
    device: str | None = None
    error: str | None = None


def _run(command: Command, workload: str, backend: str, settings: Settings) -> Result:
    windows = settings.warm_up, settings.model_seconds
    answer, _ = runs.peer(runs.genn_command(command, workload, backend, *windows))
    device = answer.get("device")
    if device and not machine.is_expected_device(device, settings.device):
        raise RunError(f"ran on {device}")
    seconds = answer["wall_s_per_bio_s"] + answer["spike_pull_s_per_bio_s"]
    return Result(seconds, by_kind(answer["last_window_rates_hz"]), device)


def _faults(workload: str, result: Result, settings: Settings) -> list[str]:
    if result.error or settings.warm_up < SETTLING_S:
        return [result.error] if result.error else []
    return WORKLOADS[workload].unusual_rates(result.rates_hz)


def _row(workload: str, theirs: Result, ours: Result) -> list[str]:
    speed_up = theirs.seconds / ours.seconds if theirs.seconds and ours.seconds else None
    rates = (
        one.error or ", ".join(f"{name} {figure(hz)}" for name, hz in one.rates_hz.items())
        for one in (theirs, ours)
    )
    return [workload, figure(theirs.seconds), figure(ours.seconds), ratio(speed_up), *rates]


def compare(settings: Settings) -> Report:
    """The script's CPU back end is the one that makes no CUDA calls of its own."""
    commands, facts = simulators.require(["genn"], settings)
    if "genn" not in commands:
        raise RunError(facts["genn"])
    sides = {
        "GeNN": (commands["genn"], settings.device),
        "clsnn": (simulators.genn_on_clsnn(settings), "cpu"),
    }
    measured = {
        workload: {
            name: attempt(
                workload, name, partial(_run, command, workload, backend, settings), Result
            )
            for name, (command, backend) in sides.items()
        }
        for workload in dict.fromkeys(WORKLOADS[name].peer_name for name in settings.workloads)
    }
    facts["device"] = ", ".join({str(results["clsnn"].device) for results in measured.values()})
    header = ["Workload", "GeNN", "clsnn.genn", "Speed-up", "GeNN's rates (Hz)", "clsnn's"]
    rows = [_row(workload, *results.values()) for workload, results in measured.items()]
    problems = [
        f"{workload}: {fault}"
        for workload, results in measured.items()
        for fault in _faults(workload, results["clsnn"], settings)
    ]
    title = f"A PyGeNN script on the {settings.device.upper()}, in s per model s"
    return Report(title, facts, measured, [Table(header, rows)], problems)
