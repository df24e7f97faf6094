"""Each way to install, used from outside the checkout."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from conftest import ROOT

pytestmark = pytest.mark.slow

EXAMPLE = ROOT / "examples" / "hh_network.nml"
JOBS = f"-j{os.cpu_count()}"
OF_THE_CHECKOUT = "CLSNN_LIBRARY", "PYTHONPATH"


def output_of(*command, cwd, **variables):
    environment = {name: value for name, value in os.environ.items() if name not in OF_THE_CHECKOUT}
    environment |= {name: str(value) for name, value in variables.items()}
    result = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """The unpacked tarball, which has passed `make distcheck`."""
    build = tmp_path_factory.mktemp("dist")
    output_of(ROOT / "configure", cwd=build)
    output_of("make", JOBS, "distcheck", cwd=build, CFLAGS="-O0")
    (tarball,) = build.glob("*.tar.gz")
    shutil.unpack_archive(tarball, build)
    return build / tarball.name.removesuffix(".tar.gz")


@pytest.fixture(scope="module")
def prefix(release, tmp_path_factory):
    build, prefix = tmp_path_factory.mktemp("build"), tmp_path_factory.mktemp("prefix")
    output_of(release / "configure", f"--prefix={prefix}", cwd=build)
    output_of("make", JOBS, "install", cwd=build)
    return prefix


@pytest.fixture
def expected(clsnn_run):
    """The line of the summary that counts the example's spikes."""
    summary = clsnn_run(EXAMPLE, "-o", "expected.nwb").stdout
    return re.search(r"\d+ spikes", summary)[0]


def test_the_installed_command_runs(prefix, tmp_path, expected):
    assert expected in output_of(prefix / "bin" / "clsnn-run", EXAMPLE, cwd=tmp_path)


def test_the_host_program_builds_with_pkg_config(release, prefix, tmp_path):
    lib = prefix / "lib"
    flags = output_of(
        "pkg-config", "--cflags", "--libs", "clsnn", cwd=tmp_path, PKG_CONFIG_PATH=lib / "pkgconfig"
    )
    output_of("cc", release / "examples" / "closed_loop.c", *flags.split(), cwd=tmp_path)
    assert output_of("./a.out", cwd=tmp_path, LD_LIBRARY_PATH=lib).startswith("time")


def from_a_wheel(release, folder):
    output_of(sys.executable, "-m", "pip", "wheel", "--no-deps", release, cwd=folder)
    return next(folder.glob("*.whl"))


def from_git(release, folder):
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a clone")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [from_a_wheel, from_git])
def test_pip_installs_the_package_and_its_commands(source, release, tmp_path, expected):
    output_of(sys.executable, "-m", "venv", "env", cwd=tmp_path)
    output_of("env/bin/pip", "install", source(release, tmp_path), "PyNN", cwd=tmp_path)
    assert expected in output_of("env/bin/clsnn-run", EXAMPLE, cwd=tmp_path)
    output_of("env/bin/clsnn-plot", "hh_network.nwb", "-o", "run.png", cwd=tmp_path)
    assert (tmp_path / "run.png").stat().st_size > 10_000
    script = """import sys, clsnn, pyNN.clsnn
print(sum(len(one.times) for one in clsnn.run(sys.argv[1]).spikes.values()), "spikes")"""
    assert output_of("env/bin/python", "-c", script, EXAMPLE, cwd=tmp_path).strip() == expected
