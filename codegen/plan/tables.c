/* Gives every element its position in a table. */
#include "codegen/cable/forest.h"

#include <string.h>

enum { MOST_INLINE_TABLES = 12 };

static uint32_t cell_count(const Kind *kind) {
  return kind->first_cell[kind->populations.count];
}

static bool shape_kind(Plan *plan, Kind *kind, GError **error) {
  uint64_t count = 0;
  kind->loads = ARENA_NEW(plan->arena, double, kind->populations.count);
  kind->first_cell = ARENA_NEW(plan->arena, uint32_t, kind->populations.count + 1);
  FOR_EACH (const Group, population, kind->populations) {
    count += population->cable ? (uint64_t)forest_of(plan, population->cable)->count *
                                     forest_span(plan, population)
                               : population->count;
    kind->first_cell[population_index + 1] = (uint32_t)count;
  }
  /* A lone cell is no vector; its exponentials are gathered into one instead. */
  const bool has_rows = kind->is_cable
                            ? !kind->is_detector
                            : kind->is_apart || count >= (plan->target.is_gpu ? GPU_LANES / 2 : 2);
  kind->lanes = has_rows ? plan_lanes(plan) : 1;
  kind->width = plan->target.is_gpu ? 1 : kind->lanes;
  kind->blocks = (cell_count(kind) - 1) / kind->lanes + 1;
  kind->tiles = ARENA_NEW(plan->arena, const Tile *, kind->blocks);
  return count < UINT32_MAX - GPU_LANES ||
         FAIL(error, ERROR_UNSUPPORTED, "the model has too many compartments");
}

static uint32_t part_first(const Part *part) {
  return part->only == NONE ? 0 : part->only;
}

static uint32_t part_end(const Part *part) {
  return part->only == NONE ? part->group->count : part->only + 1;
}

static uint32_t cell_of(const Plan *plan, const Kind *kind, const Part *part, uint32_t element) {
  const Group *population = group_population(part->group);
  const uint32_t cell = part->group->host ? part->group->cells[element] : element;
  return kind->first_cell[part->population] +
         (population->cable ? (uint32_t)forest_position(plan, population, cell) : cell);
}

static void count_rows(const Plan *plan, const Table *table, uint32_t *rows) {
  const Kind *kind = table->kind;
  FOR_EACH (const Part, part, table->parts) {
    if (!table->is_merged) {
      for (uint32_t i = part_first(part); i < part_end(part); i++)
        rows[cell_of(plan, kind, part, i)]++;
      continue;
    }
    const uint32_t first = kind->first_cell[part->population];
    if (rows[first] <= part->row)
      for (uint32_t cell = first; cell < kind->first_cell[part->population + 1]; cell++)
        rows[cell] = part->row + 1;
  }
}

static bool lay_out_rows(Plan *plan, Table *table, const uint32_t *rows, unsigned inline_tables,
                         GError **error) {
  const Kind *kind = table->kind;
  uint32_t most = 0, least = UINT32_MAX;
  uint64_t occupied = 0;
  for (uint32_t cell = 0; cell < cell_count(kind); cell++) {
    most = MAX(most, rows[cell]);
    least = MIN(least, rows[cell]);
    occupied += rows[cell] > 0;
  }
  /* What is attached to a few compartments would slow all the others. */
  const bool is_rare = kind->is_cable && 4 * occupied < cell_count(kind);
  table->is_inline = most <= 1 && inline_tables < MOST_INLINE_TABLES &&
                     (inline_tables == 0 || !(is_rare || plan->target.tuning.no_inlining));
  /* A merged element that gets no events adds nothing, so its absence needs no mask. */
  table->has_gaps = !table->is_merged && (least == 0 || !table->is_inline);
  if (!(table->first_row = plan_array(plan, kind->blocks + 1, sizeof(uint32_t), "rows", error)))
    return false;
  uint64_t total = 0;
  for (uint32_t block = 0; block < kind->blocks; block++) {
    uint32_t height = table->is_inline;
    for (uint32_t lane = 0; lane < kind->lanes; lane++)
      height = MAX(height, rows[(size_t)block * kind->lanes + lane]);
    table->first_row[block + 1] = (uint32_t)(total += height);
  }
  if (total * kind->lanes >= UINT32_MAX)
    return FAIL(error, ERROR_UNSUPPORTED, "the model has too many synapses with their own state");
  table->size = (uint32_t)total * kind->lanes;
  table->members = plan_array(plan, table->size, sizeof(Member), "synapses", error);
  return table->members != nullptr;
}

