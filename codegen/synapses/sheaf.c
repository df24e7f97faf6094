#include "codegen/synapses/sheaf.h"

#include "codegen/synapses/learner.h"

#include <math.h>

typedef struct {
  const Strand *strand;
  void (*visit)(const Synapse *, void *);
  void *user;
} Filter;

static void visit_if_taken(const Synapse *synapse, void *user) {
  const Filter *filter = user;
  if (synapse->source_position - synapse->first_source - filter->strand->first <
      filter->strand->sources)
    filter->visit(synapse, filter->user);
}

void strand_visit(const Plan *plan, const Strand *strand, void (*visit)(const Synapse *, void *),
                  void *user) {
  synapses_visit(plan, plan->graph->projections.items[strand->projection], visit_if_taken,
                 &(Filter){strand, visit, user});
}

double bundle_rows(const Plan *plan, const Bundle *bundle) {
  return (double)bundle->sources * bundle->delays * plan->program->launch.parts;
}

/* Adds `bytes` to a size, and returns where they begin. */
static uint64_t append(double *size, double bytes) {
  const double first = *size;
  *size += ceil(bytes / 8) * 8;
  return (uint64_t)first;
}

static void lay_out(const Plan *plan, Sheaf *sheaf) {
  Bundle *bundle = &sheaf->bundle;
  const uint32_t delays = sheaf->most_delay - bundle->least_delay + 1;
  bundle->fields = sheaf->learner ? learner_size(sheaf->learner) : 0;
  const size_t learned = bundle->fields * program_real_size(plan->program);
  bundle->delays = sheaf->learner ? delays : 1;
  bundle->is_short = (uint64_t)delays / bundle->delays * plan->most_inputs <= UINT16_MAX + 1;
  /* A lesson is read in whole vectors. */
  const double capacity = sheaf->count + (sheaf->learner ? plan->target.vector_width : 0);
  bundle->capacity = (uint32_t)MIN(capacity, UINT32_MAX);
  sheaf->size = 0;
  append(&sheaf->size, (bundle_rows(plan, bundle) + 1) * sizeof(uint32_t));
  bundle->targets = append(&sheaf->size, capacity * (bundle->is_short ? 2 : 4));
  bundle->weights =
      append(&sheaf->size, capacity * bundle->has_weights * (double)plan_sum_size(plan));
  bundle->learned = append(&sheaf->size, capacity * (double)learned);
}

/* Widens a sheaf for `count` more synapses. */
static void admit(Sheaf *sheaf, double count, int64_t weight, Delays delays) {
  Bundle *bundle = &sheaf->bundle;
  if (sheaf->count == 0)
    bundle->weight = weight;
  bundle->has_weights |= weight != bundle->weight;
  bundle->least_delay = MIN(bundle->least_delay, delays.least);
  sheaf->most_delay = MAX(sheaf->most_delay, delays.most);
  sheaf->count += count;
}

/* Other ranks' synapses take no room, but still shape the sheaf: all must keep the same lessons. */
static void admit_listed(const Synapse *synapse, void *user) {
  Sheaf *sheaf = user;
  admit(sheaf, synapse_tile(synapse) || sheaf->count == 0, synapse_fixed_weight(synapse),
        (Delays){synapse->delay, synapse->delay});
}

Sheaf sheaf_for(const Plan *plan, const Strand *strand) {
  const Projection *projection = plan->graph->projections.items[strand->projection];
  const Rule *rule = projection->rule;
  Synapse synapse = synapse_of(plan, projection);
  Sheaf sheaf = {{.first_source = synapse.sources->base + synapse.first_source + strand->first,
                  .sources = strand->sources,
                  .least_delay = NONE},
                 plan_learner(plan, projection->target),
                 .is_drawn = rule != nullptr};
  if (rule && synapse_aim(plan, &synapse, 0)) {
    const Count count = strand->sources == rule->sources
                            ? rule->count
                            : rule_count(rule, strand->first, strand->sources);
    synapse.weight = synapse.table->is_weighted ? rule->weight.low : 1;
    sheaf.bundle.has_weights = synapse.table->is_weighted && rule->weight.low != rule->weight.high;
    const uint32_t own = range_size(own_targets(plan, projection));
    const double most =
        own == rule->targets
            ? count.most
            : MIN(count.most, MAX(rule_most_between(rule, strand->sources, own), 1));
    admit(&sheaf, most, sheaf.bundle.has_weights ? 0 : synapse_fixed_weight(&synapse),
          delays_of(plan, projection));
  }
  strand_visit(plan, strand, admit_listed, &sheaf);
  if (sheaf.count > 0)
    lay_out(plan, &sheaf);
  return sheaf;
}

Sheaf sheaves_joined(const Plan *plan, Sheaf sheaf, const Sheaf *other) {
  Bundle *a = &sheaf.bundle;
  const Bundle *b = &other->bundle;
  const uint32_t end = MAX(a->first_source + a->sources, b->first_source + b->sources);
  a->first_source = MIN(a->first_source, b->first_source);
  a->sources = end - a->first_source;
  a->has_weights |= b->has_weights;
  admit(&sheaf, other->count, b->weight, (Delays){b->least_delay, other->most_delay});
  lay_out(plan, &sheaf);
  return sheaf;
}
