#include "io/text/stream.h"

#include "io/files/transfer.h"

#include <fcntl.h>
#include <unistd.h>

bool text_stream_open(TextStream *stream, size_t capacity, GError **error) {
  stream->buffer = stream->next = try_alloc(capacity, 1, "text output", error);
  if (!stream->buffer)
    return false;
  stream->end = stream->buffer + capacity;
  int descriptor = staged_file_create(&stream->file, error);
  if (descriptor >= 0)
    close(descriptor);
  return descriptor >= 0;
}

bool text_stream_flush(TextStream *stream, GError **error) {
  size_t size = (size_t)(stream->next - stream->buffer);
  int descriptor = open(stream->file.temporary, O_WRONLY | O_CLOEXEC | O_NOFOLLOW);
  if (descriptor < 0)
    return staged_file_fail_errno(&stream->file, error);
  bool is_written = write_at(descriptor, stream->written, stream->buffer, size);
  if (close(descriptor) != 0 || !is_written)
    return staged_file_fail_errno(&stream->file, error);
  stream->written += size;
  stream->next = stream->buffer;
  return true;
}

void text_stream_clear(TextStream *stream) {
  staged_file_clear(&stream->file);
  g_free(stream->buffer);
}
