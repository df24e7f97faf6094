"""PyNN's standard cells and synapses, as types of PointCells.xml and clsnn.xml.

Values keep PyNN's names and units until they go to the library.
"""

from typing import Any, ClassVar

import numpy as np
from pyNN.standardmodels import build_translations, cells, synapses

from .lems import Field, fields
from .simulator import state

__all__ = [
    "AdditivePotentiationMultiplicativeDepression",
    "AdditiveWeightDependence",
    "EIF_cond_alpha_isfa_ista",
    "EIF_cond_exp_isfa_ista",
    "GutigWeightDependence",
    "HH_cond_exp",
    "IF_cond_alpha",
    "IF_cond_exp",
    "IF_curr_alpha",
    "IF_curr_delta",
    "IF_curr_exp",
    "Izhikevich",
    "MultiplicativeWeightDependence",
    "STDPMechanism",
    "SimpleStochasticSynapse",
    "SpikePairRule",
    "SpikeSourceArray",
    "SpikeSourceGamma",
    "SpikeSourcePoisson",
    "SpikeSourcePoissonRefractory",
    "StaticSynapse",
    "TsodyksMarkramSynapse",
]

_POINT = "cm:C:nF i_offset:bias:nA tau_syn_E:tauExc:ms tau_syn_I:tauInh:ms v:v:mV"
_LEAKY = "v_rest:rest:mV tau_m:tau:ms tau_refrac:refract:ms v_reset:reset:mV v_thresh:thresh:mV"
_CONDUCTANCES = "e_rev_E:eExc:mV e_rev_I:eInh:mV gsyn_exc:exc gsyn_inh:inh"
_ADAPTIVE = "v_spike:peak:mV delta_T:delta:mV a:a:nS b:b:nA tau_w:tauW:ms w:w:nA"
_WINDOW = "start:start:ms duration:duration:ms"

# The components that a projection ends on, by receptor type.
RECEPTORS = """<excitatoryJump id="excitatory_exp"/><inhibitoryJump id="inhibitory_exp"/>
<excitatoryAlpha id="excitatory_alpha"/><inhibitoryAlpha id="inhibitory_alpha"/>
<voltageJumpSynapse id="excitatory_delta" jump="1mV"/>
<voltageJumpSynapse id="inhibitory_delta" jump="1mV"/>"""


class Model:
    """`tag` is its LEMS type, and `table` has its parameters and state variables."""

    tag: ClassVar[str]
    table: ClassVar[dict[str, Field]] = {}
    fixed: ClassVar[dict[str, str]] = {}
    translations: Any
    native_parameters: Any

    def __init_subclass__(cls) -> None:
        names = getattr(cls, "default_parameters", ())
        cls.translations = build_translations(*((name, name) for name in names))


class IF_curr_exp(Model, cells.IF_curr_exp):
    tag, shape = "currentBasedCell", "exp"
    table = fields(_POINT, _LEAKY, "isyn_exc:exc isyn_inh:inh")


class IF_curr_alpha(Model, cells.IF_curr_alpha):
    tag, shape, table = IF_curr_exp.tag, "alpha", IF_curr_exp.table


class IF_curr_delta(Model, cells.IF_curr_delta):
    tag, shape, table = IF_curr_exp.tag, "delta", IF_curr_exp.table
    fixed: ClassVar = {"tauExc": "1ms", "tauInh": "1ms"}


class IF_cond_exp(Model, cells.IF_cond_exp):
    tag, shape, table = "conductanceBasedCell", "exp", fields(_POINT, _LEAKY, _CONDUCTANCES)


class IF_cond_alpha(Model, cells.IF_cond_alpha):
    tag, shape, table = IF_cond_exp.tag, "alpha", IF_cond_exp.table


class EIF_cond_exp_isfa_ista(Model, cells.EIF_cond_exp_isfa_ista):
    tag, shape, table = "adaptiveCell", "exp", IF_cond_exp.table | fields(_ADAPTIVE)


class EIF_cond_alpha_isfa_ista(Model, cells.EIF_cond_alpha_isfa_ista):
    tag, shape, table = EIF_cond_exp_isfa_ista.tag, "alpha", EIF_cond_exp_isfa_ista.table


