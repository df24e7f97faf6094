"""Holds the built-in type library against the NeuroML standard's own definitions.

Each file in tests/types is a model without outputs. The tests add a column for every state
variable and exposure of every component that the model's network reaches.
"""

import re
import xml.etree.ElementTree as ET
from pathlib import Path

import numpy as np
import pytest

LIBRARY = Path(__file__).resolve().parents[1] / "neuroml" / "types"
MODELS = sorted((Path(__file__).resolve().parent / "types").glob("*.xml"))
each_model = pytest.mark.parametrize("model", MODELS, ids=lambda path: path.stem)

# The standard's RDF vocabulary. clsnn does not look inside annotations.
VOCABULARY = re.compile(
    r"(rdfs?|bqbiol|bqmodel|dc|dcterms|foaf|prism|collex|scoro|orcid)_|base(Bq|Annotation)"
)

STANDARD = Path("corpus/NeuroML2/NeuroML2CoreTypes")

# The standard has nothing to hold these types against, so they have tests of their own.
EXTENSIONS = ("clsnn.xml", "Families.xml", "PointCells.xml")

# These need a cell with several compartments, and their LEMS definitions are placeholders.
INTERFACE_ONLY = {
    "channelDensityNonUniform",
    "channelDensityNonUniformGHK",
    "channelDensityNonUniformNernst",
}

# These get no columns: their values show in the exposures of the component that holds them.
UNRECORDED = re.compile(r"spike|segment|specificCapacitance|\w+Properties(2CaPools)?")

# Nothing in these changes with time.
STEADY = {
    "concentrationModel",
    "fixedTimeCourse",
    "ionChannelPassive",
    "q10ConductanceScaling",
    "q10ExpTemp",
    "q10Fixed",
    "silentSynapse",
}

VARIABLES = ("StateVariable", "DerivedVariable", "ConditionalDerivedVariable")
BLOCKS = ("Dynamics", "Structure", "Simulation")


def parse(path):
    """The root of an XML file, without namespaces and descriptions."""
    root = ET.parse(path).getroot()
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib.pop("description", None)
    root.attrib.clear()
    return root


class Library:
    """The LEMS files of one folder."""

    def __init__(self, folder):
        paths = sorted(path for path in folder.glob("*.xml") if path.name not in EXTENSIONS)
        self.files = {path.name: parse(path) for path in paths}
        self.types = {element.get("name"): element for element in self.all("ComponentType")}

    def all(self, tag):
        return [element for root in self.files.values() for element in root.findall(tag)]

    def lineage(self, name):
        """The type, then its ancestors."""
        while name:
            yield self.types[name]
            name = self.types[name].get("extends")

    def owner(self, name, block):
        """The type whose block `name` uses: a type's own replaces the inherited one whole."""
        return next((t for t in self.lineage(name) if t.find(block) is not None), None)

    def block(self, name, block):
        owner = self.owner(name, block)
        return ET.Element(block) if owner is None else owner.find(block)

    def members(self, name):
        """Declarations by (tag, name), inherited ones included."""
        members = {}
        for ancestor in self.lineage(name):
            for member in ancestor:
                if member.tag not in BLOCKS:
                    members.setdefault((member.tag, member.get("name")), member)
        return members


@pytest.fixture
def ours():
    return Library(LIBRARY)


@pytest.fixture
def standard(shared):
    """The standard's definitions, without the RDF vocabulary."""
    library = Library(shared / STANDARD)
    for root in library.files.values():
        for element in root.findall("ComponentType"):
            if VOCABULARY.match(element.get("name")):
                root.remove(library.types.pop(element.get("name")))
    annotation = library.types["annotation"]
    annotation.remove(annotation.find("Child[@type='rdf_RDF']"))
    return library


def declaration(member):
    """A member's attributes, less what may be written in several ways."""
    attributes = dict(member.attrib)
    if member.tag == "DerivedParameter":
        del attributes["value"]
    elif member.tag == "Constant":
        number, unit = re.fullmatch(r"([-\d.]+(?:e-?\d+)?) *(\w*)", attributes["value"]).groups()
        attributes["value"] = (float(number), unit)
    return attributes


