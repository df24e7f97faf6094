"""Step a model of bench/detailed.py, whose files are in this folder, in Arbor.

Arbor reads no NeuroML channels. Its own catalogues have those of these cells, written by hand.
"""

import argparse
import sys
from collections import defaultdict
from pathlib import Path
from time import perf_counter
from typing import Any
from xml.etree import ElementTree

import arbor  # type: ignore[import-not-found, unused-ignore]

from .. import detailed

U: Any = arbor.units
NAMESPACE = "{http://www.neuroml.org/schema/neuroml2}"
SOMA = "(on-components 0.5 (segment 0))"
# In mS/cm2, as the cell's file has them. They are functions of the distance along the apical tree.
APICAL = '(distance 1 (proximal (region "apical_dends")))'
HOT = f"(mul (step (sub {APICAL} 685)) (step (sub 885 {APICAL})))"
GRADIENTS = {
    "Ih": f"(mul 0.2 (sub (mul 2.087 (exp (div {APICAL} 359.65))) 0.8696))",
    "Ca_HVA": f"(add 0.0555 (mul 0.4995 {HOT}))",
    "Ca_LVAst": f"(add 0.187 (mul 18.513 {HOT}))",
}


def driven(nanoamps: float) -> Any:
    decor = arbor.decor()
    decor.place(SOMA, arbor.i_clamp(nanoamps * U.nA))
    decor.place(SOMA, arbor.threshold_detector(0 * U.mV), "spike")
    return decor


def policy(cell: ElementTree.Element, labels: Any) -> Any:
    """As many compartments in each unbranched cable as the file asks for."""
    cables = defaultdict(list)
    for group in cell.iterfind(f".//{NAMESPACE}segmentGroup[@neuroLexId='sao864921383']"):
        given = group.find(f"{NAMESPACE}property[@tag='numberInternalDivisions']")
        cables["1" if given is None else given.attrib["value"]].append(group.attrib["id"])
    for divisions, names in cables.items():
        regions = " ".join(f'(region "{name}")' for name in names)
        labels[f"cut_in_{divisions}"] = f"(join (region-nil) {regions})"
    parts = " ".join(f'(fixed-per-branch {n} (region "cut_in_{n}"))' for n in cables)
    return arbor.cv_policy(f"(join {parts})")


def paint_hay(decor: Any, cell: ElementTree.Element) -> None:
    for density in (e for e in cell.iter() if e.get("condDensity")):
        channel, value = density.attrib["ionChannel"], density.attrib["condDensity"]
        name, parameter = ("pas/e=-90", "g") if channel == "pas" else (channel, f"g{channel}bar")
        mechanism = arbor.density(name, {parameter: float(value.split()[0]) / 1000})
        decor.paint(f'"{density.attrib["segmentGroup"]}"', mechanism)
    for channel, formula in GRADIENTS.items():
        unit = arbor.density(channel, {f"g{channel}bar": 1e-3})
        decor.paint('"apical_dends"', arbor.scaled_mechanism(unit, {f"g{channel}bar": formula}))
    for region, decay, gamma in (("soma_group", 460, 5.01e-4), ("apical_dends", 122, 5.09e-4)):
        decor.paint(f'"{region}"', arbor.density("CaDynamics_E2", decay=decay, gamma=gamma))
    decor.paint('"dendrite_group"', cm=0.02 * U.F / U.m2)


