/* Shares the blocks out among owners, and picks the schedule. */
#include "codegen/emit/tape.h"
#include "codegen/plan/plan.h"

#include <math.h>

/* Rough figures, which steer only the speed. */
static const double cpu_ns_per_operation = 0.15;
static const double cpu_ns_per_partner = 300;   /* reading another core's mailbox */
static const double cpu_ns_per_launch = 50e3;   /* waking every thread */
static const double cpu_ns_per_synapse = 0.004; /* in a step, at some 20 Hz */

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
};

static bool is_coupled(const Plan *plan) {
  return plan->has_events || plan->has_peers;
}

static void add_tile(Plan *plan, unsigned kind_index, uint32_t owner, uint32_t first,
                     uint32_t stride, uint32_t blocks) {
  Kind *kind = plan->kinds.items[kind_index];
  const Tile tile = {kind,
                     kind_index,
                     owner,
                     first,
                     stride,
                     blocks,
                     ARENA_NEW(plan->arena, uint32_t, kind->tape->arrays.count)};
  const Tile *added = arena_copy(plan->arena, &tile, sizeof tile);
  list_add(plan->arena, &plan->tiles, added);
  if (!kind->tiles)
    kind->tiles = ARENA_NEW(plan->arena, const Tile *, kind->blocks);
  for (uint32_t i = 0; i < blocks; i++)
    kind->tiles[first + i * stride] = added;
  plan->program->launch.owners = owner + 1;
}

static double add_synapse_costs(const Kind *kind, double *costs) {
  double total = 0;
  FOR_EACH (const Group, population, kind->populations) {
    const double cost = kind->loads[population_index] * cpu_ns_per_synapse / cpu_ns_per_operation;
    for (uint32_t i = 0; i < population->count; i++)
      costs[(kind->first_cell[population_index] + i) / kind->lanes] += cost / population->count;
    total += cost;
  }
  return total;
}

/* The operations for one step of each block, by kind. */
static double **block_costs(Plan *plan, Arena *arena, double *total) {
  double **costs = ARENA_NEW(arena, double *, plan->kinds.count);
  FOR_EACH (const Kind, kind, plan->kinds) {
    costs[kind_index] = ARENA_NEW(arena, double, kind->blocks);
    *total += add_synapse_costs(kind, costs[kind_index]);
    FOR_EACH (const Table, table, kind->tables) {
      if (table_index > 0 && table->is_inline)
        continue;
      const double cost = section_cost(kind->tape, tape_section(kind->tape, table)) + 4;
      for (uint32_t block = 0; block < kind->blocks; block++)
        costs[kind_index][block] += cost * (table->first_row[block + 1] - table->first_row[block]);
      *total += cost * table->first_row[kind->blocks];
    }
  }
  return costs;
}

static unsigned cpu_threads(const Plan *plan, double epoch_ns) {
  const Target *target = &plan->target;
  if (target->tuning.owners)
    return target->tuning.owners;
  const double partner_ns = target->fence ? cpu_ns_per_partner : cpu_ns_per_launch;
  if (!is_coupled(plan))
    return target->compute_units;
  /* All wait for one that shares its core with the host's writing, so many cores spare it one. */
  return (unsigned)CLAMP(sqrt(epoch_ns / partner_ns), 1,
                         target->compute_units - (target->compute_units >= MANY_CORES));
}

/* A core has one work-item, and takes a stretch of blocks of about equal cost. */
static void share_among_cores(Plan *plan) {
  g_autoptr(Arena) arena = arena_new();
  Program *program = plan->program;
  double total = 0, done = 0;
  double **costs = block_costs(plan, arena, &total);
  const double epoch_ns = program->launch.window * total * cpu_ns_per_operation;
  const unsigned threads = cpu_threads(plan, epoch_ns);
  uint32_t owner = 0;
  FOR_EACH (Kind, kind, plan->kinds) {
    uint32_t first = 0;
    kind->batch = 1;
    kind->streams = true;
    for (uint32_t block = 0; block < kind->blocks; block++) {
      const double cost = costs[kind_index][block];
      if (done > 0 && owner + 1 < threads && done + cost / 2 > total * (owner + 1) / threads) {
        if (block > first)
          add_tile(plan, kind_index, owner, first, 1, block - first);
        first = block;
        owner++;
      }
      done += cost;
    }
    add_tile(plan, kind_index, owner, first, 1, kind->blocks - first);
  }
  program->group_size = 1;
  program->fallback = epoch_ns > 2 * cpu_ns_per_launch ? SCHEDULE_PLAIN : SCHEDULE_SERIAL;
}

