/* Runs a simulation, from the plan to the committed results. */
#include "bindings/c/internal.h"
#include "io/nwb/nwb.h"
#include "io/text/text.h"
#include "lib/runtime/stepper.h"
#include "lib/runtime/wiring.h"

typedef struct {
  clsnn_simulation *simulation;
  clsnn_progress progress;
  void *user;
  Engine engine;
  Sink *sinks[2];
  size_t sink_count;
  uint32_t *spikes; /* by train */
  gint64 since;
} Run;

static bool add_sink(Run *run, Sink *sink) {
  if (sink)
    run->sinks[run->sink_count++] = sink;
  return sink != NULL;
}

static bool open_sinks(Run *run, GError **error) {
  clsnn_simulation *simulation = run->simulation;
  const Graph *graph = simulation->graph;
  const Recording *recording = &graph->recording;
  const char *output = simulation->options.output;
  if (!output && recording->weight_sets.count > 0)
    return FAIL(error, ERROR_UNSUPPORTED,
                "weights are recorded only to a file, and no output is set");
  if (!output)
    return add_sink(run, (Sink *)memory_sink_new(recording, error));
  const Provenance provenance = {&graph->sources,
                                 clsnn_version(),
                                 simulation->device->name,
                                 graph->method,
                                 simulation->program->single_precision,
                                 graph->seed};
  return add_sink(run, text_sink_new(recording, &graph->sources, output, error)) &&
         add_sink(run, nwb_sink_new(output, recording, &provenance, error));
}

static bool consume(const Chunk *chunk, void *user, GError **error) {
  Run *run = user;
  for (size_t i = 0; i < chunk->spike_count; i++)
    run->spikes[chunk->spikes[i].train]++;
  for (size_t i = 0; i < run->sink_count; i++)
    if (!run->sinks[i]->write(run->sinks[i], chunk, error))
      return false;
  const double fraction = (double)chunk->step / MAX(run->simulation->graph->recording.steps, 1);
  return !run->progress || run->progress(fraction, run->user) == 0 ||
         FAIL(error, ERROR_CANCELLED, "the run was cancelled");
}

static bool fail_not_finite(const Graph *graph, const Stepping *stepping, GError **error) {
  const Recording *recording = &graph->recording;
  Fault fault = stepping->fault;
  if (fault.step == 0) {
    const Trace *trace = recording->traces.items[stepping->broken_trace];
    fault = (Fault){(uint32_t)stepping->broken_row * recording->interval,
                    trace->group->first_element + trace->element, trace->variable};
  }
  g_autofree char *path = graph_variable_path(graph, fault.element, fault.variable);
  return FAIL_AT(error, ERROR_NUMERIC, graph_group_of(graph, fault.element)->at,
                 "%s is not finite at t = %.9g ms%s", path, fault.step * recording->dt * 1e3,
                 fault.step > 1 ? "; a shorter step may help" : "");
}

/* An empty launch has the driver finish compiling, so that the cache gets the final code. */
static bool prepare(Run *run, GError **error) {
  clsnn_simulation *simulation = run->simulation;
  Engine *engine = &run->engine;
  if (!engine_open(engine, simulation->device, simulation->program, error))
    return false;
  simulation_lap(simulation, CLSNN_COMPILE_SECONDS, &run->since);
  if (!codegen_build(simulation->plan, error))
    return false;
  g_clear_pointer(&simulation->plan, codegen_free);
  if (!engine_load(engine, simulation->graph->recording.steps, error))
    return false;
  uint64_t synapses = simulation->program->listed_synapses;
  if (simulation->program->job_count > 0 && !wiring_run(engine, &synapses, error))
    return false;
  simulation->numbers[CLSNN_SYNAPSES] = (double)synapses;
  simulation->numbers[CLSNN_DEVICE_BYTES] = (double)engine->bytes;
  simulation_lap(simulation, CLSNN_BUILD_SECONDS, &run->since);
  if (!engine_start(engine, SCHEDULE_FREE, 0, 0, 0, error) || !engine_wait(engine, error))
    return false;
  cache_save(&engine->built);
  simulation_lap(simulation, CLSNN_COMPILE_SECONDS, &run->since);
  return true;
}

static bool step_all(Run *run, GError **error) {
  clsnn_simulation *simulation = run->simulation;
  const Recording *recording = &simulation->graph->recording;
  Stepping stepping = {recording->steps, recording->weight_interval, recording->traces.count,
                       consume, .user = run};
  if (!(run->spikes = try_alloc(recording->train_count, sizeof *run->spikes, "cells", error)))
    return false;
  if (!stepper_run(&run->engine, &stepping, error))
    return !*error && fail_not_finite(simulation->graph, &stepping, error);
  FOR_EACH (PopulationResult, population, simulation->populations)
    for (uint32_t i = 0; population->trains && i < population->trains->count; i++)
      population->spikes += run->spikes[population->trains->first_train + i];
  for (uint32_t i = 0; i < recording->train_count; i++)
    simulation->numbers[CLSNN_SPIKES] += run->spikes[i];
  simulation_lap(simulation, CLSNN_RUN_SECONDS, &run->since);
  simulation->numbers[CLSNN_RUN_SECONDS] -= (double)stepping.idle_time / G_USEC_PER_SEC;
  simulation->numbers[CLSNN_WRITE_SECONDS] += (double)stepping.idle_time / G_USEC_PER_SEC;
  return true;
}

static bool close_sinks(Run *run, GError **error) {
  for (size_t i = 0; i < run->sink_count; i++)
    if (!run->sinks[i]->finish(run->sinks[i], error))
      return false;
  for (size_t i = run->sink_count; i-- > 0;)
    if (!run->sinks[i]->commit(run->sinks[i], error))
      return false;
  if (!run->simulation->options.output)
    run->simulation->memory = (MemorySink *)run->sinks[--run->sink_count];
  return true;
}

static void run_stages(Run *run, GError **error) {
  clsnn_simulation *simulation = run->simulation;
  if (simulation->has_run) {
    error_set(error, ERROR_ARGUMENT, NOWHERE, "the simulation has been run; load it again");
    return;
  }
  if (!simulation_plan(simulation, error))
    return;
  simulation->has_run = true;
  run->since = g_get_monotonic_time();
  if (!open_sinks(run, error))
    return;
  simulation_lap(simulation, CLSNN_WRITE_SECONDS, &run->since);
  if (prepare(run, error) && step_all(run, error) && close_sinks(run, error))
    simulation_lap(simulation, CLSNN_WRITE_SECONDS, &run->since);
}

clsnn_status clsnn_run(clsnn_simulation *simulation, clsnn_progress progress, void *user,
                       clsnn_error **error) {
  GError *failure = NULL;
  Run run = {simulation, progress, .user = user};
  run_stages(&run, &failure);
  engine_close(&run.engine);
  for (size_t i = 0; i < run.sink_count; i++)
    run.sinks[i]->free(run.sinks[i]);
  g_free(run.spikes);
  return report(failure, error);
}
