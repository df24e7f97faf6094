/* Brings the silent synapses of a matrix up to date, and scores all pairs of blocks. */

#ifndef ABREAST
/* So many rows go through a whole period in registers, as in a matrix product. */
#define ABREAST (FIELDS - GIVEN > 2 ? 4 : GPU && SINGLE ? 16 : 8)
#define EACH_ABREAST UNROLLED for (uint k = 0; k < ABREAST; k++)
#endif

INLINE void KIND(catch_up)(Owner *self, const Conduit *conduit, const KIND(Work) * work,
                           uint first_row, uint lane, uint silent) {
  global const real *past = REGION(real, NUMBER, REGION_PAST);
  KIND(Cell) cells[ABREAST];
  Clock clock;
  EACH_ABREAST KIND(move)(work, cells + k, min(first_row + k, conduit->rows - 1), lane, true);
  ROLLED for (clock.step = work->clock.step - conduit->period; clock.step < work->clock.step;
              clock.step++, past += (size_t)READS * conduit->pitch) {
    EACH_ABREAST {
      EACH_TARGET_READ cells[k].field[i] =
          LOAD(past + (size_t)i * conduit->pitch + work->strip.first + lane);
      EACH_SOURCE_READ cells[k].field[i] = R((past + (size_t)i * conduit->pitch + first_row)[k]);
      KIND(step)(self, 0, work->constants, cells + k, clock);
    }
  }
  EACH_ABREAST if (silent >> k & 1) KIND(move)(work, cells + k, first_row + k, lane, false);
}

/* Bit k is set if the row that lies k after the first is there, and silent. */
INLINE uint KIND(silent_rows)(const Conduit *conduit, const KIND(Work) * work, uint first) {
  uint active = 0;
  for (uint i = 0; i < conduit->degree; i++)
    EACH_ABREAST active |= (uint)(work->partners[i] == (first + k) / SOURCE_BLOCK) << k;
  return ~active & ((1U << min(conduit->rows - first, (uint)ABREAST)) - 1);
}

/* As it will be after the coming step. */
INLINE vreal KIND(score)(Owner *self, const Conduit *conduit, const KIND(Work) * work, uint row,
                         uint lane) {
  KIND(Cell) cell;
  EACH_TARGET_READ cell.field[i] = LOAD(work->shown + conduit->reads[i] + work->strip.first + lane);
  EACH_SOURCE_READ cell.field[i] = R(work->shown[conduit->reads[i] + row]);
  KIND(move)(work, &cell, row, lane, true);
  KIND(step)(self, 0, work->constants, &cell, work->clock);
  return cell.field[SCORE];
}

FEED_KERNEL(score) {
  OPEN_FEED
  EACH_OWN_PIECE(index) {
    KIND(Work) work;
    KIND(begin)(self, &conduit, index, &work);
    global real *scores = REGION(real, NUMBER, REGION_SCORES) +
                          (size_t)(index - conduit.first_own) * conduit.rows * STRIP;
    ROLLED for (uint first = SLICE * ABREAST; first < conduit.rows; first += SLICES * ABREAST) {
      const uint silent = KIND(silent_rows)(&conduit, &work, first);
      ROLLED for (uint lane = STRIP_LANE; lane < work.strip.size; lane += GPU ? STRIP : WIDTH) {
        if (silent)
          KIND(catch_up)(self, &conduit, &work, first, lane, silent);
        ROLLED for (uint row = first; row < min(first + ABREAST, conduit.rows); row++) SAVE(
            scores + (size_t)row * STRIP + lane, KIND(score)(self, &conduit, &work, row, lane));
      }
    }
  }
}

/* The pairs that end on another rank get 0. */
FEED_KERNEL(rank) {
  OPEN_FEED
  const uint blocks = conduit.sources / SOURCE_BLOCK;
  const size_t pairs = (size_t)blocks * (conduit.targets / conduit.column_size);
  const size_t share = (pairs - 1) / CREW_ITEMS + 1, first = (size_t)CREW_ITEM * share;
  for (size_t pair = first; pair < min(first + share, pairs); pair++) {
    real total = 0;
    const uint index = pair / blocks * conduit.strips_each - conduit.first_own;
    for (uint i = 0; i < conduit.strips_each && index < conduit.own_count; i++) {
      global const real *scores =
          REGION(real, NUMBER, REGION_SCORES) +
          ((size_t)(index + i) * conduit.rows + pair % blocks * SOURCE_BLOCK) * STRIP;
      const uint size = min(conduit.column_size - i * STRIP, (uint)STRIP);
      for (uint row = 0; row < SOURCE_BLOCK; row++)
        for (uint lane = 0; lane < size; lane++)
          total += scores[row * STRIP + lane];
    }
    REGION(real, NUMBER, REGION_RANKS)[pair] = total;
  }
}
