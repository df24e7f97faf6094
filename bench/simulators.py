"""Find the simulators and their versions. Each finder raises RunError if it cannot."""

import os
import shutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from .process import Command, MissingError, RunError
from .settings import ROOT, Settings

_CACHE_VARIABLES = ("XDG_CACHE_HOME", "POCL_CACHE_DIR", "CUDA_CACHE_PATH")
_DESCRIBE_PACKAGE = """
import importlib.metadata, sys
for found in importlib.metadata.distributions(name=sys.argv[1]):
    print(found.version, found.locate_file(""))
    break
"""


@dataclass(frozen=True)
class Simulator:
    version: str
    command: Command


def _package(python: str, name: str) -> tuple[str, Path]:
    """The version of a package that this interpreter has, and the folder that holds it."""
    description = Command((python, "-c", _DESCRIBE_PACKAGE, name)).run().output
    if not description:
        raise MissingError(f"{name} for {python}")
    version, folder = description.split(" ", 1)
    return version, Path(folder).absolute()


def _file(folder: Path, pattern: str) -> Path:
    for path in folder.glob(pattern):
        return path
    raise MissingError(folder / pattern)


def _clsnn(settings: Settings) -> Simulator:
    program = Path(settings.clsnn)
    command = Command((program,))
    # In a build tree the program is a libtool shell script, whose start-up would be timed.
    built = program.parent / ".libs" / program.name
    if built.exists():
        command = Command((built,), {"LD_LIBRARY_PATH": str(built.parent)})
    return Simulator(command.extended("--version").run().output, command.extended("--quiet"))


def _script(python: str, module: str, *folders: Path) -> Command:
    """A module of bench.peers, which can also import from `folders`."""
    path = [str(ROOT), *map(str, folders), os.environ.get("PYTHONPATH", "")]
    environment = {"PYTHONPATH": os.pathsep.join(filter(None, path))}
    return Command((python, "-m", f"bench.peers.{module}"), environment)


def _genn(settings: Settings) -> Simulator:
    version, _ = _package(settings.genn_python, "pygenn")
    folder = _file(settings.shared, "peers/genn_workloads.py").parent
    command = _script(settings.genn_python, "genn_more_workloads", folder)
    return Simulator(f"GeNN {version}", command)


def _brian2(settings: Settings) -> Simulator:
    version, _ = _package(settings.python, "brian2")
    return Simulator(f"Brian {version}", _script(settings.python, "brian2_workloads"))


def _nest(settings: Settings) -> Simulator:
    version, _ = _package(settings.python, "nest_simulator")
    # NEST runs best with its threads pinned.
    command = _script(settings.python, "nest_workloads").extended(OMP_PROC_BIND="spread")
    return Simulator(f"NEST {version}", command)


def jneuroml(settings: Settings) -> Simulator:
    _, folder = _package(settings.python, "pyneuroml")
    jar = _file(folder, "pyneuroml/lib/jNeuroML-*.jar")
    java = Command(("java", "--version")).run().output.splitlines()[0]
    # It finds NEURON, and the Python that has it, by these.
    programs = Path(settings.python).parent
    path = f"{programs}{os.pathsep}{os.environ['PATH']}"
    command = Command(("java", "-jar", jar), {"NEURON_HOME": str(programs.parent), "PATH": path})
    return Simulator(f"jNeuroML {jar.name.split('-')[1]} on {java}", command)


def _neuron(settings: Settings) -> Simulator:
    version, _ = _package(settings.python, "neuron")
    return Simulator(f"NEURON {version}", _script(settings.python, "neuron_cells"))


def _coreneuron(settings: Settings) -> Simulator:
    neuron = _neuron(settings)
    return Simulator(f"Core{neuron.version}", neuron.command.extended("--core"))


def _arbor(settings: Settings) -> Simulator:
    version, _ = _package(settings.python, "arbor")
    return Simulator(f"Arbor {version}", _script(settings.python, "arbor_cells"))


def _arbor_cuda(settings: Settings) -> Simulator:
    arbor = _arbor(replace(settings, python=settings.arbor_cuda_python))
    return Simulator(arbor.version, arbor.command.extended("--gpu"))


def _with_package(python: str, module: str, settings: Settings, *folders: Path) -> Command:
    """clsnn's Python package comes from this tree, with the library beside its command."""
    library = Path(settings.clsnn).parent / ".libs" / "libclsnn.so"
    command = _script(python, module, ROOT / "bindings" / "python", *folders)
    return command.extended(CLSNN_LIBRARY=str(library))


def squid(name: str, settings: Settings) -> Command:
    python = settings.jaxley_python if name == "jaxley" else settings.python
    return _with_package(python, "squid", settings).extended(name)


def genn_on_clsnn(settings: Settings) -> Command:
    command = _with_package(settings.python, "genn_on_clsnn", settings, settings.shared / "peers")
    return command.extended(settings.device)


def families_on_clsnn(settings: Settings) -> Command:
    return _with_package(settings.python, "families.on_clsnn", settings)


def _array_library(name: str, settings: Settings) -> Simulator:
    version, _ = _package(settings.python, name)
    return Simulator(f"{name} {version}", _script(settings.python, f"families.on_{name}"))


def _jaxley(settings: Settings) -> Simulator:
    version, _ = _package(settings.jaxley_python, "jaxley")
    return Simulator(f"Jaxley {version}", squid("jaxley", settings))


def _eden(settings: Settings) -> Simulator:
    if not shutil.which("gcc"):
        raise MissingError("gcc")
    if settings.eden:
        program = Path(settings.eden)
    else:
        program = _file(_package(settings.python, "eden_simulator")[1], "eden_simulator/*/bin/eden")
    # EDEN has no flag for its version, which it prints before it complains of having no model.
    banner = Command((program,)).run(check=False).output
    version = banner.partition("Build version ")[2].partition("\n")[0]
    return Simulator(f"EDEN {version}", Command((program,)))


_FINDERS: Mapping[str, Callable[[Settings], Simulator]] = {
    "clsnn": _clsnn,
    "genn": _genn,
    "brian2": _brian2,
    "nest": _nest,
    "jneuroml": jneuroml,
    "neuron": _neuron,
    "coreneuron": _coreneuron,
    "arbor": _arbor,
    "arbor_cuda": _arbor_cuda,
    "eden": _eden,
    "jaxley": _jaxley,
    "numpy": partial(_array_library, "numpy"),
    "torch": partial(_array_library, "torch"),
}
PEERS = [name for name in _FINDERS if name != "clsnn"]


def find(peers: list[str], settings: Settings) -> tuple[dict[str, Command], dict[str, str]]:
    """Commands for clsnn and the selected peers that are there, and a note on every one."""
    commands, notes = {}, {}
    for name in ("clsnn", *peers):
        if name != "clsnn" and name not in settings.peers:
            notes[name] = "not selected"
            continue
        try:
            simulator = _FINDERS[name](settings)
            commands[name], notes[name] = simulator.command, simulator.version
        except RunError as error:
            notes[name] = str(error)
    return commands, notes


def require(peers: list[str], settings: Settings) -> tuple[dict[str, Command], dict[str, str]]:
    """As `find`, but raise RunError without clsnn."""
    commands, notes = find(peers, settings)
    if "clsnn" not in commands:
        raise RunError(notes["clsnn"])
    return commands, notes


def with_cache(command: Command, folder: str) -> Command:
    """Have clsnn and the OpenCL drivers keep their compiled kernels in `folder`."""
    return command.extended(**dict.fromkeys(_CACHE_VARIABLES, folder))
