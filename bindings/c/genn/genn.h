/* What lies behind a clsnn_genn. */
#pragma once

#include "bindings/c/internal.h"
#include "io/genn/compile.h"

/* The events of some steps, which a log and the copies that are taken of it share. */
typedef struct {
  uint32_t last_step, users;
  size_t count;
  Spike spikes[];
} Stretch;

typedef struct {
  GQueue stretches; /* Stretch, oldest first */
  uint32_t first_step, last_step;
} EventLog;

struct clsnn_genn {
  GennModel *model;
  clsnn_simulation session; /* its cells are built for the first step, and again when unbaked */
  Heap heap;
  bool is_started;
  uint32_t updates; /* that have been run */
  uint32_t recorded_steps, kept_steps;
  EventLog log, taken;
};

static inline bool genn_is_built(const clsnn_genn *genn) {
  return genn->session.build.is_loaded;
}

/* load.c */

/* Opens the device, unless that is done. */
bool genn_open(clsnn_genn *genn, GError **error);

/* Fails unless the model has been started, and nothing has ended it. */
bool genn_check(const clsnn_genn *genn, GError **error);

/* Compiles the graph's tasks. */
bool genn_load_tasks(clsnn_genn *genn, GError **error);

/* Queues a stage. Waiting for the device finds out whether any code has failed. */
bool genn_launch(clsnn_genn *genn, unsigned stage, uint32_t tick, GError **error);
bool genn_wait(clsnn_genn *genn, GError **error);

/* arrays.c. Integers are numbers without a sign here, as in primitive.h. */

/* Gives memory and their first values to the regions that are used, and whose size is known. */
bool regions_allocate(clsnn_genn *genn, GError **error);

/* These reach the heap alone. The caller frees the values. */
double *region_read(clsnn_genn *genn, const Region *region, GError **error);
bool region_write(clsnn_genn *genn, const Region *region, const double *values, GError **error);
bool region_fill(clsnn_genn *genn, const Region *region, double value, GError **error);

/* Adds to a region of sums. */
bool region_add(clsnn_genn *genn, const Region *region, const double *amounts, GError **error);

/* Copies all mirrors from the heap to the cells, or back. */
bool mirrors_move(clsnn_genn *genn, bool to_cells, GError **error);

/* wiring.c */

/* Makes all connections that are not deferred. */
bool wiring_start(clsnn_genn *genn, GError **error);

/* Puts deferred synapses into their arrays. */
bool wiring_undefer(clsnn_genn *genn, Synapses *synapses, GError **error);

/* Sorts the synapses by target again, if any code goes through them so. */
bool wiring_index_columns(clsnn_genn *genn, const Synapses *synapses, GError **error);

/* Lists baked synapses from their arrays, by source, in memory of `graph`. */
bool wiring_list(clsnn_genn *genn, const Synapses *synapses, Graph *graph, Projection *listed,
                 GError **error);

/* unbake.c */

/* To be called before the arrays of synapses are changed. */
bool genn_edit(clsnn_genn *genn, Synapses *synapses, GError **error);

/* Has tasks take over from all projections, with the spikes that are on their way. */
bool genn_unbake(clsnn_genn *genn, GError **error);

/* events.c */

bool log_add(EventLog *log, const Chunk *chunk, uint32_t kept_steps, GError **error);
void log_clear(EventLog *log);

/* Visits the events from `first_step` on, with their cell. */
void log_visit(const EventLog *log, const Events *events,
               void (*visit)(uint32_t cell, uint32_t step, void *user), void *user);
