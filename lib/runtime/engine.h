/* A program on a device: its kernel, its buffers and its launches. */
#pragma once

#include "lib/runtime/feeder.h"

/* Recordings are written to one side while the other is read. */
enum { SIDES = 2 };

typedef struct {
  void *data;
  size_t size;
} Scratch;

typedef struct {
  const Device *device;
  Program *program;
  Heap *heap; /* nullptr unless the program has one */
  Feeder feeder;
  cl_context context;
  cl_command_queue queue, read_queue;
  Built built;
  cl_kernel kernel, weigh, leap;
  cl_mem buffers[MOST_BUFFERS], status, faults, logs[SIDES], traces[SIDES];
  cl_mem spare;      /* has the cells' state between two leaps */
  cl_event marks[2]; /* the first and last commands of the latest start */
  uint64_t bytes;
  uint32_t trace_rows; /* that one side holds */
  uint32_t settled;    /* see Launch */
  bool is_settling;
  Alarms *alarms;         /* the host's copy of the status */
  Progress *progress;     /* follows it */
  Scratch events, spikes; /* kept between runs, as fresh pages cost more than filling them does */
} Engine;

/* Opens the device and compiles the program's source. `engine` starts zeroed, but for its
 * heap. */
bool engine_open(Engine *engine, const Device *device, Program *program, GError **error);

/* Moves the program's buffers to the device, and frees all but the first `kept` on the host. */
bool engine_load(Engine *engine, uint32_t steps, unsigned kept, GError **error);

/* While the owners rest, these copy a buffer into the program, or any contents to the device. */
bool engine_fetch(Engine *engine, unsigned buffer, GError **error);
bool engine_send(Engine *engine, unsigned buffer, Contents contents, GError **error);

/* The same for the reals from `first` to `end`, between the device and the program's copy. */
bool engine_move_reals(Engine *engine, size_t first, size_t end, bool to_device, GError **error);

/* Takes the owners back to step 0 with no event on its way, or on to where another engine's are. */
bool engine_rewind(Engine *engine, GError **error);
void engine_resume(Engine *engine, const Engine *former);

/* Puts owners that have taken no step at `step`, with all events in the ring or the lessons' mail.
 */
void engine_skip_to(Engine *engine, uint32_t step);

/* Has resting owners put the events of their last epoch into the ring now, and not in their next.
 */
bool engine_settle(Engine *engine, GError **error);

void engine_close(Engine *engine);

/* Starts the owners towards step `until`, with empty logs on `side`, and returns at once. */
bool engine_start(Engine *engine, Schedule schedule, uint32_t until, uint32_t first_row, int side,
                  GError **error);

/* Waits for them to stop, and reads their status. */
bool engine_wait(Engine *engine, GError **error);

/* Microseconds from the latest start until the owners stopped. Huge if the driver does not say. */
gint64 engine_busy_time(const Engine *engine);

/* The step that all owners have reached. */
uint32_t engine_step(const Engine *engine);

/* Reads the first `length` events of every owner's log, or the first `rows` of the traces. */
bool engine_read_logs(Engine *engine, int side, uint32_t length, Event *events, GError **error);
bool engine_read_traces(Engine *engine, int side, uint32_t rows, void *values, GError **error);

/* Has the logs read once the owners stop, so that engine_wait serves for both. */
bool engine_ask_for_logs(Engine *engine, int side, uint32_t length, Event *events, GError **error);

/* Reads the recorded weights, while all owners rest after `step`. */
bool engine_read_weights(Engine *engine, uint32_t step, void *values, GError **error);

/* The work-items of a kernel that goes through all synapses. */
size_t engine_sweep_size(const Engine *engine);

/* The earliest fault, once the alarms tell of one. */
bool engine_read_fault(Engine *engine, Fault *fault, GError **error);
