/* What a block of cells gets from feeds, at the current vector width. */

#ifndef POSITION
#define POSITION (cell->block * LANES + LANE)
#define RESULT(number, index)                                                                      \
  AT(real, self->reals + CONDUIT(number)->results,                                                 \
     (index) * CONDUIT(number)->result_pitch + cell->block * LANES)
#define STREAMED(number) V(streamed)(self, number, POSITION, clock.step)
#define STENCIL(number, plane, width, height, rows, columns, boundary)                             \
  V(stencil)(PUBLISHED(clock.step - 1) + CONDUIT(number)->reads[0],                                \
             self->reals + CONDUIT(number)->constants, POSITION,                                   \
             (Grid){width, height, rows, columns, boundary})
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
  values += position;
  ask_for_line(values + grid.rows / 2 * grid.width + BYTES_AHEAD / sizeof(real));
  return PLANE(sum)(values, grid.width, weights, position % grid.width, position / grid.width, true,
                    grid);
}
