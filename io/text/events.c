#include "io/text/events.h"

#include "io/text/decimal.h"

#include <string.h>

enum { RADIX_BITS = 11, RADIX = 1 << RADIX_BITS };

/* One column of an event file. Selections are numbered from 1, so that 0 ends a list. */
typedef struct {
  TextStream *stream;
  const char *id;
  uint32_t id_length;
  uint32_t next; /* of the same train */
  bool is_time_first;
} Selection;

struct EventWriter {
  Decimal dt;
  Selection *selections;
  uint32_t selection_count;
  uint32_t *first_selection; /* by train */
  uint64_t *events;          /* step << 32 | selection; twice `capacity`, for sorting */
  size_t capacity;
};

size_t event_line_room(const TextFile *file) {
  size_t longest = 0;
  FOR_EACH (const TextColumn, column, file->columns)
    longest = MAX(longest, strlen(column->id));
  return longest + DECIMAL_ROOM + 2;
}

static void add_selections(EventWriter *writer, const TextFile *file, TextStream *stream) {
  FOR_EACH (const TextColumn, column, file->columns) {
    uint32_t *first = &writer->first_selection[column->source];
    writer->selections[++writer->selection_count] =
        (Selection){stream, column->id, (uint32_t)strlen(column->id), *first,
                    file->layout == TEXT_EVENTS_TIME_ID};
    *first = writer->selection_count;
  }
}

EventWriter *event_writer_new(const Recording *recording, TextStream *streams, GError **error) {
  size_t count = 0;
  FOR_EACH (const TextFile, file, recording->text_files)
    count += file->layout == TEXT_TRACES ? 0 : file->columns.count;
  EventWriter *writer = g_new0(EventWriter, 1);
  writer->dt = decimal_round(recording->dt);
  writer->selections = try_alloc(count + 1, sizeof(Selection), "event files", error);
  writer->first_selection =
      try_alloc(recording->train_count, sizeof(uint32_t), "event files", error);
  if (!writer->selections || !writer->first_selection) {
    event_writer_free(writer);
    return nullptr;
  }
  FOR_EACH (const TextFile, file, recording->text_files)
    if (file->layout != TEXT_TRACES)
      add_selections(writer, file, &streams[file_index]);
  return writer;
}

void event_writer_free(EventWriter *writer) {
  if (!writer)
    return;
  g_free(writer->selections);
  g_free(writer->first_selection);
  g_free(writer->events);
  g_free(writer);
}

/* Returns the number of the chunk's events, and stores those that fit. */
static size_t collect_events(EventWriter *writer, const Chunk *chunk) {
  size_t count = 0;
  for (size_t i = 0; i < chunk->spike_count; i++) {
    Spike spike = chunk->spikes[i];
    uint32_t selection = writer->first_selection[spike.train];
    for (; selection; selection = writer->selections[selection].next, count++)
      if (count < writer->capacity)
        writer->events[count] = (uint64_t)spike.step << 32 | selection;
  }
  return count;
}

static void sort_by_digit(const uint64_t *keys, uint64_t *sorted, size_t count, int shift) {
  size_t starts[RADIX + 1] = {};
  for (size_t i = 0; i < count; i++)
    starts[(keys[i] >> shift) % RADIX + 1]++;
  for (size_t digit = 1; digit < RADIX; digit++)
    starts[digit] += starts[digit - 1];
  for (size_t i = 0; i < count; i++)
    sorted[starts[(keys[i] >> shift) % RADIX]++] = keys[i];
}

/* A radix sort over the bits in which keys differ. Returns the array that holds the result. */
static const uint64_t *sort_keys(uint64_t *keys, uint64_t *spare, size_t count) {
  uint64_t unsorted_bits = 0;
  for (size_t i = 1; i < count; i++)
    unsorted_bits |= keys[i] ^ keys[0];
  while (unsorted_bits) {
    int shift = __builtin_ctzll(unsorted_bits);
    unsorted_bits &= ~((uint64_t)(RADIX - 1) << shift);
    uint64_t *sorted = spare;
    sort_by_digit(keys, sorted, count, shift);
    spare = keys;
    keys = sorted;
  }
  return keys;
}

static bool write_line(const Selection *selection, Decimal dt, uint32_t step, GError **error) {
  TextStream *stream = selection->stream;
  if (!text_stream_reserve(stream, selection->id_length + DECIMAL_ROOM + 2, error))
    return false;
  char *out = stream->next;
  if (selection->is_time_first) {
    out = print_time(out, dt, step);
    *out++ = '\t';
  }
  memcpy(out, selection->id, selection->id_length);
  out += selection->id_length;
  if (!selection->is_time_first) {
    *out++ = '\t';
    out = print_time(out, dt, step);
  }
  *out++ = '\n';
  stream->next = out;
  return true;
}

bool event_writer_write(EventWriter *writer, const Chunk *chunk, GError **error) {
  size_t count = writer->selection_count ? collect_events(writer, chunk) : 0;
  if (count == 0)
    return true;
  if (count > writer->capacity) {
    g_free(writer->events);
    writer->capacity = count + count / 2;
    writer->events = try_alloc(2 * writer->capacity, sizeof(uint64_t), "event files", error);
    if (!writer->events)
      return false;
    collect_events(writer, chunk);
  }
  const uint64_t *events = sort_keys(writer->events, writer->events + writer->capacity, count);
  for (size_t i = 0; i < count; i++)
    if (!write_line(&writer->selections[(uint32_t)events[i]], writer->dt,
                    (uint32_t)(events[i] >> 32), error))
      return false;
  return true;
}
