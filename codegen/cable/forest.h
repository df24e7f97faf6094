/* How the cells of a cable are gathered into forests, and where their nodes are. */
#pragma once

#include "codegen/cable/contraction.h"
#include "codegen/plan/plan.h"

struct ForestPlan {
  const Cable *cable;
  Forest forest;
  uint32_t count;        /* of forests */
  uint32_t *first_nodes; /* by the cable's group */
  uint32_t *places;      /* by the cable's node: where the first cell has it */
  Contraction contraction;
  uint32_t at; /* of `forest` among the words */
  Range own;   /* this rank's forests */
};

static inline uint32_t forest_breadth(const ForestPlan *plan) {
  return 1U << plan->forest.breadth_bits;
}

const ForestPlan *forest_of(const Plan *plan, const Cable *cable);

/* The positions that a group of the cable has in each forest, and where one of its elements is
 * among all that it has. */
uint32_t forest_span(const Plan *plan, const Group *group);
uint64_t forest_position(const Plan *plan, const Group *group, uint32_t element);

/* The words that describe a forest, and those words themselves. */
uint32_t forest_words(const ForestPlan *plan);
void forest_write(const ForestPlan *plan, uint32_t *words);
