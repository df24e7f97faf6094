"""Compare clsnn's speed with that of other simulators, and print Markdown tables.

The exit status is 1 if clsnn failed, ran on the wrong device or fired at the wrong rates.
"""

import argparse
import json
import math
import os
import shutil
import sys
from dataclasses import asdict, fields, replace
from pathlib import Path

from . import (
    command,
    corpus,
    dendrites,
    families,
    genn,
    machine,
    networks,
    ranks,
    scaling,
    variants,
)
from .detailed import MODELS
from .family_tasks import TASKS
from .process import RunError
from .settings import BUILD, ROOT, Settings
from .simulators import PEERS
from .workloads import WORKLOADS

SUITES = {
    "networks": networks.compare,
    "dendrites": dendrites.compare,
    "families": families.compare,
    "corpus": corpus.compare,
    "command": command.compare,
    "scaling": scaling.compare,
    "ranks": ranks.compare,
    "variants": variants.compare,
    "genn": genn.compare,
}
DEFAULT_SUITES = ["networks", "corpus"]


def program(name: str) -> str:
    """Programs run in other folders, so they need absolute paths."""
    return os.path.abspath(shutil.which(name) or name)


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def seconds(text: str) -> float:
    if not 0.01 <= float(text) < math.inf:
        raise ValueError(text)
    return float(text)


def _add_simulator_options(parser: argparse.ArgumentParser) -> None:
    built = BUILD / "clsnn-run"
    clsnn = str(built) if built.exists() else shutil.which(built.name) or str(built)
    shared = os.environ.get("SHARED", str(ROOT.parent / "shared"))
    add = parser.add_argument_group("simulators").add_argument
    add("--clsnn", type=program, default=clsnn, help="clsnn-run (build/, else the PATH)")
    add("--peers", nargs="*", choices=PEERS, default=PEERS, help="the peers to run (all)")
    add("--python", type=program, default=sys.executable, help="has requirements.txt (this one)")
    add("--genn-python", type=program, default=sys.executable, help="has pygenn (this one)")
    add(
        "--arbor-cuda-python",
        type=program,
        default=sys.executable,
        help="has Arbor built for CUDA (this one)",
    )
    add("--jaxley-python", type=program, default=sys.executable, help="has Jaxley (this one)")
    add("--eden", type=program, help="EDEN built from its sources (the one in the package)")
    add(
        "--shared",
        type=lambda text: Path(text).absolute(),
        default=shared,
        help="holds corpus/cases.json and peers/genn_workloads.py ($SHARED, else ../shared)",
    )


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("suite", nargs="?", choices=SUITES, help="(networks, then corpus)")
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the results here")
    add = parser.add_argument
    add("--device", choices=networks.PEERS, default="cpu", help="for all but the corpus (cpu)")
    add("--limit", type=positive, default=60, metavar="S", help="for a run of corpus, scaling (60)")
    _add_simulator_options(parser)
    add = parser.add_argument_group("networks, genn").add_argument
    add("--workloads", nargs="+", choices=WORKLOADS, default=list(WORKLOADS), help="(all)")
    add("--model-seconds", type=seconds, default=6, metavar="S", help="time to simulate (6)")
    add("--repeats", type=positive, default=3, metavar="N", help="runs, or NEST's windows (3)")
    add(
        "--threads",
        nargs="+",
        type=positive,
        default=sorted({1, machine.cores()}),
        metavar="N",
        help="the numbers of threads that Brian 2 and NEST try (one, and one for each core)",
    )
    add = parser.add_argument_group("command").add_argument
    add("--whole", choices=WORKLOADS, default="microcircuit", metavar="NAME", help="(microcircuit)")
    add = parser.add_argument_group("scaling").add_argument
    add("--sizes", nargs="+", type=positive, metavar="CELLS", help="(10,000 to 1 or 10 million)")
    add = parser.add_argument_group("ranks, with --model-seconds and --repeats").add_argument
    add("--ranks", nargs="+", type=positive, default=[2, 4, 8], metavar="N", help="(2 4 8)")
    add("--spread", nargs="+", choices=ranks.MODELS, default=ranks.MODELS[:2], help="(the first 2)")
    add = parser.add_argument_group("dendrites").add_argument
    add("--models", nargs="+", choices=MODELS, help="(the last on a GPU, else the others)")
    add("--length-factor", type=seconds, default=1, metavar="X", help="scales the model time (1)")
    add = parser.add_argument_group("families").add_argument
    add("--tasks", nargs="+", choices=TASKS, default=list(TASKS), help="(all)")
    add = parser.add_argument_group("corpus").add_argument
    add("--cases", nargs="+", default=["*"], metavar="ID", help="ids, with wildcards (all)")
    add("--multicompartment", action="store_true", help="those cases, in place of the others")
    return parser


def main() -> int:
    parser = _parser()
    arguments = parser.parse_args()
    settings = Settings(**{f.name: getattr(arguments, f.name) for f in fields(Settings)})
    processor = f"{machine.processor()}, {machine.cores()} cores"
    reports = []
    for suite in [arguments.suite] if arguments.suite else DEFAULT_SUITES:
        try:
            report = SUITES[suite](settings)
        except RunError as error:
            parser.error(str(error))
        reports.append(replace(report, facts={"processor": processor, **report.facts}))
        print(reports[-1].markdown(), end="\n\n", flush=True)
        if arguments.json:
            arguments.json.write_text(json.dumps([asdict(r) for r in reports], indent=2) + "\n")
    return 1 if any(report.problems for report in reports) else 0


if __name__ == "__main__":
    sys.exit(main())
