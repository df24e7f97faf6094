/* Epochs for an owner that is one thread. */

INLINE void post(Owner *self, uint source, uint step) {
  log_event(self, self->logged + self->posted++, source, step);
}

INLINE void ask_for_replay(Owner *self, uint step) {
  self->replay_at = step;
}

INLINE bool wait_for_all(const Owner *self) {
  for (uint owner = 0; owner < self->launch.owners; owner++)
    for (uint misses = 0; self->mail[last_mailbox(self, owner)] >> 32 != self->step;)
      if (!keeps_waiting(self, misses++))
        return false;
  FENCE();
  return true;
}

INLINE void teach_lesson(const Owner *self, uint lesson, uint delay) {
  for (uint owner = 0; owner < self->launch.owners; owner++) {
    volatile global const ulong *box = self->mail + lesson_mailbox(self, delay, owner);
    for (uint i = 0, count = (uint)box[0]; i < count; i++) {
      const ulong letter = lesson_letter(self, lesson, delay, box[1 + i]);
      if (letter)
        teach(self, delivery_of(self, letter, 0, 1));
    }
  }
}

INLINE bool begin_epoch(Owner *self) {
  if (!plan_epoch(self) || ((EVENTS || PEERS) && !wait_for_all(self)))
    return false;
  for (uint owner = 0; EVENTS && owner < self->launch.owners; owner++) {
    volatile global const ulong *box = self->mail + last_mailbox(self, owner);
    for (uint i = 0, count = (uint)box[0]; i < count; i++)
      deliver(self, delivery_of(self, box[1 + i], 0, 1));
  }
  ROLLED for (int lesson = 0; lesson < LESSONS; lesson++) {
    ROLLED for (uint i = 0; i < self->bundles[lesson].delays; i++)
        teach_lesson(self, lesson, self->bundles[lesson].least_delay + i);
  }
  self->posted = self->replay_at = 0;
  return true;
}

INLINE void end_epoch(Owner *self) {
  const uint count = close_epoch(self, self->logged + self->posted);
  if (EVENTS || PEERS) {
    FENCE();
    self->mail[last_mailbox(self, self->id)] = as_letter(count, self->step);
  }
  if (LESSONS && (self->replay_at == self->step || is_time_to_replay(self))) {
    replay_all(self, 0);
    forget_all(self, 0);
  }
}
