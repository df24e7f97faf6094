/* The machine's OpenCL devices. */
#pragma once

#include "lib/base/error.h"
#include "lib/runtime/program.h"

#include <CL/cl.h>

typedef struct {
  cl_platform_id platform;
  cl_device_id id;
  const char *name, *driver, *description;
  bool is_gpu, has_doubles, can_round_quotients;

  unsigned widths[2]; /* of vectors of double and of float */
  Target target;      /* but for what depends on the precision */
} Device;

/* Adds a Device for each one that can build kernels. Fails if there is none. */
bool devices_find(Arena *arena, List *devices, GError **error);

/* Whether `wanted` is "cpu" or "gpu" and the device is one, or is part of its name. */
bool device_matches(const Device *device, const char *wanted);

/* Takes away what a test wants it to lack. */
void device_mask(Device *device, Tuning tuning);

Target device_target(const Device *device, bool single_precision, Tuning tuning);

/* True for CL_SUCCESS; else sets an error that names what was being done. */
bool opencl_ok(cl_int status, const char *doing, GError **error);

cl_int device_open(const Device *device, cl_context *context, cl_command_queue *queue);

/* A buffer that kernels read and write. */
cl_int device_allocate(const Device *device, cl_context context, cl_command_queue queue,
                       size_t size, cl_mem *buffer);

cl_int opencl_clear(cl_command_queue queue, cl_mem buffer, size_t size);

/* Copies between the host's `contents` and a buffer, and waits for that. */
cl_int opencl_move(cl_command_queue queue, cl_mem buffer, size_t offset, Contents contents,
                   bool to_device);
