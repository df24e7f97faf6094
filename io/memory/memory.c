#include "io/memory/memory.h"

#include <string.h>

static bool write_chunk(Sink *sink, const Chunk *chunk, GError **error) {
  MemorySink *memory = (MemorySink *)sink;
  const size_t traces = memory->recording->traces.count;
  if (traces > 0 && chunk->rows > 0)
    memcpy(memory->values + memory->rows * traces, chunk->values,
           chunk->rows * traces * sizeof(double));
  memory->rows += chunk->rows;
  const size_t count = memory->spike_count + chunk->spike_count;
  if (count > memory->spike_capacity) {
    Spike *larger = g_try_renew(Spike, memory->spikes, 2 * count);
    if (!larger)
      return FAIL(error, ERROR_MEMORY, "not enough memory for %zu spikes", count);
    memory->spikes = larger;
    memory->spike_capacity = 2 * count;
  }
  for (size_t i = 0; i < chunk->spike_count; i++)
    memory->spikes[memory->spike_count++] = chunk->spikes[i];
  return true;
}

static bool sort_spikes(Sink *sink, GError **error) {
  MemorySink *memory = (MemorySink *)sink;
  const uint32_t trains = memory->recording->train_count;
  size_t *start = memory->train_start = try_alloc(trains + 2, sizeof *start, "spikes", error);
  if (!start || !(memory->times = try_alloc(memory->spike_count, sizeof(double), "spikes", error)))
    return false;
  const Spike *end = memory->spikes + memory->spike_count;
  for (const Spike *spike = memory->spikes; spike < end; spike++)
    start[spike->train + 2]++;
  for (uint32_t train = 0; train < trains; train++)
    start[train + 2] += start[train + 1];
  for (const Spike *spike = memory->spikes; spike < end; spike++)
    memory->times[start[spike->train + 1]++] = spike->step * memory->recording->dt;
  g_clear_pointer(&memory->spikes, g_free);
  return true;
}

MemorySink *memory_sink_new(const Recording *recording, uint32_t first, uint32_t last,
                            GError **error) {
  const size_t first_row = first_sample(first, recording->interval);
  const size_t count = (last / recording->interval + 1 - first_row) * recording->traces.count;
  double *values = g_try_malloc_n(MAX(count, 1), sizeof *values);
  if (!values) {
    error_set(error, ERROR_MEMORY, NOWHERE, "not enough memory for %zu samples", count);
    return nullptr;
  }
  prefer_large_pages(values, count * sizeof *values);
  MemorySink *memory = g_new0(MemorySink, 1);
  *memory = (MemorySink){{write_chunk, sort_spikes, nullptr, nullptr},
                         .recording = recording,
                         first_row,
                         .values = values};
  g_atomic_ref_count_init(&memory->holders);
  return memory;
}

MemorySink *memory_sink_hold(MemorySink *memory) {
  if (memory)
    g_atomic_ref_count_inc(&memory->holders);
  return memory;
}

void memory_sink_release(MemorySink *memory) {
  if (!memory || !g_atomic_ref_count_dec(&memory->holders))
    return;
  g_free(memory->values);
  g_free(memory->spikes);
  g_free(memory->times);
  g_free(memory->train_start);
  g_free(memory);
}
