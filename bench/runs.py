"""Run a network once, in clsnn or in a peer's script, and read what it says of itself."""

import json
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import machine
from .peers.script import DT
from .process import NO_LIMIT, Command, Finished, RunError

Answer = Mapping[str, Any]


@dataclass(frozen=True)
class GennOptions:
    """Some of the fields of `Options` in GeNN's script."""

    threads_per_spike: int | None  # None gives a thread to each place in a row instead
    blocks: tuple[int, int]  # of the neuron and the synapse kernel
    matrix: str = "SPARSE"

    def __str__(self) -> str:
        threads = f"pre × {self.threads_per_spike}" if self.threads_per_spike else "post"
        return f"{self.matrix.lower()}, {threads}"

    def argument(self) -> str:
        fields = {
            "matrix": self.matrix,
            "parallelism": "PRESYNAPTIC" if self.threads_per_spike else "POSTSYNAPTIC",
            "threads_per_spike": self.threads_per_spike or 1,
            "blocks": [*self.blocks, 32],
        }
        return f"--options={json.dumps(fields)}"


def clsnn(
    command: Command,
    device: str,
    precision: str,
    seconds: float,
    limit: float = NO_LIMIT,
    folder: Path | None = None,
) -> tuple[Answer, Finished]:
    """The report of a `command` that names its model. Its results stay only in a `folder`."""
    command = command.extended("--device", device, "--precision", precision)
    command = command.extended("--duration", f"{seconds:g}s", "--report", "report.json")
    with tempfile.TemporaryDirectory() as scratch:
        folder = folder or Path(scratch)
        finished = command.run(folder, limit)
        report = json.loads((folder / "report.json").read_text())
    if not machine.is_expected_device(report["device"], device):
        raise RunError(f"ran on {report['device']}, which is not the peers' {device}")
    if report["precision"] != precision:
        raise RunError(f"ran in {report['precision']} precision")
    return report, finished


def stepping_seconds(report: Answer) -> float:
    """Per second of model time, from clsnn's report."""
    return float(report["seconds"]["run"] / report["simulated_s"])


def peer(command: Command, limit: float = NO_LIMIT) -> tuple[Answer, Finished]:
    """A peer's script ends its output with a line of JSON."""
    finished = command.run(limit=limit)
    answer = json.loads(finished.output.splitlines()[-1])
    if "error" in answer:
        raise RunError(answer["error"])
    return answer, finished


def genn_command(
    command: Command, workload: str, device: str, window: float, seconds: float
) -> Command:
    """The script runs one window to warm up, and gives the median of the rest of `seconds`."""
    backend = "cuda" if device == "gpu" else "single_threaded_cpu"
    steps, timed = max(round(1000 * window / DT), 1), max(round(seconds / window) - 1, 1)
    return command.extended(
        workload, f"--backend={backend}", f"--steps={steps}", f"--repeats={timed}"
    )
