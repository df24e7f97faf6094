/* Shares the cells among ranks, and finds the published values that cross between them. Every rank
 * works out the same shares, and then plans only its own. */
#include "codegen/feeds/channel.h"
#include "codegen/plan/dealer.h"
#include "codegen/synapses/synapse.h"

static void give_block(Plan *plan, Dealer *dealer, unsigned kind_index, uint32_t block,
                       uint32_t rank) {
  Kind *kind = plan->kinds.items[kind_index];
  kind->ranks[block] = rank;
  if (rank != plan->target.rank)
    return;
  range_include(&kind->own, block);
  dealer->own_total += dealer->costs[kind_index][block];
}

static void give_forest(Plan *plan, Dealer *dealer, ForestPlan *forest, uint32_t index) {
  FOR_EACH (const Group, group, forest->cable->groups) {
    const Tile tile = blocks_in_forest(plan, group, index);
    for (uint32_t i = 0; i < tile.blocks; i++)
      give_block(plan, dealer, tile.kind_index, tile.first_block + i, dealer->owner);
  }
  if (dealer->owner == plan->target.rank)
    range_include(&forest->own, index);
}

/* The cost of such cells lies in their channels, so each kind of them is cut evenly by itself. */
static void give_apart(Plan *plan, Dealer *dealer, unsigned kind_index) {
  for (uint32_t rank = 0; rank < dealer->owners; rank++) {
    const Range blocks = channel_blocks(plan, plan->kinds.items[kind_index], rank);
    for (uint32_t block = blocks.first; block < blocks.end; block++) {
      give_block(plan, dealer, kind_index, block, rank);
      dealer->total -= dealer->costs[kind_index][block];
    }
  }
}

double share_among_ranks(Plan *plan, Dealer dealer) {
  dealer.owners = MAX(plan->target.ranks, 1);
  FOR_EACH (Kind, kind, plan->kinds) {
    kind->ranks = ARENA_NEW(plan->arena, uint32_t, kind->blocks);
    if (kind->is_apart)
      give_apart(plan, &dealer, kind_index);
  }
  FOR_EACH (const Kind, kind, plan->kinds) {
    for (uint32_t block = 0; block < kind->blocks && !kind->is_cable && !kind->is_apart; block++) {
      dealer.owner += moves_on(&dealer, dealer.costs[kind_index][block]);
      give_block(plan, &dealer, kind_index, block, dealer.owner);
    }
  }
  FOR_EACH (ForestPlan, forest, plan->forests) {
    for (uint32_t i = 0; i < forest->count; i++) {
      dealer.owner += moves_on(&dealer, forest_cost(plan, &dealer, forest->cable, i));
      give_forest(plan, &dealer, forest, i);
    }
  }
  return dealer.own_total;
}

static uint32_t rank_of(const Plan *plan, Member member) {
  const Kind *kind = plan_table(plan, plan_seat(plan, member.group, member.element))->kind;
  return kind->ranks[plan_cell(plan, member.group, member.element) / kind->lanes];
}

static int compare_links(const void *a, const void *b) {
  const Link *first = a, *second = b;
  if (first->rank != second->rank)
    return first->rank < second->rank ? -1 : 1;
  return (first->place > second->place) - (first->place < second->place);
}

static Links distinct_links(GArray *all) {
  g_array_sort(all, compare_links);
  const size_t count = all->len;
  Links links = {(Link *)g_array_free(all, FALSE), 0};
  for (size_t i = 0; i < count; i++)
    if (i == 0 || compare_links(&links.items[i], &links.items[links.count - 1]) != 0)
      links.items[links.count++] = links.items[i];
  return links;
}

static void link_peers(const Plan *plan, const Array *peers, GArray *sent, GArray *received) {
  for (uint32_t i = 0; i < peers->table->size; i++) {
    const Member reader = peers->table->members[i];
    unsigned variable = peers->index;
    if (!reader.group)
      continue;
    const uint32_t to = rank_of(plan, reader);
    const uint32_t from = rank_of(plan, peer_source(reader.group, reader.element, &variable));
    if (from != to && (from == plan->target.rank || to == plan->target.rank))
      g_array_append_vals(
          to == plan->target.rank ? received : sent,
          &(Link){to == plan->target.rank ? from : to, published_at(plan, reader, peers->index)},
          1);
  }
}

void plan_links(const Plan *plan) {
  if (!plan->program->relays)
    return;
  GArray *sent = g_array_new(FALSE, FALSE, sizeof(Link));
  GArray *received = g_array_new(FALSE, FALSE, sizeof(Link));
  FOR_EACH (const Kind, kind, plan->kinds)
    FOR_EACH (const Array, array, kind->tape->arrays)
      if (array->kind == ARRAY_PEERS)
        link_peers(plan, array, sent, received);
  FOR_EACH (const Channel, channel, plan->channels)
    channel_link(plan, channel, sent, received);
  plan->program->sent = distinct_links(sent);
  plan->program->received = distinct_links(received);
}
