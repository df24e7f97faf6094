/* Tells what was run: a summary for people, and a JSON report for programs. */
#pragma once

#include <clsnn.h>
#include <glib.h>

void print_model_summary(const clsnn_simulation *simulation, const char *model);
void print_run_summary(const clsnn_simulation *simulation, const char *output);

/* Finds out before a long run what would stop the report being written after it. */
bool check_report_path(const char *path, const char *model, const char *output, GError **error);

bool write_report(const clsnn_simulation *simulation, const char *path, GError **error);
