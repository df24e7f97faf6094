#include "cli/progress.h"

#include <glib.h>
#include <signal.h>
#include <stdio.h>

enum { BAR_WIDTH = 40, REDRAW_MICROSECONDS = 100000 };

typedef struct {
  bool is_wanted, is_drawn;
  gint64 next_draw;
} Bar;

static volatile sig_atomic_t caught_signal;

static void note_signal(int number) {
  caught_signal = number;
}

/* A signal that the caller ignores, as nohup does, stays ignored. */
static void catch_signal(int number) {
  struct sigaction previous, action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
  if (sigaction(number, nullptr, &previous) == 0 && previous.sa_handler != SIG_IGN)
    sigaction(number, &action, nullptr);
}

static void draw(double fraction) {
  char cells[BAR_WIDTH + 1] = {};
  for (int i = 0; i < BAR_WIDTH; i++)
    cells[i] = i + 1 <= fraction * BAR_WIDTH ? '#' : '.';
  fprintf(stderr, "\r[%s] %3d%%", cells, (int)(100 * fraction));
}

static int on_progress(double fraction, void *user) {
  Bar *bar = user;
  gint64 now = g_get_monotonic_time();
  if (bar->is_wanted && now >= bar->next_draw) {
    draw(fraction);
    bar->is_drawn = true;
    bar->next_draw = now + REDRAW_MICROSECONDS;
  }
  return caught_signal;
}

clsnn_status run_with_progress(clsnn_simulation *simulation, bool show_bar, int *stop_signal,
                               clsnn_error **error) {
  catch_signal(SIGINT);
  catch_signal(SIGTERM);
  catch_signal(SIGHUP);
  signal(SIGXFSZ, SIG_IGN); /* a limit on file size then fails a write, as a full disk does */
  Bar bar = {.is_wanted = show_bar};
  clsnn_status status = clsnn_run(simulation, on_progress, &bar, error);
  if (bar.is_drawn)
    fprintf(stderr, "\r%*s\r", BAR_WIDTH + (int)sizeof "[] 100%", "");
  *stop_signal = status == CLSNN_OK ? 0 : caught_signal;
  return status;
}
