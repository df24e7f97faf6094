/* Where drawn connections go on the device: into the row of their source and their target's owner.
 * They are drawn twice, first to count each row and then to fill it. The order within a row varies,
 * which sums in fixed point do not notice. */

#define GLOBAL global

typedef struct {
  const Job *job;
  global const long *tables;
  global const Share *shares;
  global uint *row_starts, *targets;
  global sum *weights;
  uint parts;
  bool fills;
} Destination;

INLINE void add_synapse(Destination *to, ulong row, uint target, long weight) {
  const uint index = atomic_inc(to->row_starts + row + 1);
  if (to->fills)
    to->targets[index] = target;
  if (to->fills && WEIGHTS)
    to->weights[index] = (sum)weight;
}

INLINE void connect_cells(Destination *to, uint source, uint target, long weight, uint delay) {
  const ulong place = to->tables[to->job->places + target];
  const uint owner = (uint)(place >> 32);
  delay = to->job->is_lesson ? 1 : max(delay + to->job->extra_delay, 1U);
  if (delay <= to->job->longest_delay)
    add_synapse(to, (ulong)(to->job->first_source + source) * to->parts + (PUSHES ? 0 : owner),
                delay * to->shares[owner].input_count + (uint)place, weight);
}
