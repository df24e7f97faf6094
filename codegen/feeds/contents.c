/* Writes the synapses of matrices and integer feeds to the heap, as they are at time 0. */
#include "codegen/emit/tape.h"
#include "codegen/feeds/filler.h"
#include "lib/base/hdf5.h"

#include <math.h>

enum { PIECE_BYTES = 4 << 20 };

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
                      : matrix_partner(&filler->channel->feed->matrix, (uint32_t)target,
                                       i / lanes % conduit->degree);
  }
  return partners && filler_write(filler, REGION_PARTNERS, 0,
                                  (Contents){partners, count * sizeof *partners}, error);
}

static uint32_t source_in_row(const Matrix *matrix, uint32_t target, uint32_t row) {
  if (!matrix->starts || matrix->rewiring)
    return row;
  const uint32_t block = matrix_partner(matrix, target, row / matrix->source_block);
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
    for (uint32_t lane = 0; lane < STRIP; lane++) {
      filler->targets[lane] = column + MIN(within + lane, conduit->column_size - 1);
      filler->sources[lane] = source_in_row(&channel->feed->matrix, filler->targets[lane], row);
    }
    for (unsigned i = channel_given(channel); i < section_fields(section); i++) {
      double starts[STRIP];
      filler_evaluate(filler,
                      i < section->states.count
                          ? ((const Symbol *)section->states.items[i])->initial
                          : section->fixed.items[i - section->states.count],
                      starts);
      for (uint32_t lane = 0; lane < STRIP; lane++)
        number_put(values, at++, filler->plan->target.single_precision, false, starts[lane]);
    }
  }
}

static bool write_matrix(Filler *filler, const Supply *supply, GError **error) {
  const Conduit *conduit = &supply->conduit;
  const size_t size = supply->bytes[REGION_SYNAPSES] / conduit->strips;
  g_autofree void *values = try_alloc(size, 1, "synapses", error);
  bool ok = values && write_partners(filler, supply, error);
  for (uint32_t strip = 0; ok && size > 0 && strip < conduit->own_count; strip++) {
    fill_strip(filler, conduit, conduit->first_own + strip, values);
    ok = filler_write(filler, REGION_SYNAPSES, strip * size, (Contents){values, size}, error);
  }
  return ok;
}

/* A bit for each of 32 bytes. The product gathers those of eight. */
static uint32_t plane_of(const uint64_t bytes[4], unsigned plane) {
  uint32_t bits = 0;
  for (int i = 0; i < 4; i++)
    bits |= (uint32_t)((bytes[i] >> plane & 0x0101010101010101U) * 0x0102040810204080U >> 56)
            << 8 * i;
  return bits;
}
static bool pack_weights(const Feed *feed, uint32_t target, const double *weights, uint32_t *planes,
                         GError **error) {
  const int32_t most = (1 << (feed->bits - 1)) - 1;
  for (uint32_t first = 0; first < feed->inputs; first += 32) {
    uint64_t bytes[2][4] = {};
    uint32_t *word = planes + first / 32 / STRIP * STRIP * feed->bits;
    for (uint32_t i = 0; i < MIN(feed->inputs - first, 32); i++) {
      const double weight = weights[first + i];
      if (!(weight >= -most - 1 && weight <= most) || weight != (int32_t)weight)
        return FAIL_MODEL(error, feed->at,
                          "weight %u of cell %u is %g, not a whole number from %d to %d", first + i,
                          target, weight, -most - 1, most);
      for (unsigned half = 0; half < 2; half++)
        bytes[half][i / 8] |= (uint64_t)((uint32_t)(int32_t)weight >> 8 * half & 0xFF)
                              << BIT_OF_INPUT(i) % 8 * 8;
    }
    for (unsigned plane = 0; plane < feed->bits; plane++)
      word[plane * STRIP + first / 32 % STRIP] = plane_of(bytes[plane / 8], plane % 8);
  }
  return true;
}

static void draw_integers(Filler *filler, uint32_t target, double *weights) {
  const Feed *feed = filler->channel->feed;
  for (uint32_t first = 0; first < feed->inputs; first += STRIP) {
    double drawn[STRIP];
    for (uint32_t i = 0; i < STRIP; i++) {
      filler->sources[i] = first + i;
      filler->targets[i] = target;
    }
    filler_weights(filler, drawn);
    for (uint32_t i = 0; i < MIN(feed->inputs - first, STRIP); i++)
      weights[first + i] = feed->rule.weight.kind == DISTRIBUTION_FIXED ? drawn[i] : rint(drawn[i]);
  }
}

static bool write_integers(Filler *filler, const Supply *supply, GError **error) {
  const Feed *feed = filler->channel->feed;
  const uint32_t inputs = supply->conduit.sources, own = supply->conduit.first_own;
  const uint32_t end = own + supply->conduit.own_count;
  const size_t size = supply->bytes[REGION_SYNAPSES] / supply->conduit.targets;
  const uint32_t piece = (uint32_t)MAX(PIECE_BYTES / MAX(size, inputs * sizeof(double)), 1);
  g_autofree double *weights = try_alloc((size_t)piece * inputs, sizeof(double), "weights", error);
  g_autofree uint32_t *planes = try_alloc(piece, size, "weights", error);
  const size_t words = size / sizeof *planes;
  bool ok = weights && planes;
  for (uint32_t first = own; ok && first < end; first += piece) {
    const uint32_t count = MIN(piece, end - first);
    ok = !feed->weight_path ||
         hdf5_read_rows(feed->weight_path, feed->weight_dataset, feed->at,
                        (Hdf5Rows){first, count, H5T_NATIVE_DOUBLE}, weights, error);
    for (size_t i = 0; ok && i < count; i++) {
      if (!feed->weight_path)
        draw_integers(filler, first + (uint32_t)i, weights + i * inputs);
      ok = pack_weights(feed, first + (uint32_t)i, weights + i * inputs, planes + i * words, error);
    }
    ok = ok && filler_write(filler, REGION_SYNAPSES, (first - own) * size,
                            (Contents){planes, count * size}, error);
  }
  return ok;
}

bool codegen_fill_heap(const Plan *plan, const HeapAccess *heap, GError **error) {
  FOR_EACH (const Channel, channel, plan->channels) {
    Filler filler = {plan, channel, .heap = heap};
    const Supply *supply = channel_supply(plan, channel);
    if ((channel_is(channel, FEED_MATRIX) && !write_matrix(&filler, supply, error)) ||
        (channel_is(channel, FEED_INTEGERS) && !write_integers(&filler, supply, error)))
      return false;
  }
  return true;
}
