/* Epochs for an owner that is a work-group. Either each group applies all spikes to its own cells,
 * or, where rows are too short to split, each pushes its own spikes to all cells. */

#define READS_EVENTS (EVENTS && !PUSHES)
/* Whether other groups read what this one has written outside its mailbox. They read it as
 * volatile, so only the writer needs a fence. */
#define SHARES_MEMORY (PEERS || PUSHES)

INLINE void queue_event(const Owner *self, uint index, uint source, uint step) {
  const Event event = {source, step};
  if (index < QUEUE_SIZE)
    self->group->queue[index] = event;
}

INLINE void post(Owner *self, uint source, uint step) {
  const uint index = atomic_inc(&self->group->logged);
  log_event(self, index, source, step);
  if (PUSHES)
    queue_event(self, index - self->logged, source, step);
}

INLINE void ask_for_replay(Owner *self, uint step) {
  self->group->replay_at = step;
}

INLINE bool is_fresh(const Owner *self, ulong letter) {
  return letter >> 32 > self->previous_step;
}

/* The count can arrive before the events that it counts, but they are on their way. */
INLINE ulong read_letter(const Owner *self, uint index) {
  ulong letter = self->mail[index];
  while (!is_fresh(self, letter))
    letter = self->mail[index];
  return letter;
}

/* False if the wait for a word of the latest epoch runs out. */
INLINE bool await_letter(const Owner *self, uint index, ulong *letter) {
  for (uint misses = 0; !is_fresh(self, *letter = self->mail[index]); misses++) {
    if (!keeps_waiting(self, misses)) {
      self->group->is_stalled = 1;
      return false;
    }
  }
  return true;
}

/* Takes one word of a mailbox's head, where NONE fills the places of missing events. Events
 * beyond the head are queued by their place, with step 0. */
INLINE void collect(const Owner *self, uint box, uint word) {
  ulong letter = 0;
  if (!await_letter(self, box + word, &letter))
    return;
  local uint *queued = &self->group->queued[self->turn & 1];
  const uint low = (uint)letter, head = 1U << self->launch.head_bits;
  if (READS_EVENTS && word > 0 && low != NONE)
    queue_event(self, atomic_inc(queued), low, (uint)(letter >> 32));
  if (READS_EVENTS && word == 0 && low >= head) {
    const uint first = atomic_add(queued, low + 1 - head);
    for (uint i = 0; i < low + 1 - head && first + i < QUEUE_SIZE; i++)
      queue_event(self, first + i, box + head + i, 0);
  }
}

/* Queues the events of a mailbox for a lesson, or else teaches them at once. Only with a delay of
 * one step can the mailbox still be under way. */
INLINE void collect_lesson(const Owner *self, uint lesson, uint delay, uint owner, bool queues) {
  const uint box = lesson_mailbox(self, delay, owner);
  ulong head = self->mail[box];
  if (delay == 1 && !await_letter(self, box, &head))
    return;
  ROLLED for (uint i = 0; i < (uint)head; i++) {
    ulong letter = self->mail[box + 1 + i];
    while (letter >> 32 != head >> 32)
      letter = self->mail[box + 1 + i];
    letter = lesson_letter(self, lesson, delay, letter);
    if (letter && queues)
      queue_event(self, atomic_inc(&self->group->queued[self->turn & 1]), (uint)letter,
                  (uint)(letter >> 32));
    else if (letter)
      teach(self, delivery_of(self, letter, 0, 1));
  }
}

INLINE void collect_lessons(const Owner *self, bool queues) {
  const uint owners = self->launch.owners + GUESTS;
  ROLLED for (int lesson = 0; lesson < LESSONS && self->step > 0 && !self->launch.settles;
              lesson++) {
    const Bundle bundle = bundle_at(self, lesson);
    for (uint i = GROUP_SIZE - 1 - (uint)get_local_id(0); i < bundle.delays * owners;
         i += GROUP_SIZE)
      collect_lesson(self, lesson, bundle.least_delay + i / owners, i % owners, queues);
  }
}

