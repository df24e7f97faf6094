/* Saves a simulation's state as a checkpoint, and takes it up from one. */
#include "io/checkpoint/checkpoint.h"
#include "bindings/c/internal.h"
#include "codegen/live/snapshot.h"
#include "io/checkpoint/facts.h"

static const char SPIKES[] = "spikes";

/* What both ways need. */
typedef struct {
  clsnn_simulation *simulation;
  Arena *arena;
  List columns;
  PlainColumn *spikes;
  PlainColumn *regions; /* of the heap */
} Transfer;

static bool is_changing(const Program *program, unsigned buffer) {
  return buffer == BUFFER_INPUTS || buffer == BUFFER_HISTORIES ||
         (buffer == BUFFER_MAIL && program->lessons > 0) ||
         (buffer >= BUFFER_FIRST_STORE && buffer < BUFFER_FIRST_STORE + program->lessons);
}

/* Moves all that a run changes, but for the reals. */
static bool move_buffers(Engine *engine, bool to_device, GError **error) {
  const Program *program = engine->program;
  for (unsigned i = 0; i < program->buffer_count; i++)
    if (is_changing(program, i) && !(to_device ? engine_send(engine, i, program->buffers[i], error)
                                               : engine_fetch(engine, i, error)))
      return false;
  return true;
}

static void drop_buffers(Program *program) {
  for (unsigned i = 0; program && i < program->buffer_count; i++)
    if (is_changing(program, i))
      g_clear_pointer(&program->buffers[i].data, g_free);
}

static PlainColumn plain_column(const char *name, const char *meaning, uint64_t rows,
                                uint32_t width, Word *words) {
  return (PlainColumn){{name, meaning, false, rows, width, 1, .move = plain_column_move}, words};
}

static unsigned region_count(const clsnn_simulation *simulation) {
  return simulation->heap ? simulation->heap->regions->len : 0;
}

static bool move_regions(const Transfer *transfer, bool to_device, GError **error) {
  for (unsigned i = 0; i < region_count(transfer->simulation); i++) {
    const PlainColumn *region = &transfer->regions[i];
    if (!heap_move(transfer->simulation->heap, i,
                   (Contents){region->words, region->column.rows * sizeof(Word)}, to_device, error))
      return false;
  }
  return true;
}

static bool add_regions(Transfer *transfer, GError **error) {
  Arena *arena = transfer->arena;
  transfer->regions = ARENA_NEW(arena, PlainColumn, region_count(transfer->simulation));
  for (unsigned i = 0; i < region_count(transfer->simulation); i++) {
    const uint64_t rows = (heap_region_size(transfer->simulation->heap, i) + 7) / sizeof(Word);
    Word *words = arena_own(arena, try_alloc(rows, sizeof(Word), "the heap", error), g_free);
    if (!words)
      return false;
    transfer->regions[i] = plain_column(arena_printf(arena, "heap/%u", i),
                                        arena_printf(arena, "array %u", i), rows, 1, words);
    list_add(arena, &transfer->columns, &transfer->regions[i]);
  }
  return true;
}

static bool add_spikes(Transfer *transfer, uint64_t rows, Word *words) {
  const PlainColumn spikes = plain_column(SPIKES, "the spikes on their way", rows, SPIKE_WIDTH,
                                          arena_own(transfer->arena, words, g_free));
  transfer->spikes = arena_copy(transfer->arena, &spikes, sizeof spikes);
  list_add(transfer->arena, &transfer->columns, transfer->spikes);
  return words != NULL;
}

static bool add_columns(Transfer *transfer, Progress now, GError **error) {
  clsnn_simulation *simulation = transfer->simulation;
  return move_buffers(&simulation->build.engine, false, error) &&
         snapshot_columns(transfer->arena, simulation->build.plan, now, &simulation->ranks,
                          &transfer->columns, error) &&
         add_regions(transfer, error);
}

static void note_layout(const Group *group, const char *text, void *layout) {
  g_autofree char *name = g_utf8_make_valid(group->name, -1);
  g_autofree char *key = g_strdup_printf("g%u:'%s'", group->id, name);
  json_object_set_new(layout, key, json_string(text));
}

