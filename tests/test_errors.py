"""A bad model is refused with its file, line and cause, before anything is compiled."""

import pytest

MODEL = """<Lems>
  <Target component="sim"/>
  <Include file="NeuroML2CoreTypes.xml"/>
  <Include file="Simulation.xml"/>
  <ComponentType name="leaky" extends="baseCellMembPot">
    <Parameter name="tau" dimension="time"/>
    <Parameter name="rest" dimension="voltage"/>
    <DerivedParameter name="rate" dimension="per_time" value="1 / tau"/>
    <Attachments name="synapses" type="basePointCurrent"/>
    <Dynamics>
      <StateVariable name="v" dimension="voltage" exposure="v"/>
      <DerivedVariable name="total" dimension="current" select="synapses[*]/i" reduce="add"/>
      <DerivedVariable name="gap" dimension="voltage" value="rest - v"/>
      <TimeDerivative variable="v" value="gap * rate * exp(0)"/>
      <Regime name="awake" initial="true">
        <OnCondition test="v .gt. rest">
          <StateAssignment variable="v" value="rest"/>
          <EventOut port="spike"/>
          <Transition regime="awake"/>
        </OnCondition>
      </Regime>
    </Dynamics>
  </ComponentType>
  <leaky id="neuron" tau="10ms" rest="-60mV"/>
  <expOneSynapse id="ampa" gbase="1nS" erev="0mV" tauDecay="2ms"/>
  <network id="net">
    <population id="cells" component="neuron" size="2"/>
    <projection id="p" presynapticPopulation="cells" postsynapticPopulation="cells" synapse="ampa">
      <connectionWD id="0" preCellId="../cells[0]" postCellId="../cells[1]" weight="1" delay="1ms"/>
    </projection>
  </network>
  <Simulation id="sim" length="5ms" step="0.1ms" target="net" seed="1">
    <OutputFile id="f" fileName="v.dat">
      <OutputColumn id="c" quantity="cells[0]/v"/>
    </OutputFile>
    <EventOutputFile id="e" fileName="spikes.dat" format="ID_TIME">
      <EventSelection id="0" select="cells[1]" eventPort="spike"/>
    </EventOutputFile>
  </Simulation>
</Lems>
"""

