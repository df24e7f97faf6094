/* Steps one tile of a kind. A block goes through a whole epoch while it is in registers. */

/* `clock` is at the epoch's first step. */
INLINE void KIND(run_epoch)(Owner *self, const uint *at, KIND(Cell) * cell, Clock clock) {
  ROLLED for (;; clock = tick(self, clock)) {
    KIND(step)(self, at, cell, clock);
    if (SINGLE_STEPS || clock.step == self->end)
      break;
  }
}

INLINE void KIND(run_blocks)(Owner *self, const uint *at, TileHead tile, uint first, uint stride) {
  const Clock clock = first_tick(self);
  KIND(Cell) cell;
  cell.constants_at = NONE;
  ROLLED for (uint place = first; place < tile.blocks; place += stride) {
    KIND(load)(self, at, &cell, tile, place);
    KIND(run_epoch)(self, at, &cell, clock);
    KIND(store)(self, at, &cell);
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
  const TileHead head = *tile;
  const uint place = (uint)get_local_id(0) / LANES;
  KIND(Cell) cell;
  cell.constants_at = NONE;
  if (STAYS_IN_REGISTERS && place < head.blocks)
    KIND(load)(self, at, &cell, head, place);
  for (uint epoch = 0; epoch < self->launch.epochs && begin_epoch(self); epoch++) {
    if (!STAYS_IN_REGISTERS)
      KIND(run_blocks)(self, at, head, place, GROUP_SIZE / LANES);
    else if (place < head.blocks)
      KIND(run_epoch)(self, at, &cell, first_tick(self));
    end_epoch(self);
  }
  if (STAYS_IN_REGISTERS && place < head.blocks)
    KIND(store)(self, at, &cell);
}
#else
/* One epoch. A function of its own has all the registers to itself, and compiles sooner. */
RARE void KIND(run)(Owner *restrict self, global const TileHead *tile) {
  uint at[ARRAYS];
  KIND(locate)(tile, at);
  KIND(run_blocks)(self, at, *tile, 0, 1);
}
#endif
