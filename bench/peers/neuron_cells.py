"""Step jNeuroML's export of a model, which is in this folder, in NEURON or CoreNEURON."""

import argparse
import importlib
import re
import subprocess
import sys
from pathlib import Path
from time import perf_counter
from typing import Any

from ..detailed import LEMS, TRACE

FLAGS = "-O3 -march=native -fopenmp-simd"
# What keeps the exported mechanisms from NEURON 9, its threads or CoreNEURON.
MENDS = {
    r"GLOBAL (initial\w*Concentration)\n": "",
    r"(USEION \w+ READ .* WRITE \w+i .*)": r"\1\nRANGE surfaceArea, initialConcentration, "
    r"initialExtConcentration",
    r"(?s)(RANGE surfaceArea.*?)(\}.*?PARAMETER.*?(iCa2?) )": r"\1RANGE \3\n\2",
    r"POINTER vpeer": r"THREADSAFE\nPOINTER vpeer",
    r"(double nrn_random_pick|void\* nrn_random_arg)\(.*": "",
    r"nrn_random_pick\(_p_": "nrn_random_pick((Rand*)_p_",
}


def compile_mechanisms(is_core: bool) -> None:
    folder = Path("mended")
    folder.mkdir(exist_ok=True)
    for file in Path().glob("*.mod"):
        text = file.read_text()
        for pattern, replacement in MENDS.items():
            text = re.sub(pattern, replacement, text)
        (folder / file.name).write_text(text)
    program = Path(sys.executable).with_name("nrnivmodl")
    flags = ["-coreneuron"] * is_core + ["-incflags", FLAGS + " -ffast-math" * is_core]
    built = subprocess.run([program, *flags, folder], capture_output=True, check=False)
    if built.returncode:
        sys.exit("cannot compile the mechanisms")


def name_sources(h: Any, context: Any) -> None:
    """CoreNEURON needs a number for each voltage that sends spikes."""
    links = {str(link.preseg()): link for link in h.List("NetCon") if link.preseg()}
    for number, link in enumerate(links.values()):
        context.set_gid2node(number, 0)
        context.cell(number, link)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dt", type=float, help="in ms")
    parser.add_argument("length", type=float, help="in ms")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--core", action="store_true", help="which prints its own time")
    arguments = parser.parse_args()
    compile_mechanisms(arguments.core)
    sys.path.insert(0, ".")
    export = importlib.import_module(LEMS.replace(".xml", "_nrn"))
    h = export.h
    _keeps_inputs = export.NeuronSimulation(arguments.length, arguments.dt)
    core: Any = importlib.import_module("neuron.coreneuron")
    core.enable = arguments.core
    context = h.ParallelContext()
    if arguments.core:
        name_sources(h, context)
    context.nthread(arguments.threads)
    context.set_maxstep(10)
    h.stdinit()
    start = perf_counter()
    context.psolve(h.tstop)
    if not arguments.core:
        print(f"Solver Time : {perf_counter() - start}")
    Path(TRACE).write_text("".join(f"0 {v / 1000}\n" for v in h.v_v_first))


if __name__ == "__main__":
    main()
