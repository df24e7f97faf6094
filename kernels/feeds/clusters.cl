/* Works out a kind's sums and maxima over its clusters, each from the cells' state and those before
 * it. The step then finds them among the results. */

#ifndef COMBINED
#define IS_MAXIMUM (MAXIMA >> pass & 1)
#define COMBINED(a, b) (IS_MAXIMUM ? ((a) > (b) ? (a) : (b)) : (a) + (b))
#define NOTHING (IS_MAXIMUM ? -INFINITY : 0)
#endif

INLINE vreal KIND(combine_blocks)(Owner *self, KIND(Tile) * tile, uint first, uint size,
                                  const real *known, int pass) {
  Clock clock;
  clock.step = self->launch.until;
  vreal total = R(NOTHING);
  ROLLED for (uint block = first / LANES + SLICE; block * LANES < first + size; block += SLICES) {
    KIND(Cell) cell;
    KIND(move)(self, tile, &cell, block, 1, true);
    KIND(use_constants)(self, tile, cell.constants_at);
    const vreal own = KIND(offer)(self, tile->at, tile->constants, &cell, clock, known, pass);
    const vwhole within = V(counting_from)(block * LANES + LANE - first);
    total = TO_MASK(within < size) ? COMBINED(own, total) : total;
  }
  return total;
}

INLINE real KIND(combine_lanes)(vreal own, local real *shared, int pass) {
#if GPU
  const uint item = (uint)get_local_id(0);
  shared[item] = own;
  for (uint reach = FEED_SIZE / 2; reach > 0; reach /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < reach)
      shared[item] = COMBINED(shared[item], shared[item + reach]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  const real total = shared[0];
  barrier(CLK_LOCAL_MEM_FENCE);
  return total;
#else
  V(Lanes) lanes;
  lanes.reals = own;
  UNROLLED for (uint i = WIDTH; i-- > 1;) lanes.real_at[i / 2] =
      COMBINED(lanes.real_at[i / 2], lanes.real_at[i]);
  return lanes.real_at[0];
#endif
}

FEED_KERNEL(sum) {
  OPEN_FEED
  KIND(Tile) tile;
  KIND(open)(&tile, (global const TileHead *)(self->words + conduit.constants));
  tile.head.first_block = 0;
  tile.head.stride = 1;
  tile.head.blocks = NONE;
  const uint size = conduit.column_size;
  EACH_OWN_PIECE(cluster) {
    real known[PASSES];
    UNROLLED for (int pass = 0; pass < PASSES; pass++) {
      known[pass] = KIND(combine_lanes)(
          KIND(combine_blocks)(self, &tile, cluster * size, size, known, pass), scratch, pass);
      global real *results =
          self->reals + conduit.results + pass * conduit.result_pitch + cluster * size;
      for (uint cell = (uint)get_local_id(0); cell < size; cell += FEED_SIZE)
        results[cell] = known[pass];
    }
  }
}
