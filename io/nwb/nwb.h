/* Writes a run as an NWB file. */
#pragma once

#include "lib/graph/recording.h"
#include "lib/runtime/sink.h"

/* How the results came about. */
typedef struct {
  const List *sources; /* SourceFile; the first is the file that the user named */
  const char *version;
  const char *device;
  const char *method;
  bool single_precision;
  uint64_t seed;
  struct json_t *metadata; /* may be nullptr */
  uint32_t planned_steps;  /* 0 unless the run was stopped short of them */
} Provenance;

/* Fails at once if `path` cannot be written, or holds a file that clsnn did not write.
 * `recording` must outlive the sink. */
Sink *nwb_sink_new(const char *path, const Recording *recording, const Provenance *provenance,
                   GError **error);

/* In place of finishing such a sink: writes what it has up to `step` as a file that is marked as
 * incomplete, under a name that no file has. Returns that name, for the caller to free. */
char *nwb_sink_salvage(Sink *sink, uint32_t step, GError **error);
