#include "codegen/cable/forest.h"

#include <math.h>
#include <string.h>

enum {
  /* Eliminations that a CPU has under way at once. A GPU can do with any number. */
  CPU_WIDTH = 4,
  /* A vector of larger cells would not stay in a CPU's cache. */
  LARGEST_IN_LANES = 1500,
  /* The solver's time for a node, in a mechanism's operations. */
  NODE_COST = 17,
  VECTOR_NODE_COST = 45,
  GPU_FOREST_BYTES = 24 << 10,
};

/* Of the core that has most to do. */
static double cpu_cost(const Target *target, const Cable *cable, unsigned breadth) {
  double cost = (double)cable->node_count * (breadth > 1 ? VECTOR_NODE_COST : NODE_COST);
  FOR_EACH (const Group, group, cable->groups)
    cost += mechanism_cost(group->mechanism) *
            ceil((double)breadth * group->per_cell / target->vector_width);
  return cost * ceil((double)cable->population->count / breadth / target->compute_units);
}

/* The lanes hold the same compartment of several cells if there are enough for all the device, or
 * else several compartments of one. */
static unsigned breadth_for(const Plan *plan, const Cable *cable) {
  const Target *target = &plan->target;
  const uint32_t for_each_unit = cable->population->count / target->compute_units;
  const bool lanes_win = cable->node_count <= LARGEST_IN_LANES &&
                         cpu_cost(target, cable, target->vector_width) < cpu_cost(target, cable, 1);
  if (!target->is_gpu)
    return (target->tuning.breadth ? target->tuning.breadth > 1 : lanes_win) ? target->vector_width
                                                                             : 1;
  const size_t fitting =
      GPU_FOREST_BYTES / (3 * program_real_size(plan->program) * cable->node_count);
  return target->tuning.breadth ? target->tuning.breadth
                                : (unsigned)CLAMP(MIN(fitting, for_each_unit), 1, GPU_LANES);
}

const ForestPlan *forest_of(const Plan *plan, const Cable *cable) {
  return g_hash_table_lookup(plan->forest_of, cable);
}

uint32_t forest_span(const Plan *plan, const Group *group) {
  const uint32_t lanes = group->is_detector ? 1 : plan_lanes(plan);
  return (forest_breadth(forest_of(plan, group->cable)) * group->per_cell + lanes - 1) / lanes *
         lanes;
}

uint64_t forest_position(const Plan *plan, const Group *group, uint32_t element) {
  const uint32_t breadth = forest_breadth(forest_of(plan, group->cable)),
                 cell = element / group->per_cell;
  return (uint64_t)(cell / breadth) * forest_span(plan, group) +
         (uint64_t)(element % group->per_cell) * breadth + cell % breadth;
}

/* The nodes are in the order of the membranes' positions. A detector has those that it watches. */
static void place_nodes(const Plan *plan, ForestPlan *each) {
  const Cable *cable = each->cable;
  const uint32_t breadth = forest_breadth(each);
  uint32_t next = 0;
  FOR_EACH (const Group, group, cable->groups) {
    for (uint32_t i = 0; i < group->per_cell && !group->is_detector; i++)
      each->places[group->compartments[i]] = next + i * breadth;
    next += group->is_detector ? 0 : forest_span(plan, group);
  }
  FOR_EACH (const Group, group, cable->groups)
    each->first_nodes[group_index] = each->places[group->compartments[0]];
  each->forest.first_branch_point = next;
  for (uint32_t i = cable->compartment_count; i < cable->node_count; i++, next += breadth)
    each->places[i] = next;
  each->forest.nodes = next;
}

void plan_forests(Plan *plan) {
  Arena *arena = plan->arena;
  Launch *launch = &plan->program->launch;
  plan->forest_of = arena_map(arena);
  FOR_EACH (const Cable, cable, plan->graph->cables) {
    const unsigned bits = g_bit_storage(breadth_for(plan, cable)) - 1;
    ForestPlan *each = ARENA_NEW(arena, ForestPlan, 1);
    *each = (ForestPlan){cable,
                         {.members = cable->groups.count, bits},
                         ((cable->population->count - 1) >> bits) + 1,
                         ARENA_NEW(arena, uint32_t, cable->groups.count),
                         ARENA_NEW(arena, uint32_t, cable->node_count),
                         .contraction =
                             contraction_of(arena, cable, plan->target.is_gpu ? NONE : CPU_WIDTH)};
    each->forest.round_count = each->contraction.bounds->len - 1;
    list_add(arena, &plan->forests, each);
    g_hash_table_insert(plan->forest_of, (void *)cable, each);
    place_nodes(plan, each);
    launch->most_nodes =
        MAX(launch->most_nodes, (each->forest.nodes + GPU_LANES - 1) / GPU_LANES * GPU_LANES);
  }
}

uint32_t forest_words(const ForestPlan *plan) {
  return (uint32_t)((sizeof(Forest) + plan->cable->node_count * sizeof(Elimination)) /
                    sizeof(uint32_t)) +
         plan->contraction.bounds->len;
}

void forest_write(const ForestPlan *plan, uint32_t *words) {
  const GArray *bounds = plan->contraction.bounds;
  Forest forest = plan->forest;
  forest.rounds = plan->at + sizeof forest / sizeof *words;
  memcpy(words + plan->at, &forest, sizeof forest);
  memcpy(words + forest.rounds, bounds->data, bounds->len * sizeof *words);
  Elimination *placed = (Elimination *)(words + forest.rounds + bounds->len);
  for (uint32_t i = 0; i < plan->cable->node_count; i++) {
    const Elimination e = plan->contraction.eliminations[i];
    placed[i] = (Elimination){plan->places[e.node], plan->places[e.parent], plan->places[e.child]};
  }
}
