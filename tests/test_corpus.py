"""Other people's models against their published results, judged by the corpus's own runner."""

import json
import subprocess
import sys

import pytest
from conftest import PROGRAM, SHARED

MANIFEST = SHARED / "corpus" / "cases.json"


def cases(*tags):
    listed = json.loads(MANIFEST.read_text())["cases"] if MANIFEST.exists() else []
    return [
        pytest.param(case["id"], marks=[pytest.mark.slow] if "large" in case["tags"] else [])
        for case in listed
        if "multicompartment" not in case["tags"] and set(tags) <= set(case["tags"])
    ]


def assert_conforms(shared, case, *flags):
    runner = [sys.executable, shared / "tools" / "conformance", "--only", case]
    result = subprocess.run([*runner, "--", PROGRAM, *flags], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize("case", cases())
def test_default_settings(shared, case):
    assert_conforms(shared, case)


@pytest.mark.parametrize("case", cases("jlems"))
def test_euler(shared, case):
    assert_conforms(shared, case, "--method", "euler")
