/* Sorts the synapses by source and then by the owner of their target. */
#include "codegen/plan/jobs.h"
#include "codegen/plan/learner.h"
#include "codegen/plan/synapse.h"

#include <math.h>
#include <string.h>

typedef struct {
  const Plan *plan;
  GHashTable *tiles; /* by kind: the Tile of each block */
  const Kind *kind;
  const Tile **tile_of_block;
  uint32_t *row_starts;
  JobTables tables;
} Sorter;

static const Tile *tile_of(Sorter *sorter, const Synapse *synapse) {
  if (sorter->kind != synapse->table->kind)
    sorter->tile_of_block = g_hash_table_lookup(sorter->tiles, sorter->kind = synapse->table->kind);
  return sorter->tile_of_block[synapse->cell / sorter->kind->lanes];
}

static size_t row_of(const Sorter *sorter, const Synapse *synapse, const Tile *tile) {
  const size_t source = synapse->sources->base + synapse->source_position;
  return sorter->plan->pushes ? source : source * sorter->plan->program->launch.parts + tile->owner;
}

static void count_synapse(const Synapse *synapse, void *user) {
  Sorter *sorter = user;
  sorter->row_starts[row_of(sorter, synapse, tile_of(sorter, synapse)) + 1]++;
}

static uint32_t input_of(const Synapse *synapse, const Tile *tile) {
  const unsigned lanes = tile->kind->lanes;
  const uint32_t row = synapse->position / lanes - synapse->table->first_row[tile->first_block];
  return tile->inputs[synapse->inputs->number] + row / tile->stride * lanes +
         synapse->position % lanes;
}

static uint32_t target_of(const Plan *plan, const Synapse *synapse, const Tile *tile) {
  return synapse->delay * plan->shares[tile->owner].input_count + input_of(synapse, tile);
}

static int64_t weight_of(const Synapse *synapse) {
  const double scale = synapse->table->scales[synapse->population];
  return scale == 0 ? 0 : llrint(synapse->weight / scale);
}

static void store_synapse(const Synapse *synapse, void *user) {
  Sorter *sorter = user;
  const Plan *plan = sorter->plan;
  const Contents *buffers = plan->program->buffers;
  const Tile *tile = tile_of(sorter, synapse);
  const uint32_t i = sorter->row_starts[row_of(sorter, synapse, tile) + 1]++;
  ((uint32_t *)buffers[BUFFER_TARGETS].data)[i] = target_of(plan, synapse, tile);
  if (plan->has_weights && plan->has_wide_inputs)
    ((int64_t *)buffers[BUFFER_WEIGHTS].data)[i] = weight_of(synapse);
  else if (plan->has_weights)
    ((int32_t *)buffers[BUFFER_WEIGHTS].data)[i] = (int32_t)weight_of(synapse);
}

static bool sort_on_host(Sorter *sorter, size_t rows, GError **error) {
  Contents *buffers = sorter->plan->program->buffers;
  for (int i = BUFFER_ROW_STARTS; i <= BUFFER_WEIGHTS; i++)
    if (!(buffers[i].data = try_alloc(buffers[i].size, 1, "synapses", error)))
      return false;
  sorter->row_starts = buffers[BUFFER_ROW_STARTS].data;
  synapses_visit(sorter->plan, count_synapse, sorter);
  /* Entry r + 1 becomes the start of row r, and storing that row moves it on to its end. */
  uint32_t start = 0;
  for (size_t row = 1; row <= rows; row++) {
    const uint32_t count = sorter->row_starts[row];
    sorter->row_starts[row] = start;
    start += count;
  }
  synapses_visit(sorter->plan, store_synapse, sorter);
  return true;
}

static void list_synapse(const Synapse *synapse, void *user) {
  Sorter *sorter = user;
  const Tile *tile = tile_of(sorter, synapse);
  const int64_t entry[] = {(int64_t)row_of(sorter, synapse, tile),
                           target_of(sorter->plan, synapse, tile), weight_of(synapse)};
  g_array_append_vals(sorter->tables.values, entry, G_N_ELEMENTS(entry));
}

