/* What lies behind the handles of clsnn.h. */
#pragma once

#include "clsnn.h"
#include "codegen/live/live.h"
#include "io/memory/memory.h"
#include "lib/runtime/ranks/ranks.h"
#include "lib/runtime/stepper.h"
#include "neuroml/document.h"

typedef enum { PRECISION_UNSET, PRECISION_DOUBLE, PRECISION_SINGLE } Precision;

struct clsnn_options {
  Arena *arena;
  List given; /* char: names and values in turn, from which a copy is made */
  Settings settings;
  const char *device, *output, *sonata_output, *metadata;
  const char *checkpoint, *checkpoint_interval, *resume, *communicator;
  List sets, sweeps, descriptions; /* char */
  uint32_t variants;
  Precision precision;
  Tuning tuning;
};

typedef struct {
  const Group *group;
  const TrainSet *trains; /* nullptr if its cells have no output port */
} PopulationResult;

/* A plan of the graph, and what has been made of it. */
typedef struct {
  Program *program;
  Plan *plan;
  Engine engine; /* zeroed until it is opened */
  Pace pace;
  bool is_loaded;
} Build;

/* How the host's copy of the reals stands to the device's. */
typedef enum {
  REALS_UNSTARTED, /* neither has the values for time 0 yet */
  REALS_NEWER,
  REALS_EQUAL,
  REALS_OLDER,
} Reals;

enum { MOST_SINKS = 3 };

struct clsnn_simulation {
  clsnn_options options; /* in the graph's arena */
  Graph *graph;
  Document *document;
  List populations; /* PopulationResult */
  const char *seed;
  struct json_t *metadata;
  GHashTable *picks;    /* List, by path */
  GHashTable *currents; /* Pick, by population */

  const Device *device;
  unsigned device_sharers; /* among the ranks */
  Heap *heap;              /* nullptr unless the graph has one */
  Heap own_heap;           /* unless a GeNN model lends it one */
  Build build;
  Reals reals;
  bool is_outdated; /* the graph has changed in a way that the plan cannot hold */
  bool is_spent;    /* the state is lost, by a failure or since the results are written */
  uint32_t step;
  uint64_t trial;
  uint32_t checkpoint_interval; /* in steps, or 0 */
  unsigned learning_parts;      /* see Target; 0 until a device or a checkpoint has settled it */
  Ranks ranks;

  Sink *files[MOST_SINKS]; /* open from the first step to the last */
  size_t file_count;
  MemorySink *memory; /* of the latest run */
  uint64_t *spikes;   /* by train, since the run's first step */
  double numbers[CLSNN_RANK_CORES + 1];
};

/* A copy that lives in `arena`. `options` may be nullptr. */
clsnn_options options_copy(Arena *arena, const clsnn_options *options);

/* Hands `failure`, which may be nullptr, to the caller of the interface. */
clsnn_status report(GError *failure, clsnn_error **error);

/* The same at the end of a call that all ranks make, which then all have the same failure. */
clsnn_status conclude(clsnn_simulation *simulation, GError *failure, clsnn_error **error);

/* A simulation with an empty document of this name, which is then filled and finished. */
clsnn_simulation *simulation_new(const char *name, const clsnn_options *options, GError **error);
bool simulation_finish(clsnn_simulation *simulation, GError **error);

/* Ends the loading that began at `since`, with any checkpoint. A failure frees `*simulation`. */
clsnn_status simulation_hand_over(clsnn_simulation **simulation, gint64 since, GError *failure,
                                  clsnn_error **error);

/* Makes the variants that the options ask for, and sets the values that they give. */
bool simulation_vary(clsnn_simulation *simulation, GError **error);

/* Adds the time since `*since` to one of the simulation's numbers, and starts the next lap. */
void simulation_lap(clsnn_simulation *simulation, clsnn_number which, gint64 *since);

/* placement.c */

/* Picks the device, unless that is done, and says what it is like. */
bool session_choose(clsnn_simulation *simulation, Target *target, GError **error);

/* session.c: keeps the device in step with the graph. */

/* Picks the device and writes the program's source, unless that is done. */
bool session_plan(clsnn_simulation *simulation, GError **error);

/* These bring the present values to the device, or to the host. With `is_last`, nothing is kept
 * that only a change or a reset would need. */
bool session_send(clsnn_simulation *simulation, bool is_last, GError **error);
bool session_fetch(clsnn_simulation *simulation, GError **error);

/* Brings the list of a matrix's synapses up to date. */
bool session_list(clsnn_simulation *simulation, Feed *matrix, GError **error);

/* Fails if the state is lost. */
bool session_check(const clsnn_simulation *simulation, GError **error);

/* Takes note that the graph has been changed at `pick`. */
bool session_note(clsnn_simulation *simulation, const Pick *pick, GError **error);

void session_close(clsnn_simulation *simulation);

void close_files(clsnn_simulation *simulation);

/* checkpoint.c */

bool simulation_save(clsnn_simulation *simulation, const char *path, GError **error);
bool simulation_resume(clsnn_simulation *simulation, const char *path, GError **error);

/* values.c */

/* The Picks of a path, in the first variant. nullptr on failure. */
const List *values_find(clsnn_simulation *simulation, const char *path, GError **error);

/* Sets a parameter, or a state: at time 0 the value that it starts with. */
bool values_set(clsnn_simulation *simulation, const Pick *pick, Values values, GError **error);

/* The same for all that a path names in one variant. `*values` moves past those that it takes. */
bool values_set_variant(clsnn_simulation *simulation, const char *path, uint32_t variant,
                        Values *values, GError **error);

/* Fails unless there is one finite value, or `wanted` of them. */
bool values_check(const char *path, const double *values, size_t count, size_t wanted,
                  GError **error);

/* connections.c: paths such as "projection/weight". */

bool connections_has(const clsnn_simulation *simulation, const char *path);
bool connections_count(clsnn_simulation *simulation, const char *path, size_t *count,
                       GError **error);
bool connections_get(clsnn_simulation *simulation, const char *path, double *values,
                     GError **error);

bool connections_set(clsnn_simulation *simulation, const char *path, uint32_t variant,
                     Values *values, GError **error);
