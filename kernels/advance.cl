/* The one kernel: takes each owner as far towards `launch.until` as it can go. */

#define RUN_KIND(number)                                                                           \
  case number: run_##number(self, tile); break;

#if LESSONS
#define LEARN(number)                                                                              \
  case number: return learn_learner##number(self, synapses, first, end, count, only_looks);

INLINE real learn(const Owner *self, const Synapses *synapses, uint first, uint end, uint count,
                  bool only_looks) {
  switch (synapses->bundle.learner) { EACH_LEARNER(LEARN) }
  return 0;
}
#endif

/* On a CPU one epoch. On a GPU the whole launch, of one tile or else of forests. */
INLINE void run_tiles(Owner *self, global const Share *share) {
  global const TileHead *tile = (global const TileHead *)(self->words + share->tiles);
#if CABLES && GPU
  for (uint epoch = 0; tile->forest != NONE && epoch < self->launch.epochs && begin_epoch(self);
       epoch++) {
    run_forests(self, share);
    end_epoch(self);
  }
#elif CABLES
  run_forests(self, share);
#endif
  for (uint i = 0; i < (GPU ? 1 : share->tile_count); i++, tile = tile_after(tile)) {
    switch (tile->kind) { EACH_POINT_KIND(RUN_KIND) }
  }
}

INLINE global Progress *progress_of(const Owner *self) {
  return (global Progress *)(self->alarms + 1) + self->id;
}

INLINE global const Share *resume(Owner *self, uint id, global Event *logs,
                                  global History *histories) {
  global const Share *share = (global const Share *)self->words + id;
  self->id = id;
  self->input_count = share->input_count;
  self->sources = share->sources;
#if !LOCAL_NODES
  self->nodes = self->reals + self->launch.nodes + id * 3 * self->launch.most_nodes;
#endif
  self->histories = histories + share->histories;
  self->log = logs + (size_t)id * self->launch.log_size;
  global const Progress *progress = progress_of(self);
  self->step = progress->step;
  self->previous_step = progress->previous_step;
  self->turn = progress->turn;
  self->slot = progress->slot;
  self->near_slot = 0;
  self->logged = progress->logged;
  return share;
}

INLINE void suspend(const Owner *self) {
  global Progress *progress = progress_of(self);
  progress->step = self->step;
  progress->previous_step = self->previous_step;
  progress->turn = self->turn;
  progress->slot = self->slot;
  progress->logged = self->logged;
}

#if GPU
INLINE void run_owners(Owner *self, global Event *logs, global History *histories,
                       global sum *inputs, local long *near) {
  global const Share *share = resume(self, (uint)get_group_id(0), logs, histories);
  const uint item = (uint)get_local_id(0);
  self->ring = inputs + share->inputs;
#if LOCAL_NODES
  self->nodes = (local real *)near;
#endif
#if NEAR_INPUTS
  self->inputs = (local sum *)near;
#else
  self->inputs = self->ring;
#endif
  move_inputs(self, 0, near_size(self), true);
  if (item == 0) {
    self->group->logged = self->logged;
    self->group->queued[0] = self->group->queued[1] = self->group->is_stalled = 0;
    self->group->replay_at = 0;
  }
  barrier(BOTH_FENCES);
  run_tiles(self, share);
  barrier(BOTH_FENCES);
  move_inputs(self, 0, near_size(self), false);
  if (item == 0)
    suspend(self);
}
#else
/* One thread that has all the work needs no launch between its stages. */
INLINE void prepare_step(const Owner *self) {
#if HAS_TASKS
  const uint step = ((global const Progress *)(self->alarms + 1))->step + 1;
  if (step <= self->launch.until)
    run_stages(self, 0, self->launch.stage_ends[MOST_STAGES - 1], step, ALL_GROUPS, 0);
#endif
}

/* With fewer threads than owners, each thread takes several in turn. */
INLINE void run_owners(Owner *self, global Event *logs, global History *histories,
                       global sum *inputs, local long *near) {
  bool moved = true;
  for (uint epoch = 0; epoch < self->launch.epochs && moved; epoch++) {
    moved = false;
    prepare_step(self);
    for (uint id = get_group_id(0); id < self->launch.owners; id += get_num_groups(0)) {
      global const Share *share = resume(self, id, logs, histories);
      self->inputs = self->ring = inputs + share->inputs;
      if (!begin_epoch(self))
        continue;
      run_tiles(self, share);
      end_epoch(self);
      suspend(self);
      moved = true;
    }
  }
}
#endif

/* What every kernel that reads synapses begins its arguments with. */
#define STORE_ARGUMENT(number) , STORE store##number
#define MODEL_ARGUMENTS                                                                            \
  global real *reals, global const uint *restrict words, global sum *inputs, global ulong *mail,   \
      global History *histories, global const long *restrict tables, global const Tap *taps,       \
      global const Bundle *restrict bundles EACH_STORE(STORE_ARGUMENT)

#define KEEP_STORE(number) self.stores[number] = store##number;
#if GPU
#define OPEN_GROUP                                                                                 \
  local Group group;                                                                               \
  self.group = &group;                                                                             \
  UNROLLED for (uint i = 0; i < STORES; i++) {                                                     \
    if (get_local_id(0) == 0) {                                                                    \
      group.bundles[i] = bundles[i];                                                               \
      group.stores[i] = self.stores[i];                                                            \
    }                                                                                              \
  }                                                                                                \
  barrier(CLK_LOCAL_MEM_FENCE);
#else
#define OPEN_GROUP
#endif
#define OPEN_MODEL                                                                                 \
  Owner self;                                                                                      \
  self.reals = reals;                                                                              \
  self.words = words;                                                                              \
  self.mail = mail;                                                                                \
  self.tables = tables;                                                                            \
  self.bundles = bundles;                                                                          \
  self.launch = launch;                                                                            \
  self.stores[0] = 0;                                                                              \
  EACH_STORE(KEEP_STORE)                                                                           \
  OPEN_GROUP

#if !HEAP
#define HEAP_ARGUMENTS
#endif

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
advance(MODEL_ARGUMENTS, global Alarms *alarms, global Fault *faults, global Event *logs,
        global real *traces, local long *near, Launch launch HEAP_ARGUMENTS) {
  OPEN_MODEL
#if HEAP
  OPEN_HEAP(self.heap)
  self.task_table = task_table;
#endif

  self.alarms = alarms;
  self.traces = traces;
  self.fault = faults + get_global_id(0);
#if HELPERS
  local real scratch[GROUP_SIZE + 1];
  if (launch.helpers && !all_are_present(&self))
    return;
  self.launch.patience = launch.helpers ? NONE : launch.patience;
  if (get_group_id(0) >= launch.owners) {
    help(&self, scratch);
    return;
  }
#endif
  run_owners(&self, logs, histories, inputs, near);
}
