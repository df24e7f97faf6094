#include "cli/report.h"

#include <errno.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct {
  const char *name;
  clsnn_number seconds;
} stages[] = {{"load", CLSNN_LOAD_SECONDS},
              {"compile", CLSNN_COMPILE_SECONDS},
              {"build", CLSNN_BUILD_SECONDS},
              {"run", CLSNN_RUN_SECONDS},
              {"write", CLSNN_WRITE_SECONDS}};

static void print_count(double count, const char *noun, const char *after) {
  printf("%.0f %s%s%s", count, noun, count == 1 ? "" : "s", after);
}

static void print_time(double seconds, const char *after) {
  printf("%.9g %s%s", seconds < 1 ? seconds * 1e3 : seconds, seconds < 1 ? "ms" : "s", after);
}

void print_model_summary(const clsnn_simulation *simulation, const char *model) {
  printf("Model   %s: ", model);
  if (clsnn_get_number(simulation, CLSNN_VARIANTS) > 1)
    print_count(clsnn_get_number(simulation, CLSNN_VARIANTS), "variant", ", in all ");
  print_count(clsnn_get_number(simulation, CLSNN_CELLS), "cell", ", ");
  print_count(clsnn_get_number(simulation, CLSNN_SYNAPSES), "synapse", "\nTime    ");
  if (clsnn_get_number(simulation, CLSNN_START_TIME) > 0)
    print_time(clsnn_get_number(simulation, CLSNN_START_TIME), " to ");
  print_time(clsnn_get_number(simulation, CLSNN_DURATION), " in steps of ");
  print_time(clsnn_get_number(simulation, CLSNN_DT), ", ");
  printf("method %s, seed %s\n", clsnn_get_text(simulation, CLSNN_METHOD),
         clsnn_get_text(simulation, CLSNN_SEED));
}

void print_run_summary(const clsnn_simulation *simulation, const char *output) {
  printf("Device  %s, %s precision", clsnn_get_text(simulation, CLSNN_DEVICE),
         clsnn_get_text(simulation, CLSNN_PRECISION));
  if (clsnn_get_number(simulation, CLSNN_RANKS) > 1)
    printf(", %.0f ranks", clsnn_get_number(simulation, CLSNN_RANKS));
  printf("\nTook    ");
  for (size_t i = 0; i < G_N_ELEMENTS(stages); i++)
    printf("%s%s %.3f s", i ? ", " : "", stages[i].name,
           clsnn_get_number(simulation, stages[i].seconds));
  printf("\nOutput  %s: ", output);
  print_count((double)clsnn_trace_count(simulation), "trace", "; the run had ");
  print_count(clsnn_get_number(simulation, CLSNN_SPIKES), "spike", "\n");
}

static bool refuse(const char *path, const char *cause, GError **error) {
  g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "cannot write the report '%s': %s", path,
              cause);
  return false;
}

static bool is_same_path(const char *a, const char *b) {
  g_autofree char *first = g_canonicalize_filename(a, nullptr);
  g_autofree char *second = g_canonicalize_filename(b, nullptr);
  return g_str_equal(first, second);
}

bool check_report_path(const char *path, const char *model, const char *output, GError **error) {
  if (is_same_path(path, model) || is_same_path(path, output) || g_str_has_suffix(path, ".nwb"))
    return refuse(path, "that name is for a model or its results", error);
  /* The report is renamed into place, which would replace a link such as /dev/stdout itself. */
  struct stat status;
  if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode))
    return refuse(path, "it is a folder, a link or a special file", error);
  g_autofree char *folder = g_path_get_dirname(path);
  return access(folder, W_OK | X_OK) == 0 || refuse(path, g_strerror(errno), error);
}

static json_t *json_count(const clsnn_simulation *simulation, clsnn_number which) {
  return json_integer((json_int_t)clsnn_get_number(simulation, which));
}

static json_t *json_text(const clsnn_simulation *simulation, clsnn_text which) {
  g_autofree char *text = g_utf8_make_valid(clsnn_get_text(simulation, which), -1);
  return json_string(text);
}

static json_t *build_report(const clsnn_simulation *simulation) {
  json_t *report = json_object(), *rates = json_object(), *seconds = json_object();
  for (size_t i = 0; i < clsnn_population_count(simulation); i++)
    json_object_set_new(rates, clsnn_population_id(simulation, i),
                        json_real(clsnn_population_rate(simulation, i)));
  for (size_t i = 0; i < G_N_ELEMENTS(stages); i++)
    json_object_set_new(seconds, stages[i].name,
                        json_real(clsnn_get_number(simulation, stages[i].seconds)));
  json_object_set_new(report, "device", json_text(simulation, CLSNN_DEVICE));
  json_object_set_new(report, "precision", json_text(simulation, CLSNN_PRECISION));
  json_object_set_new(report, "cells", json_count(simulation, CLSNN_CELLS));
  json_object_set_new(report, "compartments", json_count(simulation, CLSNN_COMPARTMENTS));
  json_object_set_new(report, "synapses", json_count(simulation, CLSNN_SYNAPSES));
  json_object_set_new(report, "spikes", json_count(simulation, CLSNN_SPIKES));
  json_object_set_new(report, "simulated_s",
                      json_real(clsnn_get_number(simulation, CLSNN_DURATION) -
                                clsnn_get_number(simulation, CLSNN_START_TIME)));
  json_object_set_new(report, "device_bytes", json_count(simulation, CLSNN_DEVICE_BYTES));
  json_object_set_new(report, "rates_hz", rates);
  json_object_set_new(report, "seconds", seconds);
  if (clsnn_get_number(simulation, CLSNN_RANKS) > 1) {
    json_object_set_new(report, "ranks", json_count(simulation, CLSNN_RANKS));
    json_object_set_new(report, "exchanges", json_count(simulation, CLSNN_EXCHANGES));
    json_object_set_new(seconds, "exchange",
                        json_real(clsnn_get_number(simulation, CLSNN_EXCHANGE_SECONDS)));
  }
  return report;
}

bool write_report(const clsnn_simulation *simulation, const char *path, GError **error) {
  json_auto_t *report = build_report(simulation);
  g_autofree char *json = json_dumps(report, JSON_INDENT(2) | JSON_REAL_PRECISION(12));
  if (!json)
    return refuse(path, g_strerror(ENOMEM), error);
  g_autofree char *text = g_strconcat(json, "\n", nullptr);
  return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666, error);
}
