/* Steps a tile of point cells. A block goes through a whole epoch while it is in registers. A GPU's
 * work-item holds its first HELD cells there through the whole launch. */

#define IS_ALONE (HELD == 1 && !STREAMS)

INLINE void KIND(use_constants)(const Owner *self, KIND(Tile) * tile, uint at) {
  if (tile->constants_at == at)
    return;
  tile->constants_at = at;
  UNROLLED for (int i = 0; i < CONSTANTS; i++) tile->constants[i] =
      AT(real, self->reals + at, i * LANES);
}

/* Asking for the inputs of several cells before stepping any overlaps their trips to memory. */
INLINE void KIND(run_epoch)(Owner *self, KIND(Tile) * tile, KIND(Cell) * cells, uint first,
                            uint count, Clock start) {
  EACH_CELL(count) {
    if (!IS_ALONE)
      KIND(locate)(self, tile, cells + k, IS_THERE ? place : 0);
    KIND(take_inputs)(self, tile->at, cells + k, start, IS_THERE);
  }
  EACH_CELL(count) {
    if (!IS_THERE)
      continue;
    if (!IS_ALONE)
      KIND(use_constants)(self, tile, cells[k].constants_at);
    ROLLED for (Clock clock = start;; KIND(take_inputs)(self, tile->at, cells + k, clock, true)) {
      KIND(step)(self, tile->at, tile->constants, cells + k, clock);
      if (SINGLE_STEPS || clock.step == self->end)
        break;
      clock = tick(self, clock);
    }
  }
}

INLINE void KIND(stream)(Owner *self, KIND(Tile) * tile, uint first, Clock start) {
  ROLLED for (; first < tile->head.blocks; first += BATCH * STRIDE) {
    KIND(Cell) cells[BATCH];
    KIND(move)(self, tile, cells, first, BATCH, true);
    KIND(run_epoch)(self, tile, cells, first, BATCH, start);
    KIND(move)(self, tile, cells, first, BATCH, false);
  }
}

#if GPU
/* The whole launch. */
INLINE void KIND(run)(Owner *self, global const TileHead *head) {
  KIND(Tile) tile;
  KIND(open)(&tile, head);
  const uint place = (uint)get_local_id(0) / LANES;
  KIND(Cell) held[HELD + 1];
  KIND(move)(self, &tile, held, place, HELD, true);
  if (IS_ALONE)
    KIND(use_constants)(self, &tile, held->constants_at);
  for (uint epoch = 0; epoch < self->launch.epochs && begin_epoch(self); epoch++) {
    const Clock start = first_tick(self);
    /* No step is 0. A compiler that knew would keep every cell's addresses in registers. */
    const uint first = place + (HELD > 1 && start.step == 0);
    UNROLLED for (uint k = 0; k < HELD; k += BATCH) KIND(run_epoch)(
        self, &tile, held + k, first + k * STRIDE, k + BATCH < HELD ? BATCH : HELD - k, start);
    if (STREAMS)
      KIND(stream)(self, &tile, first + HELD * STRIDE, start);
    end_epoch(self);
  }
  barrier(CLK_GLOBAL_MEM_FENCE); /* work-items without a cell have read another's */
  KIND(move)(self, &tile, held, place + (HELD > 1 && self->step == NONE), HELD, false);
}
#else
/* One epoch. A function of its own has all the registers to itself, and compiles sooner. */
RARE void KIND(run)(Owner *restrict self, global const TileHead *head) {
  KIND(Tile) tile;
  KIND(open)(&tile, head);
  KIND(stream)(self, &tile, 0, first_tick(self));
}
#endif
