#include "codegen/plan/synapse.h"

#include "codegen/plan/jobs.h"

unsigned population_at(const Kind *kind, uint32_t cell) {
  unsigned low = 0, high = kind->populations.count;
  while (high - low > 1) {
    const unsigned middle = (low + high) / 2;
    *(kind->first_cell[middle] <= cell ? &low : &high) = middle;
  }
  return low;
}

Synapse synapse_of(const Plan *plan, const Projection *projection) {
  const Group *target = projection->target;
  const Seat first_source = plan_seat(plan, projection->source, 0);
  const Seat first_cell = plan_seat(plan, target->host ? target->host : target, 0);
  Synapse synapse = {projection, plan_table(plan, first_source),
                     .first_source = first_source.position, .first_cell = first_cell.position};
  const Tape *tape = synapse.source_table->kind->tape;
  synapse.sources = tape_array(tape, ARRAY_SOURCES, synapse.source_table, projection->source_port);
  synapse.can_burst =
      tape_effect(tape, EFFECT_EMIT, synapse.source_table, projection->source_port)->value != NULL;
  synapse.population = population_at(plan_table(plan, first_cell)->kind, first_cell.position);
  return synapse;
}

bool synapse_aim(const Plan *plan, Synapse *synapse, uint32_t element) {
  const Group *target = synapse->projection->target;
  const Seat seat = plan_seat(plan, target, element);
  if (synapse->table != plan_table(plan, seat)) {
    synapse->table = plan_table(plan, seat);
    synapse->table_number = seat.table;
    synapse->inputs = tape_array(synapse->table->kind->tape, ARRAY_INPUTS, synapse->table,
                                 synapse->projection->target_port);
  }
  synapse->position = seat.position;
  synapse->cell = synapse->first_cell + (target->host ? target->cells[element] : element);
  return synapse->inputs != NULL;
}

static void visit_projection(const Plan *plan, const Projection *projection,
                             void (*visit)(const Synapse *, void *), void *user) {
  const Recording *clock = &plan->graph->recording;
  const Group *target = projection->target;
  const unsigned weight = mechanism_weight(target->mechanism), extra = extra_delay(target);
  Synapse synapse = synapse_of(plan, projection);
  for (uint32_t i = 0; i < projection->count; i++) {
    const uint32_t element = projection->targets ? projection->targets[i] : i;
    const double delay = projection->delays ? delay_steps(projection->delays[i], clock->dt) : 0;
    if (!synapse_aim(plan, &synapse, element) || delay > clock->steps)
      continue;
    synapse.source_position = synapse.first_source + projection->sources[i];
    synapse.weight = synapse.table->is_weighted ? group_parameter(target, weight, element) : 1;
    synapse.delay = MAX((uint32_t)delay + extra, 1);
    visit(&synapse, user);
  }
}

void synapses_visit(const Plan *plan, void (*visit)(const Synapse *, void *), void *user) {
  FOR_EACH (const Projection, projection, plan->graph->projections)
    if (projection->count > 0)
      visit_projection(plan, projection, visit, user);
}
