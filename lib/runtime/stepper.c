#include "lib/runtime/stepper.h"

#include "lib/runtime/ranks/relay.h"

#include <math.h>
#include <string.h>

enum { MOST_PLAIN_LAUNCHES = 4096 };

typedef struct {
  uint32_t from, until, first_row, rows;
  int side;
  gint64 started;
} Batch;

typedef struct {
  Engine *engine;
  Stepping *stepping;
  Ranks *ranks;
  Relay *relay;     /* nullptr unless the program relays */
  uint32_t *logged; /* by owner, on the side that is being read */
  uint32_t longest_log, usual_log;
  Scratch *events, *spikes, raw, values, weights;
  bool has_weights;
  size_t spike_count;
  gint64 read_until,
      drained_until; /* when the latest recordings had arrived, and had been handed on */
} Stepper;

static bool enlarge(Scratch *scratch, size_t size, GError **error) {
  void *larger = g_try_realloc(scratch->data, size + size / 2 + 1);
  if (!larger)
    return FAIL(error, ERROR_MEMORY, "not enough memory for recordings (%zu bytes)", size);
  prefer_large_pages(larger, size + size / 2);
  *scratch = (Scratch){larger, size + size / 2};
  return true;
}

static inline bool reserve(Scratch *scratch, size_t size, GError **error) {
  return (scratch->data && size <= scratch->size) || enlarge(scratch, size, error);
}

/* Where the launch from `step` on must end. */
static uint32_t launch_end(const Stepper *stepper, const Batch *batch, uint32_t step) {
  const uint32_t window = stepper->engine->program->launch.window;
  return stepper->relay ? MIN(step + window, batch->until) : batch->until;
}

static bool launch(Stepper *stepper, const Batch *batch, uint32_t step, GError **error) {
  return engine_start(stepper->engine, stepper->stepping->pace->now.schedule,
                      launch_end(stepper, batch, step), batch->first_row, batch->side, error);
}

static bool start(Stepper *stepper, Batch *batch, GError **error) {
  batch->started = g_get_monotonic_time();
  return launch(stepper, batch, batch->from, error);
}

static uint32_t batch_end(const Stepper *stepper, uint32_t step) {
  const Launch *launch = &stepper->engine->program->launch;
  const uint32_t first_row = step / launch->interval + 1;
  uint64_t until = step + stepper->stepping->pace->now.steps;
  if (stepper->stepping->pace->now.schedule == SCHEDULE_PLAIN)
    until = MIN(until, step + (uint64_t)MOST_PLAIN_LAUNCHES * launch->window);
  until = MIN(until, ((uint64_t)first_row + stepper->engine->trace_rows) * launch->interval - 1);
  until = MIN(until, stepper->stepping->until);
  if (stepper->relay || launch->helpers) /* ranks meet, and helpers rest, only between batches */
    until = MIN(until, feeder_next_pause(stepper->engine->program, step + 1));
  if (!stepper->relay && stepper->engine->program->lockstep)
    until = MIN(until, (uint64_t)step + stepper->engine->program->lockstep);
  const uint64_t interval = stepper->stepping->weight_interval;
  if (interval > 0)
    until = MIN(until, (step / interval + 1) * interval);
  return (uint32_t)until;
}

/* Replaces `batch` by the next. It is the shortest that any rank wants, or empty if any `stops`. */
static bool plan_batch(Stepper *stepper, Batch *batch, bool stops, GError **error) {
  Stepping *stepping = stepper->stepping;
  const uint32_t step = batch->until, interval = stepper->engine->program->launch.interval;
  int64_t end = stops ? -1 : (int64_t)batch_end(stepper, step);
  if (!ranks_least(stepper->ranks, &end, error))
    return false;
  stepping->has_stopped = end < 0;
  stepping->until = stepping->has_stopped ? step : stepping->until;
  const uint32_t until = (uint32_t)MAX(end, step);
  *batch = (Batch){step,         until, step / interval + 1, until / interval - step / interval,
                   !batch->side, 0};
  return true;
}

