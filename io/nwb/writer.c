#include "io/nwb/writer.h"

#include "io/files/transfer.h"

#include <errno.h>

enum { IDS_PER_WRITE = 4096, BYTES_PER_COPY = 1 << 20 };

/* HDF5 clears its conversion buffer for each dataset of strings; the default of 1 MB is slow. */
enum { CONVERSION_BUFFER = 16 << 10 };

static hid_t checked(NwbWriter *writer, hid_t result) {
  writer->has_failed |= result < 0;
  return result;
}

bool nwb_open(NwbWriter *writer, GError **error) {
  writer->disk.descriptor = staged_file_create(&writer->file, error);
  if (writer->disk.descriptor < 0)
    return false;
  writer->streamed = g_array_new(FALSE, FALSE, sizeof(NwbStretch));
  writer->has_failed = !disk_open(&writer->disk);
  writer->text = H5Tcopy(H5T_C_S1);
  checked(writer, H5Tset_size(writer->text, H5T_VARIABLE));
  checked(writer, H5Tset_cset(writer->text, H5T_CSET_UTF8));
  writer->placed_at_once = H5Pcreate(H5P_DATASET_CREATE);
  checked(writer, H5Pset_alloc_time(writer->placed_at_once, H5D_ALLOC_TIME_EARLY));
  writer->transfer = H5Pcreate(H5P_DATASET_XFER);
  checked(writer, H5Pset_buffer(writer->transfer, CONVERSION_BUFFER, nullptr, nullptr));
  return nwb_check(writer, error);
}

bool nwb_check(const NwbWriter *writer, GError **error) {
  if (writer->disk.failure)
    return staged_file_fail(&writer->file, g_strerror(writer->disk.failure), error);
  return !writer->has_failed || staged_file_fail(&writer->file, "HDF5 reported an error", error);
}

void nwb_close(NwbWriter *writer) {
  g_clear_pointer(&writer->streamed, g_array_unref);
  hdf5_release(&writer->text);
  hdf5_release(&writer->placed_at_once);
  hdf5_release(&writer->transfer);
  writer->text = writer->placed_at_once = writer->transfer = H5I_INVALID_HID;
  writer->has_failed |= !disk_close(&writer->disk);
}

static hid_t space_of(Shape shape) {
  return H5Screate_simple(shape.rank, shape.size, nullptr);
}

void nwb_attribute(NwbWriter *writer, hid_t object, const char *name, hid_t type, Shape shape,
                   const void *values) {
  SCOPED_HID space = space_of(shape);
  SCOPED_HID attribute = H5Acreate2(object, name, type, space, H5P_DEFAULT, H5P_DEFAULT);
  checked(writer, H5Awrite(attribute, type, values));
}

void nwb_text_attribute(NwbWriter *writer, hid_t object, const char *name, const char *text) {
  nwb_attribute(writer, object, name, writer->text, SHAPE_SCALAR, &text);
}

static void set_type(NwbWriter *writer, hid_t object, const char *namespace, const char *type) {
  g_autofree char *id = g_uuid_string_random();
  nwb_text_attribute(writer, object, "namespace", namespace);
  nwb_text_attribute(writer, object, "neurodata_type", type);
  nwb_text_attribute(writer, object, "object_id", id);
}

void nwb_core_type(NwbWriter *writer, hid_t object, const char *type) {
  set_type(writer, object, "core", type);
}

static void common_type(NwbWriter *writer, hid_t object, const char *type) {
  set_type(writer, object, "hdmf-common", type);
}

