#include "io/files/staged_file.h"

#include "io/files/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

bool staged_file_fail(const StagedFile *file, const char *cause, GError **error) {
  return FAIL_AT(error, ERROR_FILE, file->at, "cannot write '%s': %s", file->name, cause);
}

bool staged_file_fail_errno(const StagedFile *file, GError **error) {
  return staged_file_fail(file, g_strerror(errno), error);
}

/* A rename would replace a device or a read-only file without complaint. */
static bool check_target(const StagedFile *file, GError **error) {
  struct stat status;
  if (stat(file->target, &status) != 0)
    return errno == ENOENT || staged_file_fail_errno(file, error);
  if (!S_ISREG(status.st_mode))
    return staged_file_fail(file, "it is a folder or a special file", error);
  return access(file->target, W_OK) == 0 || staged_file_fail_errno(file, error);
}

bool staged_file_init(StagedFile *file, const char *name, Position at, GError **error) {
  *file = (StagedFile){.name = g_strdup(name), .at = at};
  if (g_str_has_suffix(name, "/"))
    return staged_file_fail(file, "it names a folder", error);
  file->target = path_resolve(name);
  if (!file->target)
    return staged_file_fail_errno(file, error);
  file->folder = g_strdup(file->target);
  while (path_ascend(file->folder) && !g_file_test(file->folder, G_FILE_TEST_EXISTS))
    continue;
  return check_target(file, error);
}

void staged_file_clear(StagedFile *file) {
  if (file->temporary)
    unlink(file->temporary);
  g_free(file->name);
  g_free(file->target);
  g_free(file->folder);
  g_free(file->temporary);
}

static int create_hidden(const StagedFile *file, char **path, GError **error) {
  *path = g_build_filename(file->folder, ".clsnn-XXXXXX.tmp", nullptr);
  int descriptor = g_mkstemp_full(*path, O_RDWR | O_CLOEXEC, 0666);
  if (descriptor < 0) {
    staged_file_fail_errno(file, error);
    g_clear_pointer(path, g_free);
  }
  return descriptor;
}

int staged_file_create(StagedFile *file, GError **error) {
  return create_hidden(file, &file->temporary, error);
}

int staged_file_scratch(const StagedFile *file, GError **error) {
  g_autofree char *path = nullptr;
  int descriptor = create_hidden(file, &path, error);
  if (path)
    unlink(path);
  return descriptor;
}

bool staged_file_commit(StagedFile *file, GError **error) {
  g_autofree char *folder = g_path_get_dirname(file->target);
  if (g_mkdir_with_parents(folder, 0777) == 0 && rename(file->temporary, file->target) == 0) {
    g_clear_pointer(&file->temporary, g_free);
    return true;
  }
  staged_file_fail_errno(file, error);
  for (; path_is_below(folder, file->folder); path_ascend(folder))
    rmdir(folder);
  return false;
}