static uint32_t position_at(const Table *table, uint32_t cell, uint32_t row) {
  const unsigned lanes = table->kind->lanes;
  return (table->first_row[cell / lanes] + row) * lanes + cell % lanes;
}

/* An element that is recorded has a table of its own, besides its group's merged one. */
static void seat_elements(Plan *plan, Table *table, uint32_t *rows) {
  const uint32_t number = list_add(plan->arena, &plan->tables, table);
  FOR_EACH (const Part, part, table->parts) {
    for (uint32_t i = part_first(part); i < part_end(part); i++) {
      Seat *seat = &plan->seats[part->group->first_element + i];
      const uint32_t cell = cell_of(plan, table->kind, part, i);
      if (table->is_merged && seat->table != NONE)
        continue;
      *seat = (Seat){number, position_at(table, cell, table->is_merged ? part->row : rows[cell]++)};
      table->members[seat->position] = (Member){part->group, i};
    }
  }
}

bool part_differs(const Part *part, Member typical, unsigned variable) {
  const double value = group_parameter(typical.group, variable, typical.element);
  const uint32_t end = part->group->arrays[variable] ? part_end(part) : part_first(part) + 1;
  for (uint32_t i = part_first(part); i < end; i++)
    if (group_parameter(part->group, variable, i) != value)
      return true;
  return false;
}

static void find_variation(Arena *arena, Table *table) {
  const unsigned populations = table->kind->populations.count;
  table->typical = ARENA_NEW(arena, Member, populations);
  table->scales = ARENA_NEW(arena, double, populations);
  table->varies = ARENA_NEW(arena, bool, table->mechanism->variables.count);
  table->listens = ARENA_NEW(arena, bool, table->mechanism->handlers.count);
  FOR_EACH (const Part, part, table->parts) {
    Member *typical = &table->typical[part->population];
    if (!typical->group)
      *typical = (Member){part->group, part_first(part)};
    FOR_EACH (const Variable, variable, table->mechanism->variables)
      table->varies[variable_index] =
          table->varies[variable_index] || group_is_loose(part->group, variable_index) ||
          (role_is_parameter(variable->role) && part_differs(part, *typical, variable_index));
  }
  const Part *any = table->parts.items[0];
  for (unsigned i = 0; i < populations; i++)
    if (!table->typical[i].group)
      table->typical[i] = table->typical[any->population];
}

static bool fill_kind(Plan *plan, Kind *kind, GError **error) {
  if (!shape_kind(plan, kind, error))
    return false;
  const size_t padded = (size_t)kind->blocks * kind->lanes;
  g_autofree uint32_t *rows = try_alloc(padded, sizeof *rows, "cells", error);
  unsigned inline_tables = 0;
  for (int merged = 0; merged < 2 && rows; merged++) {
    FOR_EACH (Table, table, kind->tables) {
      if (table->is_merged != merged)
        continue;
      count_rows(plan, table, memset(rows, 0, padded * sizeof *rows));
      if (!lay_out_rows(plan, table, rows, inline_tables, error))
        return false;
      inline_tables += table->is_inline;
      seat_elements(plan, table, memset(rows, 0, padded * sizeof *rows));
      find_variation(plan->arena, table);
    }
  }
  return rows != nullptr;
}

bool plan_tables(Plan *plan, GError **error) {
  const Graph *graph = plan->graph;
  if (!(plan->seats = plan_array(plan, graph->element_count, sizeof(Seat), "synapses", error)))
    return false;
  memset(plan->seats, 0xFF, graph->element_count * sizeof(Seat));
  FOR_EACH (Kind, kind, plan->kinds)
    if (!fill_kind(plan, kind, error))
      return false;
  FOR_EACH (const Projection, projection, graph->projections) {
    plan->has_rules |= projection->rule != nullptr;
    for (uint32_t i = 0; i < (projection->rule ? 1 : projection->count); i++) {
      const uint32_t target = projection_element(projection, i);
      plan_table(plan, plan_seat(plan, projection->target, target))
          ->listens[projection->target_port] = plan->has_events = true;
    }
  }
  return true;
}
