/* Decides whether all synapses of one mechanism and one set of parameters on a cell can be one. */
#pragma once

#include "codegen/plan/plan.h"

typedef enum { MERGE_NEVER, MERGE_BY_COUNT, MERGE_BY_WEIGHT } Merging;

/* Equal for attached groups that the same code can step. */
char *binding_of(Arena *arena, const Group *group);

/* Whether two groups of one mechanism differ in their weights at most. */
bool same_parameters(const Group *a, const Group *b);

/* Whether nothing but their dynamics keeps the synapses on a cell from sharing an element. */
bool can_be_pooled(const Plan *plan, const Group *group);

/* The mechanism, in which a variable that events only set to the weight has it from the start. */
const Mechanism *merged_mechanism(Arena *arena, const Mechanism *mechanism, const Usage *usage);

Merging merging_of(Plan *plan, const Group *group);
