#include "lib/runtime/engine.h"

#include <string.h>

/* Small enough to stay in a CPU's cache between the kernel and the writers. */
enum { TRACE_BYTES = 2 << 20, SMALLEST_BUFFER = 8 };
/* Some tens of milliseconds. */
enum { GPU_PATIENCE = 1 << 16, CPU_PATIENCE = 1 << 25 };

enum { SWEEP_GROUPS_PER_UNIT = 32 };

/* These follow the program's buffers. */
enum {
  ARGUMENT_STATUS,
  ARGUMENT_FAULTS,
  ARGUMENT_LOGS,
  ARGUMENT_TRACES,
  ARGUMENT_LOCAL,
  ARGUMENT_LAUNCH,
  ARGUMENT_HEAP
};

bool engine_open(Engine *engine, const Device *device, Program *program, GError **error) {
  engine->device = device;
  engine->program = program;
  cl_int status = engine->heap ? clRetainContext(engine->context = engine->heap->context) |
                                     clRetainCommandQueue(engine->queue = engine->heap->queue)
                               : device_open(device, &engine->context, &engine->queue);
  if (status == CL_SUCCESS)
    engine->read_queue = clCreateCommandQueue(engine->context, device->id, 0, &status);
  if (!opencl_ok(status, "opening the device", error) ||
      !cache_build(engine->context, device, program->source, engine->heap, &engine->built, error))
    return false;
  engine->kernel = clCreateKernel(engine->built.program, "advance", &status);
  if (status == CL_SUCCESS && program->launch.taps > 0)
    engine->weigh = clCreateKernel(engine->built.program, "weigh", &status);
  if (status == CL_SUCCESS && program->leap)
    engine->leap = clCreateKernel(engine->built.program, "leap", &status);
  if (status == CL_SUCCESS)
    status = feeder_open(&engine->feeder, program, engine->heap, engine->built.program);
  return opencl_ok(status, "creating the kernel", error);
}

static size_t status_size(const Engine *engine) {
  return sizeof(Alarms) + engine->program->launch.owners * sizeof(Progress);
}

static size_t work_items(const Engine *engine) {
  return (size_t)engine->program->launch.owners * engine->program->group_size;
}

typedef struct {
  cl_mem *buffer;
  Contents contents;
  bool needs_zeros;
} Request;

static cl_int create(Engine *engine, const Request *request) {
  const Contents *contents = &request->contents;
  const size_t size = MAX(contents->size, SMALLEST_BUFFER);
  const bool has_data = contents->data && contents->size > 0;

  cl_int status =
      device_allocate(engine->device, engine->context, engine->queue, size, request->buffer);
  if (status == CL_SUCCESS && has_data)
    status = opencl_move(engine->queue, *request->buffer, 0, *contents, true);
  else if (status == CL_SUCCESS && request->needs_zeros)
    status = opencl_clear(engine->queue, *request->buffer, size);
  return status;
}

/* OpenCL tells how much memory there is, but not how much of it other programs have left. */
static bool create_all(Engine *engine, const Request *requests, size_t count, GError **error) {
  const Target *target = &engine->device->target;
  uint64_t largest = 0, given = 0;
  for (size_t i = 0; i < count; i++) {
    engine->bytes += requests[i].contents.size;
    largest = MAX(largest, requests[i].contents.size);
  }
  if (engine->bytes > target->memory)
    return fail_to_fit((double)engine->bytes, "in all", "has", target->memory, error);
  if (largest > target->largest_buffer)
    return fail_to_fit((double)largest, "in one piece", "allows", target->largest_buffer, error);
  for (size_t i = 0; i < count; given += requests[i++].contents.size) {
    const cl_int status = create(engine, &requests[i]);
    if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE)
      return fail_to_fit((double)engine->bytes, "in all", "has free less than",
                         given + requests[i].contents.size, error);
    if (!opencl_ok(status, "moving the model to it", error))
      return false;
  }
  return true;
}

static cl_int set_argument(const Engine *engine, cl_uint argument, size_t size, const void *value) {
  return clSetKernelArg(engine->kernel, engine->program->buffer_count + argument, size, value);
}

