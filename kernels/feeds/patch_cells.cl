/* One kind's cells in a patch. */

typedef struct {
  uint at[ARRAYS];
  vreal constants[CONSTANTS + 1];
  vreal field[SPOTS][FIELDS + 1];
} KIND(Cells);

INLINE void KIND(open)(const Owner *self, const Patch *patch, KIND(Cells) * cells, uint head) {
  global const uint *at = (global const uint *)((global const TileHead *)(self->words + head) + 1);
  UNROLLED for (int i = 0; i < ARRAYS; i++) cells->at[i] = at[i];
  UNROLLED for (int i = 0; i < CONSTANTS; i++) cells->constants[i] =
      R(patch->fixed[self->words[at[0]] + i * LANES]);
}

/* A state that no step reads stays among the reals, and only a batch's last leap moves it. */
INLINE void KIND(move)(const Owner *self, const Patch *patch, KIND(Cells) * cells, Spot spot,
                       bool inwards) {
  const uint first = cells->at[1] + spot.position / LANES * (FIELDS * LANES);
  UNROLLED for (int i = 0; i < FIELDS; i++) {
    if (i < STATES && IS_UNREAD(i) && !(self->launch.ends_batch && spot.is_inner))
      continue;
    global const real *from = i >= STATES ? patch->fixed : IS_UNREAD(i) ? self->reals : patch->from;
    if (inwards || i < STATES)
      ask_for_line((inwards ? from : patch->to) + first + i * LANES + CELLS_AHEAD * FIELDS);
    if (inwards)
      cells->field[spot.k][i] = AT(real, from, first + i * LANES);
    else if (i < STATES)
      AT(real, patch->to, first + i * LANES) = cells->field[spot.k][i];
  }
}

INLINE void KIND(advance)(Owner *self, Patch *patch, KIND(Cells) * cells, Spot spot, Clock clock) {
  KIND(Cell) cell;
  cell.block = spot.position / LANES;
  global const uint *columns = self->words + cells->at[0] + cell.block * (1 + COLUMNS) + 1;
  UNROLLED for (int i = 0; i < COLUMNS; i++) cell.column[i] =
      clock.row != NONE && spot.is_inner ? columns[i] : NONE;
  UNROLLED for (int i = 0; i < FIELDS; i++) cell.field[i] = cells->field[spot.k][i];
  KIND(step)(self, cells->at, cells->constants, &cell, clock, patch, spot);
  UNROLLED for (int i = 0; i < STATES; i++) cells->field[spot.k][i] = cell.field[i];
}
