#include "codegen/live/live.h"

#include "codegen/synapses/listing.h"
#include "codegen/synapses/synapse.h"

#include <math.h>

int live_slot(const Table *table, unsigned variable) {
  FOR_EACH (const Symbol, state, tape_section(table->kind->tape, table)->states)
    if (state->table == table && state->index == variable)
      return (int)state_index;
  return -1;
}

size_t live_field(const Table *table, uint32_t position, unsigned slot) {
  const Kind *kind = table->kind;
  return fields_at(kind, tape_section(kind->tape, table), position) + (size_t)slot * kind->lanes;
}

bool live_learns(const Plan *plan, const Group *group) {
  return plan_learner(plan, group) != nullptr;
}

bool live_has_state(const Plan *plan, const Pick *pick) {
  const Table *checked = nullptr;
  for (uint32_t i = 0; i < pick_count(pick); i++) {
    const Table *table = plan_table(plan, plan_seat(plan, pick->group, pick_element(pick, i)));
    if (table != checked && live_slot(checked = table, pick->variable) < 0)
      return false;
  }
  return true;
}

void live_get(const Plan *plan, const Pick *pick, uint32_t step, double *values) {
  const Program *program = plan->program;
  for (uint32_t i = 0; i < pick_count(pick); i++) {
    const Seat seat = plan_seat(plan, pick->group, pick_element(pick, i));
    const Table *table = plan_table(plan, seat);
    const size_t at = live_field(table, seat.position, live_slot(table, pick->variable));
    values[i] =
        !plan_owns(plan, pick->group, pick_element(pick, i))
            ? 0
            : number_from_stored(table->kind->routine, table->usage->storage[pick->variable],
                                 plan->graph->recording.dt, step,
                                 program_real(program, program->buffers[BUFFER_REALS].data, at));
  }
}

static void set_state(const Plan *plan, Seat seat, unsigned variable, uint32_t step, double value) {
  const Table *table = plan_table(plan, seat);
  const Launch *launch = &plan->program->launch;
  const Array *published = tape_array(table->kind->tape, ARRAY_PUBLISHED, table, variable);
  const int slot = live_slot(table, variable);
  if (slot >= 0 && range_has(table_own(table), seat.position))
    program_set_real(plan->program, live_field(table, seat.position, slot),
                     number_to_stored(table->kind->routine, table->usage->storage[variable],
                                      plan->graph->recording.dt, step, value));
  if (published)
    program_set_real(plan->program,
                     (size_t)launch->published + (size_t)(step % 2) * launch->published_size +
                         published->base + seat.position,
                     value);
}

void live_set(const Plan *plan, const Pick *pick, uint32_t step, Values values) {
  for (uint32_t i = 0; i < pick_count(pick); i++)
    if (!isnan(values.items[i * values.stride]))
      set_state(plan, plan_seat(plan, pick->group, pick_element(pick, i)), pick->variable, step,
                values.items[i * values.stride]);
}

void live_mirror_span(const Plan *plan, const Mirror *mirror, size_t *first, size_t *end) {
  const Seat seat = plan_seat(plan, mirror->group, 0);
  const Table *table = plan_table(plan, seat);
  const unsigned slot = (unsigned)live_slot(table, mirror->variable);
  *first = live_field(table, seat.position, slot);
  *end = live_field(table, seat.position + mirror->group->count - 1, slot) + 1;
}

void live_mirror(const Plan *plan, const Mirror *mirror, double *values, uint32_t count,
                 bool to_cells) {
  const Seat seat = plan_seat(plan, mirror->group, 0);
  const Table *table = plan_table(plan, seat);
  const unsigned lanes = table->kind->lanes;
  const size_t other_fields = (size_t)lanes * (section_fields(table->kind->tape->sections) - 1);
  const bool is_single = plan->target.single_precision;
  const bool is_integer = mechanism_variable(table->mechanism, mirror->variable)->is_integer;
  void *reals = plan->program->buffers[BUFFER_REALS].data;
  size_t at = live_field(table, seat.position, live_slot(table, mirror->variable));
  for (uint32_t i = 0; i < mirror->group->count; i++) {
    double *value = &values[i / mirror->repeat % count];
    if (to_cells)
      number_put(reals, at, is_single, is_integer, *value);
    else
      *value = number_at(reals, at, is_single, is_integer);
    at += 1 + ((seat.position + i + 1) % lanes == 0 ? other_fields : 0);
  }
}