static bool set_arguments(Engine *engine, GError **error) {
  cl_int status = set_argument(engine, ARGUMENT_STATUS, sizeof(cl_mem), &engine->status) |
                  set_argument(engine, ARGUMENT_FAULTS, sizeof(cl_mem), &engine->faults) |
                  set_argument(engine, ARGUMENT_LOCAL,
                               MAX(engine->program->local_bytes, SMALLEST_BUFFER), nullptr);
  for (cl_uint i = 0; i < engine->program->buffer_count; i++) {
    status |= clSetKernelArg(engine->kernel, i, sizeof(cl_mem), &engine->buffers[i]);
    if (engine->weigh)
      status |= clSetKernelArg(engine->weigh, i, sizeof(cl_mem), &engine->buffers[i]);
  }
  return opencl_ok(status, "setting the kernel's arguments", error);
}

bool engine_load(Engine *engine, uint32_t steps, unsigned kept, GError **error) {
  Program *program = engine->program;
  const Launch *launch = &program->launch;
  const size_t row_size = launch->trace_width * program_real_size(program);
  const size_t rows = MAX(TRACE_BYTES / MAX(row_size, 1), 8);
  engine->trace_rows = row_size ? (uint32_t)MIN(rows, steps / launch->interval + 1) : NONE;
  const Contents log = {nullptr, (size_t)launch->owners * launch->log_size * sizeof(Event)};
  const Contents traces = {nullptr, row_size * engine->trace_rows};
  const Contents spare = {nullptr,
                          program->leap ? launch->published * program_real_size(program) : 0};
  enum { OWN_BUFFERS = 7 };
  Request requests[OWN_BUFFERS + MOST_BUFFERS] = {
      {&engine->status, {nullptr, status_size(engine)}, true},
      {&engine->faults, {nullptr, work_items(engine) * sizeof(Fault)}, true},
      {&engine->spare, spare, false},
      {&engine->logs[0], log, false},
      {&engine->logs[1], log, false},
      {&engine->traces[0], traces, false},
      {&engine->traces[1], traces, false}};
  for (unsigned i = 0; i < program->buffer_count; i++)
    requests[OWN_BUFFERS + i] = (Request){&engine->buffers[i], program->buffers[i], true};
  if (!(engine->alarms = try_alloc(1, status_size(engine), "the status", error)) ||
      !create_all(engine, requests, OWN_BUFFERS + program->buffer_count, error))
    return false;
  engine->progress = (Progress *)(engine->alarms + 1);
  for (unsigned i = kept; i < program->buffer_count; i++)
    g_clear_pointer(&program->buffers[i].data, g_free);
  return set_arguments(engine, error) &&
         opencl_ok(clFinish(engine->queue), "moving the model to it", error);
}

bool engine_fetch(Engine *engine, unsigned buffer, GError **error) {
  Contents *contents = &engine->program->buffers[buffer];
  if (!contents->data && !(contents->data = try_alloc(contents->size, 1, "the state", error)))
    return false;
  return opencl_ok(opencl_move(engine->queue, engine->buffers[buffer], 0, *contents, false),
                   "reading the state", error);
}

bool engine_send(Engine *engine, unsigned buffer, Contents contents, GError **error) {
  cl_mem *on_device = &engine->buffers[buffer];
  size_t size = 0;
  clGetMemObjectInfo(*on_device, CL_MEM_SIZE, sizeof size, &size, nullptr);
  if (contents.size <= size)
    return opencl_ok(opencl_move(engine->queue, *on_device, 0, contents, true), "setting the state",
                     error);
  g_clear_pointer(on_device, clReleaseMemObject);
  return opencl_ok(create(engine, &(Request){on_device, contents, false}), "setting the state",
                   error) &&
         set_arguments(engine, error);
}

bool engine_move_reals(Engine *engine, size_t first, size_t end, bool to_device, GError **error) {
  const size_t size = program_real_size(engine->program);
  char *reals = engine->program->buffers[BUFFER_REALS].data;
  return opencl_ok(opencl_move(engine->queue, engine->buffers[BUFFER_REALS], first * size,
                               (Contents){reals + first * size, (end - first) * size}, to_device),
                   "moving the state", error);
}

