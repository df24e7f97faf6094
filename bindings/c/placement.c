/* Picks the device, and settles with the other ranks what all must plan alike. */
#include "bindings/c/internal.h"
#include "io/checkpoint/facts.h"

#include <math.h>

static Target target_on(const clsnn_options *options, const Device *device, Tuning tuning) {
  return device_target(device, options->precision == PRECISION_SINGLE || !device->has_doubles,
                       tuning);
}

static bool is_wanted(const char *wanted, const Device *device, unsigned index) {
  guint64 number = 0;
  if (wanted && g_ascii_string_to_unsigned(wanted, 10, 0, 99, &number, nullptr))
    return number == index;
  return !wanted || device_matches(device, wanted);
}

/* The fastest of those that the user allows, where double precision comes before speed. */
static const Device *choose_device(const clsnn_simulation *simulation, const List *devices,
                                   GError **error) {
  const clsnn_options *options = &simulation->options;
  const Device *best = nullptr;
  double least = INFINITY;
  FOR_EACH (const Device, device, *devices) {
    if (!is_wanted(options->device, device, device_index))
      continue;
    double time = codegen_estimate(simulation->graph, target_on(options, device, (Tuning){}));
    if (!device->has_doubles && options->precision != PRECISION_SINGLE)
      time = G_MAXDOUBLE;
    if (time < least) {
      best = device;
      least = time;
    }
  }
  if (!best)
    error_set(error, ERROR_DEVICE, NOWHERE, "no OpenCL device matches '%s'", options->device);
  else if (!best->has_doubles && options->precision == PRECISION_DOUBLE)
    error_set(error, ERROR_DEVICE, NOWHERE, "%s has no double precision", best->name);
  else
    return best;
  return nullptr;
}

/* The ranks of a host take in turn the devices that are like the best one. */
static void share_devices(clsnn_simulation *simulation, const List *devices) {
  const Ranks *ranks = &simulation->ranks;
  List alike = {};
  FOR_EACH (const Device, device, *devices)
    if (is_wanted(simulation->options.device, device, device_index) &&
        device->platform == simulation->device->platform &&
        g_str_equal(device->name, simulation->device->name))
      list_add(simulation->options.arena, &alike, device);
  const unsigned count = MAX(alike.count, 1), turn = ranks->own_on_host % count;
  simulation->device = alike.items ? alike.items[turn] : simulation->device;
  simulation->device_sharers = (ranks->count_on_host - turn - 1) / count + 1;
}

static bool pick_device(clsnn_simulation *simulation, GError **error) {
  List devices = {};
  if (!devices_find(simulation->options.arena, &devices, error))
    return false;
  FOR_EACH (Device, device, devices)
    device_mask(device, simulation->options.tuning);
  if (!(simulation->device = choose_device(simulation, &devices, error)))
    return false;
  if (ranks_are_several(&simulation->ranks))
    share_devices(simulation, &devices);
  return true;
}

/* All must number the cells alike, and give the bits that any one of them would. */
static bool join_targets(clsnn_simulation *simulation, Target *target, GError **error) {
  Ranks *ranks = &simulation->ranks;
  const Graph *graph = simulation->graph;
  const int64_t shape = ((target->vector_width * 2L + target->is_gpu) * 2 + target->has_fma) * 2 +
                        target->single_precision;
  /* A driver that is held to the rank's cores would show one process all of the host's. */
  const bool is_held = !simulation->device->is_gpu && target->compute_units == ranks->cores;
  int64_t units = is_held ? ranks->host_cores : target->compute_units;
  if (!ranks_agree(ranks, shape, "kind of device, width of vectors or precision", error) ||
      !ranks_agree(ranks, graph->recording.steps, "duration", error) ||
      !ranks_agree(ranks, (int64_t)facts_digest(graph), "model", error) ||
      !ranks_least(ranks, &units, error))
    return false;
  target->rank = ranks->own;
  target->ranks = ranks->count;
  target->own_units = MIN(target->compute_units, ranks->cores);
  target->compute_units = target->learning_parts = (unsigned)units;
  target->memory /= simulation->device_sharers;
  return true;
}

bool session_choose(clsnn_simulation *simulation, Target *target, GError **error) {
  if (!simulation->device && !pick_device(simulation, error))
    return false;
  *target = target_on(&simulation->options, simulation->device, simulation->options.tuning);
  if (ranks_are_several(&simulation->ranks) && !join_targets(simulation, target, error))
    return false;
  if (!simulation->learning_parts)
    simulation->learning_parts = target->learning_parts;
  target->learning_parts = simulation->learning_parts;
  return true;
}
