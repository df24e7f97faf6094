"""What the docs show works, and what they name exists."""

import os
import re
import shlex
import subprocess
import sys

import pytest
from conftest import PROGRAM, ROOT

import clsnn.plot

PAGES = {
    str(path.relative_to(ROOT)): path.read_text()
    for path in [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
}
# A fenced block, which may name the file that it is; or one of our commands.
EXAMPLE = re.compile(
    r"^```(?P<language>\w+) ?(?P<file>.*)\n(?P<text>(?:.*\n)*?)```|^    (?P<command>clsnn-\w+ .*)",
    re.MULTILINE,
)
# These stand for a user's own files, or need data that a script makes.
NOT_AT_HAND = re.compile(
    r"FILE|LEMS_net|\b(network\.nml|model\.xml|(config|simulation)\.json)|retina"
)


def run_command(command):
    program, *words = shlex.split(command, comments=True)
    if program == "clsnn-plot":
        clsnn.plot.plot(words[0])
    else:
        subprocess.run([PROGRAM, *words], check=True, timeout=300)


def run_c(text):
    with open("example.c", "w") as file:
        file.write(text)
    library = PROGRAM.parent / ".libs"
    flags = f"-I{ROOT}/bindings/c", f"-L{library}", f"-Wl,-rpath,{library}", "-lclsnn"
    subprocess.run(["cc", "-Wall", "-Werror", "example.c", *flags], check=True)
    subprocess.run(["./a.out"], check=True)


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, marks=[] if "tutorial" in page else pytest.mark.slow)
        for page, text in PAGES.items()
        if any(not NOT_AT_HAND.search(example[0]) for example in EXAMPLE.finditer(text))
    ],
)
def test_the_examples_of_a_page_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    os.symlink(ROOT / "examples", "examples")
    examples = [each for each in EXAMPLE.finditer(PAGES[page]) if not NOT_AT_HAND.search(each[0])]
    for example in examples:
        if example["file"]:
            (tmp_path / example["file"]).write_text(example["text"])
    if "hh_network.nwb" in PAGES[page]:
        run_command("clsnn-run examples/hh_network.nml --duration 10ms --record exc[0]/v")
    script = ""
    for example in examples:
        if example["command"]:
            run_command(example["command"])
        elif example["language"] == "python":
            script += example["text"]
        elif example["language"] == "c":
            run_c(example["text"])
        elif example["text"].startswith("<Lems>"):
            clsnn.Simulation.from_text(example["text"])
    path = {"PYTHONPATH": str(ROOT / "bindings" / "python")}
    subprocess.run([sys.executable, "-c", script], check=True, env=os.environ | path)


def anchors(text):
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    broken = []
    for page, text in PAGES.items():
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            target = (ROOT / page).parent / file if file else ROOT / page
            if not target.exists() or (anchor and anchor not in anchors(target.read_text())):
                broken.append((page, file, anchor))
    assert broken == []


def test_each_requirement_names_tests_that_exist():
    named = re.findall(r"`(\w+)::(\w+)`", PAGES["docs/requirements.md"].partition("| --- |")[2])
    sources = {file: (ROOT / "tests" / f"test_{file}.py").read_text() for file, _ in named}
    assert (
        named and [name for file, name in named if f"def test_{name}(" not in sources[file]] == []
    )


def test_every_flag_is_in_the_manual_and_the_man_page(clsnn_run):
    flags = set(re.findall(r"--[a-z-]+", clsnn_run("--help").stdout))
    man_page = (PROGRAM.parent / "clsnn-run.1").read_text().replace("\\-", "-")
    for text in PAGES["docs/command.md"], man_page:
        assert flags - set(re.findall(r"--[a-z-]+", text)) == set()
