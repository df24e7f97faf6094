/* An output file that is written under a hidden name, and takes its own only once it is whole.
 * Missing folders are made at that moment too, so a run that fails leaves none behind. */
#pragma once

#include "lib/base/error.h"

#include <stdint.h>

typedef struct {
  char *name;      /* as it was given, for messages */
  Position at;     /* where it was given */
  char *target;    /* absolute, without links */
  char *folder;    /* the nearest folder above the target that exists */
  char *temporary; /* nullptr unless there is a file to remove */
} StagedFile;

/* Finds where `name` leads and checks that a file can go there. Writes nothing. */
bool staged_file_init(StagedFile *file, const char *name, Position at, GError **error);

/* Removes the file unless it was committed. Zeroed memory can be cleared. */
void staged_file_clear(StagedFile *file);

/* Each gives a descriptor for the caller to close, or -1. A scratch file has no name, and lies on
 * the disk that the user chose for the output, since /tmp may be small or held in memory. */
int staged_file_create(StagedFile *file, GError **error);
int staged_file_scratch(const StagedFile *file, GError **error);

bool staged_file_commit(StagedFile *file, GError **error);

/* Sets "cannot write NAME: cause". False, for `return staged_file_fail(...)`. */
bool staged_file_fail(const StagedFile *file, const char *cause, GError **error);

/* As above, with errno as the cause. */
bool staged_file_fail_errno(const StagedFile *file, GError **error);
