#include "lib/runtime/cache.h"

#include <string.h>

/* Decaying variables would otherwise reach the denormal numbers, which are slow on CPUs. */
#define OPTIONS "-cl-std=CL1.2 -cl-denorms-are-zero -w"

/* A file is a digest of the binary, and then the binary. */
enum { DIGEST_SIZE = 16 };

static void digest(const void *data, size_t size, guint8 result[DIGEST_SIZE]) {
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
  gsize length = DIGEST_SIZE;
  g_checksum_update(checksum, data, (gssize)size);
  g_checksum_get_digest(checksum, result, &length);
}

static char *path_for(const Device *device, const char *options, const char *source) {
  g_autofree char *key = g_strjoin("\n", device->name, device->driver, options, source, nullptr);
  g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
  return g_build_filename(g_get_user_cache_dir(), "clsnn", name, nullptr);
}

static cl_program load(cl_context context, const Device *device, const char *options,
                       const char *path) {
  g_autofree char *file = nullptr;
  size_t size = 0;
  guint8 expected[DIGEST_SIZE];
  if (!g_file_get_contents(path, &file, &size, nullptr) || size <= DIGEST_SIZE)
    return nullptr;
  const unsigned char *binary = (const unsigned char *)file + DIGEST_SIZE;
  size -= DIGEST_SIZE;
  digest(binary, size, expected);
  if (memcmp(file, expected, DIGEST_SIZE) != 0)
    return nullptr;
  cl_program program = clCreateProgramWithBinary(context, 1, &device->id, &size, &binary, 0, 0);
  if (program && clBuildProgram(program, 1, &device->id, options, nullptr, nullptr) != CL_SUCCESS)
    g_clear_pointer(&program, clReleaseProgram);
  return program;
}

static bool fail_build(cl_program program, const Device *device, GError **error) {
  size_t size = 0;
  clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
  g_autofree char *log = g_malloc0(size + 1);
  clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, size, log, nullptr);
  return FAIL(error, ERROR_DEVICE, "%s cannot build the kernel:\n%.2000s", device->driver, log);
}

bool cache_build(cl_context context, const Device *device, const char *source, bool is_verbatim,
                 Built *built, GError **error) {
  const char *options = is_verbatim && device->can_round_quotients ? OPTIONS
                            " -cl-fp32-correctly-rounded-divide-sqrt"
                                                                   : OPTIONS;
  g_autofree char *path = path_for(device, options, source);
  if ((built->program = load(context, device, options, path)))
    return true;
  cl_int status = CL_SUCCESS;
  built->program = clCreateProgramWithSource(context, 1, &source, nullptr, &status);
  if (!opencl_ok(status, "reading the kernel", error))
    return false;
  if (clBuildProgram(built->program, 1, &device->id, options, nullptr, nullptr) != CL_SUCCESS)
    return fail_build(built->program, device, error);
  built->unsaved = g_steal_pointer(&path);
  return true;
}

void cache_save(Built *built) {
  g_autofree char *path = g_steal_pointer(&built->unsaved);
  size_t size = 0;
  if (!path ||
      clGetProgramInfo(built->program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr))
    return;
  g_autofree guint8 *file = g_malloc(DIGEST_SIZE + size);
  guint8 *binary = file + DIGEST_SIZE;
  if (clGetProgramInfo(built->program, CL_PROGRAM_BINARIES, sizeof binary, &binary, nullptr))
    return;
  digest(binary, size, file);
  g_autofree char *folder = g_path_get_dirname(path);
  g_mkdir_with_parents(folder, 0700);
  g_file_set_contents_full(path, (const char *)file, (gssize)(DIGEST_SIZE + size),
                           G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0600,
                           nullptr);
}
