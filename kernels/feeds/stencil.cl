/* A stencil's sum for neighbouring cells, the first of which is at (x, y) and has its own value at
 * `values`. Those lie in PLANE_SPACE, in rows of `pitch`. */

RARE real PLANE(sum_at_edge)(PLANE_SPACE const real *values, int pitch, global const real *weights,
                             int x, int y, int width, int height, int rows, int columns,
                             int boundary) {
  const real outside = weights[rows * columns];
  real total = 0;
  ROLLED for (int down = y - rows / 2; down <= y + rows / 2; down++) {
    const int row = onto_grid(down, height, boundary);
    ROLLED for (int across = x - columns / 2; across <= x + columns / 2; across++, weights++) {
      const int column = onto_grid(across, width, boundary);
      const bool is_outside = boundary == GRID_ENDS && (row != down || column != across);
      total =
          FMA(*weights, is_outside ? outside : values[(long)(row - y) * pitch + column - x], total);
    }
  }
  return total;
}

INLINE vreal PLANE(sum)(PLANE_SPACE const real *values, int pitch, global const real *weights,
                        uint x, uint y, bool minds_edges, Grid grid) {
  const uint across = grid.columns / 2, down = grid.rows / 2;
  if (minds_edges &&
      (x < across || x + WIDTH + across > grid.width || y < down || y + down >= grid.height)) {
    V(Lanes) total;
    ROLLED for (uint i = 0; i < WIDTH; i++) total.real_at[i] = PLANE(sum_at_edge)(
        values + i, pitch, weights, (x + i) % grid.width, y + (x + i) / grid.width, grid.width,
        grid.height, grid.rows, grid.columns, grid.boundary);
    return total.reals;
  }
  vreal total = R(0);
  values -= down * pitch + across;
  UNROLLED for (int row = 0; row < grid.rows; row++, values += pitch) {
    UNROLLED for (int i = 0; i < grid.columns; i++, weights++) total =
        FMA(R(*weights), LOAD(values + i), total);
  }
  return total;
}
