"""The result of a comparison, and its Markdown."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from .process import RunError

NOTHING = "-"
MIB = 2**20


class Timed(Protocol):
    @property
    def seconds(self) -> float | None: ...


Outcome = TypeVar("Outcome", bound=Timed)


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]

    def markdown(self) -> str:
        lines = (self.header, ["---"] * len(self.header), *self.rows)
        return "\n".join(
            "| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines
        )


@dataclass(frozen=True)
class Report:
    title: str
    facts: Mapping[str, str]
    measurements: Mapping[str, Mapping[str, object]]  # unrounded, by model and simulator
    tables: Sequence[Table]
    problems: Sequence[str]  # what makes clsnn's own figures incomplete or invalid

    def markdown(self) -> str:
        parts = [
            f"## {self.title}",
            "\n".join(f"- {name}: {fact}" for name, fact in self.facts.items()),
            *(table.markdown() for table in self.tables if table.rows),
            "\n".join(f"- **Problem:** {problem}" for problem in self.problems),
        ]
        return "\n\n".join(filter(None, parts))


def figure(value: float | None) -> str:
    """Three significant digits, with no exponent for large values."""
    if value is None:
        return NOTHING
    return f"{value:.0f}" if value >= 99.95 else f"{value:#.3g}"


def ratio(value: float | None, lower_bound: bool = False) -> str:
    return NOTHING if value is None else f"{'≥ ' if lower_bound else ''}{figure(value)}x"


def progress(model: str, simulator: str, outcome: object) -> None:
    print(f"{model}, {simulator}: {outcome}", file=sys.stderr, flush=True)


def attempt(
    model: str, simulator: str, run: Callable[[], Outcome], failure: Callable[..., Outcome]
) -> Outcome:
    """What `run` returns, or else a `failure` with its `error`."""
    try:
        outcome = run()
    except RunError as error:
        progress(model, simulator, error)
        return failure(error=str(error))
    progress(model, simulator, outcome.seconds)
    return outcome
