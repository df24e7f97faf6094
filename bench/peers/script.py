"""The command line and the answer that the scripts for Brian 2 and NEST have in common."""

import argparse
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar

DT = 0.1
SEED = 1234

Workload = TypeVar("Workload")
Measurement = tuple[float, dict[str, float]]  # seconds per model second, and rates by population


@dataclass(frozen=True)
class Request:
    threads: int
    seconds: float
    warm_up: float
    repeats: int


def main(
    description: str,
    workloads: Mapping[str, Workload],
    measure: Callable[[Workload, Request], Measurement],
) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("workload", help=", ".join(workloads))
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=6, help="model time")
    parser.add_argument("--warm-up", type=float, default=1, help="the part that rates leave out")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = vars(parser.parse_args())
    name = arguments.pop("workload")
    if name in workloads:
        seconds, rates = measure(workloads[name], Request(**arguments))
        print(json.dumps({"wall_s_per_bio_s": seconds, "rates_hz": rates}))
    else:
        print(json.dumps({"error": "does not have it"}))