# Text of the model, what replaces it, and the parts of the message, which points at that line.
FAULTS = [
    ("</Dynamics>", "</Dynamic>", "not well-formed"),
    ('component="sim"', 'component="simm"', "did you mean 'sim'"),
    ('"Simulation.xml"', '"Simulaton.xml"', "cannot find", "did you mean 'Simulation.xml'"),
    ('extends="baseCellMembPot"', 'extends="baseCellMemPot"', "did you mean 'baseCellMembPot'"),
    ('extends="baseCellMembPot"', 'extends="leaky"', "extends itself"),
    ('dimension="time"', 'dimension="tiem"', "unknown dimension", "did you mean 'time'"),
    ('"1 / tau"', '"1 / taux"', "did you mean 'tau'"),
    ('"1 / tau"', '"2 * rate"', "in terms of itself"),
    ('"1 / tau"', '"tau"', "dimension"),
    ("<StateVariable", "<StateVarible", "did you mean 'StateVariable'"),
    (' reduce="add"', "", "needs the attribute 'reduce'"),
    ('reduce="add"', 'reduce="max"', "reduce is 'max'"),
    ('"rest - v"', '"rest - gap"', "in terms of itself"),
    ('"rest - v"', '"rest - tau"', "voltage", "time"),
    ('"rest - v"', '"(rest - v"', "expected ')'"),
    ('"rest - v"', '"rest v"', "expected an operator"),
    ('"rest - v"', '""', "expected a number"),
    ('"rest - v"', f'"{"(" * 5000}v{")" * 5000}"', "nested too deeply"),
    ("exp(0)", "expp(0)", "unknown function", "did you mean 'exp'"),
    ("exp(0)", "exp(v)", "voltage"),
    ("gap * rate", "gap", "dimension"),
    ('TimeDerivative variable="v"', 'TimeDerivative variable="gap"', "not a StateVariable"),
    ("v .gt. rest", "v - rest", "expected a condition"),
    ('Assignment variable="v"', 'Assignment variable="rest"', "not a StateVariable"),
    ('port="spike"', 'port="spik"', "no EventPort 'spik'", "did you mean 'spike'"),
    ('regime="awake"', 'regime="awak"', "no Regime 'awak'", "did you mean 'awake'"),
    ("<leaky id", "<leeky id", "did you mean 'leaky'"),
    (' tau="10ms"', "", "'tau'"),
    ('tau="10ms"', 'tua="10ms"', "did you mean 'tau'"),
    ('"10ms"', '"10"', "needs a unit"),
    ('"10ms"', '"10mV"', "dimension voltage, not time"),
    ('"10ms"', '"10mss"', "unknown unit", "did you mean 'ms'"),
    ('"10ms"', '"long"', "not a number"),
    ('"10ms"', '"1e999ms"', "1e999"),
    ('id="ampa"', 'id="neuron"', "'neuron'"),
    ('component="neuron"', 'component="neurone"', "did you mean 'neuron'"),
    ('size="2"', 'size="-2"', "whole number"),
    ('size="2"', 'size="2.5"', "whole number"),
    ('synapse="ampa"', 'synapse="amp"', "did you mean 'ampa'"),
    ('"../cells[1]"', '"../cells[2]"', "2 is not one of the 2 cells"),
    ('"../cells[0]"', '"../cels[0]"', "did you mean 'cells'"),
    ('weight="1"', 'weight="nan"', "not a number"),
    ('delay="1ms"', 'delay="-1ms"', "negative"),
    ('delay="1ms"', 'delay="1mV"', "not time"),
    ('step="0.1ms"', 'step="0ms"', "must be positive"),
    ('length="5ms"', 'length="-5ms"', "the duration"),
    ('target="net"', 'target="nett"', "did you mean 'net'"),
    ('seed="1"', 'seed="one"', "not a whole number"),
    ("cells[0]/v", "cells[0]/gapp", "did you mean 'gap'"),
    ("cells[0]/v", "cells[7]/v", "not one of the 2 cells"),
    ('"ID_TIME"', '"TIMES"', "ID_TIME or TIME_ID"),
    ('eventPort="spike"', 'eventPort="spikes"', "no EventPort", "did you mean 'spike'"),
]


