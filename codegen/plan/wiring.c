/* Sorts the synapses by source and then by the owner of their target. */
#include "codegen/plan/synapse.h"

#include <math.h>
#include <string.h>

typedef struct {
  const Plan *plan;
  GHashTable *tiles; /* by kind: the Tile of each block */
  const Kind *kind;
  const Tile **tile_of_block;
  uint32_t *row_starts;
} Sorter;

static const Tile *tile_of(Sorter *sorter, const Synapse *synapse) {
  if (sorter->kind != synapse->table->kind)
    sorter->tile_of_block = g_hash_table_lookup(sorter->tiles, sorter->kind = synapse->table->kind);
  return sorter->tile_of_block[synapse->cell / sorter->kind->lanes];
}

static size_t row_of(const Sorter *sorter, const Synapse *synapse, const Tile *tile) {
  return (size_t)(synapse->sources->base + synapse->source_position) *
             sorter->plan->program->launch.owners +
         tile->owner;
}

static void count_synapse(const Synapse *synapse, void *user) {
  Sorter *sorter = user;
  sorter->row_starts[row_of(sorter, synapse, tile_of(sorter, synapse)) + 1]++;
}

static void store_synapse(const Synapse *synapse, void *user) {
  Sorter *sorter = user;
  const Plan *plan = sorter->plan;
  const Contents *buffers = plan->program->buffers;
  const Tile *tile = tile_of(sorter, synapse);
  const uint32_t i = sorter->row_starts[row_of(sorter, synapse, tile) + 1]++;
  ((uint32_t *)buffers[BUFFER_TARGETS].data)[i] =
      synapse->delay * plan->shares[tile->owner].input_count +
      tile->inputs[synapse->inputs->number] + synapse->position;
  if (!plan->has_weights)
    return;
  const double scale = synapse->table->scales[synapse->population];
  const int64_t weight = scale == 0 ? 0 : llrint(synapse->weight / scale);
  if (plan->has_wide_inputs)
    ((int64_t *)buffers[BUFFER_WEIGHTS].data)[i] = weight;
  else
    ((int32_t *)buffers[BUFFER_WEIGHTS].data)[i] = (int32_t)weight;
}

static bool allocate(Contents *buffer, size_t count, size_t size, GError **error) {
  *buffer = (Contents){try_alloc(count, size, "synapses", error), count * size};
  return buffer->data != NULL;
}

bool plan_synapses(Plan *plan, GError **error) {
  if (!plan->has_events)
    return true;
  Program *program = plan->program;
  const size_t rows = (size_t)program->source_count * program->launch.owners;
  if (!allocate(&program->buffers[BUFFER_ROW_STARTS], rows + 1, sizeof(uint32_t), error) ||
      !allocate(&program->buffers[BUFFER_TARGETS], plan->synapse_count, sizeof(uint32_t), error) ||
      !allocate(&program->buffers[BUFFER_WEIGHTS], plan->has_weights ? plan->synapse_count : 0,
                plan->has_wide_inputs ? 8 : 4, error))
    return false;
  g_autoptr(Arena) arena = arena_new();
  Sorter sorter = {plan, arena_map(arena), .row_starts = program->buffers[BUFFER_ROW_STARTS].data};
  FOR_EACH (Kind, kind, plan->kinds)
    g_hash_table_insert(sorter.tiles, kind, ARENA_NEW(arena, const Tile *, kind->blocks));
  FOR_EACH (const Tile, tile, plan->tiles) {
    const Tile **tile_of_block = g_hash_table_lookup(sorter.tiles, tile->kind);
    for (uint32_t block = tile->first_block; block < tile->end_block; block++)
      tile_of_block[block] = tile;
  }
  synapses_visit(plan, count_synapse, &sorter);
  /* Entry r + 1 becomes the start of row r, and storing that row moves it on to its end. */
  uint32_t start = 0;
  for (size_t row = 1; row <= rows; row++) {
    const uint32_t count = sorter.row_starts[row];
    sorter.row_starts[row] = start;
    start += count;
  }
  synapses_visit(plan, store_synapse, &sorter);
  return true;
}
