"""Compare running one Hodgkin-Huxley cell again and again from Python, and sweeping it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from . import machine, runs, simulators
from .process import Command, RunError
from .report import NOTHING, Report, Table, attempt, figure, ratio
from .settings import Settings

COUNTS = {"loop": 1000, "sweep": 10_000}
PEERS = {"cpu": {"loop": ["neuron"], "sweep": ["neuron"]}, "gpu": {"sweep": ["jaxley"]}}


@dataclass(frozen=True)
class Result:
    seconds: float | None = None
    first: float | None = None
    stepping: float | None = None
    spikes: int | None = None
    device: str | None = None
    error: str | None = None


def _run(command: Command, task: str, settings: Settings) -> Result:
    flags = f"--device={settings.device}", f"--threads={max(settings.threads)}"
    result = Result(**runs.peer(command.extended(task, str(COUNTS[task]), *flags))[0])
    if result.device and not machine.is_expected_device(result.device, settings.device):
        raise RunError(f"ran on {result.device}")
    return result


def _rows(task: str, results: Mapping[str, Result]) -> Iterator[list[str]]:
    ours = results["clsnn"]
    for name, result in results.items():
        times = (result.seconds, result.stepping, result.first)
        speed_up = result.seconds / ours.seconds if result.seconds and ours.seconds else None
        yield [
            f"{task} of {COUNTS[task]:,}",
            name,
            *map(figure, times),
            NOTHING if result is ours else ratio(speed_up),
            str(result.spikes or NOTHING),
            result.error or "",
        ]


def compare(settings: Settings) -> Report:
    tasks = PEERS[settings.device]
    _, facts = simulators.require(sorted({p for peers in tasks.values() for p in peers}), settings)
    measured = {
        task: {
            name: attempt(
                task, name, partial(_run, simulators.squid(name, settings), task, settings), Result
            )
            for name in ("clsnn", *(peer for peer in peers if peer in settings.peers))
        }
        for task, peers in tasks.items()
    }
    header = ["Task", "Simulator", "Seconds", "Of which stepping", "First pass, with loading"]
    header += ["Speed-up of clsnn", "Spikes", "Remarks"]
    rows = [row for task, results in measured.items() for row in _rows(task, results)]
    problems = [f"{task}: {r['clsnn'].error}" for task, r in measured.items() if r["clsnn"].error]
    title = f"Variants of one cell, on the {settings.device.upper()}"
    return Report(title, facts, measured, [Table(header, rows)], problems)
