#include "bindings/c/clsnn.h"
#include "tests/unit/scratch.h"
#include "tests/unit/suites.h"

#include <math.h>

/* An active cell fires in step 1. Each step then takes it 1% of the way to rest, so it fires again
 * after PERIOD steps: the first n for which 0.99^n < 1/4. */
enum { STEPS = 500, PERIOD = 138, SPIKES = 4 };
static const double dt = 1e-4;
static const char network[] =
    "<neuroml id='n'>\n"
    "<iafTauCell id='a' leakReversal='-50mV' thresh='-55mV' reset='-70mV' tau='10ms'/>\n"
    "<iafTauCell id='s' leakReversal='-50mV' thresh='-40mV' reset='-70mV' tau='10ms'/>\n"
    "<network id='net'><population id='silent' component='s' size='1'/>\n"
    "<population id='active' component='a' size='2'/></network></neuroml>";

static clsnn_simulation *load(void) {
  const char *settings[][2] = {
      {"duration", "50ms"}, {"dt", "0.1ms"}, {"record", "silent[0]/v"}, {"record", "active[1]/v"}};
  clsnn_options *options = clsnn_options_new();
  for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
    ck_assert_int_eq(clsnn_options_set(options, settings[i][0], settings[i][1], nullptr), CLSNN_OK);
  put_file("net.nml", network);
  clsnn_simulation *simulation = nullptr;
  ck_assert_int_eq(clsnn_load(&simulation, "net.nml", options, nullptr), CLSNN_OK);
  clsnn_options_free(options);
  return simulation;
}

static clsnn_simulation *load_and_run(void) {
  clsnn_simulation *simulation = load();
  clsnn_error *error = nullptr;
  clsnn_status status = clsnn_run(simulation, nullptr, nullptr, &error);
  ck_assert_msg(status == CLSNN_OK, "%s", clsnn_error_message(error));
  return simulation;
}

START_TEST(describes_a_model_before_it_runs) {
  clsnn_simulation *simulation = load();
  const double *values = nullptr;
  ck_assert(clsnn_get_number(simulation, CLSNN_CELLS) == 3);
  ck_assert_uint_eq(clsnn_population_count(simulation), 2);
  ck_assert_str_eq(clsnn_population_id(simulation, 1), "active");
  ck_assert_uint_eq(clsnn_population_size(simulation, 1), 2);
  ck_assert_str_eq(clsnn_population_id(simulation, 2), "");
  ck_assert_uint_eq(clsnn_trace_values(simulation, &values), 0);
  ck_assert_uint_eq(clsnn_spike_times(simulation, 1, 0, &values), 0);
  clsnn_free(simulation);
}

START_TEST(keeps_traces_in_memory) {
  clsnn_simulation *simulation = load_and_run();
  const double *values = nullptr;
  ck_assert_uint_eq(clsnn_trace_count(simulation), 2);
  ck_assert_str_eq(clsnn_trace_path(simulation, 1), "active[1]/v");
  ck_assert_uint_eq(clsnn_trace_values(simulation, &values), STEPS + 1);
  for (size_t row = 1; row <= STEPS; row++) {
    const double expected = -0.05 - 0.02 * pow(0.99, (double)((row - 1) % PERIOD));
    ck_assert_double_eq_tol(values[2 * row], -0.05, 1e-7);
    ck_assert_double_eq_tol(values[2 * row + 1], expected, 1e-7);
  }
  ck_assert_str_eq(folder_listing("."), "net.nml");
  clsnn_free(simulation);
}

START_TEST(keeps_spike_times_in_memory) {
  clsnn_simulation *simulation = load_and_run();
  const double *times = nullptr;
  ck_assert_uint_eq(clsnn_spike_times(simulation, 0, 0, &times), 0);
  ck_assert_uint_eq(clsnn_spike_times(simulation, 1, 2, &times), 0);
  ck_assert_uint_eq(clsnn_spike_times(simulation, 1, 1, &times), SPIKES);
  for (int i = 0; i < SPIKES; i++)
    ck_assert_double_eq_tol(times[i], (1 + i * PERIOD) * dt, 1e-12);
  ck_assert_double_eq_tol(clsnn_population_rate(simulation, 1), SPIKES / (STEPS * dt), 1e-9);
  ck_assert_int_eq(clsnn_run(simulation, nullptr, nullptr, nullptr), CLSNN_BAD_ARGUMENT);
  clsnn_free(simulation);
}

static int cancel([[maybe_unused]] double fraction, void *calls) {
  return ++*(int *)calls;
}

START_TEST(progress_can_cancel) {
  clsnn_simulation *simulation = load();
  int calls = 0;
  ck_assert_int_eq(clsnn_run(simulation, cancel, &calls, nullptr), CLSNN_CANCELLED);
  ck_assert_int_eq(calls, 1);
  clsnn_free(simulation);
}

START_TEST(reports_faults) {
  clsnn_simulation *simulation = nullptr;
  clsnn_error *error = nullptr;
  ck_assert_int_eq(clsnn_load(&simulation, "net.nml", nullptr, nullptr), CLSNN_FILE_ERROR);
  put_file("net.nml", "<neuroml>\n<iafCel id='a'/></neuroml>");
  ck_assert_int_eq(clsnn_load(&simulation, "net.nml", nullptr, &error), CLSNN_BAD_MODEL);
  ck_assert_ptr_null(simulation);
  assert_contains(clsnn_error_message(error), "net.nml:2: ");
  clsnn_error_free(error);
  clsnn_options *options = clsnn_options_new();
  ck_assert_int_eq(clsnn_options_set(options, "colour", "red", nullptr), CLSNN_BAD_ARGUMENT);
  clsnn_options_free(options);
}

Suite *api_suite(void) {
  TCase *tests = scratch_case();
  tcase_add_test(tests, describes_a_model_before_it_runs);
  tcase_add_test(tests, keeps_traces_in_memory);
  tcase_add_test(tests, keeps_spike_times_in_memory);
  tcase_add_test(tests, progress_can_cancel);
  tcase_add_test(tests, reports_faults);
  return suite_of("api", tests);
}