bool engine_rewind(Engine *engine, GError **error) {
  cl_int status = CL_SUCCESS;
  memset(engine->alarms, 0, status_size(engine));
  engine->settled = engine->feeder.prepared = 0;
  for (unsigned i = BUFFER_INPUTS; i <= BUFFER_MAIL && engine->program->has_exchange; i++)
    status |= opencl_clear(engine->queue, engine->buffers[i],
                           MAX(engine->program->buffers[i].size, SMALLEST_BUFFER));
  return opencl_ok(status, "clearing the state", error);
}

void engine_resume(Engine *engine, const Engine *former) {
  memcpy(engine->alarms, former->alarms, status_size(engine));
  engine->settled = former->settled;
}

void engine_skip_to(Engine *engine, uint32_t step) {
  for (uint32_t i = 0; i < engine->program->launch.owners; i++)
    engine->progress[i] = (Progress){step, .previous_step = MAX(step, 1) - 1};
  engine->feeder.prepared = 0;
  engine->settled = step;
}

bool engine_settle(Engine *engine, GError **error) {
  const uint32_t step = engine_step(engine);
  engine->is_settling = true;
  const bool ok =
      engine_start(engine, SCHEDULE_PLAIN, step, 0, 0, error) && engine_wait(engine, error);
  engine->is_settling = false;
  engine->settled = step;
  return ok;
}

static void release(cl_mem *buffers, int count) {
  for (int i = 0; i < count; i++)
    g_clear_pointer(&buffers[i], clReleaseMemObject);
}

static void forget_marks(Engine *engine) {
  g_clear_pointer(&engine->marks[0], clReleaseEvent);
  g_clear_pointer(&engine->marks[1], clReleaseEvent);
}

gint64 engine_busy_time(const Engine *engine) {
  cl_ulong begun = 0, ended = 0;
  clGetEventProfilingInfo(engine->marks[0], CL_PROFILING_COMMAND_QUEUED, sizeof begun, &begun,
                          nullptr);
  clGetEventProfilingInfo(engine->marks[1], CL_PROFILING_COMMAND_END, sizeof ended, &ended,
                          nullptr);
  return begun > 0 && ended > begun ? (gint64)(ended - begun) / 1000 : G_MAXINT32;
}

void engine_close(Engine *engine) {
  if (engine->queue)
    clFinish(engine->queue);
  forget_marks(engine);
  feeder_close(&engine->feeder);
  release(engine->buffers, MOST_BUFFERS);
  release(&engine->status, 1);
  release(&engine->faults, 1);
  release(&engine->spare, 1);
  release(engine->logs, SIDES);
  release(engine->traces, SIDES);
  g_clear_pointer(&engine->kernel, clReleaseKernel);
  g_clear_pointer(&engine->weigh, clReleaseKernel);
  g_clear_pointer(&engine->leap, clReleaseKernel);
  g_clear_pointer(&engine->built.program, clReleaseProgram);
  g_clear_pointer(&engine->built.unsaved, g_free);
  g_clear_pointer(&engine->queue, clReleaseCommandQueue);
  g_clear_pointer(&engine->read_queue, clReleaseCommandQueue);
  g_clear_pointer(&engine->context, clReleaseContext);
  g_free(engine->alarms);
  g_free(engine->events.data);
  g_free(engine->spikes.data);
  *engine = (Engine){};
}

uint32_t engine_step(const Engine *engine) {
  uint32_t step = NONE;
  for (uint32_t i = 0; i < engine->program->launch.owners; i++)
    step = MIN(step, engine->progress[i].step);
  return step;
}

static Launch launch_to(const Engine *engine, Schedule schedule, uint32_t until,
                        uint32_t first_row) {
  Launch launch = engine->program->launch;
  launch.until = until;
  launch.first_row = first_row;
  launch.settled = engine->settled;
  launch.settles = engine->is_settling;
  launch.epochs = schedule == SCHEDULE_PLAIN ? 1 : NONE;
  if (schedule == SCHEDULE_RESIDENT && !engine->program->is_impatient)
    launch.patience = engine->device->is_gpu ? GPU_PATIENCE : CPU_PATIENCE;
  launch.from = engine_step(engine);
  launch.helpers = schedule == SCHEDULE_RESIDENT ? launch.helpers : 0;
  const TaskProgram *tasks = engine->heap ? &engine->heap->tasks : nullptr;
  for (unsigned i = 0; i < MOST_STAGES && tasks && tasks->stages && schedule != SCHEDULE_PLAIN; i++)
    launch.stage_ends[i] = tasks->stages[MIN(i + 1, tasks->stage_count)];
  return launch;
}

