"""Plastic synapses against the closed-form window and plain calculations, weight by weight."""

import numpy as np
import pytest
from modelling import (
    DT,
    GPU_SHAPE,
    assert_same,
    element,
    lems,
    network,
    projection,
    recording,
    rule_projection,
    spike_array,
)

STEPS = 1500
TAU_PLUS, TAU_MINUS, TAU_SLOW = 170, 340, 1000  # in steps
TAUS = {"tauPlus": f"{TAU_PLUS * DT}s", "tauMinus": f"{TAU_MINUS * DT}s"}
SLOW = f"{TAU_SLOW * DT}s"
PAIR = {"aPlus": 0.1, "aMinus": 0.12, **TAUS, "wMax": 1.2}
RULES = {
    "additiveStdpSynapse": PAIR,
    "softBoundStdpSynapse": PAIR,
    "tripletStdpSynapse": {
        **{"a2Plus": 0.01, "a3Plus": 0.02, "a2Minus": 0.03, "a3Minus": 0.004},
        **{**TAUS, "tauX": SLOW, "tauY": SLOW, "wMax": 1.2},
    },
    "inhibitoryStdpSynapse": {"learningRate": 0.02, "targetRate": "20Hz", "tau": SLOW, "wMax": 1.2},
    "tsodyksMarkramSynapse": {"U": 0.2, "tauRec": SLOW, "tauFac": TAUS["tauPlus"]},
}
# It fires at the listed times, and adds up the current that it gets.
TARGET = """<ComponentType name="target" extends="spikeArray">
  <Attachments name="synapses" type="basePointCurrent"/><Exposure name="iSyn" dimension="current"/>
  <Dynamics><DerivedVariable name="iSyn" dimension="current" exposure="iSyn"
  select="synapses[*]/i" reduce="add"/><OnEvent port="in"><EventOut port="spike"/></OnEvent>
  </Dynamics></ComponentType><expCurrentSynapse id="sink" ibase="1A" tauDecay="1e12s"/>"""


def trace(spikes, now, tau):
    return sum(np.exp((step - now) / tau) for step in spikes)


def changed(rule, w, now, is_pre, pre, post):
    """The weight after a spike, given the earlier spikes on both sides."""
    x, y = trace(pre, now, TAU_PLUS), trace(post, now, TAU_MINUS)
    slow_x, slow_y = trace(pre, now, TAU_SLOW), trace(post, now, TAU_SLOW)
    change = {
        "additiveStdpSynapse": -0.12 * y if is_pre else 0.1 * x,
        "softBoundStdpSynapse": -0.12 * w * y if is_pre else 0.1 * (1.2 - w) * x,
        "tripletStdpSynapse": -y * (0.03 + 0.004 * slow_x)
        if is_pre
        else x * (0.01 + 0.02 * slow_y),
        "inhibitoryStdpSynapse": 0.02 * (slow_y - 4 if is_pre else slow_x),
    }[rule]
    return np.clip(w + change, 0, 1.2)


def learned(rule, w, pre, post):
    """The last weight, and the sum of those that were passed on."""
    earlier, total = {True: [], False: []}, 0
    for now, is_pre in sorted([(step, True) for step in pre] + [(step, False) for step in post]):
        w = changed(rule, w, now, is_pre, earlier[True], earlier[False])
        earlier[is_pre].append(now)
        total += w * is_pre
    return w, total


def released(weight, pre):
    u, x, last, total = 0, 1, 0, 0
    for now in pre:
        u *= np.exp((last - now) / TAU_PLUS)
        x = 1 - (1 - x) * np.exp((last - now) / TAU_SLOW)
        u += 0.2 * (1 - u)
        w, x, last = weight * u * x, x - u * x, now
        total += w
    return w, total


