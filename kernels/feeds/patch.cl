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
                         Clock clock, Patch * patch, Spot spot)
#define LANE (GPU ? spot.position % LANES : 0)
#define PUBLISH(number, index, value) patch->shown[number][spot.k] = (value)
#define STENCIL(number, width, height, rows, columns, boundary, zeros)                             \
  sum_in_patch(IN_PLANE(number, spot.place), PATCH_WIDTH, WEIGHTS(number), rows, columns, zeros)
#define CHECK(total, index, culprits)                                                              \
  if (ANY(BROKEN(total)) && spot.is_inner)                                                         \
  REPORT(index, culprits)

#undef PLANE
#undef PLANE_SPACE
#define PLANE(name) name##_in_patch
#if GPU
#define PLANE_SPACE local
#define MEET barrier(CLK_LOCAL_MEM_FENCE)
#define EACH_SPOT UNROLLED for (uint k = 0; k < SPOTS; k++)
#else
#define PLANE_SPACE
#define MEET /* a barrier has PoCL keep every variable in memory, even for one work-item */
#define EACH_SPOT ROLLED for (uint k = 0; k < SPOTS; k++)
#endif

/* A work-item has so many cells of a column on a GPU, and all the vectors on a CPU. */
#define SPOTS (PATCH_WIDTH * PATCH_HEIGHT / (GROUP_SIZE * WIDTH))
#define MARGIN (REACH * (PATCH_WIDTH + 1) / 16 * 16 + 16)
#define PLANE_SIZE (PATCH_WIDTH * PATCH_HEIGHT + 2 * MARGIN)
/* A patch's rows are too short for a CPU to see what comes next. */
#define CELLS_AHEAD (2 * GRID_WIDTH)
#define WRAPPED(at, size) ((uint)((at) + (PATCH_WIDTH / (size) + 1) * (size)) % (size))
#define IN_PLANE(number, place) (patch->planes + ((number) * PLANE_SIZE + (place)))
#define WEIGHTS(number) (patch->fixed + CONDUIT(number)->constants)

typedef struct {
  int left, top;
  global const real *restrict fixed; /* the reals, for those that no step changes */
  global const real *from;
  global real *to;
  PLANE_SPACE real *planes; /* what each stencil reads, with a margin before and after */
  vreal shown[SHOWN][SPOTS];
} Patch;

typedef struct {
  uint k, place; /* among the work-item's, and in a plane */
  int x, y;      /* may lie beyond the grid */
  uint position;
  bool is_inner;
} Spot;

INLINE uint place_in_plane(uint column, uint row) {
  return MARGIN + row * PATCH_WIDTH + column;
}

/* No step is 0. A compiler that knew would keep every spot's addresses in registers. */
INLINE Spot spot_in(const Patch *patch, uint k, uint step) {
  const uint item = (uint)get_local_id(0);
  const uint column = GPU ? item % PATCH_WIDTH : k % (PATCH_WIDTH / WIDTH) * WIDTH;
  const uint row = GPU ? item / PATCH_WIDTH * SPOTS + k : k / (PATCH_WIDTH / WIDTH);
  const int x = patch->left + (int)column, y = patch->top + (GPU && step == 0) + (int)row;
  const bool is_inner = (column - OVERLAP_X < PATCH_WIDTH - 2 * OVERLAP_X) &
                        (row - OVERLAP_Y < PATCH_HEIGHT - 2 * OVERLAP_Y) & (x < GRID_WIDTH) &
                        (y < GRID_HEIGHT);
  const uint position = WRAPPED(y, GRID_HEIGHT) * GRID_WIDTH + WRAPPED(x, GRID_WIDTH);
  const Spot spot = {k, place_in_plane(column, row), x, y, position, is_inner};
  return spot;
}
