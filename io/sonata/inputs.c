/* The currents and spikes of a SONATA simulation. */
#include "io/sonata/circuit.h"
#include "neuroml/draft.h"
#include "neuroml/picks.h"

static bool is_of_type(const json_t *input, const char *type) {
  return !json_is_false(json_object_get(input, "enabled")) &&
         g_strcmp0(json_text_of(input, "input_type"), type) == 0;
}

static bool *choose(Circuit *circuit, const json_t *input, const Nodes *nodes, GError **error) {
  bool *chosen = circuit_array(circuit, nodes->roster.count, sizeof *chosen, error);
  return chosen &&
                 node_set_choose(circuit, json_object_get(input, "node_set"), nodes, chosen, error)
             ? chosen
             : nullptr;
}

/* Each of these is a number, or a list with one for each pulse. */
static bool read_pulse(const json_t *input, size_t index, double pulse[3]) {
  static const char *const keys[] = {"amp", "delay", "duration"};
  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
    const json_t *value = json_object_get(input, keys[i]);
    value = json_is_array(value) ? json_array_get(value, index) : value;
    if (!json_is_number(value))
      return false;
    pulse[i] = json_number_value(value);
  }
  return true;
}

static bool draft_pulses(Circuit *circuit, const char *name, const json_t *input, const Part *part,
                         const GArray *cells, GError **error) {
  Document *document = circuit->document;
  for (size_t i = 0; i < MAX(json_array_size(json_object_get(input, "amp")), 1); i++) {
    double pulse[3];
    if (!read_pulse(input, i, pulse) || part->template->current_unit == 0)
      return FAIL_UNSUPPORTED(error, ((Position){circuit->simulation.path, 0}),
                              "'%s' needs amp, delay and duration, and cells that take currents",
                              name);
    const char *id = arena_printf(circuit->arena, "%s.%s.%zu", name, part->id, i);
    if (!draft_component(
            document, "windowCurrent",
            ATTRIBUTES("id", id, "amplitude",
                       draft_value(document, pulse[0] * part->template->current_unit, "A"), "start",
                       draft_value(document, pulse[1], "ms"), "stop",
                       draft_value(document, pulse[1] + pulse[2], "ms")),
            error) ||
        !draft_listing(
            document, circuit->network,
            &(Listing){id, nullptr, part->id, id, cells->len, .targets = (uint32_t *)cells->data},
            error))
      return false;
  }
  return true;
}

static bool draft_current(Circuit *circuit, const char *name, const json_t *input, GError **error) {
  FOR_EACH (const Nodes, nodes, circuit->populations) {
    const bool *chosen = choose(circuit, input, nodes, error);
    FOR_EACH (const Part, part, nodes->parts) {
      GArray *cells = circuit_list(circuit, sizeof(uint32_t));
      for (uint32_t i = 0; chosen && part->template->weight_unit != 0 && i < part->nodes->len; i++)
        if (chosen[g_array_index(part->nodes, uint32_t, i)])
          g_array_append_val(cells, i);
      if (!chosen || (cells->len > 0 && !draft_pulses(circuit, name, input, part, cells, error)))
        return false;
    }
  }
  return true;
}

bool inputs_draft(Circuit *circuit, GError **error) {
  EACH_MEMBER (name, input, json_object_get(circuit->simulation.root, "inputs")) {
    const char *module = json_text_of(input, "module");
    const bool is_current = is_of_type(input, "current_clamp");
    if (json_is_false(json_object_get(input, "enabled")))
      continue;
    if (!module ||
        !(is_current ? g_str_equal(module, "IClamp")
                     : is_of_type(input, "spikes") && has_word("h5 hdf5 sonata csv", module)))
      return FAIL_UNSUPPORTED(error, ((Position){circuit->simulation.path, 0}),
                              "the input '%s' is not IClamp, or spikes from HDF5 or CSV", name);
    if (is_current && !draft_current(circuit, name, input, error))
      return false;
  }
  return true;
}

/* By the ids of nodes, in ms. */
typedef struct {
  GArray *ids, *times;
} Spikes;

