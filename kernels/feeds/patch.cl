/* A patch is a rectangle of the grids that a work-group takes through several steps, away from
 * memory. Its cells near the border go wrong as they miss their neighbours, so patches overlap, and
 * only the inner cells count. A patch that crosses an edge of the grid goes on at the opposite one.
 *
 * The kinds' steps follow once more, in which these words now mean the patch. */

#undef STEP
#undef LANE
#undef PUBLISH
#undef STENCIL
#undef CHECK
#define STEP                                                                                       \
  INLINE void KIND(step)(Owner * self, const uint *at, const vreal *constants, KIND(Cell) * cell,  \
                         Clock clock, Patch * patch, Spot spot, bool minds_edges)
#define LANE (GPU ? spot.position % LANES : 0)
#define PUBLISH(plane, index, value) patch->shown[plane][spot.k] = (value)
#define STENCIL(number, plane, width, height, rows, columns, boundary)                             \
  sum_in_patch(patch->planes + ((plane) * PLANE_SIZE + spot.place), PATCH_WIDTH,                   \
               patch->fixed + CONDUIT(number)->constants, spot.x, spot.y,                          \
               minds_edges && (boundary) != GRID_WRAPS,                                            \
               (Grid){width, height, rows, columns, boundary})
#define CHECK(total, index, culprits)                                                              \
  if (spot.is_inner)                                                                               \
  CHECK_FINITE(total, index, culprits)

#undef PLANE
#undef PLANE_SPACE
#undef HAS_MARGIN
#define HAS_MARGIN true
#define PLANE(name) name##_in_patch
#if GPU
#define PLANE_SPACE local
#define EACH_SPOT UNROLLED for (uint k = 0; k < SPOTS; k++)
#else
#define PLANE_SPACE
#define EACH_SPOT ROLLED for (uint k = 0; k < SPOTS; k++)
#endif

/* A work-item has so many cells of a column on a GPU, and all the vectors on a CPU. */
#define SPOTS (PATCH_WIDTH * PATCH_HEIGHT / (GROUP_SIZE * WIDTH))
#define MARGIN (REACH * (PATCH_WIDTH + 1) / 16 * 16 + 16)
#define PLANE_SIZE (PATCH_WIDTH * PATCH_HEIGHT + 2 * MARGIN)
/* A patch's rows are too short for a CPU to see what comes next. */
#define CELLS_AHEAD (2 * GRID_WIDTH)
#define EACH_PLANE UNROLLED for (uint plane = 0; plane < PLANES; plane++)

typedef struct {
  int left, top;
  bool meets_edge;
  global const real *restrict fixed; /* the reals, for those that no step changes */
  global const real *from;
  global real *to;
  PLANE_SPACE real *planes; /* what the cells have published, with a margin to each plane */
  vreal shown[PLANES][SPOTS];
} Patch;

typedef struct {
  uint k, place; /* among the work-item's, and in a plane */
  uint x, y, position;
  bool is_inner;
} Spot;

INLINE Spot spot_in(const Patch *patch, uint k, bool minds_edges) {
  const uint item = (uint)get_local_id(0);
  const uint column = GPU ? item % PATCH_WIDTH : k % (PATCH_WIDTH / WIDTH) * WIDTH;
  const uint row = GPU ? item / PATCH_WIDTH * SPOTS + k : k / (PATCH_WIDTH / WIDTH);
  const int left = patch->left + (int)column, top = patch->top + (int)row;
  const uint x = minds_edges ? onto_grid(left, GRID_WIDTH, GRID_WRAPS) : left;
  const uint y = minds_edges ? onto_grid(top, GRID_HEIGHT, GRID_WRAPS) : top;
  const bool is_inner = column - OVERLAP_X < PATCH_WIDTH - 2 * OVERLAP_X &&
                        row - OVERLAP_Y < PATCH_HEIGHT - 2 * OVERLAP_Y && x == left && y == top;
  const Spot spot = {k, MARGIN + row * PATCH_WIDTH + column, x, y, y * GRID_WIDTH + x, is_inner};
  return spot;
}
