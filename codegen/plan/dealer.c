#include "codegen/plan/dealer.h"

#include "codegen/emit/tape.h"

static const double cpu_ns_per_synapse = 0.004; /* in a step, at some 20 Hz */

static double add_synapse_costs(const Kind *kind, double *costs) {
  double total = 0;
  for (unsigned population = 0; population < kind->populations.count; population++) {
    const double cost = kind->loads[population] * cpu_ns_per_synapse / CPU_NS_PER_OPERATION;
    const uint32_t first = kind->first_cell[population], end = kind->first_cell[population + 1];
    for (uint32_t i = first; i < end; i++)
      costs[i / kind->lanes] += cost / (end - first);
    total += cost;
  }
  return total;
}

Dealer dealer_new(const Plan *plan, Arena *arena) {
  double total = 0;
  double **costs = ARENA_NEW(arena, double *, plan->kinds.count);
  FOR_EACH (const Kind, kind, plan->kinds) {
    costs[kind_index] = ARENA_NEW(arena, double, kind->blocks);
    total += add_synapse_costs(kind, costs[kind_index]);
    FOR_EACH (const Table, table, kind->tables) {
      if (table_index > 0 && table->is_inline)
        continue;
      const double cost = section_cost(kind->tape, tape_section(kind->tape, table)) + 4;
      for (uint32_t block = 0; block < kind->blocks; block++)
        costs[kind_index][block] += cost * (table->first_row[block + 1] - table->first_row[block]);
      total += cost * table->first_row[kind->blocks];
    }
  }
  return (Dealer){costs, .total = total};
}

bool moves_on(Dealer *dealer, double cost) {
  const uint32_t served = dealer->owner + 1 - dealer->first_owner;
  const bool moves = dealer->done > 0 && served < dealer->owners &&
                     dealer->done + cost / 2 > dealer->total * served / dealer->owners;
  dealer->done += cost;
  return moves;
}

Tile blocks_in_forest(const Plan *plan, const Group *group, uint32_t index) {
  const Seat seat = plan_seat(plan, group, 0);
  const Kind *kind = plan_table(plan, seat)->kind;
  const uint32_t span = forest_span(plan, group) / kind->lanes;
  return (Tile){kind, (unsigned)list_find(&plan->kinds, kind),
                .first_block = seat.position / kind->lanes + index * span, .blocks = span};
}

double forest_cost(const Plan *plan, const Dealer *dealer, const Cable *cable, uint32_t index) {
  double cost = 0;
  FOR_EACH (const Group, group, cable->groups) {
    const Tile tile = blocks_in_forest(plan, group, index);
    for (uint32_t i = 0; i < tile.blocks; i++)
      cost += dealer->costs[tile.kind_index][tile.first_block + i];
  }
  return cost;
}
