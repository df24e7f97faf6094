/* Takes out of the mail, and puts back, the spikes that lessons have yet to read. With lessons an
 * epoch is one step, so each turn has the spikes of one. */
#include "codegen/live/holder.h"

#include <string.h>

uint64_t *snapshot_senders(const Plan *plan, GError **error) {
  uint64_t *senders = try_alloc(plan->program->source_count, sizeof *senders, "cells", error);
  FOR_EACH (const Kind, kind, plan->kinds) {
    FOR_EACH (const Array, array, kind->tape->arrays) {
      for (uint32_t i = 0; senders && array->kind == ARRAY_SOURCES && i < array->table->size; i++) {
        const Member member = array->table->members[i];
        senders[array->base + i] =
            member.group
                ? (uint64_t)(member.group->first_element + member.element) << 32 | array->index
                : UINT64_MAX;
      }
    }
  }
  return senders;
}

/* The mailbox of the epoch `age` before the one that ended last. */
static Event *mailbox_of(const Plan *plan, uint32_t turn, uint32_t age, uint32_t sender) {
  const Launch *launch = &plan->program->launch;
  return (Event *)plan->program->buffers[BUFFER_MAIL].data +
         mailbox_at(launch, (turn + launch->turns - 1 - age) % launch->turns, sender);
}

static uint32_t ages_kept(const Plan *plan, uint32_t step) {
  return plan->lessons > 0 ? MIN(plan->program->launch.turns - 1, step) : 0;
}

/* Returns their number, and stores them unless `spikes` is nullptr. */
static uint64_t list_spikes(const Plan *plan, Progress now, const uint64_t *senders, Word *spikes) {
  const Launch *launch = &plan->program->launch;
  uint64_t rows = 0;
  for (uint32_t age = 0; age < ages_kept(plan, now.step); age++) {
    for (uint32_t box = 0; box < mailboxes_in_a_turn(launch); box++) {
      const Event *head = mailbox_of(plan, now.turn, age, box);
      for (const Event *event = head + 1; event <= head + head->source; event++) {
        const uint64_t sender = senders[event->source & ((1U << launch->count_shift) - 1)];
        const int64_t row[SPIKE_WIDTH] = {(uint32_t)(sender >> 32), (uint32_t)sender, event->step,
                                          (event->source >> launch->count_shift) + 1};
        if (spikes && sender != UINT64_MAX)
          memcpy(spikes + rows * SPIKE_WIDTH, row, sizeof row);
        rows += sender != UINT64_MAX;
      }
    }
  }
  return rows;
}

Word *snapshot_take_spikes(const Plan *plan, Progress now, uint64_t *rows, GError **error) {
  g_autofree uint64_t *senders = snapshot_senders(plan, error);
  *rows = senders ? list_spikes(plan, now, senders, nullptr) : 0;
  Word *spikes = senders ? try_alloc(*rows, SPIKE_WIDTH * sizeof(Word), "spikes", error) : nullptr;
  if (spikes)
    list_spikes(plan, now, senders, spikes);
  return spikes;
}

/* A spike that no synapse of this plan can need is passed over. */
static bool give_spike(const Plan *plan, uint32_t step, const Word *spike) {
  const Launch *launch = &plan->program->launch;
  const uint64_t element = (uint64_t)spike[SPIKE_ELEMENT].whole;
  const uint64_t age = step - (uint64_t)spike[SPIKE_STEP].whole;
  const uint64_t extra = (uint64_t)spike[SPIKE_COUNT].whole - 1;
  if (element >= plan->graph->element_count || plan->seats[element].table == NONE || age >= step ||
      extra > NONE >> launch->count_shift)
    return false;
  const Seat seat = plan->seats[element];
  const Table *table = plan_table(plan, seat);
  const Array *sources =
      tape_array(table->kind->tape, ARRAY_SOURCES, table, (unsigned)spike[SPIKE_PORT].whole);
  if (!sources || age >= ages_kept(plan, step))
    return true;
  const Member member = table->members[seat.position];
  const Tile *tile = kind_tile(table->kind, plan_cell(plan, member.group, member.element));
  Event *head = mailbox_of(plan, 0, (uint32_t)age, tile ? tile->owner : launch->owners);
  if (head->source + 1 >= (tile ? launch->mailbox_size : launch->guest_size))
    return false;
  head[++head->source] =
      (Event){(sources->base + seat.position) | (uint32_t)extra << launch->count_shift, head->step};
  return true;
}

bool snapshot_give_spikes(const Plan *plan, uint32_t step, const Word *spikes, uint64_t rows) {
  const Launch *launch = &plan->program->launch;
  for (uint32_t age = 0; age < ages_kept(plan, step); age++)
    for (uint32_t box = 0; box < mailboxes_in_a_turn(launch); box++)
      mailbox_of(plan, 0, age, box)->step = step - age;
  for (uint64_t row = 0; row < rows; row++)
    if (!give_spike(plan, step, spikes + row * SPIKE_WIDTH))
      return false;
  return true;
}
