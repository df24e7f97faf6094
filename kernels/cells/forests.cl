/* Steps cells of many compartments, a forest at a time through a whole epoch. */

#define VISIT(number)                                                                              \
  case number: visit_##number(self, tile, index, clock, next, steps, asks); break;

INLINE void run_forest(Owner *self, global const TileHead *first, const Forest *forest,
                       uint index) {
  Clock clock = first_tick(self);
  ROLLED for (bool steps = false;; steps = true) {
    const bool asks = !steps || clock.step != self->end;
    const Clock next = steps ? tick(self, clock) : clock;
    global const TileHead *tile = first;
    ROLLED for (uint i = 0; i < forest->members; i++, tile = tile_after(tile)) {
      switch (tile->kind) { EACH_CABLE_KIND(VISIT) }
    }
    if (!asks)
      break;
    if (!GPU && forest->breadth_bits > 0)
      WIDE(solve)(self, forest);
    else
      solve(self, forest);
    clock = next;
  }
}

/* One epoch of all the owner's forests. */
INLINE void run_forests(Owner *self, global const Share *share) {
  global const TileHead *tile = (global const TileHead *)(self->words + share->tiles);
  ROLLED for (uint i = 0, members = 0; i < share->tile_count; i++, tile = tile_after(tile)) {
    if (tile->forest == NONE || i < members)
      continue;
    const Forest forest = *(global const Forest *)(self->words + tile->forest);
    members = i + forest.members;
    ROLLED for (uint index = 0; index * tile->span < tile->blocks; index++)
        run_forest(self, tile, &forest, index);
  }
}
