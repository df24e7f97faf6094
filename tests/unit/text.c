#include "io/text/text.h"
#include "tests/unit/scratch.h"
#include "tests/unit/suites.h"

#include <sys/resource.h>
#include <unistd.h>

static Recording recording;
static List sources;

/* The tests run in work/, on a model in model/. */
static void set_up(void) {
  put_file("model/main.xml", "<Lems/>");
  put_file("work/earlier.dat", "earlier");
  put_file("work-other/file", "");
  ck_assert_int_eq(chdir("work"), 0);
  SourceFile source = {
      arena_own(scratch_arena, g_canonicalize_filename("../model/main.xml", nullptr), g_free),
      true};
  sources = (List){};
  list_add(scratch_arena, &sources, arena_copy(scratch_arena, &source, sizeof source));
  recording = (Recording){.dt = 1e-3, .steps = 4, .interval = 2, .train_count = 3};
  for (int i = 0; i < 2; i++)
    list_add(scratch_arena, &recording.traces, ARENA_NEW(scratch_arena, Trace, 1));
}

/* `columns` has a digit for each column's source. Their ids are c0, c1 and so on. */
static void add_file(const char *path, TextLayout layout, const char *columns) {
  TextFile *file = ARENA_NEW(scratch_arena, TextFile, 1);
  *file = (TextFile){.path = path, .at = {"main.xml", 7}, .layout = layout};
  for (int i = 0; columns[i]; i++) {
    TextColumn column = {(uint32_t)(columns[i] - '0'), arena_printf(scratch_arena, "c%d", i)};
    list_add(scratch_arena, &file->columns, arena_copy(scratch_arena, &column, sizeof column));
  }
  list_add(scratch_arena, &recording.text_files, file);
}

static const char *write_chunks(const Chunk *chunks, size_t count) {
  g_autoptr(GError) error = nullptr;
  return drive_sink(text_sink_new(&recording, &sources, "run.out", &error), chunks, count, &error);
}

static const char *write_sample(void) {
  const Chunk chunks[] = {{0, 2, (double[]){-0.07, 1, 0.1234567891, 2},
                           (Spike[]){{2, 2}, {1, 1}, {0, 1}, {0, 2}}, .spike_count = 4},
                          {2, 1, (double[]){3e-12, -1e300}, (Spike[]){{2, 4}}, .spike_count = 1}};
  return write_chunks(chunks, G_N_ELEMENTS(chunks));
}

START_TEST(trace_layout) {
  add_file("new/folder/v.dat", TEXT_TRACES, "101");
  ck_assert_str_eq(write_sample(), "");
  ck_assert_str_eq(file_text("new/folder/v.dat"), "0\t1\t-0.07\t1\t\n"
                                                  "0.002\t2\t0.12345679\t2\t\n"
                                                  "0.004\t-1e+300\t3e-12\t-1e+300\t\n");
}

START_TEST(rows_may_be_wider_than_a_batch) {
  g_autoptr(GString) columns = g_string_new(nullptr);
  g_autoptr(GString) row = g_string_new("0\t");
  for (int i = 0; i < 100; i++) {
    g_string_append_c(columns, i % 3 ? '0' : '1');
    g_string_append(row, i % 3 ? "-0.07\t" : "1\t");
  }
  add_file("v.dat", TEXT_TRACES, columns->str);
  ck_assert_str_eq(write_sample(), "");
  ck_assert(g_str_has_prefix(file_text("v.dat"), g_string_append_c(row, '\n')->str));
}

START_TEST(event_layouts) {
  add_file("time_id", TEXT_EVENTS_TIME_ID, "02");
  add_file("id_time", TEXT_EVENTS_ID_TIME, "11");
  add_file("silent", TEXT_EVENTS_ID_TIME, "");
  ck_assert_str_eq(write_sample(), "");
  ck_assert_str_eq(file_text("time_id"), "0.001\tc0\n0.002\tc0\n0.002\tc1\n0.004\tc1\n");
  ck_assert_str_eq(file_text("id_time"), "c0\t0.001\nc1\t0.001\n");
  ck_assert_str_eq(file_text("silent"), "");
}