INLINE void deliver_all(const Owner *self, uint queued) {
  const uint bits = self->launch.team_bits, item = (uint)get_local_id(0);
  const uint team = item >> bits, teams = GROUP_SIZE >> bits, member = item - (team << bits);
  for (uint i = team; queued <= QUEUE_SIZE && i < queued; i += teams) {
    const Event event = self->group->queue[i];
    const Delivery delivery = delivery_of(
        self, event.step ? as_letter(event.source, event.step) : read_letter(self, event.source),
        member, 1U << bits);
    if (LESSONS && (event.step & LESSON_MARK))
      teach(self, delivery);
    else
      deliver(self, delivery);
  }
  if (queued <= QUEUE_SIZE)
    return;
  /* More than the queue holds: the teams share out the mailboxes, and the events in each. */
  collect_lessons(self, false);
  const uint boxes = self->launch.parts, readers = max(teams / boxes, 1U);
  for (uint j = team; j < boxes * readers && !is_settled(self); j += teams) {
    const uint box = last_mailbox(self, PUSHES ? self->id : j / readers);
    for (uint i = j % readers, count = PUSHES ? queued : (uint)self->mail[box]; i < count;
         i += readers)
      deliver(self, delivery_of(self, read_letter(self, box + 1 + i), member, 1U << bits));
  }
}

/* The host has written these before the launch, so there is nothing to wait for. */
INLINE void deliver_guests(const Owner *self) {
  const uint bits = self->launch.team_bits, item = (uint)get_local_id(0);
  volatile global const ulong *box = self->mail + last_mailbox(self, self->launch.owners);
  for (uint i = item >> bits, count = (uint)box[0]; i < count; i += GROUP_SIZE >> bits)
    deliver(self, delivery_of(self, box[1 + i], item & ((1U << bits) - 1), 1U << bits));
}

INLINE bool begin_epoch(Owner *self) {
  if (!plan_epoch(self))
    return false;
  collect_lessons(self, true);
  const uint bits = self->launch.head_bits;
  const uint words = (EVENTS || PEERS) && !is_settled(self) ? self->launch.owners << bits : 0;
  for (uint i = (uint)get_local_id(0); i < words; i += GROUP_SIZE)
    collect(self, last_mailbox(self, i >> bits), i & ((1U << bits) - 1));
  barrier(BOTH_FENCES);
  if (self->group->is_stalled)
    return false;
  if (READS_EVENTS) {
    deliver_all(self, self->group->queued[self->turn & 1]);
    if (GUESTS && !is_settled(self))
      deliver_guests(self);
    if (get_local_id(0) == 0)
      self->group->queued[~self->turn & 1] = 0;
    barrier(BOTH_FENCES);
  }
#if HELPERS
  if (self->launch.helpers)
    await_arrivals(self, self->step, popcount(STAGES));
#endif
  return !self->launch.settles;
}

INLINE void end_epoch(Owner *self) {
  barrier(BOTH_FENCES);
  const uint count = close_epoch(self, self->group->logged);
  if (PUSHES) {
    deliver_all(self, count);
    barrier(BOTH_FENCES);
  }
  const uint word = (uint)get_local_id(0);
  if ((EVENTS || PEERS) && word >> self->launch.head_bits == 0 && (word == 0 || word > count)) {
    if (SHARES_MEMORY)
      FENCE();
    self->mail[last_mailbox(self, self->id) + word] = as_letter(word ? NONE : count, self->step);
  }
#if HELPERS
  if (self->launch.helpers)
    arrive(self);
#endif
  if (LESSONS && (self->group->replay_at == self->step || is_time_to_replay(self))) {
    replay_all(self, word);
    barrier(BOTH_FENCES);
    forget_all(self, word);
  }
  if (FAR_INPUTS)
    move_inputs(self, near_size(self) - (self->step - self->previous_step) * self->input_count,
                near_size(self), true);
}
