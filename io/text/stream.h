/* A buffered text file. It is open only while its buffer drains, so there can be any number. */
#pragma once

#include "io/files/staged_file.h"

typedef struct {
  StagedFile file;
  char *buffer, *next, *end;
  uint64_t written;
} TextStream;

/* Creates `stream->file`, which the caller has initialised. */
bool text_stream_open(TextStream *stream, size_t capacity, GError **error);
bool text_stream_flush(TextStream *stream, GError **error);
void text_stream_clear(TextStream *stream);

/* Makes room at `stream->next` for `size` bytes, which must not exceed the capacity. */
static inline bool text_stream_reserve(TextStream *stream, size_t size, GError **error) {
  return (size_t)(stream->end - stream->next) >= size || text_stream_flush(stream, error);
}
