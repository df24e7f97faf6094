#include "io/text/permission.h"

#include "io/files/path.h"
#include "lib/base/hdf5.h"
#include "lib/graph/recording.h"

#include <string.h>

static GHashTable *path_table(Arena *arena) {
  return arena_own(arena, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr),
                   (GDestroyNotify)g_hash_table_unref);
}

static void take(Permission *permission, const char *target, const char *reason) {
  g_hash_table_insert(permission->taken_files, g_strdup(target), (char *)reason);
  g_autofree char *folder = g_strdup(target);
  while (path_ascend(folder) && g_hash_table_add(permission->needed_folders, g_strdup(folder)))
    continue;
}

static void take_unresolved(Permission *permission, const char *path, const char *reason) {
  g_autofree char *target = path_resolve(path);
  if (target)
    take(permission, target, reason);
}

Permission permission_new(Arena *arena, const List *sources, const char *other_output) {
  Permission permission = {.working_folder = arena_own(arena, path_resolve("."), g_free),
                           .taken_files = path_table(arena),
                           .needed_folders = path_table(arena)};
  FOR_EACH (const SourceFile, source, *sources) {
    take_unresolved(&permission, source->path, "it is one of the model's own files");
    if (source_index == 0) {
      g_autofree char *folder = g_path_get_dirname(source->path);
      permission.model_folder = arena_own(arena, path_resolve(folder), g_free);
    }
  }
  if (other_output)
    take_unresolved(&permission, other_output, "it is the run's NWB file");
  return permission;
}

static bool is_within(const char *target, const char *folder) {
  return folder && path_is_below(target, folder);
}

static bool is_nwb(const char *target) {
  const char *extension = strrchr(target, '.');
  if (extension && g_ascii_strcasecmp(extension, ".nwb") == 0)
    return true;
  if (!g_file_test(target, G_FILE_TEST_EXISTS))
    return false;
  HDF5_QUIET;
  return H5Fis_hdf5(target) > 0;
}

static bool lies_below_a_file(const Permission *permission, const char *target) {
  g_autofree char *folder = g_strdup(target);
  while (path_ascend(folder))
    if (g_hash_table_contains(permission->taken_files, folder))
      return true;
  return false;
}

/* Why the model may not write `target`, or nullptr. */
static const char *objection(const Permission *permission, const char *target) {
  if (!is_within(target, permission->working_folder) &&
      !is_within(target, permission->model_folder))
    return "it is outside the working directory and the model's folder";
  const char *reason = g_hash_table_lookup(permission->taken_files, target);
  if (reason)
    return reason;
  if (g_hash_table_contains(permission->needed_folders, target) ||
      lies_below_a_file(permission, target))
    return "the run's outputs use one name for both a file and a folder";
  return is_nwb(target) ? "text cannot take the place of an NWB or HDF5 file" : nullptr;
}

bool permission_claim(Permission *permission, const StagedFile *file, GError **error) {
  const char *reason = objection(permission, file->target);
  if (reason)
    return staged_file_fail(file, reason, error);
  take(permission, file->target, "the model names this file twice");
  return true;
}
