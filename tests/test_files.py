"""Files as people save them give the same result, and hostile ones a quick refusal."""

import os
import re
import resource
import subprocess
from xml.sax.saxutils import escape

import pytest
from modelling import Results, assert_same, cell_type, element, lems, network

PARTS = """<neuroml id="parts">
  <notes>Café</notes>
  <iafRefCell id="cell" C="200pF" leakConductance="10nS" leakReversal="-65mV" thresh="-50.5mV"
      reset="-65mV" refract="2ms"/>
  <expOneSynapse id="ampa" gbase="2.5nS" erev="0mV" tauDecay="2ms"/>
  <pulseGenerator id="pulse" delay="1ms" duration="20ms" amplitude="0.9nA"/>
</neuroml>
"""
MODEL = """<Lems>
  <Target component="sim"/>
  <Include file="NeuroML2CoreTypes.xml"/>
  <Include file="Simulation.xml"/>
  <Include file="pièces détachées.nml"/>
  <network id="net">
    <population id="cells" component="cell" size="2"/>
    <projection id="p" presynapticPopulation="cells" postsynapticPopulation="cells" synapse="ampa">
      <connectionWD id="0" preCellId="../cells[0]" postCellId="../cells[1]" weight="1.5"
          delay="1.5ms"/>
    </projection>
    <explicitInput target="cells[0]" input="pulse"/>
  </network>
  <Simulation id="sim" length="20ms" step="0.1ms" target="net">
    <OutputFile id="f" fileName="v.dat">
      <OutputColumn id="c" quantity="cells[1]/v"/>
    </OutputFile>
  </Simulation>
</Lems>
"""


def declared(encoding):
    return lambda text: f'<?xml version="1.0" encoding="{encoding}"?>\n{text}'.encode(encoding)


def prefixed(text):
    text = re.sub(r"<(/?)(?=\w)", r"<\1nml:", text)
    return re.sub(r"^<nml:\w+", r'\g<0> xmlns:nml="http://www.neuroml.org/schema"', text).encode()


def included_in_a_circle(text):
    again = '<include href="mon modèle.xml"/><include href="./pièces détachées.nml"/>'
    return text.replace("<notes>", again * 2 + "<notes>").encode()


FORMS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 declared": declared("UTF-16"),
    "UTF-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "Latin-1": declared("ISO-8859-1"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "prefixes": prefixed,
    "comments": lambda text: text.replace(">\n", "><!-- <population/> -->\n").encode(),
    "spaced units": lambda text: re.sub(r'(="-?[\d.]+)([a-zA-Z]+)"', r'\1 \2 "', text).encode(),
    "single quotes": lambda text: text.replace('"', "'").encode(),
    "circular includes": included_in_a_circle,
}


@pytest.fixture
def run_as(clsnn_run, tmp_path):
    """Gives the results, and the bytes of the text output."""

    def run(form=str.encode, **options):
        folder = tmp_path / "mes modèles"
        folder.mkdir(exist_ok=True)
        (folder / "mon modèle.xml").write_bytes(form(MODEL))
        (folder / "pièces détachées.nml").write_bytes(form(PARTS))
        clsnn_run("mon modèle.xml", "-o", "résultat 1.nwb", cwd=folder, **options)
        return Results.read(folder / "résultat 1.nwb"), (folder / "v.dat").read_bytes()

    return run


@pytest.mark.parametrize("form", FORMS)
def test_a_file_in_another_form_gives_the_same_result(run_as, form):
    clean, clean_text = run_as()
    results, text = run_as(FORMS[form])
    assert len(clean.spikes["cells", 0]) == 3 and clean["cells[1]/v"].max() > -0.064
    assert_same(results, clean)
    assert text == clean_text


def test_a_locale_with_decimal_commas_changes_nothing(run_as, tmp_path):
    subprocess.run(
        ["localedef", "-i", "de_DE", "-f", "UTF-8", tmp_path / "de_DE.UTF-8"], check=True
    )
    german = os.environ | {"LOCPATH": str(tmp_path), "LC_ALL": "de_DE.UTF-8"}
    point = subprocess.run(["locale", "decimal_point"], env=german, capture_output=True).stdout
    (clean, clean_text), (results, text) = run_as(), run_as(env=german)
    assert point == b",\n"
    assert_same(results, clean)
    assert text == clean_text