class Cells(arbor.recipe):  # type: ignore[misc, unused-ignore]
    def __init__(self, file: str, cell_id: str, potassium_mv: float, rest_mv: float):
        super().__init__()
        self.descriptions: list[Any] = []
        self.source = ElementTree.parse(file).getroot()
        self.loaded = arbor.neuroml(file).cell_morphology(cell_id, allow_spherical_root=True)
        self.labels = self.loaded.labels
        self.policy = policy(self.source, self.labels)
        self.properties = arbor.neuron_cable_properties()
        self.properties.catalogue.extend(arbor.bbp_catalogue(), "")
        self.properties.set_property(Vm=rest_mv * U.mV, rL=100 * U.Ohm * U.cm)
        self.properties.set_ion("k", rev_pot=potassium_mv * U.mV)

    def cell(self, decor: Any) -> Any:
        return arbor.cable_cell(self.loaded.morphology, decor, self.labels, self.policy)

    def cell_description(self, gid: int) -> Any:
        return self.descriptions[gid]

    def num_cells(self) -> int:
        return len(self.descriptions)

    def cell_kind(self, _: int) -> Any:
        return arbor.cell_kind.cable

    def global_properties(self, _: Any) -> Any:
        return self.properties

    def probes(self, gid: int) -> list[Any]:
        return [arbor.cable_probe_membrane_voltage(SOMA, "v")] * (gid == 0)


class Hay(Cells):
    def __init__(self, count: int) -> None:
        super().__init__("L5PC.cell.nml", "L5PC", -85, -80)
        self.properties.set_ion("ca", method="nernst/ca")
        self.labels = self.as_cables()
        decor = driven(detailed.HAY_NANOAMPS)
        paint_hay(decor, self.source)
        self.descriptions = [self.cell(decor)] * count

    def as_cables(self) -> Any:
        """Arbor copies the labels for each cell, and the file's name thousands of segments."""
        cell = self.cell(arbor.decor())
        names = {e.attrib["segmentGroup"] for e in self.source.iter() if e.get("condDensity")}
        names |= {"dendrite_group", *(n for n in self.labels if n.startswith("cut_in_"))}
        cables = {name: " ".join(map(str, cell.cables(f'"{name}"'))) for name in names}
        return arbor.label_dict({n: f"(join (region-nil) {c})" for n, c in cables.items()})


class Trees(Cells):
    def __init__(self, count: int) -> None:
        super().__init__("tree.cell.nml", "tree", -77, -65)
        self.contacts = defaultdict(list)
        for contact in detailed.tree_contacts():
            self.contacts[contact.target].append(contact)
        self.descriptions = [self.describe(gid) for gid in range(count)]

    def describe(self, gid: int) -> Any:
        decor = driven(detailed.tree_nanoamps(gid))
        decor.paint("(all)", arbor.density("hh"))
        for i, contact in enumerate(self.contacts[gid]):
            place = f'(on-components {contact.along} (region "{contact.segment}"))'
            decor.place(place, arbor.synapse("expsyn", tau=2, e=0), f"ampa{i}")
        return self.cell(decor)

    def connections_on(self, gid: int) -> list[Any]:
        delay = detailed.TREE_DELAY_MS * U.ms
        return [
            arbor.connection((contact.source, "spike"), f"ampa{i}", 2e-4, delay)
            for i, contact in enumerate(self.contacts[gid])
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=detailed.MODELS)
    parser.add_argument("length", type=float, help="in ms")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--gpu", action="store_true")
    arguments = parser.parse_args()
    model = detailed.MODELS[arguments.model]
    kind = {"hay": Hay, "trees": Trees}.get(arguments.model.partition("_")[0])
    if kind is None or (arguments.gpu and not arbor.config()["gpu"]):
        sys.exit("has no GPU back end" if kind else "does not have its channels")
    recipe = kind(model.cells)
    context = arbor.context(threads=arguments.threads, gpu_id=0 if arguments.gpu else None)
    simulation = arbor.simulation(recipe, context, arbor.partition_load_balance(recipe, context))
    handle = simulation.sample((0, "v"), arbor.regular_schedule(model.dt_ms * U.ms))
    start = perf_counter()
    simulation.run(arguments.length * U.ms, model.dt_ms * U.ms)
    print(f"Solver Time : {perf_counter() - start}")
    ((samples, _),) = simulation.samples(handle)
    Path(detailed.TRACE).write_text("".join(f"{t / 1000} {v / 1000}\n" for t, v in samples))


if __name__ == "__main__":
    main()
