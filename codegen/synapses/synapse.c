#include "codegen/synapses/synapse.h"

#include "codegen/synapses/jobs.h"

#include <math.h>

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
  const Seat first_cell = plan_seat(plan, group_population(target), 0);
  Synapse synapse = {projection, plan_table(plan, first_source),
                     .first_source = first_source.position, .first_cell = first_cell.position};
  const Tape *tape = synapse.source_table->kind->tape;
  synapse.sources = tape_array(tape, ARRAY_SOURCES, synapse.source_table, projection->source_port);
  synapse.can_burst =
      tape_effect(tape, EFFECT_EMIT, synapse.source_table, projection->source_port)->value !=
      nullptr;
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
  const Group *population = group_population(target);
  const uint32_t cell = target->host ? target->cells[element] : element;
  synapse->cell =
      population->cable ? plan_seat(plan, population, cell).position : synapse->first_cell + cell;
  return synapse->inputs != nullptr;
}

static uint32_t most_steps(const Plan *plan) {
  const Recording *recording = &plan->graph->recording;
  return recording->is_open || recording->is_continued ? INT32_MAX : recording->steps;
}

/* A delay that outlasts the run is cut to one that just does. */
static uint32_t delay_of(const Plan *plan, double seconds, unsigned extra) {
  const double steps = delay_steps(seconds, plan->graph->recording.dt);
  return MAX((uint32_t)MIN(steps, most_steps(plan) + 1.0) + extra, 1);
}

void synapses_visit(const Plan *plan, const Projection *projection,
                    void (*visit)(const Synapse *, void *), void *user) {
  if (projection->count == 0)
    return;
  const unsigned extra = extra_delay(projection->target);
  Synapse synapse = synapse_of(plan, projection);
  for (uint32_t i = 0; i < projection->count; i++) {
    synapse.delay = delay_of(plan, projection->delays ? projection->delays[i] : 0, extra);
    if (!synapse_aim(plan, &synapse, projection_element(projection, i)) ||
        (synapse.delay > most_steps(plan) + 1 && !synapse.table->learner))
      continue;
    synapse.connection = i;
    synapse.source_position = synapse.first_source + projection->sources[i];
    synapse.weight = synapse.table->is_weighted ? projection_weight(projection, i) : 1;
    visit(&synapse, user);
  }
}

Range own_targets(const Plan *plan, const Projection *projection) {
  const Rule *rule = projection->rule;
  const uint32_t per_cell = rule->sites ? rule->sites->per_cell : 1;
  if (plan->target.ranks <= 1)
    return (Range){0, rule->targets};
  Range own = {};
  for (uint32_t cell = 0; cell < rule->targets; cell++)
    if (plan_owns(plan, projection->target, cell * per_cell))
      range_include(&own, cell);
  return own;
}

const Tile *synapse_tile(const Synapse *synapse) {
  return kind_tile(synapse->table->kind, synapse->cell);
}

uint32_t synapse_input(const Synapse *synapse) {
  const Tile *tile = synapse_tile(synapse);
  const unsigned lanes = tile->kind->lanes;
  const uint32_t row = synapse->position / lanes - synapse->table->first_row[tile->first_block];
  return tile->inputs[synapse->inputs->number] + row / tile->stride * lanes +
         synapse->position % lanes;
}

int64_t synapse_fixed_weight(const Synapse *synapse) {
  const double scale = synapse->table->scales[synapse->population];
  return scale == 0 ? 0 : (int64_t)floor(synapse->weight / scale + 0.5);
}

Delays delays_of(const Plan *plan, const Projection *projection) {
  const Rule *rule = projection->rule;
  double least = rule ? least_drawn(&rule->delay) : projection->delays ? INFINITY : 0;
  double most = rule ? most_drawn(&rule->delay) : 0;
  for (uint32_t i = 0; projection->delays && i < projection->count; i++) {
    least = MIN(least, projection->delays[i]);
    most = MAX(most, projection->delays[i]);
  }
  const unsigned extra = extra_delay(projection->target);
  return (Delays){delay_of(plan, MIN(least, most), extra), delay_of(plan, most, extra)};
}

size_t fields_at(const Kind *kind, const Section *section, uint32_t position) {
  return tape_array(kind->tape, ARRAY_FIELDS, section->scope->table, 0)->base +
         position / kind->lanes * kind->lanes * section_fields(section) + position % kind->lanes;
}
