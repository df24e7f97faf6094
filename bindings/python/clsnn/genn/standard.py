"""GeNN's built-in models and initialisers, written from their documented equations."""

from collections.abc import Callable
from math import ceil, exp, expm1, inf
from types import SimpleNamespace
from typing import Any

from .enums import VarAccess, VarAccessMode
from .snippets import (
    Numbers,
    Snippet,
    create_current_source_model,
    create_custom_update_model,
    create_neuron_model,
    create_postsynaptic_model,
    create_sparse_connect_init_snippet,
    create_toeplitz_connect_init_snippet,
    create_var_init_snippet,
    create_weight_update_model,
)

BUILT_IN: dict[str, dict[str, Snippet]] = {}


def _module(*snippets: Snippet) -> SimpleNamespace:
    BUILT_IN[snippets[0].kind] = {snippet.name: snippet for snippet in snippets}
    return SimpleNamespace(**BUILT_IN[snippets[0].kind])


def _fixed(*names: str) -> list[tuple[str, str, VarAccess]]:
    return [(name, "scalar", VarAccess.READ_ONLY) for name in names]


def _decay(tau: str) -> Callable[[Numbers, float], float]:
    return lambda p, dt: exp(-dt / p[tau])


def _mean_over_a_step(tau: float, dt: float) -> float:
    return -expm1(-dt / tau) * tau / dt


_IZHIKEVICH = {
    "sim_code": """
        if (V >= 30.0) { V = c; U += d; }
        for (int half = 0; half < 2; half++)
            V += 0.5 * (0.04 * V * V + 5.0 * V + 140.0 - U + Isyn) * dt;
        U += a * (b * V - U) * dt;
        V = fmin(V, 30.0);""",
    "threshold_condition_code": "V >= 29.99",
}


def _linoid(rate: float, x: str, scale: float) -> str:
    return f"({x} == 0.0 ? {rate * scale} : {rate} * ({x}) / expm1(({x}) / {scale}))"


def _gate(x: str, opening: str, closing: str) -> str:
    return f"{x} += ({opening} * (1.0 - {x}) - {closing} * {x}) * substep;"


neuron_models = _module(
    create_neuron_model(
        "LIF",
        ["C", "TauM", "Vrest", "Vreset", "Vthresh", "Ioffset", "TauRefrac"],
        derived_params=[("ExpTC", _decay("TauM")), ("Rmembrane", lambda p, _: p["TauM"] / p["C"])],
        vars=["V", "RefracTime"],
        sim_code="""
            const scalar steady = Vrest + Rmembrane * (Isyn + Ioffset);
            if (RefracTime > 0.0) RefracTime -= dt;
            else V = steady + (V - steady) * ExpTC;""",
        threshold_condition_code="V >= Vthresh && RefracTime <= 0.0",
        reset_code="RefracTime = TauRefrac; V = Vreset;",
    ),
    create_neuron_model("Izhikevich", list("abcd"), vars=["V", "U"], **_IZHIKEVICH),
    create_neuron_model("IzhikevichVariable", vars=["V", "U", *_fixed(*"abcd")], **_IZHIKEVICH),
    create_neuron_model(
        "RulkovMap",
        ["Vspike", "alpha", "y", "beta"],
        derived_params=[("peak", lambda p, _: p["Vspike"] * p["alpha"] + p["Vspike"] * p["y"])],
        vars=["V", "preV"],
        sim_code="""
            const scalar before = V;
            V = V <= 0.0 ? Vspike * Vspike * alpha / (Vspike - V - beta * Isyn) + Vspike * y
                         : V < peak && preV <= 0.0 ? peak : -Vspike;
            preV = before;""",
        threshold_condition_code="V >= peak",
    ),
    create_neuron_model(
        "SpikeSourceArray",
        vars=[("startSpike", "uint32_t"), ("endSpike", "uint32_t", VarAccess.READ_ONLY_DUPLICATE)],
        extra_global_params=[("spikeTimes", "scalar*")],
        threshold_condition_code="endSpike != startSpike && spikeTimes[startSpike] <= t",
        reset_code="startSpike += 1;",
    ),
    create_neuron_model(
        "Poisson",
        ["rate"],
        derived_params=[("isi", lambda p, dt: 1000 / (p["rate"] * dt) if p["rate"] else inf)],
        vars=["timeStepToSpike"],
        sim_code="""
            const scalar wait = timeStepToSpike > 0.0 ? 0.0 : gennrand_exponential() * isi;
            timeStepToSpike = timeStepToSpike + wait - 1.0;""",
        threshold_condition_code="timeStepToSpike <= 0.0",
    ),
    create_neuron_model(
        "TraubMiles",
        ["gNa", "ENa", "gK", "EK", "gl", "El", "C"],
        vars=list("Vmhn"),
        sim_code=f"""
            const scalar substep = dt / 25.0;
            for (int i = 0; i < 25; i++) {{
                const scalar inward = Isyn + gl * (El - V) + gNa * m * m * m * h * (ENa - V)
                                      + gK * n * n * n * n * (EK - V);
                {_gate("m", _linoid(0.32, "-52.0 - V", 4.0), _linoid(0.28, "V + 25.0", 5.0))}
                {_gate("h", "0.128 * exp((-48 - V) / 18)", "4 / (1 + exp((-25 - V) / 5))")}
                {_gate("n", _linoid(0.032, "-50.0 - V", 5.0), "0.5 * exp(-(V + 55.0) / 40.0)")}
                V += inward / C * substep;
            }}""",
        threshold_condition_code="V >= 0.0",
    ),
)

