"""A plain out-of-tree build and installation, used as another project would use it."""

import os
import re
import subprocess

import pacemakers as model
import pytest
from conftest import ROOT

pytestmark = pytest.mark.slow

CLIENT = """
#include <clsnn.h>
#include <stdio.h>

int main(int argc, char **argv) {
  clsnn_simulation *simulation;
  if (argc != 2 || clsnn_load(&simulation, argv[1], NULL, NULL) != CLSNN_OK ||
      clsnn_run(simulation, NULL, NULL, NULL) != CLSNN_OK)
    return 1;
  const double *times;
  size_t count = clsnn_spike_times(simulation, 0, 1, &times);
  for (size_t i = 0; i < count; i++)
    printf("%g\\n", times[i]);
  clsnn_free(simulation);
  return 0;
}
"""


def output_of(*command, cwd, **variables):
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    result = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    build, prefix = tmp_path_factory.mktemp("build"), tmp_path_factory.mktemp("prefix")
    output_of(ROOT / "configure", f"--prefix={prefix}", cwd=build)
    output_of("make", f"-j{os.cpu_count()}", "install", cwd=build)
    return prefix


def test_the_installed_command_runs(prefix, tmp_path):
    output_of(prefix / "bin" / "clsnn-run", model.write_network(tmp_path), cwd=tmp_path)
    assert model.listing(tmp_path) == ["net.nml", "net.nwb"]


def test_a_client_builds_with_pkg_config(prefix, tmp_path):
    lib = prefix / "lib"
    flags = output_of(
        "pkg-config", "--cflags", "--libs", "clsnn", cwd=tmp_path, PKG_CONFIG_PATH=lib / "pkgconfig"
    )
    (tmp_path / "client.c").write_text(CLIENT)
    output_of("cc", "-std=c99", "-pedantic", "-Werror", "client.c", *flags.split(), cwd=tmp_path)
    simulation = model.write_network(tmp_path)
    times = output_of("./a.out", simulation, cwd=tmp_path, LD_LIBRARY_PATH=lib).split()
    assert float(times[1]) - float(times[0]) == pytest.approx(model.PERIOD, abs=1e-4)


def test_the_library_exports_its_header_and_no_more(prefix):
    symbols = output_of("nm", "-D", "--defined-only", "lib/libclsnn.so", cwd=prefix)
    header = (prefix / "include" / "clsnn.h").read_text()
    declared = set(re.findall(r"^CLSNN_API [^(]*\b(clsnn_\w+)\(", header, re.MULTILINE))
    assert "clsnn_run" in declared
    assert {line.split()[-1] for line in symbols.splitlines()} == declared
