/* Steps the synapses of a matrix, and sums what they give each target. A synapse's fields are what
 * it reads of its target and of its source, its two answers, and then those that are stored: by
 * strip, by row, by field and by lane. */

#ifndef READS
#define READS (TARGET_READS + SOURCE_READS)
#define OUTPUT READS
#define ROWS_AHEAD (REWIRES ? 8 : 32)
#define ROWS_AT_ONCE (GPU ? (20 / (FIELDS - GIVEN + SOURCE_READS + 1) + 1) : 1)
#define SCORE (READS + 1)
#define GIVEN (READS + MATRIX_ANSWERS)
#define EACH_TARGET_READ UNROLLED for (int i = 0; i < TARGET_READS; i++)
#define EACH_SOURCE_READ UNROLLED for (int i = TARGET_READS; i < READS; i++)
#define EACH_PART(strip)                                                                           \
  UNROLLED for (uint part = 0, lane = STRIP_LANE; part < PARTS;                                    \
                part++, lane += WIDTH) if (GPU || lane < (strip).size)
#endif

typedef struct {
  vreal constants[CONSTANTS + 1];
  global const real *shown; /* what the cells have published */
  global real *synapses;    /* of the strip */
  global const uint *partners;
  uint rows; /* that are active */
  Clock clock;
  Strip strip;
} KIND(Work);

typedef struct {
  vmask counts; /* by lane: towards the target's sum */
  uint row;     /* where it is stored */
  bool is_there;
} KIND(Contact);

INLINE void KIND(begin)(const Owner *self, const Conduit *conduit, uint index, KIND(Work) * work) {
  UNROLLED for (int i = 0; i < CONSTANTS; i++) work->constants[i] =
      R(self->reals[conduit->constants + i]);
  work->clock.step = self->launch.until;
  work->shown = PUBLISHED(self->launch.until - 1);
  work->synapses = REGION(real, NUMBER, REGION_SYNAPSES) + (size_t)(index - conduit->first_own) *
                                                               conduit->rows *
                                                               ((FIELDS - GIVEN) * STRIP);
  work->strip = strip_at(conduit, index);
  work->partners =
      REGION(uint, NUMBER, REGION_PARTNERS) +
      (FORM == MATRIX_SPARSE ? (size_t)index * STRIP : work->strip.column) * conduit->degree;
  work->rows = FORM == MATRIX_DENSE ? conduit->sources : conduit->degree * SOURCE_BLOCK;
}

INLINE void KIND(move)(const KIND(Work) * work, KIND(Cell) * cell, uint row, uint lane,
                       bool inwards) {
  global real *stored = work->synapses + (size_t)row * ((FIELDS - GIVEN) * STRIP) + lane;
  UNROLLED for (int i = GIVEN; i < FIELDS; i++) {
    if (inwards)
      cell->field[i] = *(global vreal *)(stored + (i - GIVEN) * STRIP);
    else if (i < STATES)
      *(global vreal *)(stored + (i - GIVEN) * STRIP) = cell->field[i];
  }
}

#if FORM == MATRIX_SPARSE
/* Each lane has sources of its own. */
INLINE KIND(Contact) KIND(read_source)(const Conduit *conduit, const KIND(Work) * work,
                                       KIND(Cell) * cell, uint row, uint lane) {
  const vwhole blocks = LOAD(work->partners + (size_t)(row / SOURCE_BLOCK) * STRIP + lane);
  const vwhole sources = blocks != NONE ? blocks * SOURCE_BLOCK + row % SOURCE_BLOCK : W(0);
  EACH_SOURCE_READ cell->field[i] = V(gather)(work->shown + conduit->reads[i], sources);
  const KIND(Contact) contact = {TO_MASK(blocks != NONE), row, true};
  return contact;
}
#else
INLINE KIND(Contact) KIND(read_source)(const Conduit *conduit, const KIND(Work) * work,
                                       KIND(Cell) * cell, uint row, uint lane) {
  const uint block = FORM == MATRIX_DENSE ? row / SOURCE_BLOCK : work->partners[row / SOURCE_BLOCK];
  const bool is_there = FORM == MATRIX_DENSE || block != NONE;
  const uint source = FORM == MATRIX_DENSE ? row
                      : is_there           ? block * SOURCE_BLOCK + row % SOURCE_BLOCK
                                           : 0;
  EACH_SOURCE_READ cell->field[i] = R(work->shown[conduit->reads[i] + source]);
  const vwhole own = V(counting_from)(work->strip.first + lane) / SOURCE_BLOCK;
  const KIND(Contact) contact = {SKIPS_SELF ? TO_MASK(own != block) : (vmask)(-1),
                                 REWIRES ? source : row, is_there};
  return contact;
}
#endif