static cl_int enqueue(Engine *engine, cl_kernel kernel, size_t items, bool is_last) {
  const size_t group = engine->program->group_size;
  return clEnqueueNDRangeKernel(engine->queue, kernel, 1, nullptr, &items, &group, 0, nullptr,
                                is_last ? &engine->marks[1] : nullptr);
}

/* An even number of `steps` after `step`, in pairs of leaps: to the spare buffer and back. */
static cl_int leap(Engine *engine, Launch launch, uint32_t step, uint32_t steps, int side) {
  const uint32_t until = launch.until, longest = engine->program->leap;
  cl_mem reals = engine->buffers[BUFFER_REALS], from = reals, to = engine->spare;
  cl_int status = CL_SUCCESS;
  for (; steps > 0 && status == CL_SUCCESS; steps -= launch.window) {
    launch.window = MIN(longest, steps - (from == reals));
    launch.until = step += launch.window;
    launch.ends_batch = step == until;
    const cl_mem buffers[] = {reals,          engine->buffers[BUFFER_WORDS], reals, engine->status,
                              engine->faults, engine->traces[side],          from,  to};
    for (cl_uint i = 0; i < G_N_ELEMENTS(buffers); i++)
      status |= clSetKernelArg(engine->leap, i, sizeof(cl_mem), &buffers[i]);
    status |= clSetKernelArg(engine->leap, G_N_ELEMENTS(buffers), sizeof launch, &launch) |
              enqueue(engine, engine->leap, work_items(engine), launch.ends_batch);
    from = to;
    to = from == reals ? engine->spare : reals;
  }
  return status;
}

static cl_int pass_batch(Engine *engine, const Launch *launch, int side) {
  const cl_int status =
      clEnqueueWriteBuffer(engine->queue, engine->status, CL_FALSE, 0, status_size(engine),
                           engine->alarms, 0, nullptr, &engine->marks[0]) |
      set_argument(engine, ARGUMENT_LOGS, sizeof(cl_mem), &engine->logs[side]) |
      set_argument(engine, ARGUMENT_TRACES, sizeof(cl_mem), &engine->traces[side]) |
      set_argument(engine, ARGUMENT_LAUNCH, sizeof *launch, launch);
  if (!engine->heap)
    return status;
  return status |
         heap_pass(engine->heap, engine->kernel, engine->program->buffer_count + ARGUMENT_HEAP) |
         feeder_pass(&engine->feeder, engine->buffers);
}

bool engine_start(Engine *engine, Schedule schedule, uint32_t until, uint32_t first_row, int side,
                  GError **error) {
  const Program *program = engine->program;
  const Launch launch = launch_to(engine, schedule, until, first_row);
  const uint32_t from = launch.from, leapt = program->leap ? (until - from) / 2 * 2 : 0;
  const uint32_t step = from + leapt;
  const bool has_stages = program->lockstep && schedule == SCHEDULE_PLAIN && until > from;
  const uint32_t launches =
      schedule == SCHEDULE_PLAIN ? (until - step) / launch.window + !has_stages : 1;
  const size_t items = schedule == SCHEDULE_SERIAL
                           ? 1
                           : work_items(engine) + (size_t)launch.helpers * program->group_size;
  engine->alarms->is_full = engine->alarms->present = engine->alarms->arrivals = 0;
  for (uint32_t i = 0; i < launch.owners; i++) {
    engine->progress[i].logged = 0;
    engine->progress[i].step += leapt;
  }
  if (program->is_idle)
    engine->progress->step = until;
  forget_marks(engine);
  cl_int status = pass_batch(engine, &launch, side);
  status = status ? status : leap(engine, launch, from, leapt, side);
  for (uint32_t i = 0; i < launches && status == CL_SUCCESS; i++) {
    if (((has_stages || launch.helpers) && !feeder_prepare(&engine->feeder, step + i + 1, error)) ||
        (has_stages && !feeder_launch(&engine->feeder, step + i + 1, error)))
      return false;
    status = has_stages ? heap_begin_step(engine->heap, step + i + 1) : CL_SUCCESS;
    if (!program->is_idle)
      status |= enqueue(engine, engine->kernel, items, i + 1 == launches);
  }
  return opencl_ok(status ? status : clFlush(engine->queue), "launching the kernel", error);
}

