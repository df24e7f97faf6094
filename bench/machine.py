"""Name the hardware."""

import os
import platform
import re
from pathlib import Path

from .process import Command, RunError


def cores() -> int:
    return len(os.sched_getaffinity(0))


def processor() -> str:
    found = re.search(r"^model name\s*: (.+)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return found[1].strip() if found else platform.machine()


def nvidia_gpu() -> str | None:
    """The GPU that GeNN will use, if there is one."""
    query = Command(("nvidia-smi", "--id=0", "--query-gpu=name", "--format=csv,noheader"))
    try:
        return query.run().output
    except RunError:
        return None


def is_expected_device(name: str, kind: str) -> bool:
    """Whether the OpenCL device of this name is the hardware that the peers run on."""
    if kind == "cpu":
        return processor() in name
    gpu = nvidia_gpu()
    return gpu in name if gpu else processor() not in name
