#include "neuroml/jlems_clock.h"

#include <math.h>

static void move_spike_times(GArray *timetable, double dt) {
  for (unsigned i = 0; i < timetable->len; i++) {
    double *time = &g_array_index(timetable, double, i);
    *time = op_apply(OP_SUMMED_STEPS, (double[3]){*time, dt}) * dt;
  }
}

/* jLEMS handles an event before the step in which that falls due. */
static void cut_delays(const Projection *projection, double dt) {
  double *delays = (double *)projection->delays;
  for (uint32_t i = 0; delays && i < projection->count; i++)
    delays[i] = floor(delays[i] / dt + 1e-4) * dt;
}

void jlems_clock_apply(Graph *graph) {
  move_spike_times(graph->timetable, graph->recording.dt);
  FOR_EACH (const Projection, projection, graph->projections)
    cut_delays(projection, graph->recording.dt);
}
