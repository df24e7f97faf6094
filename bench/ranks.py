"""Compare MPI ranks with one process, and with NEST, on the same cores."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from . import machine, runs, simulators
from .process import Command
from .report import MIB, NOTHING, Report, Table, attempt, figure, ratio
from .settings import Settings
from .workloads import WORKLOADS, generated_path

ALONE, NEST = "1 process", "NEST"
LARGE_BRUNEL = "brunel_100k"
MODELS = [LARGE_BRUNEL, "microcircuit", "microcircuit_10", "coba_4k"]
MPIRUN = "mpirun", "--allow-run-as-root"


@dataclass(frozen=True)
class Cost:
    seconds: float | None = None  # for each second of model time
    spikes: int | None = None
    exchange_us: float | None = None  # each, on rank 0, with the wait for slower ranks
    device_mib: float | None = None  # these two are of the largest rank
    host_mib: float | None = None
    error: str | None = None


def _model(name: str) -> Path:
    """The large network has eight times the cells of `brunel`, and as many inputs to each."""
    if name != LARGE_BRUNEL:
        return WORKLOADS[name].model()
    small = WORKLOADS["brunel"].model()
    text = small.read_text().replace('file="../', f'file="{small.parent.parent}/')
    for old, new in ("10000", "80000"), ("2500", "20000"), ("0.1", "0.0125"):
        text = text.replace(f'="{old}"', f'="{new}"')
    path = generated_path(f"{name}.xml")
    path.write_text(text)
    return path


def _clsnn(command: Command, ranks: int, settings: Settings) -> Cost:
    if ranks > 1:
        each = machine.cores() // ranks
        places = f"--map-by slot:PE={each}" if each else "--oversubscribe --bind-to none"
        words = *MPIRUN, *places.split(), "-n", str(ranks), *command.words
        command = Command(words, command.environment)
    run = partial(runs.clsnn, command, settings.device, "single")
    run(0.001)  # fills the kernel cache, since compiling takes memory
    report, finished = min(
        (run(settings.model_seconds) for _ in range(settings.repeats)),
        key=lambda outcome: runs.stepping_seconds(outcome[0]),
    )
    exchanges = report.get("exchanges")
    return Cost(
        runs.stepping_seconds(report),
        report["spikes"],
        1e6 * report["seconds"]["exchange"] / exchanges if exchanges else None,
        report["device_bytes"] / MIB,
        finished.peak_bytes / MIB,
    )


def _nest(command: Command, name: str, settings: Settings) -> Cost:
    times = f"--seconds={settings.model_seconds}", f"--warm-up={settings.warm_up}"
    threads = f"--repeats={settings.repeats}", f"--threads={machine.cores()}"
    answer, finished = runs.peer(command.extended(name, *times, *threads))
    return Cost(answer["wall_s_per_bio_s"], host_mib=finished.peak_bytes / MIB)


def _measure(name: str, commands: Mapping[str, Command], settings: Settings) -> dict[str, Cost]:
    command = commands["clsnn"].extended(_model(name))
    jobs: dict[str, Callable[[], Cost]] = {
        f"{count} ranks" if count > 1 else ALONE: partial(_clsnn, command, count, settings)
        for count in sorted({1, *settings.ranks})
    }
    if "nest" in commands and name.startswith("microcircuit"):
        jobs[NEST] = partial(_nest, commands["nest"], name, settings)
    return {label: attempt(name, label, job, Cost) for label, job in jobs.items()}


def _row(name: str, label: str, costs: Mapping[str, Cost]) -> list[str]:
    cost = costs[label]
    others = (costs.get(other, Cost()).seconds for other in (ALONE, NEST))
    return [
        name,
        label,
        cost.error or figure(cost.seconds),
        *(ratio(other / cost.seconds) if other and cost.seconds else NOTHING for other in others),
        *map(figure, (cost.exchange_us, cost.device_mib, cost.host_mib)),
    ]


def _problems(name: str, costs: Mapping[str, Cost]) -> list[str]:
    return [
        f"{name}, {label}: {cost.error or 'its spikes differ from those of one process'}"
        for label, cost in costs.items()
        if label != NEST and (cost.error or cost.spikes != costs[ALONE].spikes)
    ]


def compare(settings: Settings) -> Report:
    commands, facts = simulators.require(["nest"], settings)
    measured = {name: _measure(name, commands, settings) for name in settings.spread}
    facts["method"] = (
        f"single precision, best of {settings.repeats} runs of {settings.model_seconds:g} s"
    )
    header = ["Network", "Run", "Seconds", "Speed against one process", "Against NEST"]
    header += ["Exchange (µs)", "Device (MiB)", "Host peak (MiB)"]
    rows = [_row(name, label, costs) for name, costs in measured.items() for label in costs]
    problems = [problem for name, costs in measured.items() for problem in _problems(name, costs)]
    return Report("MPI ranks", facts, measured, [Table(header, rows)], problems)
