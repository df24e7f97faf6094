/* Runs an engine to the end in batches of steps. One batch's recordings are handed on while the
 * device works on the next. */
#pragma once

#include "lib/runtime/engine.h"
#include "lib/runtime/sink.h"

typedef struct {
  uint32_t steps, weight_interval;
  size_t trace_count;
  bool (*consume)(const Chunk *chunk, void *user, GError **error);
  void *user;

  gint64 idle_time; /* microseconds in which the device only waited for `consume` */

  /* A value that is not finite ends the run with no error set, and one of these. */
  Fault fault;         /* of state, if its step is not 0 */
  size_t broken_trace; /* else of a trace, in the row `broken_row` */
  size_t broken_row;
} Stepping;

bool stepper_run(Engine *engine, Stepping *stepping, GError **error);
