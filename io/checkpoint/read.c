#include "io/checkpoint/checkpoint.h"

#include <errno.h>
#include <math.h>
#include <unistd.h>

/* A column's entry in the manifest. */
typedef struct {
  json_int_t first, rows, width;
  double unit;
} Entry;

bool checkpoint_refuse(const Checkpoint *checkpoint, const char *cause, GError **error) {
  return FAIL_MODEL(error, ((Position){checkpoint->path, 0}), "cannot resume: %s", cause);
}

static bool fail_file(const Checkpoint *checkpoint, const char *cause, GError **error) {
  return FAIL_AT(error, ERROR_FILE, ((Position){checkpoint->path, 0}), "cannot resume: %s", cause);
}

bool checkpoint_fail_damaged(const Checkpoint *checkpoint, GError **error) {
  return fail_file(checkpoint, "the checkpoint is damaged", error);
}

static hssize_t size_of(hid_t dataset) {
  SCOPED_HID space = H5Dget_space(dataset);
  return H5Sget_simple_extent_ndims(space) == 1 ? H5Sget_simple_extent_npoints(space) : -1;
}

static bool read_manifest(Checkpoint *checkpoint, Arena *arena, GError **error) {
  SCOPED_HID dataset = H5Dopen2(checkpoint->file, "manifest", H5P_DEFAULT);
  const size_t size = (size_t)MAX(size_of(dataset), 0);
  g_autofree char *text = try_alloc(size, 1, "the checkpoint", error);
  if (text && size > 0 &&
      H5Dread(dataset, H5T_NATIVE_UINT8, H5S_ALL, H5S_ALL, H5P_DEFAULT, text) >= 0)
    checkpoint->manifest = json_own(arena, json_loadb(text, size, 0, nullptr));
  return json_is_object(checkpoint->manifest) || checkpoint_fail_damaged(checkpoint, error);
}

bool checkpoint_open(Checkpoint *checkpoint, Arena *arena, const char *path, GError **error) {
  HDF5_QUIET;
  *checkpoint = (Checkpoint){.path = path};
  if (access(path, R_OK) != 0)
    return fail_file(checkpoint, g_strerror(errno), error);
  SCOPED_HID options = H5Pcreate(H5P_FILE_ACCESS);
  H5Pset_file_locking(options, false, true); /* it is never written in place */
  checkpoint->file = H5Fopen(path, H5F_ACC_RDONLY, options);
  const char *version = hdf5_text_attribute(arena, checkpoint->file, CHECKPOINT_MARK);
  if (!version)
    return fail_file(checkpoint, "it is no checkpoint, or is damaged", error);
  if (g_ascii_strtod(version, nullptr) > CHECKPOINT_VERSION)
    return fail_file(checkpoint,
                     arena_printf(arena, "it has format %s, which needs a later clsnn", version),
                     error);
  for (int is_real = 0; is_real < 2; is_real++)
    checkpoint->datasets[is_real] =
        H5Dopen2(checkpoint->file, checkpoint_dataset(is_real), H5P_DEFAULT);
  return read_manifest(checkpoint, arena, error);
}

void checkpoint_close(Checkpoint *checkpoint) {
  hdf5_release(&checkpoint->datasets[0]);
  hdf5_release(&checkpoint->datasets[1]);
  hdf5_release(&checkpoint->file);
  *checkpoint = (Checkpoint){};
}

static bool find_entry(const Checkpoint *checkpoint, const char *name, Entry *entry) {
  g_autofree char *key = g_utf8_make_valid(name, -1);
  json_t *found = json_object_get(json_object_get(checkpoint->manifest, "columns"), key);
  return found &&
         json_unpack(found, "{sI sI sI sF}", "first", &entry->first, "rows", &entry->rows, "width",
                     &entry->width, "unit", &entry->unit) == 0 &&
         entry->first >= 0 && entry->rows >= 0 && entry->width > 0 && entry->width <= INT32_MAX;
}

uint64_t checkpoint_rows(const Checkpoint *checkpoint, const char *name) {
  Entry entry;
  return find_entry(checkpoint, name, &entry) ? (uint64_t)entry.rows : 0;
}

static bool read_words(const Checkpoint *checkpoint, bool is_real, hsize_t first, hsize_t count,
                       Word *words) {
  SCOPED_HID space = H5Dget_space(checkpoint->datasets[is_real]);
  SCOPED_HID memory = H5Screate_simple(1, &count, nullptr);
  return H5Sselect_hyperslab(space, H5S_SELECT_SET, &first, nullptr, &count, nullptr) >= 0 &&
         H5Dread(checkpoint->datasets[is_real], checkpoint_type(is_real), memory, space,
                 H5P_DEFAULT, words) >= 0;
}

/* False if the column cannot hold the result. */
static bool convert(const Column *column, double stored_unit, Word *word) {
  const double ratio = stored_unit == column->unit ? 1 : stored_unit / column->unit;
  if (column->is_real)
    word->real *= ratio;
  if (column->is_real || word->whole == 0)
    return true;
  const double value = (double)word->whole * ratio;
  if (column->most && !(fabs(value) <= (double)column->most))
    return false;
  word->whole = ratio == 1 ? word->whole : llrint(value);
  return !column->is_count || fabs(value - (double)word->whole) < 1e-3;
}

/* A row is cut, where that loses only zeros, or else is filled up with them. */
static bool fit_rows(const Column *column, const Entry *entry, size_t rows, Word *stored,
                     Word *fitted) {
  const size_t width = (size_t)entry->width;
  for (size_t row = 0; row < rows; row++, stored += width, fitted += column->width) {
    for (size_t i = 0; i < width; i++) {
      if (i < column->width ? !convert(column, entry->unit, &stored[i]) : stored[i].whole != 0)
        return false;
      if (i < column->width)
        fitted[i] = stored[i];
    }
  }
  return true;
}

static bool refuse_column(const Checkpoint *checkpoint, const char *verb, const Column *column,
                          GError **error) {
  g_autofree char *cause = g_strdup_printf("the checkpoint %s %s", verb, column->meaning);
  return checkpoint_refuse(checkpoint, cause, error);
}

bool checkpoint_read(const Checkpoint *checkpoint, const Column *column, GError **error) {
  HDF5_QUIET;
  Entry entry;
  if (!find_entry(checkpoint, column->name, &entry))
    return refuse_column(checkpoint, "lacks", column, error);
  if ((uint64_t)entry.rows != column->rows)
    return refuse_column(checkpoint, "has another number of values for", column, error);
  const size_t width = (size_t)entry.width, widest = MAX(width, column->width);
  const size_t most = MIN(CHECKPOINT_PIECE / widest + 1, column->rows);
  g_autofree Word *stored = try_alloc(2 * most, widest * sizeof(Word), "the checkpoint", error);
  for (uint64_t row = 0; stored && row < column->rows; row += most) {
    const size_t rows = MIN(most, column->rows - row);
    Word *fitted = stored + most * widest;
    if (!read_words(checkpoint, column->is_real, (hsize_t)entry.first + row * width, rows * width,
                    stored))
      return checkpoint_fail_damaged(checkpoint, error);
    if (!fit_rows(column, &entry, rows, stored, fitted))
      return refuse_column(checkpoint, "was made with other weights or delays for", column, error);
    column->move(column, row, rows, fitted, true);
  }
  return stored != nullptr;
}
