/* What a simulation tells about itself and its results. An index out of range gives 0 or "". */
#include "bindings/c/internal.h"
#include "neuroml/probes.h"

static const void *item_at(const List *list, size_t index) {
  return index < list->count ? list->items[index] : nullptr;
}

size_t clsnn_notice_count(const clsnn_simulation *simulation) {
  return simulation->graph->notices.count;
}

const char *clsnn_notice(const clsnn_simulation *simulation, size_t index) {
  const char *notice = item_at(&simulation->graph->notices, index);
  return notice ? notice : "";
}

void clsnn_list_paths(const clsnn_simulation *simulation, clsnn_path_visitor visit, void *user) {
  probes_list(simulation->document, visit, user);
}

double clsnn_get_number(const clsnn_simulation *simulation, clsnn_number which) {
  if (which == CLSNN_FIRST_ROW_TIME && simulation->memory)
    return (double)simulation->memory->first_row * simulation->numbers[CLSNN_RECORD_INTERVAL];
  return (size_t)which < G_N_ELEMENTS(simulation->numbers) ? simulation->numbers[which] : 0;
}

const char *clsnn_get_text(const clsnn_simulation *simulation, clsnn_text which) {
  const Program *program = simulation->build.program;
  switch (which) {
  case CLSNN_DEVICE: return simulation->device ? simulation->device->name : "";
  case CLSNN_PRECISION: return !program ? "" : program->single_precision ? "single" : "double";
  case CLSNN_METHOD: return simulation->graph->method;
  case CLSNN_SEED: return simulation->seed;
  default: return "";
  }
}

size_t clsnn_population_count(const clsnn_simulation *simulation) {
  return simulation->populations.count;
}

const char *clsnn_population_id(const clsnn_simulation *simulation, size_t population) {
  const PopulationResult *result = item_at(&simulation->populations, population);
  return result ? result->group->name : "";
}

size_t clsnn_population_size(const clsnn_simulation *simulation, size_t population) {
  const PopulationResult *result = item_at(&simulation->populations, population);
  return result ? result->group->count : 0;
}

static size_t first_train(const clsnn_simulation *simulation, const TrainSet *trains,
                          size_t variant) {
  const Recording *recording = &simulation->graph->recording;
  return trains->first_train + variant * (recording->train_count / recording->variants);
}

double clsnn_population_rate(const clsnn_simulation *simulation, size_t population) {
  const PopulationResult *result = item_at(&simulation->populations, population);
  const uint32_t variants = simulation->graph->recording.variants;
  uint64_t spikes = 0;
  for (uint32_t variant = 0; result && result->trains && variant < variants; variant++)
    for (uint32_t i = 0; i < result->trains->count; i++)
      spikes += simulation->spikes[first_train(simulation, result->trains, variant) + i];
  return spikes == 0
             ? 0
             : (double)spikes / result->group->count / variants /
                   (simulation->numbers[CLSNN_TIME] - simulation->numbers[CLSNN_START_TIME]);
}

const uint32_t *clsnn_population_ids(const clsnn_simulation *simulation, size_t population) {
  const PopulationResult *result = item_at(&simulation->populations, population);
  return result ? result->group->ids : nullptr;
}

const char *clsnn_swept_path(const clsnn_simulation *simulation, size_t index,
                             const double **values) {
  const Swept *swept = item_at(&simulation->graph->recording.swept, index);
  *values = swept ? swept->values : nullptr;
  return swept ? swept->path : "";
}

const uint64_t *clsnn_variant_seeds(const clsnn_simulation *simulation) {
  return simulation->graph->recording.seeds;
}

size_t clsnn_trace_count(const clsnn_simulation *simulation) {
  return simulation->graph->recording.traces.count;
}

const char *clsnn_trace_path(const clsnn_simulation *simulation, size_t trace) {
  const Trace *found = item_at(&simulation->graph->recording.traces, trace);
  return found ? found->path : "";
}

size_t clsnn_trace_values(const clsnn_simulation *simulation, const double **values) {
  *values = simulation->memory ? simulation->memory->values : nullptr;
  return *values ? simulation->memory->rows : 0;
}

const size_t *clsnn_spike_starts(const clsnn_simulation *simulation, size_t population,
                                 size_t variant, const double **times) {
  const PopulationResult *result = item_at(&simulation->populations, population);
  const MemorySink *memory = simulation->memory;
  const bool has = memory && memory->times && result && result->trains &&
                   variant < simulation->graph->recording.variants;
  *times = has ? memory->times : nullptr;
  return has ? memory->train_start + first_train(simulation, result->trains, variant) : nullptr;
}

size_t clsnn_spike_times(const clsnn_simulation *simulation, size_t population, size_t cell,
                         const double **times) {
  const size_t size = clsnn_population_size(simulation, population);
  const size_t *starts =
      size ? clsnn_spike_starts(simulation, population, cell / size, times) : nullptr;
  if (!starts)
    return 0;
  *times += starts[cell % size];
  return starts[cell % size + 1] - starts[cell % size];
}

clsnn_results *clsnn_results_keep(const clsnn_simulation *simulation) {
  return (clsnn_results *)memory_sink_hold(simulation->memory);
}

void clsnn_results_free(clsnn_results *results) {
  memory_sink_release((MemorySink *)results);
}
