/* The heap on a device, and the kernel that runs tasks on it. An engine shares its queue. */
#pragma once

#include "lib/runtime/cache.h"
#include "lib/runtime/ranks/ranks.h"

typedef struct {
  const Device *device;
  Target target;
  cl_context context;
  cl_command_queue queue;
  cl_mem bytes, extents, table;
  uint64_t used, capacity;
  GArray *regions;      /* Extent */
  bool has_new_regions; /* that the device does not know yet */
  TaskProgram tasks;
  Built built;
  cl_kernel kernel;
  Shift shift;
  Ranks *ranks; /* of a heap that has supplies */
} Heap;

/* `heap` starts zeroed. */
bool heap_open(Heap *heap, const Device *device, Target target, uint64_t seed, GError **error);
void heap_close(Heap *heap);

/* Gives a region new memory, which is zeroed, for `count` values of `size` bytes. */
void heap_reserve(Heap *heap, unsigned region, uint32_t count, size_t size);

/* Makes room on the device for what has been reserved. The calls below need that done. */
bool heap_settle(Heap *heap, GError **error);

/* Copies between the host's `contents` and a region, from the byte `offset` or from its start. */
bool heap_move_at(Heap *heap, unsigned region, uint64_t offset, Contents contents, bool to_device,
                  GError **error);

static inline bool heap_move(Heap *heap, unsigned region, Contents contents, bool to_device,
                             GError **error) {
  return heap_move_at(heap, region, 0, contents, to_device, error);
}

/* Compiles these tasks in place of any others. `tasks` must last as long as they are used. */
bool heap_load(Heap *heap, const TaskProgram *tasks, GError **error);

/* Queues a stage, to run before the step `step`. */
cl_int heap_run(Heap *heap, unsigned stage, uint32_t step, uint32_t tick);
cl_int heap_begin_step(Heap *heap, uint32_t step);

/* Sets a kernel's HEAP_ARGUMENTS. */
cl_int heap_pass(const Heap *heap, cl_kernel kernel, cl_uint first);

/* Waits for what is queued. `mishap->region` is 0 if all went well. */
bool heap_finish(Heap *heap, Mishap *mishap, GError **error);
