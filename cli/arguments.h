/* The command line of clsnn-run. */
#pragma once

#include <clsnn.h>
#include <glib.h>

enum { MOST_OPTIONS = 32 };

typedef struct {
  char *model, *output, *report;
  char **options[MOST_OPTIONS]; /* the values of each flag that the library takes */
  gboolean check, list_paths, emit_source, list_devices, self_test, quiet, version;
} Arguments;

/* Fills zeroed `arguments`. After --help it exits. */
bool arguments_parse(Arguments *arguments, char **argv, GError **error);

/* Hands on to the library the flags that are its options. */
bool arguments_apply(const Arguments *arguments, clsnn_options *options, clsnn_error **error);

bool arguments_choose_device(const Arguments *arguments);

void arguments_clear(Arguments *arguments);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, arguments_clear)
