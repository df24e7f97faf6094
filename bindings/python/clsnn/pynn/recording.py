"""Keeps a population's share of each run's results, for neo."""

from collections import defaultdict
from typing import Any

import numpy as np
from pyNN import recording

from ..results import Results
from . import simulator
from .simulator import state


class Recorder(recording.Recorder):
    _simulator = simulator

    def __init__(self, population: Any, file: Any = None) -> None:
        super().__init__(population, file)
        self.rewind()

    def rewind(self) -> None:
        self._spikes: list[tuple[Any, Any]] = [(np.zeros(0, int), np.zeros(0))]
        self._samples: dict[str, list[Any]] = defaultdict(list)

    @property
    def interval(self) -> int:
        return max(state.steps_in(self.sampling_interval), 1)

    def _positions(self, ids: Any) -> Any:
        return np.sort(np.fromiter(ids, int)) - int(self.population.first_id)

    def columns(self) -> dict[str, Any]:
        """The positions of the recorded cells, by variable."""
        return {
            variable.name: self._positions(ids)
            for variable, ids in self.recorded.items()
            if ids and variable.name != "spikes"
        }

    def _paths(self, name: str, cells: Any) -> list[str]:
        ours = self.population.celltype.table[name].name
        return [f"{self.population.name}[{cell}]/{ours}" for cell in cells]

    def probes(self) -> list[str]:
        """A path for each run of neighbouring cells."""
        paths = []
        for name, cells in self.columns().items():
            runs = np.split(cells, np.flatnonzero(np.diff(cells) > 1) + 1)
            paths += self._paths(name, (f"{run[0]}-{run[-1]}" for run in runs))
        return paths

    def _record(self, variable: Any, new_ids: Any, sampling_interval: float | None = None) -> None:
        if variable.name == "spikes" or not new_ids:
            return
        # PyNN has added them already, which a refusal must undo.
        self.recorded[variable] -= new_ids
        state.outdate(f"recording {variable.name} of more cells")
        self.recorded[variable] |= new_ids
        if sampling_interval is not None:
            self.sampling_interval = max(state.steps_in(sampling_interval), 1) * state.dt

    def take(self, results: Results) -> None:
        if self.recorded.get(recording.Variable("spikes", None, None)):
            spikes = results.spikes[self.population.name]
            times = np.round(np.rint(spikes.times * 1e3 / state.dt) * state.dt, 10)
            self._spikes.append((spikes.cells + int(self.population.first_id), times))
        steps = np.rint(results.times * 1e3 / state.dt).astype(int)
        for name, cells in self.columns().items():
            samples = results.select(self._paths(name, cells))[steps % self.interval == 0]
            self._samples[name].append(samples / self.population.celltype.table[name].scale)

    def _get_spiketimes(self, ids: Any, clear: bool = False) -> tuple[Any, Any]:
        cells, times = map(np.concatenate, zip(*self._spikes, strict=True))
        is_wanted = np.isin(cells, np.fromiter(ids, int))
        return cells[is_wanted], times[is_wanted]

    def _get_all_signals(self, variable: Any, ids: Any, clear: bool = False) -> tuple[Any, None]:
        if not ids or not self._samples[variable.name]:
            return np.zeros((0, 0)), None
        columns = np.searchsorted(self.columns()[variable.name], self._positions(ids))
        return np.concatenate(self._samples[variable.name])[:, columns], None

    def _local_count(self, variable: Any, filter_ids: Any = None) -> dict[int, int]:
        ids = np.sort(np.fromiter(self.filter_recorded(variable, filter_ids), int))
        counts = np.bincount(np.searchsorted(ids, self._get_spiketimes(ids)[0]), minlength=len(ids))
        return dict(zip(ids.tolist(), counts.tolist(), strict=True))

    def _clear_simulator(self) -> None:
        """The signals that follow begin with the last sample."""
        last = {
            name: [np.concatenate(parts)[-1:]] for name, parts in self._samples.items() if parts
        }
        self.rewind()
        self._samples.update(last)

    def _reset(self) -> None:
        self.rewind()
