/* Steps a simulation, and hands its recordings to files or to memory. */
#include "bindings/c/internal.h"
#include "io/checkpoint/checkpoint.h"
#include "io/files/path.h"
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
  GError *unsaved; /* why a checkpoint failed, which stops the run but spares its recordings */
} Run;

static bool add_file(clsnn_simulation *simulation, Sink *sink) {
  if (sink)
    simulation->files[simulation->file_count++] = sink;
  return sink != nullptr;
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
                                 .metadata = simulation->metadata};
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

static bool check_checkpoint(const clsnn_options *options, GError **error) {
  g_autofree char *checkpoint = path_resolve(options->checkpoint);
  g_autofree char *output = options->output ? path_resolve(options->output) : nullptr;
  if (output && g_strcmp0(checkpoint, output) == 0)
    return FAIL(error, ERROR_ARGUMENT, "the checkpoint and the output are both '%s'", output);
  return checkpoint_check_path(options->checkpoint, error);
}

static bool open_sinks(Run *run, GError **error) {
  clsnn_simulation *simulation = run->simulation;
  gint64 since = g_get_monotonic_time();
  const bool writes = simulation->ranks.own == 0;
  if (writes && simulation->options.checkpoint && !check_checkpoint(&simulation->options, error))
    return false;
  if (!simulation->options.output) {
    memory_sink_release(simulation->memory);
    simulation->memory =
        memory_sink_new(&simulation->graph->recording, run->first, run->until, error);
    return simulation->memory != nullptr;
  }
  const bool ok = !writes || run->first > simulation->graph->recording.first_step ||
                  open_files(simulation, error);
  simulation_lap(simulation, CLSNN_WRITE_SECONDS, &since);
  return ok;
}

static bool step(Run *run, uint32_t until, GError **error) {
  clsnn_simulation *simulation = run->simulation;
  const Recording *recording = &simulation->graph->recording;
  Stepping *stepping = &run->stepping;
  *stepping = (Stepping){until,
                         recording->is_open ? NONE : recording->steps,
                         recording->weight_interval,
                         &simulation->build.pace,
                         recording->traces.count,
                         consume,
                         run,
                         .gives_start = simulation->step == 0,
                         .is_stopping = stepping->is_stopping,
                         .ranks = &simulation->ranks,
                         .gives_all = !simulation->options.output};
  gint64 since = g_get_monotonic_time();
  simulation->reals = REALS_OLDER;
  if (!stepper_run(&simulation->build.engine, stepping, error))
    return !*error && fail_not_finite(simulation->graph, stepping, error);
  simulation->step = stepping->until;
  simulation->numbers[CLSNN_TIME] = simulation->step * recording->dt;
  simulation_lap(simulation, CLSNN_RUN_SECONDS, &since);
  simulation->numbers[CLSNN_EXCHANGES] += (double)stepping->relays;
  simulation->numbers[CLSNN_EXCHANGE_SECONDS] += (double)stepping->relay_time / G_USEC_PER_SEC;
  simulation->numbers[CLSNN_RUN_SECONDS] -= (double)stepping->idle_time / G_USEC_PER_SEC;
  simulation->numbers[CLSNN_WRITE_SECONDS] += (double)stepping->idle_time / G_USEC_PER_SEC;
  return true;
}

/* Pauses for each checkpoint on the way. */
static bool step_and_save(Run *run, GError **error) {
  clsnn_simulation *simulation = run->simulation;
  const uint32_t interval = simulation->checkpoint_interval;
  const uint32_t steps = simulation->graph->recording.steps;
  Stepping *stepping = &run->stepping;
  do {
    const uint64_t due = interval ? (simulation->step / interval + (uint64_t)1) * interval : NONE;
    if (!step(run, (uint32_t)MIN(due, run->until), error))
      return false;
    const bool is_due = simulation->step == due || simulation->step == steps;
    if (simulation->options.checkpoint && !run->unsaved && (is_due || stepping->has_stopped)) {
      simulation_save(simulation, simulation->options.checkpoint, &run->unsaved);
      ranks_conclude(&simulation->ranks, &run->unsaved);
      stepping->is_stopping |= run->unsaved != nullptr;
    }
  } while (simulation->step < run->until && !stepping->has_stopped);
  return true;
}

