/* Steps a simulation, and hands its recordings to files or to memory. */
#include "bindings/c/internal.h"
#include "io/nwb/nwb.h"
#include "io/sonata/reports.h"
#include "io/text/text.h"

#include <math.h>
#include <string.h>

typedef struct {
  clsnn_simulation *simulation;
  clsnn_progress progress;
  void *user;
  uint32_t first, until;
  Stepping stepping;
} Run;

static bool add_file(clsnn_simulation *simulation, Sink *sink) {
  if (sink)
    simulation->files[simulation->file_count++] = sink;
  return sink != NULL;
}

void close_files(clsnn_simulation *simulation) {
  for (size_t i = 0; i < simulation->file_count; i++)
    simulation->files[i]->free(simulation->files[i]);
  simulation->file_count = 0;
}

/* Where neither the user nor the model says, it lies beside the NWB file. */
static char *report_folder(const clsnn_simulation *simulation) {
  const char *given = simulation->options.sonata_output, *output = simulation->options.output;
  given = given ? given : simulation->graph->recording.report_folder;
  const int stem =
      (int)strlen(output) - (g_str_has_suffix(output, ".nwb") ? (int)strlen(".nwb") : 0);
  return given ? g_strdup(given) : g_strdup_printf("%.*s.sonata", stem, output);
}

static bool open_files(clsnn_simulation *simulation, GError **error) {
  const Graph *graph = simulation->graph;
  const Recording *recording = &graph->recording;
  const clsnn_options *options = &simulation->options;
  const Provenance provenance = {&graph->sources,
                                 clsnn_version(),
                                 simulation->device->name,
                                 graph->method,
                                 simulation->build.program->single_precision,
                                 graph->seed,
                                 simulation->metadata};
  g_autofree char *folder = report_folder(simulation);
  return add_file(simulation, text_sink_new(recording, &graph->sources, options->output, error)) &&
         add_file(simulation, sonata_sink_new(recording, folder, error)) &&
         add_file(simulation, nwb_sink_new(options->output, recording, &provenance, error));
}

static bool list_matrices(clsnn_simulation *simulation, GError **error) {
  FOR_EACH (Feed, matrix, simulation->graph->recording.matrices)
    if (!session_list(simulation, matrix, error))
      return false;
  return true;
}

static bool commit_files(clsnn_simulation *simulation, GError **error) {
  Sink **files = simulation->files;
  for (size_t i = 0; i < simulation->file_count; i++)
    if (!files[i]->finish(files[i], error))
      return false;
  for (size_t i = simulation->file_count; i-- > 0;)
    if (!files[i]->commit(files[i], error))
      return false;
  return true;
}

