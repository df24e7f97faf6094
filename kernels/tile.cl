/* Steps one tile of a kind. A block goes through a whole epoch while it is in registers. */

INLINE void KIND(run_epoch)(Owner *self, const uint *at, KIND(Cell) * cell, uint block,
                            Clock clock) {
  do {
    clock = tick(self, clock);
    KIND(step)(self, at, cell, block, clock);
  } while (clock.step < self->end);
}

INLINE void KIND(run_blocks)(Owner *self, const uint *at, uint first, uint end, uint stride) {
  const Clock clock = clock_of(self);
  for (uint block = first; block < end; block += stride) {
    KIND(Cell) cell;
    KIND(load)(self, at, &cell, block);
    KIND(run_epoch)(self, at, &cell, block, clock);
    KIND(store)(self, at, &cell, block);
  }
}

/* On a CPU this is one epoch, and on a GPU the whole launch. */
INLINE void KIND(run)(Owner *self, global const TileHead *tile) {
  uint at[ARRAYS];
  UNROLLED for (int i = 0; i < ARRAYS; i++) at[i] = ((global const uint *)(tile + 1))[i];
  const uint end = tile->end_block;
#if !GPU
  KIND(run_blocks)(self, at, tile->first_block, end, 1);
#else
  const uint block = tile->first_block + (uint)get_local_id(0) / LANES;
  KIND(Cell) cell;
  if (STAYS_IN_REGISTERS && block < end)
    KIND(load)(self, at, &cell, block);
  for (uint epoch = 0; epoch < self->launch.epochs && begin_epoch(self); epoch++) {
    if (!STAYS_IN_REGISTERS)
      KIND(run_blocks)(self, at, block, end, GROUP_SIZE / LANES);
    else if (block < end)
      KIND(run_epoch)(self, at, &cell, block, clock_of(self));
    end_epoch(self);
  }
  if (STAYS_IN_REGISTERS && block < end)
    KIND(store)(self, at, &cell, block);
#endif
}
