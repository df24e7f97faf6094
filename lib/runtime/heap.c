#include "lib/runtime/heap.h"

enum { ALIGNMENT = 128, GPU_GROUPS_PER_UNIT = 4 };
enum { ARGUMENT_SHIFT, ARGUMENT_HEAP };

bool heap_open(Heap *heap, const Device *device, Target target, uint64_t seed, GError **error) {
  *heap =
      (Heap){device, target, .used = ALIGNMENT, .regions = g_array_new(FALSE, TRUE, sizeof(Extent)),
             .shift = {.seed_low = (uint32_t)seed, .seed_high = (uint32_t)(seed >> 32)}};
  return opencl_ok(device_open(device, &heap->context, &heap->queue), "opening the device", error);
}

static void unload(Heap *heap) {
  g_clear_pointer(&heap->kernel, clReleaseKernel);
  g_clear_pointer(&heap->table, clReleaseMemObject);
  g_clear_pointer(&heap->built.program, clReleaseProgram);
  g_clear_pointer(&heap->built.unsaved, g_free);
  heap->tasks = (TaskProgram){};
}

void heap_close(Heap *heap) {
  if (heap->queue)
    clFinish(heap->queue);
  unload(heap);
  g_clear_pointer(&heap->bytes, clReleaseMemObject);
  g_clear_pointer(&heap->extents, clReleaseMemObject);
  g_clear_pointer(&heap->queue, clReleaseCommandQueue);
  g_clear_pointer(&heap->context, clReleaseContext);
  g_clear_pointer(&heap->regions, g_array_unref);
}

void heap_reserve(Heap *heap, unsigned region, uint32_t count, size_t size) {
  g_array_set_size(heap->regions, MAX(heap->regions->len, region + 1));
  g_array_index(heap->regions, Extent, region) = (Extent){heap->used, count, 0};
  heap->used += (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  heap->has_new_regions = true;
}

static cl_int replace(const Heap *heap, cl_mem *buffer, Contents contents) {
  cl_int status = CL_SUCCESS;
  g_clear_pointer(buffer, clReleaseMemObject);
  *buffer = clCreateBuffer(heap->context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, contents.size,
                           contents.data, &status);
  return status;
}

static cl_int grow(Heap *heap) {
  const uint64_t roomy = MIN(heap->capacity / 2 * 3, heap->target.largest_buffer);
  const uint64_t capacity = MAX(heap->used, roomy / ALIGNMENT * ALIGNMENT);
  cl_mem larger = nullptr;
  cl_int status = device_allocate(heap->device, heap->context, heap->queue, capacity, &larger);
  if (status == CL_SUCCESS)
    status = opencl_clear(heap->queue, larger, capacity);
  if (status == CL_SUCCESS && heap->bytes)
    status = clEnqueueCopyBuffer(heap->queue, heap->bytes, larger, 0, 0, heap->capacity, 0, 0, 0);
  if (status == CL_SUCCESS) {
    cl_mem smaller = heap->bytes;
    heap->bytes = larger;
    heap->capacity = capacity;
    larger = smaller;
  }
  g_clear_pointer(&larger, clReleaseMemObject);
  return status;
}

bool heap_settle(Heap *heap, GError **error) {
  if (!heap->has_new_regions)
    return true;
  if (heap->used > heap->target.largest_buffer)
    return fail_to_fit((double)heap->used, "in one piece", "allows", heap->target.largest_buffer,
                       error);
  const Contents extents = {heap->regions->data, heap->regions->len * sizeof(Extent)};
  cl_int status = heap->used > heap->capacity ? grow(heap) : CL_SUCCESS;
  if (status == CL_SUCCESS)
    status = replace(heap, &heap->extents, extents);
  heap->has_new_regions = status != CL_SUCCESS;
  return opencl_ok(status, "making room for the variables", error);
}

bool heap_move_at(Heap *heap, unsigned region, uint64_t offset, Contents contents, bool to_device,
                  GError **error) {
  offset += g_array_index(heap->regions, Extent, region).offset;
  return opencl_ok(opencl_move(heap->queue, heap->bytes, offset, contents, to_device),
                   "moving a variable", error);
}

bool heap_load(Heap *heap, const TaskProgram *tasks, GError **error) {
  unload(heap);
  if (!tasks->source)
    return true;
  if (!cache_build(heap->context, heap->device, tasks->source, true, &heap->built, error))
    return false;
  cl_int status = CL_SUCCESS;
  heap->kernel = clCreateKernel(heap->built.program, "work", &status);
  if (status == CL_SUCCESS)
    status = replace(heap, &heap->table, tasks->table);
  if (status == CL_SUCCESS)
    heap->tasks = *tasks;
  return opencl_ok(status, "creating the kernel", error);
}

cl_int heap_pass(const Heap *heap, cl_kernel kernel, cl_uint first) {
  return clSetKernelArg(kernel, first, sizeof(cl_mem), &heap->bytes) |
         clSetKernelArg(kernel, first + 1, sizeof(cl_mem), &heap->extents) |
         clSetKernelArg(kernel, first + 2, sizeof(cl_mem),
                        heap->table ? &heap->table : &heap->extents);
}

cl_int heap_run(Heap *heap, unsigned stage, uint32_t step, uint32_t tick) {
  const TaskProgram *tasks = &heap->tasks;
  if (stage >= tasks->stage_count || tasks->stages[stage] == tasks->stages[stage + 1])
    return CL_SUCCESS;
  Shift *shift = &heap->shift;
  *shift = (Shift){tasks->stages[stage], tasks->stages[stage + 1], step, tick,
                   shift->seed_low,      shift->seed_high};
  const Target *target = &heap->target;
  const size_t group = tasks->group_size;
  const size_t all =
      target->is_gpu ? group * GPU_GROUPS_PER_UNIT * target->compute_units : sum_copies(target);
  const cl_int status = clSetKernelArg(heap->kernel, ARGUMENT_SHIFT, sizeof *shift, shift) |
                        heap_pass(heap, heap->kernel, ARGUMENT_HEAP);
  return status
             ? status
             : clEnqueueNDRangeKernel(heap->queue, heap->kernel, 1, nullptr, &all, &group, 0, 0, 0);
}

cl_int heap_begin_step(Heap *heap, uint32_t step) {
  cl_int status = CL_SUCCESS;
  for (unsigned stage = 0; stage < MOST_STAGES; stage++)
    status |= heap_run(heap, stage, step, step);
  return status;
}

bool heap_finish(Heap *heap, Mishap *mishap, GError **error) {
  const cl_int status =
      opencl_move(heap->queue, heap->bytes, 0, (Contents){mishap, sizeof *mishap}, false);
  if (status == CL_SUCCESS && heap->shift.end > 0)
    cache_save(&heap->built);
  return opencl_ok(status, "running the kernel", error);
}
