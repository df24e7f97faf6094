/* Shares the channels among ranks. A rank has the synapses that end on its cells, and gets from the
 * others what those synapses read. */
#include "codegen/feeds/channel.h"

static const Group *population_of(const Kind *kind) {
  return kind->populations.items[0];
}

static uint64_t common_multiple(uint64_t a, uint64_t b) {
  uint64_t multiple = a;
  while (multiple % b != 0)
    multiple += a;
  return multiple;
}

/* The cells that no cut may part: those of a cluster, or those that share partners or a strip. */
static uint32_t cells_together(const Plan *plan, const Channel *channel) {
  if (!channel->feed || (channel_is(channel, FEED_MATRIX) && channel->form == MATRIX_BLOCKS))
    return channel_supply(plan, channel)->conduit.column_size;
  return channel_is(channel, FEED_MATRIX) ? STRIP : 1;
}

Range channel_blocks(const Plan *plan, const Kind *kind, uint32_t rank) {
  const uint64_t cells = (uint64_t)kind->blocks * kind->lanes, ranks = MAX(plan->target.ranks, 1);
  uint64_t grain = kind->lanes;
  FOR_EACH (const Channel, channel, plan->channels)
    if (channel->cells == kind && grain < cells)
      grain = common_multiple(grain, cells_together(plan, channel));
  const uint64_t grains = (cells - 1) / grain + 1;
  uint32_t ends[2];
  for (unsigned i = 0; i < 2; i++)
    ends[i] =
        (uint32_t)(MIN(((rank + i) * grains + ranks - 1) / ranks * grain, cells) / kind->lanes);
  return (Range){ends[0], ends[1]};
}

static Range cells_of(const Plan *plan, const Kind *kind, uint32_t rank) {
  const Range blocks = channel_blocks(plan, kind, rank);
  const uint32_t count = population_of(kind)->count;
  return (Range){MIN(blocks.first * kind->lanes, count), MIN(blocks.end * kind->lanes, count)};
}

/* How many of the channel's pieces lie before a cut. */
static uint32_t pieces_before(const Channel *channel, const Conduit *conduit, uint32_t cell) {
  if (!channel->feed)
    return cell / conduit->column_size;
  if (!channel_is(channel, FEED_MATRIX))
    return cell;
  return cell / conduit->column_size * conduit->strips_each +
         (cell % conduit->column_size + STRIP - 1) / STRIP;
}

void plan_channel_shares(const Plan *plan) {
  FOR_EACH (const Channel, channel, plan->channels) {
    Supply *supply = channel_supply(plan, channel);
    Conduit *conduit = &supply->conduit;
    const Range own = cells_of(plan, channel->cells, plan->target.rank);
    supply->pieces = pieces_before(channel, conduit, conduit->targets);
    conduit->first_own = pieces_before(channel, conduit, own.first);
    conduit->own_count = pieces_before(channel, conduit, own.end) - conduit->first_own;
    supply->has_kernel[KERNEL_SUM] &= conduit->own_count > 0;
  }
}

/* The cells that a rank reads. They may go on past the last, to the first again. */
static Range cells_read(const Plan *plan, const Channel *channel, const Read *read, uint32_t rank) {
  const Range own = cells_of(plan, channel->cells, rank);
  const Stencil *stencil = &channel->feed->stencil;
  const uint32_t count = read->population->count;
  const uint64_t reach = (uint64_t)(stencil->rows / 2 + 1) * stencil->width;
  if (range_size(own) == 0)
    return own;
  if (!channel_is(channel, FEED_STENCIL) || range_size(own) + 2 * reach >= count)
    return (Range){0, count};
  const uint32_t first = (uint32_t)((own.first + count - reach) % count);
  return (Range){first, (uint32_t)(first + range_size(own) + 2 * reach)};
}

static void add_links(GArray *links, uint32_t rank, uint32_t base, Range read, Range held,
                      uint32_t count) {
  for (uint64_t lap = 0; lap <= count; lap += count)
    for (uint64_t cell = MAX(read.first, held.first + lap); cell < MIN(read.end, held.end + lap);
         cell++)
      g_array_append_vals(links, &(Link){rank, base + (uint32_t)(cell - lap)}, 1);
}

void channel_link(const Plan *plan, const Channel *channel, GArray *sent, GArray *received) {
  const uint32_t own = plan->target.rank;
  FOR_EACH (const Read, read, channel->reads) {
    const Kind *kind = plan_table(plan, plan_seat(plan, read->population, 0))->kind;
    const uint32_t base = channel_supply(plan, channel)->conduit.reads[read_index];
    const uint32_t count = read->population->count;
    for (uint32_t rank = 0; rank < plan->target.ranks; rank++) {
      if (rank == own)
        continue;
      add_links(sent, rank, base, cells_read(plan, channel, read, rank), cells_of(plan, kind, own),
                count);
      add_links(received, rank, base, cells_read(plan, channel, read, own),
                cells_of(plan, kind, rank), count);
    }
  }
}