/* Larger groups leave each work-item fewer registers. */
static unsigned largest_group(const Plan *plan) {
  unsigned values = 0;
  FOR_EACH (const Kind, kind, plan->kinds)
    values = MAX(values, kind->tape->constants.count + 2 * section_fields(kind->tape->sections));
  const unsigned words = values * (plan->target.single_precision ? 1 : 2);
  unsigned size = words <= 48 ? 1024 : words <= 112 ? 512 : 256;
  while (size > plan->target.largest_group && size > 32)
    size /= 2;
  return size;
}

static uint64_t padded_cells(const Kind *kind) {
  return (uint64_t)kind->blocks * kind->lanes;
}

/* Coupled groups must all be resident, so there is at most one for each compute unit. */
static uint64_t cells_per_group(const Plan *plan) {
  const Target *target = &plan->target;
  uint64_t cells = 0;
  FOR_EACH (const Kind, kind, plan->kinds)
    cells += padded_cells(kind);
  /* A multiple of 8 lets the words of all mailboxes' heads fit one work-group more often. */
  const bool is_rounded =
      target->compute_units > 64 && cells < (uint64_t)target->compute_units * target->largest_group;
  const unsigned units = is_rounded ? target->compute_units / 8 * 8 : target->compute_units;
  const unsigned groups = target->tuning.owners ? target->tuning.owners : units;
  if (!is_coupled(plan) && !target->tuning.owners)
    return FREE_GROUP_SIZE;
  const unsigned full = groups - MIN(groups / 2, plan->kinds.count - 1);
  const uint64_t even = ((cells - 1) / full / 32 + 1) * 32;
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
  /* Cells that stream need registers of their own. */
  kind->held = MIN(tuning->held            ? tuning->held - 1
                   : cells <= MAX(room, 1) ? cells
                                           : room / 2,
                   cells);
  kind->streams = kind->held < cells;
  kind->batch = MIN(
      tuning->batch ? tuning->batch : CLAMP(copies, 1, kind->streams ? 2 : LARGEST_BATCH), cells);
}

static void share_among_groups(Plan *plan) {
  Program *program = plan->program;
  const uint64_t cells = cells_per_group(plan);
  unsigned size = is_coupled(plan) ? LEAST_COUPLED_GROUP_SIZE : FREE_GROUP_SIZE;
  const double deliveries = plan->load * firing_share(plan) / plan->target.compute_units;
  while (size < MAX(cells, deliveries / 2) && size < largest_group(plan))
    size *= 2;
  if (cells > 2 * size)
    size =
        MIN(size, plan->target.single_precision ? CROWDED_GROUP_SIZE : CROWDED_DOUBLE_GROUP_SIZE);
  program->group_size = plan->target.tuning.group_size ? plan->target.tuning.group_size
                                                       : MIN(size, largest_group(plan));
  FOR_EACH (Kind, kind, plan->kinds) {
    const uint32_t blocks = (uint32_t)MIN(cells / kind->lanes, kind->blocks);
    hold_cells(plan, kind, (blocks * kind->lanes - 1) / program->group_size + 1);
    const uint32_t tiles = (kind->blocks - 1) / blocks + 1;
    for (uint32_t i = 0; i < tiles; i++) {
      if (is_dealt_out(kind))
        add_tile(plan, kind_index, plan->tiles.count, i, tiles, (kind->blocks - 1 - i) / tiles + 1);
      else
        add_tile(plan, kind_index, plan->tiles.count, i * blocks, 1,
                 MIN(blocks, kind->blocks - i * blocks));
    }
  }
  program->fallback = SCHEDULE_PLAIN;
}

static Schedule schedule_for(const Plan *plan) {
  const Target *target = &plan->target;
  const uint32_t owners = plan->program->launch.owners;
  if (target->tuning.plain_launches)
    return SCHEDULE_PLAIN;
  if (!is_coupled(plan) || owners == 1)
    return SCHEDULE_FREE;
  return target->fence && (owners <= target->compute_units || target->tuning.owners)
             ? SCHEDULE_RESIDENT
             : SCHEDULE_PLAIN;
}

void plan_owners(Plan *plan) {
  if (plan->target.is_gpu)
    share_among_groups(plan);
  else
    share_among_cores(plan);
  plan->program->schedule = schedule_for(plan);
}
