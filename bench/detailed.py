"""Write the models that have cells with dendrites. Lengths are in micrometres."""

import random
import re
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from .process import MissingError
from .settings import ROOT

LEMS, TRACE = "LEMS_timed.xml", "first.dat"
HAY_NANOAMPS = 0.793

TREE_CELLS, TREE_INPUTS, TREE_DELAY_MS = 1000, 50, 2
TREE_SECTIONS, TREE_DIVISIONS = 15, 7


class Branch(NamedTuple):
    parent: int  # the soma is segment 0
    start: float
    end: float
    diameter: float


class Contact(NamedTuple):
    source: int
    target: int
    segment: int
    along: float


def tree_branches() -> Iterator[Branch]:
    """A binary tree on a soma that is 20 long and wide."""
    for number in range(1, TREE_SECTIONS + 1):
        level = number.bit_length() - 1
        yield Branch(number // 2, 20 + 100 * level, 120 + 100 * level, 3 * 0.7**level)


def tree_contacts() -> Iterator[Contact]:
    draw = random.Random(1).randrange
    for target in range(TREE_CELLS):
        for _ in range(TREE_INPUTS):
            along = (draw(TREE_DIVISIONS) + 0.5) / TREE_DIVISIONS
            yield Contact(draw(TREE_CELLS), target, 1 + draw(TREE_SECTIONS), along)


def tree_nanoamps(cell: int) -> float:
    return 0.4 + 0.05 * (cell % 8)


def _tree_morphology() -> str:
    text = ""
    for i, (parent, start, end, diameter) in enumerate([Branch(0, 0, 20, 20), *tree_branches()]):
        link = f'<parent segment="{parent}"/>' if i else ""
        text += f"""<segment id="{i}" name="s{i}">{link}
          <proximal x="{start}" y="0" z="0" diameter="{diameter:g}"/>
          <distal x="{end}" y="0" z="0" diameter="{diameter:g}"/></segment>\n"""
    for i in range(TREE_SECTIONS + 1):
        text += f"""<segmentGroup id="section{i}" neuroLexId="sao864921383">
          <property tag="numberInternalDivisions" value="{TREE_DIVISIONS if i else 1}"/>
          <member segment="{i}"/></segmentGroup>\n"""
    parts = "".join(f'<include segmentGroup="section{i}"/>' for i in range(TREE_SECTIONS + 1))
    return f'{text}<segmentGroup id="all">{parts}</segmentGroup>'


def _write_network(
    folder: Path, files: list[str], cell: str, nanoamps: list[float], links: Iterable[str] = ()
) -> None:
    """One population, whose somata take steady currents."""
    levels = sorted(set(nanoamps))
    lines = ['<neuroml xmlns="http://www.neuroml.org/schema/neuroml2" id="timed">']
    lines += [f'<include href="{file}"/>' for file in files]
    lines += [
        f'<pulseGenerator id="drive{k}" delay="0s" duration="100s" amplitude="{level:g}nA"/>'
        for k, level in enumerate(levels)
    ]
    lines += ['<network id="net" type="networkWithTemperature" temperature="6.3degC">']
    lines += [f'<population id="cells" component="{cell}" size="{len(nanoamps)}"/>', *links]
    for k, level in enumerate(levels):
        lines += [f'<inputList id="driven{k}" component="drive{k}" population="cells">']
        lines += [
            f'<input id="{i}" target="../cells[{i}]" destination="synapses"/>'
            for i, own in enumerate(nanoamps)
            if own == level
        ]
        lines += ["</inputList>"]
    (folder / "timed.net.nml").write_text("\n".join([*lines, "</network></neuroml>\n"]))


def _copy_models(source: Path, folder: Path) -> None:
    if not source.is_dir():
        raise MissingError(source)
    for file in source.glob("*.nml"):
        shutil.copyfile(file, folder / file.name)


def _write_hay(cells: int, corpus: Path, folder: Path) -> str:
    _copy_models(corpus / "L5bPyrCellHayEtAl2011/neuroConstruct/generatedNeuroML2", folder)
    _write_network(
        folder, ["CaDynamics_E2_NML2.nml", "L5PC.cell.nml"], "L5PC", [HAY_NANOAMPS] * cells
    )
    return "cells[0]/v"


def _write_vervaeke(corpus: Path, folder: Path) -> str:
    _copy_models(corpus / "VervaekeEtAl-GolgiCellNetwork/NeuroML2", folder)
    text = (folder / "VervaekeEtAl-GolgiCellNetwork.net.nml").read_text()
    # Its paths have a former name of the cell, which not every simulator passes over.
    text = text.replace("_C1_varLeakInitPot", "_C1")
    (folder / "timed.net.nml").write_text(re.sub(r'<network id="\w+"', '<network id="net"', text))
    return "CellGroup_1/0/Golgi_040408_C1/0/v"


def _write_trees(_: Path, folder: Path) -> str:
    cell = (ROOT / "bench" / "cells" / "tree.xml").read_text()
    (folder / "tree.cell.nml").write_text(cell.replace("<!-- segments -->", _tree_morphology()))
    links = [
        '<projection id="links" presynapticPopulation="cells" postsynapticPopulation="cells" '
        'synapse="ampa">',
        *(
            f'<connectionWD id="{i}" preCellId="../cells[{c.source}]" '
            f'postCellId="../cells[{c.target}]" postSegmentId="{c.segment}" '
            f'postFractionAlong="{c.along:g}" weight="1" delay="{TREE_DELAY_MS}ms"/>'
            for i, c in enumerate(tree_contacts())
        ),
        "</projection>",
    ]
    currents = [tree_nanoamps(i) for i in range(TREE_CELLS)]
    _write_network(folder, ["tree.cell.nml"], "tree", currents, links)
    return "cells[0]/v"


@dataclass(frozen=True)
class Model:
    write_network: Callable[[Path, Path], str]  # from the corpus; gives the path to record
    cells: int
    dt_ms: float
    length_ms: float

    def write(self, corpus: Path, folder: Path, length_ms: float) -> None:
        """The first cell's voltage is all that is recorded."""
        path = self.write_network(corpus, folder)
        (folder / LEMS).write_text(f"""<Lems><Target component="run"/>
  <Include file="Cells.xml"/><Include file="Networks.xml"/><Include file="Simulation.xml"/>
  <Include file="timed.net.nml"/>
  <Simulation id="run" length="{length_ms:g}ms" step="{self.dt_ms}ms" target="net">
    <OutputFile id="first" fileName="{TRACE}"><OutputColumn id="v" quantity="{path}"/></OutputFile>
  </Simulation>
</Lems>
""")


MODELS: Mapping[str, Model] = {
    "hay_1": Model(partial(_write_hay, 1), 1, 0.025, 1000),
    "hay_256": Model(partial(_write_hay, 256), 256, 0.025, 25),
    "vervaeke": Model(_write_vervaeke, 45, 0.0025, 50),
    "trees_1000": Model(_write_trees, TREE_CELLS, 0.025, 100),
    "hay_4096": Model(partial(_write_hay, 4096), 4096, 0.025, 25),
}
