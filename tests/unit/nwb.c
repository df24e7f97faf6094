#include "io/nwb/nwb.h"
#include "lib/base/hdf5.h"
#include "tests/unit/scratch.h"
#include "tests/unit/suites.h"

#include <unistd.h>

enum {
  ROWS = 50001,
  TRACES = 3,
  VALUES = ROWS * TRACES,
  FIRST_CHUNK = 777
}; /* the rows fill several blocks */

static Recording recording;
static List sources;
static Provenance provenance;

static void add_source(const char *path, const char *text, bool is_text) {
  put_file(path, text);
  SourceFile source = {path, is_text};
  list_add(scratch_arena, &sources, arena_copy(scratch_arena, &source, sizeof source));
}

static void set_up(void) {
  static const uint32_t ids[] = {4, 9};
  static const TrainSet sets[] = {{"a", 0, .count = 1}, {"b", 1, 2, .ids = ids}};
  static const Trace traces[TRACES] = {{"a[0]/v", "a", .quantity = "v"},
                                       {"a[0]/syn:0/g", "a", .quantity = "syn:0/g"},
                                       {"a[1]/v", "a", .quantity = "v"}};
  recording = (Recording){.dt = 0.5, .steps = ROWS - 1, .interval = 1, .train_count = 3};
  for (size_t i = 0; i < TRACES; i++)
    list_add(scratch_arena, &recording.traces, &traces[i]);
  for (size_t i = 0; i < G_N_ELEMENTS(sets); i++)
    list_add(scratch_arena, &recording.train_sets, &sets[i]);
  sources = (List){};
  provenance = (Provenance){&sources, "1.0", "a device", "auto", .seed = 7};
}

static Sink *open_sink(GError **error) {
  return nwb_sink_new("out.nwb", &recording, &provenance, error);
}

/* Each value is its own place among all the values. */
static const char *write_sample(void) {
  double *values = ARENA_NEW(scratch_arena, double, VALUES);
  for (int i = 0; i < VALUES; i++)
    values[i] = i;
  const Chunk chunks[] = {{0, FIRST_CHUNK, values, (Spike[]){{2, 1}, {0, 3}}, .spike_count = 2},
                          {FIRST_CHUNK, ROWS - FIRST_CHUNK, values + FIRST_CHUNK * TRACES,
                           (Spike[]){{0, 900}}, .spike_count = 1}};
  g_autoptr(GError) error = nullptr;
  return drive_sink(open_sink(&error), chunks, G_N_ELEMENTS(chunks), &error);
}

static const void *read_dataset(const char *path, hid_t type, size_t count) {
  SCOPED_HID file = H5Fopen("out.nwb", H5F_ACC_RDONLY, H5P_DEFAULT);
  SCOPED_HID dataset = H5Dopen2(file, path, H5P_DEFAULT);
  SCOPED_HID space = H5Dget_space(dataset);
  ck_assert_int_eq(H5Sget_simple_extent_npoints(space), count);
  void *values = arena_alloc(scratch_arena, count * H5Tget_size(type));
  ck_assert_int_ge(H5Dread(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values), 0);
  return values;
}

#define assert_numbers(path, ...)                                                                  \
  do {                                                                                             \
    const double expected[] = {__VA_ARGS__};                                                       \
    const void *found = read_dataset(path, H5T_NATIVE_DOUBLE, G_N_ELEMENTS(expected));             \
    ck_assert_mem_eq(found, expected, sizeof expected);                                            \
  } while (0)

START_TEST(traces_are_grouped_by_quantity) {
  provenance.single_precision = _i;
  ck_assert_str_eq(write_sample(), "");
  const double *v = read_dataset("acquisition/a.v/data", H5T_NATIVE_DOUBLE, 2 * ROWS);
  const double *g = read_dataset("acquisition/a.syn.0.g/data", H5T_NATIVE_DOUBLE, ROWS);
  for (int row = 0; row < ROWS; row++)
    if (v[2 * row] != 3 * row || g[row] != 3 * row + 1 || v[2 * row + 1] != 3 * row + 2)
      ck_abort_msg("row %d is wrong", row);
  assert_numbers("analysis/traces/column", 0, 0, 1);
}

