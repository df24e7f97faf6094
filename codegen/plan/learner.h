/* Synapses whose own state is touched only at events. The rest of their state is linear, and merges
 * on the cell. */
#pragma once

#include "codegen/plan/lower.h"

/* One such synapse with its parameters. Its routine handles one event; see kernels/learning.cl. */
struct Learner {
  const Group *group;
  unsigned in_port;
  bool *is_private; /* by variable */
  Kind kind;        /* of one element, for its tape and its constants */
};

/* Connections that have one learner and one delay. Each lesson has its own rows of synapses. */
typedef struct {
  const Learner *learner;
  uint32_t delay;
} Lesson;

/* NULL unless the private state is dimensionless, changes linearly between events, and gives the
 * merged state one amount for each event. */
Learner *learner_new(const Plan *plan, const Group *group, unsigned in_port);

/* Adds to the merged state in `frame` what events of the total `amount` bring. */
void learner_receive(const Learner *learner, Frame *frame, const Expr *amount);

/* Finds the rules whose synapses can be learners. */
void plan_lessons(Plan *plan);

/* The place of a projection's lesson among the plan's, or -1. */
int lesson_of(const Plan *plan, const Projection *projection);

/* The reals that each synapse of a lesson stores. */
unsigned learned_size(const Plan *plan);

/* The sources that have a row of synapses: the program's, and the same again for each lesson. */
static inline size_t row_sources(const Plan *plan) {
  return (size_t)plan->program->source_count * (plan->lessons.count + 1);
}
