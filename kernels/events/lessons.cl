/* Synapses that learn must get an event in the very step in which it is due, so a lesson has rows
 * for each delay, and reads the mailboxes of as many steps ago. */

#if LESSONS
INLINE real learn(const Owner *self, const Synapses *synapses, uint first, uint end, uint count,
                  bool only_looks);
#else
#define learn(self, synapses, first, end, count, only_looks)
#endif

/* No step has this bit. With it, a letter has a lesson for its step, and a row for its source. */
#define LESSON_MARK 0x80000000U

INLINE uint lesson_mailbox(const Owner *self, uint delay, uint owner) {
  return mailbox(self, wrapped(self->turn + self->launch.turns - delay, self->launch.turns), owner);
}

/* What an event of `delay` steps ago means for a lesson, or 0 if it has no such source. */
INLINE ulong lesson_letter(const Owner *self, uint lesson, uint delay, ulong letter) {
  const Bundle bundle = bundle_at(self, lesson);
  if (!has_source(bundle, delivery_of(self, letter, 0, 1).source))
    return 0;
  return as_letter((uint)letter - bundle.first_source +
                       (delay - bundle.least_delay) * bundle.sources,
                   LESSON_MARK | lesson);
}

INLINE void teach(const Owner *self, Delivery event) {
  const Synapses synapses = synapses_of(self, LESSONS == 1 ? 0 : event.step & ~LESSON_MARK);
  global const uint *row = row_of(self, &synapses, event.source);
  ROLLED for (uint i = row[0] + event.member, end = row[1]; i < end; i += event.team * WIDEST) {
    learn(self, &synapses, i, end, event.count, false);
  }
}

/* Notes `count` spikes of the cell that has `input`. True if its history has little room left. */
INLINE bool remember(const Owner *self, uint input, uint count, uint step) {
  global History *history = self->histories + input;
  if (count > HISTORY_SIZE / 4)
    self->alarms->has_burst = 1;
  ROLLED for (uint i = 0; i < count; i++) history->steps[history->count++ % HISTORY_SIZE] = step;
  return history->count - history->replayed >= HISTORY_SIZE * 3 / 4;
}

/* Owners replay at regular times too, so that they seldom have to wait for one that must. */
INLINE bool is_time_to_replay(const Owner *self) {
  return self->step % 4096 == 0;
}

/* These two empty the histories, but for the latest step, whose spikes are not due yet. All
 * work-items must have done the first before any does the second. */
INLINE void replay_all(const Owner *self, uint item) {
  const uint team = GPU ? 8 : 1;
  ROLLED for (int lesson = 0; lesson < LESSONS; lesson++) {
    const uint rows = bundle_at(self, lesson).sources * bundle_at(self, lesson).delays;
    Delivery event = {item / team, 0, lesson, item % team, team};
    ROLLED for (; event.source < rows; event.source += GROUP_SIZE / team) teach(self, event);
  }
}

INLINE void forget_all(const Owner *self, uint item) {
  ROLLED for (uint i = item; i < self->input_count; i += GROUP_SIZE) {
    global History *history = self->histories + i;
    uint count = history->count;
    ROLLED while (history->steps[(count - 1) % HISTORY_SIZE] == self->step) count--;
    history->replayed = count;
  }
}
