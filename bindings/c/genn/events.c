/* Keeps the latest events of a GeNN model, and hands them out or writes them as NWB. */
#include "bindings/c/genn/genn.h"
#include "io/nwb/metadata.h"
#include "io/nwb/nwb.h"

#include <string.h>

/* Counted by hand, as GLib's own counted memory aborts where there is too little. */
static void release(void *stretch) {
  if (--((Stretch *)stretch)->users == 0)
    g_free(stretch);
}

bool log_add(EventLog *log, const Chunk *chunk, uint32_t kept_steps, GError **error) {
  log->last_step = chunk->step;
  log->first_step = chunk->step - MIN(kept_steps, chunk->step) + 1;
  while (log->stretches.head &&
         ((const Stretch *)log->stretches.head->data)->last_step < log->first_step)
    release(g_queue_pop_head(&log->stretches));
  if (chunk->spike_count == 0 || kept_steps == 0)
    return true;
  Stretch *stretch =
      try_alloc(1, sizeof(Stretch) + chunk->spike_count * sizeof(Spike), "spikes", error);
  if (!stretch)
    return false;
  *stretch = (Stretch){chunk->step, 1, chunk->spike_count};
  memcpy(stretch->spikes, chunk->spikes, chunk->spike_count * sizeof(Spike));
  g_queue_push_tail(&log->stretches, stretch);
  return true;
}

void log_clear(EventLog *log) {
  g_queue_clear_full(&log->stretches, release);
}

void log_visit(const EventLog *log, const Events *events, void (*visit)(uint32_t, uint32_t, void *),
               void *user) {
  for (const GList *link = events->is_logged ? log->stretches.head : nullptr; link;
       link = link->next) {
    const Stretch *stretch = link->data;
    for (const Spike *spike = stretch->spikes; spike < stretch->spikes + stretch->count; spike++)
      if (spike->train - events->first_train < events->trains && spike->step >= log->first_step)
        visit(spike->train - events->first_train, spike->step, user);
  }
}

void clsnn_genn_take_events(clsnn_genn *genn) {
  const uint32_t step = genn->session.step;
  log_clear(&genn->taken);
  genn->taken = (EventLog){G_QUEUE_INIT, step - MIN(genn->recorded_steps, step) + 1, step};
  for (const GList *link = genn->log.stretches.head; link; link = link->next) {
    ((Stretch *)link->data)->users++;
    g_queue_push_tail(&genn->taken.stretches, link->data);
  }
}

typedef struct {
  uint32_t *cells, *steps;
  uint32_t first_step;
  size_t count;
} Listing;

static void list_event(uint32_t cell, uint32_t step, void *user) {
  Listing *listing = user;
  if (listing->cells)
    listing->cells[listing->count] = cell;
  if (listing->steps)
    listing->steps[listing->count] = step - listing->first_step;
  listing->count++;
}

size_t clsnn_genn_events(const clsnn_genn *genn, const char *name, uint32_t *cells,
                         uint32_t *steps) {
  Listing listing = {cells, steps, genn->taken.first_step, 0};
  FOR_EACH (const Neurons, neurons, genn->model->populations)
    if (g_str_equal(neurons->spikes.name, name))
      log_visit(&genn->taken, &neurons->spikes, list_event, &listing);
  FOR_EACH (const Synapses, synapses, genn->model->synapses)
    for (int side = PRE; side <= POST; side++)
      if (g_str_equal(synapses->events[side].name, name))
        log_visit(&genn->taken, &synapses->events[side], list_event, &listing);
  return listing.count;
}

enum { SPIKES_AT_ONCE = 4096 };

typedef struct {
  Sink *sink;
  GError **error;
  uint32_t first_step, first_train, size, trains_in_a_batch;
  size_t count;
  Spike spikes[SPIKES_AT_ONCE];
} Writing;

static void flush(Writing *writing) {
  if (!*writing->error)
    writing->sink->write(writing->sink, &(Chunk){.spikes = writing->spikes, writing->count},
                         writing->error);
  writing->count = 0;
}

static void write_event(uint32_t cell, uint32_t step, void *user) {
  Writing *writing = user;
  writing->spikes[writing->count++] = (Spike){cell / writing->size * writing->trains_in_a_batch +
                                                  writing->first_train + cell % writing->size,
                                              step - writing->first_step};
  if (writing->count == SPIKES_AT_ONCE)
    flush(writing);
}

static bool is_recorded(const Neurons *neurons) {
  return flag_in(neurons->piece->json, "records_spikes");
}

/* Each batch is a variant. */
static Recording recording_of(const clsnn_genn *genn, Arena *arena) {
  const uint32_t batches = genn->model->batches;
  uint64_t *seeds = ARENA_NEW(arena, uint64_t, batches);
  Recording recording = {genn->model->dt * 1e-3, genn->taken.last_step + 1 - genn->taken.first_step,
                         1, .variants = batches, batches > 1 ? seeds : nullptr};
  for (uint32_t batch = 0; batch < batches; batch++) {
    seeds[batch] = genn->session.graph->seed;
    FOR_EACH (const Neurons, neurons, genn->model->populations) {
      const TrainSet set = {text_in(neurons->piece->json, "name"), recording.train_count,
                            .count = neurons->size};
      if (!is_recorded(neurons))
        continue;
      list_add(arena, &recording.train_sets, arena_copy(arena, &set, sizeof set));
      recording.train_count += set.count;
    }
  }
  return recording;
}

static bool write_nwb(const clsnn_genn *genn, const clsnn_options *options, GError **error) {
  g_autoptr(Arena) arena = arena_new();
  const Recording recording = recording_of(genn, arena);
  const Provenance provenance = {
      &(List){},
      clsnn_version(),
      clsnn_genn_device(genn),
      "the model's own",
      genn->model->single_precision,
      genn->session.graph->seed,
      .metadata = metadata_read(arena, options->metadata, &options->descriptions, error)};
  Writing *writing = ARENA_NEW(arena, Writing, 1);
  Sink *sink = writing->sink =
      provenance.metadata ? nwb_sink_new(options->output, &recording, &provenance, error) : nullptr;
  if (!sink)
    return false;
  writing->error = error;
  writing->first_step = genn->taken.first_step;
  writing->trains_in_a_batch = recording.train_count / recording.variants;
  FOR_EACH (const Neurons, neurons, genn->model->populations) {
    writing->size = is_recorded(neurons) ? neurons->size : 0;
    if (writing->size > 0)
      log_visit(&genn->taken, &neurons->spikes, write_event, writing);
    writing->first_train += writing->size;
  }
  flush(writing);
  const bool ok = !*error && sink->finish(sink, error) && sink->commit(sink, error);
  sink->free(sink);
  return ok;
}

clsnn_status clsnn_genn_write_nwb(const clsnn_genn *genn, const clsnn_options *options,
                                  clsnn_error **error) {
  GError *failure = nullptr;
  if (!options || !options->output || genn->taken.first_step == 0)
    error_set(&failure, ERROR_ARGUMENT, NOWHERE,
              "writing needs an output file, and recordings that have been taken");
  else
    write_nwb(genn, options, &failure);
  return report(failure, error);
}
