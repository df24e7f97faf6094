"""clsnn as one of pyNeuroML's runners."""

import sys
from collections.abc import Sequence
from contextlib import chdir
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np

from .library import Error
from .simulation import Simulation

Saved = dict[str, list[float]]


def _file_of(output: ElementTree.Element) -> Path:
    return Path(output.get("path", ""), output.attrib["fileName"])


def _read_traces(output: ElementTree.Element) -> Saved:
    paths = [column.attrib["quantity"] for column in output.iterfind("{*}OutputColumn")]
    columns = np.loadtxt(_file_of(output), ndmin=2).T.tolist()
    return dict(zip(["t", *paths], columns, strict=True))


def _read_events(output: ElementTree.Element) -> Saved:
    cells = {one.attrib["id"]: one.attrib["select"] for one in output.iterfind("{*}EventSelection")}
    events: Saved = {path: [] for path in cells.values()}
    order = -1 if output.get("format") == "ID_TIME" else 1
    for line in _file_of(output).read_text().splitlines():
        time, cell = line.split("\t")[::order]
        events[cells[cell]].append(float(time))
    return events


def _reload(lems_file: Path, with_events: bool, removes: bool) -> Saved | tuple[Saved, Saved]:
    root = ElementTree.parse(lems_file)
    traces: Saved = {}
    events: Saved = {}
    readers = [("OutputFile", _read_traces, traces), ("EventOutputFile", _read_events, events)]
    for tag, read, saved in readers[: 1 + with_events]:
        for output in root.iterfind(f".//{{*}}{tag}"):
            saved.update(read(output))
            if removes:
                _file_of(output).unlink()
    return (traces, events) if with_events else traces


def _simulate(lems_file: Path, output: Path, include: Sequence[str], verbose: bool) -> None:
    with Simulation(lems_file, output=output, include=include) as simulation:
        for notice in simulation.notices if verbose else ():
            print("note:", notice, file=sys.stderr)
        simulation.run()


def run_lems_with_clsnn(
    lems_file_name: str | Path,
    paths_to_include: Sequence[str] = (),
    max_memory: str | None = None,
    skip_run: bool = False,
    nogui: bool = False,
    load_saved_data: bool = False,
    reload_events: bool = False,
    plot: bool = False,
    show_plot_already: bool = True,
    exec_in_dir: str | Path = ".",
    verbose: bool = False,
    exit_on_fail: bool = True,
    cleanup: bool = False,
) -> Any:
    """Takes and returns what pyNeuroML's `run_lems_with_jneuroml` does.

    That is whether the run succeeded; or with `load_saved_data` the traces by path and "t", and
    with `reload_events` a pair of those and the spike times by path. `max_memory` and `nogui` are
    for Java, and mean nothing here. The working directory is `exec_in_dir` during the call.
    """
    lems_file = Path(lems_file_name)
    output = Path(lems_file.stem + ".nwb")
    with chdir(exec_in_dir):
        try:
            if not skip_run:
                _simulate(lems_file, output, paths_to_include, verbose)
        except Error as error:
            if exit_on_fail:
                raise SystemExit(str(error)) from error
            print(error, file=sys.stderr)
            return False
        if not load_saved_data:
            return True
        if plot:
            from .plot import show

            show(output, wait=show_plot_already)
        if cleanup and not skip_run:
            output.unlink()
        return _reload(lems_file, reload_events, cleanup)
