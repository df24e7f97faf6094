/* A program: all that the runtime needs to run one model on one device. */
#pragma once

#include "lib/base/arena.h"

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#include "kernels/protocol.cl"

/* Switches for tests and experiments. All zero leaves every choice to the planner. */
typedef struct {
  unsigned no_merging, no_inlining;
  unsigned gpu_shape; /* a GPU's kernel, on any device */
  unsigned owners, group_size, window, team;
  unsigned global_inputs, near_slots, push;
  unsigned plain_launches;
  unsigned impatient; /* owners never wait for each other */
  unsigned small_log; /* room for just one epoch's events */
} Tuning;

/* What the code generator knows about the device. */
typedef struct {
  bool is_gpu, single_precision, has_fma;
  unsigned vector_width; /* 1 on a GPU */
  unsigned compute_units, largest_group;
  size_t local_bytes;
  const char *fence; /* orders memory between running work-groups; NULL where none is known */
  Tuning tuning;
} Target;

/* In the order of the kernel's arguments. */
enum {
  BUFFER_REALS,
  BUFFER_WORDS,
  BUFFER_INPUTS,
  BUFFER_ROW_STARTS,
  BUFFER_TARGETS,
  BUFFER_WEIGHTS,
  BUFFER_MAIL,
  BUFFER_LEARNED,
  BUFFER_HISTORIES,
  MODEL_BUFFERS
};

typedef struct {
  void *data; /* NULL for zeros */
  size_t size;
} Contents;

typedef enum {
  SCHEDULE_FREE,     /* no owner waits for another */
  SCHEDULE_RESIDENT, /* owners run side by side through many epochs */
  SCHEDULE_PLAIN,    /* one launch for each epoch */
  SCHEDULE_SERIAL,   /* one thread takes all owners in turn */
} Schedule;

typedef struct {
  char *source;
  bool single_precision;
  Contents buffers[MODEL_BUFFERS];
  Job *jobs; /* that build the synapses, if the buffers do not hold them */
  size_t job_count;
  Contents tables; /* that the jobs read */
  Launch launch;
  unsigned group_size;
  size_t local_bytes;
  Schedule schedule;
  Schedule fallback; /* for when resident owners turn out not to run side by side */
  bool is_impatient;

  uint32_t source_count;
  uint32_t *trains;  /* by source: its spike train, or NONE */
  uint32_t *columns; /* by trace: its place in a row of the kernel's traces */
  double *first_row; /* by trace */
} Program;

static inline size_t program_real_size(const Program *program) {
  return program->single_precision ? sizeof(float) : sizeof(double);
}

static inline void program_free(Program *program) {
  if (!program)
    return;
  for (int i = 0; i < MODEL_BUFFERS; i++)
    g_free(program->buffers[i].data);
  g_free(program->source);
  g_free(program->jobs);
  g_free(program->tables.data);
  g_free(program->trains);
  g_free(program->columns);
  g_free(program->first_row);
  g_free(program);
}
