/* A stencil's sum for neighbouring cells that meet no edge. The first has its own value at
 * `values`, which lie in PLANE_SPACE, in rows of `pitch`. */

INLINE vreal PLANE(sum)(PLANE_SPACE const real *values, int pitch, global const real *weights,
                        int rows, int columns, uint zeros) {
  vreal total = R(0);
  values -= rows / 2 * pitch + columns / 2;
  UNROLLED for (int i = 0; i < rows * columns; i++) {
    if (i >= 32 || !(zeros >> i & 1))
      total = FMA(R(weights[i]), LOAD(values + i / columns * pitch + i % columns), total);
  }
  return total;
}