def outline(block):
    """The elements of a Structure or Simulation in order, with each alias resolved."""
    aliases = {}
    for alias in block.findall("With"):
        aliases[alias.get("as")] = {key: alias.get(key) for key in ("instance", "list", "index")}
    return [
        (element.tag, {key: aliases.get(value, value) for key, value in element.items()})
        for element in block.iter()
        if element.tag != "With"
    ]


def interface(library, name):
    """All that a model can rely on in a type, short of its equations."""
    members = library.members(name)
    dynamics = library.block(name, "Dynamics")
    result = {key: declaration(member) for key, member in members.items()}
    for variable in dynamics:
        if variable.tag in VARIABLES:
            attributes = {key: value for key, value in variable.items() if key != "value"}
            if "dimension" not in attributes:
                attributes["dimension"] = result["Exposure", variable.get("exposure")]["dimension"]
            kind = "state" if variable.tag == "StateVariable" else "derived"
            result[kind, variable.get("name")] = attributes
    for element in dynamics.findall("Regime") + dynamics.findall("KineticScheme"):
        result[element.tag, element.get("name")] = element.attrib
    # A connection that names no port uses the first.
    ports = [member for member in members.values() if member.tag == "EventPort"]
    for direction in ("in", "out"):
        result[direction] = [p.get("name") for p in ports if p.get("direction") == direction]
    result["extends"] = library.types[name].get("extends")
    result["structure"] = outline(library.block(name, "Structure"))
    result["simulation"] = outline(library.block(name, "Simulation"))
    return result


def attachments(network):
    """(cell path, component id) for everything that a network attaches to its cells."""
    for group in network:
        for link in [group, *group]:
            get = {**group.attrib, **link.attrib}.get
            for key in ("target", "to", "postCellId"):
                if key in link.attrib:
                    yield get(key), get("input") or get("synapse") or get("component")
            for end in ("pre", "post"):
                if cell := link.get(f"{end}Cell"):
                    if cell.isdigit():
                        cell = f"{get(end + 'synapticPopulation')}[{cell}]"
                    yield cell, get("synapse") or get(f"{end}Component")


class Model:
    """A file of tests/types, with the type of every instance and the columns to record."""

    def __init__(self, path):
        self.root = parse(path)
        self.library = Library(LIBRARY)
        self.library.types.update({t.get("name"): t for t in self.root.findall("ComponentType")})
        self.components = {element.get("id"): element for element in self.root}
        self.instances = {}
        network = self.root.find("network")
        for population in network.findall("population"):
            for index in range(int(population.get("size"))):
                cell = self.components[population.get("component")]
                self.add(f"{population.get('id')}[{index}]", cell)
        for cell, component in attachments(network):
            self.add(f"{cell.removeprefix('../')}/{component}", self.components[component])
        self.columns = [
            f"{path}/{variable.get('name')}"
            for path, name in self.instances.items()
            if not UNRECORDED.fullmatch(name)
            for variable in self.library.block(name, "Dynamics")
            if variable.tag == "StateVariable" or variable.get("exposure")
        ]

    def add(self, path, element):
        name = self.instances[path] = element.get("type", element.tag)
        for child in element:
            self.add(f"{path}/{child.get('id', child.tag)}", child)
        for child in self.library.block(name, "Structure").findall("ChildInstance"):
            component = element.get(child.get("component"))
            self.add(f"{path}/{component}", self.components[component])

    def write(self, path):
        root = ET.Element("Lems")
        ET.SubElement(root, "Target", component="sim")
        for name in ("NeuroML2CoreTypes.xml", "PyNN.xml", "Simulation.xml"):
            ET.SubElement(root, "Include", file=name)
        root.extend(element for element in self.root if element.tag != "Simulation")
        simulation = ET.SubElement(root, "Simulation", self.root.find("Simulation").attrib)
        output = ET.SubElement(simulation, "OutputFile", id="traces", fileName="traces.dat")
        for index, column in enumerate(self.columns):
            ET.SubElement(output, "OutputColumn", id=f"c{index}", quantity=column)
        ET.indent(root)
        ET.ElementTree(root).write(path)

    def run(self, clsnn_run, folder, *options):
        """The trace of each column, by path."""
        folder.mkdir()
        self.write(folder / "model.xml")
        clsnn_run("model.xml", "--method", "euler", *options, cwd=folder)
        table = np.loadtxt(folder / "traces.dat")
        return dict(zip(self.columns, table.T[1:], strict=True))


