#include "io/nwb/connections.h"

#include "lib/graph/graph.h"

enum { SOURCE, TARGET, DELAY, WEIGHT, COMPARTMENT, COLUMNS };
enum { ROWS_PER_WRITE = 1024 };

/* Where a set's weights go in the file. */
typedef struct {
  uint64_t last, series;
} Offsets;

struct ConnectionWriter {
  NwbWriter *nwb;
  const Recording *recording;
  Offsets *offsets; /* by set */
};

/* Only a cable has compartments. */
static int column_count(const Projection *projection) {
  return group_population(projection->target)->cable ? COLUMNS : COMPARTMENT;
}

static void write_rows(NwbWriter *nwb, const Projection *projection, const NwbColumn *columns) {
  const Group *cells = group_population(projection->target);
  union {
    int64_t index;
    double value;
  } block[COLUMNS][ROWS_PER_WRITE];
  for (size_t first = 0; first < projection->count; first += ROWS_PER_WRITE) {
    const size_t count = MIN(projection->count - first, ROWS_PER_WRITE);
    for (uint32_t i = 0, row = (uint32_t)first; i < count; i++, row++) {
      block[SOURCE][i].index = cell_id(projection->source, projection->sources[row]);
      block[TARGET][i].index = cell_id(cells, projection_cell(projection, row));
      block[COMPARTMENT][i].index =
          cells->cable ? cells->compartments[projection_cell(projection, row) % cells->per_cell]
                       : 0;
      block[DELAY][i].value = projection->delays ? projection->delays[row] : 0;
      block[WEIGHT][i].value = projection_weight(projection, row);
    }
    for (int i = 0; i < column_count(projection); i++)
      disk_write(&nwb->disk, columns[i].offset + first * sizeof **block, block[i],
                 count * sizeof **block);
  }
}

static Offsets write_set(Arena *arena, NwbWriter *nwb, const Recording *recording,
                         const WeightSet *set) {
  const Projection *projection = set->projection;
  const char *name = g_strdelimit(arena_strdup(arena, set->name), "/:", '.');
  const char *path = arena_printf(arena, "analysis/%s.connections", name);
  NwbColumn columns[] = {
      {"source", "The index of the presynaptic cell in its population.", .type = H5T_NATIVE_INT64},
      {"target", "The index of the postsynaptic cell in its population.", .type = H5T_NATIVE_INT64},
      {"delay", "In seconds.", .type = H5T_NATIVE_DOUBLE},
      {"weight", "At the end of the run.", .type = H5T_NATIVE_DOUBLE},
      {"compartment", "Of the postsynaptic cell.", .type = H5T_NATIVE_INT64}};
  nwb_table(nwb, &(NwbTable){path,
                             arena_printf(arena, "The connections from %s to %s.",
                                          projection->source->name,
                                          group_population(projection->target)->name),
                             nullptr, projection->count, columns, column_count(projection)});
  write_rows(nwb, projection, columns);
  const uint32_t interval = recording->weight_interval;
  const uint64_t last =
      nwb_stream(nwb, columns[WEIGHT].offset, weights_taken(set) * sizeof(double));
  if (weights_taken(set) == 0 || interval == 0)
    return (Offsets){last, 0};
  const NwbSeries series = {arena_printf(arena, "%s.weights", name),
                            arena_printf(arena, "A column for each row of the table %s.", path),
                            arena_own(arena, dimension_unit(DIMENSIONLESS), g_free),
                            recording,
                            interval,
                            H5T_NATIVE_DOUBLE,
                            projection->count};
  return (Offsets){last, nwb_series(nwb, &series)};
}

void nwb_write_matrices(Arena *arena, NwbWriter *nwb, const Recording *recording) {
  FOR_EACH (const Feed, feed, recording->matrices)
    write_set(arena, nwb, recording, &(WeightSet){feed->name, .projection = feed->matrix.listed});
}

ConnectionWriter *connection_writer_new(Arena *arena, NwbWriter *nwb, const Recording *recording) {
  ConnectionWriter *writer = ARENA_NEW(arena, ConnectionWriter, 1);
  *writer =
      (ConnectionWriter){nwb, recording, ARENA_NEW(arena, Offsets, recording->weight_sets.count)};
  FOR_EACH (const WeightSet, set, recording->weight_sets)
    writer->offsets[set_index] = write_set(arena, nwb, recording, set);
  return writer;
}

void connection_writer_add(const ConnectionWriter *writer, const Chunk *chunk) {
  const Recording *recording = writer->recording;
  const uint32_t interval = recording->weight_interval;
  const double *weights = chunk->weights;
  if (!weights)
    return;
  FOR_EACH (const WeightSet, set, recording->weight_sets) {
    const Offsets offsets = writer->offsets[set_index];
    const size_t size = weights_taken(set) * sizeof *weights;
    if (interval > 0 && chunk->step % interval == 0)
      disk_write(&writer->nwb->disk,
                 offsets.series +
                     (chunk->step / interval - first_sample(recording->first_step, interval)) *
                         size,
                 weights, size);
    if (chunk->is_last)
      disk_write(&writer->nwb->disk, offsets.last, weights, size);
    weights += weights_taken(set);
  }
}
