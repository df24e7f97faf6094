#include "io/sonata/report_file.h"

#include "lib/graph/graph.h"

#include <string.h>
#include <unistd.h>

static const char mark[] = "clsnn_format_version";

enum { SPIKES_IN_A_CHUNK = 4096, SORTED_BY_TIME = 2 };

typedef struct {
  const char *population;
  GArray *traces; /* uint32_t */
  double scale;   /* from SI */
  hid_t data, ids;
  hsize_t written;
} Part;

struct Sender {
  Part *part; /* nullptr if it is left out */
  uint64_t id;
};

bool report_is_ours(const char *path) {
  HDF5_QUIET;
  SCOPED_HID file = H5Fopen(path, H5F_ACC_RDONLY, H5P_DEFAULT);
  return file >= 0 && H5Aexists(file, mark) > 0;
}

static hid_t checked(ReportFile *file, hid_t result) {
  file->has_failed |= result < 0;
  return result;
}

static void attribute(ReportFile *file, hid_t object, const char *name, hid_t type, hsize_t count,
                      const void *values) {
  SCOPED_HID space = count > 1 ? H5Screate_simple(1, &count, nullptr) : H5Screate(H5S_SCALAR);
  SCOPED_HID made = H5Acreate2(object, name, type, space, H5P_DEFAULT, H5P_DEFAULT);
  checked(file, H5Awrite(made, type, values));
}

static void set_unit(ReportFile *file, hid_t dataset, const char *unit) {
  SCOPED_HID type = H5Tcopy(H5T_C_S1);
  H5Tset_size(type, H5T_VARIABLE);
  attribute(file, dataset, "units", type, 1, &unit);
}

/* A list of no values can grow. */
static hid_t dataset(ReportFile *file, const char *path, hid_t type, int rank,
                     const hsize_t *size) {
  const bool grows = rank == 1 && *size == 0;
  SCOPED_HID space = H5Screate_simple(rank, size, grows ? (hsize_t[]){H5S_UNLIMITED} : nullptr);
  SCOPED_HID links = H5Pcreate(H5P_LINK_CREATE);
  SCOPED_HID layout = H5Pcreate(H5P_DATASET_CREATE);
  H5Pset_create_intermediate_group(links, true);
  if (grows)
    H5Pset_chunk(layout, 1, (hsize_t[]){SPIKES_IN_A_CHUNK});
  return checked(file, H5Dcreate2(file->file, path, type, space, links, layout, H5P_DEFAULT));
}

static void append(ReportFile *file, hid_t data, hid_t type, hsize_t first, int rank,
                   const hsize_t *size, const void *values) {
  if (rank == 1)
    checked(file, H5Dset_extent(data, (hsize_t[]){first + *size}));
  SCOPED_HID space = H5Dget_space(data);
  SCOPED_HID memory = H5Screate_simple(rank, size, nullptr);
  H5Sselect_hyperslab(space, H5S_SELECT_SET, (hsize_t[]){first, 0}, nullptr, size, nullptr);
  checked(file, H5Dwrite(data, type, memory, space, H5P_DEFAULT, values));
}

/* What follows "@" tells apart the models within a SONATA population. */
static Part *part_for(ReportFile *file, const char *population) {
  char *name = g_strdelimit(arena_strdup(file->arena, population), "/", '.');
  name[strcspn(name, "@")] = '\0';
  FOR_EACH (Part, part, file->parts)
    if (g_str_equal(part->population, name))
      return part;
  Part *part = ARENA_NEW(file->arena, Part, 1);
  *part = (Part){name, .traces = arena_own(file->arena, g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                                           (GDestroyNotify)g_array_unref)};
  list_add(file->arena, &file->parts, part);
  return part;
}

static void open_spikes(ReportFile *file) {
  static const char *const orders[] = {"none", "by_id", "by_time"};
  FOR_EACH (const TrainSet, set, file->recording->train_sets) {
    Part *part = set->is_input ? nullptr : part_for(file, set->population);
    for (uint32_t i = 0; i < set->count; i++)
      file->senders[set->first_train + i] = (struct Sender){part, set->ids ? set->ids[i] : i};
  }
  SCOPED_HID order = H5Tenum_create(H5T_NATIVE_UINT8);
  for (size_t i = 0; i < G_N_ELEMENTS(orders); i++)
    H5Tenum_insert(order, orders[i], &(uint8_t){(uint8_t)i});
  FOR_EACH (Part, part, file->parts) {
    const char *path = arena_printf(file->arena, "spikes/%s", part->population);
    part->data = dataset(file, arena_printf(file->arena, "%s/timestamps", path), H5T_NATIVE_DOUBLE,
                         1, (hsize_t[]){0});
    part->ids = dataset(file, arena_printf(file->arena, "%s/node_ids", path), H5T_NATIVE_UINT64, 1,
                        (hsize_t[]){0});
    SCOPED_HID group = H5Gopen2(file->file, path, H5P_DEFAULT);
    attribute(file, group, "sorting", order, 1, &(uint8_t){SORTED_BY_TIME});
    set_unit(file, part->data, "ms");
  }
}

