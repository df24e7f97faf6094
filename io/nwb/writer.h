/* NWB's building blocks: typed groups, datasets and tables.
 *
 * A failure is remembered, so callers build a whole part and then ask nwb_check once. They keep
 * HDF5 quiet, and close the handles that are returned. */
#pragma once

#include "io/files/disk.h"
#include "io/files/staged_file.h"
#include "lib/graph/recording.h"

/* Bytes of the file that are filled in as the run goes. */
typedef struct {
  uint64_t offset, size;
} NwbStretch;

typedef struct {
  StagedFile file;
  Disk disk;
  bool has_failed;      /* in HDF5, as opposed to on the disk */
  hid_t text;           /* the type of `const char *`, in UTF-8 */
  hid_t placed_at_once; /* options for a dataset whose bytes we write ourselves */
  hid_t transfer;
  GArray *streamed; /* NwbStretch */
} NwbWriter;

/* A dataset's extent. Rank 0 is a scalar. */
typedef struct {
  int rank;
  hsize_t size[2];
} Shape;

#define SHAPE_SCALAR ((Shape){0, {}})
#define SHAPE_LIST(count) ((Shape){1, {count}})
#define SHAPE_MATRIX(rows, columns) ((Shape){2, {rows, columns}})

/* Creates `writer->file`, which the caller has initialised, with `disk.descriptor` at -1. */
bool nwb_open(NwbWriter *writer, GError **error);
bool nwb_check(const NwbWriter *writer, GError **error);
void nwb_close(NwbWriter *writer);

void nwb_attribute(NwbWriter *writer, hid_t object, const char *name, hid_t type, Shape shape,
                   const void *values);
void nwb_text_attribute(NwbWriter *writer, hid_t object, const char *name, const char *text);

/* Marks an object as of a type in NWB's core schema. */
void nwb_core_type(NwbWriter *writer, hid_t object, const char *type);

hid_t nwb_group(NwbWriter *writer, hid_t parent, const char *path);

/* With nullptr for `values`, the caller fills in the numbers with disk_write at nwb_offset. */
hid_t nwb_dataset(NwbWriter *writer, hid_t parent, const char *name, hid_t type, Shape shape,
                  const void *values);
uint64_t nwb_offset(NwbWriter *writer, hid_t dataset);

typedef struct {
  const char *name, *description;
  hid_t type;
  const void *values; /* as for nwb_dataset */
  /* Only where a row holds a list: the shape of all the lists together, and where each ends. */
  Shape shape;
  const uint64_t *ends;
  uint64_t offset; /* set by nwb_table if `values` is nullptr */
} NwbColumn;

typedef struct {
  const char *path, *description;
  const char *core_type; /* nullptr for a plain DynamicTable */
  size_t rows;
  NwbColumn *columns;
  size_t column_count;
} NwbTable;

void nwb_table(NwbWriter *writer, const NwbTable *table);

typedef struct {
  const char *name, *description, *unit;
  const Recording *recording;
  uint32_t every; /* steps between its rows */
  hid_t type;
  size_t width;
} NwbSeries;

/* Notes a NwbStretch, and returns its offset. */
uint64_t nwb_stream(NwbWriter *writer, uint64_t offset, uint64_t size);

/* Fills the stretches of a file from those of one that was laid out for a longer run. */
void nwb_copy_streamed(NwbWriter *writer, const NwbWriter *longer);

/* Adds a TimeSeries to the acquisition, and returns where the caller writes its data. */
uint64_t nwb_series(NwbWriter *writer, const NwbSeries *series);
