/* The order in which a solver takes the nodes out of a tree. It depends on nothing but the tree and
 * `width`. */
#pragma once

#include "lib/graph/cable.h"
#include "lib/runtime/program.h"

typedef struct {
  Elimination *eliminations; /* one for each node */
  GArray *bounds;            /* uint32_t: where each round begins, and where the last ends */
} Contraction;

/* Each round takes leaves, as Hines does. If there are fewer than `width`, it takes nodes from
 * within chains too, as cyclic reduction does. */
Contraction contraction_of(Arena *arena, const Cable *cable, unsigned width);
