/* An owner's view of a launch, and its clock. */

/* Loading several synapses before applying any overlaps their trips to memory. */
#define SYNAPSES_AT_ONCE (GPU ? 4 : 1)

/* What the work-items of a GPU's group share. */
typedef struct {
  uint logged, queued[2], is_stalled;
  uint replay_at; /* a step after which the histories must be emptied */
  Event queue[QUEUE_SIZE];
} Group;

typedef struct {
  global real *reals;
  global const uint *restrict words;
  global const uint *restrict row_starts; /* by source and owner */
  global const uint *restrict targets;    /* delay * input_count + input */
  global const sum *restrict weights;
  RING_SPACE sum *ring;      /* by slot and input */
  INPUT_SPACE sum *inputs;   /* the ring, or its next slots in local memory */
  global real *learned;      /* by synapse of a lesson */
  global History *histories; /* by input */
  volatile global ulong *mail;
  volatile global Alarms *alarms;
  global Event *log;
  global real *traces;
  global Fault *fault;
  local Group *group;
  Launch launch;
  uint id, input_count, sources;
  uint step, previous_step, turn, logged;
  uint first_learner, replay_at;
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
  return (turn * self->launch.owners + owner) * self->launch.mailbox_size;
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

/* Two halves and a carry need no 64-bit atomics. */
#define ADD_IN_HALVES(space, input, amount)                                                        \
  do {                                                                                             \
    space uint *halves = (space uint *)(input);                                                    \
    const uint low = (uint)(amount), before = atomic_add(halves, low);                             \
    const uint high = (uint)((amount) >> 32) + (before + low < low);                               \
    if (high)                                                                                      \
      atomic_add(halves + 1, high);                                                                \
  } while (false)

/* `ahead` counts inputs from the first of the next step. */
INLINE void add_input(const Owner *self, uint ahead, sum amount) {
#if NEAR_INPUTS
  const uint near_size = self->launch.near_slots * self->input_count;
  if (!FAR_INPUTS || ahead < near_size) {
    local sum *near =
        self->inputs + wrapped(self->near_slot * self->input_count + ahead, near_size);
#if WIDE_INPUTS
    ADD_IN_HALVES(local, near, amount);
#else
    atomic_add(near, amount);
#endif
    return;
  }
#endif
  RING_SPACE sum *input = self->ring + wrapped(self->slot * self->input_count + ahead,
                                               self->launch.slots * self->input_count);
#if !GPU
  *input += amount;
#elif !WIDE_INPUTS
  atomic_add(input, amount);
#elif defined(cl_khr_int64_base_atomics)
  atom_add(input, amount);
#else
  ADD_IN_HALVES(RING_SPACE, input, amount);
#endif
}

/* Applies every `stride`th of the owner's synapses from an event's source, starting at `first`. */
INLINE void add_row(const Owner *self, uint source, uint count, uint step, uint first,
                    uint stride) {
  const uint elapsed = (self->step + 1 - step) * self->input_count;
  global const uint *row =
      self->row_starts + (PUSHES ? source : (size_t)source * self->launch.parts + self->id);
  ROLLED for (uint i = row[0] + first, end = row[1]; i < end; i += SYNAPSES_AT_ONCE * stride) {
    uint targets[SYNAPSES_AT_ONCE];
    sum weights[SYNAPSES_AT_ONCE];
    UNROLLED for (uint k = 0; k < SYNAPSES_AT_ONCE; k++) {
      const bool is_there = i + k * stride < end;
      targets[k] = is_there ? self->targets[i + k * stride] : 0;
      weights[k] = is_there && WEIGHTS ? self->weights[i + k * stride] : 1;
    }
    UNROLLED for (uint k = 0; k < SYNAPSES_AT_ONCE; k++) {
      if (i + k * stride < end)
        add_input(self, targets[k] - elapsed, (sum)count * weights[k]);
    }
  }
}

/* Whether the owner has another epoch to do, and room to log it. */
INLINE bool plan_epoch(Owner *self) {
  self->end = min(self->step + self->launch.window, self->launch.until);
  if (self->end <= self->step)
    return false;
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
