"""Writes models as text, and reads back what clsnn-run recorded of them."""

from dataclasses import dataclass

import h5py
import numpy as np

DT = 1e-4
# A GPU's kernel on PoCL, which is slow to compile each further cell that a work-item holds.
GPU_SHAPE = "gpu-shape,owners=2,group-size=32,held=2,batch=1"


def element(tag, *children, **attributes):
    """A trailing underscore is dropped from a name, which allows `from_`."""
    text = "".join(f' {name.rstrip("_")}="{value}"' for name, value in attributes.items())
    return f"<{tag}{text}>{''.join(children)}</{tag}>\n"


def lems(body, steps=100, target="net"):
    """A simulation in steps of DT. The body starts on line 2."""
    return f"""<Lems><Include file="NeuroML2CoreTypes.xml"/><Include file="PyNN.xml"/>\
<Include file="Simulation.xml"/><Target component="sim"/>
{body}
<Simulation id="sim" length="{steps * DT:.10g}s" step="{DT}s" target="{target}"/></Lems>"""


def network(*parts, **sizes):
    """The network `net`, with a population named after each component in `sizes`."""
    populations = [
        element("population", id=f"{name}s", component=name, size=size)
        for name, size in sizes.items()
    ]
    return element("network", *populations, *parts, id="net")


def cell_type(name, dynamics, members="", **values):
    """A type of cell, and a component of it with the id `name`."""
    return element(
        "ComponentType", members, dynamics, name=f"{name}Type", extends="baseCell"
    ) + element(f"{name}Type", id=name, **values)


def spike_array(name, *steps):
    """A source that fires in each of these steps, counted from 1."""
    spikes = [
        element("spike", id=i, time=f"{(step - 0.5) * DT:.10g}s") for i, step in enumerate(steps)
    ]
    return element("spikeArray", *spikes, id=name)


def projection(name, pre, post, synapse, rows):
    """Each row is (pre index, post index, weight, delay in steps)."""
    connections = [
        element(
            "connectionWD",
            id=i,
            preCellId=f"../{pre}[{source}]",
            postCellId=f"../{post}[{target}]",
            weight=weight,
            delay=f"{delay * DT * 1e3:.10g}ms",
        )
        for i, (source, target, weight, delay) in enumerate(rows)
    ]
    return element("projection", *connections, id=name, synapse=synapse, **ends(pre, post))


def rule_projection(name, pre, post, *children, synapse="jump", **attributes):
    return element(
        "ruleProjection", *children, id=name, synapse=synapse, **ends(pre, post), **attributes
    )


def gap_junctions(name, population, synapse, rows):
    """Each row is (index, index, weight)."""
    connections = [
        element(
            "electricalConnectionInstanceW",
            id=i,
            preCell=f"../{population}[{a}]",
            postCell=f"../{population}[{b}]",
            synapse=synapse,
            weight=weight,
        )
        for i, (a, b, weight) in enumerate(rows)
    ]
    return element("electricalProjection", *connections, id=name, **ends(population, population))


def ends(pre, post):
    return {"presynapticPopulation": pre, "postsynapticPopulation": post}


def inputs(component, population, indices):
    rows = [
        element("input", id=i, target=f"../{population}[{index}]", destination="synapses")
        for i, index in enumerate(indices)
    ]
    return element(
        "inputList", *rows, id=f"{component}_list", component=component, population=population
    )


def recording(*patterns):
    return [word for pattern in patterns for word in ("--record", pattern)]


@dataclass
class Results:
    traces: dict  # by path; row n holds the values after step n
    spikes: dict  # step numbers, by (population, index)
    connections: dict  # columns by projection; "series" holds the sampled weights
    compartments: dict  # columns by population

    @classmethod
    def read(cls, path):
        traces, spikes, connections, compartments = {}, {}, {}, {}
        with h5py.File(path) as nwb:
            if table := nwb.get("analysis/traces"):
                data = {name: series["data"][:] for name, series in nwb["acquisition"].items()}
                rows = table["path"].asstr()[:], table["series"].asstr()[:], table["column"][:]
                for name, series, column in zip(*rows, strict=True):
                    traces[name] = data[series].reshape(len(data[series]), -1)[:, column]
            if units := nwb.get("units"):
                steps = np.rint(units["spike_times"][:] / DT).astype(int)
                trains = np.split(steps, units["spike_times_index"][:-1])
                rows = units["population"].asstr()[:], units["index"][:], trains
                for population, index, train in zip(*rows, strict=True):
                    spikes[population, int(index)] = train.tolist()
            for name, table in nwb["analysis"].items():
                if (stem := name.removesuffix(".connections")) != name:
                    connections[stem] = {column: values[:] for column, values in table.items()}
                    if series := nwb.get(f"acquisition/{stem}.weights/data"):
                        connections[stem]["series"] = series[:]
                if (stem := name.removesuffix(".compartments")) != name:
                    compartments[stem] = {column: values[:] for column, values in table.items()}
        return cls(traces, spikes, connections, compartments)

    def __getitem__(self, path):
        return self.traces[path]

    def table(self, population, variable):
        """Rows by step and columns by cell, for a population that was recorded whole."""
        paths = (f"{population}[{index}]/{variable}" for index in range(len(self.traces)))
        return np.column_stack([self.traces[path] for path in paths if path in self.traces])


def assert_close(actual, expected, rtol=1e-10):
    """The tolerance is relative to the largest expected value."""
    np.testing.assert_allclose(actual, expected, rtol=0, atol=rtol * np.abs(expected).max())


def assert_same(results, expected, rtol=0):
    assert results.spikes == expected.spikes
    assert results.traces.keys() == expected.traces.keys()
    for path, trace in expected.traces.items():
        assert_close(results[path], trace, rtol)
    assert results.connections.keys() == expected.connections.keys()
    for name, table in expected.connections.items():
        for column, values in table.items():
            assert_close(results.connections[name][column], values, rtol)
