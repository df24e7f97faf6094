#include "io/nwb/nwb.h"

#include "io/nwb/compartments.h"
#include "io/nwb/connections.h"
#include "io/nwb/provenance.h"
#include "io/nwb/series.h"
#include "io/nwb/tables.h"
#include "io/nwb/units.h"

#include <string.h>

/* Spikes that are sorted in memory, at 12 bytes each. */
enum { SPIKE_BATCH = 4 << 20 };

typedef struct {
  Sink sink;
  const Recording *recording;
  Provenance provenance;
  Arena *arena;
  NwbWriter writer;
  SeriesWriter *series;
  ConnectionWriter *connections;
  SpikeSorter *spikes; /* nullptr without trains */
} NwbSink;

static bool check_replaceable(const StagedFile *file, GError **error) {
  if (!g_file_test(file->target, G_FILE_TEST_EXISTS) || nwb_is_ours(file->target))
    return true;
  return staged_file_fail(file, "it exists and clsnn did not write it, so it is not replaced",
                          error);
}

static bool sink_write(Sink *sink, const Chunk *chunk, GError **error) {
  NwbSink *nwb = (NwbSink *)sink;
  series_writer_add(nwb->series, chunk);
  connection_writer_add(nwb->connections, chunk);
  return nwb_check(&nwb->writer, error) &&
         (!nwb->spikes || spike_sorter_add(nwb->spikes, chunk->spikes, chunk->spike_count, error));
}

static bool sink_finish(Sink *sink, GError **error) {
  HDF5_QUIET;
  NwbSink *nwb = (NwbSink *)sink;
  series_writer_flush(nwb->series);
  nwb_write_matrices(nwb->arena, &nwb->writer, nwb->recording);
  if (nwb->spikes && !nwb_write_units(&nwb->writer, nwb->recording, nwb->spikes, error))
    return false;
  nwb_close(&nwb->writer);
  /* A file that appeared during the run must stop it before any other sink commits. */
  return nwb_check(&nwb->writer, error) && check_replaceable(&nwb->writer.file, error);
}

static bool sink_commit(Sink *sink, GError **error) {
  HDF5_QUIET;
  StagedFile *file = &((NwbSink *)sink)->writer.file;
  return check_replaceable(file, error) && staged_file_commit(file, error);
}

static void sink_free(Sink *sink) {
  HDF5_QUIET;
  NwbSink *nwb = (NwbSink *)sink;
  nwb_close(&nwb->writer);
  staged_file_clear(&nwb->writer.file);
  spike_sorter_free(nwb->spikes);
  arena_free(nwb->arena);
  g_free(nwb);
}

static bool open_file(NwbSink *nwb, const char *path, const Provenance *provenance,
                      GError **error) {
  NwbWriter *writer = &nwb->writer;
  if (!staged_file_init(&writer->file, path, NOWHERE, error) ||
      !check_replaceable(&writer->file, error) || !nwb_open(writer, error) ||
      !nwb_write_provenance(writer, nwb->recording, provenance, error))
    return false;
  nwb_write_compartments(writer, nwb->recording);
  nwb_write_variants(writer, nwb->recording);
  nwb_write_displays(writer, nwb->recording);
  nwb->connections = connection_writer_new(nwb->arena, writer, nwb->recording);
  nwb->series =
      series_writer_new(nwb->arena, writer, nwb->recording, provenance->single_precision, error);
  uint32_t trains = nwb->recording->train_count;
  if (nwb->series && trains)
    nwb->spikes = spike_sorter_new(trains, MAX(trains, SPIKE_BATCH), &writer->file, error);
  return nwb->series && (nwb->spikes || !trains);
}

Sink *nwb_sink_new(const char *path, const Recording *recording, const Provenance *provenance,
                   GError **error) {
  HDF5_QUIET;
  NwbSink *nwb = g_new(NwbSink, 1);
  *nwb = (NwbSink){.sink = {sink_write, sink_finish, sink_commit, sink_free},
                   .recording = recording,
                   .provenance = *provenance,
                   .arena = arena_new(),
                   .writer.disk.descriptor = -1};
  if (open_file(nwb, path, provenance, error))
    return &nwb->sink;
  sink_free(&nwb->sink);
  return nullptr;
}

/* A run that is stopped and resumed again and again leaves a file each time. */
static char *unused_name(const char *path) {
  const int stem = (int)(strlen(path) - (g_str_has_suffix(path, ".nwb") ? strlen(".nwb") : 0));
  char *name = g_strdup_printf("%.*s.incomplete.nwb", stem, path);
  for (unsigned copy = 2; g_file_test(name, G_FILE_TEST_EXISTS); copy++) {
    g_free(name);
    name = g_strdup_printf("%.*s.incomplete-%u.nwb", stem, path, copy);
  }
  return name;
}

/* The series have their places and full lengths from the start, so they move to another file. */
char *nwb_sink_salvage(Sink *sink, uint32_t step, GError **error) {
  NwbSink *whole = (NwbSink *)sink;
  Recording recording = *whole->recording;
  Provenance provenance = whole->provenance;
  provenance.planned_steps = recording.steps;
  recording.steps = step;
  series_writer_flush(whole->series);
  g_autofree char *name = unused_name(whole->writer.file.name);
  NwbSink *part = nwb_check(&whole->writer, error)
                      ? (NwbSink *)nwb_sink_new(name, &recording, &provenance, error)
                      : nullptr;
  if (!part)
    return nullptr;
  nwb_copy_streamed(&part->writer, &whole->writer);
  spike_sorter_free(part->spikes);
  part->spikes = g_steal_pointer(&whole->spikes);
  const bool ok = sink_finish(&part->sink, error) && sink_commit(&part->sink, error);
  sink_free(&part->sink);
  return ok ? g_steal_pointer(&name) : nullptr;
}
