#include "lib/graph/graph.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
  const Rule *rule;
  GRand *random;
  uint32_t choices;   /* source blocks, less a target's own if that is left out */
  uint32_t *taken_by; /* by choice: the latest target that took it, plus one */
} Drawer;

static int compare_blocks(const void *a, const void *b) {
  const uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
  return (first > second) - (first < second);
}

void matrix_sort(uint32_t *partners, size_t count) {
  qsort(partners, count, sizeof *partners, compare_blocks);
}

/* Floyd's sampling without repeats. */
static uint32_t draw_by_degree(const Drawer *drawer, uint32_t target, uint32_t *drawn) {
  const uint32_t degree = (uint32_t)drawer->rule->amount;
  for (uint32_t i = 0; i < degree; i++) {
    const uint32_t last = drawer->choices - degree + i;
    const uint32_t choice = (uint32_t)(g_rand_double(drawer->random) * (last + 1.0));
    drawn[i] = drawer->taken_by[choice] == target + 1 ? last : choice;
    drawer->taken_by[drawn[i]] = target + 1;
  }
  matrix_sort(drawn, degree);
  return degree;
}

static uint32_t draw_by_probability(const Drawer *drawer, uint32_t *drawn) {
  const double per_choice = log1p(-drawer->rule->amount);
  uint32_t count = 0;
  double choice = -1;
  while (per_choice < 0 && (choice += 1 + floor(log1p(-g_rand_double(drawer->random)) /
                                                per_choice)) < drawer->choices)
    drawn[count++] = (uint32_t)choice;
  return count;
}

static uint32_t draw_partners(const Drawer *drawer, uint32_t target, uint32_t *drawn) {
  const Rule *rule = drawer->rule;
  drawn[0] = target;
  const uint32_t count = rule->kind == RULE_ONE_TO_ONE  ? 1
                         : rule->kind == RULE_IN_DEGREE ? draw_by_degree(drawer, target, drawn)
                                                        : draw_by_probability(drawer, drawn);
  for (uint32_t i = 0; rule->skips_self && i < count; i++)
    drawn[i] += drawn[i] >= target;
  return count;
}

bool matrix_draw(Arena *arena, Feed *feed, uint64_t seed, GError **error) {
  const Rule *rule = &feed->rule;
  const double most = rule_count(rule, 0, rule->sources).most + 1;
  if (most >= UINT32_MAX)
    return FAIL_UNSUPPORTED(error, feed->at, "over %u pairs of blocks are connected", UINT32_MAX);
  g_autoptr(GRand) random = graph_random(seed ^ (rule->stream + 1ULL) << 40);
  g_autofree uint32_t *taken_by = try_alloc(rule->sources, sizeof *taken_by, "synapses", error);
  uint32_t *starts = arena_own(
      arena, try_alloc(rule->targets + 1 + (size_t)most, sizeof *starts, "synapses", error),
      g_free);
  if (!taken_by || !starts)
    return false;
  uint32_t *partners = starts + rule->targets + 1;
  const Drawer drawer = {rule, random, rule->sources - rule->skips_self, taken_by};
  for (uint32_t target = 0; target < rule->targets; target++) {
    const uint32_t count = draw_partners(&drawer, target, partners + starts[target]);
    starts[target + 1] = starts[target] + count;
    feed->matrix.degree = MAX(feed->matrix.degree, count);
  }
  feed->matrix.starts = starts;
  feed->matrix.partners = partners;
  return true;
}

bool matrix_make_room(Arena *arena, Feed *feed, GError **error) {
  const double count = feed_synapse_count(feed);
  if (feed->matrix.listed)
    return true;
  if (count > INT32_MAX)
    return FAIL_UNSUPPORTED(error, feed->at, "over %d synapses cannot be listed", INT32_MAX);
  double *weights = arena_own(
      arena, try_alloc((size_t)count, sizeof(double) + 2 * sizeof(uint32_t), "weights", error),
      g_free);
  if (!weights)
    return false;
  const uint32_t *ends = (const uint32_t *)(weights + (size_t)count);
  const Projection listed = {
      feed->at, feed->source,         feed->target,       .count = (uint32_t)count,
      ends,     ends + (size_t)count, .weights = weights, feed->name};
  feed->matrix.listed = arena_copy(arena, &listed, sizeof listed);
  return true;
}

double feed_synapse_count(const Feed *feed) {
  const Matrix *matrix = &feed->matrix;
  const Rule *rule = &feed->rule;
  double each = feed->inputs;
  for (unsigned i = 0; i < feed->stencil.rows * feed->stencil.columns; i++)
    each += feed->stencil.weights[i] != 0;
  if (feed->kind != FEED_MATRIX)
    return each * feed->target->count;
  const double pairs = matrix->starts ? matrix->starts[rule->targets]
                                      : (double)(rule->sources - rule->skips_self) * rule->targets;
  return pairs * matrix->source_block * matrix->target_block;
}
