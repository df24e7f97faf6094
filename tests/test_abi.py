"""The header and the shared library, as a host program sees them."""

import re
import subprocess

import numpy as np
import pytest
from conftest import PROGRAM, ROOT

HEADER = ROOT / "bindings" / "c" / "clsnn.h"
LIBRARY = PROGRAM.parent / ".libs" / "libclsnn.so"
STRICT = "-Wall", "-Wextra", "-pedantic", "-Werror"


def output_of(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


@pytest.mark.parametrize(("compiler", "language"), [("cc", "c99"), ("c++", "c++11")])
def test_the_host_program_closes_its_loop(tmp_path, compiler, language):
    program, source = tmp_path / "closed_loop", ROOT / "examples" / "closed_loop.c"
    linking = LIBRARY, f"-Wl,-rpath,{LIBRARY.parent}", "-o", program
    output_of(compiler, f"-std={language}", *STRICT, f"-I{HEADER.parent}", source, *linking)
    _, target, position = np.loadtxt(output_of(program).splitlines()[1:]).T
    settled = np.r_[4:10, 14:20]
    assert position[settled] == pytest.approx(target[settled], rel=0.15)


def test_the_library_exports_its_header_and_no_more():
    symbols = output_of("nm", "-D", "--defined-only", LIBRARY)
    declared = set(re.findall(r"^CLSNN_API [^(]*\b(clsnn_\w+)\(", HEADER.read_text(), re.MULTILINE))
    assert "clsnn_run" in declared
    assert {line.split()[-1] for line in symbols.splitlines()} == declared
    assert re.search(r"SONAME +libclsnn\.so\.\d+", output_of("objdump", "-p", LIBRARY))