postsynaptic_models = _module(
    create_postsynaptic_model("DeltaCurr", sim_code="injectCurrent(inSyn); inSyn = 0;"),
    create_postsynaptic_model(
        "ExpCurr",
        ["tau"],
        derived_params=[
            ("expDecay", _decay("tau")),
            ("init", lambda p, dt: _mean_over_a_step(p["tau"], dt)),
        ],
        sim_code="injectCurrent(inSyn * init); inSyn = inSyn * expDecay;",
    ),
    create_postsynaptic_model(
        "ExpCond",
        ["tau", "E"],
        derived_params=[("expDecay", _decay("tau"))],
        neuron_var_refs=[("V", "scalar", VarAccessMode.READ_ONLY)],
        sim_code="injectCurrent((E - V) * inSyn); inSyn = inSyn * expDecay;",
    ),
)


def _learn(since: str, amplitude: str, tau: str) -> str:
    change = f"{amplitude} * exp(({since} - t) / {tau})"
    return f"if (t > {since}) g = fmax(fmin(g + {change}, Wmax), Wmin);"


weight_update_models = _module(
    create_weight_update_model("StaticPulse", vars=_fixed("g"), pre_spike_syn_code="addToPost(g);"),
    create_weight_update_model(
        "StaticPulseConstantWeight", ["g"], pre_spike_syn_code="addToPost(g);"
    ),
    create_weight_update_model(
        "StaticPulseDendriticDelay",
        vars=[*_fixed("g"), ("d", "uint8_t", VarAccess.READ_ONLY)],
        pre_spike_syn_code="addToPostDelay(g, d);",
    ),
    create_weight_update_model(
        "StaticGraded",
        ["Epre", "Vslope"],
        vars=_fixed("g"),
        pre_neuron_var_refs=[("V", "scalar", VarAccessMode.READ_ONLY)],
        pre_event_threshold_condition_code="V > Epre",
        pre_event_syn_code="addToPost(fmax(g * tanh((V - Epre) / Vslope) * dt, 0.0));",
    ),
    create_weight_update_model(
        "STDP",
        ["tauPlus", "tauMinus", "Aplus", "Aminus", "Wmin", "Wmax"],
        vars=["g"],
        pre_spike_syn_code="addToPost(g); " + _learn("st_post", "-Aminus", "tauMinus"),
        post_spike_syn_code=_learn("st_pre", "Aplus", "tauPlus"),
    ),
)

