#include "io/sonata/simulation.h"

#include "io/sonata/circuit.h"
#include "io/sonata/reports.h"
#include "neuroml/draft.h"
#include "neuroml/probes.h"
#include "neuroml/simulation.h"

#include <math.h>

static const char synapses[] =
    "<excitatoryJump id='excitatory'/><inhibitoryJump id='inhibitory'/>"
    "<excitatoryAlpha id='excitatory_alpha'/><inhibitoryAlpha id='inhibitory_alpha'/>"
    "<voltageJumpSynapse id='jump' jump='1mV'/>";

/* Follows the member `key` of `from` to another config, if it names one. */
static bool follow(Circuit *circuit, Config from, const char *key, Config *to, GError **error) {
  if (!json_text_of(from.root, key))
    return true;
  to->path = config_file(circuit, &from, from.root, key, error);
  return to->path && (to->root = json_read(circuit->arena, to->path, error));
}

/* A simulation config that names no circuit has it beside itself. */
static bool read_configs(Circuit *circuit, Config given, GError **error) {
  Config sets = {};
  circuit->circuit = circuit->simulation = given;
  if (!follow(circuit, given, "simulation", &circuit->simulation, error))
    return false;
  const Config naming = json_text_of(given.root, "network") ? given : circuit->simulation;
  if (!json_object_get(naming.root, "networks") && !json_text_of(naming.root, "network"))
    json_object_set_new(naming.root, "network", json_string("circuit_config.json"));
  if (!follow(circuit, naming, "network", &circuit->circuit, error) ||
      !follow(circuit, circuit->circuit, "node_sets_file", &sets, error) ||
      !follow(circuit, circuit->simulation, "node_sets_file", &sets, error))
    return false;
  circuit->node_sets =
      sets.root ? sets.root : json_object_get(circuit->simulation.root, "node_sets");
  return true;
}

static bool has_event_driven_cells(const Circuit *circuit) {
  FOR_EACH (const Nodes, nodes, circuit->populations)
    FOR_EACH (const Part, part, nodes->parts)
      if (g_str_has_prefix(part->template->name, "nrn:"))
        return true;
  return false;
}

/* NEURON's artificial cells take each event at its own time, so `dt` was not chosen for them. */
static void divide_step(const Circuit *circuit, const json_t *dt, Settings *settings) {
  static const double longest_ms = 0.01;
  const double given = json_is_number(dt) ? json_number_value(dt) : longest_ms;
  const double parts = ceil(given / longest_ms - 1e-9);
  if (settings->dt || !(parts >= 1) || !has_event_driven_cells(circuit))
    return;
  settings->dt = draft_value(circuit->document, given / parts, "ms");
  if (!settings->record_interval)
    settings->record_interval = draft_value(circuit->document, given, "ms");
  if (parts > 1)
    graph_notice(circuit->document->graph, (Position){circuit->simulation.path, 0},
                 "NEURON's artificial cells have no step, so dt is divided by %.0f", parts);
}

static bool read_run(const Circuit *circuit, Settings *settings, GError **error) {
  const json_t *run = json_object_get(circuit->simulation.root, "run");
  const json_t *seed = json_object_get(run, "random_seed");
  if (json_number_value(json_object_get(run, "tstart")) != 0)
    return FAIL_UNSUPPORTED(error, ((Position){circuit->simulation.path, 0}), "tstart must be 0");
  settings->method = settings->method ? settings->method : METHOD_EXACT;
  if (!settings->has_seed && (settings->has_seed = json_is_integer(seed)))
    settings->seed = (uint64_t)json_integer_value(seed);
  divide_step(circuit, json_object_get(run, "dt"), settings);
  return json_model_time(circuit->document, json_object_get(run, "tstop"), "tstop",
                         &settings->duration, error) &&
         json_model_time(circuit->document, json_object_get(run, "dt"), "dt", &settings->dt, error);
}

static bool draft_each(Circuit *circuit, const char *key,
                       bool (*draft)(Circuit *, const json_t *, GError **), GError **error) {
  const json_t *entries = json_object_get(json_object_get(circuit->circuit.root, "networks"), key);
  for (size_t i = 0; i < json_array_size(entries); i++) {
    const json_t *entry = json_array_get(entries, i);
    if (!json_is_false(json_object_get(entry, "enabled")) && !draft(circuit, entry, error))
      return false;
  }
  return true;
}

