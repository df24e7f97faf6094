/* One tile of a kind, and the way of its cells between memory and registers. */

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

/* A work-item's `count` cells, from its block at `first`. The last of them may lie beyond the tile.
 * Those read the first's values, since a branch would have each read wait for the one before. */
#define EACH_CELL(count) UNROLLED for (uint k = 0, place = first; k < (count); k++, place += STRIDE)
#define STRIDE (GPU ? GROUP_SIZE / LANES : 1)

/* Only the host looks at such a state, and only between batches. */
#define IS_UNREAD(i) ((i) < 31 && (UNREAD >> (i) & 1))
#define BLOCKS_AHEAD (BYTES_AHEAD / ((FIELDS + 1) * LINE_BYTES) + 1)
#define IS_THERE (!GPU || place < tile->head.blocks)

INLINE void KIND(move)(const Owner *self, const KIND(Tile) * tile, KIND(Cell) * cells, uint first,
                       uint count, bool inwards) {
  EACH_CELL(count) {
    KIND(locate)(self, tile, cells + k, IS_THERE ? place : first < tile->head.blocks ? first : 0);
    global real *fields = self->reals + (tile->at[1] + cells[k].block * (FIELDS * LANES));
    UNROLLED for (int i = 0; i < FIELDS; i++) {
      if (IS_FAR && inwards && !IS_UNREAD(i))
        ask_for_line(fields + i * LANES + BLOCKS_AHEAD * FIELDS * LANES);
      if (inwards)
        cells[k].field[i] = AT(real, fields, i * LANES);
      else if (i < STATES && IS_THERE && (!IS_UNREAD(i) || self->end == self->launch.until))
        AT(real, fields, i * LANES) = cells[k].field[i];
    }
  }
}
