#include "io/text/text.h"

#include "io/text/decimal.h"
#include "io/text/events.h"
#include "io/text/permission.h"

/* The files share a budget for their buffers. */
enum { BUFFER_BUDGET = 32 << 20, SMALLEST_BUFFER = 4 << 10, LARGEST_BUFFER = 256 << 10 };

typedef struct {
  Sink sink;
  const Recording *recording;
  Decimal dt;
  TextStream *streams; /* by text file */
  EventWriter *events;
} TextSink;

static bool write_row(const TextSink *text, const List *columns, TextStream *stream,
                      const Chunk *chunk, size_t row, GError **error) {
  const Recording *recording = text->recording;
  if (!text_stream_reserve(stream, DECIMAL_ROOM, error))
    return false;
  uint32_t step = (uint32_t)(chunk->first_row + row) * recording->interval;
  stream->next = print_time(stream->next, text->dt, step);
  *stream->next++ = '\t';
  for (size_t first = 0; first < columns->count; first += VALUE_BATCH) {
    double batch[VALUE_BATCH];
    size_t count = MIN(columns->count - first, VALUE_BATCH);
    for (size_t i = 0; i < count; i++) {
      const TextColumn *column = columns->items[first + i];
      batch[i] = chunk->values[row * recording->traces.count + column->source];
    }
    if (!text_stream_reserve(stream, count * DECIMAL_ROOM, error))
      return false;
    stream->next = print_values(stream->next, batch, count);
  }
  *stream->next++ = '\n'; /* no number fills its room */
  return true;
}

static bool text_write(Sink *sink, const Chunk *chunk, GError **error) {
  TextSink *text = (TextSink *)sink;
  FOR_EACH (const TextFile, file, text->recording->text_files)
    for (size_t row = 0; file->layout == TEXT_TRACES && row < chunk->rows; row++)
      if (!write_row(text, &file->columns, &text->streams[file_index], chunk, row, error))
        return false;
  return event_writer_write(text->events, chunk, error);
}

static bool text_finish(Sink *sink, GError **error) {
  TextSink *text = (TextSink *)sink;
  for (unsigned i = 0; i < text->recording->text_files.count; i++)
    if (!text_stream_flush(&text->streams[i], error))
      return false;
  return true;
}

static bool text_commit(Sink *sink, GError **error) {
  TextSink *text = (TextSink *)sink;
  for (unsigned i = 0; i < text->recording->text_files.count; i++)
    if (!staged_file_commit(&text->streams[i].file, error))
      return false;
  return true;
}

static void text_free(Sink *sink) {
  TextSink *text = (TextSink *)sink;
  for (unsigned i = 0; text->streams && i < text->recording->text_files.count; i++)
    text_stream_clear(&text->streams[i]);
  g_free(text->streams);
  event_writer_free(text->events);
  g_free(text);
}

static size_t buffer_size(const TextFile *file, size_t file_count) {
  size_t share = CLAMP(BUFFER_BUDGET / file_count, SMALLEST_BUFFER, LARGEST_BUFFER);
  return share + (file->layout == TEXT_TRACES ? 0 : event_line_room(file));
}

static bool open_streams(TextSink *text, Permission *permission, GError **error) {
  const List *files = &text->recording->text_files;
  text->streams = try_alloc(files->count, sizeof(TextStream), "text output", error);
  if (!text->streams)
    return false;
  FOR_EACH (const TextFile, file, *files) {
    TextStream *stream = &text->streams[file_index];
    if (!staged_file_init(&stream->file, file->path, file->at, error) ||
        !permission_claim(permission, &stream->file, error) ||
        !text_stream_open(stream, buffer_size(file, files->count), error))
      return false;
  }
  text->events = event_writer_new(text->recording, text->streams, error);
  return text->events != nullptr;
}

Sink *text_sink_new(const Recording *recording, const List *sources, const char *other_output,
                    GError **error) {
  g_autoptr(Arena) arena = arena_new();
  Permission permission = permission_new(arena, sources, other_output);
  TextSink *text = g_new(TextSink, 1);
  *text = (TextSink){.sink = {text_write, text_finish, text_commit, text_free},
                     .recording = recording,
                     .dt = decimal_round(recording->dt)};
  if (open_streams(text, &permission, error))
    return &text->sink;
  text_free(&text->sink);
  return nullptr;
}
