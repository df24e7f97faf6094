"""Compare the wall time of the whole process on the corpus's models."""

import json
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from statistics import geometric_mean

from . import machine, simulators
from .process import Command, MissingError, RunError, TimeLimitError
from .report import NOTHING, Report, Table, figure, progress, ratio
from .settings import Settings

EMPTY, CACHED = "clsnn, empty cache", "clsnn, cached"
PEERS = {"jneuroml": "jNeuroML", "eden": "EDEN"}
SLOW_S = 1.0  # below this a peer's time says little about simulation


@dataclass(frozen=True)
class Case:
    name: str
    folder: Path
    lems: Path  # relative to the folder
    outputs: list[str]  # relative to the LEMS file
    cells: int
    has_dendrites: bool


@dataclass(frozen=True)
class Timing:
    seconds: float | None = None  # the limit, if stopped there
    stopped: bool = False
    error: str | None = None

    def __str__(self) -> str:
        if self.error:
            return self.error.partition(":")[0]
        return f"{'> ' if self.stopped else ''}{figure(self.seconds)}"


Timings = Mapping[str, Timing]
Runs = Iterator[tuple[str, Timing]]


def _select(settings: Settings) -> list[Case]:
    corpus = settings.shared / "corpus"
    manifest = corpus / "cases.json"
    if not manifest.exists():
        raise MissingError(manifest)
    cases = [
        Case(
            case["id"],
            corpus / case["folder"],
            Path(case["lems"]),
            [output["file"] for output in case["outputs"]],
            case["cells"],
            settings.multicompartment,
        )
        for case in json.loads(manifest.read_text())["cases"]
        if ("multicompartment" in case["tags"]) == settings.multicompartment
    ]
    for pattern in settings.cases:
        if not any(fnmatchcase(case.name, pattern) for case in cases):
            raise RunError(f"no case of this kind matches {pattern}")
    return [case for case in cases if any(fnmatchcase(case.name, p) for p in settings.cases)]


def _copy(case: Case, scratch: Path) -> Path:
    """Make a writable copy with no old results; return the LEMS file's folder in it."""
    top = shutil.copytree(case.folder, scratch / case.folder.name, copy_function=shutil.copyfile)
    for folder in top.glob("**/"):
        folder.chmod(0o700)
    home = top / case.lems.parent
    for output in case.outputs:
        (home / output).parent.mkdir(parents=True, exist_ok=True)
        (home / output).unlink(missing_ok=True)
    return home


def _time(command: Command, case: Case, limit: float) -> Timing:
    with tempfile.TemporaryDirectory() as scratch:
        home = _copy(case, Path(scratch))
        try:
            seconds = command.run(home, limit).seconds
        except TimeLimitError:
            return Timing(limit, stopped=True)
        except RunError as error:
            return Timing(error=str(error))
        absent = [output for output in case.outputs if not (home / output).exists()]
    return Timing(error=f"failed: no {absent[0]}") if absent else Timing(seconds)


def _clsnn_runs(command: Command, case: Case, limit: float) -> Runs:
    with tempfile.TemporaryDirectory() as cache:
        command = simulators.with_cache(command, cache).extended(case.lems.name)
        for label in (EMPTY, CACHED):
            timing = _time(command, case, limit)
            # The limit would flatter clsnn if it stood in for its time.
            yield label, Timing(error=f"stopped after {limit:g} s") if timing.stopped else timing


def _jneuroml_runs(command: Command, case: Case, limit: float) -> Runs:
    """It has NEURON run the cells that have dendrites."""
    flags = ["-neuron", "-run"] * case.has_dendrites + ["-nogui"]
    yield PEERS["jneuroml"], _time(command.extended(case.lems.name, *flags), case, limit)