START_TEST(spikes_are_grouped_by_unit) {
  ck_assert_str_eq(write_sample(), "");
  assert_numbers("units/spike_times", 1.5, 450, 0.5);
  assert_numbers("units/spike_times_index", 2, 2, 3);
  assert_numbers("units/index", 0, 4, 9);
}

START_TEST(sources_keep_their_bytes) {
  char *long_text = arena_own(scratch_arena, g_strnfill(600000, 'x'), g_free);
  long_text[599999] = 'y';
  add_source("latin1.xml", "caf\xe9", true);
  add_source("huge.h5", "", false);
  add_source("long.xml", long_text, true);
  ck_assert_int_eq(truncate("huge.h5", 100000000), 0);
  ck_assert_str_eq(write_sample(), "");
  assert_numbers("analysis/sources/size", 4, 100000000, 600000);
  assert_numbers("analysis/sources/content_index", 4, 4, 600004);
  const char *content = read_dataset("analysis/sources/content", H5T_NATIVE_UINT8, 600004);
  ck_assert_mem_eq(content, "caf\xe9", 4);
  ck_assert(memcmp(content + 4, long_text, 600000) == 0);
}

START_TEST(replaces_its_own_file) {
  ck_assert_str_eq(write_sample(), "");
  provenance.seed = 8;
  ck_assert_str_eq(write_sample(), "");
  assert_numbers("analysis/run/seed", 8);
}

START_TEST(keeps_another_programs_file) {
  H5Fclose(H5Fcreate("out.nwb", H5F_ACC_EXCL, H5P_DEFAULT, H5P_DEFAULT));
  assert_contains(write_sample(), "clsnn did not write it");
}

START_TEST(keeps_a_file_that_appears_meanwhile) {
  Sink *sink = open_sink(nullptr);
  ck_assert(sink->finish(sink, nullptr));
  put_file("out.nwb", "theirs");
  ck_assert(!sink->commit(sink, nullptr));
  sink->free(sink);
  ck_assert_str_eq(file_text("out.nwb"), "theirs");
  ck_assert_str_eq(folder_listing("."), "out.nwb");
}

static herr_t count_report([[maybe_unused]] hid_t stack, void *count) {
  return ++*(int *)count;
}

START_TEST(is_silent_and_restores_the_hosts_reporter) {
  int reports = 0;
  Hdf5Reporter usual = hdf5_swap_reporter((Hdf5Reporter){count_report, &reports});
  put_file("out.nwb", "not HDF5");
  assert_contains(write_sample(), "clsnn did not write it");
  ck_assert_int_eq(reports, 0);
  ck_assert(hdf5_swap_reporter(usual).report == count_report);
}

/* The disk fills in the header, in the traces, and at the very end. */
static const size_t disk_sizes[] = {4096, 500000, sizeof(double) * VALUES + 40000};

START_TEST(a_full_disk_keeps_the_earlier_file) {
  ck_assert_str_eq(write_sample(), "");
  provenance.seed = 8;
  limit_file_size(disk_sizes[_i]);
  ck_assert_str_eq(write_sample(), "cannot write 'out.nwb': File too large");
  ck_assert_int_eq(H5Fget_obj_count(H5F_OBJ_ALL, H5F_OBJ_ALL), 0);
  ck_assert_str_eq(folder_listing("."), "out.nwb");
  assert_numbers("analysis/run/seed", 7);
}

Suite *nwb_suite(void) {
  TCase *tests = scratch_case();
  tcase_add_checked_fixture(tests, set_up, nullptr);
  tcase_add_loop_test(tests, traces_are_grouped_by_quantity, 0, 2);
  tcase_add_test(tests, spikes_are_grouped_by_unit);
  tcase_add_test(tests, sources_keep_their_bytes);
  tcase_add_test(tests, replaces_its_own_file);
  tcase_add_test(tests, keeps_another_programs_file);
  tcase_add_test(tests, keeps_a_file_that_appears_meanwhile);
  tcase_add_test(tests, is_silent_and_restores_the_hosts_reporter);
  tcase_add_loop_test(tests, a_full_disk_keeps_the_earlier_file, 0, G_N_ELEMENTS(disk_sizes));
  return suite_of("nwb", tests);
}