/* Where the owner and input of each target are in the tables. Rules onto one group share them. */
static uint64_t places_of(Sorter *sorter, Synapse *synapse, GHashTable *known) {
  const Group *target = synapse->projection->target;
  GArray *values = sorter->tables.values;
  void *first = NULL;
  if (g_hash_table_lookup_extended(known, target, NULL, &first))
    return GPOINTER_TO_UINT(first);
  g_hash_table_insert(known, (void *)target, GUINT_TO_POINTER(values->len));
  for (uint32_t i = 0; i < target->count; i++) {
    synapse_aim(sorter->plan, synapse, i);
    const Tile *tile = tile_of(sorter, synapse);
    const int64_t place = (int64_t)tile->owner << 32 | input_of(synapse, tile);
    g_array_append_val(values, place);
  }
  return values->len - target->count;
}

/* With any rule, the device sorts all synapses, and the host never holds those that are drawn. */
static void write_jobs(Sorter *sorter, Arena *arena) {
  const Plan *plan = sorter->plan;
  Program *program = plan->program;
  GHashTable *places = arena_map(arena);
  GArray *values = (sorter->tables = job_tables_new(arena)).values;
  program->jobs = g_new(Job, plan->graph->projections.count + 1);
  synapses_visit(plan, list_synapse, sorter);
  if (values->len > 0)
    program->jobs[program->job_count++] = (Job){values->len / 3, .kind = JOB_LISTED};
  FOR_EACH (const Projection, projection, plan->graph->projections) {
    Synapse synapse = projection->rule ? synapse_of(plan, projection) : (Synapse){0};
    if (!projection->rule || !synapse_aim(plan, &synapse, 0))
      continue;
    const double unit = synapse.table->is_weighted ? synapse.table->scales[synapse.population] : 0;
    Job job = job_for(plan->graph, projection_index, unit, &sorter->tables);
    job.places = places_of(sorter, &synapse, places);
    const int lesson = lesson_of(plan, projection);
    job.is_lesson = lesson >= 0;
    job.first_source = (uint32_t)(lesson + 1) * program->source_count + synapse.sources->base +
                       synapse.first_source;
    job.longest_delay = program->launch.slots - (plan->pushes ? program->launch.window : 0);
    program->jobs[program->job_count++] = job;
  }
  program->tables.size = values->len * sizeof(int64_t);
  program->tables.data = g_array_steal(values, NULL);
}

bool plan_synapses(Plan *plan, GError **error) {
  if (!plan->has_events)
    return true;
  Program *program = plan->program;
  const size_t rows = row_sources(plan) * program->launch.parts;
  program->buffers[BUFFER_ROW_STARTS].size = (rows + 1) * sizeof(uint32_t);
  program->buffers[BUFFER_TARGETS].size = plan->synapse_count * sizeof(uint32_t);
  program->buffers[BUFFER_WEIGHTS].size =
      plan->has_weights ? (size_t)plan->synapse_count * (plan->has_wide_inputs ? 8 : 4) : 0;
  g_autoptr(Arena) arena = arena_new();
  Sorter sorter = {plan, .tiles = arena_map(arena)};
  FOR_EACH (Kind, kind, plan->kinds)
    g_hash_table_insert(sorter.tiles, kind, ARENA_NEW(arena, const Tile *, kind->blocks));
  FOR_EACH (const Tile, tile, plan->tiles) {
    const Tile **tile_of_block = g_hash_table_lookup(sorter.tiles, tile->kind);
    for (uint32_t i = 0; i < tile->blocks; i++)
      tile_of_block[tile->first_block + i * tile->stride] = tile;
  }
  if (plan->has_rules)
    write_jobs(&sorter, arena);
  return plan->has_rules || sort_on_host(&sorter, rows, error);
}