static void note_logs(Stepper *stepper) {
  const Engine *engine = stepper->engine;
  stepper->longest_log = 0;
  for (uint32_t i = 0; i < engine->program->launch.owners; i++) {
    stepper->logged[i] = engine->progress[i].logged;
    stepper->longest_log = MAX(stepper->longest_log, stepper->logged[i]);
  }
}

static bool read_logs(Stepper *stepper, int side, GError **error) {
  const size_t count = (size_t)stepper->longest_log * stepper->engine->program->launch.owners;
  return reserve(stepper->events, count * sizeof(Event), error) &&
         engine_read_logs(stepper->engine, side, stepper->longest_log, stepper->events->data,
                          error);
}

static bool add_spikes(Stepper *stepper, GError **error) {
  const Program *program = stepper->engine->program;
  const uint32_t shift = program->launch.count_shift;
  for (uint32_t owner = 0; owner < program->launch.owners; owner++) {
    const Event *event =
        (const Event *)stepper->events->data + (size_t)owner * stepper->longest_log;
    for (uint32_t left = stepper->logged[owner]; left > 0; left--, event++) {
      const uint32_t train = program->trains[event->source & ((1U << shift) - 1)];
      const uint32_t count = train == NONE ? 0 : (event->source >> shift) + 1;
      if (!reserve(stepper->spikes, (stepper->spike_count + count) * sizeof(Spike), error))
        return false;
      for (uint32_t i = 0; i < count; i++)
        ((Spike *)stepper->spikes->data)[stepper->spike_count++] = (Spike){train, event->step};
    }
  }
  return true;
}

static bool check_alarms(Stepper *stepper, GError **error) {
  Engine *engine = stepper->engine;
  if (engine->alarms->has_burst)
    return FAIL(error, ERROR_UNSUPPORTED,
                "a cell fires more than %u times in one step, or %d if synapses learn from it",
                NONE >> engine->program->launch.count_shift, HISTORY_SIZE / 4);
  if (engine->alarms->has_wild_weight)
    return FAIL(error, ERROR_NUMERIC,
                "a plastic weight is not finite, or has grown over 4,000-fold");
  if (engine->alarms->has_fault)
    engine_read_fault(engine, &stepper->stepping->fault, error);
  return !engine->alarms->has_fault;
}

/* Owners stop early when a log is full, or when they are not running side by side. */
static bool finish(Stepper *stepper, const Batch *batch, GError **error) {
  Engine *engine = stepper->engine;
  for (;;) {
    if (!engine_wait(engine, error) || !check_alarms(stepper, error))
      return false;
    const gint64 needed_until = MAX(batch->started + engine_busy_time(engine), stepper->read_until);
    stepper->stepping->idle_time += MAX(stepper->drained_until - needed_until, 0);
    stepper->drained_until = 0;
    note_logs(stepper);
    if (engine_step(engine) == batch->until)
      return true;
    if (!engine->alarms->is_full && stepper->stepping->pace->now.schedule == SCHEDULE_RESIDENT)
      pace_stalled(stepper->stepping->pace);
    if (!read_logs(stepper, batch->side, error) || !add_spikes(stepper, error) ||
        !launch(stepper, batch, batch->from, error))
      return false;
  }
}

/* Returns how many events there are. */
static size_t fill_outbox(const Stepper *stepper, Event *outbox) {
  const Launch *launch = &stepper->engine->program->launch;
  size_t count = 0;
  for (uint32_t owner = 0; owner < launch->owners && launch->guest_size > 0; owner++) {
    memcpy(outbox + count,
           (const Event *)stepper->events->data + (size_t)owner * stepper->longest_log,
           stepper->logged[owner] * sizeof(Event));
    count += stepper->logged[owner];
  }
  return count;
}

/* Each wait for the device costs as much as a short epoch. So the logs are asked for beforehand, to
 * a length that has lately been enough. */
