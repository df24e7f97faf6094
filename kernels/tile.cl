/* Steps one tile of a kind. A block goes through a whole epoch while it is in registers. A GPU's
 * work-item holds its first HELD cells there through the whole launch. */

typedef struct {
  TileHead head;
  uint at[ARRAYS];
  uint constants_at; /* where these came from, or NONE */
  vreal constants[CONSTANTS + 1];
} KIND(Tile);

INLINE void KIND(open)(KIND(Tile) * tile, global const TileHead *head) {
  tile->head = *head;
  UNROLLED for (int i = 0; i < ARRAYS; i++) tile->at[i] = ((global const uint *)(head + 1))[i];
  tile->constants_at = NONE;
}

INLINE void KIND(locate)(const Owner *self, const KIND(Tile) * tile, KIND(Cell) * cell,
                         uint place) {
  cell->place = place;
  cell->block = tile->head.first_block + place * (GPU ? tile->head.stride : 1);
  global const uint *about = self->words + tile->at[0] + cell->block * (1 + COLUMNS);
  cell->constants_at = about[0];
  UNROLLED for (int i = 0; i < COLUMNS; i++) cell->column[i] = about[1 + i];
}

INLINE void KIND(use_constants)(const Owner *self, KIND(Tile) * tile, uint at) {
  if (tile->constants_at == at)
    return;
  tile->constants_at = at;
  UNROLLED for (int i = 0; i < CONSTANTS; i++) tile->constants[i] =
      AT(real, self->reals + at, i * LANES);
}

/* A work-item's `count` cells, from its block at `first`. The last of them may lie beyond the tile.
 * Those read another's values, since a branch would have each read wait for the one before. */
#define EACH_CELL(count) UNROLLED for (uint k = 0, place = first; k < (count); k++, place += STRIDE)
#define STRIDE (GPU ? GROUP_SIZE / LANES : 1)
#define IS_ALONE (HELD == 1 && !STREAMS)
#define IS_THERE (!GPU || place < tile->head.blocks)

INLINE void KIND(move)(const Owner *self, const KIND(Tile) * tile, KIND(Cell) * cells, uint first,
                       uint count, bool inwards) {
  EACH_CELL(count) {
    KIND(locate)(self, tile, cells + k, IS_THERE ? place : 0);
    global real *fields = self->reals + tile->at[1] + cells[k].block * (FIELDS * LANES);
    UNROLLED for (int i = 0; i < FIELDS; i++) {
      if (inwards)
        cells[k].field[i] = AT(real, fields, i * LANES);
      else if (i < STATES && IS_THERE)
        AT(real, fields, i * LANES) = cells[k].field[i];
    }
  }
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
