#include "lib/runtime/wiring.h"

enum { GROUPS_PER_UNIT = 32 };

typedef struct {
  Engine *engine;
  size_t items; /* work-items in a launch */
  cl_kernel wire, add_up;
  cl_mem tables, totals;
  cl_int status; /* the first failure; after one, nothing more is done */
} Wiring;

typedef struct {
  size_t size;
  const void *value;
} Argument;

#define ARGUMENT(value)                                                                            \
  { sizeof(value), &(value) }
#define BUFFER(value)                                                                              \
  { sizeof(cl_mem), &(value) }

static void launch(Wiring *wiring, cl_kernel kernel, const Argument *arguments, cl_uint count) {
  const size_t group = WIRING_GROUP_SIZE;
  for (cl_uint i = 0; i < count && wiring->status == CL_SUCCESS; i++)
    wiring->status = clSetKernelArg(kernel, i, arguments[i].size, arguments[i].value);
  if (wiring->status == CL_SUCCESS)
    wiring->status = clEnqueueNDRangeKernel(wiring->engine->queue, kernel, 1, NULL, &wiring->items,
                                            &group, 0, NULL, NULL);
}

static void run_jobs(Wiring *wiring, cl_uint fills) {
  const Program *program = wiring->engine->program;
  const cl_mem *buffers = wiring->engine->buffers;
  for (size_t i = 0; i < program->job_count; i++) {
    const Argument arguments[] = {BUFFER(wiring->tables),
                                  BUFFER(buffers[BUFFER_WORDS]),
                                  BUFFER(buffers[BUFFER_ROW_STARTS]),
                                  BUFFER(buffers[BUFFER_TARGETS]),
                                  BUFFER(buffers[BUFFER_WEIGHTS]),
                                  ARGUMENT(program->launch.parts),
                                  ARGUMENT(fills),
                                  ARGUMENT(program->jobs[i])};
    launch(wiring, wiring->wire, arguments, G_N_ELEMENTS(arguments));
  }
}

/* Sends `totals`, adds up the rows' counts from them, and gets them back. */
static void add_up(Wiring *wiring, cl_ulong *totals, cl_uint fills) {
  const Engine *engine = wiring->engine;
  const cl_ulong size = engine->program->buffers[BUFFER_ROW_STARTS].size / sizeof(uint32_t);
  const size_t bytes = wiring->items * sizeof *totals;
  const Argument arguments[] = {BUFFER(engine->buffers[BUFFER_ROW_STARTS]), ARGUMENT(size),
                                BUFFER(wiring->totals), ARGUMENT(fills)};
  if (wiring->status == CL_SUCCESS)
    wiring->status =
        clEnqueueWriteBuffer(engine->queue, wiring->totals, CL_TRUE, 0, bytes, totals, 0, 0, 0);
  launch(wiring, wiring->add_up, arguments, G_N_ELEMENTS(arguments));
  if (wiring->status == CL_SUCCESS)
    wiring->status =
        clEnqueueReadBuffer(engine->queue, wiring->totals, CL_TRUE, 0, bytes, totals, 0, 0, 0);
}

static bool build(Wiring *wiring, uint64_t *count, GError **error) {
  g_autofree cl_ulong *totals = g_new0(cl_ulong, wiring->items);
  run_jobs(wiring, false);
  add_up(wiring, totals, false);
  *count = 0;
  for (size_t i = 0; i < wiring->items; i++) {
    *count += totals[i];
    totals[i] = *count - totals[i];
  }
  if (*count > wiring->engine->program->buffers[BUFFER_TARGETS].size / sizeof(uint32_t))
    return FAIL(error, ERROR_DEVICE, "the device drew more synapses than there is room for");
  add_up(wiring, totals, true);
  run_jobs(wiring, true);
  return opencl_ok(wiring->status ? wiring->status : clFinish(wiring->engine->queue),
                   "drawing connections", error);
}

bool wiring_run(Engine *engine, uint64_t *count, GError **error) {
  const Contents *tables = &engine->program->tables;
  Wiring wiring = {engine, .items = (size_t)engine->device->target.compute_units * GROUPS_PER_UNIT *
                                    WIRING_GROUP_SIZE};
  wiring.wire = clCreateKernel(engine->built.program, "wire", &wiring.status);
  if (wiring.status == CL_SUCCESS)
    wiring.add_up = clCreateKernel(engine->built.program, "add_up", &wiring.status);
  if (wiring.status == CL_SUCCESS)
    wiring.tables = clCreateBuffer(engine->context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                                   tables->size, tables->data, &wiring.status);
  if (wiring.status == CL_SUCCESS)
    wiring.totals = clCreateBuffer(engine->context, CL_MEM_READ_WRITE,
                                   wiring.items * sizeof(cl_ulong), NULL, &wiring.status);
  const bool ok = build(&wiring, count, error);
  g_clear_pointer(&wiring.wire, clReleaseKernel);
  g_clear_pointer(&wiring.add_up, clReleaseKernel);
  g_clear_pointer(&wiring.tables, clReleaseMemObject);
  g_clear_pointer(&wiring.totals, clReleaseMemObject);
  return ok;
}
