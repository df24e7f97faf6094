/* Runs a simulation with a progress bar, and stops it cleanly on a signal. */
#pragma once

#include <clsnn.h>

/* If SIGINT, SIGTERM or SIGHUP cancels the run, `*stop_signal` is that signal, and else 0. */
clsnn_status run_with_progress(clsnn_simulation *simulation, bool show_bar, int *stop_signal,
                               clsnn_error **error);
