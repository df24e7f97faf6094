/* Gathers the projections into bundles, each as narrow as its synapses allow. */
#include "codegen/synapses/sheaf.h"

#include <math.h>

/* Every event is held against every bundle, so projections share one where that costs little. */
enum { FEW_BUNDLES = 8 };
/* What time is worth in bytes. A row costs a trip to memory. A mask shares its rows with no other
 * projection, and its bits are slower than targets. */
static const double row_cost = 60, bundle_cost = 256 << 10, mask_row_factor = 2,
                    mask_bit_factor = 3;
/* The rest is for cells, inputs and recordings. */
static const double share_of_memory = 0.8;

typedef struct {
  Plan *plan;

  double largest; /* buffer */
  List sheaves;   /* Sheaf */
} Bundler;

static bool fits(const Bundler *bundler, const Sheaf *sheaf) {
  /* Indices are 32 bits, and a team reads a little beyond its row. */
  return sheaf->size <= bundler->largest && sheaf->count < 0xFFFF0000;
}

static double cost_of(const Bundler *bundler, const Sheaf *sheaf) {
  if (bundler->plan->target.tuning.narrow)
    return sheaf->size;
  const double rows = row_cost * bundle_rows(bundler->plan, &sheaf->bundle) + bundle_cost;
  return sheaf->bundle.form == BUNDLE_MASKS ? sheaf->size * mask_bit_factor + rows * mask_row_factor
                                            : sheaf->size + rows;
}

/* Turns the rows of a dense rule into a bit for each pair, if that is allowed and pays. */
static void try_mask(const Bundler *bundler, const Projection *projection, Sheaf *sheaf) {
  const Plan *plan = bundler->plan;
  const Rule *rule = projection->rule;
  if (!rule || rule->sites || rule->repeats || sheaf->learner || sheaf->bundle.has_weights ||
      plan->pushes || sheaf->most_delay > sheaf->bundle.least_delay ||
      bundler->sheaves.count >= 2 * FEW_BUNDLES)
    return;
  const Range own = own_targets(plan, projection);
  if (range_size(own) == 0 || sheaf->count * 32 < (double)sheaf->bundle.sources * range_size(own))
    return;
  uint32_t least = NONE, most = 0;
  Synapse synapse = synapse_of(plan, projection);
  for (uint32_t i = own.first; i < own.end && synapse_aim(plan, &synapse, i); i++) {
    least = MIN(least, synapse_input(&synapse));
    most = MAX(most, synapse_input(&synapse));
  }
  Sheaf masks = *sheaf;
  masks.bundle.form = BUNDLE_MASKS;
  masks.bundle.first_input = least / 32 * 32;
  masks.bundle.mask_size = (most / 32 + 1) * 32 - masks.bundle.first_input;
  masks.size = bundle_rows(plan, &masks.bundle) * masks.bundle.mask_size / 8;
  if (cost_of(bundler, &masks) < cost_of(bundler, sheaf))
    *sheaf = masks;
}

/* The sheaf that `added` costs least to join, or nullptr if it is better off alone. */
static Sheaf *partner_for(const Bundler *bundler, const Sheaf *added) {
  Sheaf *best = nullptr;
  double least = bundler->sheaves.count < FEW_BUNDLES ? cost_of(bundler, added) : INFINITY;
  FOR_EACH (Sheaf, sheaf, bundler->sheaves) {
    if (sheaf->bundle.form != BUNDLE_ROWS || added->bundle.form != BUNDLE_ROWS ||
        sheaf->learner != added->learner || sheaf->is_drawn != added->is_drawn)
      continue;
    const Sheaf both = sheaves_joined(bundler->plan, *sheaf, added);
    const double cost = cost_of(bundler, &both) - cost_of(bundler, sheaf);
    if (fits(bundler, &both) && cost <= least) {
      least = cost;
      best = sheaf;
    }
  }
  return best;
}

static void add_sheaf(Bundler *bundler, const Sheaf *added, const Strand *strand) {
  Arena *arena = bundler->plan->arena;
  Sheaf *sheaf = partner_for(bundler, added);
  if (sheaf)
    *sheaf = sheaves_joined(bundler->plan, *sheaf, added);
  else
    list_add(arena, &bundler->sheaves, sheaf = arena_copy(arena, added, sizeof *added));
  list_add(arena, &sheaf->strands, arena_copy(arena, strand, sizeof *strand));
}

/* A strand that is too large for one buffer is halved. */
static void store_strand(Bundler *bundler, Strand strand, Sheaf sheaf) {
  if (sheaf.count == 0)
    return;
  try_mask(bundler, bundler->plan->graph->projections.items[strand.projection], &sheaf);
  if (fits(bundler, &sheaf) || strand.sources == 1 || bundler->sheaves.count > MOST_STORES) {
    add_sheaf(bundler, &sheaf, &strand);
    return;
  }
  const uint32_t half = strand.sources / 2;
  const Strand halves[] = {{strand.projection, strand.first, half},
                           {strand.projection, strand.first + half, strand.sources - half}};
  for (int i = 0; i < 2; i++)
    store_strand(bundler, halves[i], sheaf_for(bundler->plan, &halves[i]));
}

typedef struct {
  Strand strand;
  Sheaf sheaf;
  double size; /* the least in which it can be stored */
} Whole;

