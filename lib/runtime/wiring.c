#include "lib/runtime/wiring.h"

#include <string.h>

typedef struct {
  Engine *engine;
  size_t items; /* work-items in a launch */
  cl_kernel wire, add_up;
  cl_mem totals_buffer;
  cl_ulong *totals; /* by work-item */
  cl_int status;    /* the first failure; after one, nothing more is done */
} Wiring;

typedef struct {
  size_t size;
  const void *value;
} Argument;

#define ARGUMENT(value) {sizeof(value), &(value)}
#define BUFFER(value) {sizeof(cl_mem), &(value)}

static void launch(Wiring *wiring, cl_kernel kernel, const Argument *arguments, cl_uint count) {
  const size_t group = SWEEP_GROUP_SIZE;
  for (cl_uint i = 0; i < count && wiring->status == CL_SUCCESS; i++)
    wiring->status = clSetKernelArg(kernel, i, arguments[i].size, arguments[i].value);
  if (wiring->status == CL_SUCCESS)
    wiring->status = clEnqueueNDRangeKernel(wiring->engine->queue, kernel, 1, nullptr,
                                            &wiring->items, &group, 0, nullptr, nullptr);
}

static void send_totals(Wiring *wiring, bool as_zeros) {
  const size_t bytes = wiring->items * sizeof(cl_ulong);
  if (as_zeros)
    memset(wiring->totals, 0, bytes);
  if (wiring->status == CL_SUCCESS)
    wiring->status = clEnqueueWriteBuffer(wiring->engine->queue, wiring->totals_buffer, CL_TRUE, 0,
                                          bytes, wiring->totals, 0, nullptr, nullptr);
}

/* Gets the totals, replaces each by the sum of those before it, and returns the sum of all. */
static uint64_t add_up_totals(Wiring *wiring) {
  uint64_t sum = 0;
  if (wiring->status == CL_SUCCESS)
    wiring->status =
        clEnqueueReadBuffer(wiring->engine->queue, wiring->totals_buffer, CL_TRUE, 0,
                            wiring->items * sizeof(cl_ulong), wiring->totals, 0, nullptr, nullptr);
  for (size_t i = 0; i < wiring->items; i++) {
    sum += wiring->totals[i];
    wiring->totals[i] = sum - wiring->totals[i];
  }
  return sum;
}

static void run_jobs(Wiring *wiring, const Job *first, const Job *end, cl_uint fills) {
  const Program *program = wiring->engine->program;
  const cl_mem *buffers = wiring->engine->buffers;
  const Bundle *bundle = &program->bundles[first->bundle];
  cl_mem store =
      bundle->form == BUNDLE_REGENERATED ? nullptr : buffers[BUFFER_FIRST_STORE + first->bundle];
  for (const Job *job = first; job < end; job++) {
    const Argument arguments[] = {BUFFER(buffers[BUFFER_TABLES]),
                                  BUFFER(buffers[BUFFER_WORDS]),
                                  BUFFER(store),
                                  BUFFER(wiring->totals_buffer),
                                  ARGUMENT(program->launch.parts),
                                  ARGUMENT(fills),
                                  ARGUMENT(*bundle),
                                  ARGUMENT(*job)};
    launch(wiring, wiring->wire, arguments, G_N_ELEMENTS(arguments));
  }
}

/* Turns the counts of a bundle's rows into their starts. */
static void start_rows(Wiring *wiring, unsigned bundle) {
  const Engine *engine = wiring->engine;
  const cl_ulong size = engine->program->bundles[bundle].targets / sizeof(cl_uint);
  for (cl_uint fills = 0; fills < 2; fills++) {
    const Argument arguments[] = {BUFFER(engine->buffers[BUFFER_FIRST_STORE + bundle]),
                                  ARGUMENT(size), BUFFER(wiring->totals_buffer), ARGUMENT(fills)};
    send_totals(wiring, !fills);
    launch(wiring, wiring->add_up, arguments, G_N_ELEMENTS(arguments));
    add_up_totals(wiring);
  }
}

static bool build_bundle(Wiring *wiring, const Job *first, const Job *end, uint64_t *count,
                         GError **error) {
  const Bundle *bundle = &wiring->engine->program->bundles[first->bundle];
  send_totals(wiring, true);
  run_jobs(wiring, first, end, false);
  const uint64_t drawn = add_up_totals(wiring);
  *count += drawn;
  if (bundle->form != BUNDLE_ROWS)
    return true;
  if (drawn > bundle->capacity)
    return FAIL(error, ERROR_DEVICE, "the device drew more synapses than there is room for");
  start_rows(wiring, first->bundle);
  run_jobs(wiring, first, end, true);
  return true;
}

static bool build(Wiring *wiring, uint64_t *count, GError **error) {
  const Program *program = wiring->engine->program;
  const Job *last = program->jobs + program->job_count;
  for (const Job *first = program->jobs, *end = first; first < last; first = end) {
    while (end < last && end->bundle == first->bundle)
      end++;
    if (!build_bundle(wiring, first, end, count, error))
      return false;
  }
  return opencl_ok(wiring->status ? wiring->status : clFinish(wiring->engine->queue),
                   "drawing connections", error);
}

bool wiring_run(Engine *engine, uint64_t *count, GError **error) {
  g_autofree cl_ulong *totals = g_new(cl_ulong, engine_sweep_size(engine));
  Wiring wiring = {engine, engine_sweep_size(engine), .totals = totals};
  wiring.wire = clCreateKernel(engine->built.program, "wire", &wiring.status);
  if (wiring.status == CL_SUCCESS)
    wiring.add_up = clCreateKernel(engine->built.program, "add_up", &wiring.status);
  if (wiring.status == CL_SUCCESS)
    wiring.totals_buffer = clCreateBuffer(engine->context, CL_MEM_READ_WRITE,
                                          wiring.items * sizeof(cl_ulong), nullptr, &wiring.status);
  const bool ok = build(&wiring, count, error);
  g_clear_pointer(&wiring.wire, clReleaseKernel);
  g_clear_pointer(&wiring.add_up, clReleaseKernel);
  g_clear_pointer(&wiring.totals_buffer, clReleaseMemObject);
  return ok;
}
