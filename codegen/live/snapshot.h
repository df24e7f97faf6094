/* Shows all that a plan changes as it runs, as columns that any plan of the same model can take.
 * The plan's reals, inputs, histories, mail and lessons must be on the host. */
#pragma once

#include "codegen/codegen.h"
#include "lib/runtime/column.h"
#include "lib/runtime/ranks/ranks.h"

/* Adds the columns, which live in `arena`. `now` is where the owners rest. */
bool snapshot_columns(Arena *arena, const Plan *plan, Progress now, Ranks *ranks, List *columns,
                      GError **error);

/* Tells `note` how each group that has a choice keeps its state, in words for the user. Columns fit
 * only a plan that agrees in this. */
void snapshot_layout(const Plan *plan, void (*note)(const Group *, const char *, void *),
                     void *user);

/* The spikes that have not yet reached all the synapses that learn from them, a row for each. */
enum { SPIKE_ELEMENT, SPIKE_PORT, SPIKE_STEP, SPIKE_COUNT, SPIKE_WIDTH };

/* The caller frees them. */
Word *snapshot_take_spikes(const Plan *plan, Progress now, uint64_t *rows, GError **error);

/* Into empty mail, for owners whose turn is 0. False if one cannot be of this model and step. */
bool snapshot_give_spikes(const Plan *plan, uint32_t step, const Word *spikes, uint64_t rows);
