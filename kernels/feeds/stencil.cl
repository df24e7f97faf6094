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

INLINE vreal PLANE(sum_inside)(PLANE_SPACE const real *values, int pitch,
                               global const real *weights, Grid grid) {
  vreal total = R(0);
  values -= grid.rows / 2 * pitch + grid.columns / 2;
  UNROLLED for (int row = 0; row < grid.rows; row++, values += pitch) {
    UNROLLED for (int i = 0; i < grid.columns; i++, weights++) total =
        FMA(R(*weights), LOAD(values + i), total);
  }
  return total;
}

/* With a margin around the values, only the lanes that reach over an edge are taken singly. */
INLINE vreal PLANE(sum)(PLANE_SPACE const real *values, int pitch, global const real *weights,
                        uint x, uint y, bool minds_edges, Grid grid) {
  if (!minds_edges || !reaches_edge(grid, x, y, WIDTH))
    return PLANE(sum_inside)(values, pitch, weights, grid);
  const bool is_mended = HAS_MARGIN && WIDTH > 1;
  V(Lanes) total;
  total.reals = is_mended ? PLANE(sum_inside)(values, pitch, weights, grid) : R(0);
  ROLLED for (uint i = 0; i < WIDTH; i++) {
    if (!is_mended || reaches_edge(grid, x + i, y, 1))
      total.real_at[i] = PLANE(sum_at_edge)(values + i, pitch, weights, (x + i) % grid.width,
                                            y + (x + i) / grid.width, grid.width, grid.height,
                                            grid.rows, grid.columns, grid.boundary);
  }
  return total.reals;
}
