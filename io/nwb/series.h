/* Writes traces as one TimeSeries for each population and quantity. */
#pragma once

#include "io/nwb/writer.h"
#include "lib/graph/recording.h"
#include "lib/runtime/sink.h"

typedef struct SeriesWriter SeriesWriter;

/* Lays out every series at its full length. The result lives in `arena`. */
SeriesWriter *series_writer_new(Arena *arena, NwbWriter *nwb, const Recording *recording,
                                bool single_precision, GError **error);

/* These make no HDF5 calls. nwb_check tells whether they failed. */
void series_writer_add(SeriesWriter *writer, const Chunk *chunk);
void series_writer_flush(SeriesWriter *writer);
