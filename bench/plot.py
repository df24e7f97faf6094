"""Draw time and memory against size, from the JSON of one or more `python -m bench scaling`."""

import argparse
import json
from collections import defaultdict
from pathlib import Path
from typing import Any

import matplotlib  # type: ignore[import-not-found, unused-ignore]
from matplotlib.figure import Figure  # type: ignore[import-not-found, unused-ignore]

from .scaling import TITLE

Curves = dict[str, dict[int, dict[str, float]]]  # by simulator and number of cells

PANELS = (("seconds", 1, "Seconds per model second"), ("device_bytes", 2**30, "Memory (GiB)"))
# Text stays text, and the same figures give the same file.
STYLE: Any = {"svg.fonttype": "none", "svg.hashsalt": "", "font.size": 9}


def read(files: list[Path]) -> Curves:
    """Sizes that a simulator could not run are left out."""
    curves: Curves = defaultdict(dict)
    reports = [report for file in files for report in json.loads(file.read_text())]
    for sizes in (r["measurements"] for r in reports if r["title"].startswith(TITLE)):
        for cells, points in sizes.items():
            for label, point in points.items():
                if not point["error"]:
                    curves[label][int(cells)] = point
    return curves


def draw(curves: Curves) -> Any:
    figure = Figure(figsize=(8, 3.2), layout="constrained")
    for axes, (key, unit, name) in zip(figure.subplots(1, 2), PANELS, strict=True):
        for label, points in curves.items():
            sizes = sorted(points)
            values = [points[cells][key] / unit for cells in sizes]
            axes.loglog(sizes, values, "o-" if label.startswith("clsnn") else "s--", label=label)
        axes.set(xlabel="Cells, with 1,000 inputs each", ylabel=name)
        axes.yaxis.set_major_formatter("{x:g}")
        axes.minorticks_off()
        axes.grid(alpha=0.3)
    figure.axes[0].legend(frameon=False)
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.plot", description=__doc__)
    parser.add_argument("results", nargs="+", type=Path, metavar="FILE.json")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.svg")
    arguments = parser.parse_args()
    if not (curves := read(arguments.results)):
        parser.error("these files have no results of the scaling suite")
    with matplotlib.rc_context(STYLE):
        draw(curves).savefig(arguments.output, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
