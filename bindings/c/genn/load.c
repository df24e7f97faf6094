/* Loads and starts a GeNN model. */
#include "bindings/c/genn/genn.h"

clsnn_status clsnn_genn_load(clsnn_genn **result, const char *description,
                             const clsnn_options *options, clsnn_error **error) {
  GError *failure = nullptr;
  Arena *arena = arena_new();
  clsnn_genn *genn = *result = ARENA_NEW(arena, clsnn_genn, 1);
  genn->session = (clsnn_simulation){options_copy(arena, options), .heap = &genn->heap};
  const clsnn_options *given = &genn->session.options;
  if (given->checkpoint || given->resume || given->communicator)
    error_set(&failure, ERROR_UNSUPPORTED, NOWHERE,
              "a GeNN model can have no checkpoints, and cannot span ranks");
  else if ((genn->model = genn_read(arena, description, &failure))) {
    genn->session.options.precision =
        genn->model->single_precision ? PRECISION_SINGLE : PRECISION_DOUBLE;
    genn->session.graph =
        genn_compile(genn->model, genn->session.options.settings.seed, true, &failure);
  }
  if (failure)
    g_clear_pointer(result, clsnn_genn_free);
  return report(failure, error);
}

void clsnn_genn_free(clsnn_genn *genn) {
  if (!genn)
    return;
  session_close(&genn->session);
  heap_close(&genn->heap);
  graph_free(genn->session.graph);
  log_clear(&genn->log);
  log_clear(&genn->taken);
  arena_free(genn->session.options.arena);
}

const char *clsnn_genn_device(const clsnn_genn *genn) {
  return genn->session.device ? genn->session.device->name : "";
}

bool genn_open(clsnn_genn *genn, GError **error) {
  Target target;
  if (genn->heap.queue)
    return true;
  heap_close(&genn->heap);
  return session_choose(&genn->session, &target, error) &&
         (!target.is_gpu || target.single_precision || target.has_long_atomics ||
          FAIL(error, ERROR_DEVICE, "%s has no 64-bit atomics, so a GeNN model must be in float",
               genn->session.device->name)) &&
         heap_open(&genn->heap, genn->session.device, target, genn->session.graph->seed, error);
}

bool genn_check(const clsnn_genn *genn, GError **error) {
  if (genn->session.is_spent)
    return FAIL(error, ERROR_ARGUMENT,
                "an earlier failure has ended the simulation; load it again");
  return genn->is_started || FAIL(error, ERROR_ARGUMENT, "the model has not been started");
}

bool genn_load_tasks(clsnn_genn *genn, GError **error) {
  const TaskProgram tasks = codegen_tasks(genn->session.graph, genn->heap.target);
  return heap_load(&genn->heap, &tasks, error);
}

bool genn_launch(clsnn_genn *genn, unsigned stage, uint32_t tick, GError **error) {
  return opencl_ok(heap_run(&genn->heap, stage, genn->session.step + 1, tick),
                   "launching the kernel", error);
}

bool genn_wait(clsnn_genn *genn, GError **error) {
  Mishap mishap = {};
  if (!heap_finish(&genn->heap, &mishap, error))
    return false;
  if (mishap.region == 0)
    return true;
  const Region *region = genn->model->regions.all.items[mishap.region - 1];
  if (region->is_complaint)
    return FAIL(error, ERROR_MODEL, "%s", region->name);
  return FAIL(error, ERROR_MODEL, "%s has %.0f values, and code has used the index %d",
              region->name, region_count(region), (int32_t)mishap.index);
}

/* Unbaking needs the spikes that can still be on their way. */
static uint32_t longest_flight(const GennModel *model) {
  uint32_t longest = 0;
  FOR_EACH (const Synapses, synapses, model->synapses)
    if (synapses->is_baked)
      longest = MAX(longest, synapses->ends[PRE]->slots + synapses->dendritic_slots + 1);
  return longest;
}

clsnn_status clsnn_genn_start(clsnn_genn *genn, uint32_t recorded_steps, clsnn_error **error) {
  GError *failure = nullptr;
  if (genn->is_started || genn->session.is_spent) {
    error_set(&failure, ERROR_ARGUMENT, NOWHERE, "the model has been started already");
    return report(failure, error);
  }
  genn->recorded_steps = recorded_steps;
  genn->kept_steps = MAX(recorded_steps, longest_flight(genn->model));
  genn->is_started = genn_open(genn, &failure) && regions_allocate(genn, &failure) &&
                     genn_load_tasks(genn, &failure) && wiring_start(genn, &failure) &&
                     genn_launch(genn, STAGE_VARIABLES, 0, &failure) && genn_wait(genn, &failure);
  genn->session.is_spent = !genn->is_started;
  return report(failure, error);
}
