"""clsnn-plot: draws the spikes and traces of an NWB file that clsnn wrote."""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import h5py
import numpy as np
from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.colors import is_color_like
from matplotlib.figure import Figure
from numpy.typing import NDArray

MOST_SPIKES = 200_000
MOST_POINTS = 4000
MOST_LINES = 8
MOST_PANELS = 12
RATE_BINS = 200

Panel = Callable[[Axes], None]


@dataclass
class Population:
    name: str
    size: int
    times: NDArray[Any]
    cells: NDArray[Any]


def _rows_of(table: Any, variant: int) -> NDArray[Any]:
    rows = np.arange(len(table["id"]))
    return rows[table["variant"][:] == variant] if "variant" in table else rows


def _populations(units: Any, variant: int) -> Iterator[Population]:
    ends = np.concatenate([[0], units["spike_times_index"][:]]).astype(np.int64)
    rows = _rows_of(units, variant)
    names = units["population"].asstr()[rows[0] : rows[-1] + 1]
    for own in np.split(rows, np.flatnonzero(names[1:] != names[:-1]) + 1):
        starts = ends[own[0] : own[-1] + 2]
        cells = np.repeat(np.arange(len(own), dtype=np.int32), np.diff(starts))
        times = units["spike_times"][starts[0] : starts[-1]]
        yield Population(names[own[0] - rows[0]], len(own), times * 1e3, cells)


def _legend(axes: Axes) -> None:
    if 0 < len(axes.get_legend_handles_labels()[0]) <= 2 * MOST_LINES:
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1), fontsize="small", frameon=False)


