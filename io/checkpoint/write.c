#include "io/checkpoint/checkpoint.h"
#include "io/files/disk.h"
#include "io/files/staged_file.h"

#include <string.h>
#include <unistd.h>

typedef struct {
  Ranks *ranks;
  StagedFile file;
  Disk disk; /* open on rank 0 alone */
  bool has_failed;
} Writer;

/* Words on their way into one dataset. */
typedef struct {
  hid_t dataset, type;
  Word *words;
  size_t held;
  hsize_t written;
} Stream;

static bool claim(StagedFile *file, const char *path, GError **error) {
  g_autoptr(Arena) arena = arena_new();
  if (!staged_file_init(file, path, NOWHERE, error))
    return false;
  if (g_file_test(file->target, G_FILE_TEST_EXISTS) &&
      !hdf5_text_at(arena, file->target, "/", CHECKPOINT_MARK))
    return staged_file_fail(file, "it exists and is no checkpoint, so it is not replaced", error);
  return access(file->folder, W_OK) == 0 || staged_file_fail_errno(file, error);
}

bool checkpoint_check_path(const char *path, GError **error) {
  StagedFile file = {};
  const bool ok = claim(&file, path, error);
  staged_file_clear(&file);
  return ok;
}

static bool check(const Writer *writer, GError **error) {
  if (writer->disk.failure)
    return staged_file_fail(&writer->file, g_strerror(writer->disk.failure), error);
  return !writer->has_failed || staged_file_fail(&writer->file, "HDF5 reported an error", error);
}

/* Chunks have checksums, so that a reader notices damage. */
static hid_t add_dataset(Writer *writer, const char *name, hid_t type, hsize_t size) {
  SCOPED_HID space = H5Screate_simple(1, &size, nullptr);
  SCOPED_HID layout = H5Pcreate(H5P_DATASET_CREATE);
  if (size > 0) {
    H5Pset_chunk(layout, 1, (hsize_t[]){MIN(size, CHECKPOINT_PIECE)});
    H5Pset_fletcher32(layout);
  }
  const hid_t dataset =
      H5Dcreate2(writer->disk.root, name, type, space, H5P_DEFAULT, layout, H5P_DEFAULT);
  writer->has_failed |= dataset < 0;
  return dataset;
}

/* Passes on the first `count` of the words that are held. */
static bool flush(Writer *writer, Stream *stream, hsize_t count, GError **error) {
  if (!ranks_add(writer->ranks, stream->words, count, false, error))
    return false;
  if (stream->dataset > 0 && count > 0) {
    SCOPED_HID space = H5Dget_space(stream->dataset);
    SCOPED_HID memory = H5Screate_simple(1, &count, nullptr);
    H5Sselect_hyperslab(space, H5S_SELECT_SET, &stream->written, nullptr, &count, nullptr);
    writer->has_failed |=
        H5Dwrite(stream->dataset, stream->type, memory, space, H5P_DEFAULT, stream->words) < 0;
  }
  stream->written += count;
  stream->held -= count;
  memmove(stream->words, stream->words + count, stream->held * sizeof(Word));
  return check(writer, error);
}

/* Only whole chunks are written, so that HDF5 never has to read one back. */
static bool stream_column(Writer *writer, Stream *stream, const Column *column, GError **error) {
  for (uint64_t row = 0, rows = 0; row < column->rows; row += rows) {
    rows = MIN(column->rows - row, (CHECKPOINT_PIECE - stream->held - 1) / column->width + 1);
    Word *words = memset(stream->words + stream->held, 0, rows * column->width * sizeof(Word));
    column->move(column, row, rows, words, false);
    stream->held += rows * column->width;
    if (stream->held >= CHECKPOINT_PIECE &&
        !flush(writer, stream, stream->held - stream->held % CHECKPOINT_PIECE, error))
      return false;
  }
  return true;
}

static bool write_columns(Writer *writer, json_t *listed, const List *columns, bool is_real,
                          GError **error) {
  json_int_t size = 0;
  size_t widest = 0;
  FOR_EACH (const Column, column, *columns) {
    if (column->is_real != is_real)
      continue;
    g_autofree char *name = g_utf8_make_valid(column->name, -1);
    json_object_set_new(listed, name,
                        json_pack("{ss sI sI sI sf}", "in", checkpoint_dataset(is_real), "first",
                                  size, "rows", (json_int_t)column->rows, "width",
                                  (json_int_t)column->width, "unit", column->unit));
    size += (json_int_t)(column->rows * column->width);
    widest = MAX(widest, column->width);
  }
  const hid_t type = checkpoint_type(is_real);
  SCOPED_HID dataset = writer->disk.root > 0
                           ? add_dataset(writer, checkpoint_dataset(is_real), type, (hsize_t)size)
                           : 0;
  g_autofree Word *words = try_alloc(CHECKPOINT_PIECE + widest, sizeof *words, "the state", error);
  Stream stream = {dataset, type, words, 0, 0};
  FOR_EACH (const Column, column, *columns)
    if (!words || (column->is_real == is_real && !stream_column(writer, &stream, column, error)))
      return false;
  return words && flush(writer, &stream, stream.held, error);
}

static void write_manifest(Writer *writer, const json_t *manifest) {
  g_autofree char *text = json_dumps(manifest, JSON_COMPACT);
  SCOPED_HID dataset = add_dataset(writer, "manifest", H5T_NATIVE_UINT8, text ? strlen(text) : 0);
  SCOPED_HID scalar = H5Screate(H5S_SCALAR);
  SCOPED_HID mark = H5Acreate2(writer->disk.root, CHECKPOINT_MARK, H5T_NATIVE_INT32, scalar,
                               H5P_DEFAULT, H5P_DEFAULT);
  writer->has_failed |=
      !text || H5Dwrite(dataset, H5T_NATIVE_UINT8, H5S_ALL, H5S_ALL, H5P_DEFAULT, text) < 0 ||
      H5Awrite(mark, H5T_NATIVE_INT32, &(int32_t){CHECKPOINT_VERSION}) < 0;
}

static bool open_file(Writer *writer, const char *path, GError **error) {
  if (!claim(&writer->file, path, error) ||
      (writer->disk.descriptor = staged_file_create(&writer->file, error)) < 0)
    return false;
  writer->has_failed = !disk_open(&writer->disk);
  return check(writer, error);
}

/* The file is on the disk before it takes the former's name, so one of the two outlasts a crash. */
static bool close_file(Writer *writer, const json_t *manifest, GError **error) {
  write_manifest(writer, manifest);
  writer->disk.syncs = true;
  writer->has_failed |= !disk_close(&writer->disk);
  return check(writer, error) && staged_file_commit(&writer->file, error);
}

bool checkpoint_write(const char *path, json_t *manifest, const List *columns, Ranks *ranks,
                      GError **error) {
  HDF5_QUIET;
  const bool writes = ranks->own == 0;
  Writer writer = {ranks, .disk.descriptor = -1};
  json_t *listed = json_object();
  json_object_set_new(manifest, "columns", listed);
  const bool ok = (!writes || open_file(&writer, path, error)) &&
                  write_columns(&writer, listed, columns, true, error) &&
                  write_columns(&writer, listed, columns, false, error) &&
                  (!writes || close_file(&writer, manifest, error));
  disk_close(&writer.disk);
  staged_file_clear(&writer.file);
  return ok;
}
