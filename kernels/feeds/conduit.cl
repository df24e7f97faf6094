/* The words that the kernels of feeds are written in. Each runs before the step `launch.until`. */

#define CONDUIT(number) ((global const Conduit *)(self->words + self->launch.conduits) + (number))
#define REGION(type, number, which)                                                                \
  ((global type *)(self->heap.bytes +                                                              \
                   self->heap.extents[(number) * CONDUIT_REGIONS + (which)].offset))

/* Begins a function for a crew, which is also a kernel of its own. */
#define FEED_FUNCTION(name)                                                                        \
  INLINE void FEED(name##_in_crew)(Owner * self, Crew crew, local real * scratch)
#define FEED_KERNEL(name)                                                                          \
  FEED_FUNCTION(name);                                                                             \
  kernel __attribute__((reqd_work_group_size(FEED_SIZE, 1, 1))) void FEED(name)(                   \
      global real * reals, global const uint *restrict words, Launch launch HEAP_ARGUMENTS) {      \
    local real scratch[FEED_SIZE];                                                                 \
    Owner self;                                                                                    \
    self.reals = reals;                                                                            \
    self.words = words;                                                                            \
    self.launch = launch;                                                                          \
    OPEN_HEAP(self.heap)                                                                           \
    FEED(name##_in_crew)(&self, ALL_GROUPS, scratch);                                              \
  }                                                                                                \
  FEED_FUNCTION(name)
#define OPEN_FEED const Conduit conduit = *CONDUIT(NUMBER);

/* A work-item's place in its crew, and how many there are. */
#define CREW_ITEM (crew.index * FEED_SIZE + (uint)get_local_id(0))
#define CREW_ITEMS (crew.count * FEED_SIZE)

/* Each work-group takes its stretch of `count` things from `first` on. */
#define SHARE_AT(group, things) (uint)((ulong)(things) * (group) / crew.count)
#define EACH_OF_SHARE(name, first, things)                                                         \
  ROLLED for (uint name = (first) + SHARE_AT(crew.index, things),                                  \
              name##_end = (first) + SHARE_AT(crew.index + 1, things);                             \
              name < name##_end; name++)
#define EACH_OWN_PIECE(name) EACH_OF_SHARE(name, conduit.first_own, conduit.own_count)

/* A GPU's work-group is slices, each with a work-item for every lane of a strip. A CPU's thread
 * takes a strip in parts. */
#define SLICES (GPU ? FEED_SIZE / STRIP : 1)
#define SLICE (GPU ? (uint)get_local_id(0) / STRIP : 0)
#define STRIP_LANE (GPU ? (uint)get_local_id(0) % STRIP : 0)
#define PARTS (GPU ? 1 : STRIP / WIDTH)

INLINE void ask_for_strip(global const uint *words) {
  UNROLLED for (uint i = 0; i < STRIP; i += LINE_BYTES / sizeof(uint)) ask_for_line(words + i);
}

/* Neighbouring targets of a matrix, whose synapses are stored side by side. */
typedef struct {
  uint column, first, size;
} Strip;

INLINE Strip strip_at(const Conduit *conduit, uint index) {
  const uint column = index / conduit->strips_each, within = index % conduit->strips_each * STRIP;
  const Strip strip = {column, column * conduit->column_size + within,
                       min(conduit->column_size - within, (uint)STRIP)};
  return strip;
}

INLINE bool is_in_span(uint first, uint end, uint step) {
  return step > first && step <= end;
}

/* Where the row for a step begins among those on the device. */
INLINE size_t row_in_reel(global const Conduit *conduit, uint step) {
  const uint row = (step - 1 - conduit->first) / conduit->period % conduit->rows;
  return (size_t)(row % conduit->depth) * conduit->pitch;
}

/* The shape of a stencil and its grid. */
typedef struct {
  int width, height, rows, columns, boundary;
  uint zeros; /* a bit for each of the first weights that is 0 */
} Grid;

INLINE int onto_grid(int at, int size, int boundary) {
  return boundary == GRID_WRAPS ? (at % size + size) % size : clamp(at, 0, size - 1);
}

RARE real stencil_at_edge(global const real *values, global const real *weights, uint position,
                          int width, int height, int rows, int columns, int boundary) {
  const int left = (int)(position % width) - columns / 2, top = (int)(position / width) - rows / 2;
  const real outside = weights[rows * columns];
  real total = 0;
  ROLLED for (int y = top; y < top + rows; y++) {
    const int row = onto_grid(y, height, boundary);
    ROLLED for (int x = left; x < left + columns; x++) {
      const int column = onto_grid(x, width, boundary);
      const bool is_outside = boundary == GRID_ENDS && (row != y || column != x);
      total = FMA(*weights, is_outside ? outside : values[(size_t)row * width + column], total);
      weights++;
    }
  }
  return total;
}

/* Where stencils read, and the names of their functions. */
#define PLANE_SPACE global
#define PLANE(name) V(name##_in_grid)