current_source_models = _module(
    create_current_source_model("DC", ["amp"], injection_code="injectCurrent(amp);"),
    create_current_source_model(
        "GaussianNoise",
        ["mean", "sd"],
        injection_code="injectCurrent(sd * gennrand_normal() + mean);",
    ),
    create_current_source_model(
        "PoissonExp",
        ["weight", "tauSyn", "rate"],
        derived_params=[
            ("ExpDecay", _decay("tauSyn")),
            ("Init", lambda p, dt: p["weight"] * _mean_over_a_step(p["tauSyn"], dt)),
            ("ExpMinusLambda", lambda p, dt: exp(-p["rate"] * dt / 1000)),
        ],
        vars=["current"],
        injection_code="""
            for (scalar u = gennrand_uniform(); u > ExpMinusLambda; u *= gennrand_uniform())
                current += Init;
            injectCurrent(current);
            current = current * ExpDecay;""",
    ),
)

custom_update_models = _module(create_custom_update_model("Transpose", var_refs=["variable"]))


def _drawn(name: str, params: str, code: str, distribution: Any = None) -> Snippet:
    """With a `distribution`, static synapses can be drawn without arrays."""
    snippet = create_var_init_snippet(name, params.split(), var_init_code=code)
    snippet.settings["distribution"] = distribution
    return snippet


def _bounded(kind: str, p: Numbers, unit: float = 1, **facts: Any) -> dict[str, Any]:
    names = {"mean": ("mean", 0), "sd": ("sd", 0), "low": ("min", -inf), "high": ("max", inf)}
    return {"kind": kind, **facts} | {k: str(float(p.get(*v) / unit)) for k, v in names.items()}


_CLIPPED = "scalar x; do x = mean + sd * gennrand_normal(); while (x < min || x > max);"

init_var_snippets = _module(
    _drawn("Uninitialised", "", ""),
    _drawn("Constant", "constant", "value = constant;"),
    _drawn(
        "Uniform",
        "min max",
        "value = min + (max - min) * gennrand_uniform();",
        lambda p, _: _bounded("uniform", p),
    ),
    _drawn(
        "Normal",
        "mean sd",
        "value = mean + sd * gennrand_normal();",
        lambda p, _: _bounded("normal", p),
    ),
    _drawn(
        "NormalClipped",
        "mean sd min max",
        _CLIPPED + "value = x;",
        lambda p, _: _bounded("normal", p),
    ),
    _drawn(
        "NormalClippedDelay",
        "mean sd min max",
        _CLIPPED + "value = rint(x / dt);",
        lambda p, dt: _bounded("normal", p, dt, rounded=True),
    ),
    _drawn("Exponential", "lambda", "value = gennrand_exponential() * lambda;"),
    _drawn("Gamma", "a b", "value = gennrand_gamma(a) * b;"),
    _drawn("Binomial", "n p", "value = gennrand_binomial(n, p);"),
    create_var_init_snippet(
        "Kernel",
        extra_global_params=[("kernel", "scalar*")],
        var_init_code="value = kernel[id_kernel];",
    ),
)


def _ruled(name: str, kind: str, skips_self: bool = False) -> Snippet:
    """The code is for populations of different sizes, where no rule leaves out equal indices."""
    amount = "prob" if kind == "probability" else "num"
    code = """
        for (unsigned j = 0; j < num_post; j++)
            if (j != id_pre && gennrand_uniform() < prob) addSynapse(j);"""
    snippet = create_sparse_connect_init_snippet(name, [amount], row_build_code=code * skips_self)
    snippet.settings["rule"] = lambda p, is_square: (
        {"kind": kind, "amount": float(p[amount]), "skips_self": skips_self}
        if is_square or not skips_self
        else None
    )
    return snippet


def _integers(prefix: str, names: str) -> list[tuple[str, str]]:
    return [(f"{prefix}_{name}", "int") for name in names.split()]


