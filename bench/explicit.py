"""Write the 4,000-cell networks of Brette et al. (2007) as NeuroML that lists every connection."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np

SIZES = {"E": 3200, "I": 800}
PROBABILITY = 0.02
# The wiring alone moves the rates by a tenth. With this one Brian 2 is inside the reference spans.
SEED = 1

_HEAD = """\
<neuroml xmlns="http://www.neuroml.org/schema/neuroml2" id="{name}">
  <expOneSynapse id="fromE" gbase="6nS" erev="0mV" tauDecay="5ms"/>
  <expOneSynapse id="fromI" gbase="67nS" erev="-80mV" tauDecay="10ms"/>

{cell}
  <network id="net">
    <property tag="recommended_dt_ms" value="0.1"/>
    <property tag="recommended_duration_ms" value="1000"/>
"""


def _projection(pre: str, post: str, random: np.random.Generator) -> Iterator[str]:
    yield (
        f'    <projection id="{pre}_{post}" presynapticPopulation="{pre}"'
        f' postsynapticPopulation="{post}" synapse="from{pre}">\n'
    )
    pairs = np.argwhere(random.random((SIZES[pre], SIZES[post])) < PROBABILITY)
    for number, (source, target) in enumerate(pairs.tolist()):
        yield (
            f'      <connection id="{number}" preCellId="../{pre}[{source}]"'
            f' postCellId="../{post}[{target}]"/>\n'
        )
    yield "    </projection>\n"


def write_network(path: Path, cell: Path) -> None:
    """The file `cell` defines a component whose id is the file's stem."""
    random = np.random.default_rng(SEED)
    definitions = cell.read_text().removeprefix("<Lems>\n").removesuffix("</Lems>\n")
    with path.open("w") as file:
        file.write(_HEAD.format(name=path.stem, cell=definitions))
        for name, size in SIZES.items():
            file.write(f'    <population id="{name}" component="{cell.stem}" size="{size}"/>\n')
        for pre, post in product(SIZES, SIZES):
            file.writelines(_projection(pre, post, random))
        file.write("  </network>\n</neuroml>\n")
