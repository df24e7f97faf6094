/* Lists the synapses of a matrix that carry values, with their present weights. */
#include "codegen/emit/tape.h"
#include "codegen/feeds/filler.h"

#include <string.h>

typedef struct {
  Filler filler;
  const Conduit *conduit;
  Matrix matrix;        /* with the present partners */
  const Symbol *weight; /* nullptr unless it is a state */
  uint32_t step;
  void *strip;  /* the synapses of the target at hand, and of its neighbours */
  size_t count; /* so far */
  uint32_t *sources, *targets;
  double *weights;
} Lister;

static bool needs_weight(const Filler *filler, const Expr *expr) {
  bool needs = expr->op == OP_VARIABLE &&
               filler_is_weight(filler, symbol_of(filler->channel->synapse.routine, expr));
  for (int i = 0; i < 3 && expr->operand[i]; i++)
    needs = needs || needs_weight(filler, expr->operand[i]);
  return needs;
}

/* The stored state `w`, or else the first that starts from the synapse's own weight. */
static const Symbol *learned_state(const Filler *filler) {
  const Channel *channel = filler->channel;
  const Group *synapse = channel->feed->matrix.synapse;
  const Symbol *found = nullptr;
  FOR_EACH (const Symbol, state, channel->synapse.tape->sections->states)
    if (state_index >= channel_given(channel) &&
        mechanism_variable(synapse->mechanism, state->index)->role == ROLE_STATE &&
        (g_str_equal(synapse->labels[state->index], "w") ||
         (!found && needs_weight(filler, state->initial))))
      found = state;
  return found;
}

static double stored_weight(const Lister *lister, uint32_t row, uint32_t lane) {
  const Channel *channel = lister->filler.channel;
  const Plan *plan = lister->filler.plan;
  const unsigned field =
      channel->synapse.tape->nodes[lister->weight->leaf->id].slot - channel_given(channel);
  const size_t at = ((size_t)row * channel_stored(channel) + field) * STRIP + lane;
  return number_from_stored(
      channel->synapse.routine, lister->weight->table->usage->storage[lister->weight->index],
      plan->graph->recording.dt, lister->step, program_real(plan->program, lister->strip, at));
}

static void list_target(Lister *lister, uint32_t target, uint32_t lane) {
  const Matrix *matrix = &lister->matrix;
  const Rule *rule = &lister->filler.channel->feed->rule;
  for (uint32_t place = 0; place < (matrix->starts ? matrix->degree : rule->sources); place++) {
    const uint32_t block = matrix->starts ? matrix_partner(matrix, target, place) : place;
    if (block == NONE || (rule->skips_self && block == target / matrix->target_block))
      continue;
    for (uint32_t i = 0; i < matrix->source_block; i++, lister->count++) {
      lister->sources[lister->count] = block * matrix->source_block + i;
      lister->targets[lister->count] = target;
      if (lister->weight)
        lister->weights[lister->count] = stored_weight(
            lister, (matrix->rewiring ? block : place) * matrix->source_block + i, lane);
    }
  }
}

static bool is_own(const Lister *lister, uint32_t target) {
  return kind_tile(lister->filler.channel->cells, target) != nullptr;
}

static bool list_strips(Lister *lister, size_t size, GError **error) {
  const Conduit *conduit = lister->conduit;
  for (uint32_t target = 0, strip = 0; target < conduit->targets; target++) {
    const uint32_t lane = target % conduit->column_size % STRIP;
    if (lane == 0 && lister->weight && is_own(lister, target) &&
        !filler_read(&lister->filler, REGION_SYNAPSES, strip++ * size,
                     (Contents){lister->strip, size}, error))
      return false;
    list_target(lister, target, lane);
  }
  return true;
}

static void list_own_weights(Lister *lister) {
  for (size_t first = 0; first < lister->count; first += STRIP) {
    const size_t count = MIN(lister->count - first, STRIP);
    double weights[STRIP];
    memcpy(lister->filler.sources, lister->sources + first, count * sizeof(uint32_t));
    memcpy(lister->filler.targets, lister->targets + first, count * sizeof(uint32_t));
    filler_weights(&lister->filler, weights);
    memcpy(lister->weights + first, weights, count * sizeof *weights);
  }
}

/* `partners` has room for the device's lists, which it then holds as the graph does. */
static bool read_partners(Lister *lister, Contents partners, GError **error) {
  Matrix *matrix = &lister->matrix;
  uint32_t *lists = partners.data;
  if (!filler_read(&lister->filler, REGION_PARTNERS, 0, partners, error))
    return false;
  for (size_t i = 0; i < lister->filler.channel->feed->rule.targets; i++) {
    const size_t count = matrix->starts[i + 1] - matrix->starts[i];
    memmove(lists + matrix->starts[i], lists + i * matrix->degree, count * sizeof *lists);
    matrix_sort(lists + matrix->starts[i], count);
  }
  matrix->partners = lists;
  return true;
}

bool codegen_list_matrix(const Plan *plan, const Feed *feed, const HeapAccess *heap, uint32_t step,
                         GError **error) {
  const Channel *channel = plan->channels.items[list_find(&plan->graph->feeds, feed)];
  const Supply *supply = channel_supply(plan, channel);
  const size_t size = supply->bytes[REGION_SYNAPSES] / supply->conduit.strips;
  const Projection *listed = feed->matrix.listed;
  g_autofree void *strip = try_alloc(size, 1, "weights", error);
  g_autofree void *partners = try_alloc(supply->bytes[REGION_PARTNERS], 1, "weights", error);
  Lister lister = {{plan, channel, .heap = heap},
                   &supply->conduit,
                   feed->matrix,
                   .step = step,
                   strip,
                   .sources = (uint32_t *)listed->sources,
                   (uint32_t *)listed->targets,
                   (double *)listed->weights};
  lister.weight = learned_state(&lister.filler);
  if (!strip || !partners ||
      (feed->matrix.rewiring &&
       !read_partners(&lister, (Contents){partners, supply->bytes[REGION_PARTNERS]}, error)) ||
      !list_strips(&lister, size, error))
    return false;
  if (!lister.weight)
    list_own_weights(&lister);
  for (size_t i = 0; i < lister.count; i++)
    lister.weights[i] = is_own(&lister, lister.targets[i]) ? lister.weights[i] : 0;
  return true;
}
