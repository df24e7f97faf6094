/* Works out what channels start with: their constants, and their regions of the heap. */
#include "codegen/codegen.h"
#include "codegen/emit/tape.h"
#include "codegen/feeds/channel.h"
#include "lib/base/hdf5.h"

#include <math.h>

enum { PIECE_BYTES = 4 << 20 };

typedef struct {
  const Plan *plan;
  const Channel *channel;
  const HeapWriter *writer;
  uint32_t source, target; /* of the synapse at hand */
} Filler;

static double draw(const Filler *filler, unsigned number) {
  return feed_draw(filler->channel->feed, filler->plan->graph->seed, filler->source, filler->target,
                   number);
}

static double weight_at(const Filler *filler) {
  const Feed *feed = filler->channel->feed;
  if (feed->rule.weights.values)
    return feed->rule.weights.values[(size_t)filler->source * feed->target->count + filler->target];
  return distribution_quantile(&feed->rule.weight, draw(filler, 0));
}

static double symbol_value(const Filler *filler, const Symbol *symbol) {
  const Group *synapse = filler->channel->feed->matrix.synapse;
  if (symbol->kind != SYMBOL_PARAMETER)
    return symbol->kind == SYMBOL_DT ? filler->plan->graph->recording.dt : 0;
  return mechanism_variable(synapse->mechanism, symbol->index)->role == ROLE_WEIGHT
             ? weight_at(filler)
             : synapse->values[symbol->index];
}

static double evaluate(const Filler *filler, const Expr *expr) {
  if (expr->op <= OP_TRUTH)
    return expr->value;
  if (expr->op == OP_VARIABLE)
    return symbol_value(filler, symbol_of(filler->channel->synapse.routine, expr));
  if (expr->op == OP_RANDOM)
    return draw(filler, expr->index + 1);
  double operand[3] = {0};
  for (int i = 0; i < 3 && expr->operand[i]; i++)
    operand[i] = evaluate(filler, expr->operand[i]);
  return op_apply(expr->op, operand);
}

unsigned channel_constant_count(const Channel *channel) {
  if (channel_is(channel, FEED_STENCIL))
    return channel->feed->stencil.rows * channel->feed->stencil.columns + 1;
  return channel_is(channel, FEED_MATRIX) ? channel->synapse.tape->constants.count
                                          : channel_is(channel, FEED_INTEGERS);
}

void channel_write_constants(const Plan *plan, const Channel *channel) {
  const Filler filler = {plan, channel, NULL, 0, 0};
  for (unsigned i = 0; i < channel_constant_count(channel); i++)
    program_set_real(plan->program, channel_supply(plan, channel)->conduit.constants + i,
                     channel_is(channel, FEED_STENCIL) ? channel->feed->stencil.weights[i]
                     : channel_is(channel, FEED_MATRIX)
                         ? evaluate(&filler, channel->synapse.tape->constants.items[i])
                         : channel->feed->unit);
}

static bool write_region(const Filler *filler, unsigned region, uint64_t offset, Contents contents,
                         GError **error) {
  return filler->writer->write(filler->writer->user,
                               filler->channel->number * CONDUIT_REGIONS + region, offset, contents,
                               error);
}

/* The source block that a target has in this place, or NONE. */
static uint32_t partner_of(const Matrix *matrix, uint32_t target, uint32_t place) {
  const uint32_t *start = matrix->starts + target / matrix->target_block;
  return place < start[1] - start[0] ? matrix->partners[start[0] + place] : NONE;
}

static bool write_partners(const Filler *filler, const Supply *supply, GError **error) {
  const Conduit *conduit = &supply->conduit;
  const size_t count = supply->bytes[REGION_PARTNERS] / sizeof(uint32_t);
  const uint32_t lanes = filler->channel->form == MATRIX_SPARSE ? STRIP : 1;
  g_autofree uint32_t *partners = try_alloc(count, sizeof *partners, "synapses", error);
  for (size_t i = 0; partners && i < count; i++) {
    const size_t target =
        i / lanes / conduit->degree * (lanes > 1 ? STRIP : conduit->column_size) + i % lanes;
    partners[i] = target >= conduit->targets
                      ? NONE
                      : partner_of(&filler->channel->feed->matrix, (uint32_t)target,
                                   i / lanes % conduit->degree);
  }
  return partners && write_region(filler, REGION_PARTNERS, 0,
                                  (Contents){partners, count * sizeof *partners}, error);
}

static uint32_t source_in_row(const Matrix *matrix, uint32_t target, uint32_t row) {
  if (!matrix->starts || matrix->rewiring)
    return row;
  const uint32_t block = partner_of(matrix, target, row / matrix->source_block);
  return block == NONE ? 0 : block * matrix->source_block + row % matrix->source_block;
}

