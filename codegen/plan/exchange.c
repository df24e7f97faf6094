/* Plans how events get from owner to owner, and where they wait. */
#include "codegen/emit/tape.h"
#include "codegen/plan/plan.h"

#include <math.h>

static const double ordinary_rate = 30; /* Hz */

enum {
  LONGEST_WINDOW = 256,
  SHORTEST_HALVED_WINDOW = 8,   /* below it, the further launches cost more than waiting does */
  LONGEST_CABLE_WINDOW = 64,    /* a launch is at least one epoch, and their steps take long */
  EVENTS_IN_A_WINDOW = 1 << 22, /* at most, unless one step alone can have more */
  LEAST_QUEUE = 512,            /* events */
  LONGEST_QUEUE = 4096,
  RESERVED_LOCAL_BYTES = 256,
  CPU_INPUT_ALIGNMENT = 16, /* a mask is added as vectors of so many */
};

/* The positions of `table` that belong to a tile. */
static uint64_t positions(const Table *table, const Tile *tile) {
  const uint32_t *first_row = table->first_row + tile->first_block;
  return (uint64_t)(first_row[tile->blocks] - first_row[0]) * table->kind->lanes;
}

/* The sources, or inputs, of a tile. */
static uint64_t count_in(const Tile *tile, ArrayKind what) {
  uint64_t count = 0;
  FOR_EACH (const Array, array, tile->kind->tape->arrays)
    if (array->kind == what)
      count += positions(array->table, tile);
  return count;
}

/* Never 0. */
static double source_count(const Plan *plan) {
  uint64_t sources = 1;
  FOR_EACH (const Kind, kind, plan->kinds)
    sources += count_in(&(Tile){kind, .blocks = kind->blocks}, ARRAY_SOURCES);
  return (double)sources;
}

void plan_window(Plan *plan) {
  Launch *launch = &plan->program->launch;
  const uint32_t longest = plan->target.tuning.window ? plan->target.tuning.window
                           : plan->forests.count > 0  ? LONGEST_CABLE_WINDOW
                                                      : LONGEST_WINDOW;
  plan->program->overlaps = plan->program->relays && launch->window >= SHORTEST_HALVED_WINDOW;
  launch->window /= plan->program->overlaps ? 2 : 1;
  launch->window =
      (uint32_t)CLAMP(EVENTS_IN_A_WINDOW / source_count(plan), 1, MIN(launch->window, longest));
}

double firing_share(const Plan *plan) {
  return MIN(ordinary_rate * plan->graph->recording.dt * plan->program->launch.window, 1);
}

/* Reading every spike of every owner does not pay where there are many, and most have no synapse on
 * its cells or must go to global memory anyway. And only a sender regenerates a row just once. */
static bool pays_to_push(const Plan *plan, double sources) {
  const Launch *launch = &plan->program->launch;
  const Target *target = &plan->target;
  const bool has_short_rows = plan->synapse_count < 2 * sources * launch->owners;
  const bool has_far_inputs =
      count_in(plan->tiles.items[0], ARRAY_INPUTS) * launch->window * plan_sum_size(plan) >
      target->local_bytes;
  const bool may_regenerate = plan->synapse_count * sizeof(uint32_t) > (double)target->memory / 2;
  return may_regenerate || ((has_short_rows || has_far_inputs) &&
                            sources * firing_share(plan) > plan->program->group_size);
}

static void choose_delivery(Plan *plan, double sources) {
  Launch *launch = &plan->program->launch;
  const Target *target = &plan->target;
  plan->pushes = target->is_gpu && plan->has_events && plan->learners.count == 0 &&
                 !plan->program->relays && (pays_to_push(plan, sources) || target->tuning.push);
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
  const double row =
      plan->synapse_count / sources / program->launch.parts / MAX(plan->target.ranks, 1);
  const double spare = program->group_size /
                       (sources * firing_share(plan) / (plan->pushes ? program->launch.owners : 1));
  const double team =
      plan->target.tuning.team ? plan->target.tuning.team : CLAMP(spare, 0.6 * row, 4 * row);
  return (unsigned)ilogb(CLAMP(team, 1, 32));
}

/* The order is that of the tables, which setting a value does not change. */
static uint64_t number_inputs(Tile *tile, uint64_t next, unsigned alignment) {
  FOR_EACH (const Table, table, tile->kind->tables) {
    for (unsigned port = 0; port < table->mechanism->handlers.count; port++) {
      const Array *array = tape_array(tile->kind->tape, ARRAY_INPUTS, table, port);
      if (!array)
        continue;
      tile->inputs[array->number] = (uint32_t)next;
      next += positions(table, tile);
      next += -next % alignment;
    }
  }
  return next;
}

