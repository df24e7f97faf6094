/* Synapses whose own state is touched only at events. The rest of their state is linear, and merges
 * on the cell. */
#pragma once

#include "codegen/plan/lower.h"

/* One such synapse with its parameters. Its routine handles one event; see
 * kernels/events/learning.cl. */
struct Learner {
  const Group *group;
  unsigned in_port;
  bool *is_private;   /* by variable */
  Kind kind;          /* of one element, for its tape and its constants */
  uint32_t constants; /* their place among the reals */
};

/* nullptr unless the private state is dimensionless, changes linearly between events, and gives the
 * merged state one amount for each event. */
Learner *learner_new(const Plan *plan, const Group *group, unsigned in_port);

/* Adds to the merged state in `frame` what events of the total `amount` bring. */
void learner_receive(const Learner *learner, Frame *frame, const Expr *amount);

/* The reals that each synapse stores. */
unsigned learner_size(const Learner *learner);
