/* Runs a stretch of the table of tasks: in a kernel of its own, or within `advance`. */

#define RUN_TASK(number)                                                                           \
  case number: work_##number(self, UNPACKED(self->task[HEAD_ROWS])); break;

INLINE void run_tasks(Worker *self, global const real *restrict table) {
  for (uint at = self->shift.first; at < self->shift.end; at += UNPACKED(table[at + HEAD_SIZE])) {
    self->task = table + at;
    switch (UNPACKED(self->task[HEAD_MECHANISM])) { EACH_TASK(RUN_TASK) }
  }
}

#if !HAS_TASKS
kernel
    __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void work(Shift shift HEAP_ARGUMENTS) {
  Worker self;
  OPEN_HEAP(self.heap)
  self.shift = shift;
  self.crew = ALL_GROUPS;
#if GPU
  local Found found;
  self.found = &found;
#endif
  run_tasks(&self, task_table);
}
#endif
