/* The checkpoint file: a manifest and columns, in HDF5. docs/checkpoints.md has the format. */
#pragma once

#include "io/json/json.h"
#include "lib/base/hdf5.h"
#include "lib/runtime/column.h"
#include "lib/runtime/ranks/ranks.h"

#define CHECKPOINT_MARK "clsnn_checkpoint_version"
enum { CHECKPOINT_VERSION = 1 };

/* The dataset that holds a column. */
static inline const char *checkpoint_dataset(bool is_real) {
  return is_real ? "reals" : "integers";
}

static inline hid_t checkpoint_type(bool is_real) {
  return is_real ? H5T_NATIVE_DOUBLE : H5T_NATIVE_INT64;
}

/* Columns are moved in pieces of about so many words, which is also the size of a chunk. */
enum { CHECKPOINT_PIECE = 1 << 16 };

/* Fails if a checkpoint could not go to `path`, or would replace anything but another. */
bool checkpoint_check_path(const char *path, GError **error);

/* Every rank gives its rows, and rank 0 writes. The columns are listed in `manifest` on the way. */
bool checkpoint_write(const char *path, json_t *manifest, const List *columns, Ranks *ranks,
                      GError **error);

typedef struct {
  const char *path;
  json_t *manifest;
  hid_t file, datasets[2]; /* by whether they hold reals */
} Checkpoint;

/* The manifest lives in `arena`. Zeroed memory can be closed. */
bool checkpoint_open(Checkpoint *checkpoint, Arena *arena, const char *path, GError **error);
void checkpoint_close(Checkpoint *checkpoint);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Checkpoint, checkpoint_close)

/* The rows of a stored column, or 0 if there is none. */
uint64_t checkpoint_rows(const Checkpoint *checkpoint, const char *name);

/* Moves the stored column of the same name into `column`, in the unit and width of that. */
bool checkpoint_read(const Checkpoint *checkpoint, const Column *column, GError **error);

/* Sets "FILE: cannot resume: cause". False, for `return checkpoint_refuse(...)`. */
bool checkpoint_refuse(const Checkpoint *checkpoint, const char *cause, GError **error);
bool checkpoint_fail_damaged(const Checkpoint *checkpoint, GError **error);
