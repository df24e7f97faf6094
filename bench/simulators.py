"""Find the simulators and their versions. Each finder raises RunError if it cannot."""

import shutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from .process import Command, MissingError, RunError
from .settings import ROOT, Settings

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


def _genn(settings: Settings) -> Simulator:
    version, _ = _package(settings.genn_python, "pygenn")
    script = _file(settings.shared, "peers/genn_workloads.py")
    return Simulator(f"GeNN {version}", Command((settings.genn_python, script)))


def _brian2(settings: Settings) -> Simulator:
    version, _ = _package(settings.python, "brian2")
    script = ROOT / "bench" / "peers" / "brian2_workloads.py"
    return Simulator(f"Brian {version}", Command((settings.python, script)))


def _jneuroml(settings: Settings) -> Simulator:
    _, folder = _package(settings.python, "pyneuroml")
    jar = _file(folder, "pyneuroml/lib/jNeuroML-*.jar")
    java = Command(("java", "--version")).run().output.splitlines()[0]
    return Simulator(f"jNeuroML {jar.name.split('-')[1]} on {java}", Command(("java", "-jar", jar)))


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
    "jneuroml": _jneuroml,
    "eden": _eden,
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
