/* Takes all patches through the `launch.window` steps up to `launch.until`. Those are an odd
 * number, so that values are published on the other side than they are read from. */

#define INNER_WIDTH (PATCH_WIDTH - 2 * OVERLAP_X)
#define INNER_HEIGHT (PATCH_HEIGHT - 2 * OVERLAP_Y)
#define PATCHES_ACROSS ((GRID_WIDTH - 1) / INNER_WIDTH + 1)
#define PATCHES (PATCHES_ACROSS * ((GRID_HEIGHT - 1) / INNER_HEIGHT + 1))

#define HOLD_CELLS(number) Cells_patch##number cells##number;
#define OPEN_CELLS(number) open_patch##number(self, patch, &all->cells##number, heads[number]);
#define MOVE_CELLS(number) move_patch##number(self, patch, &all->cells##number, spot, inwards);
#define ADVANCE_CELLS(number) advance_patch##number(self, patch, &all->cells##number, spot, clock);

typedef struct {
  EACH_POINT_KIND(HOLD_CELLS)
} AllCells;

INLINE void move_patch(const Owner *self, Patch *patch, AllCells *all, bool inwards) {
  global real *published = PUBLISHED(inwards ? self->step : self->launch.until);
  EACH_SPOT {
    const Spot spot = spot_in(patch, k, inwards ? self->step + 1 : self->launch.until);
    if (!inwards && !spot.is_inner)
      continue;
    EACH_POINT_KIND(MOVE_CELLS)
    UNROLLED for (uint i = 0; i < SHOWN; i++) {
      global real *shown = published + self->words[self->launch.leap + i] + spot.position;
      ask_for_line(shown + CELLS_AHEAD);
      if (inwards)
        patch->shown[i][k] = *(global vreal *)shown;
      else
        *(global vreal *)shown = patch->shown[i][k];
    }
  }
}

/* Puts what a stencil finds beyond the grid's edge in place of the opposite edge's cells. */
INLINE void bound_plane(const Owner *self, const Patch *patch, uint number, uint taps,
                        int boundary) {
  const bool meets_edge = patch->left < 0 || patch->left + PATCH_WIDTH > GRID_WIDTH ||
                          patch->top < 0 || patch->top + PATCH_HEIGHT > GRID_HEIGHT;
  ROLLED for (uint k = 0; k < SPOTS && meets_edge && boundary != GRID_WRAPS; k++) {
    const Spot spot = spot_in(patch, k, 1);
    if ((uint)spot.x < GRID_WIDTH && (uint)spot.y < GRID_HEIGHT)
      continue;
    for (int i = 0; i < WIDTH; i++) {
      const uint nearest = place_in_plane(clamp(spot.x + i, 0, GRID_WIDTH - 1) - patch->left,
                                          clamp(spot.y, 0, GRID_HEIGHT - 1) - patch->top);
      *IN_PLANE(number, spot.place + i) =
          boundary == GRID_ENDS ? WEIGHTS(number)[taps] : *IN_PLANE(number, nearest);
    }
  }
}

#define FILL_PLANE(number, source, taps, boundary)                                                 \
  EACH_SPOT *(PLANE_SPACE vreal *)IN_PLANE(number, spot_in(patch, k, 1).place) =                   \
      patch->shown[source][k];                                                                     \
  if ((boundary) == GRID_EXTENDS)                                                                  \
    MEET;                                                                                          \
  bound_plane(self, patch, number, taps, boundary);

INLINE void leap_patch(Owner *self, Patch *patch, AllCells *all) {
  global const uint *heads = self->words + self->launch.leap + SHOWN;
  EACH_POINT_KIND(OPEN_CELLS)
  move_patch(self, patch, all, true);
  ROLLED for (Clock clock = first_tick(self); clock.step - 1 != self->launch.until;
              clock = tick(self, clock)) {
    MEET;
    EACH_STENCIL(FILL_PLANE)
    MEET;
    EACH_SPOT {
      const Spot spot = spot_in(patch, k, clock.step);
      EACH_POINT_KIND(ADVANCE_CELLS)
    }
  }
  move_patch(self, patch, all, false);
}

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
leap(global real *reals, global const uint *restrict words, global const real *restrict fixed,
     global Alarms *alarms, global Fault *faults, global real *traces, global const real *from,
     global real *to, Launch launch) {
  PLANE_SPACE real planes[STENCILS * PLANE_SIZE] __attribute__((aligned(LINE_BYTES)));
  Owner self;
  self.reals = reals;
  self.words = words;
  self.alarms = alarms;
  self.fault = faults + get_global_id(0);
  self.traces = traces;
  self.launch = launch;
  self.step = launch.until - launch.window;
  self.slot = self.input_count = 0;
  Patch patch;
  patch.fixed = fixed;
  patch.from = from;
  patch.to = to;
  patch.planes = planes;
  ROLLED for (uint index = (uint)get_group_id(0); index < PATCHES; index += get_num_groups(0)) {
    AllCells all;
    patch.left = index % PATCHES_ACROSS * INNER_WIDTH - OVERLAP_X;
    patch.top = index / PATCHES_ACROSS * INNER_HEIGHT - OVERLAP_Y;
    leap_patch(&self, &patch, &all);
  }
}
