/* Where recordings go while a run is under way. */
#pragma once

#include "lib/base/error.h"

#include <stdint.h>

typedef struct {
  uint32_t train;
  uint32_t step; /* the spike's time is step * dt */
} Spike;

/* All that was recorded over some steps. Chunks arrive in order of time and do not overlap. */
typedef struct {
  size_t first_row, rows;
  const double *values; /* rows x traces, in SI units, all finite */
  /* The spikes of one train are in order of time; trains are mixed in no fixed order. */
  const Spike *spikes;
  size_t spike_count;
  uint32_t step;         /* the last */
  const double *weights; /* after it, of all plastic sets in turn; nullptr unless they are due */
  bool is_last;
} Chunk;

typedef struct Sink Sink;

/* A run finishes all its sinks before it commits any, so a failure leaves no partial results. */
struct Sink {
  bool (*write)(Sink *sink, const Chunk *chunk, GError **error);
  bool (*finish)(Sink *sink, GError **error); /* completes the output under a temporary name */
  bool (*commit)(Sink *sink, GError **error); /* gives it its real name */
  void (*free)(Sink *sink);                   /* removes whatever was not committed */
};