/* Numbers each owner's inputs, and counts its sources. */
static bool count_shares(Plan *plan, GError **error) {
  Launch *launch = &plan->program->launch;
  const unsigned alignment = plan->target.is_gpu ? 1 : CPU_INPUT_ALIGNMENT;
  plan->shares = ARENA_NEW(plan->arena, Share, launch->owners);
  FOR_EACH (Tile, tile, plan->tiles) {
    Share *share = &plan->shares[tile->owner];
    uint64_t count = plan->shares[plan->pushes ? 0 : tile->owner].input_count;
    count = number_inputs(tile, count, alignment);
    if (count * launch->slots > INT32_MAX)
      return FAIL(error, ERROR_MEMORY,
                  "%" G_GUINT64_FORMAT " inputs with delays of up to %u steps need too much memory",
                  count, launch->slots);
    plan->shares[plan->pushes ? 0 : tile->owner].input_count = (uint32_t)count;
    plan->most_inputs = MAX(plan->most_inputs, (uint32_t)count);
    share->sources += (uint32_t)count_in(tile, ARRAY_SOURCES);
  }
  for (uint32_t i = 0; plan->pushes && i < launch->owners; i++)
    plan->shares[i].input_count = plan->shares->input_count;
  return true;
}

bool plan_delivery(Plan *plan, GError **error) {
  const double sources = source_count(plan);
  if (!plan->former)
    choose_delivery(plan, sources);
  plan->program->launch.team_bits = team_bits(plan, sources);
  return count_shares(plan, error);
}

/* Local memory holds a forest's nodes, or else as many of the next steps' inputs as fit, and a
 * queue of events. */
static void share_local_memory(Plan *plan) {
  Program *program = plan->program;
  Launch *launch = &program->launch;
  const size_t slot_bytes = (size_t)MAX(plan->most_inputs, 1) * plan_sum_size(plan);
  const size_t taken = LEAST_QUEUE * sizeof(Event) +
                       (plan->stores + 1) * (sizeof(Bundle) + sizeof(void *)) +
                       plan->has_helpers * (program->group_size + 1) * program_real_size(program) +
                       RESERVED_LOCAL_BYTES;
  const size_t room = plan->target.local_bytes - MIN(taken, plan->target.local_bytes);
  const uint32_t most = plan->target.tuning.near_slots ? plan->target.tuning.near_slots : NONE;
  const uint32_t slots = (uint32_t)MIN(room / slot_bytes, MIN(launch->slots, most));
  if (plan->has_events && slots >= launch->window && !plan->pushes && plan->forests.count == 0 &&
      !plan->target.tuning.global_inputs && program->schedule != SCHEDULE_PLAIN && !program->relays)
    launch->near_slots = slots;
  const size_t node_bytes = 3 * program_real_size(program) * launch->most_nodes;
  plan->has_local_nodes =
      node_bytes > 0 && node_bytes <= room && !plan->target.tuning.global_inputs;
  program->local_bytes = plan->has_local_nodes ? node_bytes : launch->near_slots * slot_bytes;
  /* What local memory leaves is cache, and a sender queues only its own events. */
  while (plan->has_events && plan->queue_size < (plan->pushes ? 2 * LEAST_QUEUE : LONGEST_QUEUE) &&
         program->local_bytes + (2 * plan->queue_size - LEAST_QUEUE) * sizeof(Event) <= room)
    plan->queue_size *= 2;
}

void plan_mailboxes(Plan *plan) {
  Program *program = plan->program;
  Launch *launch = &program->launch;
  uint32_t sources = 0;
  for (uint32_t i = 0; i < launch->owners; i++)
    sources = MAX(sources, plan->shares[i].sources);
  /* Room for every source to fire in every step: no event is ever dropped. */
  const uint32_t worst = sources * launch->window;
  launch->mailbox_size = ((plan->has_events ? worst : 0) / 16 + 1) * 16;
  if (program->relays && plan->has_events)
    launch->guest_size =
        (program->source_count * launch->window * (program->overlaps ? 2 : 1) / 16 + 1) * 16;
  launch->log_size = worst * MAX(plan->target.tuning.small_log, 1) +
                     (plan->target.tuning.small_log || program->relays
                          ? 0
                          : EVENTS_IN_A_WINDOW / MAX(launch->owners, 1));
  program->lockstep = plan->graph->is_lockstep ? MAX(launch->log_size / MAX(sources, 1), 1) : 0;
  plan->queue_size = LEAST_QUEUE;
  if (plan->target.is_gpu)
    share_local_memory(plan);
}
