/* The command line of clsnn-run. */
#pragma once

#include <clsnn.h>
#include <glib.h>
#include <stdbool.h>

typedef struct {
  char *model, *output, *report;
  char *duration, *dt, *seed, *record_interval, *weight_interval, *device, *precision, *method,
      *tuning;
  char **record, **record_weights, **include;
  gboolean check, list_paths, emit_source, list_devices, quiet, version;
} Arguments;

/* Fills zeroed `arguments`. After --help it exits. */
bool arguments_parse(Arguments *arguments, char **argv, GError **error);

/* Hands on to the library the flags that are its options. */
bool arguments_apply(const Arguments *arguments, clsnn_options *options, clsnn_error **error);

void arguments_clear(Arguments *arguments);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, arguments_clear)
