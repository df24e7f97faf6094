/* Synapses that learn must get an event in the very step in which it is due, so a lesson reads the
 * mailboxes of as many steps ago as its delay. Its sources are numbered after all the others. */

#if LESSONS
INLINE void learn(const Owner *self, uint lesson, uint synapse, uint input, uint count);
#else
#define learn(self, lesson, synapse, input, count)
#endif

INLINE uint lesson_mailbox(const Owner *self, uint delay, uint owner) {
  return mailbox(self, wrapped(self->turn + self->launch.turns - delay, self->launch.turns), owner);
}

INLINE uint lesson_source(const Owner *self, uint lesson, ulong letter) {
  return (uint)letter + (lesson + 1) * self->launch.sources;
}

/* Takes every `stride`th synapse of a row, starting at `first`. */
INLINE void teach(const Owner *self, uint source, uint count, uint first, uint stride) {
  global const uint *row = self->row_starts + (size_t)source * self->launch.parts + self->id;
  uint lesson = 0;
  UNROLLED for (int i = 2; i <= LESSONS; i++) lesson += source >= i * self->launch.sources;
  ROLLED for (uint i = row[0] + first, end = row[1]; i < end; i += stride) {
    learn(self, lesson, i, self->targets[i] - self->input_count, count);
  }
}

/* Notes `count` spikes of the cell that has `input`. True if its history has little room left. */
INLINE bool remember(const Owner *self, uint input, uint count, uint step) {
  global History *history = self->histories + input;
  if (count > HISTORY_SIZE / 4)
    self->alarms->has_burst = 1;
  ROLLED for (uint i = 0; i < count; i++) history->steps[history->count++ % HISTORY_SIZE] = step;
  return history->count - history->replayed > HISTORY_SIZE * 3 / 4;
}

/* Owners replay at regular times too, so that they seldom have to wait for one that must. */
INLINE bool is_time_to_replay(const Owner *self) {
  return self->step % 4096 == 0;
}

/* These two empty the histories. All work-items must have done the first before any does the
 * second. */
INLINE void replay_all(const Owner *self, uint item) {
  const uint team = GPU ? 8 : 1, sources = self->launch.sources;
  ROLLED for (uint source = sources + item / team; source < (LESSONS + 1) * sources;
              source += GROUP_SIZE / team) teach(self, source, 0, item % team, team);
}

INLINE void forget_all(const Owner *self, uint item) {
  ROLLED for (uint i = item; i < self->input_count; i += GROUP_SIZE) self->histories[i].replayed =
      self->histories[i].count;
}

INLINE void deliver(const Owner *self, ulong letter, uint first, uint stride) {
  const uint shift = self->launch.count_shift;
  const uint source = (uint)letter & ((1U << shift) - 1), count = ((uint)letter >> shift) + 1;
  if (LESSONS && source >= self->launch.sources)
    teach(self, source, count, first, stride);
  else
    add_row(self, source, count, (uint)(letter >> 32), first, stride);
}
