/* Shares the rows and items of one task among the work-items. */

INLINE void TASK(enter)(const Worker *self, TASK(Own) * own, uint row) {
  own->ROW = row;
  own->ITEM = own->ITEMS = 0;
  TASK(row)(self, own);
}

#if !GPU
/* Threads take short stretches of rows in turn, which evens out where the events are. */
RARE void TASK(work)(const Worker *restrict self, uint rows) {
  const uint threads = self->crew.count, stretch = min(rows / (4 * threads) + 1, 256U);
  TASK(Own) own;
  TASK(start)(self, &own);
  for (uint first = self->crew.index * stretch; first < rows; first += threads * stretch) {
    for (uint row = first, end = min(first + stretch, rows); row < end; row++) {
      TASK(enter)(self, &own, row);
      for (; HAS_ITEMS && own.ITEM < own.ITEMS; own.ITEM++)
        TASK(item)(self, &own);
    }
  }
}
#elif !HAS_ITEMS
INLINE void TASK(work)(const Worker *self, uint rows) {
  TASK(Own) own;
  TASK(start)(self, &own);
  for (uint row = self->crew.index * GROUP_SIZE + (uint)get_local_id(0); row < rows;
       row += self->crew.count * GROUP_SIZE)
    TASK(enter)(self, &own, row);
}
#else
/* Each work-item looks at one row, and then teams go through those that have items. The fewer those
 * are, the larger the teams. Where work-items outnumber the rows, a band of work-groups looks at
 * the same ones and shares their items, as each trip to memory waits for the one before. */
INLINE void TASK(work)(const Worker *self, uint rows) {
  const uint member = (uint)get_local_id(0);
  const uint band =
      clamp(self->crew.count * GROUP_SIZE / max(rows, 1U), 1U, min(self->crew.count, 8U));
  const uint bands = self->crew.count / band, in_band = self->crew.index / bands;
  TASK(Own) own;
  TASK(start)(self, &own);
  for (uint first = self->crew.index % bands; first < rows && in_band < band;
       first += bands * GROUP_SIZE) {
    if (member == 0)
      self->found->count = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    own.ITEMS = 0;
    if (first + member * bands < rows)
      TASK(enter)(self, &own, first + member * bands);
    if (own.ITEMS > in_band * 32)
      self->found->rows[atomic_inc(&self->found->count)] = own.ROW;
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint count = self->found->count,
               team = max(GROUP_SIZE >> (32 - clz(max(count, 1U) - 1)), 32);
    for (uint i = member / team; i < count; i += GROUP_SIZE / team) {
      TASK(enter)(self, &own, self->found->rows[i]);
      for (own.ITEM = (member % team / 32 * band + in_band) * 32 + member % 32;
           own.ITEM < own.ITEMS; own.ITEM += team * band)
        TASK(item)(self, &own);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}
#endif
