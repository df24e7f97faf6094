/* Runs an engine up to a step in batches of steps. One batch's recordings are handed on while the
 * device works on the next. */
#pragma once

#include "lib/runtime/engine.h"
#include "lib/runtime/pace.h"
#include "lib/runtime/ranks/ranks.h"
#include "lib/runtime/sink.h"

typedef struct {
  uint32_t until;
  uint32_t last_step, weight_interval; /* weights are taken at these, unless the first is NONE */
  Pace *pace;
  size_t trace_count;
  bool (*consume)(const Chunk *chunk, void *user, GError **error);
  void *user;
  bool gives_start; /* the values at time 0 are handed on first */
  bool is_stopping; /* `consume` may set it, to end with the batch that is under way */
  bool has_stopped; /* that has ended it */

  Ranks *ranks;   /* may be nullptr. All get the spikes, and the first the traces and weights */
  bool gives_all; /* every rank gets those too */

  gint64 relay_time; /* microseconds in exchanges between epochs, with the wait for slower ranks */
  uint64_t relays;
  gint64 idle_time; /* microseconds in which the device only waited for `consume` */

  /* A value that is not finite ends the run with no error set, and one of these. */
  Fault fault;         /* of state, if its step is not 0 */
  size_t broken_trace; /* else of a trace, in the row `broken_row` */
  size_t broken_row;
} Stepping;

bool stepper_run(Engine *engine, Stepping *stepping, GError **error);