def _eden_runs(command: Command, case: Case, limit: float) -> Runs:
    """Threads cost EDEN more than they gain on small networks, so it gets the better time."""
    command = command.extended("nml", case.lems.name, "gcc", OMP_SCHEDULE="static")
    best = _time(command.extended(OMP_NUM_THREADS="1"), case, limit)
    threads = min(case.cells, machine.cores())
    if best.seconds and threads > 1:
        parallel = _time(command.extended(OMP_NUM_THREADS=str(threads)), case, best.seconds)
        if parallel.seconds and not parallel.stopped:
            best = parallel
    yield PEERS["eden"], best


RUNS = {"clsnn": _clsnn_runs, "jneuroml": _jneuroml_runs, "eden": _eden_runs}


def _measure(case: Case, commands: Mapping[str, Command], limit: float) -> Timings:
    timings = {}
    for name, command in commands.items():
        for label, timing in RUNS[name](command, case, limit):
            timings[label] = timing
            progress(case.name, label, timing.error or timing)
    return timings


@dataclass(frozen=True, order=True)
class SpeedUp:
    value: float
    lower_bound: bool

    def __str__(self) -> str:
        return ratio(self.value, self.lower_bound)


def _speed_ups(
    measured: Mapping[str, Timings], peer: str, label: str, above_s: float = 0.0
) -> dict[str, SpeedUp]:
    """By case, for those that both ran and that took the peer longer than `above_s`."""
    speed_ups = {}
    for case, timings in measured.items():
        ours, theirs = timings.get(label, Timing()), timings[peer]
        if ours.seconds and theirs.seconds and theirs.seconds > above_s:
            speed_ups[case] = SpeedUp(theirs.seconds / ours.seconds, theirs.stopped)
    return speed_ups


def _details(measured: Mapping[str, Timings], peers: list[str]) -> Table:
    labels = [EMPTY, CACHED, *peers]
    speed_ups = [_speed_ups(measured, peer, CACHED) for peer in peers]
    rows = [
        [
            case,
            *(str(timings.get(label, NOTHING)) for label in labels),
            *(str(by_case.get(case, NOTHING)) for by_case in speed_ups),
        ]
        for case, timings in measured.items()
    ]
    ratios = [f"{peer} / {CACHED}" for peer in peers]
    return Table(["Case", *(f"{label} (s)" for label in labels), *ratios], rows)


def _summary_row(measured: Mapping[str, Timings], peer: str, label: str) -> list[str]:
    every = _speed_ups(measured, peer, label)
    slow = _speed_ups(measured, peer, label, SLOW_S).values()
    mean = geometric_mean(speed_up.value for speed_up in slow) if slow else None
    worst = min(every, key=every.__getitem__, default=None)
    return [
        f"{peer} / {label}",
        str(len(every)),
        f"{every[worst]} ({worst})" if worst else NOTHING,
        str(len(slow)),
        ratio(mean, any(speed_up.lower_bound for speed_up in slow)),
    ]


def _summary(measured: Mapping[str, Timings], peers: list[str]) -> Table:
    slow = f"Cases that take the peer over {SLOW_S:g} s"
    header = ["Ratio", "Cases that both run", "Worst of them", slow, "Their geometric mean"]
    rows = [_summary_row(measured, peer, label) for peer in peers for label in (CACHED, EMPTY)]
    return Table(header, rows)


def compare(settings: Settings) -> Report:
    cases = _select(settings)
    commands, facts = simulators.find(list(PEERS), settings)
    measured = {case.name: _measure(case, commands, settings.limit) for case in cases}
    facts["method"] = f"one run each, stopped after {settings.limit:g} s"
    problems = [
        f"{case}, {label}: {timing.error}"
        for case, timings in measured.items()
        for label, timing in timings.items()
        if label in (EMPTY, CACHED) and timing.error
    ]
    if "clsnn" not in commands:
        problems.append(facts["clsnn"])
    peers = [label for name, label in PEERS.items() if name in commands]
    tables = [_details(measured, peers), _summary(measured, peers)]
    return Report("Corpus, whole process", facts, measured, tables, problems)
