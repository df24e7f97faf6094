"""GeNN's snippet language, in the code of neurons and in tasks, against C's own rules."""

import math

import numpy as np
import pytest
from scipy import special, stats

import clsnn
import clsnn.genn as genn

# With i = -7 or 9, u = 4,000,000,000 or 3, and x = -2.5 or 0.75: the two values of `out`.
PROGRAMS = {
    "out = i / 2;": (-3, 4),
    "out = i % 4;": (-3, 1),
    "out = i >> 1;": (-4, 4),
    "out = u / 1000000u + (u >> 31);": (4001, 0),
    "out = (i < u) + 2 * (i < 0);": (2, 0),
    "out = clz(u) + clz(0);": (32, 62),
    "out = (int)(u + u) / 65536;": (-9001, 0),
    "out = (~i & 0xFF) ^ (1 << 4 | 1);": (23, 231),
    "out = (int)x + (unsigned char)(i * 40);": (230, 104),
    "int8_t small = i * 20; out = small;": (116, -76),
    "bool b = x; out = b + !b * 5;": (1, 1),
    "out = 1 / 2 + 1 / 2.0 + 1.5e1f;": (15.5, 15.5),
    "out = x < 0.0 ? i : x > 0.5 ? 1.5 : 2;": (-7, 1.5),
    "int n = i; out = n++; out += 100 * n; out -= --n;": (-600, 1000),
    "int a = 1, b = 2; a += b *= i; out = (a, a + b);": (-27, 37),
    "int n = 0; out = i > 0 && ++n; out = i > 0 || (n += 10); out = n;": (10, 1),
    "out = 1; { scalar out = 5; out++; } /* } */ out *= 2; // out = 0;": (2, 2),
    "for (int k = 0; k < abs(i); k++) { if (k == 8) break; if (k % 2) continue; out += k; }": (
        12,
        12,
    ),
    "int k = i; do { k += 3; out++; } while (k < 0);": (3, 1),
    "if (i > 0) while (out < 4.0) out += i / 4;": (0, 4),
    "for (int a = 0; a < 3; a++) for (int b = 0;; b++) { if (b > a + (i > 0)) break; out++; }": (
        6,
        9,
    ),
    "switch (i) { default: out += 1; case 1: out += 2; break; case 9: out += 4; case 2: out++; }": (
        3,
        5,
    ),
    "for (int k = 0; k < 3; k++) { switch (k + (i > 0)) { case 3: continue; } out++; }": (3, 2),
    "const scalar *p = table + 1; p++; out = *p + p[i > 0] + table[0];": (70, 80),
    "out = i >= 0 && table[i - 9] > 5.0;": (0, 1),
    "out = fmin(x, 0) + max(i, 2) + fabs(x) + fmod(i, 4.0) + round(x) + floor(x);": (-7, 11.75),
    "out = pow(x, 2.0) + pow(2, 3) + ldexp(x, 2) + ilogb(x) + fma(x, 2, 1);": (1.25, 13.0625),
    "out = atan2(x, 1.0) + erf(x) + log1p(x * x) + tanh(x) + exp(x);": tuple(
        math.atan(x) + math.erf(x) + math.log1p(x * x) + math.tanh(x) + math.exp(x)
        for x in (-2.5, 0.75)
    ),
    "out = $(fmax, $(x), 0.5);": (0.5, 0.75),
}
INPUTS = {"i": ("int", [-7, 9]), "u": ("unsigned int", [4e9, 3]), "x": ("scalar", [-2.5, 0.75])}


def loaded(model, **options):
    model.build()
    model.load(**options)
    return model


def pulled(variable):
    variable.pull_from_device()
    return variable.values


