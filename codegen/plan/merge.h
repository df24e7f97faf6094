/* Decides whether all synapses of one mechanism and one set of parameters on a cell can be one. */
#pragma once

#include "codegen/plan/plan.h"

typedef enum { MERGE_NEVER, MERGE_BY_COUNT, MERGE_BY_WEIGHT } Merging;

Merging merge_analyse(const Group *group, const Usage *usage);
