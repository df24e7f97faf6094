#include "lib/base/hdf5.h"

static const char *read_text(Arena *arena, hid_t attribute, hid_t type) {
  if (H5Tis_variable_str(type) <= 0) {
    char *text = arena_alloc(arena, H5Aget_storage_size(attribute) + 1);
    return H5Aread(attribute, type, text) < 0 ? nullptr : text;
  }
  char *stored = nullptr;
  const char *text = H5Aread(attribute, type, &stored) < 0 ? nullptr : arena_strdup(arena, stored);
  H5free_memory(stored);
  return text;
}

const char *hdf5_text_attribute(Arena *arena, hid_t object, const char *name) {
  SCOPED_HID attribute = H5Aopen(object, name, H5P_DEFAULT);
  SCOPED_HID type = H5Aget_type(attribute);
  SCOPED_HID space = H5Aget_space(attribute);
  double number = 0;
  if (H5Sget_simple_extent_npoints(space) != 1)
    return nullptr;
  if (H5Tget_class(type) == H5T_STRING)
    return read_text(arena, attribute, type);
  return H5Aread(attribute, H5T_NATIVE_DOUBLE, &number) < 0 ? nullptr
                                                            : arena_printf(arena, "%.0f", number);
}

const char *hdf5_text_at(Arena *arena, const char *file, const char *path, const char *name) {
  HDF5_QUIET;
  SCOPED_HID opened = H5Fopen(file, H5F_ACC_RDONLY, H5P_DEFAULT);
  SCOPED_HID object = H5Oopen(opened, path, H5P_DEFAULT);
  return hdf5_text_attribute(arena, object, name);
}

double *hdf5_read_numbers(const char *file, const char *path, size_t *count, GError **error) {
  HDF5_QUIET;
  SCOPED_HID opened = H5Fopen(file, H5F_ACC_RDONLY, H5P_DEFAULT);
  SCOPED_HID dataset = H5Dopen2(opened, path, H5P_DEFAULT);
  SCOPED_HID space = H5Dget_space(dataset);
  if (opened < 0)
    error_set(error, ERROR_FILE, (Position){file, 0}, "cannot be read as HDF5");
  if (space < 0)
    return nullptr;
  *count = (size_t)H5Sget_simple_extent_npoints(space);
  double *values = try_alloc(*count, sizeof *values, path, error);
  if (values && H5Dread(dataset, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values) < 0) {
    error_set(error, ERROR_FILE, (Position){file, 0}, "'%s' cannot be read as numbers", path);
    g_clear_pointer(&values, g_free);
  }
  return values;
}

static herr_t add_name([[maybe_unused]] hid_t group, const char *name,
                       [[maybe_unused]] const H5L_info_t *info, void *names) {
  g_strv_builder_add(names, name);
  return 0;
}

char **hdf5_list(const char *file, const char *path) {
  HDF5_QUIET;
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  SCOPED_HID opened = H5Fopen(file, H5F_ACC_RDONLY, H5P_DEFAULT);
  SCOPED_HID group = H5Gopen2(opened, path, H5P_DEFAULT);
  H5Literate(group, H5_INDEX_NAME, H5_ITER_INC, nullptr, add_name, names);
  return g_strv_builder_end(names);
}

static hid_t open_dataset(const char *file, const char *path, Position at, GError **error) {
  SCOPED_HID opened = H5Fopen(file, H5F_ACC_RDONLY, H5P_DEFAULT);
  const hid_t dataset = H5Dopen2(opened, path, H5P_DEFAULT);
  if (dataset < 0)
    error_set(error, ERROR_FILE, at, "cannot open the dataset '%s' of '%s'", path, file);
  return dataset;
}

bool hdf5_shape(const char *file, const char *path, Position at, Hdf5Shape *shape, GError **error) {
  HDF5_QUIET;
  SCOPED_HID dataset = open_dataset(file, path, at, error);
  SCOPED_HID space = H5Dget_space(dataset);
  SCOPED_HID type = H5Dget_type(dataset);
  *shape = (Hdf5Shape){.count = (size_t)H5Sget_simple_extent_npoints(space),
                       .is_bytes = H5Tget_size(type) == 1 && H5Tget_sign(type) == H5T_SGN_NONE};
  shape->rank = H5Sget_simple_extent_dims(space, shape->size, nullptr);
  return dataset >= 0;
}

bool hdf5_read_rows(const char *file, const char *path, Position at, Hdf5Rows rows, void *values,
                    GError **error) {
  HDF5_QUIET;
  SCOPED_HID dataset = open_dataset(file, path, at, error);
  SCOPED_HID space = H5Dget_space(dataset);
  hsize_t start[H5S_MAX_RANK] = {rows.first}, size[H5S_MAX_RANK];
  const int rank = H5Sget_simple_extent_dims(space, size, nullptr);
  size[0] = rows.count;
  SCOPED_HID memory = H5Screate_simple(rank, size, nullptr);
  return ((rank == 0 ||
           H5Sselect_hyperslab(space, H5S_SELECT_SET, start, nullptr, size, nullptr) >= 0) &&
          H5Dread(dataset, rows.type, memory, space, H5P_DEFAULT, values) >= 0) ||
         FAIL_AT(error, ERROR_FILE, at, "the dataset '%s' cannot be read as numbers", path);
}