static uint32_t place_of(const Trace *trace) {
  return trace->group->host ? trace->group->cells[trace->element] : trace->element;
}

static uint64_t node_of(const Recording *recording, uint32_t index) {
  const Trace *trace = recording->traces.items[index];
  return cell_id(group_population(trace->group), place_of(trace));
}

static int compare_nodes(const void *a, const void *b, void *recording) {
  const uint64_t first = node_of(recording, *(const uint32_t *)a),
                 second = node_of(recording, *(const uint32_t *)b);
  return (first > second) - (first < second);
}

static hid_t mapping(ReportFile *file, const Part *part, const char *name, hid_t type,
                     hsize_t count, const void *values) {
  g_autofree char *path = g_strdup_printf("report/%s/mapping/%s", part->population, name);
  const hid_t made = dataset(file, path, type, 1, &count);
  checked(file, H5Dwrite(made, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
  return made;
}

/* In a resumed run, that is the first of the report's rows that comes after the checkpoint. */
static size_t first_row_of(const ReportFile *file) {
  const Report *report = file->report;
  const size_t first = first_sample(file->recording->first_step, file->recording->interval);
  const size_t missed = MAX(first, report->first_row) - report->first_row;
  return report->first_row + (missed + report->every - 1) / report->every * report->every;
}

static void write_mapping(ReportFile *file, const Part *part, hsize_t rows) {
  const Recording *recording = file->recording;
  const unsigned count = part->traces->len;
  g_autofree uint64_t *nodes = g_new(uint64_t, count), *starts = g_new(uint64_t, count + 1);
  g_autofree uint32_t *elements = g_new(uint32_t, count);
  unsigned found = 0;
  for (unsigned i = 0; i < count; i++) {
    const uint32_t index = g_array_index(part->traces, uint32_t, i);
    const Trace *trace = recording->traces.items[index];
    const Group *cells = group_population(trace->group);
    elements[i] = cells->cable ? cells->compartments[place_of(trace) % cells->per_cell] : 0;
    if (found == 0 || nodes[found - 1] != node_of(recording, index)) {
      nodes[found] = node_of(recording, index);
      starts[found++] = i;
    }
  }
  starts[found] = count;
  const double row = 1000 * recording->dt * recording->interval, step = row * file->report->every;
  const double start = row * (double)first_row_of(file);
  const double times[] = {start, start + step * (double)rows, step};
  SCOPED_HID ids = mapping(file, part, "node_ids", H5T_NATIVE_UINT64, found, nodes);
  SCOPED_HID pointers = mapping(file, part, "index_pointers", H5T_NATIVE_UINT64, found + 1, starts);
  SCOPED_HID places = mapping(file, part, "element_ids", H5T_NATIVE_UINT32, count, elements);
  SCOPED_HID time = mapping(file, part, "time", H5T_NATIVE_DOUBLE, G_N_ELEMENTS(times), times);
  attribute(file, ids, "sorted", H5T_NATIVE_UINT8, 1, &(uint8_t){1});
  set_unit(file, time, "ms");
}

/* Voltages are in mV, as SONATA's readers take for granted. */
static void open_traces(ReportFile *file) {
  const Report *report = file->report;
  const List *traces = &file->recording->traces;
  const size_t first_row = first_row_of(file);
  const hsize_t rows =
      (MAX(report->end_row, first_row) - first_row + report->every - 1) / report->every;
  for (unsigned i = 0; i < report->traces->len; i++) {
    const uint32_t index = g_array_index(report->traces, uint32_t, i);
    g_array_append_val(part_for(file, ((const Trace *)traces->items[index])->population)->traces,
                       index);
  }
  FOR_EACH (Part, part, file->parts) {
    g_array_sort_with_data(part->traces, compare_nodes, (void *)file->recording);
    const Trace *first = traces->items[g_array_index(part->traces, uint32_t, 0)];
    const bool is_voltage = dimension_equal(first->dimension, DIMENSION_VOLTAGE);
    g_autofree char *unit = dimension_unit(first->dimension);
    part->scale = is_voltage ? 1000 : 1;
    part->data = dataset(file, arena_printf(file->arena, "report/%s/data", part->population),
                         H5T_NATIVE_FLOAT, 2, (hsize_t[]){rows, part->traces->len});
    set_unit(file, part->data, is_voltage ? "mV" : unit);
    write_mapping(file, part, rows);
  }
}

static bool check(const ReportFile *file, GError **error) {
  return !file->has_failed || staged_file_fail(&file->staged, "HDF5 failed to write it", error);
}

bool report_open(ReportFile *file, GError **error) {
  HDF5_QUIET;
  const int descriptor = staged_file_create(&file->staged, error);
  const size_t trains = file->report->has_spikes ? file->recording->train_count : 0;
  if (descriptor < 0 || close(descriptor) != 0 ||
      !(file->senders = arena_own(
            file->arena, try_alloc(trains, sizeof *file->senders, "cells", error), g_free)))
    return descriptor >= 0 && staged_file_fail_errno(&file->staged, error);
  file->file =
      checked(file, H5Fcreate(file->staged.temporary, H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT));
  attribute(file, file->file, "magic", H5T_NATIVE_UINT32, 1, &(uint32_t){0x0A7A});
  attribute(file, file->file, "version", H5T_NATIVE_UINT32, 2, (uint32_t[]){0, 1});
  attribute(file, file->file, mark, H5T_NATIVE_INT32, 1, &(int32_t){1});
  (file->report->has_spikes ? open_spikes : open_traces)(file);
  return check(file, error);
}

static int compare_spikes(const void *a, const void *b) {
  const Spike *first = a, *second = b;
  if (first->step != second->step)
    return first->step < second->step ? -1 : 1;
  return (first->train > second->train) - (first->train < second->train);
}

static bool write_spikes(ReportFile *file, const Chunk *chunk, GError **error) {
  g_autofree Spike *spikes = try_alloc(chunk->spike_count, sizeof *spikes, "spikes", error);
  g_autofree double *times = try_alloc(chunk->spike_count, sizeof *times, "spikes", error);
  g_autofree uint64_t *ids = try_alloc(chunk->spike_count, sizeof *ids, "spikes", error);
  if (!spikes || !times || !ids)
    return false;
  qsort(memcpy(spikes, chunk->spikes, chunk->spike_count * sizeof *spikes), chunk->spike_count,
        sizeof *spikes, compare_spikes);
  FOR_EACH (Part, part, file->parts) {
    hsize_t count = 0;
    for (const Spike *spike = spikes; spike < spikes + chunk->spike_count; spike++) {
      times[count] = 1000 * file->recording->dt * spike->step;
      ids[count] = file->senders[spike->train].id;
      count += file->senders[spike->train].part == part;
    }
    append(file, part->data, H5T_NATIVE_DOUBLE, part->written, 1, &count, times);
    append(file, part->ids, H5T_NATIVE_UINT64, part->written, 1, &count, ids);
    part->written += count;
  }
  return true;
}

static bool write_traces(ReportFile *file, Part *part, const Chunk *chunk, GError **error) {
  const Report *report = file->report;
  const size_t width = part->traces->len, stride = file->recording->traces.count;
  g_autofree float *block = try_alloc(chunk->rows * width, sizeof *block, "traces", error);
  hsize_t rows = 0;
  for (size_t i = 0, row = chunk->first_row; block && i < chunk->rows; i++, row++) {
    if (row < report->first_row || row >= report->end_row ||
        (row - report->first_row) % report->every)
      continue;
    for (size_t k = 0; k < width; k++)
      block[rows * width + k] =
          (float)(part->scale *
                  chunk->values[i * stride + g_array_index(part->traces, uint32_t, k)]);
    rows++;
  }
  if (rows > 0)
    append(file, part->data, H5T_NATIVE_FLOAT, part->written, 2, (hsize_t[]){rows, width}, block);
  part->written += rows;
  return block != nullptr;
}

bool report_write(ReportFile *file, const Chunk *chunk, GError **error) {
  HDF5_QUIET;
  if (file->report->has_spikes)
    return chunk->spike_count == 0 || (write_spikes(file, chunk, error) && check(file, error));
  FOR_EACH (Part, part, file->parts)
    if (!write_traces(file, part, chunk, error))
      return false;
  return check(file, error);
}

bool report_close(ReportFile *file, GError **error) {
  HDF5_QUIET;
  FOR_EACH (Part, part, file->parts) {
    hdf5_release(&part->data);
    hdf5_release(&part->ids);
  }
  file->parts.count = 0;
  if (file->file > 0)
    checked(file, H5Fclose(file->file));
  file->file = 0;
  return check(file, error);
}
