/* Works out each channel's shape, memory and launches. */
#include "codegen/emit/tape.h"
#include "codegen/feeds/channel.h"

#include <math.h>

enum {
  REEL_BYTES = 32 << 20, /* on the device at once, unless one row is larger */
  LEAST_COLUMN = 8,      /* smaller blocks of targets would leave most of a strip empty */
  GPU_FEED_SIZE = 256,
  BUSY_GROUPS_PER_UNIT = 4,
};

static uint32_t strips_for(uint64_t count) {
  return (uint32_t)((count + STRIP - 1) / STRIP);
}

/* A launch for `count` pieces of work. */
static void launch_for(const Target *target, Supply *supply, uint32_t count, unsigned gpu_size) {
  supply->group_size = target->is_gpu ? STRIP : 1;
  while (target->is_gpu && supply->group_size < gpu_size &&
         2 * supply->group_size <= target->largest_group)
    supply->group_size *= 2;
  supply->groups = target->is_gpu ? count : MIN(count, sum_copies(target));
}

static void shape_reel(Supply *supply, const Feed *feed, uint64_t pitch, size_t size) {
  Conduit *conduit = &supply->conduit;
  supply->path = feed->reel.path;
  supply->dataset = feed->reel.dataset;
  supply->offset = feed->reel.offset;
  supply->scale = feed->reel.scale;
  conduit->pitch = (uint32_t)pitch;
  conduit->rows = MAX(feed->reel.rows, 1);
  conduit->depth = (uint32_t)CLAMP(REEL_BYTES / (pitch * size), 1, conduit->rows);
  supply->bytes[REGION_REEL] = conduit->depth * pitch * size;
}

static bool shape_integers(const Plan *plan, const Feed *feed, Supply *supply, GError **error) {
  const bool is_single = plan->target.single_precision;
  Conduit *conduit = &supply->conduit;
  conduit->sources = feed->inputs;
  conduit->degree = strips_for(strips_for(feed->inputs));
  const uint64_t words = (uint64_t)conduit->degree * STRIP;
  supply->bit_rows = feed->reel.is_shared ? 1 : conduit->targets;
  if (ldexp(feed->inputs, (int)feed->bits - 1) > (is_single ? 0x1p24 : 0x1p31))
    return FAIL_UNSUPPORTED(error, feed->at, "a sum of %u weights of %u bits can pass %s",
                            feed->inputs, feed->bits,
                            is_single ? "2^24, and be rounded in single precision" : "32 bits");
  if (words * supply->bit_rows > UINT32_MAX)
    return FAIL_UNSUPPORTED(error, feed->at, "a row of the bits takes over 16 GiB");
  shape_reel(supply, feed, words * supply->bit_rows, sizeof(uint32_t));
  supply->bytes[REGION_SYNAPSES] = words * feed->bits * sizeof(uint32_t) * conduit->targets;
  supply->has_kernel[KERNEL_PACK] = feed->source != nullptr;
  launch_for(&plan->target, supply, conduit->targets, GPU_FEED_SIZE);
  if (plan->target.is_gpu)
    supply->groups = (conduit->targets - 1) / (supply->group_size / STRIP) + 1;
  return true;
}

static void shape_rewiring(const Plan *plan, const Channel *channel, Supply *supply) {
  const Feed *feed = channel->feed;
  const Rewiring *rewiring = feed->matrix.rewiring;
  const uint64_t size = program_real_size(plan->program);
  const uint64_t pairs = (uint64_t)feed->rule.sources * feed->rule.targets;
  Conduit *conduit = &supply->conduit;
  /* A strip may reach beyond the last cell, and an odd number of cache lines spreads the steps. */
  conduit->pitch = (strips_for(MAX(conduit->sources, conduit->targets)) + 1) * STRIP + STRIP / 2;
  supply->bytes[REGION_PAST] = size * conduit->period * channel->reads.count * conduit->pitch;
  supply->bytes[REGION_SCORES] = size * conduit->strips * conduit->rows * STRIP;
  supply->bytes[REGION_RANKS] = size * pairs;
  supply->has_kernel[KERNEL_SCORE] = supply->has_kernel[KERNEL_RANK] = true;
  supply->exchange = (Exchange){feed->rule.sources, feed->rule.targets, rewiring->swaps,
                                rewiring->ratio,    rewiring->divisors, feed->rule.skips_self};
}

