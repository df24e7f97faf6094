/* Finds where the recorded weights are. Those in lessons are placed as the lessons are filled. */
#include "codegen/live/live.h"
#include "codegen/synapses/sheaf.h"

#include <string.h>

Tap *taps_of(const Plan *plan, const Projection *projection) {
  Tap *taps = plan->program->buffers[BUFFER_TAPS].data;
  FOR_EACH (const WeightSet, set, plan->graph->recording.weight_sets) {
    if (set->projection == projection)
      return set->is_plastic ? taps : nullptr;
    taps += weights_taken(set);
  }
  return nullptr;
}

static bool tap_fields(const Plan *plan, const WeightSet *set, GError **error) {
  const Projection *projection = set->projection;
  Tap *taps = taps_of(plan, projection);
  for (uint32_t i = 0; i < weights_taken(set); i++) {
    const Seat seat = plan_seat(plan, projection->target, projection_element(projection, i));
    const Table *table = plan_table(plan, seat);
    const int slot = live_slot(table, set->variable);
    if (slot < 0)
      return FAIL_UNSUPPORTED(error, projection->at,
                              "cannot record the weights of '%s': nothing changes its 'w'",
                              set->name);
    if (plan_owns(plan, projection->target, projection_element(projection, i)))
      taps[i].index = (uint32_t)live_field(table, seat.position, (unsigned)slot);
  }
  return true;
}

bool plan_taps(Plan *plan, GError **error) {
  const size_t count = plan->program->launch.taps;
  Contents *buffer = &plan->program->buffers[BUFFER_TAPS];
  *buffer =
      (Contents){try_alloc(count, sizeof(Tap), "recorded weights", error), count * sizeof(Tap)};
  if (!buffer->data)
    return false;
  memset(buffer->data, 0xFF, buffer->size);
  FOR_EACH (const WeightSet, set, plan->graph->recording.weight_sets)
    if (!plan_learner(plan, set->projection->target) && !tap_fields(plan, set, error))
      return false;
  return true;
}
