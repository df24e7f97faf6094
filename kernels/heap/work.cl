/* The kernel that runs one stage of tasks. */

#define RUN_TASK(number)                                                                           \
  case number: run_##number(&self, UNPACKED(self.task[HEAD_ROWS])); break;

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
work(global const real *restrict table, Shift shift HEAP_ARGUMENTS) {
  Worker self;
  OPEN_HEAP(self.heap)
  self.shift = shift;
#if GPU
  local Found found;
  self.found = &found;
#endif
  for (uint at = shift.first; at < shift.end; at += UNPACKED(table[at + HEAD_SIZE])) {
    self.task = table + at;
    switch (UNPACKED(self.task[HEAD_MECHANISM])) { EACH_TASK(RUN_TASK) }
  }
}