static void shape_matrix(const Plan *plan, Channel *channel, Supply *supply) {
  const Matrix *matrix = &channel->feed->matrix;
  const Target *target = &plan->target;
  Conduit *conduit = &supply->conduit;
  channel->form = matrix_is_dense(channel->feed)                             ? MATRIX_DENSE
                  : matrix->rewiring || matrix->target_block >= LEAST_COLUMN ? MATRIX_BLOCKS
                                                                             : MATRIX_SPARSE;
  conduit->column_size = channel->form == MATRIX_BLOCKS ? matrix->target_block : conduit->targets;
  conduit->strips_each = strips_for(conduit->column_size);
  const uint32_t columns = conduit->targets / conduit->column_size;
  conduit->strips = columns * conduit->strips_each;
  conduit->degree = matrix->degree;
  conduit->rows = channel->form == MATRIX_DENSE || matrix->rewiring
                      ? conduit->sources
                      : matrix->degree * matrix->source_block;
  const uint64_t lanes = (uint64_t)conduit->strips * STRIP;
  supply->bytes[REGION_SYNAPSES] =
      lanes * conduit->rows * channel_stored(channel) * program_real_size(plan->program);
  supply->bytes[REGION_PARTNERS] =
      (channel->form == MATRIX_SPARSE ? lanes : columns) * matrix->degree * sizeof(uint32_t);
  const bool has_few_strips = conduit->strips < BUSY_GROUPS_PER_UNIT * target->compute_units;
  launch_for(target, supply, conduit->strips, has_few_strips ? CREW_SIZE : GPU_FEED_SIZE);
  if (matrix->rewiring)
    shape_rewiring(plan, channel, supply);
  plan->program->changes_heap |=
      matrix->rewiring || channel->synapse.tape->sections->states.count > channel_given(channel);
}

static bool shape_feed(const Plan *plan, Channel *channel, Supply *supply, GError **error) {
  const Feed *feed = channel->feed;
  Conduit *conduit = &supply->conduit;
  const Span span = feed->span.period ? feed->span : (Span){0, NONE, 1};
  supply->at = feed->at;
  conduit->sources = feed->source ? feed->source->count : 0;
  conduit->first = span.first;
  conduit->end = span.end;
  conduit->period = span.period;
  supply->has_kernel[KERNEL_SUM] = feed->kind >= FEED_MATRIX;
  if ((supply->has_reel = feed->reel.rows > 0) && feed->kind == FEED_STREAM)
    shape_reel(supply, feed, conduit->result_pitch, program_real_size(plan->program));
  if (feed->kind == FEED_MATRIX)
    shape_matrix(plan, channel, supply);
  return feed->kind != FEED_INTEGERS || shape_integers(plan, feed, supply, error);
}

bool plan_supplies(Plan *plan, GError **error) {
  Program *program = plan->program;
  program->supplies = g_new0(Supply, program->supply_count = plan->channels.count);
  FOR_EACH (Channel, channel, plan->channels) {
    const Group *cells = channel->cells->populations.items[0];
    Supply *supply = channel_supply(plan, channel);
    supply->conduit.targets = cells->count;
    supply->conduit.result_pitch = strips_for(cells->count) * STRIP;
    if (channel->feed && !shape_feed(plan, channel, supply, error))
      return false;
    if (!channel->feed) {
      supply->conduit.column_size = cells->cluster_size;
      supply->has_kernel[KERNEL_SUM] = true;
      launch_for(&plan->target, supply, cells->count / cells->cluster_size,
                 CLAMP(cells->cluster_size, STRIP, CREW_SIZE));
    }
    plan->has_stages |= !channel_is(channel, FEED_STENCIL);
  }
  return true;
}
