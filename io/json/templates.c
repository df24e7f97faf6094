#include "io/json/templates.h"

#include <glib.h>

#define NEST_PSC "C_m=250 tau_m=10 t_ref=2 E_L=-70 V_reset=-70 V_th=-55 I_e=0 V_m=-70"
#define NEST_TAUS " tau_syn_ex=2 tau_syn_in=2"
#define NEST_RECEPTORS " V_reset=-60 I_e=0 E_ex=0 E_in=-85 tau_syn_ex=0.2 tau_syn_in=2"
#define NEST_COND "C_m=250 g_L=16.6667 t_ref=2 E_L=-70 V_th=-55 V_m=-70" NEST_RECEPTORS
#define NEST_AEIF                                                                                  \
  "C_m=281 g_L=30 t_ref=0 E_L=-70.6 V_th=-50.4 V_m=-70.6 V_peak=0 Delta_T=2 a=4 b=80.5 "           \
  "tau_w=144" NEST_RECEPTORS
#define PYNN_IF "cm=1 tau_m=20 tau_refrac=0.1 v_rest=-65 v_reset=-65 v_thresh=-50 i_offset=0"
#define PYNN_TAUS " tau_syn_E=5 tau_syn_I=5"
#define PYNN_EIF                                                                                   \
  "cm=0.281 tau_m=9.3667 tau_refrac=0.1 v_rest=-70.6 v_reset=-70.6 v_thresh=-50.4 i_offset=0 "     \
  "v_spike=-40 delta_T=2 a=4 b=0.0805 tau_w=144 e_rev_E=0 e_rev_I=-80" PYNN_TAUS

static const Template templates[] = {
    {"nest:iaf_psc_alpha", "currentBasedCell", NEST_PSC NEST_TAUS, RECEPTOR_ALPHA, 1e-3, 1e-12},
    {"nest:iaf_psc_exp", "currentBasedCell", NEST_PSC NEST_TAUS, RECEPTOR_JUMP, 1e-3, 1e-12},
    {"nest:iaf_psc_delta", "currentBasedCell", NEST_PSC, RECEPTOR_VOLTAGE, 1, 1e-12},
    {"nest:iaf_cond_alpha", "conductanceBasedCell", NEST_COND, RECEPTOR_ALPHA, 1e-3, 1e-12},
    {"nest:iaf_cond_exp", "conductanceBasedCell", NEST_COND, RECEPTOR_JUMP, 1e-3, 1e-12},
    {"nest:aeif_cond_alpha", "adaptiveCell", NEST_AEIF, RECEPTOR_ALPHA, 1e-3, 1e-12},
    {"nest:aeif_cond_exp", "adaptiveCell", NEST_AEIF, RECEPTOR_JUMP, 1e-3, 1e-12},
    {"pynn:IF_curr_alpha", "currentBasedCell", PYNN_IF " tau_syn_E=0.5 tau_syn_I=0.5",
     RECEPTOR_ALPHA, 1, 1e-9},
    {"pynn:IF_curr_exp", "currentBasedCell", PYNN_IF PYNN_TAUS, RECEPTOR_JUMP, 1, 1e-9},
    {"pynn:IF_curr_delta", "currentBasedCell", PYNN_IF, RECEPTOR_VOLTAGE, 1, 1e-9},
    {"pynn:IF_cond_alpha", "conductanceBasedCell",
     PYNN_IF " tau_syn_E=0.3 tau_syn_I=0.5 e_rev_E=0 e_rev_I=-70", RECEPTOR_ALPHA, 1, 1e-9},
    {"pynn:IF_cond_exp", "conductanceBasedCell", PYNN_IF PYNN_TAUS " e_rev_E=0 e_rev_I=-70",
     RECEPTOR_JUMP, 1, 1e-9},
    {"pynn:EIF_cond_alpha_isfa_ista", "adaptiveCell", PYNN_EIF, RECEPTOR_ALPHA, 1, 1e-9},
    {"pynn:EIF_cond_exp_isfa_ista", "adaptiveCell", PYNN_EIF, RECEPTOR_JUMP, 1, 1e-9},
    /* Its state runs from 0 to 1, which stands as volts here. */
    {"nrn:IntFire1", "currentBasedCell", "tau=0.01 refrac=0.005", RECEPTOR_VOLTAGE, 1e3, 0},
    {"virtual", "spikeArray", "", RECEPTOR_JUMP, 0, 0},
};

/* A unit of 0 is that of the template's currents. */
static const Translation translations[] = {
    {"C_m", "C", 1e-12},
    {"cm", "C", 1e-9},
    {"tau_m", "tau", 1e-3},
    {"tau", "tau", 1},
    {"g_L", "gLeak", 1e-9},
    {"t_ref", "refract", 1e-3},
    {"refrac", "refract", 1},
    {"tau_refrac", "refract", 1e-3},
    {"E_L", "rest", 1e-3},
    {"v_rest", "rest", 1e-3},
    {"V_reset", "reset", 1e-3},
    {"v_reset", "reset", 1e-3},
    {"V_th", "thresh", 1e-3},
    {"v_thresh", "thresh", 1e-3},
    {"I_e", "bias", 0},
    {"i_offset", "bias", 0},
    {"tau_syn_ex", "tauExc", 1e-3},
    {"tau_syn_E", "tauExc", 1e-3},
    {"tau_syn_in", "tauInh", 1e-3},
    {"tau_syn_I", "tauInh", 1e-3},
    {"E_ex", "eExc", 1e-3},
    {"e_rev_E", "eExc", 1e-3},
    {"E_in", "eInh", 1e-3},
    {"e_rev_I", "eInh", 1e-3},
    {"V_peak", "peak", 1e-3},
    {"v_spike", "peak", 1e-3},
    {"Delta_T", "delta", 1e-3},
    {"delta_T", "delta", 1e-3},
    {"a", "a", 1e-9},
    {"b", "b", 0},
    {"tau_w", "tauW", 1e-3},
    {"V_m", "v", 1e-3},
};

const Template *template_named(const char *name) {
  for (size_t i = 0; i < G_N_ELEMENTS(templates); i++)
    if (g_strcmp0(templates[i].name, name) == 0)
      return &templates[i];
  return nullptr;
}

const Translation *translation_of(const char *name) {
  for (size_t i = 0; i < G_N_ELEMENTS(translations); i++)
    if (g_str_equal(translations[i].theirs, name))
      return &translations[i];
  return nullptr;
}
