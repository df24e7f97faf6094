#include "io/nwb/series.h"

/* Rows are gathered into a block, so that writes stay large however many series there are. */
enum { BLOCK_PER_SERIES = 256 << 10, LARGEST_BLOCK = 32 << 20 };

typedef struct {
  const char *name;
  const Trace *first;
  uint32_t *traces; /* by column */
  size_t width;
  uint64_t offset; /* of its data in the file */
  void *block;
} Series;

struct SeriesWriter {
  NwbWriter *nwb;
  const Recording *recording;
  List series;
  size_t value_size;
  size_t block_rows, rows_held, rows_written;
};

/* NWB forbids '/' and ':' in names. */
static const char *unique_name(Arena *arena, GHashTable *names, const Trace *trace) {
  char *stem = arena_printf(arena, "%s.%s", trace->population, trace->quantity);
  char *name = g_strdelimit(stem, "/:", '.');
  for (unsigned copy = 2; g_hash_table_contains(names, name); copy++)
    name = arena_printf(arena, "%s_%u", stem, copy);
  g_hash_table_add(names, name);
  return name;
}

/* The columns of the table that says where each trace is. */
typedef struct {
  const char **paths, **series_names;
  int64_t *columns;
  Series **series;
} Places;

static void assign_places(Arena *arena, SeriesWriter *writer, const Places *places) {
  g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  FOR_EACH (const Trace, trace, writer->recording->traces) {
    g_autofree char *unit = dimension_unit(trace->dimension);
    g_autofree char *key = g_strjoin("\n", trace->population, trace->quantity, unit, nullptr);
    Series *series = g_hash_table_lookup(by_key, key);
    if (!series) {
      series = ARENA_NEW(arena, Series, 1);
      *series = (Series){.name = unique_name(arena, names, trace), .first = trace};
      g_hash_table_insert(by_key, g_steal_pointer(&key), series);
      list_add(arena, &writer->series, series);
    }
    places->paths[trace_index] = trace->path;
    places->series[trace_index] = series;
    places->series_names[trace_index] = series->name;
    places->columns[trace_index] = (int64_t)series->width++;
  }
}

static void write_places(NwbWriter *nwb, const Places *places, const Recording *recording) {
  const size_t count = recording->traces.count;
  g_autofree int64_t *variants = recording->seeds ? g_new(int64_t, count) : nullptr;
  for (size_t i = 0; variants && i < count; i++)
    variants[i] = (int64_t)(i / (count / recording->variants));
  NwbColumn columns[] = {
      {"path", "The recorded variable.", nwb->text, .values = places->paths},
      {"series", "Its TimeSeries in acquisition.", nwb->text, .values = places->series_names},
      {"column", "Its column in that series.", H5T_NATIVE_INT64, .values = places->columns},
      {"variant", "Its row in analysis/variants.", H5T_NATIVE_INT64, .values = variants},
  };
  nwb_table(nwb,
            &(NwbTable){"analysis/traces", "Where each trace is stored.", .rows = count,
                        .columns = columns, .column_count = G_N_ELEMENTS(columns) - !variants});
}

static void lay_out_series(const SeriesWriter *writer, Series *series) {
  const Recording *recording = writer->recording;
  g_autofree char *unit = dimension_unit(series->first->dimension);
  g_autofree char *description =
      g_strdup_printf("%s of %s. The table analysis/traces gives the path of each column.",
                      series->first->quantity, series->first->population);
  series->offset = nwb_series(
      writer->nwb,
      &(NwbSeries){series->name, description, unit, recording, recording->interval,
                   writer->value_size == sizeof(float) ? H5T_NATIVE_FLOAT : H5T_NATIVE_DOUBLE,
                   series->width});
}

static void *owned_array(Arena *arena, size_t count, size_t size, GError **error) {
  return arena_own(arena, try_alloc(count, size, "the NWB traces", error), g_free);
}

static bool allocate_blocks(Arena *arena, SeriesWriter *writer, const Places *places,
                            GError **error) {
  size_t count = writer->recording->traces.count, row_size = count * writer->value_size;
  size_t budget = MIN((size_t)writer->series.count * BLOCK_PER_SERIES, LARGEST_BLOCK);
  writer->block_rows = CLAMP(budget / row_size, 1, recording_rows(writer->recording));
  char *block = owned_array(arena, writer->block_rows, row_size, error);
  uint32_t *traces = owned_array(arena, count, sizeof *traces, error);
  if (!block || !traces)
    return false;
  FOR_EACH (Series, series, writer->series) {
    series->block = block;
    series->traces = traces;
    block += writer->block_rows * series->width * writer->value_size;
    traces += series->width;
  }
  for (uint32_t trace = 0; trace < count; trace++)
    places->series[trace]->traces[places->columns[trace]] = trace;
  return true;
}

SeriesWriter *series_writer_new(Arena *arena, NwbWriter *nwb, const Recording *recording,
                                bool single_precision, GError **error) {
  SeriesWriter *writer = ARENA_NEW(arena, SeriesWriter, 1);
  *writer = (SeriesWriter){.nwb = nwb,
                           .recording = recording,
                           .value_size = single_precision ? sizeof(float) : sizeof(double)};
  size_t count = recording->traces.count;
  if (count == 0)
    return writer;
  g_autoptr(Arena) scratch = arena_new();
  Places places = {owned_array(scratch, count, sizeof(char *), error),
                   owned_array(scratch, count, sizeof(char *), error),
                   owned_array(scratch, count, sizeof(int64_t), error),
                   owned_array(scratch, count, sizeof(Series *), error)};
  if (!places.paths || !places.series_names || !places.columns || !places.series)
    return nullptr;
  assign_places(arena, writer, &places);
  write_places(nwb, &places, recording);
  FOR_EACH (Series, series, writer->series)
    lay_out_series(writer, series);
  return nwb_check(nwb, error) && allocate_blocks(arena, writer, &places, error) ? writer : nullptr;
}

static void gather(const SeriesWriter *writer, const Series *series, const double *values,
                   size_t rows) {
  size_t stride = writer->recording->traces.count, width = series->width;
  size_t next = writer->rows_held * width;
  for (size_t row = 0; row < rows; row++, values += stride) {
    if (writer->value_size == sizeof(float))
      for (size_t column = 0; column < width; column++)
        ((float *)series->block)[next++] = (float)values[series->traces[column]];
    else
      for (size_t column = 0; column < width; column++)
        ((double *)series->block)[next++] = values[series->traces[column]];
  }
}

void series_writer_add(SeriesWriter *writer, const Chunk *chunk) {
  size_t stride = writer->recording->traces.count;
  for (size_t done = 0; stride && done < chunk->rows;) {
    size_t rows = MIN(chunk->rows - done, writer->block_rows - writer->rows_held);
    FOR_EACH (const Series, series, writer->series)
      gather(writer, series, chunk->values + done * stride, rows);
    done += rows;
    writer->rows_held += rows;
    if (writer->rows_held == writer->block_rows)
      series_writer_flush(writer);
  }
}

void series_writer_flush(SeriesWriter *writer) {
  FOR_EACH (const Series, series, writer->series) {
    size_t row_size = series->width * writer->value_size;
    disk_write(&writer->nwb->disk, series->offset + writer->rows_written * row_size, series->block,
               writer->rows_held * row_size);
  }
  writer->rows_written += writer->rows_held;
  writer->rows_held = 0;
}
