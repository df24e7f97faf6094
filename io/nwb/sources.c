#include "io/nwb/sources.h"

#include "io/files/transfer.h"
#include "lib/graph/recording.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
  PIECE_SIZE = 256 << 10,
  LARGEST_SCRIPT = 1 << 20, /* readers load the script whenever they open the file */
  LARGEST_BINARY = 64 << 20,
};

static bool fail_to_read(const SourceFile *source, GError **error) {
  return FAIL(error, ERROR_FILE, "cannot copy '%s' into the output: %s", source->path,
              g_strerror(errno));
}

static bool copy_source(NwbWriter *writer, const SourceFile *source, uint64_t offset, uint64_t size,
                        GError **error) {
  if (size == 0)
    return true;
  int descriptor = open(source->path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0)
    return fail_to_read(source, error);
  g_autofree char *piece = g_malloc(MIN(size, PIECE_SIZE));
  bool ok = true;
  for (uint64_t done = 0; ok && done < size; done += PIECE_SIZE) {
    size_t count = MIN(size - done, PIECE_SIZE);
    ok = read_at(descriptor, done, piece, count) || fail_to_read(source, error);
    disk_write(&writer->disk, offset + done, piece, count);
    ok = ok && nwb_check(writer, error);
  }
  close(descriptor);
  return ok;
}

static void write_script(NwbWriter *writer, const SourceFile *source, uint64_t size) {
  g_autofree char *script = nullptr;
  gsize length;
  if (!source->is_text || size == 0 || size > LARGEST_SCRIPT ||
      !g_file_get_contents(source->path, &script, &length, nullptr) ||
      !g_utf8_validate_len(script, length, nullptr))
    return;
  g_autofree char *name = g_filename_display_basename(source->path);
  SCOPED_HID dataset = nwb_dataset(writer, writer->disk.root, "general/source_script", writer->text,
                                   SHAPE_SCALAR, &script);
  nwb_text_attribute(writer, dataset, "file_name", name);
}

/* Returns where the files' bytes go. */
static uint64_t write_table(NwbWriter *writer, size_t count, const char **paths,
                            const uint64_t *sizes, const uint64_t *ends) {
  NwbColumn columns[] = {
      {"path", "Where the file was read from.", writer->text, .values = paths},
      {"size", "The file's size in bytes.", H5T_NATIVE_UINT64, .values = sizes},
      {"content", "The file's bytes; none for a large binary file.", H5T_NATIVE_UINT8,
       .shape = SHAPE_LIST(ends[count - 1]), .ends = ends},
  };
  nwb_table(writer,
            &(NwbTable){"analysis/sources", "The model's files, the main one first.", .rows = count,
                        .columns = columns, .column_count = G_N_ELEMENTS(columns)});
  return columns[2].offset;
}

bool nwb_write_sources(NwbWriter *writer, const List *sources, GError **error) {
  if (sources->count == 0)
    return true;
  g_autoptr(Arena) arena = arena_new();
  const char **paths = ARENA_NEW(arena, const char *, sources->count);
  uint64_t *sizes = ARENA_NEW(arena, uint64_t, sources->count);
  uint64_t *starts = ARENA_NEW(arena, uint64_t, sources->count + 1), *ends = starts + 1;
  for (unsigned i = 0; i < sources->count; i++) {
    const SourceFile *source = sources->items[i];
    struct stat status;
    if (stat(source->path, &status) != 0)
      return fail_to_read(source, error);
    paths[i] = arena_own(arena, g_filename_display_name(source->path), g_free);
    sizes[i] = (uint64_t)status.st_size;
    ends[i] = starts[i] + (source->is_text || sizes[i] <= LARGEST_BINARY ? sizes[i] : 0);
  }
  write_script(writer, sources->items[0], sizes[0]);
  uint64_t offset = write_table(writer, sources->count, paths, sizes, ends);
  bool ok = nwb_check(writer, error);
  for (unsigned i = 0; ok && i < sources->count; i++)
    ok = copy_source(writer, sources->items[i], offset + starts[i], ends[i] - starts[i], error);
  return ok;
}