def write_library(library, folder):
    folder.mkdir()
    for name, root in library.files.items():
        ET.ElementTree(root).write(folder / name)
    return str(folder)


def agree(trace, expected):
    """Equal to the single precision of an OutputFile, or to double rounding around zero."""
    # The cap keeps a spike time that is put off for ever from hiding the ones before it.
    scale = min(np.abs(expected).max(), 1)
    return np.allclose(trace, expected, rtol=3e-7, atol=1e-9 * scale)


def test_same_files_with_the_same_includes_and_types(ours, standard):
    def contents(library):
        return {
            name: (
                [element.get("file") for element in root.findall("Include")],
                sorted(element.get("name") for element in root.findall("ComponentType")),
            )
            for name, root in library.files.items()
        }

    assert contents(ours) == contents(standard)


def test_same_dimensions(ours, standard):
    def exponents(library):
        return {
            d.get("name"): [int(d.get(k, 0)) for k in "mltikn"] for d in library.all("Dimension")
        }

    assert exponents(ours) == exponents(standard)


def test_same_units(ours, standard):
    def units(library):
        defaults = {"power": 0, "scale": 1, "offset": 0}
        return {
            u.get("symbol"): [u.get("dimension"), *(float(u.get(*d)) for d in defaults.items())]
            for u in library.all("Unit")
        }

    assert units(ours) == units(standard)


def test_same_interfaces(ours, standard):
    # Two slips in the standard: a pure number exposed as a current, and a name declared twice.
    standard.types["alphaCurrSynapse"].find("Exposure[@name='A']").set("dimension", "none")
    dynamics = standard.types["pinskyRinzelCA3Cell"].find("Dynamics")
    dynamics.remove(dynamics.find("StateVariable[@name='Sisat']"))
    for name in standard.types:
        assert interface(ours, name) == interface(standard, name), name


def test_models_reach_every_type_with_dynamics(ours):
    reached = {"Simulation"}
    for model in map(Model, MODELS):
        for name in model.instances.values():
            reached.add(name)
            if (owner := model.library.owner(name, "Dynamics")) is not None:
                reached.add(owner.get("name"))
    dynamic = {name for name in ours.types if len(ours.block(name, "Dynamics"))}
    assert dynamic - reached == INTERFACE_ONLY


@each_model
def test_traces_are_finite_and_move(model, clsnn_run, tmp_path):
    model = Model(model)
    traces = model.run(clsnn_run, tmp_path / "ours")
    assert [column for column, trace in traces.items() if not np.isfinite(trace).all()] == []

    def types(columns):
        return {model.instances[column.rpartition("/")[0]] for column in columns}

    moving = [column for column, trace in traces.items() if np.ptp(trace[1:]) > 0]
    assert types(moving) == types(traces) - STEADY
    # A cell whose spike events got lost leaves its listener's synapse at rest.
    assert {column for column in traces if column.endswith("/syn/g")} <= set(moving)


@each_model
def test_same_traces(model, shared, clsnn_run, tmp_path):
    model = Model(model)
    expected = model.run(clsnn_run, tmp_path / "standard", "-I", shared / STANDARD)
    traces = model.run(clsnn_run, tmp_path / "ours")
    assert [column for column in traces if not agree(traces[column], expected[column])] == []


def test_the_extensions_need_nothing_that_the_standard_lacks(shared, simulate):
    model = LIBRARY.parents[1] / "examples" / "pcnn_line.xml"
    expected = simulate(model).spikes
    assert any(expected.values())
    assert simulate(model, "-I", shared / STANDARD).spikes == expected


def test_an_include_folder_replaces_the_built_in_library(ours, clsnn_run, tmp_path):
    """Otherwise test_same_traces would compare the built-in library with itself."""
    ours.types["fitzHughNagumoCell"].find("Constant").set("value", "1.001s")
    folder = write_library(ours, tmp_path / "types")
    model = Model(MODELS[0].with_name("slow_cells.xml"))
    changed = model.run(clsnn_run, tmp_path / "changed", "-I", folder)
    traces = model.run(clsnn_run, tmp_path / "ours")
    assert not agree(changed["pFhn[0]/V"], traces["pFhn[0]/V"])