/* Lanes beyond the strip's targets repeat the last. */
static void fill_strip(Filler *filler, const Conduit *conduit, uint32_t strip, void *values) {
  const Channel *channel = filler->channel;
  const Section *section = channel->synapse.tape->sections;
  const uint32_t column = strip / conduit->strips_each * conduit->column_size;
  const uint32_t within = strip % conduit->strips_each * STRIP;
  size_t at = 0;
  for (uint32_t row = 0; row < conduit->rows; row++) {
    for (unsigned i = channel_given(channel); i < section_fields(section); i++) {
      const Expr *start = i < section->states.count
                              ? ((const Symbol *)section->states.items[i])->initial
                              : section->fixed.items[i - section->states.count];
      for (uint32_t lane = 0; lane < STRIP; lane++) {
        filler->target = column + MIN(within + lane, conduit->column_size - 1);
        filler->source = source_in_row(&channel->feed->matrix, filler->target, row);
        number_put(values, at++, filler->plan->target.single_precision, false,
                   evaluate(filler, start));
      }
    }
  }
}

static bool write_matrix(Filler *filler, const Supply *supply, GError **error) {
  const Conduit *conduit = &supply->conduit;
  const size_t size = supply->bytes[REGION_SYNAPSES] / conduit->strips;
  g_autofree void *values = try_alloc(size, 1, "synapses", error);
  bool ok = values && write_partners(filler, supply, error);
  for (uint32_t strip = 0; ok && size > 0 && strip < conduit->strips; strip++) {
    fill_strip(filler, conduit, strip, values);
    ok = write_region(filler, REGION_SYNAPSES, strip * size, (Contents){values, size}, error);
  }
  return ok;
}

/* Adds one target's weights to its planes, which are zeroed. */
static bool pack_weights(const Filler *filler, const double *weights, uint32_t *planes,
                         GError **error) {
  const Feed *feed = filler->channel->feed;
  const int32_t most = (1 << (feed->bits - 1)) - 1;
  for (uint32_t first = 0; first < feed->inputs; first += 32) {
    uint32_t whole[32] = {0}, *word = planes + first / 32 / STRIP * STRIP * feed->bits;
    for (uint32_t i = 0; i < MIN(feed->inputs - first, 32); i++) {
      const double weight = weights[first + i];
      if (!(weight >= -most - 1 && weight <= most) || weight != (int32_t)weight)
        return FAIL_MODEL(error, feed->at,
                          "weight %u of cell %u is %g, not a whole number from %d to %d", first + i,
                          filler->target, weight, -most - 1, most);
      whole[BIT_OF_INPUT(i)] = (uint32_t)(int32_t)weight;
    }
    for (unsigned plane = 0; plane < feed->bits; plane++) {
      uint32_t bits = 0;
      for (unsigned i = 0; i < 32; i++)
        bits |= (whole[i] >> plane & 1) << i;
      word[plane * STRIP + first / 32 % STRIP] = bits;
    }
  }
  return true;
}

static bool find_weights(Filler *filler, uint32_t first, uint32_t targets, double *weights,
                         GError **error) {
  const Feed *feed = filler->channel->feed;
  if (feed->weight_path)
    return hdf5_read_rows(feed->weight_path, feed->weight_dataset, feed->at,
                          (Hdf5Rows){first, targets, H5T_NATIVE_DOUBLE}, weights, error);
  const bool is_drawn = feed->rule.weight.kind != DISTRIBUTION_FIXED;
  for (filler->target = first; filler->target < first + targets; filler->target++)
    for (filler->source = 0; filler->source < feed->inputs; filler->source++)
      *weights++ = is_drawn ? rint(weight_at(filler)) : feed->rule.weight.centre;
  return true;
}

static bool write_integers(Filler *filler, const Supply *supply, GError **error) {
  const uint32_t inputs = supply->conduit.sources, targets = supply->conduit.targets;
  const size_t size = supply->bytes[REGION_SYNAPSES] / targets;
  const uint32_t piece = (uint32_t)MAX(PIECE_BYTES / MAX(size, inputs * sizeof(double)), 1);
  g_autofree double *weights = try_alloc((size_t)piece * inputs, sizeof(double), "weights", error);
  g_autofree uint32_t *planes = try_alloc(piece, size, "weights", error);
  bool ok = weights && planes;
  for (uint32_t first = 0; ok && first < targets; first += piece) {
    const uint32_t count = MIN(piece, targets - first);
    ok = find_weights(filler, first, count, weights, error);
    for (size_t i = 0; ok && i < count; i++) {
      filler->target = first + (uint32_t)i;
      ok = pack_weights(filler, weights + i * inputs, planes + i * size / sizeof *planes, error);
    }
    ok = ok && write_region(filler, REGION_SYNAPSES, first * size, (Contents){planes, count * size},
                            error);
  }
  return ok;
}

bool codegen_fill_heap(const Plan *plan, const HeapWriter *writer, GError **error) {
  FOR_EACH (const Channel, channel, plan->channels) {
    Filler filler = {plan, channel, writer, 0, 0};
    const Supply *supply = channel_supply(plan, channel);
    if ((channel_is(channel, FEED_MATRIX) && !write_matrix(&filler, supply, error)) ||
        (channel_is(channel, FEED_INTEGERS) && !write_integers(&filler, supply, error)))
      return false;
  }
  return true;
}
