"""Compare all that a user waits for on the microcircuit, and time the compiling of many areas."""

import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from . import generated, runs, simulators
from .process import Command, Finished
from .report import MIB, NOTHING, Report, Table, attempt, figure, ratio
from .settings import Settings
from .workloads import WORKLOADS, generated_path

MODEL_SECONDS = 10
AREAS = (2, 8, 32)
CLSNN, GENN = "clsnn", "GeNN"


@dataclass(frozen=True)
class Cost:
    seconds: float | None = None
    parts: Mapping[str, float] = field(default_factory=dict)
    device_mib: float | None = None
    host_mib: float | None = None  # the peak of the process
    error: str | None = None


def _uncached(command: Command, device: str, seconds: float) -> tuple[runs.Answer, Finished]:
    with tempfile.TemporaryDirectory() as cache:
        command = simulators.with_cache(command, cache).extended(CUDA_CACHE_DISABLE="1")
        return runs.clsnn(command, device, "single", seconds)


def _cost(seconds: float, report: runs.Answer, finished: Finished) -> Cost:
    return Cost(seconds, report["seconds"], report["device_bytes"] / MIB, finished.peak_bytes / MIB)


def _clsnn(command: Command, settings: Settings) -> Cost:
    command = command.extended(WORKLOADS[settings.whole].model())
    report, finished = _uncached(command, settings.device, MODEL_SECONDS)
    return _cost(finished.seconds, report, finished)


def _compile(command: Command, count: int, settings: Settings) -> Cost:
    model = generated_path(f"areas_{count}.xml")
    generated.write_areas(model, count)
    report, finished = _uncached(command.extended(model), settings.device, 0.001)
    return _cost(report["seconds"]["compile"], report, finished)


def _genn(command: Command, settings: Settings) -> Cost:
    """The script decodes one second's spikes, so its times for a second are multiplied up."""
    name = WORKLOADS[settings.whole].peer_name
    answer, _ = runs.peer(runs.genn_command(command, name, settings.device, 1, MODEL_SECONDS))
    parts = {
        "build": answer["build_s"],
        "initialise": answer["init_s"],
        "run": MODEL_SECONDS * answer["wall_s_per_bio_s"],
        "copy": MODEL_SECONDS * answer["spike_pull_s_per_bio_s"],
        "decode": MODEL_SECONDS * answer["spike_decode_s_per_bio_s"],
    }
    return Cost(sum(parts.values()), parts, answer["device_mib"])


def _measure(model: str, jobs: Mapping[str, Callable[[], Cost]]) -> dict[str, Cost]:
    return {label: attempt(model, label, job, Cost) for label, job in jobs.items()}


def _table(subject: str, time: str, costs: Mapping[str, Cost]) -> Table:
    rows = [
        [
            label,
            *map(figure, (cost.seconds, cost.device_mib, cost.host_mib)),
            cost.error or ", ".join(f"{name} {figure(s)}" for name, s in cost.parts.items()),
        ]
        for label, cost in costs.items()
    ]
    return Table([subject, time, "Device (MiB)", "Host peak (MiB)", "Parts (s)"], rows)


def _speed_up(costs: Mapping[str, Cost]) -> str:
    ours, theirs = (costs.get(label, Cost()).seconds for label in (CLSNN, GENN))
    return ratio(theirs / ours) if ours and theirs else NOTHING


def compare(settings: Settings) -> Report:
    commands, facts = simulators.require(["genn"], settings)
    jobs = {CLSNN: partial(_clsnn, commands["clsnn"], settings)}
    if "genn" in commands:
        jobs[GENN] = partial(_genn, commands["genn"], settings)
    whole = _measure(settings.whole, jobs)
    areas = _measure(
        "areas", {str(n): partial(_compile, commands["clsnn"], n, settings) for n in AREAS}
    )
    facts["method"] = f"{settings.whole}, {MODEL_SECONDS} s, single precision, empty caches"
    facts["speed-up"] = _speed_up(whole)
    ours = {settings.whole: whole[CLSNN], **{f"{n} areas": cost for n, cost in areas.items()}}
    problems = [f"{model}: {cost.error}" for model, cost in ours.items() if cost.error]
    tables = [_table("Simulator", "Whole (s)", whole), _table("Areas", "Compile (s)", areas)]
    measured = {settings.whole: whole, "areas": areas}
    return Report(
        f"Whole command on the {settings.device.upper()}", facts, measured, tables, problems
    )
