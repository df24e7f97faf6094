/* Saves a simulation's state as a checkpoint, and takes it up from one. */
#include "io/checkpoint/checkpoint.h"
#include "bindings/c/internal.h"
#include "codegen/live/snapshot.h"
#include "io/checkpoint/facts.h"

static const char SPIKES[] = "spikes";

/* A region of the heap, as it is. */
typedef struct {
  PlainColumn plain;
  unsigned region;
  uint64_t size; /* of this rank's part, in bytes */
} Stock;

/* What both ways need. */
typedef struct {
  clsnn_simulation *simulation;
  Arena *arena;
  List columns;
  PlainColumn *spikes;
  List stocks;
  bool is_saving;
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

static bool move_stocks(const Transfer *transfer, bool to_device, GError **error) {
  FOR_EACH (const Stock, stock, transfer->stocks)
    if (!heap_move(transfer->simulation->heap, stock->region,
                   (Contents){stock->plain.words, stock->size}, to_device, error))
      return false;
  return true;
}

static uint64_t words_in(uint64_t bytes) {
  return (bytes + sizeof(Word) - 1) / sizeof(Word);
}

/* Of a region that all ranks hold alike, only the first gives its words. */
static bool add_stock(Transfer *transfer, unsigned number, unsigned region, const char *name,
                      GError **error) {
  Arena *arena = transfer->arena;
  const Supply *supply = &transfer->simulation->build.program->supplies[number];
  const bool is_copy = region != REGION_SYNAPSES && transfer->simulation->ranks.own > 0;
  const Portion own = transfer->is_saving && is_copy ? (Portion){} : supply_portion(supply, region);
  if (supply->bytes[region] == 0)
    return true;
  Stock *stock = ARENA_NEW(arena, Stock, 1);
  *stock =
      (Stock){{{arena_printf(arena, "feed/%u/%s", number, name),
                arena_printf(arena, "the %s of continuous input %u", name, number + 1),
                .rows = words_in(supply->bytes[region]), 1, 1, plain_column_move},
               arena_own(arena, try_alloc(words_in(own.size), sizeof(Word), name, error), g_free),
               words_in(own.first),
               words_in(own.size)},
              number * CONDUIT_REGIONS + region,
              own.size};
  list_add(arena, &transfer->columns, stock);
  list_add(arena, &transfer->stocks, stock);
  return stock->plain.words != nullptr;
}

/* The other regions are filled anew before they are read. */
static bool add_stocks(Transfer *transfer, GError **error) {
  for (unsigned i = 0; i < transfer->simulation->build.program->supply_count; i++)
    if (!add_stock(transfer, i, REGION_SYNAPSES, "synapses", error) ||
        !add_stock(transfer, i, REGION_PARTNERS, "partners", error) ||
        !add_stock(transfer, i, REGION_PAST, "past", error))
      return false;
  return true;
}

static bool add_spikes(Transfer *transfer, uint64_t rows, Word *words) {
  const PlainColumn spikes = {
      {SPIKES, "the spikes on their way", .rows = rows, SPIKE_WIDTH, 1, plain_column_move},
      arena_own(transfer->arena, words, g_free),
      0,
      rows};
  transfer->spikes = arena_copy(transfer->arena, &spikes, sizeof spikes);
  list_add(transfer->arena, &transfer->columns, transfer->spikes);
  return words != nullptr;
}

static bool add_columns(Transfer *transfer, Progress now, GError **error) {
  clsnn_simulation *simulation = transfer->simulation;
  return move_buffers(&simulation->build.engine, false, error) &&
         snapshot_columns(transfer->arena, simulation->build.plan, now, &simulation->ranks,
                          &transfer->columns, error) &&
         add_stocks(transfer, error);
}

static void note_layout(const Group *group, const char *text, void *layout) {
  g_autofree char *name = g_utf8_make_valid(group->name, -1);
  g_autofree char *key = g_strdup_printf("g%u:'%s'", group->id, name);
  json_object_set_new(layout, key, json_string(text));
}

/* The synapses of feeds are stored as they are, so their precision is part of the layout. */
static json_t *layout_of(Arena *arena, const clsnn_simulation *simulation) {
  json_t *layout = json_own(arena, json_object());
  snapshot_layout(simulation->build.plan, note_layout, layout);
  if (simulation->graph->feeds.count > 0)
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
  Word *words =
      is_first ? snapshot_take_spikes(simulation->build.plan, now, &rows, error) : nullptr;
  return (add_spikes(transfer, rows, words) || !is_first) &&
         ranks_add(&simulation->ranks, &transfer->spikes->column.rows, 1, true, error);
}

bool simulation_save(clsnn_simulation *simulation, const char *path, GError **error) {
  g_autoptr(Arena) arena = arena_new();
  Transfer transfer = {simulation, arena, .is_saving = true};
  Engine *engine = &simulation->build.engine;
  gint64 since = g_get_monotonic_time();
  const bool ok = session_fetch(simulation, error) && engine_settle(engine, error) &&
                  add_columns(&transfer, *engine->progress, error) &&
                  take_spikes(&transfer, *engine->progress, error) &&
                  move_stocks(&transfer, false, error) &&
                  checkpoint_write(path, manifest_of(arena, simulation), &transfer.columns,
                                   &simulation->ranks, error);
  drop_buffers(simulation->build.program);
  simulation_lap(simulation, CLSNN_WRITE_SECONDS, &since);
  return ok;
}

clsnn_status clsnn_checkpoint(clsnn_simulation *simulation, const char *path, clsnn_error **error) {
  const Recording *recording = &simulation->graph->recording;
  GError *failure = nullptr;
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
                    "the checkpoint's run kept its state in another form", error);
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
  return move_buffers(&build->engine, true, error) && move_stocks(transfer, true, error);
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
  g_auto(Checkpoint) checkpoint = {};
  if (simulation->step > 0)
    return FAIL(error, ERROR_ARGUMENT, "only a simulation at time 0 can resume; reset it first");
  return session_check(simulation, error) && checkpoint_open(&checkpoint, arena, path, error) &&
         take_up(&(Transfer){simulation, .arena = arena}, &checkpoint, error);
}

clsnn_status clsnn_resume(clsnn_simulation *simulation, const char *path, clsnn_error **error) {
  GError *failure = nullptr;
  simulation_resume(simulation, path, &failure);
  return conclude(simulation, failure, error);
}
