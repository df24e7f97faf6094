#include "lib/runtime/rewire.h"

#include <math.h>

typedef struct {
  const Exchange *exchange;
  uint32_t degree;
  uint32_t *fan_out; /* by source block */
  double *ranks;     /* the same, for the target block at hand */
  double *silent;    /* the same, but -INFINITY for a block that cannot be taken */
  uint32_t *bracket, leaves;
} Rewirer;

/* The place among `partners` of the one that ranks lowest, or NONE. */
static uint32_t worst_active(const Rewirer *rewirer, const uint32_t *partners) {
  uint32_t worst = NONE;
  double least = 0;
  for (uint32_t i = 0; i < rewirer->degree && partners[i] != NONE; i++) {
    if (i == 0 || rewirer->ranks[partners[i]] < least)
      least = rewirer->ranks[partners[worst = i]];
  }
  return worst;
}

/* The silent blocks meet in a knock-out: node i has the winner of 2i and 2i + 1, and the leaves
 * follow `leaves` nodes. A tie goes to the first block. */
static void play(const Rewirer *rewirer, uint32_t node) {
  const uint32_t *rivals = rewirer->bracket + 2 * (size_t)node;
  rewirer->bracket[node] = rivals[rewirer->silent[rivals[1]] > rewirer->silent[rivals[0]]];
}

static void knock_out(const Rewirer *rewirer, uint32_t block) {
  rewirer->silent[block] = -INFINITY;
  for (uint32_t node = (rewirer->leaves + block) / 2; node > 0; node /= 2)
    play(rewirer, node);
}

static void open_bracket(const Rewirer *rewirer, uint32_t target, const uint32_t *partners) {
  for (uint32_t block = 0; block < rewirer->leaves; block++) {
    rewirer->silent[block] = block < rewirer->exchange->sources ? rewirer->ranks[block] : -INFINITY;
    rewirer->bracket[rewirer->leaves + block] = block;
  }
  for (uint32_t i = 0; i < rewirer->degree && partners[i] != NONE; i++)
    rewirer->silent[partners[i]] = -INFINITY;
  if (rewirer->exchange->skips_self)
    rewirer->silent[target] = -INFINITY;
  for (uint32_t node = rewirer->leaves; node-- > 1;)
    play(rewirer, node);
}

static void rewire_target(const Rewirer *rewirer, uint32_t target, uint32_t *partners) {
  const Exchange *exchange = rewirer->exchange;
  open_bracket(rewirer, target, partners);
  for (uint32_t swap = 0; swap < exchange->swaps; swap++) {
    const uint32_t worst = worst_active(rewirer, partners), best = rewirer->bracket[1];
    if (worst == NONE)
      return;
    const double least = rewirer->ranks[partners[worst]];
    if (!(rewirer->silent[best] > MAX(least, exchange->ratio * least)))
      return;
    rewirer->fan_out[partners[worst]]--;
    rewirer->fan_out[best]++;
    knock_out(rewirer, best);
    partners[worst] = best;
  }
}

bool rewire(Heap *heap, const Supply *supply, unsigned first_region, GError **error) {
  const Exchange *exchange = &supply->exchange;
  const size_t sources = exchange->sources, degree = supply->conduit.degree;
  const size_t words = (supply->bytes[REGION_RANKS] + 7) / sizeof(uint64_t);
  g_autofree void *scores = try_alloc(words, sizeof(uint64_t), "rewiring", error);
  g_autofree uint32_t *partners = try_alloc(supply->bytes[REGION_PARTNERS], 1, "rewiring", error);
  g_autofree uint32_t *fan_out = try_alloc(sources, sizeof *fan_out, "rewiring", error);
  g_autofree double *ranks = try_alloc(sources, sizeof *ranks, "rewiring", error);
  const size_t leaves = (size_t)1 << g_bit_storage(sources);
  g_autofree double *silent = try_alloc(leaves, sizeof *silent, "rewiring", error);
  g_autofree uint32_t *bracket = try_alloc(2 * leaves, sizeof *bracket, "rewiring", error);
  const Contents lists = {partners, supply->bytes[REGION_PARTNERS]};
  if (!scores || !partners || !fan_out || !ranks || !silent || !bracket ||
      !heap_move(heap, first_region + REGION_RANKS, (Contents){scores, supply->bytes[REGION_RANKS]},
                 false, error) ||
      !ranks_add(heap->ranks, scores, words, true, error) ||
      !heap_move(heap, first_region + REGION_PARTNERS, lists, false, error))
    return false;
  for (size_t i = 0; i < degree * exchange->targets; i++)
    if (partners[i] != NONE)
      fan_out[partners[i]]++;
  Rewirer rewirer = {exchange, (uint32_t)degree, fan_out, ranks, silent, bracket, (uint32_t)leaves};
  for (uint32_t target = 0; target < exchange->targets; target++) {
    for (size_t i = 0; i < sources; i++)
      ranks[i] = number_at(scores, target * sources + i, heap->target.single_precision, false) /
                 exchange->divisors[fan_out[i]];
    rewire_target(&rewirer, target, partners + target * degree);
  }
  return heap_move(heap, first_region + REGION_PARTNERS, lists, true, error);
}
