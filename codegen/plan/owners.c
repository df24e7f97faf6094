/* Shares the blocks out among owners, and picks the schedule. */
#include "codegen/emit/tape.h"
#include "codegen/plan/dealer.h"

#include <math.h>

/* Rough figures, which steer only the speed. */
static const double cpu_ns_per_partner = 300; /* reading another core's mailbox */
static const double cpu_ns_per_launch = 50e3; /* waking every thread */

enum {
  MANY_CORES = 8,
  FREE_GROUP_SIZE = 128,
  LEAST_COUPLED_GROUP_SIZE = 256,
  HELD_BYTES = 320 << 10, /* by a work-group */
  /* Where work-items have several cells each; in double precision they need more registers. */
  CROWDED_GROUP_SIZE = 512,
  CROWDED_DOUBLE_GROUP_SIZE = 384,
  MOST_HELD_OPERATIONS = 2000,
  LARGEST_BATCH = 4,
  STREAMING_GROUPS_PER_UNIT = 16,
};

static bool is_coupled(const Plan *plan) {
  return plan->has_events || plan->has_peers || plan->graph->is_lockstep;
}

/* Whether each step is a launch in which no owner looks at another's mail. Small groups then keep a
 * GPU's memory busiest. */
static bool only_streams(const Plan *plan) {
  return plan->graph->is_lockstep && !plan->has_events && !plan->has_peers &&
         plan->forests.count == 0 && !plan->has_helpers;
}

Tile *plan_add_tile(Plan *plan, unsigned kind_index, uint32_t owner, uint32_t first,
                    uint32_t stride, uint32_t blocks) {
  Kind *kind = plan->kinds.items[kind_index];
  const Tile tile = {kind,
                     kind_index,
                     owner,
                     first,
                     stride,
                     blocks,
                     .inputs = ARENA_NEW(plan->arena, uint32_t, kind->tape->arrays.count)};
  Tile *added = arena_copy(plan->arena, &tile, sizeof tile);
  list_add(plan->arena, &plan->tiles, added);
  for (uint32_t i = 0; i < blocks; i++)
    kind->tiles[first + i * stride] = added;
  plan->program->launch.owners = owner + 1;
  return added;
}

static unsigned cpu_threads(const Plan *plan, double epoch_ns) {
  const Target *target = &plan->target;
  if (target->tuning.owners)
    return target->tuning.owners;
  const double partner_ns = target->fence ? cpu_ns_per_partner : cpu_ns_per_launch;
  if (!is_coupled(plan))
    return target->own_units;
  /* All wait for one that shares its core with the host's writing, so many cores spare it one. */
  return (unsigned)CLAMP(sqrt(epoch_ns / partner_ns), 1,
                         target->own_units - (target->own_units >= MANY_CORES));
}

static void add_forests(Plan *plan, const ForestPlan *forest, uint32_t owner, uint32_t first,
                        uint32_t end) {
  FOR_EACH (const Group, group, forest->cable->groups) {
    const Tile one = blocks_in_forest(plan, group, first);
    Tile *tile =
        plan_add_tile(plan, one.kind_index, owner, one.first_block, 1, one.blocks * (end - first));
    tile->forest = forest;
    tile->first_node = forest->first_nodes[group_index];
    tile->span = one.blocks;
  }
}

static void deal_forests(Plan *plan, Dealer *dealer) {
  FOR_EACH (const ForestPlan, forest, plan->forests) {
    uint32_t first = forest->own.first;
    for (uint32_t i = first; i < forest->own.end; i++) {
      if (!moves_on(dealer, forest_cost(plan, dealer, forest->cable, i)))
        continue;
      if (i > first)
        add_forests(plan, forest, dealer->owner, first, i);
      first = i;
      dealer->owner++;
    }
    if (forest->own.end > first)
      add_forests(plan, forest, dealer->owner, first, forest->own.end);
  }
}

static void deal_blocks(Plan *plan, Dealer *dealer, unsigned kind_index) {
  Kind *kind = plan->kinds.items[kind_index];
  uint32_t first = kind->own.first;
  kind->batch = 1;
  kind->streams = true;
  for (uint32_t block = first; block < kind->own.end; block++) {
    if (!moves_on(dealer, dealer->costs[kind_index][block]))
      continue;
    if (block > first)
      plan_add_tile(plan, kind_index, dealer->owner, first, 1, block - first);
    first = block;
    dealer->owner++;
  }
  if (kind->own.end > first)
    plan_add_tile(plan, kind_index, dealer->owner, first, 1, kind->own.end - first);
}

