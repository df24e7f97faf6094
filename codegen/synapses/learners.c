/* Picks the synapses that are updated only at events. */
#include "codegen/synapses/learner.h"
#include "codegen/synapses/merge.h"
#include "codegen/synapses/synapse.h"

/* Each learner is code of its own, and each step of delay a mailbox for every owner. */
enum { MOST_LEARNERS = 8, LONGEST_DELAY = 4096 };
/* Fewer listed synapses than this, in all or on each cell, are as fast with a step each. */
enum { LEAST_LISTED = 1024, LEAST_ON_A_CELL = 4 };
/* Each distinct delay has rows, which are looked up even if they are empty. */
enum { MOST_ROWS_FOR_A_SYNAPSE = 64 };

static bool pays_to_learn(const Plan *plan, const Projection *projection) {
  const Group *group = projection->target;
  const double count = projection->rule ? projection->rule->count.mean : projection->count;
  const Delays delays = delays_of(plan, projection);
  const double more_rows = (double)(delays.most - delays.least) * projection->source->count *
                           plan->target.learning_parts;
  return (group->is_pooled ||
          count >= MAX(LEAST_LISTED, (double)LEAST_ON_A_CELL * group->host->count)) &&
         delays.most <= LONGEST_DELAY && more_rows <= MOST_ROWS_FOR_A_SYNAPSE * count;
}

static const Learner *learner_for(Plan *plan, const Projection *projection) {
  const Group *group = projection->target;
  FOR_EACH (const Learner, learner, plan->learners)
    if (g_str_equal(binding_of(plan->arena, group), binding_of(plan->arena, learner->group)) &&
        learner->in_port == projection->target_port && same_parameters(group, learner->group))
      return learner;
  const Learner *learner = plan->learners.count < MOST_LEARNERS
                               ? learner_new(plan, group, projection->target_port)
                               : nullptr;
  if (learner)
    list_add(plan->arena, &plan->learners, learner);
  return learner;
}

/* The groups that must keep a step for each synapse: they are recorded, or some of their
 * connections would not gain. */
static GHashTable *find_barred(Plan *plan) {
  const Graph *graph = plan->graph;
  GHashTable *barred = arena_map(plan->arena);
  FOR_EACH (const Trace, trace, graph->recording.traces)
    g_hash_table_add(barred, (void *)trace->group);
  FOR_EACH (const TrainSet, set, graph->recording.train_sets)
    g_hash_table_add(barred, (void *)set->group);
  FOR_EACH (const Projection, projection, graph->projections) {
    const Group *group = projection->target;
    if (!group->host || (group->host->cable && group->hears_cell) || !can_be_pooled(plan, group) ||
        merging_of(plan, group) != MERGE_NEVER || !pays_to_learn(plan, projection))
      g_hash_table_add(barred, (void *)group);
  }
  return barred;
}

void plan_learners(Plan *plan) {
  plan->learner_of = arena_map(plan->arena);
  GHashTable *barred = find_barred(plan);
  FOR_EACH (const Projection, projection, plan->graph->projections) {
    const Group *group = projection->target;
    const Learner *learner =
        g_hash_table_add(barred, (void *)group) ? learner_for(plan, projection) : nullptr;
    if (learner)
      g_hash_table_insert(plan->learner_of, (void *)group, (void *)learner);
    if (learner && group->hears_cell)
      plan->usages[group->host->mechanism->id].is_heard[group->cell_port] = true;
  }
}
