/* A work-item's view of a launch of tasks, and the words that their generated parts are written in.
 */

/* The rows with items that a work-group has found. */
typedef struct {
  uint count, rows[GROUP_SIZE];
} Found;

typedef struct {
  Heap heap;
  Shift shift;
  Crew crew;
  global const real *restrict task;
  local Found *found;
} Worker;

#define TASK_PART(name) INLINE void TASK(name)(const Worker *self, TASK(Own) * own)
/* The variables that lib/graph/task.h gives every task. */
#define ROW v0
#define ITEM v1
#define ITEMS v2

INLINE uint key_of(const Worker *self, uint row, uint item) {
  return key(row, self->shift.tick, UNPACKED(self->task[HEAD_STREAM]), item, self->shift.seed_low,
             self->shift.seed_high);
}
