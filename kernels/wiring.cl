/* The kernels that build the rows of synapses on the device. */

#define WIRING_KERNEL kernel __attribute__((reqd_work_group_size(WIRING_GROUP_SIZE, 1, 1))) void

WIRING_KERNEL wire(global const long *tables, global const Share *shares, global uint *row_starts,
                   global uint *targets, global sum *weights, uint parts, uint fills, Job job) {
  Destination to = {&job, tables, shares, row_starts, targets, weights, parts, fills};
  const ulong share = (job.items - 1) / get_global_size(0) + 1, first = get_global_id(0) * share;
  ROLLED for (ulong item = first; item < min(first + share, job.items); item++) {
    global const long *listed = tables + job.places + 3 * item;
    if (job.kind == JOB_LISTED)
      add_synapse(&to, listed[0], (uint)listed[1], listed[2]);
    else
      draw_item(&job, tables, item, &to);
  }
}

/* Turns one share of the counts into starts, from the share's entry in `totals`. Or, unless it
 * `fills`, just adds the counts to that entry. */
WIRING_KERNEL add_up(global uint *counts, ulong size, global ulong *totals, uint fills) {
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
