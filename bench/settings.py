"""What a comparison is told; `python -m bench --help` explains each field."""

from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"


@dataclass(frozen=True)
class Settings:
    clsnn: str
    peers: list[str]
    python: str
    genn_python: str
    eden: str | None
    shared: Path
    device: str
    workloads: list[str]
    model_seconds: int
    repeats: int
    cases: list[str]
    limit: float