static bool read_table(Circuit *circuit, const char *file, const Nodes *nodes, Spikes spikes,
                       GError **error) {
  const Csv *table = csv_read(circuit->arena, file, " ,", error);
  for (unsigned i = 0; table && i < table->rows.count; i++) {
    const CsvRow *row = table->rows.items[i];
    const char *population = csv_cell(table, row, "population");
    const char *texts[] = {csv_cell(table, row, "node_ids"), csv_cell(table, row, "timestamps")};
    for (int k = 0; k < 2 && (!population || g_str_equal(population, nodes->roster.name)); k++) {
      char *end = nullptr;
      const double value = texts[k] ? g_ascii_strtod(texts[k], &end) : 0;
      if (end == texts[k] || *end)
        return FAIL_MODEL(error, row->at, "a spike needs numbers under node_ids and timestamps");
      g_array_append_val(k ? spikes.times : spikes.ids, value);
    }
  }
  return table != nullptr;
}

/* Early files have one unnamed population. */
static bool read_columns(Circuit *circuit, const char *file, const Nodes *nodes, Spikes spikes,
                         GError **error) {
  size_t count = 0, times_count = 0;
  g_autofree double *gids = hdf5_read_numbers(file, "spikes/gids", &count, error);
  const char *group =
      gids ? "spikes" : arena_printf(circuit->arena, "spikes/%s", nodes->roster.name);
  const char *stamps = arena_printf(circuit->arena, "%s/timestamps", group);
  g_autofree double *ids =
      gids ? g_steal_pointer(&gids)
           : hdf5_read_numbers(file, arena_printf(circuit->arena, "%s/node_ids", group), &count,
                               error);
  g_autofree double *times = hdf5_read_numbers(file, stamps, &times_count, error);
  const char *unit = hdf5_text_at(circuit->arena, file, stamps, "units");
  if (!ids || !times || count != times_count || (unit && !has_word("ms s", unit)))
    return FAIL_MODEL(error, ((Position){file, 0}), "it has no spikes of '%s', in ms or s",
                      nodes->roster.name);
  for (size_t i = 0; g_strcmp0(unit, "s") == 0 && i < count; i++)
    times[i] *= 1000;
  g_array_append_vals(spikes.ids, ids, (guint)count);
  g_array_append_vals(spikes.times, times, (guint)count);
  return true;
}

/* Adds the cells, and the times in seconds, that an input has for a part. */
static bool gather(Circuit *circuit, const json_t *input, const Nodes *nodes, const Part *part,
                   Spikes given, GError **error) {
  const bool *chosen = choose(circuit, input, nodes, error);
  bool is_wanted = false;
  for (unsigned i = 0; chosen && i < part->nodes->len; i++)
    is_wanted |= chosen[g_array_index(part->nodes, uint32_t, i)];
  if (!is_wanted)
    return chosen != nullptr;
  const char *file = config_file(circuit, &circuit->simulation, input, "input_file", error);
  const Spikes read = {circuit_list(circuit, sizeof(double)),
                       circuit_list(circuit, sizeof(double))};
  if (!file || !(g_str_equal(json_text_of(input, "module"), "csv") ? read_table : read_columns)(
                   circuit, file, nodes, read, error))
    return false;
  for (unsigned i = 0; i < read.ids->len; i++) {
    const double time = g_array_index(read.times, double, i) / 1000;
    uint32_t node = 0;
    if (!nodes_find(nodes, g_array_index(read.ids, double, i), (Position){file, 0}, &node, error))
      return false;
    if (!(time >= 0))
      return FAIL_MODEL(error, ((Position){file, 0}), "spike %u is at %g s", i, time);
    if (chosen[node] && nodes->part_of[node] == part) {
      g_array_append_val(given.ids, nodes->position_of[node]);
      g_array_append_val(given.times, time);
    }
  }
  return true;
}

static bool give_spikes(Circuit *circuit, const Nodes *nodes, const Part *part, GError **error) {
  const Spikes given = {circuit_list(circuit, sizeof(uint32_t)),
                        circuit_list(circuit, sizeof(double))};
  Pick picks[TIMETABLE_VARIABLES];
  EACH_MEMBER (name, input, json_object_get(circuit->simulation.root, "inputs"))
    if (is_of_type(input, "spikes") && !gather(circuit, input, nodes, part, given, error))
      return false;
  return given.ids->len == 0 ||
         (picks_of_timetable(circuit->document, part->id, picks, error) &&
          graph_retime(circuit->document->graph, picks->group, picks->variable,
                       (const uint32_t *)given.ids->data, (const double *)given.times->data,
                       given.ids->len, error));
}

bool inputs_give_spikes(Circuit *circuit, GError **error) {
  FOR_EACH (const Nodes, nodes, circuit->populations)
    FOR_EACH (const Part, part, nodes->parts)
      if (!give_spikes(circuit, nodes, part, error))
        return false;
  return true;
}
