#include "io/neuromllite/components.h"

#include "io/json/templates.h"
#include "neuroml/draft.h"
#include "neuroml/type.h"

#include <string.h>

/* NeuroMLlite has libNeuroML's names for a standard type's attributes: `minimum_isi` for
 * `minimumISI`. */
static const char *attribute_for(const Type *standard, const char *name) {
  if (!standard || !strchr(name, '_'))
    return name;
  g_autoptr(GString) joined = g_string_new(name);
  g_string_replace(joined, "_", "", 0);
  FOR_EACH (const Node, member, standard->members) {
    const char *declared = node_get(member, "name");
    if (declared && g_ascii_strcasecmp(declared, joined->str) == 0)
      return declared;
  }
  return name;
}

static void set_parameters(Scope *scope, Node *node, const json_t *part, const Type *standard) {
  EACH_MEMBER (name, value, json_object_get(part, "parameters"))
    draft_set(scope->document, node, attribute_for(standard, name), lite_text(scope, value));
}

/* Parameters change a component only where it comes from a LEMS file. */
static bool draft_from_file(Scope *scope, const char *id, const json_t *part, GError **error) {
  Document *document = scope->document;
  const char *lems = json_text_of(part, "lems_source_file");
  const char *name = lems ? lems : json_text_of(part, "neuroml2_source_file");
  if (!document_include(document, name, scope->at, error))
    return false;
  Node *node = g_hash_table_lookup(document->component_nodes, id);
  if (!node)
    return FAIL_MODEL(error, scope->at, "'%s' has no component '%s'", name, id);
  if (lems)
    set_parameters(scope, node, part, nullptr);
  else if (json_object_size(json_object_get(part, "parameters")) > 0)
    graph_notice(document->graph, scope->at, "the parameters of '%s' have no effect", id);
  return true;
}

/* NeuroMLlite takes the names of types in any case. */
static bool draft_standard(Scope *scope, const char *id, const json_t *part, const char *type,
                           GError **error) {
  GHashTableIter types;
  g_hash_table_iter_init(&types, scope->document->type_nodes);
  for (const char *name; g_hash_table_iter_next(&types, (void **)&name, nullptr);)
    type = g_ascii_strcasecmp(name, type) == 0 ? name : type;
  Node *node = draft_component(scope->document, type, ATTRIBUTES("id", id), error);
  const Type *standard = node ? type_named(scope->document, type, scope->at, error) : nullptr;
  if (standard)
    set_parameters(scope, node, part, standard);
  return standard != nullptr;
}

/* A value of PyNN's, with the unit that it stands in. */
static bool set_pynn(Scope *scope, Node *node, const json_t *part, const char *const rule[4],
                     GError **error) {
  double value = g_ascii_strtod(rule[3], nullptr);
  const bool ok = lite_number(scope, json_object_get(json_object_get(part, "parameters"), rule[0]),
                              rule[0], &value, error);
  draft_set(scope->document, node, rule[1], draft_value(scope->document, value, rule[2]));
  return ok;
}

static bool draft_poisson(Scope *scope, const char *id, const json_t *part, GError **error) {
  Node *node = draft_component(scope->document, "SpikeSourcePoisson", ATTRIBUTES("id", id), error);
  return node &&
         json_check_members(json_object_get(part, "parameters"), "rate start duration", id,
                            scope->at, error) &&
         set_pynn(scope, node, part, ATTRIBUTES("rate", "rate", "Hz", "1"), error) &&
         set_pynn(scope, node, part, ATTRIBUTES("start", "start", "ms", "0"), error) &&
         set_pynn(scope, node, part, ATTRIBUTES("duration", "duration", "ms", "1e10"), error);
}

/* PyNN has `a` in nS, and NeuroML's types of the same names have it in uS. */
static bool set_adaptation(Scope *scope, Node *node, const json_t *part, GError **error) {
  double nanosiemens = g_ascii_strtod(node_get(node, "a"), nullptr);
  const bool ok = lite_number(scope, json_object_get(json_object_get(part, "parameters"), "a"), "a",
                              &nanosiemens, error);
  draft_set(scope->document, node, "a", draft_value(scope->document, nanosiemens / 1000, ""));
  return ok;
}

