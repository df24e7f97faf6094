/* One SONATA report, in its HDF5 layout. */
#pragma once

#include "io/files/staged_file.h"
#include "lib/base/hdf5.h"
#include "lib/graph/recording.h"
#include "lib/runtime/sink.h"

typedef struct {
  Arena *arena;
  const Recording *recording;
  const Report *report;
  StagedFile staged;
  hid_t file;
  List parts;             /* one for each population */
  struct Sender *senders; /* by train */
  bool has_failed;
} ReportFile;

bool report_is_ours(const char *path);

/* Creates the staged file. */
bool report_open(ReportFile *file, GError **error);
bool report_write(ReportFile *file, const Chunk *chunk, GError **error);
bool report_close(ReportFile *file, GError **error);
