/* What a simulation tells about itself and its results. An index out of range gives 0 or "". */
#include "bindings/c/internal.h"
#include "neuroml/probes.h"

static const void *item_at(const List *list, size_t index) {
  return index < list->count ? list->items[index] : NULL;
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
  return (size_t)which < G_N_ELEMENTS(simulation->numbers) ? simulation->numbers[which] : 0;
}

const char *clsnn_get_text(const clsnn_simulation *simulation, clsnn_text which) {
  const Program *program = simulation->program;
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

double clsnn_population_rate(const clsnn_simulation *simulation, size_t population) {
  const PopulationResult *result = item_at(&simulation->populations, population);
  if (!result || result->spikes == 0)
    return 0;
  return (double)result->spikes / result->group->count / simulation->numbers[CLSNN_DURATION];
}

size_t clsnn_trace_count(const clsnn_simulation *simulation) {
  return simulation->graph->recording.traces.count;
}

const char *clsnn_trace_path(const clsnn_simulation *simulation, size_t trace) {
  const Trace *found = item_at(&simulation->graph->recording.traces, trace);
  return found ? found->path : "";
}

size_t clsnn_trace_values(const clsnn_simulation *simulation, const double **values) {
  *values = simulation->memory ? simulation->memory->values : NULL;
  return *values ? recording_rows(&simulation->graph->recording) : 0;
}

size_t clsnn_spike_times(const clsnn_simulation *simulation, size_t population, size_t cell,
                         const double **times) {
  const PopulationResult *result = item_at(&simulation->populations, population);
  *times = NULL;
  if (!simulation->memory || !result || !result->trains || cell >= result->trains->count)
    return 0;
  const size_t *start = simulation->memory->train_start + result->trains->first_train + cell;
  *times = simulation->memory->times + start[0];
  return start[1] - start[0];
}
