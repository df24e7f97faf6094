/* Finds the range of delays, and a fixed-point scale for the inputs that rules out overflow. */
#include "codegen/plan/synapse.h"

#include <math.h>

/* An event carries its count in the bits above its source. */
enum { LEAST_COUNT_SHIFT = 24, MOST_BURST = 1 << (32 - LEAST_COUNT_SHIFT) };
/* 32-bit sums must resolve the mean weight this finely; only single precision is content with it.
 */
static const double coarsest_resolution = 0x1p-16;

/* The weights onto one table in one population. */
typedef struct {
  double first, total, bound;
  uint64_t count;
  bool differ;
} Weights;

typedef struct {
  Weights **weights; /* by table and population */
  double **loads;    /* by table and position: the most that can arrive in one step */
  GHashTable *table_numbers;
  const Table *table;
  unsigned number;
  uint32_t shortest, longest;
  uint64_t count;
} Survey;

static void survey_synapse(const Synapse *synapse, void *user) {
  Survey *survey = user;
  if (survey->table != synapse->table)
    survey->number = GPOINTER_TO_UINT(
        g_hash_table_lookup(survey->table_numbers, survey->table = synapse->table));
  Weights *weights = &survey->weights[survey->number][synapse->population];
  double *load = &survey->loads[survey->number][synapse->position];
  if (weights->count++ == 0)
    weights->first = synapse->weight;
  weights->differ |= synapse->weight != weights->first;
  weights->total += fabs(synapse->weight);
  *load += fabs(synapse->weight) * (synapse->can_burst ? MOST_BURST : 1);
  weights->bound = MAX(weights->bound, *load);
  survey->shortest = MIN(survey->shortest, synapse->delay);
  survey->longest = MAX(survey->longest, synapse->delay);
  survey->count++;
}

/* Equal weights are counted, which is exact. One bit is spare for rounding each weight. */
static double scale_for(const Weights *weights, int bits) {
  if (!weights->differ)
    return weights->first;
  return ldexp(1, ilogb(weights->bound) + 1 - (bits - 2));
}

static bool fits_32_bits(const Plan *plan, const Weights *weights) {
  if (!weights->differ)
    return weights->bound <= fabs(weights->first) * INT32_MAX;
  return plan->target.single_precision &&
         scale_for(weights, 32) <= coarsest_resolution * weights->total / (double)weights->count;
}

static void choose_scales(Plan *plan, const Survey *survey) {
  FOR_EACH (const Table, table, plan->tables) {
    for (unsigned i = 0; i < table->kind->populations.count; i++) {
      plan->has_weights |= survey->weights[table_index][i].differ;
      plan->has_wide_inputs |= !fits_32_bits(plan, &survey->weights[table_index][i]);
    }
  }
  FOR_EACH (Table, table, plan->tables)
    for (unsigned i = 0; i < table->kind->populations.count; i++)
      table->scales[i] =
          scale_for(&survey->weights[table_index][i], plan->has_wide_inputs ? 64 : 32);
}

bool plan_inputs(Plan *plan, GError **error) {
  g_autoptr(Arena) arena = arena_new();
  Survey survey = {ARENA_NEW(arena, Weights *, plan->tables.count),
                   ARENA_NEW(arena, double *, plan->tables.count), arena_map(arena),
                   .shortest = UINT32_MAX, .longest = 1};
  FOR_EACH (Table, table, plan->tables) {
    g_hash_table_insert(survey.table_numbers, table, GUINT_TO_POINTER(table_index));
    survey.weights[table_index] = ARENA_NEW(arena, Weights, table->kind->populations.count);
    survey.loads[table_index] =
        arena_own(arena, try_alloc(table->size, sizeof(double), "synapses", error), g_free);
    if (!survey.loads[table_index])
      return false;
  }
  synapses_visit(plan, survey_synapse, &survey);
  if (survey.count >= UINT32_MAX)
    return FAIL(error, ERROR_UNSUPPORTED, "the model has over %u listed synapses", UINT32_MAX - 1);
  choose_scales(plan, &survey);
  plan->synapse_count = (uint32_t)survey.count;
  Launch *launch = &plan->program->launch;
  launch->slots = survey.longest;
  launch->window = plan->has_peers    ? 1
                   : plan->has_events ? MIN(survey.shortest, survey.longest)
                                      : NONE;
  launch->count_shift = LEAST_COUNT_SHIFT;
  return true;
}
