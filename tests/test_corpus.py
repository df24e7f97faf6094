"""Other people's models against their published results, judged by the corpus's own runner."""

import json
import subprocess
import sys

import pytest
from conftest import PROGRAM, SHARED

MANIFEST = SHARED / "corpus" / "cases.json"

# docs/conformance.md shows the cause of each. One that starts to pass fails the test too.
DEFAULT_MISSES = {
    "NeuroML2/Ex12_Net2",
    "PyloricNetwork/PyloricPacemakerNetwork",
    "VervaekeEtAl-GolgiCellNetwork/Pacemaking",
}
EULER_MISSES = {"NeuroML2/Ex3_Net"}
QUICK_SAMPLE = 8  # one case in so many is not left to the full check


def cases(misses, *tags):
    listed = json.loads(MANIFEST.read_text())["cases"] if MANIFEST.exists() else []
    return [
        pytest.param(
            case["id"],
            marks=[pytest.mark.slow] * ("large" in case["tags"] or index % QUICK_SAMPLE != 0)
            + [pytest.mark.xfail(strict=True)] * (case["id"] in misses),
        )
        for index, case in enumerate(listed)
        if set(tags) <= set(case["tags"])
    ]


def assert_conforms(shared, case, *flags):
    runner = [sys.executable, shared / "tools" / "conformance", "--only", case]
    result = subprocess.run([*runner, "--", PROGRAM, *flags], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize("case", cases(DEFAULT_MISSES))
def test_default_settings(shared, case):
    assert_conforms(shared, case)


@pytest.mark.parametrize("case", cases(EULER_MISSES, "jlems"))
def test_euler(shared, case):
    assert_conforms(shared, case, "--method", "euler")
