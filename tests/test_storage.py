"""However synapses are stored, they are the same synapses."""

import json

import pytest
from modelling import GPU_SHAPE, assert_same, lems, network, projection, recording, rule_projection

PARTS = """<Include file="clsnn.xml"/>
<iafRefCell id="c" C="200pF" leakConductance="10nS" leakReversal="-60mV" thresh="-50mV"
    reset="-60mV" refract="2ms"/>
<voltageJumpSynapse id="jump" jump="0.2mV"/>
<expOneSynapse id="slow" gbase="0.5nS" erev="-80mV" tauDecay="5ms"/>
<poissonDrive id="drive" rate="4000Hz" synapse="jump"/>"""


def by_rule(name, *children, **attributes):
    return rule_projection(name, "cs", "cs", *children, **attributes)


def driven(*projections, cells=300, steps=400):
    drive = '<populationInput id="in" population="cs" component="drive"/>'
    return lems(PARTS + network(drive, *projections, c=cells), steps)


MIXED = driven(
    by_rule("dense", '<fixedProbability probability="0.5"/>', weight=0.3, delay="0.5ms"),
    by_rule("sparse", '<fixedOutDegree number="20"/>', synapse="slow", delay="0.7ms"),
    by_rule("inward", '<fixedInDegree number="30"/>', weight=-1, delay="0.6ms"),
    by_rule(
        "varied",
        '<fixedProbability probability="0.1"/><normal variable="weight" mean="0" sd="1"/>',
        '<uniform variable="delay" low="0.5ms" high="30ms"/>',
    ),
    projection("listed", "cs", "cs", "jump", [(i, i // 2, 3, 5 + i % 3) for i in range(300)]),
)


@pytest.fixture(scope="module")
def stored(simulate):
    return simulate(MIXED, *recording("cs[0-20]/v"))


@pytest.fixture
def settings(clsnn_run, tmp_path):
    """The numbers that the kernel's source defines."""

    def read(model, *flags):
        (tmp_path / "model.xml").write_text(model)
        lines = clsnn_run("model.xml", "--emit-source", *flags).stdout.splitlines()
        words = (line.split() for line in lines if line.startswith("#define"))
        return {w[1]: int(w[2]) for w in words if len(w) == 3 and w[2].isdigit()}

    return read


FORMS = {
    "narrow": {"MASKS": 1, "SHORT_TARGETS": 2, "OWN_WEIGHTS": 2},
    "memory=1": {"REGENERATES": 1},
    "memory=1,owners=3": {"REGENERATES": 1},
    "largest-buffer=48": {"REGENERATES": 0},
}


@pytest.mark.parametrize("tuning", FORMS)
def test_every_form_gives_the_same_bits(simulate, settings, stored, tuning):
    tuning_flags = "--tuning", tuning if "owners" in tuning else f"{tuning},owners=1"
    assert FORMS[tuning].items() <= settings(MIXED, *tuning_flags).items()
    assert sum(map(len, stored.spikes.values())) > 300
    assert_same(simulate(MIXED, *recording("cs[0-20]/v"), *tuning_flags), stored)


@pytest.mark.slow
@pytest.mark.parametrize(
    "tuning", ["narrow", "memory=1,push", "held=0,batch=0", "largest-buffer=48"]
)
def test_every_form_on_a_gpu(simulate, stored, tuning):
    results = simulate(MIXED, *recording("cs[0-20]/v"), "--tuning", f"{GPU_SHAPE},{tuning}")
    assert_same(results, stored, rtol=1e-9)


def test_a_projection_larger_than_a_buffer_is_split(settings):
    assert settings(MIXED)["STORES"] < 4
    assert settings(MIXED, "--tuning", "largest-buffer=48")["STORES"] > 6


@pytest.mark.parametrize(
    ("children", "bytes_each"),
    [
        ('<fixedProbability probability="0.05"/>', 2),
        ('<fixedProbability probability="0.05"/><uniform variable="weight" low="1" high="2"/>', 6),
        ('<fixedProbability probability="0.5"/>', 0.25),
    ],
)
def test_storage_is_as_narrow_as_the_projection_allows(clsnn_run, tmp_path, children, bytes_each):
    def report(*projections):
        (tmp_path / "model.xml").write_text(driven(*projections, cells=4000, steps=1))
        clsnn_run("model.xml", "--report", "r.json", "--precision", "single")
        return json.loads((tmp_path / "r.json").read_text())

    empty, full = report(by_rule("link", "<oneToOne/>")), report(by_rule("link", children))
    added = full["device_bytes"] - empty["device_bytes"]
    assert added / full["synapses"] == pytest.approx(bytes_each, rel=0.15)


def test_a_model_that_cannot_fit_is_refused_with_the_bytes(clsnn_run, tmp_path):
    huge = by_rule("link", '<fixedTotalNumber number="1e14" repeats="true"/>')
    (tmp_path / "model.xml").write_text(driven(huge, cells=1000))
    result = clsnn_run("model.xml", check=False)
    assert result.returncode == 1
    needed, available = (int(word) for word in result.stderr.split() if word.isdigit())
    assert needed >= 2e14 > available > 0
    assert list(tmp_path.iterdir()) == [tmp_path / "model.xml"]


def test_a_double_synapse_merges(simulate, settings):
    both = """<blockingPlasticSynapse id="nmda" gbase="0.2nS" erev="0mV" tauRise="2ms"
        tauDecay="50ms"><blockMechanism type="voltageConcDepBlockMechanism" species="mg"
        blockConcentration="1mM" scalingConc="3.57mM" scalingVolt="16mV"/></blockingPlasticSynapse>
        <doubleSynapse id="both" synapse1="slow" synapse2="nmda" synapse1Path="./slow"
        synapse2Path="./nmda"/><network"""
    rule = '<fixedInDegree number="9"/><uniform variable="weight" low="0.5" high="4"/>'
    model = driven(by_rule("link", rule, synapse="both"), cells=40).replace("<network", both)
    assert settings(model)["OWN_WEIGHTS"] == 1
    flags = recording("cs/v")
    assert_same(simulate(model, *flags), simulate(model, *flags, "--tuning", "no-merging"), 1e-8)