START_TEST(many_events_come_out_in_time_order) {
  enum { COUNT = 90000 };
  Spike *spikes = ARENA_NEW(scratch_arena, Spike, COUNT);
  g_autoptr(GString) expected = g_string_new(nullptr);
  for (uint32_t i = 0; i < COUNT; i++) {
    spikes[i % 3 * (COUNT / 3) + i / 3] = (Spike){i % 3, 1000 * i};
    g_string_append_printf(expected, "%u\tc%u\n", i, i % 3);
  }
  add_file("spikes", TEXT_EVENTS_TIME_ID, "012");
  ck_assert_str_eq(write_chunks(&(Chunk){.spikes = spikes, .spike_count = COUNT}, 1), "");
  ck_assert(g_str_equal(file_text("spikes"), expected->str));
}

START_TEST(more_files_than_can_be_open) {
  struct rlimit usual;
  getrlimit(RLIMIT_NOFILE, &usual);
  ck_assert_int_eq(setrlimit(RLIMIT_NOFILE, &(struct rlimit){64, usual.rlim_max}), 0);
  for (int i = 0; i < 2000; i++)
    add_file(arena_printf(scratch_arena, "out/%d", i), TEXT_EVENTS_TIME_ID, "1");
  ck_assert_str_eq(write_sample(), "");
  ck_assert_str_eq(file_text("out/1999"), "0.001\tc0\n");
  setrlimit(RLIMIT_NOFILE, &usual);
}

START_TEST(may_write_beside_the_model) {
  add_file("../model/v.dat", TEXT_TRACES, "0");
  ck_assert_str_eq(write_sample(), "");
  ck_assert_str_eq(folder_listing("../model"), "main.xml v.dat");
}

static const char *const refusals[][2] = {
    {"../v.dat", "outside"},
    {"../work-other/v.dat", "outside"},
    {"exit/v.dat", "outside"},
    {"missing/../exit/v.dat", "outside"},
    {"exit/file", "outside"},
    {"../model/main.xml", "model's own"},
    {"./earlier.dat", "twice"},
    {"run.out", "run's NWB"},
    {"other.NWB", "NWB or HDF5"},
    {"hdf5", "NWB or HDF5"},
    {"new", "both a file and a folder"},
    {"new/v.dat/below", "both a file and a folder"},
};

START_TEST(refuses_and_leaves_no_trace) {
  ck_assert_int_eq(symlink("../work-other", "exit"), 0);
  put_file("hdf5", "\211HDF\r\n\032\n");
  add_file("earlier.dat", TEXT_TRACES, "0");
  add_file("new/v.dat", TEXT_TRACES, "0");
  add_file(refusals[_i][0], TEXT_TRACES, "0");
  const char *message = write_sample();
  assert_contains(message, "main.xml:7: ");
  assert_contains(message, refusals[_i][1]);
  ck_assert_str_eq(folder_listing("."), "earlier.dat exit hdf5");
  ck_assert_str_eq(file_text("earlier.dat"), "earlier");
}

START_TEST(a_full_disk_keeps_the_earlier_file) {
  enum { ROWS = 100000 };
  add_file("earlier.dat", TEXT_TRACES, "01");
  limit_file_size(50000);
  Chunk chunk = {.rows = ROWS, .values = ARENA_NEW(scratch_arena, double, 2 * ROWS)};
  assert_contains(write_chunks(&chunk, 1), "cannot write 'earlier.dat': File too large");
  ck_assert_str_eq(folder_listing("."), "earlier.dat");
  ck_assert_str_eq(file_text("earlier.dat"), "earlier");
}

Suite *text_suite(void) {
  TCase *tests = scratch_case();
  tcase_add_checked_fixture(tests, set_up, nullptr);
  tcase_add_test(tests, trace_layout);
  tcase_add_test(tests, rows_may_be_wider_than_a_batch);
  tcase_add_test(tests, event_layouts);
  tcase_add_test(tests, many_events_come_out_in_time_order);
  tcase_add_test(tests, more_files_than_can_be_open);
  tcase_add_test(tests, may_write_beside_the_model);
  tcase_add_loop_test(tests, refuses_and_leaves_no_trace, 0, G_N_ELEMENTS(refusals));
  tcase_add_test(tests, a_full_disk_keeps_the_earlier_file);
  return suite_of("text", tests);
}
