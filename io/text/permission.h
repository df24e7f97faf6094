/* Decides where a model may write. Its file names are not to be trusted. */
#pragma once

#include "io/files/staged_file.h"
#include "lib/base/arena.h"

typedef struct {
  const char *working_folder, *model_folder; /* nullptr if it is gone */
  GHashTable *taken_files;                   /* path -> why no output can go there */
  GHashTable *needed_folders;
} Permission;

/* `sources` (SourceFile) and `other_output`, which may be nullptr, are taken from the start. */
Permission permission_new(Arena *arena, const List *sources, const char *other_output);

/* Takes the file's target, if the model may write it. */
bool permission_claim(Permission *permission, const StagedFile *file, GError **error);
