"""Compare the time that stepping cells with dendrites takes, in double precision."""

import re
import tempfile
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path

from . import runs, simulators
from .detailed import LEMS, MODELS, TRACE
from .process import Command, RunError
from .report import NOTHING, Report, Table, attempt, figure, ratio
from .settings import Settings

PEERS = ["neuron", "coreneuron", "arbor", "eden"]
DEFAULT_MODELS = {"cpu": ["hay_1", "hay_256", "vervaeke", "trees_1000"], "gpu": ["hay_4096"]}


@dataclass(frozen=True)
class Result:
    seconds: float | None = None
    spikes: int | None = None  # of the first cell, to show that the model is the same
    compartments: int | None = None
    error: str | None = None


@dataclass(frozen=True)
class Job:
    name: str
    folder: Path
    length_ms: float
    settings: Settings

    @property
    def threads(self) -> int:
        """No peer divides a cell."""
        return min(max(self.settings.threads), MODELS[self.name].cells)


Runs = Iterator[tuple[str, Callable[[], Result]]]


def _spikes(trace: Path) -> int:
    voltages = [float(line.split()[1]) for line in trace.read_text().splitlines() if line.strip()]
    trace.unlink()
    return sum(before <= 0 < after for before, after in pairwise(voltages))


def _run_clsnn(command: Command, job: Job) -> Result:
    device, seconds = job.settings.device, job.length_ms / 1000
    report, _ = runs.clsnn(command.extended(LEMS), device, "double", seconds, folder=job.folder)
    return Result(report["seconds"]["run"], _spikes(job.folder / TRACE), report["compartments"])


def _run_peer(command: Command, job: Job) -> Result:
    output = command.extended(OMP_NUM_THREADS=str(job.threads)).run(job.folder).output
    if not (found := re.search(r"(?:Solver Time :|Run:) +([\d.e+-]+)", output)):
        raise RunError("failed: it gave no time")
    return Result(float(found[1]), _spikes(job.folder / TRACE))


def _clsnn_runs(command: Command, job: Job) -> Runs:
    yield "clsnn", partial(_run_clsnn, command, job)


def _run_neuron(command: Command, job: Job) -> Result:
    simulators.jneuroml(job.settings).command.extended(LEMS, "-neuron", "-nogui").run(job.folder)
    times = str(MODELS[job.name].dt_ms), str(job.length_ms)
    return _run_peer(command.extended(*times, f"--threads={job.threads}"), job)


def _neuron_runs(label: str, command: Command, job: Job) -> Runs:
    yield label, partial(_run_neuron, command, job)


def _arbor_runs(label: str, command: Command, job: Job) -> Runs:
    command = command.extended(job.name, str(job.length_ms), f"--threads={job.threads}")
    yield label, partial(_run_peer, command, job)


def _eden_runs(command: Command, job: Job) -> Runs:
    command = command.extended("nml", LEMS, "gcc", OMP_SCHEDULE="static")
    yield "EDEN, single precision", partial(_run_peer, command, job)


RUNS: Mapping[str, Callable[[Command, Job], Runs]] = {
    "clsnn": _clsnn_runs,
    "neuron": partial(_neuron_runs, "NEURON"),
    "coreneuron": partial(_neuron_runs, "CoreNEURON"),
    "arbor": partial(_arbor_runs, "Arbor"),
    "arbor_cuda": partial(_arbor_runs, "Arbor, CUDA"),
    "eden": _eden_runs,
}


def _measure(name: str, commands: Mapping[str, Command], settings: Settings) -> dict[str, Result]:
    results = {}
    length_ms = MODELS[name].length_ms * settings.length_factor
    for simulator, command in commands.items():
        with tempfile.TemporaryDirectory() as scratch:
            job = Job(name, Path(scratch), length_ms, settings)
            MODELS[name].write(settings.shared / "corpus", job.folder, length_ms)
            for label, run in RUNS[simulator](command, job):
                results[label] = attempt(name, label, run, Result)
    return results


def _rows(name: str, results: Mapping[str, Result], settings: Settings) -> Iterator[list[str]]:
    ours, model = results["clsnn"], MODELS[name]
    millions = (
        (ours.compartments or 0) * model.length_ms * settings.length_factor / model.dt_ms / 1e6
    )
    for label, result in results.items():
        speed_up = result.seconds / ours.seconds if result.seconds and ours.seconds else None
        yield [
            name,
            label,
            figure(result.seconds),
            figure(millions / result.seconds if result.seconds and millions else None),
            NOTHING if result is ours else ratio(speed_up),
            NOTHING if result.spikes is None else str(result.spikes),
            result.error or "",
        ]


def compare(settings: Settings) -> Report:
    commands, facts = simulators.require(
        PEERS + ["arbor_cuda"] * (settings.device == "gpu"), settings
    )
    names = settings.models or DEFAULT_MODELS[settings.device]
    measured = {name: _measure(name, commands, settings) for name in names}
    facts["method"] = "one run each, of " + ", ".join(
        f"{MODELS[name].length_ms * settings.length_factor:g} ms" for name in names
    )
    header = ["Model", "Simulator", "Stepping (s)", "Million compartment-steps per s"]
    header += ["Speed-up of clsnn", "First cell's spikes", "Remarks"]
    rows = [row for name, results in measured.items() for row in _rows(name, results, settings)]
    problems = [f"{name}: {r['clsnn'].error}" for name, r in measured.items() if r["clsnn"].error]
    title = f"Cells with dendrites, clsnn on the {settings.device.upper()}"
    return Report(title, facts, measured, [Table(header, rows)], problems)
