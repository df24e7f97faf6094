/* Shares the blocks out among owners, and picks the schedule. */
#include "codegen/emit/tape.h"
#include "codegen/plan/plan.h"

#include <math.h>

/* Rough figures, which steer only the speed. */
static const double cpu_ns_per_operation = 0.15;
static const double cpu_ns_per_partner = 1000;  /* reading another core's mailbox */
static const double cpu_ns_per_launch = 50e3;   /* waking every thread */
static const double cpu_ns_per_synapse = 0.004; /* in a step, at some 20 Hz */

static const double ordinary_rate = 30; /* Hz */

enum {
  LONGEST_WINDOW = 256,
  EVENTS_IN_A_WINDOW = 1 << 22, /* at most, unless one step alone can have more */
  FREE_GROUP_SIZE = 128,
  LEAST_COUPLED_GROUP_SIZE = 256,
  LEAST_QUEUE = 512, /* events */
  LONGEST_QUEUE = 4096,
  RESERVED_LOCAL_BYTES = 1024,
};

static bool is_coupled(const Plan *plan) {
  return plan->has_events || plan->has_peers;
}

/* The positions of `table` that belong to a tile. */
static uint64_t positions(const Table *table, const Tile *tile) {
  const uint32_t *first_row = table->first_row + tile->first_block;
  return (uint64_t)(first_row[tile->blocks] - first_row[0]) * table->kind->lanes;
}

static uint64_t sources_in(const Tile *tile) {
  uint64_t count = 0;
  FOR_EACH (const Array, array, tile->kind->tape->arrays)
    if (array->kind == ARRAY_SOURCES)
      count += positions(array->table, tile);
  return count;
}

static void add_tile(Plan *plan, unsigned kind_index, uint32_t owner, uint32_t first,
                     uint32_t stride, uint32_t blocks) {
  const Kind *kind = plan->kinds.items[kind_index];
  const Tile tile = {kind,
                     kind_index,
                     owner,
                     first,
                     stride,
                     blocks,
                     ARENA_NEW(plan->arena, uint32_t, kind->tape->arrays.count)};
  list_add(plan->arena, &plan->tiles, arena_copy(plan->arena, &tile, sizeof tile));
  plan->program->launch.owners = owner + 1;
}

