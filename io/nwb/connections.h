/* A table for each projection whose weights are recorded, and a series of those that change. */
#pragma once

#include "io/nwb/writer.h"
#include "lib/graph/recording.h"
#include "lib/runtime/sink.h"

typedef struct ConnectionWriter ConnectionWriter;

/* Writes all that is known before the run. */
ConnectionWriter *connection_writer_new(Arena *arena, NwbWriter *nwb, const Recording *recording);

void connection_writer_add(const ConnectionWriter *writer, const Chunk *chunk);

/* These are written at the end, as rewiring changes their sources too. */
void nwb_write_matrices(Arena *arena, NwbWriter *nwb, const Recording *recording);
