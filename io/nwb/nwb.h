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
  struct json_t *metadata; /* may be NULL */
} Provenance;

/* Fails at once if `path` cannot be written, or holds a file that clsnn did not write.
 * `recording` must outlive the sink. */
Sink *nwb_sink_new(const char *path, const Recording *recording, const Provenance *provenance,
                   GError **error);
