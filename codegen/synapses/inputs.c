/* Finds the range of delays, and a fixed-point scale for the inputs that rules out overflow. */

#include "codegen/synapses/synapse.h"

#include <math.h>

/* An event carries its count in the bits above its source. */
enum { LEAST_COUNT_SHIFT = 24, MOST_BURST = 1 << (32 - LEAST_COUNT_SHIFT) };
/* 32-bit sums must resolve the least weight this finely; only single precision is content with it.
 */
static const double coarsest_resolution = 0x1p-14;

static const double learning_cost = 12; /* in synapses that do not learn */

typedef struct {
  double **loads; /* by table and position: the most that can arrive in one step */
  uint32_t shortest, longest;
  double count, load;
  uint32_t longest_learned;
  double largest_learned; /* of the weights that learners start with, and 1 */
} Survey;

static void add_load(Survey *survey, const Synapse *synapse, double count) {
  const double load = synapse->table->learner ? learning_cost * count : count;
  synapse->table->kind->loads[synapse->population] += load;
  survey->load += load;
  survey->count += count;
}

/* Notes `count` synapses with the weight and delay of `synapse`. */
static Weights *note(Survey *survey, const Synapse *synapse, double count) {
  Weights *weights = &synapse->table->weights[synapse->population];
  if (weights->count == 0)
    weights->first = synapse->weight;
  weights->differ |= synapse->weight != weights->first;
  if (count > 0 && synapse->weight != 0 &&
      (weights->least == 0 || fabs(synapse->weight) < weights->least))
    weights->least = fabs(synapse->weight);
  weights->count += count;
  survey->shortest = MIN(survey->shortest, synapse->delay);
  survey->longest = MAX(survey->longest, synapse->delay);
  add_load(survey, synapse, count);
  return weights;
}

static void note_learners(Survey *survey, const Synapse *synapse, double count) {
  add_load(survey, synapse, count);
  survey->largest_learned = MAX(survey->largest_learned, fabs(synapse->weight));
  survey->longest_learned = MAX(survey->longest_learned, synapse->delay);
}

static void survey_synapse(const Synapse *synapse, void *user) {
  Survey *survey = user;
  if (synapse->table->learner) {
    note_learners(survey, synapse, 1);
    return;
  }
  Weights *weights = note(survey, synapse, 1);
  double *load = &survey->loads[synapse->table_number][synapse->position];
  *load += fabs(synapse->weight) * (synapse->can_burst ? MOST_BURST : 1);
  weights->bound = MAX(weights->bound, *load);
}

/* A rule counts as its synapses at the median, and one at each extreme. */
static void survey_rule(Plan *plan, const Projection *projection, Survey *survey) {

  const Rule *rule = projection->rule;
  const double weights[] = {distribution_quantile(&rule->weight, 0.5), least_drawn(&rule->weight),
                            most_drawn(&rule->weight)};
  const Delays delays = delays_of(plan, projection);
  Synapse synapse = synapse_of(plan, projection);
  if (!synapse_aim(plan, &synapse, 0))
    return;
  if (synapse.table->learner) {
    synapse.weight = MAX(fabs(weights[1]), fabs(weights[2]));
    synapse.delay = delays.most;
    note_learners(survey, &synapse, rule->count.most);
    return;
  }
  Weights *noted = nullptr;
  double largest = 0;
  for (size_t i = 0; i < G_N_ELEMENTS(weights); i++) {

    synapse.weight = synapse.table->is_weighted ? weights[i] : 1;
    synapse.delay = i == 0 ? delays.least : delays.most;
    noted = note(survey, &synapse, i == 0 ? rule->count.most : 0);
    largest = MAX(largest, fabs(synapse.weight));
  }
  noted->rule_bound += largest * rule_most_in_degree(rule) * (synapse.can_burst ? MOST_BURST : 1);
}

/* Equal weights are counted, which is exact. A little room is spare for rounding each weight. */
static double scale_for(const Weights *weights, int bits) {
  if (!weights->differ)
    return weights->first;
  return ldexp(1, ilogb((weights->bound + weights->rule_bound) * 1.01) + 1 - (bits - 1));
}

static bool fits_32_bits(const Plan *plan, const Weights *weights) {
  if (!weights->differ)
    return weights->bound + weights->rule_bound <= fabs(weights->first) * INT32_MAX;
  return plan->target.single_precision &&
         scale_for(weights, 32) <= coarsest_resolution * weights->least;
}

static void choose_scales(Plan *plan, const Survey *survey) {
  /* A learner's weight has no proven bound, so the kernel checks it against this much growth. */
  enum { GROWTH_BITS = 13 };
  const double learning_unit =
      ldexp(1, ilogb(survey->largest_learned) + GROWTH_BITS - LEARNED_BITS);
  plan->program->launch.learning_unit = (float)learning_unit;
  plan->has_wide_inputs = plan->learners.count > 0;
  FOR_EACH (const Table, table, plan->tables)
    for (unsigned i = 0; i < table->kind->populations.count; i++)
      plan->has_wide_inputs |= !fits_32_bits(plan, &table->weights[i]);
  FOR_EACH (Table, table, plan->tables)
    for (unsigned i = 0; i < table->kind->populations.count; i++)
      table->scales[i] = table->learner
                             ? learning_unit
                             : scale_for(&table->weights[i], plan->has_wide_inputs ? 64 : 32);
}

/* Events that are on their way keep the weights that they were sent with. */
static void allow_for_former(Weights *weights, const Weights *former) {
  if (!weights->differ && !former->differ && weights->first == former->first)
    return;
  weights->differ = true;
  weights->bound += former->bound + former->rule_bound;
  if (weights->least == 0 || (former->least > 0 && former->least < weights->least))
    weights->least = former->least;
}

bool plan_inputs(Plan *plan, GError **error) {
  g_autoptr(Arena) arena = arena_new();
  Survey survey = {ARENA_NEW(arena, double *, plan->tables.count), .shortest = UINT32_MAX,
                   .longest = 1, .largest_learned = 1};
  FOR_EACH (Table, table, plan->tables) {
    table->weights = ARENA_NEW(plan->arena, Weights, table->kind->populations.count);
    survey.loads[table_index] =
        arena_own(arena, try_alloc(table->size, sizeof(double), "synapses", error), g_free);
    if (!survey.loads[table_index])
      return false;
  }
  FOR_EACH (const Projection, projection, plan->graph->projections) {
    if (projection->rule)
      survey_rule(plan, projection, &survey);
    synapses_visit(plan, projection, survey_synapse, &survey);
  }
  FOR_EACH (Table, table, plan->tables) {
    const Table *former = plan->former ? plan->former->tables.items[table_index] : nullptr;
    for (unsigned i = 0; former && i < table->kind->populations.count; i++)
      allow_for_former(&table->weights[i], &former->weights[i]);
  }
  choose_scales(plan, &survey);
  plan->load = survey.load;
  plan->synapse_count = survey.count;
  Launch *launch = &plan->program->launch;
  launch->slots = survey.longest;
  launch->window = plan->has_peers || plan->learners.count > 0 || plan->graph->is_lockstep ? 1
                   : plan->has_events ? MIN(survey.shortest, survey.longest)
                                      : NONE;
  launch->count_shift = LEAST_COUNT_SHIFT;
  launch->turns = (survey.longest_learned + 2) / 2 * 2; /* even, and over the delay */
  return true;
}