/* The heap is stored as it is, so its precision is part of the layout. */
static json_t *layout_of(Arena *arena, const clsnn_simulation *simulation) {
  json_t *layout = json_own(arena, json_object());
  snapshot_layout(simulation->build.plan, note_layout, layout);
  if (simulation->heap)
    json_object_set_new(layout, ":the precision",
                        json_string(clsnn_get_text(simulation, CLSNN_PRECISION)));
  return layout;
}

/* A state that no equation changes is kept only once it has been set or asked for. */
static json_t *loose_states(const Graph *graph) {
  json_t *pairs = json_array();
  FOR_EACH (const Group, group, graph->groups)
    FOR_EACH (const Variable, variable, group->mechanism->variables)
      if (variable->role == ROLE_STATE && group_is_loose(group, variable_index))
        json_array_append_new(pairs, json_pack("[ii]", group->id, variable_index));
  return pairs;
}

static json_t *manifest_of(Arena *arena, const clsnn_simulation *simulation) {
  const Graph *graph = simulation->graph;
  return json_own(arena,
                  json_pack("{ss si sf sI ss si so sO sO}", "version", clsnn_version(), "step",
                            simulation->step, "time", simulation->step * graph->recording.dt,
                            "trial", (json_int_t)simulation->trial, "precision",
                            clsnn_get_text(simulation, CLSNN_PRECISION), "learning_parts",
                            simulation->learning_parts, "loose", loose_states(graph), "model",
                            facts_of(arena, graph), "layout", layout_of(arena, simulation)));
}

/* Every rank has all the spikes, so only the first gives any. */
static bool take_spikes(Transfer *transfer, Progress now, GError **error) {
  clsnn_simulation *simulation = transfer->simulation;
  const bool is_first = simulation->ranks.own == 0;
  uint64_t rows = 0;
  g_autofree Word *words =
      is_first ? snapshot_take_spikes(simulation->build.plan, now, &rows, error) : NULL;
  if ((is_first && !words) || !ranks_add(&simulation->ranks, &rows, 1, true, error))
    return false;
  return add_spikes(transfer, rows,
                    is_first ? g_steal_pointer(&words)
                             : try_alloc(rows, SPIKE_WIDTH * sizeof(Word), "spikes", error));
}

bool simulation_save(clsnn_simulation *simulation, const char *path, GError **error) {
  g_autoptr(Arena) arena = arena_new();
  Transfer transfer = {simulation, .arena = arena};
  Engine *engine = &simulation->build.engine;
  gint64 since = g_get_monotonic_time();
  const bool ok = session_fetch(simulation, error) && engine_settle(engine, error) &&
                  add_columns(&transfer, *engine->progress, error) &&
                  take_spikes(&transfer, *engine->progress, error) &&
                  move_regions(&transfer, false, error) &&
                  checkpoint_write(path, manifest_of(arena, simulation), &transfer.columns,
                                   &simulation->ranks, error);
  drop_buffers(simulation->build.program);
  simulation_lap(simulation, CLSNN_WRITE_SECONDS, &since);
  return ok;
}

clsnn_status clsnn_checkpoint(clsnn_simulation *simulation, const char *path, clsnn_error **error) {
  const Recording *recording = &simulation->graph->recording;
  GError *failure = NULL;
  if (recording->is_open || recording->is_continued)
    simulation_save(simulation, path, &failure);
  else
    error_set(&failure, ERROR_ARGUMENT, NOWHERE,
              "a run to a file needs the option 'checkpoint' to make any");
  return conclude(simulation, failure, error);
}

static bool check_same(const Checkpoint *checkpoint, Arena *arena, const char *part, json_t *own,
                       const char *verdict, GError **error) {
  json_t *stored = json_object_get(checkpoint->manifest, part);
  if (!json_is_object(stored))
    return checkpoint_fail_damaged(checkpoint, error);
  const char *difference = facts_difference(arena, stored, own);
  return !difference ||
         checkpoint_refuse(checkpoint, arena_printf(arena, "%s: %s", verdict, difference), error);
}

