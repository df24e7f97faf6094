/* What comes before each step, where that is done within the launch. */

#if HAS_TASKS
INLINE void run_stages(const Owner *self, uint first, uint end, uint step, Crew crew,
                       local real *scratch) {
  const Launch *launch = &self->launch;
  Worker worker = {self->heap, {first, end, step, step, launch->seed_low, launch->seed_high}, crew};
  worker.found = (local Found *)scratch;
  run_tasks(&worker, self->task_table);
}
#endif

#if HELPERS && HAS_TASKS
INLINE void help_step(Owner *self, uint step, Crew crew, local real *scratch) {
  ROLLED for (uint stage = 0, first = 0, end = 0; stage < popcount(STAGES); stage++, first = end) {
    /* An index that varies would keep the launch in memory. */
    UNROLLED for (uint i = 0; i < MOST_STAGES; i++) end =
        i == stage ? self->launch.stage_ends[i] : end;
    await_arrivals(self, step - 1, stage);
    run_stages(self, first, end, step, crew, scratch);
    arrive(self);
  }
}
#elif HELPERS
#define RUN_FEED(own_stage, function)                                                              \
  if (stage == (own_stage))                                                                        \
    function(self, crew, scratch);

INLINE void help_stage(Owner *self, uint stage, Crew crew, local real *scratch) {
  if (!(STAGES >> stage & 1))
    return;
  await_arrivals(self, self->launch.until - 1, popcount(STAGES & ((1U << stage) - 1)));
  EACH_FEED(RUN_FEED)
  arrive(self);
}

INLINE void help_step(Owner *self, uint step, Crew crew, local real *scratch) {
  self->launch.until = step;
  help_stage(self, STAGE_PACKS, crew, scratch);
  help_stage(self, STAGE_SUMS, crew, scratch);
  help_stage(self, STAGE_CLUSTERS, crew, scratch);
}
#endif

#if HELPERS
INLINE void help(Owner *self, local real *scratch) {
  const Crew crew = {(uint)get_group_id(0) - self->launch.owners, self->launch.helpers};
  ROLLED for (uint step = self->launch.from, until = self->launch.until; step < until; step++)
      help_step(self, step + 1, crew, scratch);
}
#endif
