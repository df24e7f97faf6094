/* The kernels that build the bundles of rules on the device. */

#if REGENERATES
/* The items of these rules come by source, and so many for each. */
INLINE void regenerate(const Owner *self, const Bundle *bundle, Delivery event, Inlet inlet) {
  const Job job = *(global const Job *)(self->tables + bundle->job);
  Destination to = {PASS_DELIVERS,
                    &job,
                    bundle,
                    self->tables,
                    (global const Share *)self->words,
                    0,
                    0,
                    event.count,
                    PUSHES ? 0 : self->id,
                    inlet};
  const uint items = (uint)(job.items / job.taken);
  ROLLED for (uint i = event.member; i < items; i += event.team)
      draw_item(&job, self->tables, (ulong)event.source * items + i, &to);
}
#endif

/* Adds the connections that it counts to the work-item's entry in `totals`. */
SWEEP_KERNEL wire(global const long *tables, global const Share *shares, global uchar *store,
                  global ulong *totals, uint parts, uint fills, Bundle bundle, Job job) {
  Destination to = {fills ? PASS_FILLS : PASS_COUNTS, &job, &bundle, tables, shares, store, parts};
  const ulong share = (job.items - 1) / get_global_size(0) + 1, first = get_global_id(0) * share;
  ROLLED for (ulong item = first; item < min(first + share, job.items); item++)
      draw_item(&job, tables, job.first_item + item, &to);
  totals[get_global_id(0)] += to.count;
}

/* Turns one share of the counts into starts, from the share's entry in `totals`. Or, unless it
 * `fills`, just adds the counts to that entry. */
SWEEP_KERNEL add_up(global uint *counts, ulong size, global ulong *totals, uint fills) {
  const ulong share = (size - 1) / get_global_size(0) + 1, first = get_global_id(0) * share;
  ulong total = totals[get_global_id(0)];
  ROLLED for (ulong i = first; i < min(first + share, size); i++) {
    const uint count = counts[i];
    if (fills)
      counts[i] = (uint)total;
    total += count;
  }
  totals[get_global_id(0)] = total;
}
