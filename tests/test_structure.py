"""The tree keeps to the table of folders in docs/architecture.md."""

import re

from conftest import ROOT

LIBRARY = "lib/base/", "lib/graph/", "lib/runtime/"
MAY_INCLUDE = {
    "lib/base/": (),
    "lib/graph/": ("lib/base/",),
    "lib/runtime/": ("lib/base/", "kernels/protocol.cl"),
    "neuroml/": ("lib/base/", "lib/graph/"),
    "codegen/": (*LIBRARY, "kernels/"),
    "kernels/": (),
    "io/": (*LIBRARY, "neuroml/"),
    "bindings/c/": (*LIBRARY, "neuroml/", "codegen/", "io/", "clsnn.h"),
    "cli/": ("clsnn.h",),
}


def sources(folder):
    paths = (path for path in (ROOT / folder).rglob("*") if path.suffix in (".c", ".h", ".cl"))
    return {str(path.relative_to(ROOT)): path.read_text() for path in paths}


def test_folders_include_only_what_they_may():
    strays = [
        (name, included)
        for folder, allowed in MAY_INCLUDE.items()
        for name, text in sources(folder).items()
        for included in re.findall(r'^#include "(.+)"', text, re.MULTILINE)
        if not included.startswith((folder, "config.h", *allowed))
    ]
    assert strays == []


def test_only_the_runtime_calls_opencl():
    callers = {
        name
        for folder in MAY_INCLUDE
        for name, text in sources(folder).items()
        if re.search(r"\bcl[A-Z]\w+\(", text)
    }
    assert callers and all(name.startswith("lib/runtime/") for name in callers), callers


def test_the_library_neither_prints_nor_exits():
    forbidden = re.compile(
        r"\b(printf|puts|g_print|g_printerr|perror|exit|abort)\(|\bstd(out|err)\b"
    )
    library = (folder for folder in MAY_INCLUDE if folder != "cli/")
    found = [
        name
        for folder in library
        for name, text in sources(folder).items()
        if forbidden.search(text)
    ]
    assert found == []
