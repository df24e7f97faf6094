/* Loads a model from a file or from memory. */
#include "bindings/c/internal.h"
#include "io/json/model.h"
#include "io/nwb/metadata.h"
#include "io/sonata/reports.h"
#include "neuroml/simulation.h"
#include "neuroml/units.h"

#include <math.h>

void simulation_lap(clsnn_simulation *simulation, clsnn_number which, gint64 *since) {
  const gint64 now = g_get_monotonic_time();
  simulation->numbers[which] += (double)(now - *since) / G_USEC_PER_SEC;
  *since = now;
}

static void list_populations(clsnn_simulation *simulation) {
  const Graph *graph = simulation->graph;
  g_autoptr(GHashTable) first_sets = g_hash_table_new(nullptr, nullptr);
  FOR_EACH (TrainSet, set, graph->recording.train_sets)
    if (!g_hash_table_contains(first_sets, set->group))
      g_hash_table_insert(first_sets, (void *)set->group, set);
  FOR_EACH (const Group, group, graph->groups) {
    const PopulationResult population = {group, g_hash_table_lookup(first_sets, group)};
    if (!group->host && !group->is_scenery)
      list_add(graph->arena, &simulation->populations,
               arena_copy(graph->arena, &population, sizeof population));
  }
}

static void summarise(clsnn_simulation *simulation) {
  const Graph *graph = simulation->graph;
  const Recording *recording = &graph->recording;
  double *numbers = simulation->numbers;
  numbers[CLSNN_DURATION] = recording->steps * recording->dt;
  numbers[CLSNN_DT] = recording->dt;
  numbers[CLSNN_RECORD_INTERVAL] = recording->interval * recording->dt;
  numbers[CLSNN_CELLS] = (double)graph_cell_count(graph);
  numbers[CLSNN_COMPARTMENTS] = (double)graph_compartment_count(graph);
  numbers[CLSNN_SYNAPSES] = (double)graph->synapse_count;
  numbers[CLSNN_RANKS] = MAX(simulation->ranks.count, 1);
  numbers[CLSNN_RANK_CORES] = ranks_are_several(&simulation->ranks) ? simulation->ranks.cores : 0;
  numbers[CLSNN_VARIANTS] = recording->variants;
  simulation->seed = arena_printf(graph->arena, "%" G_GUINT64_FORMAT, graph->seed);
}

static bool join_ranks(clsnn_simulation *simulation, GError **error) {
  const char *text = simulation->options.communicator;
  gint64 handle = 0;
  if (text && !g_ascii_string_to_signed(text, 10, INT_MIN, INT_MAX, &handle, nullptr))
    return FAIL(error, ERROR_ARGUMENT, "the communicator is '%s', not a number from MPI_Comm_c2f",
                text);
  return !text || ranks_join(&simulation->ranks, (int)handle, error);
}

clsnn_simulation *simulation_new(const char *name, const clsnn_options *options, GError **error) {
  Graph *graph = graph_new();
  Arena *arena = graph->arena;
  clsnn_simulation *simulation = ARENA_NEW(arena, clsnn_simulation, 1);
  *simulation = (clsnn_simulation){options_copy(arena, options), graph,
                                   .picks = arena_dictionary(arena), arena_dictionary(arena)};
  Settings *settings = &simulation->options.settings;
  settings->is_open = !simulation->options.output;
  if (join_ranks(simulation, error))
    simulation->document = document_new(graph, name, settings, error);
  ranks_conclude(&simulation->ranks, error);
  if (*error)
    g_clear_pointer(&simulation, clsnn_free);
  return simulation;
}

static bool plan_checkpoints(clsnn_simulation *simulation, GError **error) {
  const clsnn_options *options = &simulation->options;
  Recording *recording = &simulation->graph->recording;
  double interval = 0;
  recording->is_continued = options->checkpoint != nullptr;
  if (!options->checkpoint_interval)
    return true;
  if (!options->checkpoint)
    return FAIL(error, ERROR_ARGUMENT, "a checkpoint interval needs a checkpoint file");
  if (!quantity_parse(simulation->document, options->checkpoint_interval, MEASURE(DIMENSION_TIME),
                      "the checkpoint interval", NOWHERE, &interval, error))
    return false;
  simulation->checkpoint_interval = (uint32_t)CLAMP(rint(interval / recording->dt), 1, INT32_MAX);
  return interval > 0 || FAIL(error, ERROR_ARGUMENT, "the checkpoint interval must be positive");
}

bool simulation_finish(clsnn_simulation *simulation, GError **error) {
  Graph *graph = simulation->graph;
  if (!simulation->document->root && !neuroml_build(simulation->document, error))
    return false;
  const clsnn_options *options = &simulation->options;
  list_populations(simulation);
  if (options->sonata_output && graph->recording.reports.count == 0)
    reports_add_all(graph->arena, &graph->recording);
  if (!(simulation->metadata =
            metadata_read(graph->arena, options->metadata, &options->descriptions, error)) ||
      !simulation_vary(simulation, error))
    return false;
  summarise(simulation);
  simulation->spikes =
      graph_array(graph, graph->recording.train_count, sizeof(uint64_t), "cells", error);
  return simulation->spikes && plan_checkpoints(simulation, error);
}

clsnn_status simulation_hand_over(clsnn_simulation **simulation, gint64 since, GError *failure,
                                  clsnn_error **error) {
  clsnn_simulation *loaded = *simulation;
  if (!loaded)
    return report(failure, error);
  simulation_lap(loaded, CLSNN_LOAD_SECONDS, &since);
  if (!failure && loaded->options.resume)
    simulation_resume(loaded, loaded->options.resume, &failure);
  const clsnn_status status = conclude(loaded, failure, error);
  if (status != CLSNN_OK)
    g_clear_pointer(simulation, clsnn_free);
  return status;
}

static bool read_model(clsnn_simulation *simulation, const char *text, GError **error) {
  Document *document = simulation->document;
  if (text)
    return document_add_text(document, document->path, text, error);
  if (g_str_has_suffix(document->path, ".json"))
    return json_model_read(document, &simulation->options.settings, error);
  return document_add_file(document, document->path, error);
}

static clsnn_status load(clsnn_simulation **result, const char *name, const char *text,
                         const clsnn_options *options, clsnn_error **error) {
  gint64 since = g_get_monotonic_time();
  GError *failure = nullptr;
  *result = simulation_new(name, options, &failure);
  if (*result && read_model(*result, text, &failure))
    simulation_finish(*result, &failure);
  return simulation_hand_over(result, since, failure, error);
}

clsnn_status clsnn_load(clsnn_simulation **simulation, const char *path,
                        const clsnn_options *options, clsnn_error **error) {
  return load(simulation, path, nullptr, options, error);
}

clsnn_status clsnn_load_text(clsnn_simulation **simulation, const char *name, const char *text,
                             const clsnn_options *options, clsnn_error **error) {
  return load(simulation, name, text, options, error);
}

void clsnn_free(clsnn_simulation *simulation) {
  if (!simulation)
    return;
  close_files(simulation);
  memory_sink_release(simulation->memory);
  session_close(simulation);
  ranks_leave(&simulation->ranks);
  graph_free(simulation->graph);
}