/* The operations for one step of each block, by kind. */
static double **block_costs(Plan *plan, Arena *arena, double *total) {
  double **costs = ARENA_NEW(arena, double *, plan->kinds.count);
  FOR_EACH (const Kind, kind, plan->kinds) {
    costs[kind_index] = ARENA_NEW(arena, double, kind->blocks);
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
  const double best = is_coupled(plan) ? sqrt(epoch_ns / partner_ns) : target->compute_units;
  return (unsigned)CLAMP(best, 1, target->compute_units);
}

/* A core has one work-item, and takes a stretch of blocks of about equal cost. */
static void share_among_cores(Plan *plan) {
  g_autoptr(Arena) arena = arena_new();
  Program *program = plan->program;
  double total = 0, done = 0;
  double **costs = block_costs(plan, arena, &total);
  const double epoch_ns = program->launch.window *
                          (total * cpu_ns_per_operation + plan->synapse_count * cpu_ns_per_synapse);
  const unsigned threads = cpu_threads(plan, epoch_ns);
  uint32_t owner = 0;
  FOR_EACH (const Kind, kind, plan->kinds) {
    uint32_t first = 0;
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
  /* A multiple of 8 lets the words of all mailboxes' heads fit one work-group more often. */
  const unsigned units =
      target->compute_units > 64 ? target->compute_units / 8 * 8 : target->compute_units;
  const unsigned groups = target->tuning.owners ? target->tuning.owners : units;
  uint64_t cells = 0;
  FOR_EACH (const Kind, kind, plan->kinds)
    cells += padded_cells(kind);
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

/* The share of sources that fire in an epoch, at an ordinary rate. */
static double firing_share(const Plan *plan) {
  return MIN(ordinary_rate * plan->graph->recording.dt * plan->program->launch.window, 1);
}

static void share_among_groups(Plan *plan) {
  Program *program = plan->program;
  const uint64_t cells = cells_per_group(plan);
  unsigned size = is_coupled(plan) ? LEAST_COUPLED_GROUP_SIZE : FREE_GROUP_SIZE;
  const double deliveries = plan->synapse_count * firing_share(plan) / plan->target.compute_units;
  while (size < MAX(cells, deliveries / 2) && size < largest_group(plan))
    size *= 2;
  program->group_size = plan->target.tuning.group_size ? plan->target.tuning.group_size
                                                       : MIN(size, largest_group(plan));
  FOR_EACH (Kind, kind, plan->kinds) {
    const uint32_t blocks = (uint32_t)MIN(cells / kind->lanes, kind->blocks);
    kind->stays_in_registers = blocks * kind->lanes <= program->group_size;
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

/* Numbers each owner's inputs, and counts its sources. */
static bool count_shares(Plan *plan, GError **error) {
  Launch *launch = &plan->program->launch;
  const unsigned alignment = plan->target.vector_width;
  plan->shares = ARENA_NEW(plan->arena, Share, launch->owners);
  FOR_EACH (Tile, tile, plan->tiles) {
    Share *share = &plan->shares[tile->owner];
    uint64_t count = plan->shares[plan->pushes ? 0 : tile->owner].input_count;
    FOR_EACH (const Array, array, tile->kind->tape->arrays) {
      if (array->kind != ARRAY_INPUTS)
        continue;
      tile->inputs[array_index] = (uint32_t)count;
      count += positions(array->table, tile);
      count += -count % alignment;
    }
    if (count * launch->slots > INT32_MAX)
      return FAIL(error, ERROR_MEMORY,
                  "%" G_GUINT64_FORMAT " inputs with delays of up to %u steps need too much memory",
                  count, launch->slots);
    plan->shares[plan->pushes ? 0 : tile->owner].input_count = (uint32_t)count;
    share->sources += (uint32_t)sources_in(tile);
  }
  for (uint32_t i = 0; plan->pushes && i < launch->owners; i++)
    plan->shares[i].input_count = plan->shares->input_count;
  return true;
}

/* Local memory holds as many of the next steps' inputs as fit, and a queue of events. */
static void share_local_memory(Plan *plan, uint32_t inputs) {
  Program *program = plan->program;
  Launch *launch = &program->launch;
  const size_t slot_bytes = (size_t)MAX(inputs, 1) * (plan->has_wide_inputs ? 8 : 4);
  const size_t taken = LEAST_QUEUE * sizeof(Event) + RESERVED_LOCAL_BYTES;
  const size_t room = plan->target.local_bytes - MIN(taken, plan->target.local_bytes);
  const uint32_t most = plan->target.tuning.near_slots ? plan->target.tuning.near_slots : NONE;
  const uint32_t slots = (uint32_t)MIN(room / slot_bytes, MIN(launch->slots, most));
  if (plan->has_events && slots >= launch->window && !plan->pushes &&
      !plan->target.tuning.global_inputs && program->schedule != SCHEDULE_PLAIN)
    launch->near_slots = slots;
  program->local_bytes = launch->near_slots * slot_bytes;
  while (plan->has_events && plan->queue_size < LONGEST_QUEUE &&
         program->local_bytes + (2 * plan->queue_size - LEAST_QUEUE) * sizeof(Event) <= room)
    plan->queue_size *= 2;
}

static void size_exchange(Plan *plan) {
  Program *program = plan->program;
  Launch *launch = &program->launch;
  uint32_t sources = 0, inputs = 0;
  for (uint32_t i = 0; i < launch->owners; i++) {
    sources = MAX(sources, plan->shares[i].sources);
    inputs = MAX(inputs, plan->shares[i].input_count);
  }
  /* Room for every source to fire in every step: no event is ever dropped. */
  const uint32_t worst = sources * launch->window;
  launch->mailbox_size = ((plan->has_events ? worst : 0) / 16 + 1) * 16;
  launch->log_size =
      worst + (plan->target.tuning.small_log ? 0 : EVENTS_IN_A_WINDOW / MAX(launch->owners, 1));
  if (plan->target.is_gpu)
    share_local_memory(plan, inputs);
}

/* Reading every spike of every owner does not pay where most of them have no synapse on its cells.
 */
static void choose_delivery(Plan *plan, double sources) {
  Launch *launch = &plan->program->launch;
  const Target *target = &plan->target;
  const bool has_short_rows = plan->synapse_count < 2 * sources * launch->owners &&
                              sources * firing_share(plan) > plan->program->group_size;
  plan->pushes = target->is_gpu && plan->has_events && plan->lessons.count == 0 &&
                 (has_short_rows || target->tuning.push);
  launch->parts = plan->pushes ? 1 : launch->owners;
  /* One owner may push into the ring while another is still an epoch behind. */
  launch->slots += plan->pushes ? launch->window : 0;
  const double events = sources * firing_share(plan) / MAX(launch->owners, 1);
  launch->head_bits = !plan->has_events || plan->pushes                                 ? 0
                      : events > 1.5 && launch->owners * 8 <= plan->program->group_size ? 3
                                                                                        : 2;
}

/* A team is about as large as a row is long, or larger if that would leave work-items idle. */
static unsigned team_bits(const Plan *plan, double sources) {
  const Program *program = plan->program;
  const double row = plan->synapse_count / sources / program->launch.parts;
  const double spare = program->group_size /
                       (sources * firing_share(plan) / (plan->pushes ? program->launch.owners : 1));
  const double team =
      plan->target.tuning.team ? plan->target.tuning.team : CLAMP(spare, 0.6 * row, 4 * row);
  return (unsigned)ilogb(CLAMP(team, 1, 32));
}

bool plan_owners(Plan *plan, GError **error) {
  Program *program = plan->program;
  Launch *launch = &program->launch;
  uint64_t sources = 1;
  FOR_EACH (const Kind, kind, plan->kinds)
    sources += sources_in(&(Tile){kind, .blocks = kind->blocks});
  const uint32_t longest = plan->target.tuning.window ? plan->target.tuning.window : LONGEST_WINDOW;
  launch->window = (uint32_t)CLAMP(EVENTS_IN_A_WINDOW / sources, 1, MIN(launch->window, longest));
  if (plan->target.is_gpu)
    share_among_groups(plan);
  else
    share_among_cores(plan);
  program->schedule = schedule_for(plan);
  plan->queue_size = LEAST_QUEUE;
  choose_delivery(plan, (double)sources);
  launch->team_bits = team_bits(plan, (double)sources);
  if (!count_shares(plan, error))
    return false;
  size_exchange(plan);
  return true;
}