class HH_cond_exp(Model, cells.HH_cond_exp):
    tag, shape, receptor_types = "traubMilesCell", "exp", ("excitatory", "inhibitory")
    table = fields(
        _POINT,
        _CONDUCTANCES,
        "gbar_Na:gNa:uS gbar_K:gK:uS g_leak:gLeak:uS v_offset:offset:mV e_rev_Na:eNa:mV",
        "e_rev_K:eK:mV e_rev_leak:rest:mV m:m h:h n:n",
    )


class Izhikevich(Model, cells.Izhikevich):
    tag, shape = "quadraticCell", "delta"
    table = fields("a:a:per_ms b:b c:c:mV d:d i_offset:bias:nA v:v:mV u:u")


class SpikeSourcePoisson(Model, cells.SpikeSourcePoisson):
    tag, table = "poissonSource", fields(_WINDOW, "rate:rate:Hz")


class SpikeSourcePoissonRefractory(Model, cells.SpikeSourcePoissonRefractory):
    tag, table = "deadTimeSource", fields(_WINDOW, "rate:rate:Hz tau_refrac:refract:ms")


class SpikeSourceGamma(Model, cells.SpikeSourceGamma):
    tag, table = "gammaSource", fields(_WINDOW, "beta:rate:Hz alpha:order")


class SpikeSourceArray(Model, cells.SpikeSourceArray):
    tag = "spikeArray"


class Synapse(Model):
    """Unless its `tag` is empty, it passes events on to a receptor."""

    def _get_minimum_delay(self) -> float:
        return state.default_delay

    def settings(self, values: dict[str, Any]) -> dict[str, Any]:
        """The values of its `table`, from PyNN's."""
        return values


class StaticSynapse(Synapse, synapses.StaticSynapse):
    tag = ""


class SimpleStochasticSynapse(Synapse, synapses.SimpleStochasticSynapse):
    tag, table = "unreliableSynapse", fields("p:p")


class TsodyksMarkramSynapse(Synapse, synapses.TsodyksMarkramSynapse):
    tag, table = "tsodyksMarkramSynapse", fields("U:U tau_rec:tauRec:ms tau_facil:tauFac:ms")

    def settings(self, values: dict[str, Any]) -> dict[str, Any]:
        """A time constant of 0 becomes one that leaves nothing after a step."""
        taus = ("tau_rec", "tau_facil")
        return values | {name: np.maximum(values[name], state.dt / 50) for name in taus}


class STDPMechanism(Synapse, synapses.STDPMechanism):
    tag = "laggingStdpSynapse"
    table = fields(
        "w_min:wMin w_max:wMax A_plus:aPlus A_minus:aMinus mu_plus:muPlus mu_minus:muMinus",
        "tau_plus:tauPlus:ms tau_minus:tauMinus:ms lag:lag:ms",
    )
    base_translations = build_translations(
        *((name, name) for name in ("weight", "delay", "dendritic_delay_fraction"))
    )

    def settings(self, values: dict[str, Any]) -> dict[str, Any]:
        """Events come after the whole delay, so the cell's spike lags by twice its own part.

        A receptor takes an event in the step that ends at its time, which is one step sooner.
        """
        delay = np.maximum(np.rint(values["delay"] / state.dt), 1) * state.dt
        lag = 2 * values["dendritic_delay_fraction"] * delay - state.dt
        return {**self.weight_dependence.exponents, **values, "lag": lag}


class SpikePairRule(Model, synapses.SpikePairRule):
    pass


class GutigWeightDependence(Model, synapses.GutigWeightDependence):
    exponents: ClassVar[dict[str, int]] = {}


class AdditiveWeightDependence(Model, synapses.AdditiveWeightDependence):
    exponents: ClassVar = {"mu_plus": 0, "mu_minus": 0}


class MultiplicativeWeightDependence(Model, synapses.MultiplicativeWeightDependence):
    exponents: ClassVar = {"mu_plus": 1, "mu_minus": 1}


class AdditivePotentiationMultiplicativeDepression(
    Model, synapses.AdditivePotentiationMultiplicativeDepression
):
    exponents: ClassVar = {"mu_plus": 0, "mu_minus": 1}
