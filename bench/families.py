"""Compare the steps of BCPNN, cellular, pulse-coupled and integer networks with array code."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from . import machine, runs, simulators
from .family_tasks import TASKS
from .process import Command, RunError
from .report import NOTHING, Report, Table, attempt, figure, ratio
from .settings import Settings

PEERS = {"cpu": "numpy", "gpu": "torch"}


@dataclass(frozen=True)
class Result:
    seconds: float | None = None  # of a step
    check: float | None = None
    device: str | None = None
    error: str | None = None


def _run(command: Command, task: str, settings: Settings) -> Result:
    flags = f"--device={settings.device}", f"--repeats={settings.repeats}"
    result = Result(**runs.peer(command.extended(task, *flags))[0])
    if result.device and not machine.is_expected_device(result.device, settings.device):
        raise RunError(f"ran on {result.device}")
    return result


def _rows(task: str, results: Mapping[str, Result], bandwidth: float) -> Iterator[list[str]]:
    ours, moved = results["clsnn"], TASKS[task].step_bytes
    for name, result in results.items():
        seconds = result.seconds
        yield [
            task,
            name,
            figure(seconds and 1000 * seconds),
            ratio(
                seconds / ours.seconds if seconds and ours.seconds and result is not ours else None
            ),
            f"{moved / seconds / bandwidth:.0%}" if moved and seconds else NOTHING,
            figure(result.check),
            result.error or "",
        ]


def _faults(task: str, results: Mapping[str, Result]) -> Iterator[str]:
    ours = results["clsnn"]
    if ours.check is None:
        yield f"{task}: {ours.error}"
        return
    for name, result in results.items():
        if result.check is not None and not math.isclose(
            result.check, ours.check, rel_tol=TASKS[task].tolerance
        ):
            yield f"{task}: the result differs from that of {name}"


def compare(settings: Settings) -> Report:
    peer = PEERS[settings.device]
    commands, facts = simulators.require([peer], settings)
    if peer not in commands:
        raise RunError(f"{peer} measures the bandwidth, and is {facts[peer]}")
    commands["clsnn"] = simulators.families_on_clsnn(settings)
    bandwidth = runs.peer(commands[peer].extended("bandwidth"))[0]["bytes_per_s"]
    measured = {
        task: {
            name: attempt(task, name, partial(_run, command, task, settings), Result)
            for name, command in commands.items()
        }
        for task in settings.tasks
    }
    facts["memory bandwidth"] = f"{figure(bandwidth / 1e9)} GB/s"
    facts["method"] = f"single precision, nothing recorded, median of {settings.repeats} passes"
    header = ["Task", "Simulator", "Step (ms)", "Speed-up of clsnn", "Of the bandwidth"]
    rows = [row for task, results in measured.items() for row in _rows(task, results, bandwidth)]
    problems = [fault for task, results in measured.items() for fault in _faults(task, results)]
    title = f"Rates, grids and maps, on the {settings.device.upper()}"
    return Report(title, facts, measured, [Table([*header, "Check", "Remarks"], rows)], problems)
