#include "codegen/live/handover.h"

#include "codegen/live/live.h"
#include "codegen/synapses/sheaf.h"

#include <math.h>
#include <string.h>

static bool fail_to_follow(GError **error) {
  return FAIL(error, ERROR_UNSUPPORTED,
              "what has been set changes which synapses share their state or learn by events, so "
              "it needs a reset");
}

bool handover_check_tables(const Plan *plan, GError **error) {
  const Plan *former = plan->former;
  if (plan->tables.count != former->tables.count)
    return fail_to_follow(error);
  FOR_EACH (const Table, table, plan->tables) {
    const Table *was = former->tables.items[table_index];
    if (table->size != was->size || table->is_merged != was->is_merged ||
        !table->learner != !was->learner)
      return fail_to_follow(error);
    for (uint32_t i = 0; i < table->size; i++)
      if (table->members[i].group != was->members[i].group ||
          table->members[i].element != was->members[i].element)
        return fail_to_follow(error);
  }
  return true;
}

void handover_partition(Plan *plan) {
  const Plan *former = plan->former;
  Program *program = plan->program;
  Launch *launch = &program->launch;
  const Launch *was = &former->program->launch;
  launch->owners = was->owners;
  launch->helpers = was->helpers;
  launch->parts = was->parts;
  launch->window = was->window;
  launch->slots = was->slots;
  launch->turns = was->turns;
  launch->head_bits = was->head_bits;
  plan->pushes = former->pushes;
  program->overlaps = former->program->overlaps;
  FOR_EACH (Kind, kind, plan->kinds) {
    const Kind *old = former->kinds.items[kind_index];
    kind->own = old->own;
    kind->ranks = arena_copy(plan->arena, old->ranks, kind->blocks * sizeof *kind->ranks);
    kind->held = old->held;
    kind->batch = old->batch;
    kind->streams = old->streams;
  }
  program->group_size = former->program->group_size;
  program->schedule = former->program->schedule;
  program->fallback = former->program->fallback;
  FOR_EACH (const Tile, old, former->tiles) {
    Tile *tile = plan_add_tile(plan, old->kind_index, old->owner, old->first_block, old->stride,
                               old->blocks);
    tile->forest =
        old->forest ? plan->forests.items[list_find(&former->forests, old->forest)] : nullptr;
    tile->first_node = old->first_node;
    tile->span = old->span;
  }
}

static bool same_lesson(const Sheaf *a, const Sheaf *b) {
  return a->size == b->size && a->bundle.first_source == b->bundle.first_source &&
         a->bundle.learner == b->bundle.learner && a->bundle.fields == b->bundle.fields &&
         a->bundle.learned == b->bundle.learned;
}

bool handover_check_exchange(const Plan *plan, GError **error) {
  const Plan *former = plan->former;
  bool is_same = plan->lessons == former->lessons &&
                 plan->program->source_count == former->program->source_count;
  for (uint32_t i = 0; is_same && i < plan->program->launch.owners; i++)
    is_same = plan->shares[i].input_count == former->shares[i].input_count;
  for (unsigned i = 0; is_same && i < plan->lessons; i++)
    is_same = same_lesson(plan->bundles.items[i], former->bundles.items[i]);
  return is_same || fail_to_follow(error);
}

static void carry_states(const Plan *plan, const Plan *former, const Table *table,
                         const Table *was) {
  const Program *old = former->program;
  const Section *section = tape_section(table->kind->tape, table);
  FOR_EACH (const Symbol, state, section->states) {
    const int slot = state->table == table ? live_slot(was, state->index) : -1;
    for (uint32_t i = table_own(table).first; slot >= 0 && i < table_own(table).end; i++)
      program_set_real(
          plan->program, live_field(table, i, state_index),
          program_real(old, old->buffers[BUFFER_REALS].data, live_field(was, i, slot)));
  }
}

static void carry_published(const Plan *plan, const Plan *former, const Array *array,
                            const Table *was) {
  const Program *old = former->program;
  const Launch *launch = &plan->program->launch;
  const uint32_t base = tape_array(was->kind->tape, ARRAY_PUBLISHED, was, array->index)->base;
  for (size_t side = 0; side < 2; side++)
    for (uint32_t i = 0; i < was->size; i++)
      program_set_real(
          plan->program, launch->published + side * launch->published_size + array->base + i,
          program_real(old, old->buffers[BUFFER_REALS].data,
                       old->launch.published + side * old->launch.published_size + base + i));
}

static void carry_input(const Plan *plan, const Plan *former, size_t index, double ratio) {
  const void *from = former->program->buffers[BUFFER_INPUTS].data;
  void *to = plan->program->buffers[BUFFER_INPUTS].data;
  int64_t sum =
      former->has_wide_inputs ? ((const int64_t *)from)[index] : ((const int32_t *)from)[index];
  sum = ratio == 1 || sum == 0 ? sum : llrint((double)sum * ratio);
  if (plan->has_wide_inputs)
    ((int64_t *)to)[index] = sum;
  else
    ((int32_t *)to)[index] = (int32_t)sum;
}

static void carry_inputs(const Plan *plan, const Plan *former, const Array *array,
                         const Table *was) {
  Synapse synapse = {.table = (Table *)array->table, .inputs = array};
  const Kind *kind = array->table->kind;
  for (synapse.cell = 0; synapse.cell < kind->blocks * kind->lanes; synapse.cell++) {
    if (!synapse_tile(&synapse))
      continue;
    const unsigned population = population_at(kind, synapse.cell);
    const double scale = array->table->scales[population];
    const double ratio = scale == 0 ? 1 : was->scales[population] / scale;
    const Share *share = &plan->shares[plan->pushes ? 0 : synapse_tile(&synapse)->owner];
    const uint32_t *rows = was->first_row + synapse.cell / kind->lanes;
    for (uint32_t row = rows[0]; row < rows[1]; row++) {
      synapse.position = row * kind->lanes + synapse.cell % kind->lanes;
      const size_t first = (size_t)share->inputs + synapse_input(&synapse);
      for (size_t slot = 0; slot < plan->program->launch.slots; slot++)
        carry_input(plan, former, first + slot * share->input_count, ratio);
    }
  }
}

bool live_carry(const Plan *plan, const Plan *former, GError **error) {
  Contents *inputs = &plan->program->buffers[BUFFER_INPUTS];
  if (!(inputs->data = try_alloc(inputs->size, 1, "the events on their way", error)))
    return false;
  FOR_EACH (const Table, table, plan->tables) {
    const Table *was = former->tables.items[table_index];
    carry_states(plan, former, table, was);
    FOR_EACH (const Array, array, table->kind->tape->arrays) {
      if (array->table == table && array->kind == ARRAY_PUBLISHED)
        carry_published(plan, former, array, was);
      if (array->table == table && array->kind == ARRAY_INPUTS)
        carry_inputs(plan, former, array, was);
    }
  }
  return true;
}