static void replace_starts(const Plan *plan) {
  FOR_EACH (Group, group, plan->graph->groups)
    for (unsigned i = 0; group->changes && i < group->mechanism->variables.count; i++)
      if (group->changes->starts[i])
        live_set(plan, &(Pick){group, i, nullptr}, 0, (Values){group->changes->starts[i], 1});
  FOR_EACH (const Trace, trace, plan->graph->recording.traces) {
    const double *starts =
        trace->group->changes ? trace->group->changes->starts[trace->variable] : 0;
    if (starts && !isnan(starts[trace->element]))
      plan->program->first_row[trace_index] = starts[trace->element];
  }
}

bool live_start(Plan *plan, uint64_t trial, GError **error) {
  const Graph *graph = plan->graph;
  const uint64_t key = (graph->recording.seeds ? 0 : graph->seed) ^ trial * 0x9E3779B97F4A7C15U;
  plan->program->launch.seed_low = (uint32_t)key;
  plan->program->launch.seed_high = (uint32_t)(key >> 32);
  if (!plan_timetable(plan, error))
    return false;
  plan_start(plan);
  replace_starts(plan);
  return true;
}

/* The kind of a group's cells, and which of its populations they are. */
static const Kind *kind_of(const Plan *plan, const Group *group, unsigned *population) {
  const Seat first = plan_seat(plan, group_population(group), 0);
  const Kind *kind = plan_table(plan, first)->kind;
  *population = population_at(kind, first.position);
  return kind;
}

/* A table's parts are in the order of their populations, of which a sweep has thousands. */
static unsigned first_part_of(const Table *table, unsigned population) {
  Part *const *parts = (Part *const *)table->parts.items;
  if (population > 0 && population < table->parts.count &&
      parts[population]->population == population && parts[population - 1]->population < population)
    return population; /* as where each has one */
  unsigned low = 0;
  for (unsigned high = table->parts.count; low < high;) {
    const unsigned middle = (low + high) / 2;
    if (parts[middle]->population < population)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

/* What shares a constant, or a merged element, with the group must have its value. */
static bool table_holds(const Table *table, unsigned population, const Pick *pick) {
  const Part *own = nullptr;
  if (table->varies[pick->variable] && !table->is_merged)
    return true;
  const unsigned first = first_part_of(table, population);
  const List parts = {table->parts.items + first, first_part_of(table, population + 1) - first, 0};
  FOR_EACH (const Part, part, parts)
    own = part->group == pick->group ? part : own;
  const Member value = {pick->group, own && own->only != NONE ? own->only : 0};
  FOR_EACH (const Part, part, parts)
    if (own && (part->row == own->row || !table->varies[pick->variable]) &&
        part_differs(part, value, pick->variable))
      return false;
  return !own || !table->is_merged || pick_variable(pick)->role != ROLE_WEIGHT;
}

bool live_holds(const Plan *plan, const Pick *pick) {
  unsigned population = 0;
  if (pick_count(pick) == 0)
    return true;
  if (live_learns(plan, pick->group))
    return false;
  if (pick_variable(pick)->role == ROLE_STATE)
    return live_has_state(plan, pick);
  const Kind *kind = kind_of(plan, pick->group, &population);
  FOR_EACH (const Table, table, kind->tables)
    if (pick->variable < table->mechanism->variables.count && !table_holds(table, population, pick))
      return false;
  return true;
}

void live_refill(const Plan *plan, const Group *group) {
  unsigned population = 0;
  const Kind *kind = group->count > 0 ? kind_of(plan, group, &population) : nullptr;
  if (kind)
    plan_refill(plan, kind, population);
}

bool live_retime(Plan *plan, GError **error) {
  return plan_timetable(plan, error);
}

bool live_list(Graph *graph, unsigned projection, GError **error) {
  return !((const Projection *)graph->projections.items[projection])->rule ||
         list_connections(graph, projection, error);
}