hid_t nwb_group(NwbWriter *writer, hid_t parent, const char *path) {
  return checked(writer, H5Gcreate2(parent, path, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
}

hid_t nwb_dataset(NwbWriter *writer, hid_t parent, const char *name, hid_t type, Shape shape,
                  const void *values) {
  SCOPED_HID space = space_of(shape);
  hid_t options = values ? H5P_DEFAULT : writer->placed_at_once;
  hid_t dataset = H5Dcreate2(parent, name, type, space, H5P_DEFAULT, options, H5P_DEFAULT);
  if (values)
    checked(writer, H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, writer->transfer, values));
  return checked(writer, dataset);
}

uint64_t nwb_offset(NwbWriter *writer, hid_t dataset) {
  haddr_t offset = H5Dget_offset(dataset);
  writer->has_failed |= offset == HADDR_UNDEF && H5Dget_storage_size(dataset) > 0;
  return offset;
}

static void write_ids(NwbWriter *writer, hid_t table, size_t rows) {
  SCOPED_HID dataset =
      nwb_dataset(writer, table, "id", H5T_NATIVE_INT64, SHAPE_LIST(rows), nullptr);
  common_type(writer, dataset, "ElementIdentifiers");
  uint64_t offset = nwb_offset(writer, dataset);
  int64_t ids[IDS_PER_WRITE];
  for (size_t first = 0; first < rows; first += IDS_PER_WRITE) {
    size_t count = MIN(rows - first, IDS_PER_WRITE);
    for (size_t i = 0; i < count; i++)
      ids[i] = (int64_t)(first + i);
    disk_write(&writer->disk, offset + first * sizeof *ids, ids, count * sizeof *ids);
  }
}

static void write_index(NwbWriter *writer, hid_t table, size_t rows, const NwbColumn *column) {
  g_autofree char *name = g_strconcat(column->name, "_index", nullptr);
  SCOPED_HID dataset =
      nwb_dataset(writer, table, name, H5T_NATIVE_UINT64, SHAPE_LIST(rows), column->ends);
  common_type(writer, dataset, "VectorIndex");
  nwb_text_attribute(writer, dataset, "description", "Where the list of each row ends.");
  hobj_ref_t target = 0;
  checked(writer, H5Rcreate(&target, table, column->name, H5R_OBJECT, -1));
  nwb_attribute(writer, dataset, "target", H5T_STD_REF_OBJ, SHAPE_SCALAR, &target);
}

static void write_column(NwbWriter *writer, hid_t table, size_t rows, NwbColumn *column) {
  Shape shape = column->ends ? column->shape : SHAPE_LIST(rows);
  SCOPED_HID dataset =
      nwb_dataset(writer, table, column->name, column->type, shape, column->values);
  common_type(writer, dataset, "VectorData");
  nwb_text_attribute(writer, dataset, "description", column->description);
  if (!column->values)
    column->offset = nwb_offset(writer, dataset);
  if (column->ends)
    write_index(writer, table, rows, column);
}

void nwb_table(NwbWriter *writer, const NwbTable *table) {
  SCOPED_HID group = nwb_group(writer, writer->disk.root, table->path);
  if (table->core_type)
    nwb_core_type(writer, group, table->core_type);
  else
    common_type(writer, group, "DynamicTable");
  nwb_text_attribute(writer, group, "description", table->description);
  write_ids(writer, group, table->rows);
  g_autofree const char **names = g_new(const char *, table->column_count);
  for (size_t i = 0; i < table->column_count; i++) {
    names[i] = table->columns[i].name;
    write_column(writer, group, table->rows, &table->columns[i]);
  }
  nwb_attribute(writer, group, "colnames", writer->text, SHAPE_LIST(table->column_count), names);
}

uint64_t nwb_stream(NwbWriter *writer, uint64_t offset, uint64_t size) {
  g_array_append_vals(writer->streamed, &(NwbStretch){offset, size}, 1);
  return offset;
}

void nwb_copy_streamed(NwbWriter *writer, const NwbWriter *longer) {
  g_autofree void *bytes = g_malloc(BYTES_PER_COPY);
  for (unsigned i = 0; i < writer->streamed->len; i++) {
    const NwbStretch to = g_array_index(writer->streamed, NwbStretch, i);
    const uint64_t from = g_array_index(longer->streamed, NwbStretch, i).offset;
    for (uint64_t done = 0; done < to.size && !writer->disk.failure; done += BYTES_PER_COPY) {
      const size_t size = MIN(to.size - done, BYTES_PER_COPY);
      if (!read_at(longer->disk.descriptor, from + done, bytes, size))
        writer->disk.failure = errno;
      disk_write(&writer->disk, to.offset + done, bytes, size);
    }
  }
}

uint64_t nwb_series(NwbWriter *writer, const NwbSeries *series) {
  g_autofree char *path = g_strconcat("acquisition/", series->name, nullptr);
  const Recording *recording = series->recording;
  const double period = recording->dt * series->every, rate = 1 / period;
  const double start = period * (double)first_sample(recording->first_step, series->every);
  const Shape shape = SHAPE_MATRIX(recording_samples(recording, series->every), series->width);
  SCOPED_HID group = nwb_group(writer, writer->disk.root, path);
  nwb_core_type(writer, group, "TimeSeries");
  nwb_text_attribute(writer, group, "description", series->description);
  SCOPED_HID time =
      nwb_dataset(writer, group, "starting_time", H5T_NATIVE_DOUBLE, SHAPE_SCALAR, &start);
  nwb_attribute(writer, time, "rate", H5T_NATIVE_DOUBLE, SHAPE_SCALAR, &rate);
  nwb_text_attribute(writer, time, "unit", "seconds");
  SCOPED_HID data = nwb_dataset(writer, group, "data", series->type, shape, nullptr);
  nwb_text_attribute(writer, data, "unit", series->unit);
  return nwb_stream(writer, nwb_offset(writer, data), H5Dget_storage_size(data));
}
