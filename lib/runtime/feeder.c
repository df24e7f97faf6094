#include "lib/runtime/feeder.h"

#include "lib/base/hdf5.h"
#include "lib/runtime/rewire.h"

#include <math.h>
#include <string.h>

enum { ARGUMENT_LAUNCH = BUFFER_WORDS + 1, ARGUMENT_HEAP };

bool feeder_reserve(Heap *heap, Ranks *ranks, const Program *program, GError **error) {
  heap->ranks = ranks;
  for (unsigned i = 0; i < program->supply_count * CONDUIT_REGIONS; i++)
    heap_reserve(heap, i, 1,
                 supply_portion(&program->supplies[i / CONDUIT_REGIONS], i % CONDUIT_REGIONS).size);
  return heap_settle(heap, error);
}

cl_int feeder_open(Feeder *feeder, const Program *program, Heap *heap, cl_program built) {
  static const char *const names[SUPPLY_KERNELS] = {[KERNEL_PACK] = "pack",
                                                    [KERNEL_SUM] = "sum",
                                                    [KERNEL_SCORE] = "score",
                                                    [KERNEL_RANK] = "rank"};
  cl_int status = CL_SUCCESS;
  *feeder = (Feeder){program, heap, .outlets = g_new0(Outlet, program->supply_count)};
  for (unsigned i = 0; i < program->supply_count; i++) {
    feeder->outlets[i].loaded = NONE;
    for (int k = 0; k < SUPPLY_KERNELS && status == CL_SUCCESS; k++) {
      g_autofree char *name = g_strdup_printf("%s_feed%u", names[k], i);
      if (program->supplies[i].has_kernel[k])
        feeder->outlets[i].kernels[k] = clCreateKernel(built, name, &status);
    }
  }
  return status;
}

void feeder_close(Feeder *feeder) {
  for (unsigned i = 0; feeder->outlets && i < feeder->program->supply_count; i++)
    for (int k = 0; k < SUPPLY_KERNELS; k++)
      g_clear_pointer(&feeder->outlets[i].kernels[k], clReleaseKernel);
  g_clear_pointer(&feeder->outlets, g_free);
}

cl_int feeder_pass(const Feeder *feeder, const cl_mem *buffers) {
  cl_int status = CL_SUCCESS;
  for (unsigned i = 0; i < feeder->program->supply_count * SUPPLY_KERNELS; i++) {
    cl_kernel kernel = feeder->outlets[i / SUPPLY_KERNELS].kernels[i % SUPPLY_KERNELS];
    if (kernel)
      status |= clSetKernelArg(kernel, BUFFER_REALS, sizeof(cl_mem), &buffers[BUFFER_REALS]) |
                clSetKernelArg(kernel, BUFFER_WORDS, sizeof(cl_mem), &buffers[BUFFER_WORDS]) |
                heap_pass(feeder->heap, kernel, ARGUMENT_HEAP);
  }
  return status;
}

static bool run_kernel(const Feeder *feeder, unsigned number, int which, uint32_t step,
                       GError **error) {
  cl_kernel kernel = feeder->outlets[number].kernels[which];
  const Supply *supply = &feeder->program->supplies[number];
  const size_t group = supply->group_size, all = group * supply->groups;
  Launch launch = feeder->program->launch;
  launch.until = step;
  return !kernel || opencl_ok(clSetKernelArg(kernel, ARGUMENT_LAUNCH, sizeof launch, &launch) |
                                  clEnqueueNDRangeKernel(feeder->heap->queue, kernel, 1, nullptr,
                                                         &all, &group, 0, nullptr, nullptr),
                              "launching the kernel", error);
}

static bool read_reals(const Program *program, const Supply *supply, Hdf5Rows rows, void *reel,
                       GError **error) {
  const Conduit *conduit = &supply->conduit;
  g_autofree double *read = try_alloc(rows.count * conduit->targets, sizeof *read, "inputs", error);
  rows.type = H5T_NATIVE_DOUBLE;
  if (!read || (supply->path &&
                !hdf5_read_rows(supply->path, supply->dataset, supply->at, rows, read, error)))
    return false;
  for (size_t row = 0; row < rows.count; row++) {
    for (uint32_t i = 0; i < conduit->targets; i++) {
      const double value = supply->offset + supply->scale * read[row * conduit->targets + i];
      if (!isfinite(value))
        return FAIL_MODEL(error, supply->at, "value %u in row %zu of the input is not finite", i,
                          (size_t)rows.first + row);
      number_put(reel, row * conduit->pitch + i, program->single_precision, false, value);
    }
  }
  return true;
}

