/* Scoped handles, silence and small readers for code that calls HDF5. */
#pragma once

#include "lib/base/arena.h"
#include "lib/base/error.h"

#include <hdf5.h>

static inline void hdf5_release(const hid_t *id) {
  if (*id > 0)
    H5Idec_ref(*id);
}

/* `SCOPED_HID group = H5Gopen2(...);` closes a handle of any kind, if valid, with the scope. */
#define SCOPED_HID __attribute__((cleanup(hdf5_release))) hid_t

typedef struct {
  H5E_auto2_t report;
  void *data;
} Hdf5Reporter;

static inline Hdf5Reporter hdf5_swap_reporter(Hdf5Reporter next) {
  Hdf5Reporter previous = {};
  H5Eget_auto2(H5E_DEFAULT, &previous.report, &previous.data);
  H5Eset_auto2(H5E_DEFAULT, next.report, next.data);
  return previous;
}

static inline void hdf5_restore_reporter(const Hdf5Reporter *saved) {
  hdf5_swap_reporter(*saved);
}

/* `HDF5_QUIET;` stops HDF5 printing errors until the scope ends. It goes before any SCOPED_HID. */
#define HDF5_QUIET                                                                                 \
  __attribute__((cleanup(hdf5_restore_reporter), unused)) Hdf5Reporter hdf5_saved_reporter =       \
      hdf5_swap_reporter((Hdf5Reporter){})

/* An attribute that is a single string or number, as text; or nullptr. */
const char *hdf5_text_attribute(Arena *arena, hid_t object, const char *name);
const char *hdf5_text_at(Arena *arena, const char *file, const char *path, const char *name);

/* All of a dataset, for the caller to free. nullptr with no error if there is none. */
double *hdf5_read_numbers(const char *file, const char *path, size_t *count, GError **error);

/* The names in a group, if there is one, for the caller to free. */
char **hdf5_list(const char *file, const char *path);

typedef struct {
  int rank;
  hsize_t size[H5S_MAX_RANK];
  size_t count;
  bool is_bytes;
} Hdf5Shape;

/* Some of a dataset along its first axis, as numbers of one type. */
typedef struct {
  hsize_t first, count;
  hid_t type;
} Hdf5Rows;

/* Errors name `at`, where the model asks for the dataset. */
bool hdf5_shape(const char *file, const char *path, Position at, Hdf5Shape *shape, GError **error);
bool hdf5_read_rows(const char *file, const char *path, Position at, Hdf5Rows rows, void *values,
                    GError **error);
