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

/* Asks for the start of a stretch of memory, which the processor then follows by itself. */
INLINE void warm(global const uchar *array, uint first, uint end, uint size) {
  ROLLED for (size_t at = (size_t)first * size & ~63UL, last = min((size_t)end * size, at + 512);
              at < last; at += LINE_BYTES) ask_for_line(array + at);
}

INLINE void warm_row(const Owner *self, uint index, uint source) {
  const Synapses synapses = synapses_of(self, index);
  const Bundle *bundle = &synapses.bundle;
  if (bundle->form != BUNDLE_ROWS)
    return;
  global const uint *row = row_of(self, &synapses, source);
  warm(synapses.store + bundle->targets, row[0], row[1], bundle->is_short ? 2 : 4);
  if (OWN_WEIGHTS && bundle->has_weights)
    warm(synapses.store + bundle->weights, row[0], row[1], sizeof(sum));
  ROLLED for (uint i = 0; index < LESSONS && i < bundle->fields; i++)
      warm(synapses.store + bundle->learned + (size_t)i * bundle->capacity * sizeof(real), row[0],
           row[1], i ? sizeof(real) : sizeof(int));
}

INLINE void deliver_events(const Owner *self, bool only_warms) {
  for (uint owner = 0; owner < mailboxes_in_a_turn(&self->launch); owner++) {
    volatile global const ulong *box = self->mail + last_mailbox(self, owner);
    for (uint i = 0, count = (uint)box[0]; i < count; i++) {
      const Delivery event = delivery_of(self, box[1 + i], 0, 1);
      if (!only_warms)
        deliver(self, event);
      for (uint k = LESSONS; only_warms && (k = next_bundle(self, event.source, k)) < STORES; k++)
        warm_row(self, k, event.source - self->bundles[k].first_source);
    }
  }
}

INLINE void teach_lesson(const Owner *self, uint lesson, uint delay, bool only_warms) {
  for (uint owner = 0; owner < mailboxes_in_a_turn(&self->launch); owner++) {
    volatile global const ulong *box = self->mail + lesson_mailbox(self, delay, owner);
    for (uint i = 0, count = (uint)box[0]; i < count; i++) {
      const ulong letter = lesson_letter(self, lesson, delay, box[1 + i]);
      if (letter && only_warms)
        warm_row(self, lesson, delivery_of(self, letter, 0, 1).source);
      else if (letter)
        teach(self, delivery_of(self, letter, 0, 1));
    }
  }
}

INLINE bool begin_epoch(Owner *self) {
  if (!plan_epoch(self) || ((EVENTS || PEERS) && !is_settled(self) && !wait_for_all(self)))
    return false;
  /* A first pass asks for the synapses, so that their trips to memory overlap. */
  ROLLED for (int pass = WARMS ? 0 : 1; EVENTS && pass < 2; pass++) {
    if (!is_settled(self))
      deliver_events(self, pass == 0);
    ROLLED for (int lesson = 0; lesson < LESSONS && !self->launch.settles; lesson++) {
      ROLLED for (uint i = 0; i < self->bundles[lesson].delays; i++)
          teach_lesson(self, lesson, self->bundles[lesson].least_delay + i, pass == 0);
    }
  }
  self->posted = self->replay_at = 0;
  return !self->launch.settles;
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
