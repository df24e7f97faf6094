/* An owner's view of a launch, and its clock. */

/* What the work-items of a GPU's group share. */
typedef struct {
  uint logged, queued[2], is_stalled, is_called_off;
  uint replay_at; /* a step after which the histories must be emptied */
  Bundle bundles[STORES + 1];
  STORE stores[STORES + 1];
  Event queue[QUEUE_SIZE];
} Group;

typedef struct {
  global real *reals;
  global const uint *restrict words;
  global const long *restrict tables;
  global const Bundle *restrict bundles;
  STORE stores[STORES + 1]; /* by bundle */
  RING_SPACE sum *ring;     /* by slot and input */
  NODE_SPACE real *nodes;   /* of the forest that is being stepped */
  INPUT_SPACE sum *inputs;  /* the ring, or its next slots in local memory */

  global History *histories; /* by input */
  volatile global ulong *mail;
  volatile global Alarms *alarms;
  global Event *log;
  global real *traces;
  global Fault *fault;
  local Group *group;
#if HEAP
  Heap heap;
  global const real *task_table;
#endif
  Launch launch;
  uint id, input_count, sources;
  uint step, previous_step, turn, logged;
  uint replay_at;
  uint slot, near_slot; /* those of the next step */
  uint end;             /* the last step of the epoch under way */
  uint posted;          /* on a CPU: events so far in that epoch */
} Owner;

typedef struct {
  uint step;
  uint inputs; /* where the step's slot begins */
  uint row;    /* where its row of traces begins, or NONE */
  uint next_row, countdown;
} Clock;

INLINE global const TileHead *tile_after(global const TileHead *tile) {
  return (global const TileHead *)((global const uint *)tile + tile->size);
}

INLINE Clock tick(const Owner *self, Clock clock) {
  clock.step++;
  clock.inputs += self->input_count;
  if (clock.inputs ==
      (NEAR_INPUTS ? self->launch.near_slots : self->launch.slots) * self->input_count)
    clock.inputs = 0;
  clock.row = NONE;
  if (--clock.countdown == 0) {
    clock.countdown = self->launch.interval;
    clock.row = clock.next_row;
    clock.next_row += self->launch.trace_width;
  }
  return clock;
}

/* The clock at the first step of the owner's epoch. */
INLINE Clock first_tick(const Owner *self) {
  const uint interval = self->launch.interval;
  const uint rows = interval == 1 ? self->step : self->step / interval;
  const Clock before = {self->step,
                        ((NEAR_INPUTS ? self->near_slot : self->slot) - 1) * self->input_count,
                        NONE, (rows + 1 - self->launch.first_row) * self->launch.trace_width,
                        (rows + 1) * interval - self->step};
  return tick(self, before);
}

INLINE ulong as_letter(uint low, uint step) {
  return (ulong)step << 32 | low;
}

/* A mailbox holds its count and then its events. Each of these words carries a step, which tells a
 * reader whether it has been written yet. Unless lessons look further back, two mailboxes are
 * enough for each owner, since none can be more than one epoch ahead of another. */
INLINE uint mailbox(const Owner *self, uint turn, uint owner) {
  return mailbox_at(&self->launch, turn, owner);
}

/* All owners have been at this step, and its events are in the ring. */
INLINE bool is_settled(const Owner *self) {
  return self->step == self->launch.settled;
}

/* Whether to look again for something that has been missed `misses` times. */
INLINE bool keeps_waiting(const Owner *self, uint misses) {
  return misses < self->launch.patience && (misses % 64 != 63 || !self->alarms->is_full);
}

INLINE void log_event(const Owner *self, uint index, uint source, uint step) {
  const Event event = {source, step};
  self->log[index] = event;
  if (EVENTS)
    self->mail[mailbox(self, self->turn, self->id) + 1 + index - self->logged] =
        as_letter(source, step);
}

/* An index into a ring, from one that is less than twice its size. */
INLINE uint wrapped(uint index, uint size) {
  return min(index, index - size);
}

/* Whether the owner has another epoch to do, and room to log it. */
INLINE bool plan_epoch(Owner *self) {
  self->end = min(self->step + self->launch.window, self->launch.until);
  if (self->end <= self->step)
    return self->launch.settles;
  const bool fits = self->launch.log_size - self->logged >= self->sources * self->launch.window;
  if (!fits)
    self->alarms->is_full = 1;
  return fits;
}

/* Ends the epoch, and returns how many events it had. */
INLINE uint close_epoch(Owner *self, uint logged) {
  const uint steps = self->end - self->step, count = logged - self->logged;
  if (EVENTS) {
    self->slot = wrapped(self->slot + steps, self->launch.slots);
    self->near_slot = wrapped(self->near_slot + steps, self->launch.near_slots);
  }
  self->previous_step = self->step;
  self->step = self->end;
  self->turn = LESSONS ? wrapped(self->turn + 1, self->launch.turns) : self->turn ^ 1;
  self->logged = logged;
  return count;
}

/* An owner's mailbox for the epoch that ended last. */
INLINE uint last_mailbox(const Owner *self, uint owner) {
  return mailbox(self,
                 LESSONS ? wrapped(self->turn + self->launch.turns - 1, self->launch.turns)
                         : self->turn ^ 1,
                 owner);
}