def _draw_raster(populations: list[Population], axes: Axes) -> None:
    every = -(-sum(len(one.times) for one in populations) // MOST_SPIKES) or 1
    size = float(np.clip(150 / sum(one.size for one in populations), 0.7, 10))
    first = 0
    for one in populations:
        kept = one.cells % every == 0
        axes.plot(one.times[kept], first + one.cells[kept], "|", markersize=size, rasterized=True)
        first += one.size
    axes.set(ylabel="cell" if every == 1 else f"cell (one in {every})", ylim=(-1, first))


def _draw_rates(populations: list[Population], span: tuple[float, float], axes: Axes) -> None:
    """A bin is wide enough to hold some spikes."""
    bins = int(np.clip(sum(len(one.times) for one in populations) // 10, 10, RATE_BINS))
    for one in populations:
        counts, edges = np.histogram(one.times, bins, span)
        axes.stairs(counts * 1e3 / np.diff(edges) / one.size, edges, label=one.name)
    axes.set_ylabel("rate (Hz)")


def _draw_line(axes: Axes, series: Any, column: int, scale: float, **style: Any) -> None:
    """A long trace is cut down to the extremes of each stretch, which keeps its spikes."""
    data = series["data"]
    values = (data[:, column] if data.ndim > 1 else data[:]) / scale
    rows = np.arange(len(values))
    if len(values) > 2 * MOST_POINTS:
        rows = rows[:: len(values) // MOST_POINTS]
        extremes = np.minimum.reduceat(values, rows), np.maximum.reduceat(values, rows)
        rows, values = np.repeat(rows, 2), np.column_stack(extremes).ravel()
    start = series["starting_time"]
    axes.plot((start[()] + rows / start.attrs["rate"]) * 1e3, values, linewidth=0.8, **style)


def _place(nwb: Any, row: int) -> tuple[Any, int]:
    traces = nwb["analysis/traces"]
    return nwb["acquisition"][traces["series"].asstr()[row]], traces["column"][row]


def _draw_series(nwb: Any, rows: NDArray[Any], axes: Axes) -> None:
    unit = _place(nwb, rows[0])[0]["data"].attrs["unit"]
    unit, scale = ("mV", 1e-3) if unit == "volts" else (unit, 1)
    for row in rows[:MOST_LINES]:
        _draw_line(axes, *_place(nwb, row), scale, label=nwb["analysis/traces/path"].asstr()[row])
    axes.set_ylabel(unit)
    if len(rows) > MOST_LINES:
        axes.set_title(f"{MOST_LINES} of {len(rows)} traces", fontsize="medium")


def _draw_display(nwb: Any, lines: NDArray[Any], first_row: int, axes: Axes) -> None:
    table = nwb["analysis/displays"]
    for line in lines:
        colour, label = table["color"].asstr()[line], table["label"].asstr()[line]
        place = _place(nwb, first_row + table["trace"][line])
        style = {"color": colour if is_color_like(colour) else None, "label": label}
        _draw_line(axes, *place, table["scale"][line], **style)
    axes.set_title(table["title"].asstr()[lines[0]], fontsize="medium")


def _grouped(rows: NDArray[Any], keys: Any) -> list[NDArray[Any]]:
    own = keys.asstr()[:][rows]
    return [rows[own == key] for key in dict.fromkeys(own)]


def _span(nwb: Any) -> tuple[float, float]:
    """In milliseconds."""
    run = nwb["analysis/run"]
    return run.get("start", [0])[0] * 1e3, run["duration"][0] * 1e3


def _panels(nwb: Any, variant: int) -> Iterator[Panel]:
    if "units" in nwb and len(nwb["units/spike_times"]) > 0:
        populations = list(_populations(nwb["units"], variant))
        yield partial(_draw_raster, populations)
        yield partial(_draw_rates, populations, _span(nwb))
    if "analysis/traces" not in nwb:
        return
    rows = _rows_of(nwb["analysis/traces"], variant)
    if table := nwb.get("analysis/displays"):
        for lines in _grouped(_rows_of(table, 0), table["display"]):
            yield partial(_draw_display, nwb, lines, rows[0])
        rows = np.setdiff1d(rows, rows[0] + table["trace"][:])
    for own in _grouped(rows, nwb["analysis/traces/series"]):
        yield partial(_draw_series, nwb, own)


def plot(path: str | Path, variant: int = 0) -> Figure:
    """A raster, the population rates, the model's own Displays, and the other traces."""
    with h5py.File(path) as nwb, pyplot.rc_context({"text.parse_math": False}):
        if "clsnn_format_version" not in nwb.attrs:
            raise ValueError("clsnn did not write it")
        if not 0 <= variant < len(nwb.get("analysis/variants/id", [0])):
            raise ValueError(f"it has no variant {variant}")
        panels = list(_panels(nwb, variant))
        if not panels:
            raise ValueError("it has no spikes and no traces")
        count = min(len(panels), MOST_PANELS)
        figure = pyplot.figure(figsize=(10, 0.6 + 1.8 * count), layout="constrained")
        column = figure.subplots(count, sharex=True, squeeze=False)[:, 0]
        for draw, axes in zip(panels, column, strict=False):
            draw(axes)
            _legend(axes)
        column[-1].set(xlabel="time (ms)", xlim=_span(nwb))
        if count < len(panels):
            figure.suptitle(f"The first {count} of {len(panels)} plots")
    return figure


def show(path: str | Path, variant: int = 0, wait: bool = True) -> None:
    plot(path, variant)
    if wait:
        pyplot.show()


def main() -> None:
    parser = argparse.ArgumentParser("clsnn-plot", description=plot.__doc__)
    parser.add_argument("file", metavar="FILE.nwb")
    parser.add_argument("-o", "--output", metavar="FILE.png", help="default: show it in a window")
    parser.add_argument("--variant", type=int, default=0, metavar="N", help="of a sweep")
    arguments = parser.parse_args()
    try:
        if arguments.output:
            plot(arguments.file, arguments.variant).savefig(arguments.output)
        else:
            show(arguments.file, arguments.variant)
    except (OSError, ValueError) as error:
        raise SystemExit(f"{arguments.file}: {error}") from error


if __name__ == "__main__":
    main()