/* A work-item's next ROWS_AT_ONCE rows. It asks for all before it stores any, since a store would
 * have each trip to memory wait for the one before. */
INLINE vreal KIND(add_rows)(Owner *self, const Conduit *conduit, const KIND(Work) * work,
                            const KIND(Cell) * target, uint first, uint lane, vreal total) {
  KIND(Cell) cells[ROWS_AT_ONCE];
  KIND(Contact) contacts[ROWS_AT_ONCE];
  UNROLLED for (uint k = 0, row = first; k < ROWS_AT_ONCE; k++, row += SLICES) {
    EACH_TARGET_READ cells[k].field[i] = target->field[i];
    contacts[k] =
        KIND(read_source)(conduit, work, cells + k, k == 0 || row < work->rows ? row : first, lane);
    KIND(move)(work, cells + k, contacts[k].row, lane, true);
  }
  UNROLLED for (uint k = 0, row = first; k < ROWS_AT_ONCE; k++, row += SLICES) {
    if (!contacts[k].is_there || (k > 0 && row >= work->rows))
      continue;
    KIND(step)(self, 0, work->constants, cells + k, work->clock);
    KIND(move)(work, cells + k, contacts[k].row, lane, false);
    total += contacts[k].counts ? cells[k].field[OUTPUT] : R(0);
  }
  return total;
}

/* Active rows lie scattered among silent ones, and others follow each other. */
INLINE void KIND(look_ahead)(const KIND(Work) * work, uint row) {
  const uint words = (FIELDS - GIVEN) * STRIP * sizeof(real) / sizeof(uint),
             later = min(row + ROWS_AHEAD, work->rows - 1);
  const size_t stored =
      REWIRES ? work->partners[later / SOURCE_BLOCK] * SOURCE_BLOCK + later % SOURCE_BLOCK
              : row + ROWS_AHEAD;
  UNROLLED for (uint i = 0; i < words; i += STRIP)
      ask_for_strip((global const uint *)work->synapses + stored * words + i);
}

/* Silent synapses catch up later, from this record of what they would have read. */
INLINE void KIND(remember)(const Owner *self, const Conduit *conduit, Crew crew) {
  const uint step = self->launch.until, stride = CREW_ITEMS * WIDTH;
  if (!is_in_span(conduit->first, conduit->end, step))
    return;
  global real *past =
      REGION(real, NUMBER, REGION_PAST) +
      (size_t)((step - 1 - conduit->first) % conduit->period) * READS * conduit->pitch;
  UNROLLED for (int i = 0; i < READS; i++) {
    const uint cells = i < TARGET_READS ? conduit->targets : conduit->sources;
    ROLLED for (uint cell = CREW_ITEM * WIDTH; cell < cells; cell += stride)
        SAVE(past + (size_t)i * conduit->pitch + cell,
             LOAD(PUBLISHED(step - 1) + conduit->reads[i] + cell));
  }
}

FEED_KERNEL(sum) {
  OPEN_FEED
  if (REWIRES)
    KIND(remember)(self, &conduit, crew);
  global real *results = self->reals + conduit.results;
  EACH_OWN_PIECE(index) {
    KIND(Work) work;
    KIND(begin)(self, &conduit, index, &work);
    const Strip strip = work.strip;
    KIND(Cell) cells[PARTS];
    vreal totals[PARTS];
    EACH_PART(strip) {
      totals[part] = R(0);
      EACH_TARGET_READ cells[part].field[i] =
          LOAD(work.shown + conduit.reads[i] + strip.first + lane);
    }
    ROLLED for (uint row = SLICE; row < work.rows; row += SLICES * ROWS_AT_ONCE) {
      KIND(look_ahead)(&work, row);
      EACH_PART(strip)
      totals[part] = KIND(add_rows)(self, &conduit, &work, cells + part, row, lane, totals[part]);
    }
#if GPU
    scratch[get_local_id(0)] = totals[0];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) < strip.size) {
      for (uint i = 1; i < SLICES; i++)
        totals[0] += scratch[i * STRIP + STRIP_LANE];
      results[strip.first + STRIP_LANE] = totals[0];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#else
    EACH_PART(strip)
    V(save_reals)(results + strip.first + lane, totals[part], min(strip.size - lane, (uint)WIDTH));
#endif
  }
}
