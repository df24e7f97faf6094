/* A program: all that the runtime needs to run one model on one device. */
#pragma once

#include "lib/base/arena.h"
#include "lib/base/error.h"

#include <stdint.h>

#include <sys/types.h>

#include "kernels/protocol.cl"

/* Switches for tests and experiments. All zero leaves every choice to the planner. */
typedef struct {
  unsigned no_merging, no_inlining;
  unsigned gpu_shape; /* a GPU's kernel, on any device */
  unsigned owners, group_size, window, team;
  unsigned global_inputs, near_slots, push;
  unsigned held, batch; /* on a GPU: one more than the cells in a work-item's registers; those that
                           it asks for at once */
  unsigned breadth;     /* the cells in a forest */
  unsigned narrow;      /* bundles are as small as can be, whatever they cost in time */
  unsigned memory, largest_buffer;                    /* for synapses, in KiB */
  unsigned no_doubles, no_long_atomics, local_memory; /* what the device is taken to lack; KiB */
  unsigned leaps, no_leaps;                           /* on grids of any size, or on none */
  unsigned helpers;                                   /* so many, on any model with stages */
  unsigned plain_launches;
  unsigned impatient; /* owners never wait for each other */
  unsigned small_log; /* room for just so many epochs' events */
} Tuning;

/* What the code generator knows about the device. */
typedef struct {
  bool is_gpu, single_precision, has_fma, has_long_atomics;
  unsigned vector_width; /* 1 on a GPU */
  unsigned compute_units, largest_group;
  unsigned learning_parts; /* the owners to reckon with, in picking the synapses that learn */
  unsigned rank, ranks;    /* which share of the model it gets, and of how many; 0 for all */
  unsigned own_units;      /* of a CPU: those that other ranks leave it */
  size_t local_bytes;
  uint64_t memory, largest_buffer;
  const char *fence; /* orders memory between running work-groups; nullptr where none is known */
  Tuning tuning;
} Target;

/* In the order of the kernel's arguments. A store holds the synapses of one bundle. */
enum {
  BUFFER_REALS,
  BUFFER_WORDS,
  BUFFER_INPUTS,
  BUFFER_MAIL,
  BUFFER_HISTORIES,
  BUFFER_TABLES,
  BUFFER_TAPS,
  BUFFER_BUNDLES,
  BUFFER_FIRST_STORE
};
enum { MOST_STORES = 64, MOST_BUFFERS = BUFFER_FIRST_STORE + MOST_STORES };

typedef struct {
  void *data; /* nullptr for zeros */
  size_t size;
} Contents;

typedef enum {
  SCHEDULE_FREE,     /* no owner waits for another */
  SCHEDULE_RESIDENT, /* owners run side by side through many epochs */
  SCHEDULE_PLAIN,    /* one launch for each epoch */
  SCHEDULE_SERIAL,   /* one thread takes all owners in turn */
} Schedule;

/* How the blocks of a matrix are rewired. */
typedef struct {
  uint32_t sources, targets, swaps;
  double ratio;
  const double *divisors; /* by fan-out */
  bool skips_self;
} Exchange;

enum { KERNEL_PACK, KERNEL_SUM, KERNEL_SCORE, KERNEL_RANK, SUPPLY_KERNELS };

/* What the host does for a conduit. */
typedef struct {
  Conduit conduit;
  Position at;
  uint64_t bytes[CONDUIT_REGIONS]; /* with those of other ranks */
  uint32_t pieces;                 /* of all ranks; see Conduit */
  uint32_t groups, group_size;
  bool has_kernel[SUPPLY_KERNELS];
  bool has_reel;
  uint32_t bit_rows;          /* in a row of the reel; 0 if that has reals */
  const char *path, *dataset; /* nullptr for zeros */
  double offset, scale;
  Exchange exchange;
} Supply;

/* Some of a region's bytes. */
typedef struct {
  uint64_t first, size;
} Portion;

/* Those that this rank holds. */
static inline Portion supply_portion(const Supply *supply, unsigned region) {
  const uint64_t piece = supply->bytes[region] / MAX(supply->pieces, 1);
  return region == REGION_SYNAPSES || region == REGION_SCORES
             ? (Portion){piece * supply->conduit.first_own, piece * supply->conduit.own_count}
             : (Portion){0, supply->bytes[region]};
}

