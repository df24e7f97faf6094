"""Writes cells with dendrites as text. Lengths are in micrometres, and the rest is in SI units."""

import numpy as np
from modelling import element

LEAK, CAPACITANCE, RESISTIVITY = 1.0, 0.01, 1.0
PASSIVE = '<ionChannelPassive id="pas" conductance="1pS"/>'
SQUID = """
<ionChannelHH id="na" conductance="1pS" species="na">
  <gateHHrates id="m" instances="3">
    <forwardRate type="HHExpLinearRate" rate="1per_ms" midpoint="25mV" scale="10mV"/>
    <reverseRate type="HHExpRate" rate="4per_ms" midpoint="0mV" scale="-18mV"/></gateHHrates>
  <gateHHrates id="h" instances="1">
    <forwardRate type="HHExpRate" rate="0.07per_ms" midpoint="0mV" scale="-20mV"/>
    <reverseRate type="HHSigmoidRate" rate="1per_ms" midpoint="30mV" scale="10mV"/></gateHHrates>
</ionChannelHH>
<ionChannelHH id="k" conductance="1pS" species="k">
  <gateHHrates id="n" instances="4">
    <forwardRate type="HHExpLinearRate" rate="0.1per_ms" midpoint="10mV" scale="10mV"/>
    <reverseRate type="HHExpRate" rate="0.125per_ms" midpoint="0mV" scale="-80mV"/></gateHHrates>
</ionChannelHH>
"""


def segment(number, start, end, diameter, parent=None, end_diameter=None, along=1):
    """Its ends are given as x, or as (x, y)."""

    def point(tag, place, width):
        x, y = np.append(place, 0)[:2]
        return element(tag, x=x, y=y, z=0, diameter=width)

    link = "" if parent is None else element("parent", segment=parent, fractionAlong=along)
    ends = point("proximal", start, diameter) + point("distal", end, end_diameter or diameter)
    return element("segment", link, ends, id=number)


def group(name, *members, parts=""):
    listed = (element("member", segment=member) for member in members)
    return element("segmentGroup", *listed, parts, id=name)


def section(name, divisions, *members):
    return element(
        "segmentGroup",
        element("property", tag_="numberInternalDivisions", value=divisions),
        *(element("member", segment=member) for member in members),
        id=name,
        neuroLexId="sao864921383",
    )


def density(name, channel, value, reversal=0, ion="non_specific", **place):
    values = {"condDensity": f"{value}S_per_m2", "erev": f"{reversal}V"}
    return element("channelDensity", id=name, ionChannel=channel, ion=ion, **values, **place)


def squid(**place):
    return density("gna", "na", 1200, 0.115, "na", **place) + density(
        "gk", "k", 360, -0.012, "k", **place
    )


def cell(name, shape, membrane="", inside="", leak=LEAK):
    """It rests at 0 V. What is given comes after the uniform properties, and so overrides them."""
    membrane = element(
        "membraneProperties",
        density("leak", "pas", leak) if leak else "",
        '<spikeThresh value="50mV"/><initMembPotential value="0mV"/>',
        element("specificCapacitance", value=f"{CAPACITANCE}F_per_m2"),
        membrane,
    )
    inside = element(
        "intracellularProperties", element("resistivity", value=f"{RESISTIVITY}ohm_m"), inside
    )
    return element(
        "cell",
        element("morphology", shape, id="shape"),
        element("biophysicalProperties", membrane, inside, id="biophys"),
        id=name,
    )


def cylinder(length, diameter, divisions):
    return segment(0, 0, length, diameter) + section("cable", divisions, 0)


def step_current(name, amplitude, duration=1e3):
    return element(
        "pulseGenerator", id=name, delay="0s", duration=f"{duration}s", amplitude=f"{amplitude}A"
    )


def placed(component, population, *places):
    """Each place is (cell, segment, fraction along it)."""
    rows = [
        element(
            "input",
            id=i,
            target=f"../{population}[{index}]",
            segmentId=number,
            fractionAlong=along,
            destination="synapses",
        )
        for i, (index, number, along) in enumerate(places)
    ]
    name = f"{component}_on_{population}"
    return element("inputList", *rows, id=name, component=component, population=population)


def profile(results, name, variable="v"):
    """Rows by step and columns by compartment, for one cell that was recorded whole."""
    paths = (f"{name}/compartments[{i}]/{variable}" for i in range(len(results.traces)))
    return np.column_stack([results[path] for path in paths if path in results.traces])
