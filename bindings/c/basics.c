/* The version, errors and the list of devices. */
#include "bindings/c/internal.h"
#include "config.h"

const char *clsnn_version(void) {
  return PACKAGE_VERSION;
}

clsnn_status report(GError *failure, clsnn_error **error) {
  if (!failure)
    return CLSNN_OK;
  const clsnn_status status = (clsnn_status)failure->code;
  if (error)
    *error = (clsnn_error *)failure;
  else
    g_error_free(failure);
  return status;
}

clsnn_status conclude(clsnn_simulation *simulation, GError *failure, clsnn_error **error) {
  ranks_conclude(&simulation->ranks, &failure);
  /* The ranks may have got unequally far in building. */
  if (failure && ranks_are_several(&simulation->ranks) && simulation->step == 0)
    session_close(simulation);
  return report(failure, error);
}

const char *clsnn_error_message(const clsnn_error *error) {
  return ((const GError *)error)->message;
}

void clsnn_error_free(clsnn_error *error) {
  if (error)
    g_error_free((GError *)error);
}

struct clsnn_devices {
  Arena *arena;
  List devices;
};

clsnn_status clsnn_devices_find(clsnn_devices **devices, clsnn_error **error) {
  GError *failure = nullptr;
  Arena *arena = arena_new();
  *devices = ARENA_NEW(arena, clsnn_devices, 1);
  (*devices)->arena = arena;
  if (!devices_find(arena, &(*devices)->devices, &failure))
    g_clear_pointer(devices, clsnn_devices_free);
  return report(failure, error);
}

size_t clsnn_devices_count(const clsnn_devices *devices) {
  return devices->devices.count;
}

const char *clsnn_devices_describe(const clsnn_devices *devices, size_t index) {
  return index < devices->devices.count ? ((Device *)devices->devices.items[index])->description
                                        : "";
}

void clsnn_devices_free(clsnn_devices *devices) {
  if (devices)
    arena_free(devices->arena);
}