def _kernel_shape(channels: str) -> Callable[[Numbers], list[float]]:
    return lambda p: [p["conv_kh"], p["conv_kw"], p[channels], p["conv_oc"]]


_PIXEL = "const int channel = id_pre % {0}_ic, pixel = id_pre / {0}_ic;"

init_sparse_connectivity_snippets = _module(
    create_sparse_connect_init_snippet("Uninitialised"),
    create_sparse_connect_init_snippet(
        "OneToOne", row_build_code="addSynapse(id_pre);", calc_max_row_len_func=lambda *_: 1
    ),
    _ruled("FixedProbability", "probability"),
    _ruled("FixedProbabilityNoAutapse", "probability", skips_self=True),
    _ruled("FixedNumberPreWithReplacement", "in_degree"),
    _ruled("FixedNumberPostWithReplacement", "out_degree"),
    _ruled("FixedNumberTotalWithReplacement", "total"),
    create_sparse_connect_init_snippet(
        "Conv2D",
        _integers("conv", "kh kw sh sw padh padw ih iw ic oh ow oc"),
        calc_kernel_size_func=_kernel_shape("conv_ic"),
        row_build_code=_PIXEL.format("conv")
        + """
        for (int ky = conv_kh; ky--;) for (int kx = conv_kw; kx--;) {
            const int y = pixel / conv_iw + conv_padh - ky, x = pixel % conv_iw + conv_padw - kx;
            if (y < 0 || x < 0 || y % conv_sh || x % conv_sw) continue;
            for (int k = 0; k < conv_oc && y / conv_sh < conv_oh && x / conv_sw < conv_ow; k++)
                addSynapse((y / conv_sh * conv_ow + x / conv_sw) * conv_oc + k, ky, kx, channel, k);
        }""",
    ),
)


def _toeplitz(name: str, source: str, sizes: str, locate: str, extent: Any) -> Snippet:
    """`locate` gives the `row` and `column` of a source in a picture whose size `extent` gives."""

    def border(side: str) -> Callable[[Numbers, float], int]:
        return lambda p, _: int((extent(p, side) + p[f"conv_k{side}"] - 1 - p[f"conv_o{side}"]) / 2)

    return create_toeplitz_connect_init_snippet(
        name,
        _integers("conv", "kh kw oh ow oc") + _integers(source, sizes),
        derived_params=[(f"conv_b{side}", border(side), "int") for side in "hw"],
        calc_max_row_len_func=lambda _, __, p: p["conv_kh"] * p["conv_kw"] * p["conv_oc"],
        calc_kernel_size_func=_kernel_shape(f"{source}_ic"),
        diagonal_build_code=f"""
            const int k = id_diag % conv_oc, tap = id_diag / conv_oc;
            const int dy = tap / conv_kw, dx = tap % conv_kw;
            for_each_synapse {{
                {_PIXEL.format(source)}
                int row = pixel / {source}_iw, column = pixel % {source}_iw;
                {locate}
                const int y = row + dy - conv_bh, x = column + dx - conv_bw;
                if (y < 0 || x < 0 || y >= conv_oh || x >= conv_ow) continue;
                addSynapse((y * conv_ow + x) * conv_oc + k, conv_kh - 1 - dy, conv_kw - 1 - dx,
                           channel, k);
            }}""",
    )


init_toeplitz_connectivity_snippets = _module(
    _toeplitz("Conv2D", "conv", "ih iw ic", "", lambda p, side: p[f"conv_i{side}"]),
    _toeplitz(
        "AvgPoolConv2D",
        "pool",
        "kh kw sh sw ih iw ic",
        """if (row % pool_sh >= pool_kh || column % pool_sw >= pool_kw) continue;
           row /= pool_sh; column /= pool_sw;""",
        lambda p, side: ceil((p[f"pool_i{side}"] - p[f"pool_k{side}"] + 1) / p[f"pool_s{side}"]),
    ),
)
