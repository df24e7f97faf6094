"""A PyNN back end: `import clsnn.pynn as sim`."""

import warnings
from typing import Any

from pyNN import common, errors, random, space  # noqa: F401
from pyNN.connectors import *  # noqa: F403
from pyNN.connectors import FixedProbabilityConnector
from pyNN.network import Network  # noqa: F401
from pyNN.random import GSLRNG, NumpyRNG, RandomDistribution  # noqa: F401
from pyNN.recording import get_io
from pyNN.space import Space  # noqa: F401
from pyNN.standardmodels import ModelNotAvailable, StandardCellType, cells, synapses

from . import models, simulator
from .models import *  # noqa: F403
from .populations import Assembly, Population, PopulationView  # noqa: F401
from .projections import Projection
from .sources import ACSource, DCSource, NoisyCurrentSource, StepCurrentSource  # noqa: F401

run, run_until = common.build_run(simulator)
run_for = run
reset = common.build_reset(simulator)
initialize = common.initialize
(get_current_time, get_time_step, get_min_delay, get_max_delay, num_processes, rank) = (
    common.build_state_queries(simulator)
)
create = common.build_create(Population)
connect = common.build_connect(Projection, FixedProbabilityConnector, models.StaticSynapse)
record = common.build_record(simulator)


def setup(timestep: float = 0.1, min_delay: float | str = "auto", **extra_params: Any) -> int:
    """Begins a new network. It also takes `rng_seed`, `device` and `precision`."""
    common.setup(timestep, min_delay, **extra_params)
    if extra_params.get("spike_precision") == "off_grid":
        warnings.warn("clsnn has no off-grid spikes; they fall at the ends of steps", stacklevel=2)
    names = {"rng_seed": "seed", "device": "device", "precision": "precision"}
    options = {ours: extra_params.get(theirs) for theirs, ours in names.items()}
    simulator.state.clear(timestep, min_delay, extra_params.get("max_delay", "auto"), options)
    return 0


def end(compatible_output: bool = True) -> None:
    """Writes the recordings that were given a file."""
    for population, variables, filename in simulator.state.write_on_end:
        population.write_data(get_io(filename), variables)
    simulator.state.write_on_end = []


def list_standard_models() -> list[str]:
    return [name for name in models.__all__ if issubclass(getattr(models, name), StandardCellType)]


def __getattr__(name: str) -> type:
    """A standard model that is not supported is refused by name."""
    if isinstance(getattr(cells, name, None) or getattr(synapses, name, None), type):
        return type(name, (ModelNotAvailable,), {})
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
