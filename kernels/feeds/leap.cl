/* Takes all patches through the `launch.window` steps up to `launch.until`. Those are an odd
 * number, so that values are published on the other side than they are read from. */

#define INNER_WIDTH (PATCH_WIDTH - 2 * OVERLAP_X)
#define INNER_HEIGHT (PATCH_HEIGHT - 2 * OVERLAP_Y)
#define PATCHES_ACROSS ((GRID_WIDTH - 1) / INNER_WIDTH + 1)
#define PATCHES (PATCHES_ACROSS * ((GRID_HEIGHT - 1) / INNER_HEIGHT + 1))

#define HOLD_CELLS(number) Cells_patch##number cells##number;
#define OPEN_CELLS(number) open_patch##number(self, patch, &all->cells##number, heads[number]);
#define MOVE_CELLS(number) move_patch##number(self, patch, &all->cells##number, spot, inwards);
#define ADVANCE_CELLS(number)                                                                      \
  advance_patch##number(self, patch, &all->cells##number, spot, clock, minds_edges);

typedef struct {
  EACH_POINT_KIND(HOLD_CELLS)
} AllCells;

INLINE void move_patch(const Owner *self, Patch *patch, AllCells *all, bool inwards,
                       bool minds_edges) {
  global real *published = PUBLISHED(inwards ? self->step : self->launch.until);
  EACH_SPOT {
    const Spot spot = spot_in(patch, k, minds_edges);
    if (!inwards && !spot.is_inner)
      continue;
    EACH_POINT_KIND(MOVE_CELLS)
    EACH_PLANE {
      global real *shown = published + self->words[self->launch.leap + plane] + spot.position;
      ask_for_line(shown + CELLS_AHEAD);
      if (inwards)
        patch->shown[plane][k] = *(global vreal *)shown;
      else
        *(global vreal *)shown = patch->shown[plane][k];
    }
  }
}

INLINE void step_patch(Owner *self, Patch *patch, AllCells *all, Clock clock, bool minds_edges) {
  EACH_SPOT {
    const Spot spot = spot_in(patch, k, minds_edges);
    EACH_POINT_KIND(ADVANCE_CELLS)
  }
}

/* Most patches meet no edge, and get code that does not look for one. */
#define EITHER_WAY(function, argument)                                                             \
  if (patch->meets_edge)                                                                           \
    function(self, patch, all, argument, true);                                                    \
  else                                                                                             \
    function(self, patch, all, argument, false)

INLINE void leap_patch(Owner *self, Patch *patch, AllCells *all) {
  global const uint *heads = self->words + self->launch.leap + PLANES;
  EACH_POINT_KIND(OPEN_CELLS)
  EITHER_WAY(move_patch, true);
  ROLLED for (Clock clock = first_tick(self); clock.step - 1 != self->launch.until;
              clock = tick(self, clock)) {
    barrier(CLK_LOCAL_MEM_FENCE);
    EACH_SPOT EACH_PLANE *(PLANE_SPACE vreal *)(patch->planes + (plane * PLANE_SIZE +
                                                                 spot_in(patch, k, false).place)) =
        patch->shown[plane][k];
    barrier(CLK_LOCAL_MEM_FENCE);
    EITHER_WAY(step_patch, clock);
  }
  EITHER_WAY(move_patch, false);
}

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
leap(global real *reals, global const uint *restrict words, global const real *restrict fixed,
     global Alarms *alarms, global Fault *faults, global real *traces, global const real *from,
     global real *to, Launch launch) {
  PLANE_SPACE real planes[PLANES * PLANE_SIZE] __attribute__((aligned(LINE_BYTES)));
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
    patch.meets_edge = patch.left < 0 || patch.left + PATCH_WIDTH > GRID_WIDTH || patch.top < 0 ||
                       patch.top + PATCH_HEIGHT > GRID_HEIGHT;
    leap_patch(&self, &patch, &all);
  }
}
