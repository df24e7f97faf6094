/* Epochs for an owner that is a work-group. */

#define BOTH_FENCES (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
/* This many events are read along with a mailbox's count, which saves a trip to memory. */
#define READ_AHEAD 3

INLINE void post(Owner *self, uint source, uint step) {
  log_event(self, atomic_inc(&self->group->logged), source, step);
}

/* The count can arrive before the events that it counts, but they are on their way. */
INLINE ulong read_letter(const Owner *self, uint index) {
  ulong letter = self->mail[index];
  while (letter >> 32 <= self->previous_step)
    letter = self->mail[index];
  return letter;
}

/* Queues the events of one mailbox. One that is not at hand is queued by its place, with step 0. */
INLINE void collect(const Owner *self, uint owner) {
  const uint box = mailbox(self, self->parity ^ 1, owner);
  ulong words[1 + READ_AHEAD];
  for (uint misses = 0;; misses++) {
    UNROLLED for (uint i = 0; i <= (EVENTS ? READ_AHEAD : 0); i++) words[i] = self->mail[box + i];
    if (words[0] >> 32 == self->step)
      break;
    if (!keeps_waiting(self, misses)) {
      self->group->is_stalled = 1;
      return;
    }
  }
  const uint count = EVENTS ? (uint)words[0] : 0;
  const uint first = count ? atomic_add(&self->group->queued[self->parity], count) : 0;
  if (first + count > QUEUE_SIZE)
    return;
  local Event *queue = self->group->queue + first;
  UNROLLED for (uint i = 0; i < READ_AHEAD; i++) {
    const bool is_there = i < count && words[1 + i] >> 32 > self->previous_step;
    const Event event = {is_there ? (uint)words[1 + i] : box + 1 + i,
                         is_there ? (uint)(words[1 + i] >> 32) : 0};
    if (i < count)
      queue[i] = event;
  }
  for (uint i = READ_AHEAD; i < count; i++) {
    const Event event = {box + 1 + i, 0};
    queue[i] = event;
  }
}

INLINE void deliver_all(const Owner *self, uint queued) {
  const uint bits = self->launch.team_bits, item = (uint)get_local_id(0);
  const uint team = item >> bits, teams = GROUP_SIZE >> bits, member = item - (team << bits);
  for (uint i = team; queued <= QUEUE_SIZE && i < queued; i += teams) {
    const Event event = self->group->queue[i];
    deliver(self,
            event.step ? as_letter(event.source, event.step) : read_letter(self, event.source),
            member, 1U << bits);
  }
  /* More than the queue holds: the teams share out the mailboxes, and the events in each. */
  const uint readers = max(teams / self->launch.owners, 1U);
  for (uint j = team; queued > QUEUE_SIZE && j < self->launch.owners * readers; j += teams) {
    const uint box = mailbox(self, self->parity ^ 1, j / readers);
    for (uint i = j % readers, count = (uint)self->mail[box]; i < count; i += readers)
      deliver(self, read_letter(self, box + 1 + i), member, 1U << bits);
  }
}

INLINE bool begin_epoch(Owner *self) {
  if (!plan_epoch(self))
    return false;
  for (uint owner = (uint)get_local_id(0); (EVENTS || PEERS) && owner < self->launch.owners;
       owner += GROUP_SIZE) {
    collect(self, owner);
    if (PEERS)
      FENCE();
  }
  barrier(BOTH_FENCES);
  if (self->group->is_stalled)
    return false;
  if (EVENTS) {
    deliver_all(self, self->group->queued[self->parity]);
    if (get_local_id(0) == 0)
      self->group->queued[self->parity ^ 1] = 0;
    barrier(BOTH_FENCES);
  }
  return true;
}

INLINE void end_epoch(Owner *self) {
  if (PEERS)
    FENCE();
  barrier(BOTH_FENCES);
  const uint logged = self->group->logged;
  if ((EVENTS || PEERS) && get_local_id(0) == GROUP_SIZE - 1)
    post_count(self, logged);
  close_epoch(self, logged);
}