static bool end_epoch(Stepper *stepper, const Batch *batch, uint32_t step, GError **error) {
  Engine *engine = stepper->engine;
  const Launch *launch = &engine->program->launch;
  const uint32_t guess = MIN(stepper->usual_log * 2 + 16, launch->log_size);
  if (!reserve(stepper->events, (size_t)guess * launch->owners * sizeof(Event), error) ||
      !engine_ask_for_logs(engine, batch->side, guess, stepper->events->data, error) ||
      !relay_ask(stepper->relay, step, error) || !engine_wait(engine, error) ||
      !check_alarms(stepper, error))
    return false;
  note_logs(stepper);
  stepper->usual_log = MAX(stepper->longest_log, stepper->usual_log - stepper->usual_log / 16);
  if (stepper->longest_log > guess)
    return read_logs(stepper, batch->side, error);
  stepper->longest_log = guess;
  return true;
}

/* In place of finish, with a launch for each epoch. A rank that fails keeps up its side of the
 * exchange to the end of the batch, where the others hear of it. */
static bool finish_relayed(Stepper *stepper, const Batch *batch, GError **error) {
  Stepping *stepping = stepper->stepping;
  bool ok = ranks_meet(stepper->ranks, error);
  if (!ok)
    return false;
  for (uint32_t step = batch->from; step < batch->until; stepping->relays++) {
    step = launch_end(stepper, batch, step);
    const bool is_last = step == batch->until;
    ok = ok && end_epoch(stepper, batch, step, error);
    stepping->relay_time -= g_get_monotonic_time();
    Event *outbox = relay_outbox(stepper->relay);
    ok = relay_pass(stepper->relay, ok ? fill_outbox(stepper, outbox) : 0, is_last, !ok, error);
    stepping->relay_time += g_get_monotonic_time();
    ok = ok && (is_last || (launch(stepper, batch, step, error) && add_spikes(stepper, error)));
  }
  return ok;
}

static void adapt(Stepper *stepper, const Batch *batch, uint32_t steps) {
  const Launch *launch = &stepper->engine->program->launch;
  const double room = stepper->relay ? INFINITY
                      : stepper->spike_count > 0
                          ? 0.5
                          : launch->log_size / (4.0 * stepper->longest_log + 1);
  pace_note(stepper->stepping->pace, steps, (double)(g_get_monotonic_time() - batch->started),
            room);
}

static bool read_recordings(Stepper *stepper, const Batch *batch, GError **error) {
  const Program *program = stepper->engine->program;
  const size_t size =
      (size_t)batch->rows * program->launch.trace_width * program_real_size(program);
  return read_logs(stepper, batch->side, error) && reserve(&stepper->raw, size, error) &&
         engine_read_traces(stepper->engine, batch->side, batch->rows, stepper->raw.data, error);
}

static bool read_weights(Stepper *stepper, uint32_t step, GError **error) {
  const Stepping *stepping = stepper->stepping;
  const Program *program = stepper->engine->program;
  const size_t count = program->launch.taps;
  stepper->has_weights = count > 0 && stepping->last_step != NONE &&
                         (step == stepping->last_step || stepping->has_stopped ||
                          (stepping->weight_interval > 0 && step % stepping->weight_interval == 0));
  if (!stepper->has_weights)
    return true;
  if (!reserve(&stepper->weights, count * sizeof(double), error) ||
      !reserve(&stepper->raw, count * program_real_size(program), error) ||
      !engine_read_weights(stepper->engine, step, stepper->raw.data, error))
    return false;
  for (size_t i = 0; i < count; i++)
    ((double *)stepper->weights.data)[i] = program_real(program, stepper->raw.data, i);
  return ranks_add(stepper->ranks, stepper->weights.data, count, stepping->gives_all, error);
}

static bool pick_columns(Stepper *stepper, size_t rows, GError **error) {
  const Program *program = stepper->engine->program;
  const size_t count = stepper->stepping->trace_count;
  if (!reserve(&stepper->values, rows * count * sizeof(double), error))
    return false;
  double *value = stepper->values.data;
  for (size_t row = 0; row < rows && count > 0; row++) {
    const size_t first = row * program->launch.trace_width;
    for (size_t i = 0; i < count; i++)
      *value++ = program->columns[i] == NONE
                     ? 0
                     : program_real(program, stepper->raw.data, first + program->columns[i]);
  }
  return ranks_add(stepper->ranks, stepper->values.data, rows * count, stepper->stepping->gives_all,
                   error);
}

