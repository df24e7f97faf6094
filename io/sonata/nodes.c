/* Turns SONATA's nodes into populations. */
#include "io/sonata/circuit.h"
#include "neuroml/draft.h"
#include "neuroml/picks.h"

#include <math.h>
#include <string.h>

const Nodes *nodes_named(const Circuit *circuit, const char *name, Position at, GError **error) {
  FOR_EACH (const Nodes, nodes, circuit->populations)
    if (g_strcmp0(nodes->roster.name, name) == 0)
      return nodes;
  error_set(error, ERROR_MODEL, at, "there is no node population '%s'", name ? name : "");
  return nullptr;
}

bool nodes_find(const Nodes *nodes, double id, Position at, uint32_t *place, GError **error) {
  const void *found = id >= 0 && id < UINT32_MAX
                          ? g_hash_table_lookup(nodes->by_id, GUINT_TO_POINTER((uint32_t)id))
                          : nullptr;
  *place = GPOINTER_TO_UINT(found) - 1;
  return found || FAIL_MODEL(error, at, "'%s' has no node %g", nodes->roster.name, id);
}

static const Template *template_of(const Roster *roster, const CsvRow *type, GError **error) {
  const char *kind = type_text(roster, type, "model_type");
  const char *name = g_strcmp0(kind, "virtual") ? type_text(roster, type, "model_template") : kind;
  const Template *template = template_named(name);
  if (!template)
    error_set(error, ERROR_UNSUPPORTED, type->at, "the model '%s' is not supported",
              name   ? name
              : kind ? kind
                     : "");
  return template;
}

static Part *part_for(Circuit *circuit, Nodes *nodes, const Template *template) {
  FOR_EACH (Part, part, nodes->parts)
    if (part->template == template)
      return part;
  const Part part = {nodes->roster.name, template, circuit_list(circuit, sizeof(uint32_t))};
  Part *added = arena_copy(circuit->arena, &part, sizeof part);
  list_add(circuit->arena, &nodes->parts, added);
  return added;
}

static bool sort_nodes(Circuit *circuit, Nodes *nodes, const double *ids, GError **error) {
  const Roster *roster = &nodes->roster;
  for (uint32_t i = 0; i < roster->count; i++) {
    const Template *template = template_of(roster, roster->type_of[i], error);
    const double id = ids ? ids[i] : i;
    if (!template)
      return false;
    if (!(id >= 0 && id < UINT32_MAX) ||
        !g_hash_table_insert(nodes->by_id, GUINT_TO_POINTER(nodes->ids[i] = (uint32_t)id),
                             GUINT_TO_POINTER(i + 1)))
      return FAIL_MODEL(error, ((Position){roster->file, 0}),
                        "the node id %g is repeated or out of range", id);
    Part *part = part_for(circuit, nodes, template);
    nodes->part_of[i] = part;
    nodes->position_of[i] = part->nodes->len;
    g_array_append_val(part->nodes, i);
  }
  return true;
}

/* The values are stand-ins, but for those that a template lacks. */
static bool draft_part(Circuit *circuit, const Nodes *nodes, Part *part, GError **error) {
  Document *document = circuit->document;
  const char *type = part->template->type, *model = strchr(part->template->name, ':');
  if (nodes->parts.count > 1)
    part->id = arena_printf(circuit->arena, "%s@%s", part->id, model ? model + 1 : "virtual");
  const char *id = arena_printf(circuit->arena, "%s.cell", part->id);
  Node *cell = draft_component(document, type, ATTRIBUTES("id", id), error);
  const Type *declared = cell ? type_named(document, type, cell->at, error) : nullptr;
  g_autofree uint32_t *ids = try_alloc(part->nodes->len, sizeof *ids, "nodes", error);
  if (!declared || !ids)
    return false;
  FOR_EACH (const Quantity, quantity, declared->quantities)
    if (quantity->kind == QUANTITY_PARAMETER)
      draft_set(document, cell, quantity->name, "0");
  for (const char *const *own =
           ATTRIBUTES("C", "1F", "thresh", "1V", "tauExc", "1s", "tauInh", "1s");
       model && *own; own += 2)
    draft_set(document, cell, own[0], own[1]);
  for (unsigned i = 0; i < part->nodes->len; i++)
    ids[i] = nodes->ids[g_array_index(part->nodes, uint32_t, i)];
  return draft_population(document, circuit->network, part->id, id, ids, part->nodes->len, error);
}

static bool is_no_model(const char *column, [[maybe_unused]] const void *user) {
  return !has_word("model_template model_type model_processing", column);
}

static bool draft_nodes(Circuit *circuit, const Roster *roster, GError **error) {
  g_autofree char *path = g_strconcat(roster->path, "/node_id", nullptr);
  size_t count = 0;
  g_autofree double *ids = hdf5_read_numbers(roster->file, path, &count, error);
  Nodes *nodes = ARENA_NEW(circuit->arena, Nodes, 1);
  *nodes = (Nodes){*roster, circuit_array(circuit, roster->count, sizeof(uint32_t), error),
                   arena_map(circuit->arena),
                   .part_of = circuit_array(circuit, roster->count, sizeof(Part *), error),
                   circuit_array(circuit, roster->count, sizeof(uint32_t), error)};
  list_add(circuit->arena, &circuit->populations, nodes);
  if (*error || (ids && !roster_dataset(circuit, roster, "node_id", error)) ||
      !roster_check_columns(roster, "", is_no_model, nullptr, error) ||
      !sort_nodes(circuit, nodes, ids, error))
    return false;
  FOR_EACH (Part, part, nodes->parts)
    if (!draft_part(circuit, nodes, part, error))
      return false;
  return true;
}

