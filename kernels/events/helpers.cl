/* A resident launch of a GPU has helpers beside its owners: work-groups that do the stages before
 * each step. All add to one count when they end a step or a stage, and wait on it for their turn.
 */

#define CALLED_OFF 0x80000000U

INLINE void arrive(const Owner *self) {
  barrier(BOTH_FENCES);
  if (get_local_id(0) == 0) {
    FENCE();
    atomic_inc(&self->alarms->arrivals);
  }
}

/* Waits for the end of the step `step`, and of so many `stages` after it. The fence also empties
 * the compute unit's cache. */
INLINE void await_arrivals(const Owner *self, uint step, uint stages) {
  const Launch *launch = &self->launch;
  const uint due = (step - launch->from) * (launch->owners + popcount(STAGES) * launch->helpers) +
                   stages * launch->helpers;
  if (get_local_id(0) == 0) {
    while (self->alarms->arrivals < due)
      ;
    FENCE();
  }
  barrier(BOTH_FENCES);
}

/* Nobody can stop within a step, so all must be running before the first. Either all see the full
 * count, or none. */
INLINE bool all_are_present(const Owner *self) {
  volatile global uint *present = &self->alarms->present;
  const uint all = (uint)get_num_groups(0);
  if (get_local_id(0) == 0) {
    uint seen = atomic_inc(present) + 1;
    for (uint misses = 0; seen < all; misses++, seen = *present) {
      if (misses >= self->launch.patience)
        atomic_cmpxchg(present, seen, seen | CALLED_OFF);
    }
    self->group->is_called_off = seen != all;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  return !self->group->is_called_off;
}