static void loosen_states(clsnn_simulation *simulation, const json_t *pairs) {
  Graph *graph = simulation->graph;
  for (size_t i = 0; i < json_array_size(pairs); i++) {
    unsigned id = 0, variable = 0;
    if (json_unpack(json_array_get(pairs, i), "[ii]", &id, &variable) != 0 ||
        id >= graph->groups.count)
      continue;
    Group *group = graph->groups.items[id];
    if (variable < group->mechanism->variables.count && !group_is_loose(group, variable) &&
        mechanism_variable(group->mechanism, variable)->role == ROLE_STATE) {
      graph_loosen(graph, group, variable);
      simulation->is_outdated = true;
    }
  }
}

/* Planning completes the graph, so it comes before the comparison. */
static bool plan_alike(const Transfer *transfer, const Checkpoint *checkpoint, GError **error) {
  clsnn_simulation *simulation = transfer->simulation;
  Arena *arena = transfer->arena;
  if (!session_plan(simulation, error) ||
      !check_same(checkpoint, arena, "model", facts_of(arena, simulation->graph),
                  "the checkpoint is of another model", error))
    return false;
  loosen_states(simulation, json_object_get(checkpoint->manifest, "loose"));
  return session_plan(simulation, error) &&
         check_same(checkpoint, arena, "layout", layout_of(arena, simulation),
                    "the checkpoint's run recorded or set other synapses", error);
}

static bool restore(Transfer *transfer, const Checkpoint *checkpoint, uint32_t step,
                    GError **error) {
  clsnn_simulation *simulation = transfer->simulation;
  Build *build = &simulation->build;
  const uint64_t spikes = checkpoint_rows(checkpoint, SPIKES);
  if (!plan_alike(transfer, checkpoint, error) || !session_fetch(simulation, error) ||
      !add_columns(transfer, (Progress){.step = step}, error) ||
      !add_spikes(transfer, spikes, try_alloc(spikes, SPIKE_WIDTH * sizeof(Word), "spikes", error)))
    return false;
  FOR_EACH (const Column, column, transfer->columns)
    if (!checkpoint_read(checkpoint, column, error))
      return false;
  if (!snapshot_give_spikes(build->plan, step, transfer->spikes->words, spikes))
    return checkpoint_fail_damaged(checkpoint, error);
  engine_skip_to(&build->engine, step);
  simulation->reals = REALS_NEWER;
  return move_buffers(&build->engine, true, error) && move_regions(transfer, true, error);
}

static bool take_up(Transfer *transfer, const Checkpoint *checkpoint, GError **error) {
  clsnn_simulation *simulation = transfer->simulation;
  Recording *recording = &simulation->graph->recording;
  json_int_t step = 0, trial = 0, parts = 0;
  if (json_unpack(checkpoint->manifest, "{sI sI sI}", "step", &step, "trial", &trial,
                  "learning_parts", &parts) != 0 ||
      step < 0 || step > INT32_MAX || parts < 1 || parts > INT32_MAX)
    return checkpoint_fail_damaged(checkpoint, error);
  const uint64_t former_trial = simulation->trial;
  session_close(simulation);
  recording->is_continued = true;
  simulation->learning_parts = (unsigned)parts;
  simulation->trial = (uint64_t)trial;
  const bool ok = restore(transfer, checkpoint, (uint32_t)step, error) &&
                  ranks_agree(&simulation->ranks, step, "checkpoint", error);
  drop_buffers(simulation->build.program);
  if (!ok) {
    session_close(simulation);
    simulation->trial = former_trial;
    return false;
  }
  simulation->step = recording->first_step = (uint32_t)step;
  simulation->numbers[CLSNN_TIME] = simulation->numbers[CLSNN_START_TIME] =
      (double)step * recording->dt;
  return true;
}

bool simulation_resume(clsnn_simulation *simulation, const char *path, GError **error) {
  g_autoptr(Arena) arena = arena_new();
  g_auto(Checkpoint) checkpoint = {0};
  if (simulation->step > 0)
    return FAIL(error, ERROR_ARGUMENT, "only a simulation at time 0 can resume; reset it first");
  return session_check(simulation, error) && checkpoint_open(&checkpoint, arena, path, error) &&
         take_up(&(Transfer){simulation, .arena = arena}, &checkpoint, error);
}

clsnn_status clsnn_resume(clsnn_simulation *simulation, const char *path, clsnn_error **error) {
  GError *failure = NULL;
  simulation_resume(simulation, path, &failure);
  return conclude(simulation, failure, error);
}