bool nodes_draft(Circuit *circuit, const json_t *entry, GError **error) {
  List rosters = {};
  if (!rosters_read(circuit, entry, "node", &rosters, error))
    return false;
  FOR_EACH (const Roster, roster, rosters)
    if (!draft_nodes(circuit, roster, error))
      return false;
  return true;
}

static bool has_parameter(const char *name, const void *template) {
  g_autofree char *all = g_strconcat(" ", ((const Template *)template)->defaults, nullptr);
  g_autofree char *wanted = g_strconcat(" ", name, "=", nullptr);
  return strstr(all, wanted) != nullptr;
}

static bool any_has_parameter(const char *name, const void *nodes) {
  FOR_EACH (const Part, part, ((const Nodes *)nodes)->parts)
    if (has_parameter(name, part->template))
      return true;
  return false;
}

static bool read_from_file(Circuit *circuit, const Nodes *nodes, uint32_t node, const char *name,
                           double *value, GError **error) {
  const CsvRow *type = nodes->roster.type_of[node];
  const bool is_new = !g_hash_table_contains(circuit->parameter_files, type);
  if (!type_text(&nodes->roster, type, "dynamics_params"))
    return true;
  json_t *file = config_parameters(circuit, &nodes->roster, type, "point_neuron_models_dir", error);
  EACH_MEMBER (key, given, is_new ? file : nullptr)
    if (!g_str_equal(key, "type") &&
        !(json_is_number(given) && has_parameter(key, nodes->part_of[node]->template)))
      return FAIL_UNSUPPORTED(error, type->at, "'%s' is not a number that %s takes", key,
                              nodes->part_of[node]->template->name);
  if (json_object_get(file, name))
    *value = json_number_value(json_object_get(file, name));
  return file != nullptr;
}

/* In SI units, for the cells of a part. */
static double *read_parameter(Circuit *circuit, const Nodes *nodes, const Part *part,
                              const Translation *translation, double usual, GError **error) {
  g_autofree char *column = g_strconcat("dynamics_params/", translation->theirs, nullptr);
  const double *own = roster_numbers(circuit, &nodes->roster, column, error);
  double *values = own ? circuit_array(circuit, part->nodes->len, sizeof *values, error) : nullptr;
  for (unsigned i = 0; values && i < part->nodes->len; i++) {
    const uint32_t node = g_array_index(part->nodes, uint32_t, i);
    values[i] = usual;
    if (!read_from_file(circuit, nodes, node, translation->theirs, &values[i], error))
      return nullptr;
    values[i] = (isnan(own[node]) ? values[i] : own[node]) *
                (translation->unit != 0 ? translation->unit : part->template->current_unit);
  }
  return values;
}

static bool set(Circuit *circuit, const Part *part, const char *name, const double *values,
                GError **error) {
  g_autofree char *path = g_strdup_printf("%s.cell/%s", part->id, name);
  List picks = {};
  size_t stride = 0;
  for (unsigned i = 0; i < part->nodes->len; i++)
    stride |= values[i] != values[0];
  return picks_find(circuit->document, path, &picks, error) &&
         graph_change(circuit->document->graph, picks.items[0], (Values){values, stride}, error);
}

/* The config's initial voltage takes the place of a template's. */
static bool set_part(Circuit *circuit, const Nodes *nodes, const Part *part, GError **error) {
  const json_t *start =
      json_object_get(json_object_get(circuit->simulation.root, "conditions"), "v_init");
  g_autofree char *all = g_strconcat(
      part->template->defaults, start && part->template->current_unit > 0 ? " V_m=" : "", nullptr);
  g_auto(GStrv) words = g_strsplit_set(all, " =", -1);
  const double *capacitances = nullptr;
  for (char **word = words; *word; word += 2) {
    const Translation *translation = translation_of(word[0]);
    const double usual = *word[1] ? g_ascii_strtod(word[1], nullptr) : json_number_value(start);
    double *values = read_parameter(circuit, nodes, part, translation, usual, error);
    const bool is_leak = g_str_equal(translation->ours, "gLeak");
    capacitances = g_str_equal(translation->ours, "C") ? values : capacitances;
    for (unsigned i = 0; values && capacitances && is_leak && i < part->nodes->len; i++)
      values[i] = capacitances[i] / values[i];
    if (!values || !set(circuit, part, is_leak ? "tau" : translation->ours, values, error))
      return false;
  }
  return true;
}

bool nodes_set_parameters(Circuit *circuit, GError **error) {
  FOR_EACH (const Nodes, nodes, circuit->populations) {
    if (!roster_check_columns(&nodes->roster, "dynamics_params", any_has_parameter, nodes, error))
      return false;
    FOR_EACH (const Part, part, nodes->parts)
      if (!set_part(circuit, nodes, part, error))
        return false;
  }
  return true;
}
