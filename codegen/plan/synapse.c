#include "codegen/plan/synapse.h"

#include <math.h>

unsigned population_at(const Kind *kind, uint32_t cell) {
  unsigned low = 0, high = kind->populations.count;
  while (high - low > 1) {
    const unsigned middle = (low + high) / 2;
    *(kind->first_cell[middle] <= cell ? &low : &high) = middle;
  }
  return low;
}

static void visit_projection(const Plan *plan, const Projection *projection,
                             void (*visit)(const Synapse *, void *), void *user) {
  const Recording *clock = &plan->graph->recording;
  const Group *target = projection->target, *cells = target->host ? target->host : target;
  const unsigned weight = weight_variable(target->mechanism);
  const Seat first_source = plan_seat(plan, projection->source, 0);
  const Seat first_cell = plan_seat(plan, cells, 0);
  Synapse synapse = {projection, .source_table = plan_table(plan, first_source)};
  const Tape *tape = synapse.source_table->kind->tape;
  synapse.sources = tape_array(tape, ARRAY_SOURCES, synapse.source_table, projection->source_port);
  synapse.can_burst =
      tape_effect(tape, EFFECT_EMIT, synapse.source_table, projection->source_port)->value != NULL;
  synapse.population = population_at(plan_table(plan, first_cell)->kind, first_cell.position);
  for (uint32_t i = 0; i < projection->count; i++) {
    const uint32_t element = projection->targets ? projection->targets[i] : i;
    const Seat seat = plan_seat(plan, target, element);
    if (synapse.table != plan_table(plan, seat)) {
      synapse.table = plan_table(plan, seat);
      synapse.inputs = tape_array(synapse.table->kind->tape, ARRAY_INPUTS, synapse.table,
                                  projection->target_port);
    }
    /* Half a step rounds up, whichever side of it the quotient falls on. */
    const double delay =
        projection->delays ? floor(projection->delays[i] / clock->dt + 0.500001) : 0;
    if (!synapse.inputs || delay > clock->steps)
      continue;
    synapse.index = i;
    synapse.source_position = first_source.position + projection->sources[i];
    synapse.position = seat.position;
    synapse.cell = first_cell.position + (target->host ? target->cells[element] : element);
    synapse.weight = synapse.table->is_weighted ? group_parameter(target, weight, element) : 1;
    synapse.delay = (uint32_t)delay + 1;
    visit(&synapse, user);
  }
}

void synapses_visit(const Plan *plan, void (*visit)(const Synapse *, void *), void *user) {
  FOR_EACH (const Projection, projection, plan->graph->projections)
    if (projection->count > 0)
      visit_projection(plan, projection, visit, user);
}
