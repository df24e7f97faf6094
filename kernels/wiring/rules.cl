/* Draws the connections of a rule. Only integers are used, so every device gets the same ones. This
 * is C as well as OpenCL C. The includer defines Destination and connect_cells. */

/* Interpolates in a table of quantiles. Its entries get denser towards both ends. */
INLINE long quantile(GLOBAL const long *table, uint random) {
  const uint side = random >> 31, distance = 2 * (side ? ~random : random) + 1;
  const uint zeros = clz(distance), digits = distance << zeros;
  table += side * QUANTILES_ON_A_SIDE + (31 - zeros) * 32 + (digits >> 26 & 31);
  const long rise = table[1] - table[0], fraction = digits >> 10 & 0xFFFF;
  return table[0] + (rise >> 16) * fraction + ((rise & 0xFFFF) * fraction >> 16);
}

INLINE void draw(const Job *job, ulong item, uint round, uint random[4]) {
  random[0] = (uint)item;
  random[1] = (uint)(item >> 32) | 0x80000000U; /* no step has this number */
  random[2] = job->stream;
  random[3] = round;
  philox(random, job->seed_low, job->seed_high);
}

/* The `index`th of the numbers below `count`, in an order that `key` shuffles. */
INLINE ulong shuffled(ulong index, ulong count, const uint key[2]) {
  uint bits = 4;
  while (bits < 32 && (ulong)1 << 2 * bits < count)
    bits++;
  const uint digits = NONE >> (32 - bits);
  do {
    uint left = (uint)(index >> bits), right = (uint)index & digits;
    for (uint round = 0; round < 8; round++) {
      uint mixed = (right ^ key[round & 1]) * 0x9E3779B1U + round * 0x7F4A7C15U;
      mixed = (mixed ^ mixed >> 15) * 0x85EBCA77U;
      mixed = (mixed ^ mixed >> 13) * 0xC2B2AE3DU;
      const uint next = (left ^ mixed >> (32 - bits));
      left = right;
      right = next;
    }
    index = (ulong)left << bits | right;
  } while (index >= count);
  return index;
}

/* In a table of pairs, the second of the last pair whose first is not above `key`. */
INLINE long look_up(GLOBAL const long *pairs, uint count, long key) {
  for (uint left = count; left > 1; left -= left / 2)
    pairs += pairs[left & ~1U] <= key ? left & ~1U : 0;
  return pairs[1];
}

INLINE void connect_drawn(const Job *job, GLOBAL const long *tables, uint source, uint target,
                          const uint random[4], Destination *destination) {
  if (job->site_count > 0) {
    /* This mixture is independent of either draw. */
    const uint mixed = random[2] * 0x9E3779B1U ^ random[3] * 0x85EBCA77U;
    const long element = look_up(tables + job->sites, job->site_count, mixed);
    if (element < 0)
      return;
    target = target * job->per_cell + (uint)element;
  }
  connect_cells(destination, source, target, quantile(tables + job->weights, random[2]),
                (uint)(quantile(tables + job->delays, random[3]) >> DELAY_FRACTION_BITS));
}

/* Whether a pair that was drawn is kept, by the share of such pairs at its distance. */
INLINE bool is_kept(const Job *job, GLOBAL const long *tables, uint source, uint target,
                    uint random) {
  if (job->profile_size == 0)
    return true;
  long squared = 0;
  for (uint axis = 0; axis < 3; axis++) {
    const long gap = tables[job->source_locations + 3 * source + axis] -
                     tables[job->target_locations + 3 * target + axis];
    squared += gap * gap;
  }
  return random < look_up(tables + job->profile, job->profile_size, squared);
}

/* An item is a stretch of one source's targets. The gaps between those that it gets are geometric.
 */
INLINE void draw_stretch(const Job *job, GLOBAL const long *tables, ulong item,
                         Destination *destination) {
  const uint stretches = (job->targets - 1) / job->amount + 1, source = (uint)(item / stretches);
  ulong target = item % stretches * job->amount;
  const ulong end = target + job->amount < job->targets ? target + job->amount : job->targets;
  if (end <= job->first_target || target >= job->end_target)
    return;
  for (uint round = 0; target < end; round++, target++) {
    uint random[4];
    draw(job, item, round, random);
    target += (ulong)quantile(tables + job->gaps, random[0]) * job->gap_scale >> job->gap_shift;
    if (target < end && !(job->skips_self && target == source) &&
        is_kept(job, tables, source, (uint)target, random[1]))
      connect_drawn(job, tables, source, (uint)target, random, destination);
  }
}

/* The `index`th of the choices among `count` that `chooser` makes. */
INLINE ulong choose(const Job *job, ulong chooser, ulong index, ulong count, const uint random[4]) {
  if (job->repeats)
    return mul_hi((ulong)random[0] << 32 | random[1], count);
  uint key[4];
  draw(job, chooser, 1, key);
  return shuffled(index, count, key);
}

/* An item is one connection. */
INLINE void draw_pair(const Job *job, GLOBAL const long *tables, ulong item,
                      Destination *destination) {
  const uint others = (job->kind == JOB_IN_DEGREE ? job->sources : job->targets) - job->skips_self;
  uint random[4], cell = (uint)item, other = cell;
  draw(job, item, 0, random);
  if (job->kind == JOB_TOTAL) {
    const ulong pair = choose(job, 0, item, (ulong)job->sources * others, random);
    cell = (uint)(pair / others);
    other = (uint)(pair - (ulong)cell * others);
  } else if (job->kind != JOB_ONE_TO_ONE) {
    cell = (uint)(item / job->amount);
    other = (uint)choose(job, cell, item - (ulong)cell * job->amount, others, random);
  }
  other += job->skips_self && other >= cell;
  const bool is_inward = job->kind == JOB_IN_DEGREE;
  connect_drawn(job, tables, is_inward ? other : cell, is_inward ? cell : other, random,
                destination);
}

INLINE void draw_item(const Job *job, GLOBAL const long *tables, ulong item,
                      Destination *destination) {
  if (job->kind == JOB_PROBABILITY)
    draw_stretch(job, tables, item, destination);
  else
    draw_pair(job, tables, item, destination);
}