@pytest.mark.parametrize("name", ["float", "kernel", "a*/b", 'a"\\nb', "#define real int"])
def test_no_id_reaches_the_kernel(clsnn_run, tmp_path, name):
    def source(name):
        text = escape(name, {'"': "&quot;"})
        parts = re.sub(r"</?neuroml.*>", "", PARTS)
        model = re.sub(r'<Include file="pi.*>', lambda _: parts, MODEL)
        model = re.sub(r'"(ampa|net)"', lambda match: f'"{text}{match[1]}"', model)
        (tmp_path / "model.xml").write_text(model.replace('"cell"', f'"{text}"'))
        return clsnn_run("model.xml", "--emit-source").stdout

    assert source(name) == source("plain") != ""


def assigning(formula):
    update = element("StateAssignment", variable="x", value=formula)
    state = element("StateVariable", name="x", dimension="none")
    dynamics = element("Dynamics", state, element("OnCondition", update, test="t .gt. 0"))
    return lems(cell_type("c", dynamics) + network(c=1))


def doubling(levels):
    members = [element("ComponentReference", name=name, type="baseCell") for name in "ab"]
    structure = element("Structure", *(element("ChildInstance", component=name) for name in "ab"))
    pairs = [element("pair", id=f"c{i + 1}", a=f"c{i}", b=f"c{i}") for i in range(levels)]
    pair = element("ComponentType", *members, structure, name="pair", extends="baseCell")
    return lems(cell_type("c0", "") + pair + "".join(pairs) + network(**{f"c{levels}": 1}))


def chained(tag, key):
    links = (element(tag, **{key: f"n{i}"}, extends=f"n{i + 1}") for i in range(100_000))
    return lems(cell_type("c", "") + "".join(links) + element("n0", id="first") + network(c=1))


def all_to_all_by_loops():
    inner = element(
        "ForEach", element("EventConnection", from_="a", to="b"), instances="../cs", as_="b"
    )
    loops = element("Structure", element("ForEach", inner, instances="../cs", as_="a"))
    pairs = element("ComponentType", loops, name="pairs", extends="baseNetworkExtension")
    parts = '<Include file="clsnn.xml"/>' + cell_type("c", "") + pairs
    return lems(parts + network("<pairs/>", c=1_000_000))


def with_entities(declarations):
    return f"<!DOCTYPE Lems [{declarations}]>" + assigning("&e9;")


LAUGHS = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(9))
HOSTILE = {
    "external entity": (lambda: with_entities('<!ENTITY e9 SYSTEM "one.txt">'), "Entity 'e9'"),
    "nested entities": (lambda: with_entities('<!ENTITY e0 "1">' + LAUGHS), "Entity 'e9'"),
    "nested elements": (lambda: lems("<a>" * 100_000 + "</a>" * 100_000), "depth"),
    "nested functions": (lambda: assigning("H(" * 40 + "x" + ")" * 40), "nested too deeply"),
    "long expression": (lambda: assigning("x" + "+x" * 60_000), "too long"),
    "many terms": (lambda: assigning("x" + "+x" * 40_000), "terms in a row"),
    "doubling parts": (lambda: doubling(40), "over 50000 parts"),
    "chain of components": (lambda: chained("cType", "id"), "nested over 200 deep"),
    "chain of types": (lambda: chained("ComponentType", "name"), "nested over 200 deep"),
    "loops": (all_to_all_by_loops, "1000000000000 connections"),
}


def cap_memory_and_time():
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
    if "ASAN_OPTIONS" not in os.environ:  # it reserves terabytes of addresses
        resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))


@pytest.mark.parametrize("case", HOSTILE)
def test_what_would_explode_is_refused(clsnn_run, tmp_path, case):
    make, cause = HOSTILE[case]
    (tmp_path / "one.txt").write_text("1")
    (tmp_path / "model.xml").write_text(make())
    result = clsnn_run("model.xml", "--check", check=False, preexec_fn=cap_memory_and_time)
    assert result.returncode == 1
    assert re.match(rf"model.xml:\d+: .*{cause}", result.stderr), result.stderr[:500]


def test_includes_have_a_greatest_depth(clsnn_run, tmp_path):
    for i in range(100):
        (tmp_path / f"{i}.xml").write_text(f'<Lems><Include file="{i + 1}.xml"/></Lems>')
    assert "nested over 64 deep" in clsnn_run("0.xml", "--check", check=False).stderr