bool engine_wait(Engine *engine, GError **error) {
  return opencl_ok(clEnqueueReadBuffer(engine->queue, engine->status, CL_TRUE, 0,
                                       status_size(engine), engine->alarms, 0, nullptr, nullptr),
                   "running the kernel", error);
}

static bool move_logs(Engine *engine, int side, uint32_t length, Event *events, bool waits,
                      GError **error) {
  const Launch *launch = &engine->program->launch;
  const size_t origin[3] = {}, region[3] = {length * sizeof(Event), launch->owners, 1};
  return length == 0 ||
         opencl_ok(clEnqueueReadBufferRect(waits ? engine->read_queue : engine->queue,
                                           engine->logs[side], waits, origin, origin, region,
                                           launch->log_size * sizeof(Event), 0, 0, 0, events, 0,
                                           nullptr, nullptr),
                   "reading spikes", error);
}

bool engine_read_logs(Engine *engine, int side, uint32_t length, Event *events, GError **error) {
  return move_logs(engine, side, length, events, true, error);
}

bool engine_ask_for_logs(Engine *engine, int side, uint32_t length, Event *events, GError **error) {
  return move_logs(engine, side, length, events, false, error);
}

bool engine_read_traces(Engine *engine, int side, uint32_t rows, void *values, GError **error) {
  const size_t size =
      (size_t)rows * engine->program->launch.trace_width * program_real_size(engine->program);
  return size == 0 || opencl_ok(clEnqueueReadBuffer(engine->read_queue, engine->traces[side],
                                                    CL_TRUE, 0, size, values, 0, nullptr, nullptr),
                                "reading traces", error);
}

size_t engine_sweep_size(const Engine *engine) {
  return (size_t)engine->device->target.compute_units * SWEEP_GROUPS_PER_UNIT * SWEEP_GROUP_SIZE;
}

bool engine_read_weights(Engine *engine, uint32_t step, void *values, GError **error) {
  const Program *program = engine->program;
  const size_t all = engine_sweep_size(engine), group = SWEEP_GROUP_SIZE,
               size = program_real_size(program);
  Launch launch = program->launch;
  launch.until = step;
  cl_int status = clSetKernelArg(engine->weigh, program->buffer_count, sizeof launch, &launch);
  if (status == CL_SUCCESS)
    status = clEnqueueNDRangeKernel(engine->queue, engine->weigh, 1, nullptr, &all, &group, 0,
                                    nullptr, nullptr);
  if (status == CL_SUCCESS)
    status =
        clEnqueueReadBuffer(engine->queue, engine->buffers[BUFFER_REALS], CL_TRUE,
                            launch.weighed * size, launch.taps * size, values, 0, nullptr, nullptr);
  return opencl_ok(status, "reading weights", error);
}

bool engine_read_fault(Engine *engine, Fault *fault, GError **error) {
  g_autofree Fault *faults = try_alloc(work_items(engine), sizeof *faults, "the status", error);
  if (!faults ||
      !opencl_ok(clEnqueueReadBuffer(engine->queue, engine->faults, CL_TRUE, 0,
                                     work_items(engine) * sizeof *faults, faults, 0, 0, 0),
                 "reading the status", error))
    return false;
  *fault = (Fault){NONE, NONE, NONE};
  for (const Fault *each = faults; each < faults + work_items(engine); each++)
    if (each->step != 0 &&
        (each->step < fault->step || (each->step == fault->step && each->element < fault->element)))
      *fault = *each;
  return true;
}