/* Only the NWB file, which is the last, can say that it is incomplete. */
static bool salvage_files(Run *run, GError **error) {
  clsnn_simulation *simulation = run->simulation;
  g_autofree char *name =
      nwb_sink_salvage(simulation->files[simulation->file_count - 1], simulation->step, error);
  return name && FAIL(error, run->unsaved ? run->unsaved->code : ERROR_CANCELLED,
                      "%s%sthe run was stopped at %.9g s, and what it recorded is in '%s'",
                      run->unsaved ? run->unsaved->message : "", run->unsaved ? "; " : "",
                      simulation->numbers[CLSNN_TIME], name);
}

/* Files are closed at a stop, so a run to them cannot go on after that. */
static bool close_sinks(Run *run, GError **error) {
  clsnn_simulation *simulation = run->simulation;
  const bool is_whole = simulation->step == simulation->graph->recording.steps;
  gint64 since = g_get_monotonic_time();
  bool ok = true;
  if (simulation->memory)
    ok = simulation->memory->sink.finish(&simulation->memory->sink, error);
  else if (is_whole || run->stepping.has_stopped) {
    ok = list_matrices(simulation, error) &&
         (is_whole || simulation->file_count == 0 ? commit_files(simulation, error)
                                                  : salvage_files(run, error));
    close_files(simulation);
    simulation->is_spent = true;
  }
  simulation_lap(simulation, CLSNN_WRITE_SECONDS, &since);
  return error_pass(error, g_steal_pointer(&run->unsaved)) && ok &&
         (!simulation->memory || !run->stepping.is_stopping ||
          FAIL(error, ERROR_CANCELLED, "the run was cancelled"));
}

static bool run_until(Run *run, GError **error) {
  clsnn_simulation *simulation = run->simulation;
  const Recording *recording = &simulation->graph->recording;
  const bool is_last =
      !recording->is_open && run->until == recording->steps && !simulation->options.checkpoint;
  if (!session_check(simulation, error) || !session_plan(simulation, error))
    return false;
  if (run->first == recording->first_step)
    close_files(simulation);
  if (!open_sinks(run, error) || !ranks_meet(&simulation->ranks, error) ||
      !session_send(simulation, is_last, error))
    return false;
  if (step_and_save(run, error))
    return close_sinks(run, error);
  g_clear_error(&run->unsaved);
  close_files(simulation);
  g_clear_pointer(&simulation->memory, memory_sink_release);
  simulation->is_spent = true;
  return false;
}

clsnn_status clsnn_advance(clsnn_simulation *simulation, double seconds, clsnn_progress progress,
                           void *user, clsnn_error **error) {
  const Recording *recording = &simulation->graph->recording;
  const double until = simulation->step + rint(seconds / recording->dt);
  GError *failure = nullptr;
  if (!(seconds >= 0 && until <= INT32_MAX))
    error_set(&failure, ERROR_ARGUMENT, NOWHERE, "a run must end within %d steps, and not go back",
              INT32_MAX);
  else if (!recording->is_open && until > recording->steps)
    error_set(&failure, ERROR_ARGUMENT, NOWHERE, "a run to a file cannot pass its duration");
  else
    run_until(&(Run){simulation, progress, user, simulation->step, .until = (uint32_t)until},
              &failure);
  return conclude(simulation, failure, error);
}

clsnn_status clsnn_run(clsnn_simulation *simulation, clsnn_progress progress, void *user,
                       clsnn_error **error) {
  const Recording *recording = &simulation->graph->recording;
  GError *failure = nullptr;
  if (recording->first_step > 0 && recording->first_step >= recording->steps)
    error_set(&failure, ERROR_ARGUMENT, NOWHERE,
              "the checkpoint is at %.9g s, so the duration, which counts from 0, must be longer",
              simulation->numbers[CLSNN_START_TIME]);
  else if (simulation->step > 0 && simulation->step >= recording->steps)
    error_set(&failure, ERROR_ARGUMENT, NOWHERE,
              "the simulation has been run; reset it, or advance it further");
  else
    run_until(&(Run){simulation, progress, user, simulation->step, .until = recording->steps},
              &failure);
  return conclude(simulation, failure, error);
}
