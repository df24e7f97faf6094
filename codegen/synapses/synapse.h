/* One connection, as the plan sees it. */
#pragma once

#include "codegen/emit/tape.h"
#include "codegen/plan/plan.h"

typedef struct {
  const Projection *projection;
  const Table *source_table;
  Table *table;
  unsigned table_number;
  uint32_t first_source, first_cell; /* where the two populations begin in their kinds */
  uint32_t source_position, position;
  uint32_t cell;       /* the target's, within its kind */
  unsigned population; /* likewise */
  uint32_t connection; /* within the projection */
  const Array *sources, *inputs;
  bool can_burst; /* its source can fire more than once in a step */
  double weight;  /* what its events count for */
  uint32_t delay; /* from the step that sends an event to the one that begins with it */
} Synapse;

/* What all connections of a projection have in common. */
Synapse synapse_of(const Plan *plan, const Projection *projection);

/* Sets where it ends. False if events on that element have no effect. */
bool synapse_aim(const Plan *plan, Synapse *synapse, uint32_t element);

/* Visits, always in the same order, the listed connections that have an effect within the run. */
void synapses_visit(const Plan *plan, const Projection *projection,
                    void (*visit)(const Synapse *, void *), void *user);

/* The cells of this rank among the targets of a rule. */
Range own_targets(const Plan *plan, const Projection *projection);

/* Where its events go: to an owner, and there to an input. The tile is nullptr on another rank. */
const Tile *synapse_tile(const Synapse *synapse);
uint32_t synapse_input(const Synapse *synapse);

/* In the units of its input. */
int64_t synapse_fixed_weight(const Synapse *synapse);

typedef struct {
  uint32_t least, most;
} Delays;

/* The range of a projection's delays, as a Synapse has them. */
Delays delays_of(const Plan *plan, const Projection *projection);

/* Where the first field of a position is among the reals. The others follow a row apart. */
size_t fields_at(const Kind *kind, const Section *section, uint32_t position);

/* The population of a cell, by its place within a kind. Padding belongs to the last. */
unsigned population_at(const Kind *kind, uint32_t cell);

/* A block's entry in ARRAY_BLOCKS. */
static inline uint32_t *block_words(const Plan *plan, const Kind *kind, uint32_t block) {
  return (uint32_t *)plan->program->buffers[BUFFER_WORDS].data +
         ((const Array *)kind->tape->arrays.items[0])->base +
         (size_t)block * (1 + kind->tape->columns.count);
}

/* Where the peer of `reader` publishes what `reader` has as `variable`. */
uint32_t published_at(const Plan *plan, Member reader, unsigned variable);
