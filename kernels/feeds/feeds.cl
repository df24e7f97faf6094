/* What a block of cells gets from feeds, at the current vector width. */

#ifndef POSITION
#define POSITION (cell->block * LANES + LANE)
#define RESULT(number, index)                                                                      \
  AT(real, self->reals + CONDUIT(number)->results,                                                 \
     (index) * CONDUIT(number)->result_pitch + cell->block * LANES)
#define STREAMED(number) V(streamed)(self, number, POSITION, clock.step)
#define STENCIL(number, width, height, rows, columns, boundary, zeros)                             \
  V(stencil)(PUBLISHED(clock.step - 1) + CONDUIT(number)->reads[0],                                \
             self->reals + CONDUIT(number)->constants, POSITION,                                   \
             (Grid){width, height, rows, columns, boundary, zeros})
#endif

INLINE vwhole V(counting_from)(uint first) {
  V(Lanes) numbers;
  UNROLLED for (uint i = 0; i < WIDTH; i++) numbers.uint_at[i] = i;
  return numbers.uints + first;
}

INLINE vreal V(streamed)(const Owner *self, uint number, uint position, uint step) {
  global const Conduit *conduit = CONDUIT(number);
  if (!is_in_span(conduit->first, conduit->end, step))
    return R(0);
  return LOAD(REGION(real, number, REGION_REEL) + row_in_reel(conduit, step) + position);
}

INLINE vreal V(stencil)(global const real *values, global const real *weights, uint position,
                        Grid grid) {
  const uint x = position % grid.width, y = position / grid.width;
  const uint across = grid.columns / 2, down = grid.rows / 2;
  V(Lanes) total;
  total.reals = R(0);
  if (x < across || x + WIDTH + across > grid.width || y < down || y + down >= grid.height) {
    ROLLED for (uint i = 0; i < WIDTH; i++) total.real_at[i] =
        stencil_at_edge(values, weights, position + i, grid.width, grid.height, grid.rows,
                        grid.columns, grid.boundary);
    return total.reals;
  }
  ask_for_line(values + position + down * grid.width + BYTES_AHEAD / sizeof(real));
  return PLANE(sum)(values + position, grid.width, weights, grid.rows, grid.columns, grid.zeros);
}