/* Published values that go to other ranks or come from them, in order of rank and then of place. */
typedef struct {
  uint32_t rank, place;
} Link;

typedef struct {
  Link *items;
  size_t count;
} Links;

typedef struct {
  char *source;
  bool single_precision;
  Contents buffers[MOST_BUFFERS];
  unsigned buffer_count;
  Bundle *bundles;
  Job *jobs; /* that draw the synapses of rules, by bundle */
  size_t job_count;
  uint64_t listed_synapses;
  Launch launch;
  unsigned group_size;
  size_t local_bytes;
  Schedule schedule;
  Schedule fallback; /* for when resident owners turn out not to run side by side */
  bool is_impatient;
  bool has_exchange; /* it uses the inputs or the mail */
  unsigned lessons;  /* the first so many stores change as it runs */
  /* If stages of tasks come before each step, no owner may stop early: this many steps are safe. */
  uint32_t lockstep;
  uint32_t leap; /* the most steps that its grids take in one launch, or 0 */
  Supply *supplies;
  unsigned supply_count;
  bool changes_heap; /* its supplies learn or are rewired */

  bool relays;   /* it needs something from other ranks after each epoch */
  bool overlaps; /* an epoch is at most half the shortest delay, so their events may be one late */
  bool is_idle;  /* there are more ranks than the model has pieces, and this one has none */
  Links sent, received;

  uint32_t source_count;
  uint32_t *trains;  /* by source: its spike train, or NONE */
  uint32_t *columns; /* by trace: its place in a row of the kernel's traces, or NONE */
  double *first_row; /* by trace */
} Program;

/* The tasks of a graph, in a kernel of their own. */
typedef struct {
  char *source;
  Contents table;   /* reals: for each task its TASK_HEAD, and then its parameters */
  uint32_t *stages; /* where each begins in the table, and where the last ends */
  unsigned stage_count, group_size;
} TaskProgram;

/* A CPU's threads each add to their own copy of a sum. */
static inline unsigned sum_copies(const Target *target) {
  return target->is_gpu ? 1 : target->tuning.owners ? target->tuning.owners : target->compute_units;
}

static inline size_t program_real_size(const Program *program) {
  return program->single_precision ? sizeof(float) : sizeof(double);
}

/* An integer among reals keeps its bits. */
static inline double number_at(const void *reals, size_t index, bool is_single, bool is_integer) {
  if (is_integer)
    return is_single ? ((const uint32_t *)reals)[index]
                     : (uint32_t)((const uint64_t *)reals)[index];
  return is_single ? ((const float *)reals)[index] : ((const double *)reals)[index];
}

static inline void number_put(void *reals, size_t index, bool is_single, bool is_integer,
                              double value) {
  if (is_integer && is_single)
    ((uint32_t *)reals)[index] = (uint32_t)value;
  else if (is_integer)
    ((uint64_t *)reals)[index] = (uint32_t)value;
  else if (is_single)
    ((float *)reals)[index] = (float)value;
  else
    ((double *)reals)[index] = value;
}

static inline double program_real(const Program *program, const void *reals, size_t index) {
  return number_at(reals, index, program->single_precision, false);
}

static inline void program_set_real(const Program *program, size_t index, double value) {
  number_put(program->buffers[BUFFER_REALS].data, index, program->single_precision, false, value);
}

static inline bool fail_to_fit(double needed, const char *for_what, const char *has,
                               uint64_t available, GError **error) {
  return FAIL(error, ERROR_MEMORY,
              "the model needs %.0f bytes %s, and the device %s %" G_GUINT64_FORMAT, needed,
              for_what, has, available);
}

static inline void program_free(Program *program) {
  if (!program)
    return;
  for (int i = 0; i < MOST_BUFFERS; i++)
    g_free(program->buffers[i].data);
  g_free(program->source);
  g_free(program->jobs);
  g_free(program->supplies);
  g_free(program->bundles);
  g_free(program->sent.items);
  g_free(program->received.items);
  g_free(program->trains);
  g_free(program->columns);
  g_free(program->first_row);
  g_free(program);
}
