#include "lib/runtime/device.h"

#include <string.h>

enum { MOST_PLATFORMS = 16, MOST_DEVICES = 64 };

/* OpenCL promises neither that work-groups run side by side nor that they see each other's writes
 * while they do. These drivers are known to give both, with this fence. */
static const struct {
  const char *platform;
  cl_device_type type;
  const char *fence;
} quirks[] = {
    {"NVIDIA CUDA", CL_DEVICE_TYPE_GPU, "asm volatile(\"membar.gl;\" ::: \"memory\")"},
    {"Portable Computing Language", CL_DEVICE_TYPE_CPU, "__atomic_thread_fence(__ATOMIC_ACQ_REL)"},
};

bool opencl_ok(cl_int status, const char *doing, GError **error) {
  if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY)
    return FAIL(error, ERROR_MEMORY, "the device ran out of memory while %s", doing);
  return status == CL_SUCCESS ||
         FAIL(error, ERROR_DEVICE, "OpenCL error %d while %s", status, doing);
}

static const char *text_of(Arena *arena, cl_device_id device, cl_device_info what) {
  char text[1024] = "";
  clGetDeviceInfo(device, what, sizeof text - 1, text, nullptr);
  return arena_strdup(arena, g_strstrip(text));
}

#define NUMBER_OF(name, Type)                                                                      \
  static Type name(cl_device_id device, cl_device_info what) {                                     \
    Type value = 0;                                                                                \
    clGetDeviceInfo(device, what, sizeof value, &value, nullptr);                                  \
    return value;                                                                                  \
  }
NUMBER_OF(uint_of, cl_uint)
NUMBER_OF(ulong_of, cl_ulong)
NUMBER_OF(size_of, size_t)

static bool has_extension(cl_device_id device, const char *name) {
  size_t size = 0;
  clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, 0, nullptr, &size);
  g_autofree char *names = g_malloc0(size + 1);
  clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, size, names, nullptr);
  return strstr(names, name) != nullptr;
}

static unsigned width_of(cl_device_id device, cl_device_info what) {
  const unsigned width = uint_of(device, what);
  return width == 2 || width == 4 || width == 8 || width == 16 ? width : 1;
}

static Device describe(Arena *arena, cl_platform_id platform, cl_device_id id) {
  char platform_name[256] = "";
  clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof platform_name - 1, platform_name, nullptr);
  const cl_device_type type = ulong_of(id, CL_DEVICE_TYPE);
  Device device = {
      platform,
      id,
      text_of(arena, id, CL_DEVICE_NAME),
      arena_printf(arena, "%s %s", platform_name, text_of(arena, id, CL_DRIVER_VERSION)),
      .is_gpu = !(type & CL_DEVICE_TYPE_CPU),
      .has_doubles = ulong_of(id, CL_DEVICE_DOUBLE_FP_CONFIG) != 0,
      .can_round_quotients =
          (ulong_of(id, CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0,

      .widths = {width_of(id, CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE),
                 width_of(id, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT)},
      .target = {.has_fma = (ulong_of(id, CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_FMA) != 0,
                 .has_long_atomics = has_extension(id, "cl_khr_int64_base_atomics"),
                 .compute_units = MAX(uint_of(id, CL_DEVICE_MAX_COMPUTE_UNITS), 1),
                 .largest_group = (unsigned)size_of(id, CL_DEVICE_MAX_WORK_GROUP_SIZE),
                 .local_bytes = ulong_of(id, CL_DEVICE_LOCAL_MEM_SIZE),
                 .memory = ulong_of(id, CL_DEVICE_GLOBAL_MEM_SIZE),
                 .largest_buffer = ulong_of(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE)},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(quirks); i++)
    if (g_str_equal(quirks[i].platform, platform_name) && (quirks[i].type & type))
      device.target.fence = quirks[i].fence;
  device.description = arena_printf(
      arena, "%s (%s, %s, %u compute units, %" G_GUINT64_FORMAT " MiB, %s precision)", device.name,
      device.is_gpu ? "GPU" : "CPU", device.driver, device.target.compute_units,
      device.target.memory >> 20, device.has_doubles ? "double" : "single");
  return device;
}

/* Drivers set themselves up in the first of these calls, and not all guard that against threads. */
bool devices_find(Arena *arena, List *devices, GError **error) {
  static GMutex first_call;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&first_call);
  (void)locker;
  cl_platform_id platforms[MOST_PLATFORMS];
  cl_uint platform_count = 0;
  clGetPlatformIDs(MOST_PLATFORMS, platforms, &platform_count);
  for (cl_uint i = 0; i < MIN(platform_count, MOST_PLATFORMS); i++) {
    cl_device_id ids[MOST_DEVICES];
    cl_uint count = 0;
    clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU, MOST_DEVICES, ids,
                   &count);
    for (cl_uint j = 0; j < MIN(count, MOST_DEVICES); j++) {
      const Device device = describe(arena, platforms[i], ids[j]);
      if (uint_of(ids[j], CL_DEVICE_AVAILABLE) && uint_of(ids[j], CL_DEVICE_COMPILER_AVAILABLE))
        list_add(arena, devices, arena_copy(arena, &device, sizeof device));
    }
  }
  return devices->count > 0 ||
         FAIL(error, ERROR_DEVICE,
              "there is no OpenCL device; install your GPU's driver, or PoCL for the CPU "
              "(pocl-opencl-icd on Debian and Ubuntu)");
}