def test_the_model_itself_is_sound(clsnn_run, tmp_path):
    (tmp_path / "model.xml").write_text(MODEL)
    assert clsnn_run("model.xml", "--check").stderr == ""


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault[1][:30] or f"no{fault[0]}")
def test_faults(clsnn_run, tmp_path, fault):
    old, new, *parts = fault
    assert MODEL.count(old) == 1
    (tmp_path / "model.xml").write_text(MODEL.replace(old, new))
    result = clsnn_run("model.xml", "--check", check=False)
    line = MODEL.partition(old)[0].count("\n") + 1
    assert result.returncode == 1, result.stderr
    message = result.stderr.splitlines()[-1]
    assert message.startswith(f"model.xml:{line}: "), message
    assert all(part in message for part in parts), message


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.xml", b"", "XML"),
        ("binary.nml", bytes(range(256)), "XML"),
        ("page.xml", b"<html/>", "not <Lems> or <neuroml>"),
        ("idle.nml", b'<neuroml id="n"/>', "no <network> or <Simulation>"),
        ("cut.nml.h5", b"\x89HDF\r\n\x1a\n" + bytes(40), "HDF5"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_that_hold_no_model(clsnn_run, tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    result = clsnn_run(name, "--check", check=False)
    (message,) = result.stderr.splitlines()
    assert result.returncode == 1 and name in message and cause in message


def test_a_faulty_constant_of_the_whole_model_is_blamed_itself(clsnn_run, tmp_path):
    constant = '<Lems><Constant name="top" dimension="voltage" value="1ms"/>'
    (tmp_path / "model.xml").write_text(
        MODEL.replace("<Lems>", constant).replace("rest -", "top -")
    )
    message = clsnn_run("model.xml", "--check", check=False).stderr
    assert message == "model.xml:1: top is '1ms', which has the dimension time, not voltage\n"


def test_selecting_from_a_missing_list_gets_a_note(clsnn_run, tmp_path):
    (tmp_path / "model.xml").write_text(MODEL.replace("synapses[*]", "synapse[*]"))
    note = clsnn_run("model.xml", "--check").stderr
    assert "model.xml:12: " in note and "did you mean 'synapses'" in note


def test_a_fault_in_an_included_file_names_that_file(clsnn_run, tmp_path):
    (tmp_path / "model.xml").write_text(MODEL.replace("<Target", '<Include file="a.nml"/><Target'))
    (tmp_path / "a.nml").write_text("<neuroml>\n\n<iafCel id='a'/></neuroml>")
    assert clsnn_run("model.xml", "--check", check=False).stderr.startswith("a.nml:3: ")


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [("cells[*]/w", "nothing to record matches"), ("cels[0]/v", "did you mean 'cells'")],
)
def test_bad_record_patterns(clsnn_run, tmp_path, pattern, cause):
    (tmp_path / "model.xml").write_text(MODEL)
    result = clsnn_run("model.xml", "--check", "--record", pattern, check=False)
    assert result.returncode != 0 and cause in result.stderr


@pytest.mark.parametrize(
    ("old", "new", "note"),
    [
        ('gbase="1nS"', 'gbase="1nS" weight="3"', "the 'weight' of <expOneSynapse> has no effect"),
        ("cells[0]/v", "cells/0/former/v", "paths say 'former' for the cells of 'cells'"),
        (
            "<OutputFile",
            '<Display id="d" title="" timeScale="1s" xmin="0" xmax="1" ymin="0" ymax="1">'
            '<Line id="l" quantity="cells[0]/w" scale="1" timeScale="1s" color="#000"/>'
            "</Display><OutputFile",
            "has no variable 'w'",
        ),
    ],
)
def test_slips_of_published_models_get_a_note(clsnn_run, tmp_path, old, new, note):
    (tmp_path / "model.xml").write_text(MODEL.replace(old, new))
    assert note in clsnn_run("model.xml", "--check").stderr


@pytest.mark.parametrize(
    "changes",
    [
        [(' tau="10ms"', ' tua="10ms"'), ('"1nS"', '"1mV"'), ('delay="1ms"', 'delay="soon"')],
        [('"../cells[1]"', '"../cells[2]"'), ('step="0.1ms"', 'step="0ms"'), ("[0]/v", "[0]/w")],
        [('"neuron" size', '"neurone" size'), ("</network>", "<populaton/></network>")],
        [('"rest - v"', '"rest - tau"'), ("expOneSynapse", "expOneSinapse")],
    ],
)
def test_faults_are_listed_together_without_their_consequences(clsnn_run, tmp_path, changes):
    model = MODEL
    for old, new in changes:
        model = model.replace(old, new)
    (tmp_path / "model.xml").write_text(model)
    messages = clsnn_run("model.xml", "--check", check=False).stderr.splitlines()
    lines = [MODEL.partition(old)[0].count("\n") + 1 for old, _ in changes]
    assert sorted(int(message.split(":")[1]) for message in messages) == sorted(lines), messages


def test_a_list_of_faults_ends_at_twenty(clsnn_run, tmp_path):
    row = MODEL.splitlines(keepends=True)[28].replace('"1ms"', '"-1ms"')
    (tmp_path / "model.xml").write_text(MODEL.replace("</projection>", row * 50 + "</projection>"))
    *messages, last = clsnn_run("model.xml", "--check", check=False).stderr.splitlines()
    assert len(messages) == 20 and all("negative" in message for message in messages)
    assert "more" in last
