/* Paths of files that need not exist yet. */
#pragma once

#include "lib/base/error.h"

/* The absolute path without links, "." or "..", for the caller to free; or nullptr, with errno set.
 */
char *path_resolve(const char *path);

/* The rest take resolved paths. */

/* Cuts off the last name. False if `path` is the root already. */
bool path_ascend(char *path);

bool path_is_below(const char *path, const char *folder);

/* The text of a UTF-8 file, without its byte-order mark. The caller frees it. */
char *read_utf8_file(const char *path, GError **error);
