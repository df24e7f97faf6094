"""Builds the library and the command with Autotools, and puts them into the Python package."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.bdist_wheel import bdist_wheel
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent
BUILD = Path("build-python")
# It holds the library, so that it runs wherever pip puts it, and starts without Python.
COMMAND = BUILD / "autotools" / "clsnn-run"


class BuildWithAutotools(build_ext):
    def get_ext_filename(self, fullname: str) -> str:
        return fullname.replace(".", "/") + ".so"

    def build_extension(self, ext: Extension) -> None:
        folder = COMMAND.parent
        folder.mkdir(parents=True, exist_ok=True)
        if not (ROOT / "configure").exists():
            subprocess.run(["autoreconf", "--install"], cwd=ROOT, check=True)
        subprocess.run([ROOT / "configure", "--enable-standalone"], cwd=folder, check=True)
        subprocess.run(["make", f"-j{os.cpu_count()}", "LDFLAGS=-s"], cwd=folder, check=True)
        library = Path(self.get_ext_fullpath(ext.name))
        library.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(folder / ".libs" / "libclsnn.so", library)


class WheelForAnyPython(bdist_wheel):
    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", super().get_tag()[2]


setup(
    version=re.findall(r"AC_INIT\(\[clsnn\], \[(.*?)\]", (ROOT / "configure.ac").read_text())[0],
    ext_modules=[Extension("clsnn.libclsnn", [])],
    data_files=[("bin", [str(COMMAND)])],
    cmdclass={"build_ext": BuildWithAutotools, "bdist_wheel": WheelForAnyPython},
    options={"build": {"build_base": str(BUILD)}},
)
