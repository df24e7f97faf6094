"""LEMS for the networks that come in many sizes."""

from itertools import product
from pathlib import Path

from . import circuits

# The balanced network of Brunel (2000), model A, driven to just below its threshold.
BALANCED_INPUTS = 1000
BALANCED_BACKGROUND_HZ = 9500
BALANCED_GAINS = {"E": 1, "I": -5}

_FILE = """\
<Lems>
  <Target component="run"/>
  <Include file="clsnn.xml"/>
  <Include file="Simulation.xml"/>

{components}
  <network id="net">
{network}  </network>

  <Simulation id="run" length="1s" step="0.1ms" target="net">
    <Meta for="clsnn" method="exact"/>
  </Simulation>
</Lems>
"""
_AREA_COMPONENTS = """\
  <iafRefCell id="lif" C="250pF" leakConductance="25nS" leakReversal="-65mV" thresh="-50mV"
      reset="-65mV" refract="2ms"/>
  <expCurrentSynapse id="psc" ibase="{weight:.6g}pA" tauDecay="0.5ms"/>
"""
_AREA_INPUTS = """\
  <poissonDrive id="{kind}_background" rate="{p.background_hz:g}Hz" synapse="psc"/>
  <pulseGenerator id="{kind}_dc" delay="0s" duration="1000s" amplitude="{p.dc:g}pA"/>
"""
_AREA_POPULATION = """\
    <variedPopulation id="{p.name}" component="lif" size="{p.size}">
      <normal variable="v" mean="-58mV" sd="10mV"/>
    </variedPopulation>
    <populationInput id="{p.name}_background" population="{p.name}" component="{kind}_background"/>
    <populationInput id="{p.name}_dc" population="{p.name}" component="{kind}_dc"/>
"""
_AREA_PROJECTION = """\
    <ruleProjection id="{p.source}_{p.target}" presynapticPopulation="{p.source}"
        postsynapticPopulation="{p.target}" synapse="psc">
      <fixedTotalNumber number="{p.count}" repeats="true"/>
      <normal variable="weight" mean="{p.gain}" sd="{p.gain_sd}"
          low="{p.gain_bounds[0]}" high="{p.gain_bounds[1]}"/>
      <normal variable="delay" mean="{p.delay}ms" sd="{p.delay_sd}ms"
          low="{shortest}ms" high="{p.longest_delay}ms"/>
    </ruleProjection>
"""
_BALANCED_COMPONENTS = f"""\
  <iafRefCell id="lif" C="200pF" leakConductance="10nS" leakReversal="0mV" thresh="20mV"
      reset="10mV" refract="2ms"/>
  <voltageJumpSynapse id="jump" jump="0.1mV"/>
  <poissonDrive id="background" rate="{BALANCED_BACKGROUND_HZ}Hz" synapse="jump"/>
"""
_BALANCED_POPULATION = """\
    <variedPopulation id="{name}" component="lif" size="{size}">
      <uniform variable="v" low="10mV" high="20mV"/>
    </variedPopulation>
    <populationInput id="{name}_background" population="{name}" component="background"/>
"""
_BALANCED_PROJECTION = """\
    <ruleProjection id="{pre}_{post}" presynapticPopulation="{pre}" postsynapticPopulation="{post}"
        synapse="jump" weight="{gain}" delay="1.5ms">
      <fixedProbability probability="{probability}"/>
    </ruleProjection>
"""


def kind_of(population: str) -> str:
    """A population's name without its area."""
    return population.rpartition("_")[2]


def _write(path: Path, components: list[str], network: list[str]) -> None:
    path.write_text(_FILE.format(components="".join(components), network="".join(network)))


def write_areas(path: Path, count: int) -> None:
    circuit = circuits.areas(count)
    kinds = {kind_of(p.name): p for p in circuit.populations}
    inputs = [_AREA_INPUTS.format(kind=kind, p=p) for kind, p in kinds.items()]
    cells = [_AREA_POPULATION.format(kind=kind_of(p.name), p=p) for p in circuit.populations]
    wiring = [
        _AREA_PROJECTION.format(p=p, shortest=circuits.SHORTEST_DELAY) for p in circuit.projections
    ]
    _write(path, [_AREA_COMPONENTS.format(weight=circuit.weight), *inputs], cells + wiring)


def balanced_sizes(cells: int) -> dict[str, int]:
    return {"E": cells - cells // 5, "I": cells // 5}


def write_balanced(path: Path, cells: int) -> None:
    sizes = balanced_sizes(cells)
    populations = [_BALANCED_POPULATION.format(name=n, size=size) for n, size in sizes.items()]
    wiring = [
        _BALANCED_PROJECTION.format(
            pre=pre, post=post, gain=BALANCED_GAINS[pre], probability=BALANCED_INPUTS / cells
        )
        for pre, post in product(sizes, repeat=2)
    ]
    _write(path, [_BALANCED_COMPONENTS], populations + wiring)
