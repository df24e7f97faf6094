/* Shares the rows and items of one task among the work-items. */

INLINE void TASK(enter)(const Worker *self, TASK(Own) * own, uint row) {
  own->ROW = row;
  own->ITEM = own->ITEMS = 0;
  TASK(row)(self, own);
}

#if !GPU
/* Threads take short stretches of rows in turn, which evens out where the events are. */
RARE void TASK(work)(const Worker *restrict self, uint rows) {
  const uint threads = (uint)get_num_groups(0), stretch = min(rows / (4 * threads) + 1, 256U);
  TASK(Own) own;
  TASK(start)(self, &own);
  for (uint first = (uint)get_group_id(0) * stretch; first < rows; first += threads * stretch) {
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
  for (uint row = (uint)get_global_id(0); row < rows; row += (uint)get_global_size(0))
    TASK(enter)(self, &own, row);
}
#else
/* Each work-item looks at one row, and then teams go through those that have items. The fewer those
 * are, the larger the teams. */
INLINE void TASK(work)(const Worker *self, uint rows) {
  const uint member = (uint)get_local_id(0), groups = (uint)get_num_groups(0);
  TASK(Own) own;
  TASK(start)(self, &own);
  for (uint first = (uint)get_group_id(0); first < rows; first += groups * GROUP_SIZE) {
    if (member == 0)
      self->found->count = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    own.ITEMS = 0;
    if (first + member * groups < rows)
      TASK(enter)(self, &own, first + member * groups);
    if (own.ITEMS > 0)
      self->found->rows[atomic_inc(&self->found->count)] = own.ROW;
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint count = self->found->count, team = max(GROUP_SIZE >> (31 - clz(count | 1)), 32);
    for (uint i = member / team; i < count; i += GROUP_SIZE / team) {
      TASK(enter)(self, &own, self->found->rows[i]);
      for (own.ITEM = member % team; own.ITEM < own.ITEMS; own.ITEM += team)
        TASK(item)(self, &own);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}
#endif