def pairs_model(rules, trains, delay):
    """A source and a target for each pair of trains; the target has a cell for each rule."""
    body = '<Include file="clsnn.xml"/>' + TARGET
    body += "".join(element(rule, id=rule, synapse="sink", **RULES[rule]) for rule in rules)
    sizes, links = {}, []
    for i, (pre, post) in enumerate(trains):
        body += spike_array(f"pre{i}", *pre)
        body += spike_array(f"post{i}", *post).replace("spikeArray", "target")
        sizes |= {f"pre{i}": 1, f"post{i}": len(rules)}
        links += [
            projection(f"{rule}{i}", f"pre{i}s", f"post{i}s", rule, [(0, cell, 0.8, delay)])
            for cell, rule in enumerate(rules)
        ]
    return lems(body + network(*links, **sizes), STEPS)


def test_the_window_for_spike_pairs(simulate):
    rule, gaps = "additiveStdpSynapse", [-400, -50, -1, 1, 50, 400]
    model = pairs_model([rule], [([500], [510 + gap]) for gap in gaps], delay=10)
    results = simulate(model, "--method", "exact", *recording("*/*/w"))
    for i, gap in enumerate(gaps):
        change = 0.1 * np.exp(-gap / TAU_PLUS) if gap > 0 else -0.12 * np.exp(gap / TAU_MINUS)
        assert results[f"post{i}s[0]/synapses:{rule}:0/w"][-1] == pytest.approx(0.8 + change)


def test_every_rule_on_irregular_trains(simulate):
    random = np.random.default_rng(3)
    steps = [random.choice(np.arange(1, STEPS - 20), 24, replace=False) for _ in range(3)]
    trains = [(sorted(chosen[:12]), sorted(chosen[12:] + 5)) for chosen in steps]
    model = pairs_model(list(RULES), trains, delay=5)
    results = simulate(model, "--method", "exact", *recording("*/*/w", "*/iSyn"))
    for i, (pre, post) in enumerate(trains):
        arrivals = [step + 5 for step in pre]
        for cell, rule in enumerate(RULES):
            learns = "Stdp" in rule
            w, total = learned(rule, 0.8, arrivals, post) if learns else released(0.8, arrivals)
            assert results[f"post{i}s[{cell}]/synapses:{rule}:0/w"][-1] == pytest.approx(w)
            assert results[f"post{i}s[{cell}]/iSyn"][-1] == pytest.approx(total)


WIRING = '<fixedInDegree number="5"/><uniform variable="weight" low="0.2" high="1"/>'


def delays(low, high):
    return element("uniform", variable="delay", low=f"{low}ms", high=f"{high}ms")


def learning_network(sink, delay, *more_links):
    """Driven cells that fire fast enough to fill their histories, with all rules between them."""
    body = f"""<Include file="clsnn.xml"/>{sink}
      <iafRefCell id="lif" C="200pF" leakConductance="10nS" leakReversal="-60mV" thresh="-50mV"
        reset="-60mV" refract="1ms"/><voltageJumpSynapse id="kick" jump="2mV"/>
      <poissonDrive id="drive" rate="1500Hz" synapse="kick"/>
      <spikeGeneratorPoisson id="slow" averageRate="4Hz"/>"""
    rules = ["softBoundStdpSynapse", "tripletStdpSynapse", "tsodyksMarkramSynapse"]
    body += "".join(element(rule, id=rule, synapse="sink", **RULES[rule]) for rule in rules)
    links = [
        rule_projection(f"{source}_{rule}", source, "lifs", WIRING, delay, synapse=rule)
        for source in ("lifs", "slows")
        for rule in rules
    ]
    drive = '<populationInput id="in" population="lifs" component="drive"/>'
    return lems(body + network(drive, *links, *more_links, lif=70, slow=10), 5000)


CONDUCTANCE = '<expTwoSynapse id="sink" gbase="1nS" erev="0mV" tauRise="1ms" tauDecay="3ms"/>'
JUMP = '<voltageJumpSynapse id="sink" jump="0.3mV"/>'
NETWORKS = {
    "no delay": learning_network(CONDUCTANCE, ""),
    "one delay": learning_network(JUMP, delays(0.7, 0.7)),
    # With fewer synapses, the rows for each delay would not pay on a large GPU.
    "many delays": learning_network(JUMP, delays(0.1, 0.4)).replace('number="5"', 'number="8"'),
}


