/* Steps one tile of a kind. A block goes through a whole epoch while it is in registers. */

/* `clock` is at the epoch's first step. */
INLINE void KIND(run_epoch)(Owner *self, const uint *at, KIND(Cell) * cell, uint block,
                            Clock clock) {
  ROLLED for (;; clock = tick(self, clock)) {
    KIND(step)(self, at, cell, block, clock);
    if (SINGLE_STEPS || clock.step == self->end)
      break;
  }
}

INLINE void KIND(run_blocks)(Owner *self, const uint *at, uint first, uint end, uint stride) {
  const Clock clock = first_tick(self);
  KIND(Cell) cell;
  cell.constants_at = NONE;
  ROLLED for (uint block = first; block < end; block += stride) {
    KIND(load)(self, at, &cell, block);
    KIND(run_epoch)(self, at, &cell, block, clock);
    KIND(store)(self, at, &cell, block);
  }
}

INLINE void KIND(locate)(global const TileHead *tile, uint *at) {
  UNROLLED for (int i = 0; i < ARRAYS; i++) at[i] = ((global const uint *)(tile + 1))[i];
}

#if GPU
/* The whole launch. */
INLINE void KIND(run)(Owner *self, global const TileHead *tile) {
  uint at[ARRAYS];
  KIND(locate)(tile, at);
  const uint block = tile->first_block + (uint)get_local_id(0) / LANES, end = tile->end_block;
  KIND(Cell) cell;
  cell.constants_at = NONE;
  if (STAYS_IN_REGISTERS && block < end)
    KIND(load)(self, at, &cell, block);
  for (uint epoch = 0; epoch < self->launch.epochs && begin_epoch(self); epoch++) {
    if (!STAYS_IN_REGISTERS)
      KIND(run_blocks)(self, at, block, end, GROUP_SIZE / LANES);
    else if (block < end)
      KIND(run_epoch)(self, at, &cell, block, first_tick(self));
    end_epoch(self);
  }
  if (STAYS_IN_REGISTERS && block < end)
    KIND(store)(self, at, &cell, block);
}
#else
/* One epoch. A function of its own has all the registers to itself, and compiles sooner. */
RARE void KIND(run)(Owner *restrict self, global const TileHead *tile) {
  uint at[ARRAYS];
  KIND(locate)(tile, at);
  KIND(run_blocks)(self, at, tile->first_block, tile->end_block, 1);
}
#endif
