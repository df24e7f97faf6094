"""What a comparison is told; `python -m bench --help` explains each field."""

from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
SETTLING_S = 1.0  # the reference rates leave out this much model time


@dataclass(frozen=True)
class Settings:
    clsnn: str
    peers: list[str]
    python: str
    genn_python: str
    arbor_cuda_python: str
    jaxley_python: str
    eden: str | None
    shared: Path
    device: str
    workloads: list[str]
    model_seconds: float
    repeats: int
    threads: list[int]
    whole: str
    sizes: list[int] | None
    ranks: list[int]
    spread: list[str]
    models: list[str] | None
    length_factor: float
    tasks: list[str]
    cases: list[str]
    multicompartment: bool
    limit: float

    @property
    def warm_up(self) -> float:
        """The model time that rates leave out."""
        return min(SETTLING_S, self.model_seconds / 2)
