/* Loads a model, and plans it for the device that suits it best. */
#include "bindings/c/internal.h"
#include "neuroml/simulation.h"

#include <math.h>

void simulation_lap(clsnn_simulation *simulation, clsnn_number which, gint64 *since) {
  const gint64 now = g_get_monotonic_time();
  simulation->numbers[which] += (double)(now - *since) / G_USEC_PER_SEC;
  *since = now;
}

static void summarise(clsnn_simulation *simulation) {
  const Graph *graph = simulation->graph;
  const Recording *recording = &graph->recording;
  g_autoptr(GHashTable) first_sets = g_hash_table_new(NULL, NULL);
  FOR_EACH (TrainSet, set, recording->train_sets)
    if (!g_hash_table_contains(first_sets, set->group))
      g_hash_table_insert(first_sets, (void *)set->group, set);
  FOR_EACH (const Group, group, graph->groups) {
    const PopulationResult population = {group, g_hash_table_lookup(first_sets, group), 0};
    if (!group->host && !group->is_scenery)
      list_add(graph->arena, &simulation->populations,
               arena_copy(graph->arena, &population, sizeof population));
  }
  double *numbers = simulation->numbers;
  numbers[CLSNN_DURATION] = recording->steps * recording->dt;
  numbers[CLSNN_DT] = recording->dt;
  numbers[CLSNN_RECORD_INTERVAL] = recording->interval * recording->dt;
  numbers[CLSNN_CELLS] = (double)graph_cell_count(graph);
  numbers[CLSNN_COMPARTMENTS] = (double)graph_compartment_count(graph);
  numbers[CLSNN_SYNAPSES] = (double)graph->synapse_count;
  simulation->seed = arena_printf(graph->arena, "%" G_GUINT64_FORMAT, graph->seed);
}

clsnn_status clsnn_load(clsnn_simulation **result, const char *path, const clsnn_options *options,
                        clsnn_error **error) {
  gint64 since = g_get_monotonic_time();
  GError *failure = NULL;
  Graph *graph = graph_new();
  clsnn_simulation *simulation = *result = ARENA_NEW(graph->arena, clsnn_simulation, 1);
  simulation->graph = graph;
  simulation->options = options_copy(graph->arena, options);
  simulation->document = neuroml_load(graph, path, &simulation->options.settings, &failure);
  if (failure) {
    g_clear_pointer(result, clsnn_free);
    return report(failure, error);
  }
  summarise(simulation);
  simulation_lap(simulation, CLSNN_LOAD_SECONDS, &since);
  return CLSNN_OK;
}

void clsnn_free(clsnn_simulation *simulation) {
  if (!simulation)
    return;
  if (simulation->memory)
    simulation->memory->sink.free(&simulation->memory->sink);
  codegen_free(simulation->plan);
  program_free(simulation->program);
  graph_free(simulation->graph);
}

static Target target_on(const clsnn_options *options, const Device *device) {
  return device_target(device, options->precision == PRECISION_SINGLE || !device->has_doubles,
                       options->tuning);
}

static bool is_wanted(const char *wanted, const Device *device, unsigned index) {
  guint64 number = 0;
  if (wanted && g_ascii_string_to_unsigned(wanted, 10, 0, 99, &number, NULL))
    return number == index;
  return !wanted || device_matches(device, wanted);
}

/* The fastest of those that the user allows, where double precision comes before speed. */
static const Device *choose_device(const clsnn_simulation *simulation, const List *devices,
                                   GError **error) {
  const clsnn_options *options = &simulation->options;
  const Device *best = NULL;
  double least = INFINITY;
  FOR_EACH (const Device, device, *devices) {
    if (!is_wanted(options->device, device, device_index))
      continue;
    double time = codegen_estimate(simulation->graph, target_on(options, device));
    if (!device->has_doubles && options->precision != PRECISION_SINGLE)
      time = G_MAXDOUBLE;
    if (time < least) {
      best = device;
      least = time;
    }
  }
  if (!best)
    error_set(error, ERROR_DEVICE, NOWHERE, "no OpenCL device matches '%s'", options->device);
  else if (!best->has_doubles && options->precision == PRECISION_DOUBLE)
    error_set(error, ERROR_DEVICE, NOWHERE, "%s has no double precision", best->name);
  else
    return best;
  return NULL;
}

bool simulation_plan(clsnn_simulation *simulation, GError **error) {
  if (simulation->program && simulation->program->source)
    return true;
  gint64 since = g_get_monotonic_time();
  List devices = {0};
  if (!devices_find(simulation->graph->arena, &devices, error) ||
      !(simulation->device = choose_device(simulation, &devices, error)))
    return false;
  program_free(simulation->program);
  simulation->program = g_new0(Program, 1);
  simulation->plan =
      codegen_plan(simulation->graph, target_on(&simulation->options, simulation->device),
                   simulation->program, error);
  simulation_lap(simulation, CLSNN_COMPILE_SECONDS, &since);
  return simulation->plan != NULL;
}

clsnn_status clsnn_kernel_source(clsnn_simulation *simulation, const char **source,
                                 clsnn_error **error) {
  GError *failure = NULL;
  *source = simulation_plan(simulation, &failure) ? simulation->program->source : NULL;
  return report(failure, error);
}