@pytest.mark.parametrize(("precision", "tuning"), [("double", None), ("float", "gpu-shape")])
def test_programs_mean_what_they_do_in_c(precision, tuning):
    outs = [f"out{k}" for k in range(len(PROGRAMS))]
    code = "".join(
        f"{{ scalar out = 0; {{ {program}\n }} {out} = out; }}"
        for program, out in zip(PROGRAMS, outs, strict=True)
    )
    inputs = [(name, kind) for name, (kind, _) in INPUTS.items()]
    table = {"extra_global_params": [("table", "scalar*")]}
    zeros = dict.fromkeys(outs, 0)
    model = genn.GeNNModel(precision, tuning=tuning)
    cell = genn.create_neuron_model("cell", vars=inputs + outs, sim_code=code, **table)
    starts = {name: np.tile(values, 19) for name, (_, values) in INPUTS.items()}
    cells = model.add_neuron_population("cells", 38, cell, {}, starts | zeros)
    rule = genn.create_custom_update_model(
        "r", vars=outs, var_refs=inputs, update_code=code, **table
    )
    references = {name: genn.create_var_ref(cells, name) for name in INPUTS}
    update = model.add_custom_update("update", "all", rule, {}, zeros, references)
    for group in (cells, update):
        group.extra_global_params["table"].set_init_values([10, 20, 30, 40])
    loaded(model).step_time()
    model.custom_update("all")
    for group in (cells, update):
        for out, (program, expected) in zip(outs, PROGRAMS.items(), strict=True):
            assert pulled(group.vars[out]) == pytest.approx(np.tile(expected, 19), 1e-5), program


UNARY = (
    "acos acosh asin asinh atan atanh cbrt cos cosh exp2 expm1 log10 log1p log2 sin sinh tan tanh"
)
FUNCTIONS = {f"{name}(x)": lambda x, _, name=name: getattr(np, name)(x) for name in UNARY.split()}
FUNCTIONS |= {f"{name}(x, y)": getattr(np, name) for name in ("atan2", "fmod", "hypot", "pow")} | {
    "erf(x)": lambda x, _: special.erf(x),
    "erfc(x)": lambda x, _: special.erfc(x),
    "lgamma(x)": lambda x, _: special.gammaln(x),
    "tgamma(x)": lambda x, _: special.gamma(x),
    "remainder(x, y)": np.vectorize(lambda x, y: math.remainder(x, y) if y else math.nan),
}


@pytest.mark.parametrize(("precision", "tolerance"), [("double", 1e-11), ("float", 1e-4)])
def test_a_function_is_right_whatever_the_next_cell_holds(precision, tolerance):
    random, shape = np.random.default_rng(0), (2, 4003)
    any_size = random.normal(size=shape) * 10.0 ** random.integers(-4, 18, shape)
    mixed = np.where(random.random(shape) < 0.4, random.integers(-9, 10, shape), any_size)
    x, y = mixed.astype(np.float32).astype(float)
    calls = {f"out{k}": call for k, call in enumerate(FUNCTIONS)}
    code = "".join(f"{out} = fmin(fmax({call}, -1e30), 1e30);" for out, call in calls.items())
    model = genn.GeNNModel(precision)
    cell = genn.create_neuron_model("cell", vars=["x", "y", *calls], sim_code=code)
    starts = {"x": x, "y": y} | dict.fromkeys(calls, 0)
    cells = model.add_neuron_population("cells", len(x), cell, {}, starts)
    loaded(model).step_time()
    for out, call in calls.items():
        with np.errstate(all="ignore"):
            expected = FUNCTIONS[call](x, y)
        defined = np.abs(expected) < 1e29
        found = pulled(cells.vars[out])[defined]
        np.testing.assert_allclose(found, expected[defined], tolerance, 1e-30, err_msg=call)


