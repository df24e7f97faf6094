"""Fixtures for the tests that go through clsnn-run."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
PROGRAM = Path(os.environ.get("CLSNN_RUN", ROOT / "build" / "clsnn-run")).absolute()

os.environ["XDG_CACHE_HOME"] = str(ROOT / "build" / "test-cache")


@pytest.fixture
def clsnn_run(tmp_path):
    """Runs the command. Further keywords go to subprocess.run."""

    def run(*args, cwd=tmp_path, check=True, **options):
        command = [PROGRAM, *map(str, args)]
        result = subprocess.run(
            command, cwd=cwd, capture_output=True, text=True, timeout=600, **options
        )
        if check:
            assert result.returncode == 0, result.stderr
        return result

    return run


@pytest.fixture
def shared():
    """The folder beside the repository that holds the conformance corpus."""
    if not SHARED.is_dir():
        pytest.skip(f"{SHARED} is absent")
    return SHARED
