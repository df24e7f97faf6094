"""Fixtures for the tests that go through clsnn-run."""

import os
import subprocess
from functools import partial
from pathlib import Path

import pytest
from modelling import Results

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
PROGRAM = Path(os.environ.get("CLSNN_RUN", ROOT / "build" / "clsnn-run")).absolute()

os.environ["CLSNN_LIBRARY"] = str(PROGRAM.parent / ".libs" / "libclsnn.so")
os.environ["XDG_CACHE_HOME"] = str(ROOT / "build" / "test-cache")


def run_command(*args, cwd, check=True, **options):
    command = [PROGRAM, *map(str, args)]
    result = subprocess.run(
        command, cwd=cwd, capture_output=True, text=True, timeout=600, **options
    )
    if check:
        assert result.returncode == 0, result.stderr
    return result


@pytest.fixture
def clsnn_run(tmp_path):
    """Runs the command. Further keywords go to subprocess.run."""
    return partial(run_command, cwd=tmp_path)


@pytest.fixture(scope="session")
def simulate(tmp_path_factory):
    """Runs a model, given as text or as a path, in a folder of its own. Gives its Results."""

    def run(model, *flags, **options):
        folder = tmp_path_factory.mktemp("run")
        if isinstance(model, str):
            (folder / "model.xml").write_text(model)
            model = "model.xml"
        run_command(model, "-o", "results.nwb", *flags, cwd=folder, **options)
        return Results.read(folder / "results.nwb")

    return run


@pytest.fixture
def shared():
    """The folder beside the repository that holds the conformance corpus."""
    if not SHARED.is_dir():
        pytest.skip(f"{SHARED} is absent")
    return SHARED
