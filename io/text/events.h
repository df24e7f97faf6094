/* Deals spikes out to the event files that select them. */
#pragma once

#include "io/text/stream.h"
#include "lib/graph/recording.h"
#include "lib/runtime/sink.h"

typedef struct EventWriter EventWriter;

/* `streams` has one entry for each of the recording's text files. */
EventWriter *event_writer_new(const Recording *recording, TextStream *streams, GError **error);
void event_writer_free(EventWriter *writer);

/* Lines go in order of time, and within a step in the order of the file's selections. */
bool event_writer_write(EventWriter *writer, const Chunk *chunk, GError **error);

/* The most room that one line of `file` takes in its stream. */
size_t event_line_room(const TextFile *file);
