/* What lies behind the handles of clsnn.h. */
#pragma once

#include "clsnn.h"
#include "codegen/codegen.h"
#include "io/memory/memory.h"
#include "lib/runtime/engine.h"
#include "neuroml/document.h"

typedef enum { PRECISION_UNSET, PRECISION_DOUBLE, PRECISION_SINGLE } Precision;

struct clsnn_options {
  Arena *arena;
  Settings settings;
  const char *device, *output;
  Precision precision;
  Tuning tuning;
};

typedef struct {
  const Group *group;
  const TrainSet *trains; /* NULL if its cells have no output port */
  uint64_t spikes;
} PopulationResult;

struct clsnn_simulation {
  clsnn_options options; /* in the graph's arena */
  Graph *graph;
  const Document *document;
  List populations; /* PopulationResult */
  const char *seed;

  const Device *device;
  Program *program;
  Plan *plan;
  bool has_run;
  MemorySink *memory;
  double numbers[CLSNN_WRITE_SECONDS + 1];
};

/* A copy that lives in `arena`. `options` may be NULL. */
clsnn_options options_copy(Arena *arena, const clsnn_options *options);

/* Hands `failure`, which may be NULL, to the caller of the interface. */
clsnn_status report(GError *failure, clsnn_error **error);

/* Picks the device and writes the program's source, once. */
bool simulation_plan(clsnn_simulation *simulation, GError **error);

/* Adds the time since `*since` to one of the simulation's numbers, and starts the next lap. */
void simulation_lap(clsnn_simulation *simulation, clsnn_number which, gint64 *since);
