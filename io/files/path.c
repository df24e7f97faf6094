#include "io/files/path.h"

#include <errno.h>
#include <glib.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static char *descend(const char *folder, const char *name) {
  if (strlen(name) > NAME_MAX) {
    errno = ENAMETOOLONG;
    return nullptr;
  }
  g_autofree char *path = g_build_filename(folder, name, nullptr);
  return g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? realpath(path, nullptr)
                                                   : g_steal_pointer(&path);
}

/* Name by name, because ".." can lead out of a missing folder and back to a link. */
char *path_resolve(const char *path) {
  g_auto(GStrv) names = g_strsplit(path, "/", -1);
  char *resolved = realpath(g_path_is_absolute(path) ? "/" : ".", nullptr);
  for (char **name = names; resolved && *name; name++) {
    if (g_str_equal(*name, "..")) {
      path_ascend(resolved);
    } else if (**name && !g_str_equal(*name, ".")) {
      g_autofree char *folder = resolved;
      resolved = descend(folder, *name);
    }
  }
  return resolved;
}

bool path_ascend(char *path) {
  if (!path[1])
    return false;
  char *slash = strrchr(path, '/');
  slash[slash == path] = '\0';
  return true;
}

bool path_is_below(const char *path, const char *folder) {
  size_t length = folder[1] ? strlen(folder) : 0;
  return strncmp(path, folder, length) == 0 && path[length] == '/' && path[length + 1];
}

char *read_utf8_file(const char *path, GError **error) {
  static const char mark[] = "\xEF\xBB\xBF";
  g_autofree char *text = nullptr;
  g_autoptr(GError) failure = nullptr;
  gsize size = 0;
  if (!g_file_get_contents(path, &text, &size, &failure))
    error_set(error, ERROR_FILE, NOWHERE, "%s", failure->message);
  else if (!g_utf8_validate_len(text, size, nullptr))
    error_set(error, ERROR_FILE, (Position){path, 0}, "it is not UTF-8; save it in that encoding");
  else
    return g_strdup(text + (g_str_has_prefix(text, mark) ? sizeof mark - 1 : 0));
  return nullptr;
}
