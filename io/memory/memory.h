/* Keeps a run's recordings in memory. */
#pragma once

#include "lib/graph/recording.h"
#include "lib/runtime/sink.h"

typedef struct {
  Sink sink;
  gatomicrefcount holders;
  const Recording *recording; /* until the sink is finished */
  size_t first_row, rows;
  double *values; /* rows x traces */
  Spike *spikes;  /* until the sink is finished */
  size_t spike_count, spike_capacity;
  double *times;       /* then these, train after train */
  size_t *train_start; /* by train, and one more */
} MemorySink;

/* For the steps after `first`, up to `last`. From 0, it has the row of time 0 too. */
MemorySink *memory_sink_new(const Recording *recording, uint32_t first, uint32_t last,
                            GError **error);

/* It is freed with its last holder. Both take nullptr. */
MemorySink *memory_sink_hold(MemorySink *memory);
void memory_sink_release(MemorySink *memory);