def lone_cell(code, size=1, **more):
    model = genn.GeNNModel("float")
    model.seed = 1
    cell = genn.create_neuron_model("cell", ["tau"], vars=["v"], sim_code=code, **more)
    return model, model.add_neuron_population("cells", size, cell, {"tau": 1}, {"v": 0})


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("v = 1;\nv = Isym;", r"2: 'Isym' is not defined here; did you mean 'Isyn'\?"),
        ("v = 1\n\nv = 2;", "3: ';' is missing before 'v'"),
        ("if (v) {", "1: '}' is missing at the end"),
        ("v = 1; }", "1: '}' is out of place"),
        ("tau = 2;", "1: this assigns to something that cannot be changed"),
        ("const int k = 1; k++;", "1: this assigns to something that cannot be changed"),
        ("v = v % 2;", "1: '%' takes integers"),
        ("v = exp(1, 2);", "1: there is no function 'exp' with these arguments"),
        ("\nv = gennrand_gamma();", "2: 'gennrand_gamma' does not take 0 arguments"),
        ("addToPost(v);", "1: there is no function 'addToPost'"),
        ("v = v[0];", r"1: \[\] takes an array"),
        ("break;", "1: 'break' is outside any loop"),
        ("v = 010;", "1: '010' would be octal"),
        ("v = 5000000000;", "1: '5000000000' is neither a real number nor an integer"),
        ("v = 1; /* v = 2;", "1: a comment is not closed"),
        ("v = µ;", "1: 'µ' cannot stand in code"),
        ("for_each_synapse {}", "1: for_each_synapse cannot be used here"),
        ("v = __input;", "1: names that begin with two underscores are reserved"),
        ("long k = 1;", "1: the type 'long' is not supported"),
        ('printf("%f", v);', "1: strings and printf are not supported"),
        ("while (v) assert(v);", "1: within a loop, a neuron's code cannot assert"),
        ("v = " + "(" * 5000, "1: the code is nested over 200 deep"),
    ],
    ids=lambda value: value[:24],
)
def test_errors_name_the_model_the_snippet_and_the_line(code, message):
    model, _ = lone_cell(code)
    with pytest.raises(
        clsnn.Error, match=f"^population 'cells', neuron model 'cell', sim_code:{message}"
    ):
        model.build()


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("v = table[id + 2];", "table has 3 values, and code has used the index 3"),
        ("\nassert(id != 1);", "sim_code:2: the assertion has failed"),
    ],
)
def test_a_fault_in_running_code_ends_the_run_by_name(code, message):
    model, cells = lone_cell(code, 2, extra_global_params=[("table", "scalar*")])
    cells.extra_global_params["table"].set_init_values([1, 2, 3])
    loaded(model).step_time()
    with pytest.raises(clsnn.ModelError, match=message):
        cells.vars["v"].pull_from_device()
    with pytest.raises(clsnn.ArgumentError, match="an earlier failure"):
        cells.vars["v"].pull_from_device()


def test_cells_see_what_they_and_others_have_written_to_an_array():
    code = (
        "const int now = (int)(t / dt) % 2 * 20; ring[20 - now + id] = ring[now + (id + 1) % 20];"
    )
    model, cells = lone_cell(
        code + "v = ring[20 - now + id];", 20, extra_global_params=[("ring", "scalar*")]
    )
    cells.extra_global_params["ring"].set_init_values(np.arange(40))
    loaded(model)
    for _ in range(7):
        model.step_time()
    assert pulled(cells.vars["v"]).tolist() == np.roll(np.arange(20), -7).tolist()


def test_random_functions_have_their_distributions():
    draws = {
        "gennrand_uniform()": stats.uniform(),
        "gennrand() / 4294967296.0": stats.uniform(),
        "gennrand_normal()": stats.norm(),
        "(gennrand_normal() + gennrand_normal()) / sqrt(2.0)": stats.norm(),
        "gennrand_exponential()": stats.expon(),
        "gennrand_log_normal(1.0, 0.5)": stats.lognorm(0.5, scale=math.e),
        "gennrand_gamma(4.0)": stats.gamma(4),
        "gennrand_gamma(0.4)": stats.gamma(0.4),
        "gennrand_binomial(20, 0.7)": stats.binom(20, 0.7),
    }
    names = [f"x{k}" for k in range(len(draws))]
    code = "".join(f"{name} = {draw};" for name, draw in zip(names, draws, strict=True))
    model = genn.GeNNModel("float")
    model.seed = 5
    cell = genn.create_neuron_model("cell", vars=names, sim_code=code)
    cells = model.add_neuron_population("cells", 50_000, cell, {}, dict.fromkeys(names, 0))
    loaded(model).step_time()
    first = [pulled(cells.vars[name]) for name in names]
    for values, (draw, distribution) in zip(first, draws.items(), strict=True):
        marks = distribution.ppf(np.linspace(0.001, 0.999, 50))
        shares = (values[:, None] <= marks).mean(axis=0)
        assert shares == pytest.approx(distribution.cdf(marks), abs=0.009), draw
    model.step_time()
    correlations = np.corrcoef([*first, pulled(cells.vars["x0"])]) - np.eye(len(draws) + 1)
    assert abs(correlations).max() < 0.02