static bool consume(const Chunk *chunk, void *user, GError **error) {
  Run *run = user;
  clsnn_simulation *simulation = run->simulation;
  Sink *memory = (Sink *)simulation->memory;
  for (size_t i = 0; i < chunk->spike_count; i++)
    simulation->spikes[chunk->spikes[i].train]++;
  simulation->numbers[CLSNN_SPIKES] += (double)chunk->spike_count;
  for (size_t i = 0; i < simulation->file_count; i++)
    if (!simulation->files[i]->write(simulation->files[i], chunk, error))
      return false;
  if (memory && !memory->write(memory, chunk, error))
    return false;
  const double fraction = (double)(chunk->step - run->first) / MAX(run->until - run->first, 1);
  if (run->progress && !run->stepping.is_stopping)
    run->stepping.is_stopping = run->progress(fraction, run->user) != 0;
  return true;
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

static bool open_sinks(Run *run, GError **error) {
  clsnn_simulation *simulation = run->simulation;
  gint64 since = g_get_monotonic_time();
  if (!simulation->options.output) {
    memory_sink_release(simulation->memory);
    simulation->memory =
        memory_sink_new(&simulation->graph->recording, run->first, run->until, error);
    return simulation->memory != NULL;
  }
  const bool ok = run->first > 0 || open_files(simulation, error);
  simulation_lap(simulation, CLSNN_WRITE_SECONDS, &since);
  return ok;
}

static bool step(Run *run, GError **error) {
  clsnn_simulation *simulation = run->simulation;
  const Recording *recording = &simulation->graph->recording;
  Stepping *stepping = &run->stepping;
  *stepping = (Stepping){run->until,
                         recording->is_open ? NONE : recording->steps,
                         recording->weight_interval,
                         &simulation->build.pace,
                         recording->traces.count,
                         consume,
                         run,
                         .gives_start = run->first == 0};
  gint64 since = g_get_monotonic_time();
  simulation->reals = REALS_OLDER;
  if (!stepper_run(&simulation->build.engine, stepping, error))
    return !*error && fail_not_finite(simulation->graph, stepping, error);
  simulation->step = stepping->until;
  simulation->numbers[CLSNN_TIME] = simulation->step * recording->dt;
  simulation_lap(simulation, CLSNN_RUN_SECONDS, &since);
  simulation->numbers[CLSNN_RUN_SECONDS] -= (double)stepping->idle_time / G_USEC_PER_SEC;
  simulation->numbers[CLSNN_WRITE_SECONDS] += (double)stepping->idle_time / G_USEC_PER_SEC;
  return true;
}

/* Files are whole or absent, so a run to them cannot go on after it is cancelled. */
static bool close_sinks(Run *run, GError **error) {
  clsnn_simulation *simulation = run->simulation;
  const bool is_cancelled = run->stepping.is_stopping;
  gint64 since = g_get_monotonic_time();
  bool ok = true;
  if (simulation->memory)
    ok = simulation->memory->sink.finish(&simulation->memory->sink, error);
  else if (is_cancelled || simulation->step == simulation->graph->recording.steps) {
    ok = is_cancelled || (list_matrices(simulation, error) && commit_files(simulation, error));
    close_files(simulation);
    simulation->is_spent = true;
  }
  simulation_lap(simulation, CLSNN_WRITE_SECONDS, &since);
  return ok && (!is_cancelled || FAIL(error, ERROR_CANCELLED, "the run was cancelled"));
}

static bool run_until(Run *run, GError **error) {
  clsnn_simulation *simulation = run->simulation;
  const Recording *recording = &simulation->graph->recording;
  const bool is_last = !recording->is_open && run->until == recording->steps;
  if (!session_check(simulation, error) || !session_plan(simulation, error))
    return false;
  if (run->first == 0)
    close_files(simulation);
  if (!open_sinks(run, error) || !session_send(simulation, is_last, error))
    return false;
  if (step(run, error))
    return close_sinks(run, error);
  close_files(simulation);
  g_clear_pointer(&simulation->memory, memory_sink_release);
  simulation->is_spent = true;
  return false;
}

clsnn_status clsnn_advance(clsnn_simulation *simulation, double seconds, clsnn_progress progress,
                           void *user, clsnn_error **error) {
  const Recording *recording = &simulation->graph->recording;
  const double until = simulation->step + rint(seconds / recording->dt);
  GError *failure = NULL;
  if (!(seconds >= 0 && until <= INT32_MAX))
    error_set(&failure, ERROR_ARGUMENT, NOWHERE, "a run must end within %d steps, and not go back",
              INT32_MAX);
  else if (!recording->is_open && until > recording->steps)
    error_set(&failure, ERROR_ARGUMENT, NOWHERE, "a run to a file cannot pass its duration");
  else
    run_until(&(Run){simulation, progress, user, simulation->step, .until = (uint32_t)until},
              &failure);
  return report(failure, error);
}

clsnn_status clsnn_run(clsnn_simulation *simulation, clsnn_progress progress, void *user,
                       clsnn_error **error) {
  const Recording *recording = &simulation->graph->recording;
  GError *failure = NULL;
  if (simulation->step > 0 && simulation->step >= recording->steps)
    error_set(&failure, ERROR_ARGUMENT, NOWHERE,
              "the simulation has been run; reset it, or advance it further");
  else
    run_until(&(Run){simulation, progress, user, simulation->step, .until = recording->steps},
              &failure);
  return report(failure, error);
}