/* A core has one work-item. */
static void share_among_cores(Plan *plan, Dealer *dealer) {
  Program *program = plan->program;
  const double epoch_ns = program->launch.window * dealer->total * CPU_NS_PER_OPERATION;
  dealer->owners = cpu_threads(plan, epoch_ns);
  FOR_EACH (const Kind, kind, plan->kinds)
    if (!kind->is_cable)
      deal_blocks(plan, dealer, kind_index);
  deal_forests(plan, dealer);
  program->group_size = 1;
  program->fallback = epoch_ns > 2 * cpu_ns_per_launch || plan->graph->is_lockstep
                          ? SCHEDULE_PLAIN
                          : SCHEDULE_SERIAL;
}

/* Larger groups leave each work-item fewer registers. */
static unsigned largest_group(const Plan *plan) {
  unsigned values = 0;
  FOR_EACH (const Kind, kind, plan->kinds)
    values = MAX(values, (kind->is_cable ? 0 : kind->tape->constants.count) +
                             2 * section_fields(kind->tape->sections));
  const unsigned words = values * (plan->target.single_precision ? 1 : 2);
  unsigned size = words <= 48 ? 1024 : words <= 112 ? 512 : 256;
  while (size > plan->target.largest_group && size > 32)
    size /= 2;
  return size;
}

static uint64_t padded_cells(const Kind *kind) {
  return (uint64_t)range_size(kind->own) * kind->lanes;
}

/* Coupled groups must all be resident, so there is at most one for each compute unit. */
static uint64_t cells_per_group(const Plan *plan, unsigned left_to_forests) {
  const Target *target = &plan->target;
  uint64_t cells = 0;
  FOR_EACH (const Kind, kind, plan->kinds)
    cells += kind->is_cable ? 0 : padded_cells(kind);
  /* A multiple of 8 lets the words of all mailboxes' heads fit one work-group more often. */
  const bool is_rounded =
      target->compute_units > 64 && cells < (uint64_t)target->compute_units * target->largest_group;
  const unsigned units = is_rounded ? target->compute_units / 8 * 8 : target->compute_units;
  const unsigned all = target->tuning.owners
                           ? target->tuning.owners
                           : units * (only_streams(plan) ? STREAMING_GROUPS_PER_UNIT : 1);
  const unsigned groups = all - MIN(left_to_forests, all - 1);
  if (!is_coupled(plan) && !target->tuning.owners)
    return FREE_GROUP_SIZE;
  if (plan->has_helpers && !target->tuning.owners)
    return plan->program->group_size;
  const unsigned full = groups - MIN(groups / 2, plan->kinds.count - 1);
  const uint64_t even = ((MAX(cells, 1) - 1) / full / 32 + 1) * 32;
  return target->tuning.owners ? even : MAX(even, FREE_GROUP_SIZE);
}

/* Dealing blocks out in turn gives each group some of every population, and so an even share of
 * each spike's synapses. */
static bool is_dealt_out(const Kind *kind) {
  FOR_EACH (const Table, table, kind->tables)
    if (!table->is_inline)
      return false;
  return true;
}

/* Decides how many of a work-item's `cells` stay with it. Each is a copy of the step. Those that
 * overflow its registers spill to the nearest cache, which still beats a trip to memory. */
static void hold_cells(const Plan *plan, Kind *kind, unsigned cells) {
  const Tuning *tuning = &plan->target.tuning;
  const Tape *tape = kind->tape;
  const size_t bytes = MAX(section_fields(tape->sections), 1) * program_real_size(plan->program) *
                       plan->program->group_size;
  const unsigned copies =
      (unsigned)(MOST_HELD_OPERATIONS / (section_cost(tape, tape->sections) + 1));
  const unsigned room = (unsigned)MIN(HELD_BYTES / bytes, copies);
  /* Cells that stream need registers of their own. Helpers look for clusters in memory. */
  kind->held = MIN(plan->has_helpers && kind->clusters ? 0
                   : tuning->held                      ? tuning->held - 1
                   : only_streams(plan)                ? cells == 1
                   : cells <= MAX(room, 1)             ? cells
                                                       : room / 2,
                   cells);
  kind->streams = kind->held < cells;
  kind->batch = MIN(
      tuning->batch ? tuning->batch : CLAMP(copies, 1, kind->streams ? 2 : LARGEST_BATCH), cells);
}