bool device_matches(const Device *device, const char *wanted) {
  g_autofree char *word = g_ascii_strdown(wanted, -1), *name = g_ascii_strdown(device->name, -1);
  if (g_str_equal(word, "cpu") || g_str_equal(word, "gpu"))
    return device->is_gpu == g_str_equal(word, "gpu");
  return strstr(name, word) != nullptr;
}

void device_mask(Device *device, Tuning tuning) {
  device->has_doubles &= !tuning.no_doubles;
  device->target.has_long_atomics &= !tuning.no_long_atomics;
  if (tuning.local_memory)
    device->target.local_bytes = MIN(device->target.local_bytes, (size_t)tuning.local_memory << 10);
}

Target device_target(const Device *device, bool single_precision, Tuning tuning) {
  Target target = device->target;
  target.is_gpu = device->is_gpu || tuning.gpu_shape;
  target.single_precision = single_precision;
  target.vector_width = target.is_gpu ? 1 : device->widths[single_precision];
  target.learning_parts = target.own_units = target.compute_units;
  target.tuning = tuning;
  return target;
}

cl_int device_open(const Device *device, cl_context *context, cl_command_queue *queue) {
  const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                              (cl_context_properties)device->platform, 0};
  cl_int status = CL_SUCCESS;
  *context = clCreateContext(properties, 1, &device->id, nullptr, nullptr, &status);
  if (status == CL_SUCCESS)
    *queue = clCreateCommandQueue(*context, device->id, CL_QUEUE_PROFILING_ENABLE, &status);
  return status;
}

/* On a CPU, mapping a buffer shows where its memory is. */
cl_int device_allocate(const Device *device, cl_context context, cl_command_queue queue,
                       size_t size, cl_mem *buffer) {
  enum { LARGE_BUFFER = 4 << 20 };
  cl_int status = CL_SUCCESS;
  *buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, size, nullptr, &status);
  if (status != CL_SUCCESS || device->is_gpu || size < LARGE_BUFFER)
    return status;
  void *memory = clEnqueueMapBuffer(queue, *buffer, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, 0,
                                    size, 0, nullptr, nullptr, &status);
  prefer_large_pages(memory, size);
  return status ? status : clEnqueueUnmapMemObject(queue, *buffer, memory, 0, nullptr, nullptr);
}

/* NVIDIA's driver cannot fill beyond 4 GiB, so the zeros are copied there. */
cl_int opencl_clear(cl_command_queue queue, cl_mem buffer, size_t size) {
  enum { LARGEST_FILL = 1 << 30 };
  const cl_uint zero = 0;
  cl_int status = clEnqueueFillBuffer(queue, buffer, &zero, sizeof zero, 0, MIN(size, LARGEST_FILL),
                                      0, nullptr, nullptr);
  for (size_t done = LARGEST_FILL; status == CL_SUCCESS && done < size; done += LARGEST_FILL)
    status = clEnqueueCopyBuffer(queue, buffer, buffer, 0, done, MIN(size - done, LARGEST_FILL), 0,
                                 nullptr, nullptr);
  return status;
}

cl_int opencl_move(cl_command_queue queue, cl_mem buffer, size_t offset, Contents contents,
                   bool to_device) {
  if (contents.size == 0)
    return CL_SUCCESS;
  return to_device ? clEnqueueWriteBuffer(queue, buffer, CL_TRUE, offset, contents.size,
                                          contents.data, 0, nullptr, nullptr)
                   : clEnqueueReadBuffer(queue, buffer, CL_TRUE, offset, contents.size,
                                         contents.data, 0, nullptr, nullptr);
}