static int compare_sources(const void *a, const void *b, [[maybe_unused]] void *user) {
  const uint32_t first = ((const Whole *)a)->sheaf.bundle.first_source,
                 second = ((const Whole *)b)->sheaf.bundle.first_source;
  return (first > second) - (first < second);
}

static Whole *largest_to_regenerate(const Plan *plan, Whole *wholes, unsigned count) {
  Whole *largest = nullptr;
  for (Whole *whole = wholes; whole < wholes + count; whole++) {
    const Projection *projection = plan->graph->projections.items[whole->strand.projection];
    if (projection->rule && rule_is_by_source(projection->rule) && !whole->sheaf.learner &&
        whole->size > (largest ? largest->size : 0))
      largest = whole;
  }
  return largest;
}

/* Gives up storing the largest rules that allow it, until the rest fit. */
static bool make_room(const Plan *plan, Whole *wholes, unsigned count, GError **error) {
  const Target *target = &plan->target;
  const double room = target->tuning.memory ? 1024.0 * target->tuning.memory
                                            : share_of_memory * (double)target->memory;
  double total = 0;
  for (unsigned i = 0; i < count; i++)
    total += wholes[i].size;
  for (Whole *largest; total > room && (largest = largest_to_regenerate(plan, wholes, count));) {
    total -= largest->size;
    largest->size = largest->sheaf.size = 0;
    largest->sheaf.bundle.form = BUNDLE_REGENERATED;
  }
  return total <= (double)target->memory ||
         fail_to_fit(total, "for its synapses", "has", target->memory, error);
}

static bool gather(Bundler *bundler, GError **error) {
  const Graph *graph = bundler->plan->graph;
  g_autofree Whole *wholes = g_new(Whole, graph->projections.count);
  unsigned count = 0;
  FOR_EACH (const Projection, projection, graph->projections) {
    const Strand strand = {projection_index, 0, projection->source->count};
    if (!projection->rule && projection->count == 0)
      continue;
    Sheaf sheaf = sheaf_for(bundler->plan, &strand), narrowest = sheaf;
    try_mask(bundler, projection, &narrowest);
    /* Rows are shared with other projections, so they do not count. */
    const double rows = narrowest.bundle.form == BUNDLE_ROWS ? (double)sheaf.bundle.targets : 0;
    wholes[count++] = (Whole){strand, sheaf, narrowest.size - rows};
  }
  g_qsort_with_data(wholes, (int)count, sizeof *wholes, compare_sources, nullptr);
  if (!make_room(bundler->plan, wholes, count, error))
    return false;
  for (unsigned i = 0; i < count; i++)
    if (wholes[i].sheaf.bundle.form != BUNDLE_REGENERATED)
      store_strand(bundler, wholes[i].strand, wholes[i].sheaf);
  for (unsigned i = 0; i < count; i++)
    if (wholes[i].sheaf.bundle.form == BUNDLE_REGENERATED)
      add_sheaf(bundler, &wholes[i].sheaf, &wholes[i].strand);
  return true;
}

static uint64_t number_sources(Plan *plan) {
  uint64_t count = 0;
  FOR_EACH (const Kind, kind, plan->kinds) {
    FOR_EACH (Array, array, kind->tape->arrays) {
      if (array->kind == ARRAY_SOURCES) {
        array->base = (uint32_t)count;
        count += array->table->size;
      }
    }
  }
  return count;
}

/* Lessons come first. */
static void list_bundles(Plan *plan, const List *sheaves) {
  for (int learns = 1; learns >= 0; learns--) {
    FOR_EACH (const Sheaf, sheaf, *sheaves) {
      if ((sheaf->learner != nullptr) != learns)
        continue;
      list_add(plan->arena, &plan->bundles, sheaf);
      plan->lessons += learns;
      plan->stores += sheaf->bundle.form != BUNDLE_REGENERATED;
    }
  }
}

bool plan_bundles(Plan *plan, GError **error) {
  Program *program = plan->program;
  const Target *target = &plan->target;
  Bundler bundler = {plan, .largest = target->tuning.largest_buffer
                                          ? 1024.0 * target->tuning.largest_buffer
                                          : (double)target->largest_buffer};

  uint64_t numbers = number_sources(plan);
  program->source_count = (uint32_t)numbers;
  if (!gather(&bundler, error))
    return false;
  list_bundles(plan, &bundler.sheaves);
  FOR_EACH (const Sheaf, sheaf, plan->bundles)
    numbers = MAX(numbers, (uint64_t)sheaf->bundle.sources * sheaf->bundle.delays);
  if (numbers >= 1 << 30)
    return FAIL(error, ERROR_UNSUPPORTED, "the model has too many cells for its longest delay");
  if (plan->stores > MOST_STORES)
    return FAIL(
        error, ERROR_MEMORY,
        "the model's %.0f synapses need over %d buffers of the %.0f bytes that the device allows",
        plan->synapse_count, MOST_STORES, bundler.largest);
  program->launch.count_shift = MAX(program->launch.count_shift, g_bit_storage(numbers));
  program->launch.bundles = plan->bundles.count;
  program->buffer_count = BUFFER_FIRST_STORE + plan->stores;
  return true;
}
