"""Runs NeuroML and LEMS models on OpenCL devices. All values are in SI units."""

from .builder import Builder
from .library import (
    ArgumentError,
    DeviceError,
    Error,
    FileError,
    ModelError,
    NotFiniteError,
    OutOfMemoryError,
    UnsupportedError,
    devices,
    version,
)
from .results import Results, Spikes
from .runner import run_lems_with_clsnn
from .simulation import Simulation, run

__version__ = version()
__all__ = [
    "ArgumentError",
    "Builder",
    "DeviceError",
    "Error",
    "FileError",
    "ModelError",
    "NotFiniteError",
    "OutOfMemoryError",
    "Results",
    "Simulation",
    "Spikes",
    "UnsupportedError",
    "devices",
    "run",
    "run_lems_with_clsnn",
]
