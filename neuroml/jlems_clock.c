#include "neuroml/jlems_clock.h"

#include <math.h>

static int compare_entries(const void *a, const void *b) {
  const double first = **(double *const *)a, second = **(double *const *)b;
  return (first > second) - (first < second);
}

/* jLEMS adds up its time, so rounding decides on which side of a step's end a spike falls. */
static void move_spike_times(Graph *graph) {
  const Recording *run = &graph->recording;
  g_autoptr(GPtrArray) entries = g_ptr_array_new();
  for (unsigned i = 0; i < graph->timetable->len; i++)
    g_ptr_array_add(entries, &g_array_index(graph->timetable, double, i));
  g_ptr_array_sort(entries, compare_entries);
  double time = 0;
  uint32_t step = 0;
  for (unsigned i = 0; i < entries->len; i++) {
    double *entry = entries->pdata[i];
    for (; isfinite(*entry) && time < *entry && step <= run->steps; step++)
      time += run->dt;
    *entry = isfinite(*entry) ? step * run->dt : *entry;
  }
}

/* It handles an event before the step in which that falls due. */
static void cut_delays(const Projection *projection, double dt) {
  double *delays = (double *)projection->delays;
  for (uint32_t i = 0; delays && i < projection->count; i++)
    delays[i] = floor(delays[i] / dt + 1e-4) * dt;
}

void jlems_clock_apply(Graph *graph) {
  move_spike_times(graph);
  FOR_EACH (const Projection, projection, graph->projections)
    cut_delays(projection, graph->recording.dt);
}