@pytest.mark.parametrize(
    "name", [pytest.param("no delay", marks=pytest.mark.slow), "one delay", "many delays"]
)
def test_updates_at_events_equal_updates_in_every_step(simulate, clsnn_run, tmp_path, name):
    model = NETWORKS[name]
    flags = *recording("lifs[0-3]/v"), "--record-weights", "lifs_*", "--weight-interval", "0.1s"
    (tmp_path / "model.xml").write_text(model)
    assert "EACH_LEARNER(DO) DO(0) DO(1) DO(2)" in clsnn_run("model.xml", "--emit-source").stdout
    at_events = simulate(model, *flags)
    assert len(at_events.spikes["lifs", 0]) > 64
    assert_same(at_events, simulate(model, *flags, "--tuning", "no-merging"), rtol=1e-7)
    for tuning in ("owners=3,impatient", GPU_SHAPE):
        assert_same(simulate(model, *flags, "--tuning", tuning), at_events)
    at_events.connections = {}
    assert_same(simulate(model, *recording("lifs[0-3]/v")), at_events, rtol=1e-7)


def test_a_network_learns_as_a_plain_calculation_does(simulate):
    """Weight by weight, from the recorded spikes; for rules, and for listed connections."""
    random, rule = np.random.default_rng(2), "softBoundStdpSynapse"
    rows = [(*random.integers(70, size=2), 0.5, random.integers(1, 4)) for _ in range(1100)]
    listed = projection("listed", "lifs", "lifs", rule, rows)
    model = learning_network(JUMP.replace("0.3mV", "0.05mV"), delays(0.1, 0.4), listed)
    flags = "--record-weights", "*", "--weight-interval", "50ms", "--duration", "0.1s"
    results = simulate(model, *flags, "--method", "exact")
    for name in ("listed", f"lifs_{rule}", "lifs_tripletStdpSynapse"):
        table = results.connections[name]
        assert (table["series"][-1] == table["weight"]).all()
        assert np.abs(table["weight"] - table["series"][0]).mean() > 0.05
        for i, (source, target) in enumerate(zip(table["source"], table["target"], strict=True)):
            # A jump is due at the end of a step, so its event is handled at the start of that one.
            lag = round(table["delay"][i] / DT) - 1
            pre = [step + lag for step in results.spikes["lifs", source] if step + lag < 1000]
            post = [step for step in results.spikes["lifs", target] if step < 1000]
            kind = name.removeprefix("lifs_").replace("listed", rule)
            expected, _ = learned(kind, table["series"][0, i], pre, post)
            assert table["weight"][i] == pytest.approx(expected, abs=1e-9)


def test_a_synapse_learns_from_its_cells_voltage(simulate):
    body = """<Include file="clsnn.xml"/>
      <ComponentType name="voltageRule" extends="baseVoltageDepSynapse">
        <Constant name="VOLT" dimension="voltage" value="1V"/>
        <Dynamics><StateVariable name="w" dimension="none"/>
          <DerivedVariable name="i" dimension="current" exposure="i" value="0"/>
          <OnEvent port="in"><StateAssignment variable="w" value="w + v / VOLT"/></OnEvent>
        </Dynamics></ComponentType><voltageRule id="rule"/>
      <iafCell id="c" C="1nF" leakConductance="0S" leakReversal="-60mV" thresh="1V" reset="0V"/>"""
    link = rule_projection("link", "pres", "cs", "<allToAll/>", synapse="rule")
    model = lems(body + spike_array("pre", 5, 9, 40) + network(link, pre=1, c=3))
    weights = simulate(model, "--record-weights", "link").connections["link"]["weight"]
    assert weights == pytest.approx([-0.18] * 3)
