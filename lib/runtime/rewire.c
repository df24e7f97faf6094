#include "lib/runtime/rewire.h"

#include <string.h>

typedef struct {
  const Exchange *exchange;
  uint32_t degree;
  uint32_t *fan_out; /* by source block */
  double *ranks;     /* the same, for the target block at hand */
  bool *is_taken;
  uint32_t *rivals;
} Rewirer;

/* The place among `partners` of the one that ranks lowest, or NONE. */
static uint32_t worst_active(const Rewirer *rewirer, const uint32_t *partners) {
  uint32_t worst = NONE;
  for (uint32_t i = 0; i < rewirer->degree && partners[i] != NONE; i++)
    if (worst == NONE || rewirer->ranks[partners[i]] < rewirer->ranks[partners[worst]])
      worst = i;
  return worst;
}

/* What a silent block must rank above to replace an active one. */
static double bar_of(const Rewirer *rewirer, uint32_t active) {
  return MAX(rewirer->ranks[active], rewirer->exchange->ratio * rewirer->ranks[active]);
}

static int compare_rivals(const void *a, const void *b, void *ranks) {
  const uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
  const double *rank = ranks;
  return (rank[first] < rank[second]) - (rank[first] > rank[second]);
}

/* Lists the silent blocks that rank above `bar`, best first. */
static uint32_t find_rivals(const Rewirer *rewirer, double bar) {
  uint32_t count = 0;
  for (uint32_t block = 0; block < rewirer->exchange->sources; block++)
    if (!rewirer->is_taken[block] && rewirer->ranks[block] > bar)
      rewirer->rivals[count++] = block;
  g_qsort_with_data(rewirer->rivals, (int)count, sizeof(uint32_t), compare_rivals, rewirer->ranks);
  return count;
}

static void rewire_target(Rewirer *rewirer, uint32_t target, uint32_t *partners) {
  const Exchange *exchange = rewirer->exchange;
  memset(rewirer->is_taken, false, exchange->sources);
  for (uint32_t i = 0; i < rewirer->degree && partners[i] != NONE; i++)
    rewirer->is_taken[partners[i]] = true;
  if (exchange->skips_self)
    rewirer->is_taken[target] = true;
  uint32_t worst = worst_active(rewirer, partners);
  const uint32_t rivals =
      worst == NONE ? 0 : find_rivals(rewirer, bar_of(rewirer, partners[worst]));
  for (uint32_t swap = 0; swap < MIN(exchange->swaps, rivals); swap++) {
    const uint32_t best = rewirer->rivals[swap];
    if (!(rewirer->ranks[best] > bar_of(rewirer, partners[worst])))
      return;
    rewirer->fan_out[partners[worst]]--;
    rewirer->fan_out[best]++;
    partners[worst] = best;
    worst = worst_active(rewirer, partners);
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
  g_autofree bool *is_taken = try_alloc(sources, sizeof *is_taken, "rewiring", error);
  g_autofree uint32_t *rivals = try_alloc(sources, sizeof *rivals, "rewiring", error);
  const Contents lists = {partners, supply->bytes[REGION_PARTNERS]};
  if (!scores || !partners || !fan_out || !ranks || !is_taken || !rivals ||
      !heap_move(heap, first_region + REGION_RANKS, (Contents){scores, supply->bytes[REGION_RANKS]},
                 false, error) ||
      !ranks_add(heap->ranks, scores, words, true, error) ||
      !heap_move(heap, first_region + REGION_PARTNERS, lists, false, error))
    return false;
  for (size_t i = 0; i < degree * exchange->targets; i++)
    if (partners[i] != NONE)
      fan_out[partners[i]]++;
  Rewirer rewirer = {exchange, (uint32_t)degree, fan_out, ranks, is_taken, rivals};
  for (uint32_t target = 0; target < exchange->targets; target++) {
    for (size_t i = 0; i < sources; i++)
      ranks[i] = number_at(scores, target * sources + i, heap->target.single_precision, false) /
                 exchange->divisors[fan_out[i]];
    rewire_target(&rewirer, target, partners + target * degree);
  }
  return heap_move(heap, first_region + REGION_PARTNERS, lists, true, error);
}
