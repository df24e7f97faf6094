/* A holder: elements of the graph that a table has in one way, in an order that is the graph's. */
#pragma once

#include "codegen/live/snapshot.h"
#include "codegen/synapses/synapse.h"

/* A merged holder has an entry for each element of its group's host, and stands for all the groups
 * that are merged there. Any other has one for each element of its part. */
typedef struct {
  const Plan *plan;
  const Table *table;
  const Part *part;
  const char *name;
  uint32_t count;
} Holder;

/* Sets the table, position and cell of an entry. */
Synapse holder_entry(const Holder *holder, uint32_t index);

/* Where the history of an entry's input is among all; NONE if another rank has it. */
uint32_t holder_history(const Holder *holder, uint32_t index);

/* Adds the columns of the synapses that end on these holders, and learn by events. */
bool pupils_add_columns(Arena *arena, const List *holders, Ranks *ranks, List *columns,
                        GError **error);

/* By source: its element in the upper half and its port in the lower, or all ones for padding. The
 * caller frees them. */
uint64_t *snapshot_senders(const Plan *plan, GError **error);

/* "3/state/2:v" */
const char *holder_column_name(Arena *arena, const Holder *holder, const char *aspect,
                               unsigned variable);
