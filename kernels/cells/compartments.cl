/* Goes through the blocks that a tile has in one forest. Each ends the step that has just been
 * solved, if it `steps`, and then gives the next step its equation, if it `asks`. */

RARE void KIND(visit)(Owner *restrict self, global const TileHead *head, uint forest, Clock clock,
                      Clock next, bool steps, bool asks) {
  KIND(Tile) opened, *tile = &opened;
  KIND(open)(tile, head);
  const uint first = forest * tile->head.span,
             end = min(first + tile->head.span, tile->head.blocks);
  /* Work-items take the nodes in turn, from one tile to the next. */
  const uint turn =
      GPU ? ((uint)get_local_id(0) + GROUP_SIZE - tile->head.first_node % GROUP_SIZE) % GROUP_SIZE /
                LANES
          : 0;
  ROLLED for (uint place = first + turn; place < end; place += STRIDE) {
    const uint node = tile->head.first_node + (place - first) * LANES + LANE;
    KIND(Cell) cell;
    KIND(move)(self, tile, &cell, place, 1, true);
    if (steps) {
      cell.solved = NODE(LINKS, node);
      KIND(take_inputs)(self, tile->at, &cell, clock, true);
      KIND(step)(self, tile->at, 0, &cell, clock);
      KIND(move)(self, tile, &cell, place, 1, false);
    }
    if (asks && !IS_DETECTOR) {
      KIND(ask)(self, tile->at, &cell, next);
      NODE(ADMITTANCES, node) = cell.drive[0];
      NODE(CURRENTS, node) = cell.drive[1];
    }
  }
}
