"""The network that a script has described. It is built when it is first run."""

from math import gcd
from typing import Any

from pyNN import common

from ..builder import Builder
from ..library import UnsupportedError
from ..simulation import Simulation

name = "clsnn"


class ID(int, common.IDMixin):
    pass


class State(common.control.BaseState):
    mpi_rank = 0
    num_processes = 1

    def __init__(self) -> None:
        self.simulation: Simulation | None = None
        self.clear(0.1, "auto", "auto", {})

    def clear(
        self, dt: float, min_delay: float | str, max_delay: float | str, options: dict[str, Any]
    ) -> None:
        super().__init__()
        self.dt, self._delays = dt, (min_delay, max_delay)
        self.options = {**options, "dt": f"{float(dt)!r}ms", "method": "exact"}
        # Each has `add_to(builder)` and `start(simulation)`.
        self.populations: list[Any] = []
        self.projections: list[Any] = []
        self.sources: list[Any] = []
        self.id_counter = self.step = self.segment_counter = 0
        self.interval = 1
        self.outdate("")

    @property
    def t(self) -> float:
        return round(self.step * self.dt, 10)

    @property
    def default_delay(self) -> float:
        return self.dt if isinstance(self._delays[0], str) else self._delays[0]

    def _delay_bound(self, which: int, extreme: Any) -> float:
        if not isinstance(given := self._delays[which], str):
            return given
        delays = [delay for one in self.projections for delay in one.delay_range()]
        return float(extreme(delays, default=self.dt))

    @property
    def min_delay(self) -> float:
        return self._delay_bound(0, min)

    @property
    def max_delay(self) -> float:
        return self._delay_bound(1, max)

    @property
    def live(self) -> Simulation | None:
        """The simulation, once it has left time 0. Until then, changes wait for its start."""
        return self.simulation if self.step > 0 else None

    def outdate(self, change: str) -> None:
        """To be called before a change that needs a new build."""
        if self.step > 0:
            raise UnsupportedError(f"{change} between runs needs a reset() first")
        if self.simulation:
            self.simulation.close()
        self.simulation = None

    def steps_in(self, milliseconds: float) -> int:
        return round(float(milliseconds) / self.dt)

    @property
    def _parts(self) -> list[Any]:
        return [*self.populations, *self.projections, *self.sources]

    def _build(self) -> Simulation:
        from .models import RECEPTORS

        intervals = [one.recorder.interval for one in self.populations if one.recorder.columns()]
        self.interval = 1 if any(one.is_recorded for one in self.sources) else gcd(*intervals) or 1
        learning = [name for one in self.projections for name in one.learning_names()]
        interval = self.interval * self.dt * 1e-3
        builder = Builder(**self.options, record_interval=interval, record_weights=learning)
        builder.add_lems(RECEPTORS)
        for part in self._parts:
            part.add_to(builder)
        return builder.finish()

    def _start(self) -> Simulation:
        self.simulation = self.simulation or self._build()
        self.simulation.reset(self.segment_counter)
        for part in self._parts:
            part.start(self.simulation)
        return self.simulation

    def _advance(self, simulation: Simulation, until: int) -> None:
        """What was simulated before a Ctrl-C is kept."""
        try:
            simulation.advance((until - self.step) * self.dt * 1e-3)
        finally:
            if (step := self.steps_in(simulation.time * 1e3)) > self.step:
                results = simulation.results()
                for listener in (*self.recorders, *self.sources):
                    listener.take(results)
                self.step = step

    def run_until(self, time: float) -> None:
        self.running = True
        end = self.steps_in(time)
        if not self.populations:
            self.step = end
        while self.step < end:
            simulation = self.live or self._start()
            changes = (source.hold(simulation, end) for source in self.sources)
            self._advance(simulation, min(changes, default=end))

    def reset(self) -> None:
        learned = [one.keep_learned() for one in self.projections]
        self.running = False
        self.step = 0
        self.segment_counter += 1
        for listener in (*self.recorders, *self.sources):
            listener.rewind()
        if any(learned):
            self.outdate("")


state = State()
