/* Finds where the recorded weights are. Those in lessons are placed as the lessons are filled. */
#include "codegen/synapses/sheaf.h"

Tap *taps_of(const Plan *plan, const Projection *projection) {
  Tap *taps = plan->program->buffers[BUFFER_TAPS].data;
  FOR_EACH (const WeightSet, set, plan->graph->recording.weight_sets) {
    if (set->projection == projection)
      return set->is_plastic ? taps : NULL;
    taps += weights_taken(set);
  }
  return NULL;
}

static bool tap_fields(const Plan *plan, const WeightSet *set, GError **error) {
  const Projection *projection = set->projection;
  Tap *taps = taps_of(plan, projection);
  for (uint32_t i = 0; i < weights_taken(set); i++) {
    const Seat seat = plan_seat(plan, projection->target, projection_element(projection, i));
    const Table *table = plan_table(plan, seat);
    const Section *section = tape_section(table->kind->tape, table);
    taps[i] = (Tap){NONE, NONE, 0};
    FOR_EACH (const Symbol, state, section->states)
      if (state->table == table && state->index == set->variable)
        taps[i].index = (uint32_t)fields_at(table->kind, section, seat.position) +
                        state_index * table->kind->lanes;
    if (taps[i].index == NONE)
      return FAIL_UNSUPPORTED(error, projection->at,
                              "cannot record the weights of '%s': nothing changes its 'w'",
                              set->name);
  }
  return true;
}

bool plan_taps(Plan *plan, GError **error) {
  const size_t count = plan->program->launch.taps;
  Contents *buffer = &plan->program->buffers[BUFFER_TAPS];
  *buffer =
      (Contents){try_alloc(count, sizeof(Tap), "recorded weights", error), count * sizeof(Tap)};
  FOR_EACH (const WeightSet, set, plan->graph->recording.weight_sets)
    if (!buffer->data ||
        (!plan_learner(plan, set->projection->target) && !tap_fields(plan, set, error)))
      return false;
  return buffer->data != NULL;
}