static bool probe_nodes(Circuit *circuit, const json_t *set, const Nodes *nodes,
                        const char *variable, Report *report, GError **error) {
  bool *chosen = circuit_array(circuit, nodes->roster.count, sizeof *chosen, error);
  if (!chosen || !node_set_choose(circuit, set, nodes, chosen, error))
    return false;
  for (size_t i = 0; i < nodes->roster.count; i++) {
    const Part *part = nodes->part_of[i];
    if (!chosen[i] || part->template->weight_unit == 0)
      continue;
    g_autofree char *path = g_strdup_printf("%s[%u]/%s", part->id, nodes->position_of[i], variable);
    uint32_t trace = 0;
    if (!probe_trace(circuit->document->probes, path, (Position){circuit->simulation.path, 0},
                     &trace, error))
      return false;
    g_array_append_val(report->traces, trace);
  }
  return true;
}

static uint32_t rows_in(const Recording *recording, const json_t *milliseconds, uint32_t usual) {
  const double rows = json_number_value(milliseconds) / 1000 / recording->dt / recording->interval;
  return milliseconds ? (uint32_t)CLAMP(rint(rows), 0, INT32_MAX) : usual;
}

static bool add_report(Circuit *circuit, const char *name, const json_t *spec, GError **error) {
  Graph *graph = circuit->document->graph;
  Recording *recording = &graph->recording;
  const char *file = json_text_of(spec, "file_name"), *module = json_text_of(spec, "module");
  const json_t *variables = json_object_get(spec, "variable_name");
  const char *variable =
      json_string_value(json_array_size(variables) == 1 ? json_array_get(variables, 0) : variables);
  if (!variable || (module && !has_word("membrane_report multimeter_report", module)))
    return FAIL_UNSUPPORTED(error, ((Position){circuit->simulation.path, 0}),
                            "the report '%s' must sample one variable of cells", name);
  g_autofree char *base = g_path_get_basename(file ? file : name);
  Report *report = report_add(graph->arena, recording, base);
  report->first_row = rows_in(recording, json_object_get(spec, "start_time"), 0);
  report->end_row =
      MIN(rows_in(recording, json_object_get(spec, "end_time"), UINT32_MAX), report->end_row);
  report->every = MAX(rows_in(recording, json_object_get(spec, "dt"), 1), 1);
  FOR_EACH (const Nodes, nodes, circuit->populations)
    if (!probe_nodes(circuit, json_object_get(spec, "cells"), nodes,
                     has_word("V_m m", variable) ? "v" : variable, report, error))
      return false;
  return true;
}

static bool add_outputs(Circuit *circuit, GError **error) {
  Graph *graph = circuit->document->graph;
  Recording *recording = &graph->recording;
  const json_t *output = json_object_get(circuit->simulation.root, "output");
  const char *folder = json_text_of(output, "output_dir"),
             *spikes = json_text_of(output, "spikes_file");
  g_autofree char *base = g_path_get_basename(spikes ? spikes : "spikes");
  report_add(graph->arena, recording, base)->has_spikes = true;
  EACH_MEMBER (name, spec, json_object_get(circuit->simulation.root, "reports"))
    if (!json_is_false(json_object_get(spec, "enabled")) && !add_report(circuit, name, spec, error))
      return false;
  FOR_EACH (TrainSet, set, recording->train_sets)
    FOR_EACH (const Nodes, nodes, circuit->populations)
      FOR_EACH (const Part, part, nodes->parts)
        set->is_input |= part->template->weight_unit == 0 && g_str_equal(part->id, set->population);
  if (folder && !(folder = config_path(circuit, &circuit->simulation, folder, error)))
    return false;
  const char *objection = folder ? reports_objection(recording, &graph->sources, folder) : nullptr;
  if (objection && !recording->is_open)
    graph_notice(graph, (Position){circuit->simulation.path, 0},
                 "the reports do not go to %s, as %s", folder, objection);
  recording->report_folder = objection ? nullptr : folder;
  return true;
}

bool sonata_read(Document *document, Settings *settings, json_t *root, GError **error) {
  g_autoptr(Arena) arena = arena_new();
  Circuit circuit = {document, arena, draft_network(document, nullptr, error),
                     .parameter_files = arena_map(arena)};
  return circuit.network && read_configs(&circuit, (Config){document->path, root}, error) &&
         draft_text(document, nullptr, "<built-in>/SONATA", synapses, error) &&
         draft_each(&circuit, "nodes", nodes_draft, error) && read_run(&circuit, settings, error) &&
         draft_each(&circuit, "edges", edges_draft, error) && inputs_draft(&circuit, error) &&
         neuroml_build(document, error) && nodes_set_parameters(&circuit, error) &&
         inputs_give_spikes(&circuit, error) && add_outputs(&circuit, error);
}
