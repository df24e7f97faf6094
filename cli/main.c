/* clsnn-run: runs a model file and writes its results. */
#include "cli/arguments.h"
#include "cli/job.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "cli/self_test.h"

#include <locale.h>
#include <paths.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { EXIT_USAGE = 2 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(clsnn_devices, clsnn_devices_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(clsnn_options, clsnn_options_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(clsnn_simulation, clsnn_free)

/* Messages have no prefix, so that editors can follow "file:line: cause". */
static int fail(const char *message, int exit_status) {
  if (job_is_first())
    fprintf(stderr, "%s\n", message);
  return exit_status;
}

static int fail_and_free(clsnn_error *error, int exit_status) {
  fail(clsnn_error_message(error), exit_status);
  clsnn_error_free(error);
  return exit_status;
}

static int list_devices(void) {
  clsnn_error *error = nullptr;
  g_autoptr(clsnn_devices) devices = nullptr;
  if (clsnn_devices_find(&devices, &error) != CLSNN_OK)
    return fail_and_free(error, EXIT_FAILURE);
  for (size_t i = 0; i < clsnn_devices_count(devices); i++)
    printf("%zu: %s\n", i, clsnn_devices_describe(devices, i));
  return EXIT_SUCCESS;
}

static void print_path(const char *path, const char *unit, [[maybe_unused]] void *user) {
  printf("%s\t%s\n", path, unit);
}

static int emit_source(clsnn_simulation *simulation) {
  clsnn_error *error = nullptr;
  const char *source;
  if (clsnn_kernel_source(simulation, &source, &error) != CLSNN_OK)
    return fail_and_free(error, EXIT_FAILURE);
  fputs(source, stdout);
  return EXIT_SUCCESS;
}

static int run(clsnn_simulation *simulation, const Arguments *arguments, int *stop_signal) {
  g_autoptr(GError) report_error = nullptr;
  const bool reports = arguments->report && job_is_first();
  if (!job_follow(!reports || check_report_path(arguments->report, arguments->model,
                                                arguments->output, &report_error)))
    return fail(report_error ? report_error->message : "", EXIT_FAILURE);
  clsnn_error *error = nullptr;
  bool show_bar = !arguments->quiet && isatty(STDERR_FILENO);
  if (run_with_progress(simulation, show_bar, stop_signal, &error) != CLSNN_OK)
    return fail_and_free(error, EXIT_FAILURE);
  if (reports && !write_report(simulation, arguments->report, &report_error))
    return fail(report_error->message, EXIT_FAILURE);
  if (!arguments->quiet) {
    print_model_summary(simulation, arguments->model);
    print_run_summary(simulation, arguments->output);
  }
  return EXIT_SUCCESS;
}

/* The one that the flags choose, or else each. */
static int test_devices(const Arguments *arguments) {
  clsnn_error *error = nullptr;
  g_autoptr(clsnn_devices) devices = nullptr;
  if (clsnn_devices_find(&devices, &error) != CLSNN_OK)
    return fail_and_free(error, EXIT_FAILURE);
  const size_t count = arguments_choose_device(arguments) ? 1 : clsnn_devices_count(devices);
  bool ok = true;
  for (size_t i = 0; i < count; i++) {
    g_autoptr(clsnn_options) options = clsnn_options_new();
    g_autofree char *index = g_strdup_printf("%zu", i);
    if (clsnn_options_set(options, "device", index, &error) != CLSNN_OK ||
        !arguments_apply(arguments, options, &error))
      return fail_and_free(error, EXIT_USAGE);
    ok &= self_test(options, &error);
    if (error)
      fail_and_free(g_steal_pointer(&error), EXIT_FAILURE);
  }
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* It would start a thread for each core of the host in every rank, and wake all for each command.
 */
static void hold_pocl_to_rank(const clsnn_simulation *simulation) {
  const int cores = (int)clsnn_get_number(simulation, CLSNN_RANK_CORES);
  g_autofree char *text = g_strdup_printf("%d", cores);
  if (cores > 0)
    g_setenv("POCL_MAX_PTHREAD_COUNT", text, FALSE);
}

static int use_model(const Arguments *arguments, int *stop_signal) {
  clsnn_error *error = nullptr;
  g_autoptr(clsnn_options) options = clsnn_options_new();
  if (!arguments_apply(arguments, options, &error) || job_share(options, &error) != CLSNN_OK)
    return fail_and_free(error, EXIT_USAGE);
  g_autoptr(clsnn_simulation) simulation = nullptr;
  if (clsnn_load(&simulation, arguments->model, options, &error) != CLSNN_OK)
    return fail_and_free(error, EXIT_FAILURE);
  hold_pocl_to_rank(simulation);
  for (size_t i = 0; !arguments->quiet && i < clsnn_notice_count(simulation); i++)
    fprintf(stderr, "note: %s\n", clsnn_notice(simulation, i));

  if (arguments->emit_source)
    return emit_source(simulation);
  if (arguments->list_paths)
    clsnn_list_paths(simulation, print_path, nullptr);
  else if (!arguments->check)
    return run(simulation, arguments, stop_signal);
  else if (!arguments->quiet)
    print_model_summary(simulation, arguments->model);
  return EXIT_SUCCESS;
}

static int obey(char **argv, int *stop_signal) {
  g_auto(Arguments) arguments = {};
  g_autoptr(GError) error = nullptr;
  if (!arguments_parse(&arguments, argv, &error)) {
    g_prefix_error(&error, "clsnn-run: ");
    fail(error->message, EXIT_USAGE);
    return fail("Try 'clsnn-run --help'.", EXIT_USAGE);
  }
  arguments.quiet |= !job_is_first();
  if (arguments.version) {
    printf("clsnn-run %s\n", clsnn_version());
    return EXIT_SUCCESS;
  }
  if (arguments.self_test)
    return test_devices(&arguments);
  return arguments.list_devices ? list_devices() : use_model(&arguments, stop_signal);
}

static void prepare_for_pocl(void) {
  /* Otherwise it compiles each kernel twice: once to run it, and once for our cache. */
  g_setenv("POCL_WORK_GROUP_SPECIALIZATION", "0", FALSE);
  /* It aborts if it finds no linker, and OMV starts us with no PATH. */
  g_setenv("PATH", _PATH_DEFPATH, FALSE);
}

int main([[maybe_unused]] int argc, char **argv) {
  setlocale(LC_CTYPE, ""); /* for the text of --help; numbers keep their decimal point */
  g_set_prgname("clsnn-run");
  prepare_for_pocl();
  if (!job_join())
    return fail("clsnn-run was built without MPI, so it cannot run as several ranks", EXIT_FAILURE);
  if (!job_is_first() && !freopen(_PATH_DEVNULL, "w", stdout))
    return EXIT_FAILURE;
  int stop_signal = 0;
  int exit_status = obey(argv, &stop_signal);
  if (fflush(stdout) != 0 || ferror(stdout))
    exit_status = fail("cannot write to standard output", EXIT_FAILURE);
  job_leave();
  /* A shell leaves its loop only if the command dies of the signal. */
  if (stop_signal) {
    signal(stop_signal, SIG_DFL);
    raise(stop_signal);
  }
  return exit_status;
}