static bool draft_pynn_cell(Scope *scope, const char *id, const json_t *part, const char *type,
                            GError **error) {
  static const char traub_miles[] =
      "cm=0.2 g_leak=0.01 gbar_Na=20 gbar_K=6 v_offset=-63 e_rev_Na=50 e_rev_K=-90 e_rev_leak=-65 "
      "e_rev_E=0 e_rev_I=-80 tau_syn_E=0.2 tau_syn_I=2 i_offset=0";
  Document *document = scope->document;
  if (g_str_equal(type, "SpikeSourcePoisson"))
    return draft_poisson(scope, id, part, error);
  const Template *template = template_named(arena_printf(document->arena, "pynn:%s", type));
  if (!template && !g_str_equal(type, "HH_cond_exp"))
    return FAIL_UNSUPPORTED(error, scope->at, "the PyNN cell '%s' is not supported", type);
  Node *node = draft_component(document, type, ATTRIBUTES("id", id), error);
  if (!node)
    return false;
  g_auto(GStrv) words = g_strsplit_set(template ? template->defaults : traub_miles, " =", -1);
  for (char **word = words; *word; word += 2)
    draft_set(document, node, word[0], word[1]);
  set_parameters(scope, node, part, nullptr);
  draft_set(document, node, "v_init", template ? node_get(node, "v_rest") : "-65");
  return !g_str_has_prefix(type, "EIF") || set_adaptation(scope, node, part, error);
}

static bool draft_pynn_synapse(Scope *scope, const char *id, const json_t *part, const char *kind,
                               GError **error) {
  static const char *const types[][2] = {{"cond_exp", "expCondSynapse"},
                                         {"cond_alpha", "alphaCondSynapse"},
                                         {"curr_exp", "expCurrSynapse"},
                                         {"curr_alpha", "alphaCurrSynapse"}};
  for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
    if (g_str_equal(kind, types[i][0]))
      return draft_standard(scope, id, part, types[i][1], error);
  return FAIL_UNSUPPORTED(error, scope->at, "the PyNN synapse '%s' is not supported", kind);
}

static bool draft_pynn_input(Scope *scope, const char *id, const json_t *part, const char *type,
                             GError **error) {
  if (!g_str_equal(type, "DCSource"))
    return FAIL_UNSUPPORTED(error, scope->at, "the PyNN input '%s' is not supported", type);
  json_t *given = json_object_get(part, "parameters");
  double start = 0, stop = 1e12;
  if (!json_check_members(given, "amplitude start stop", id, scope->at, error) ||
      !lite_number(scope, json_object_get(given, "start"), "start", &start, error) ||
      !lite_number(scope, json_object_get(given, "stop"), "stop", &stop, error))
    return false;
  Document *document = scope->document;
  Node *node = draft_component(document, "pulseGenerator",
                               ATTRIBUTES("id", id, "delay", draft_value(document, start, "ms"),
                                          "duration", draft_value(document, stop - start, "ms")),
                               error);
  return node &&
         set_pynn(scope, node, part, ATTRIBUTES("amplitude", "amplitude", "nA", "1"), error);
}

static bool draft_part(Scope *scope, const char *id, const json_t *part, GError **error) {
  static const struct {
    const char *key;
    bool (*draft)(Scope *, const char *, const json_t *, const char *, GError **);
  } ways[] = {{"neuroml2_cell", draft_standard},
              {"neuroml2_input", draft_standard},
              {"pynn_cell", draft_pynn_cell},
              {"pynn_synapse_type", draft_pynn_synapse},
              {"pynn_input", draft_pynn_input}};
  if (json_text_of(part, "lems_source_file") || json_text_of(part, "neuroml2_source_file"))
    return draft_from_file(scope, id, part, error);
  for (size_t i = 0; i < G_N_ELEMENTS(ways); i++)
    if (json_text_of(part, ways[i].key))
      return ways[i].draft(scope, id, part, json_text_of(part, ways[i].key), error);
  return FAIL_UNSUPPORTED(error, scope->at, "'%s' is not given as NeuroML, LEMS or PyNN", id);
}

bool lite_components_draft(Scope *scope, json_t *network, GError **error) {
  static const char *const lists[] = {"cells", "synapses", "input_sources"};
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
    EACH_MEMBER (id, part, json_object_get(network, lists[i]))
      if (!draft_part(scope, id, part, error))
        return false;
  return true;
}
