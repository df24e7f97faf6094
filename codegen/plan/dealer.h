/* Estimates what each block costs, and hands out stretches of work of about equal cost. */
#pragma once

#include "codegen/cable/forest.h"

constexpr double CPU_NS_PER_OPERATION = 0.15;

typedef struct {
  double **costs; /* by kind and block: the operations for one step */
  double total, done;
  uint32_t first_owner, owners, owner;
  double own_total; /* of what this rank has been given */
} Dealer;

/* One that has the costs of all blocks, in `arena`. */
Dealer dealer_new(const Plan *plan, Arena *arena);

/* Whether the next owner should begin with this piece of work. */
bool moves_on(Dealer *dealer, double cost);

/* The blocks that a group of a cable has in the forest `index`. */
Tile blocks_in_forest(const Plan *plan, const Group *group, uint32_t index);

double forest_cost(const Plan *plan, const Dealer *dealer, const Cable *cable, uint32_t index);

/* Gives each kind and forest its own range, and returns the cost of those. */
double share_among_ranks(Plan *plan, Dealer dealer);
