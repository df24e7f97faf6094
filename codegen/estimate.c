/* Guesses how long a model takes on a device, to choose between devices. */
#include "codegen/codegen.h"

#include <math.h>

/* Opening a GPU takes a while, and each of its steps a latency that no size of model hides. */
static const double gpu_opening_s = 0.5, gpu_exchange_s = 1.5e-6;
static const double gpu_s_per_serial_operation = 3e-9, gpu_operations_per_unit = 5e10;
static const double cpu_s_per_operation = 0.2e-9, cpu_exchange_s = 0.3e-6;
static const double gpu_solver_operations = 3000; /* one after another, for any tree */
/* Delivering the events of a synapse at an ordinary rate, in operations for each step. */
static const double synapse_operations = 0.1;
static const double memory_operations = 16; /* as long as reading a synapse of a matrix takes */

double codegen_estimate(const Graph *graph, Target target) {
  double total = (double)graph->synapse_count * synapse_operations, longest = 0;
  FOR_EACH (const Group, group, graph->groups) {
    /* Most synapses that take events are merged. */
    const uint32_t count =
        group->host && !group->peer ? MIN(group->count, group->host->count) : group->count;
    const double cost = mechanism_cost(group->mechanism);
    total += cost * count;
    longest = MAX(longest, cost);
  }
  FOR_EACH (const Feed, feed, graph->feeds)
    total += feed_synapse_count(feed) *
             (feed->kind == FEED_MATRIX
                  ? memory_operations + mechanism_cost(feed->matrix.synapse->mechanism)
                  : 1);
  FOR_EACH (const Cable, cable, graph->cables) {
    /* One compute unit does all of a cell. */
    double cost = 0;
    FOR_EACH (const Group, group, cable->groups)
      cost += mechanism_cost(group->mechanism) * group->per_cell;
    longest = MAX(longest, target.is_gpu ? gpu_solver_operations + cost / gpu_operations_per_unit /
                                                                       gpu_s_per_serial_operation
                                         : cost / target.vector_width);
  }
  const bool is_coupled = graph->synapse_count > 0;
  double step = 0;
  if (target.is_gpu)
    step =
        is_coupled * gpu_exchange_s + longest * gpu_s_per_serial_operation +
        total * (target.single_precision ? 1 : 2) / gpu_operations_per_unit / target.compute_units;
  else
    step = is_coupled * cpu_exchange_s +
           cpu_s_per_operation * MAX(longest, total / target.vector_width / target.compute_units);
  return target.is_gpu * gpu_opening_s + step * graph->recording.steps;
}