/* Each cell's bytes are then moved apart, to whole chunks. What lies between meets no weight. */
static bool read_bits(const Supply *supply, Hdf5Rows rows, char *reel, GError **error) {
  const size_t size = (supply->conduit.sources - 1) / 8 + 1;
  const size_t pitch = (size_t)supply->conduit.degree * STRIP * sizeof(uint32_t);
  rows.type = H5T_NATIVE_UINT8;
  if (!hdf5_read_rows(supply->path, supply->dataset, supply->at, rows, reel, error))
    return false;
  for (size_t i = rows.count * supply->bit_rows; size < pitch && i-- > 0;)
    memmove(reel + i * pitch, reel + i * size, size);
  return true;
}

static bool load_rows(Feeder *feeder, unsigned number, uint32_t step, GError **error) {
  const Supply *supply = &feeder->program->supplies[number];
  const Conduit *conduit = &supply->conduit;
  if (!supply->has_reel || step <= conduit->first || step > conduit->end)
    return true;
  const uint32_t row = (step - 1 - conduit->first) / conduit->period % conduit->rows;
  const uint32_t first = row - row % conduit->depth;
  if (feeder->outlets[number].loaded == first)
    return true;
  const Hdf5Rows rows = {first, MIN(conduit->depth, conduit->rows - first), 0};
  const size_t size = supply->bytes[REGION_REEL];
  g_autofree char *reel = try_alloc(size, 1, "inputs", error);
  if (!reel ||
      !(supply->bit_rows ? read_bits(supply, rows, reel, error)
                         : read_reals(feeder->program, supply, rows, reel, error)) ||
      !heap_move(feeder->heap, number * CONDUIT_REGIONS + REGION_REEL, (Contents){reel, size}, true,
                 error))
    return false;
  feeder->outlets[number].loaded = first;
  return true;
}

/* The first step from `step` on that is followed by rewiring, or NONE. */
static uint32_t next_rewiring(const Supply *supply, uint32_t step) {
  const Conduit *conduit = &supply->conduit;
  if (!supply->has_kernel[KERNEL_SCORE])
    return NONE;
  const uint64_t periods =
      (MAX(step, conduit->first + 1) - conduit->first - 1) / conduit->period + 1;
  const uint64_t due = conduit->first + periods * conduit->period;
  return due <= conduit->end ? (uint32_t)due : NONE;
}

/* The first step from `step` on that is followed by loading rows, or NONE. */
static uint32_t next_loading(const Supply *supply, uint32_t step) {
  const Conduit *conduit = &supply->conduit;
  if (!supply->has_reel || step > conduit->end)
    return NONE;
  if (step <= conduit->first)
    return conduit->first;
  const uint32_t shown = (step - 1 - conduit->first) / conduit->period, row = shown % conduit->rows;
  const uint64_t left = MIN(conduit->depth - row % conduit->depth, conduit->rows - row);
  return conduit->depth == conduit->rows
             ? NONE
             : (uint32_t)MIN(conduit->first + (shown + left) * conduit->period, NONE);
}

uint32_t feeder_next_pause(const Program *program, uint32_t step) {
  uint32_t next = NONE;
  for (const Supply *supply = program->supplies; supply < program->supplies + program->supply_count;
       supply++)
    next = MIN(next, MIN(next_rewiring(supply, step), next_loading(supply, step)));
  return next;
}

static bool rewire_if_due(const Feeder *feeder, unsigned number, uint32_t step, GError **error) {
  const Supply *supply = &feeder->program->supplies[number];
  if (next_rewiring(supply, step - 1) != step - 1)
    return true;
  return run_kernel(feeder, number, KERNEL_SCORE, step, error) &&
         run_kernel(feeder, number, KERNEL_RANK, step, error) &&
         rewire(feeder->heap, supply, number * CONDUIT_REGIONS, error);
}

bool feeder_prepare(Feeder *feeder, uint32_t step, GError **error) {
  for (unsigned i = 0; i < feeder->program->supply_count && step != feeder->prepared; i++)
    if (!load_rows(feeder, i, step, error) || !rewire_if_due(feeder, i, step, error))
      return false;
  feeder->prepared = step;
  return true;
}

bool feeder_launch(const Feeder *feeder, uint32_t step, GError **error) {
  for (unsigned i = 0; i < feeder->program->supply_count; i++)
    if (!run_kernel(feeder, i, KERNEL_PACK, step, error) ||
        !run_kernel(feeder, i, KERNEL_SUM, step, error))
      return false;
  return true;
}
