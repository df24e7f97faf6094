/* Text files that the build places inside the library. */
#pragma once

#include <string.h>

typedef struct {
  const char *name;
  const char *text;
} EmbeddedFile;

/* The text of the file called `name`, or nullptr. */
static inline const char *embedded_text(const EmbeddedFile *files, const char *name) {
  for (; files->name; files++)
    if (strcmp(files->name, name) == 0)
      return files->text;
  return nullptr;
}