static unsigned group_size_for(const Plan *plan, uint64_t cells, uint64_t forests) {
  const Target *target = &plan->target;
  unsigned size = is_coupled(plan) ? LEAST_COUPLED_GROUP_SIZE : FREE_GROUP_SIZE;
  const double deliveries = plan->load * firing_share(plan) / target->compute_units;
  /* A compute unit runs several small groups at once, if there are enough and none has to wait. */
  if (forests > 0 && (is_coupled(plan) || forests < 2 * (uint64_t)target->compute_units))
    cells = MAX(cells, MIN(plan->program->launch.most_nodes, CROWDED_GROUP_SIZE));
  while (!only_streams(plan) && size < MAX(cells, deliveries / 2) && size < largest_group(plan))
    size *= 2;
  if (cells > 2 * (uint64_t)size)
    size = MIN(size, target->single_precision ? CROWDED_GROUP_SIZE : CROWDED_DOUBLE_GROUP_SIZE);
  return target->tuning.group_size ? target->tuning.group_size : MIN(size, largest_group(plan));
}

static void cut_into_groups(Plan *plan, unsigned kind_index, uint64_t cells) {
  Kind *kind = plan->kinds.items[kind_index];
  const uint32_t first = kind->own.first, own = range_size(kind->own);
  const uint32_t blocks = (uint32_t)MAX(MIN(cells / kind->lanes, own), 1);
  hold_cells(plan, kind, (blocks * kind->lanes - 1) / plan->program->group_size + 1);
  const uint32_t tiles = (own + blocks - 1) / blocks;
  for (uint32_t i = 0; i < tiles; i++) {
    if (is_dealt_out(kind))
      plan_add_tile(plan, kind_index, plan->tiles.count, first + i, tiles,
                    (own - 1 - i) / tiles + 1);
    else
      plan_add_tile(plan, kind_index, plan->tiles.count, first + i * blocks, 1,
                    MIN(blocks, own - i * blocks));
  }
}

/* A work-group has point cells of one kind, or else forests. */
static void share_among_groups(Plan *plan, Dealer *dealer) {
  const Target *target = &plan->target;
  const unsigned units = target->tuning.owners ? target->tuning.owners : target->compute_units;
  uint64_t forests = 0;
  double cost = 0;
  FOR_EACH (const ForestPlan, forest, plan->forests) {
    forests += range_size(forest->own);
    for (uint32_t i = forest->own.first; i < forest->own.end; i++)
      cost += forest_cost(plan, dealer, forest->cable, i);
  }
  const uint64_t cells =
      cells_per_group(plan, (unsigned)MIN(ceil(units * cost / MAX(dealer->total, 1)), forests));
  if (!plan->has_helpers)
    plan->program->group_size = group_size_for(plan, cells, forests);
  FOR_EACH (const Kind, kind, plan->kinds)
    if (!kind->is_cable)
      cut_into_groups(plan, kind_index, cells);
  const uint32_t first = plan->tiles.count;
  const bool is_limited =
      target->tuning.owners || (is_coupled(plan) && forests > units - MIN(first, units));
  *dealer =
      (Dealer){dealer->costs, cost, 0, first, is_limited ? units - MIN(first, units - 1) : NONE,
               .owner = first};
  deal_forests(plan, dealer);
  plan->program->fallback = SCHEDULE_PLAIN;
  if (plan->has_helpers)
    plan->program->launch.helpers = target->tuning.helpers ? target->tuning.helpers : units - first;
}

static Schedule schedule_for(const Plan *plan) {
  const Target *target = &plan->target;
  const uint32_t owners = plan->program->launch.owners;
  if (plan->program->relays) /* each launch is one epoch */
    return plan->graph->is_lockstep ? SCHEDULE_PLAIN : SCHEDULE_FREE;
  if (target->tuning.plain_launches)
    return SCHEDULE_PLAIN;
  if (plan->has_helpers)
    return SCHEDULE_RESIDENT;
  if (plan->graph->is_lockstep)
    return target->is_gpu || plan->has_stages ? SCHEDULE_PLAIN : SCHEDULE_SERIAL;
  if (!is_coupled(plan) || owners == 1)
    return SCHEDULE_FREE;
  return target->fence && (owners <= target->compute_units || target->tuning.owners)
             ? SCHEDULE_RESIDENT
             : SCHEDULE_PLAIN;
}

void plan_owners(Plan *plan) {
  g_autoptr(Arena) arena = arena_new();
  Dealer dealer = dealer_new(plan, arena);
  dealer.total = share_among_ranks(plan, dealer);
  plan->program->launch.owners = 1; /* even with nothing to do */
  if (plan->target.is_gpu)
    share_among_groups(plan, &dealer);
  else
    share_among_cores(plan, &dealer);
  plan->program->schedule = schedule_for(plan);
}