static bool gather_spikes(Stepper *stepper, GError **error) {
  const size_t own = stepper->spike_count;
  size_t first = 0;
  if (!ranks_place(stepper->ranks, &stepper->spike_count, &first, error) ||
      !reserve(stepper->spikes, stepper->spike_count * sizeof(Spike), error))
    return false;
  if (first > 0)
    memmove((Spike *)stepper->spikes->data + first, stepper->spikes->data, own * sizeof(Spike));
  return ranks_gather(stepper->ranks, stepper->spikes->data, error);
}

static bool hand_on(const Stepper *stepper, Chunk given, GError **error) {
  Stepping *stepping = stepper->stepping;
  Chunk *chunk = &given;
  chunk->is_last = stepping->has_stopped || chunk->step == stepping->last_step;
  chunk->weights = stepper->has_weights ? stepper->weights.data : nullptr;
  for (size_t i = 0; i < chunk->rows * stepping->trace_count; i++) {
    if (!isfinite(chunk->values[i])) {
      stepping->broken_trace = i % stepping->trace_count;
      stepping->broken_row = chunk->first_row + i / stepping->trace_count;
      return false;
    }
  }
  return stepping->consume(chunk, stepping->user, error);
}

static bool drain(Stepper *stepper, const Batch *batch, GError **error) {
  stepper->read_until = g_get_monotonic_time();
  if (!add_spikes(stepper, error) || !gather_spikes(stepper, error) ||
      !pick_columns(stepper, batch->rows, error))
    return false;
  Chunk chunk = {batch->first_row,      batch->rows,          stepper->values.data,
                 stepper->spikes->data, stepper->spike_count, .step = batch->until};
  stepper->spike_count = 0;
  const bool ok = hand_on(stepper, chunk, error);
  stepper->drained_until = g_get_monotonic_time();
  return ok;
}

/* On a CPU, reading needs one of the threads that the kernel takes, so it goes first. */
static bool run(Stepper *stepper, GError **error) {
  const bool reads_meanwhile = stepper->engine->device->is_gpu;
  Stepping *stepping = stepper->stepping;
  uint32_t step = engine_step(stepper->engine);
  Batch batch = {.until = step};
  if (!plan_batch(stepper, &batch, false, error) ||
      (step < stepping->until && !start(stepper, &batch, error)))
    return false;
  while (step < stepping->until) {
    if (!(stepper->relay ? finish_relayed : finish)(stepper, &batch, error))
      return false;
    adapt(stepper, &batch, batch.until - step);
    const Batch done = batch;
    step = done.until;
    if (!plan_batch(stepper, &batch, stepping->is_stopping, error) ||
        !read_weights(stepper, step, error) ||
        (!reads_meanwhile && !read_recordings(stepper, &done, error)) ||
        (step < stepping->until && !start(stepper, &batch, error)) ||
        (reads_meanwhile && !read_recordings(stepper, &done, error)) ||
        !drain(stepper, &done, error))
      return false;
  }
  stepping->idle_time += stepper->drained_until - stepper->read_until;
  return true;
}

bool stepper_run(Engine *engine, Stepping *stepping, GError **error) {
  const Program *program = engine->program;
  Stepper stepper = {engine,
                     stepping,
                     stepping->ranks ? stepping->ranks : &(Ranks){},
                     .logged = g_new0(uint32_t, program->launch.owners),
                     .events = &engine->events,
                     &engine->spikes};
  const Chunk start = {.rows = 1, .values = program->first_row};
  const bool ok = (!program->relays || (stepper.relay = relay_new(engine, stepper.ranks, error))) &&
                  (!stepping->gives_start ||
                   (read_weights(&stepper, 0, error) && hand_on(&stepper, start, error))) &&
                  run(&stepper, error);
  relay_free(stepper.relay);
  g_free(stepper.logged);
  g_free(stepper.raw.data);
  g_free(stepper.values.data);
  g_free(stepper.weights.data);
  return ok;
}
