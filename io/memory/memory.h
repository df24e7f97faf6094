/* Keeps a run's recordings in memory. */
#pragma once

#include "lib/graph/recording.h"
#include "lib/runtime/sink.h"

typedef struct {
  Sink sink;
  const Recording *recording;
  double *values; /* rows x traces */
  Spike *spikes;  /* until the sink is finished */
  size_t spike_count, spike_capacity;
  double *times;       /* then these, train after train */
  size_t *train_start; /* by train, and one more */
} MemorySink;

MemorySink *memory_sink_new(const Recording *recording, GError **error);
