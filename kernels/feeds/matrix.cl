/* Steps the synapses of a matrix, and sums what they give each target. A synapse's fields are what
 * it reads of its target and of its source, its two answers, and then those that are stored: by
 * strip, by row, by field and by lane. */

#ifndef READS
#define READS (TARGET_READS + SOURCE_READS)
#define OUTPUT READS
#define ROWS_AHEAD (REWIRES ? 8 : 32)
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
  Clock clock;
  Strip strip;
} KIND(Work);

INLINE void KIND(begin)(const Owner *self, const Conduit *conduit, uint index, KIND(Work) * work) {
  UNROLLED for (int i = 0; i < CONSTANTS; i++) work->constants[i] =
      R(self->reals[conduit->constants + i]);
  work->clock.step = self->launch.until;
  work->shown = PUBLISHED(self->launch.until - 1);
  work->synapses = REGION(real, NUMBER, REGION_SYNAPSES) + (size_t)(index - conduit->first_own) *
                                                               conduit->rows *
                                                               ((FIELDS - GIVEN) * STRIP);
  work->strip = strip_at(conduit, index);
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

INLINE vreal KIND(transmit)(Owner *self, const KIND(Work) * work, KIND(Cell) * cell, uint row,
                            uint lane) {
  KIND(move)(work, cell, row, lane, true);
  KIND(step)(self, 0, work->constants, cell, work->clock);
  KIND(move)(work, cell, row, lane, false);
  return cell->field[OUTPUT];
}

#if FORM == MATRIX_SPARSE
/* Each lane has sources of its own. */
INLINE void KIND(add_row)(Owner *self, const Conduit *conduit, const KIND(Work) * work,
                          global const uint *partners, uint row, KIND(Cell) * cells,
                          vreal *totals) {
  EACH_PART(work->strip) {
    const vwhole blocks = LOAD(partners + (size_t)(row / SOURCE_BLOCK) * STRIP + lane);
    const vwhole sources = blocks != NONE ? blocks * SOURCE_BLOCK + row % SOURCE_BLOCK : W(0);
    EACH_SOURCE_READ cells[part].field[i] = V(gather)(work->shown + conduit->reads[i], sources);
    const vreal given = KIND(transmit)(self, work, cells + part, row, lane);
    totals[part] += TO_MASK(blocks != NONE) ? given : R(0);
  }
}
#else
INLINE void KIND(add_row)(Owner *self, const Conduit *conduit, const KIND(Work) * work,
                          global const uint *partners, uint row, KIND(Cell) * cells,
                          vreal *totals) {
  const uint block = FORM == MATRIX_DENSE ? row / SOURCE_BLOCK : partners[row / SOURCE_BLOCK];
  const uint source = FORM == MATRIX_DENSE ? row : block * SOURCE_BLOCK + row % SOURCE_BLOCK;
  if (FORM == MATRIX_BLOCKS && block == NONE)
    return;
  EACH_PART(work->strip) {
    EACH_SOURCE_READ cells[part].field[i] = R(work->shown[conduit->reads[i] + source]);
    const vreal given = KIND(transmit)(self, work, cells + part, REWIRES ? source : row, lane);
    const vwhole own = V(counting_from)(work->strip.first + lane) / SOURCE_BLOCK;
    totals[part] += SKIPS_SELF ? (TO_MASK(own != block) ? given : R(0)) : given;
  }
}
#endif

/* Active rows lie scattered among silent ones, and others follow each other. */
INLINE void KIND(look_ahead)(const KIND(Work) * work, global const uint *partners, uint row,
                             uint rows) {
  const uint words = (FIELDS - GIVEN) * STRIP * sizeof(real) / sizeof(uint),
             later = min(row + ROWS_AHEAD, rows - 1);
  const size_t stored = REWIRES
                            ? partners[later / SOURCE_BLOCK] * SOURCE_BLOCK + later % SOURCE_BLOCK
                            : row + ROWS_AHEAD;
  UNROLLED for (uint i = 0; i < words; i += STRIP)
      ask_for_strip((global const uint *)work->synapses + stored * words + i);
}

/* Silent synapses catch up later, from this record of what they would have read. */
INLINE void KIND(remember)(const Owner *self, const Conduit *conduit) {
  const uint step = self->launch.until, stride = (uint)get_global_size(0) * WIDTH;
  if (!is_in_span(conduit->first, conduit->end, step))
    return;
  global real *past =
      REGION(real, NUMBER, REGION_PAST) +
      (size_t)((step - 1 - conduit->first) % conduit->period) * READS * conduit->pitch;
  UNROLLED for (int i = 0; i < READS; i++) {
    const uint cells = i < TARGET_READS ? conduit->targets : conduit->sources;
    ROLLED for (uint cell = (uint)get_global_id(0) * WIDTH; cell < cells; cell += stride)
        SAVE(past + (size_t)i * conduit->pitch + cell,
             LOAD(PUBLISHED(step - 1) + conduit->reads[i] + cell));
  }
}

FEED_KERNEL(sum) {
  OPEN_FEED
#if GPU
  local real slices[FEED_SIZE];
#endif
  if (REWIRES)
    KIND(remember)(self, &conduit);
  global real *results = reals + conduit.results;
  const uint rows = FORM == MATRIX_DENSE ? conduit.sources : conduit.degree * SOURCE_BLOCK;
  EACH_OWN_PIECE(index) {
    KIND(Work) work;
    KIND(begin)(self, &conduit, index, &work);
    const Strip strip = work.strip;
    global const uint *partners =
        REGION(uint, NUMBER, REGION_PARTNERS) +
        (FORM == MATRIX_SPARSE ? (size_t)index * STRIP : strip.column) * conduit.degree;
    KIND(Cell) cells[PARTS];
    vreal totals[PARTS];
    EACH_PART(strip) {
      totals[part] = R(0);
      EACH_TARGET_READ cells[part].field[i] =
          LOAD(work.shown + conduit.reads[i] + strip.first + lane);
    }
#if GPU
    /* Several loads under way for each work-item keep the memory busy. */
    _Pragma("unroll 4") for (uint row = SLICE; row < rows; row += SLICES)
        KIND(add_row)(self, &conduit, &work, partners, row, cells, totals);
    slices[get_local_id(0)] = totals[0];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) < strip.size) {
      for (uint i = 1; i < SLICES; i++)
        totals[0] += slices[i * STRIP + STRIP_LANE];
      results[strip.first + STRIP_LANE] = totals[0];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#else
    ROLLED for (uint row = 0; row < rows; row++) {
      KIND(look_ahead)(&work, partners, row, rows);
      KIND(add_row)(self, &conduit, &work, partners, row, cells, totals);
    }
    EACH_PART(strip)
    V(save_reals)(results + strip.first + lane, totals[part], min(strip.size - lane, (uint)WIDTH));
#endif
  }
}
