/* Work on the heap: arrays in the device's memory, called regions, that outlast any one plan. */
#pragma once

#include "lib/graph/mechanism.h"

typedef struct Group Group;

/* The first so many stages come before each step. */
enum { STEP_STAGES = 5 };

/* The first variables of a task's mechanism. */
enum { TASK_ROW, TASK_ITEM, TASK_ITEMS, TASK_GIVEN };

/* A mechanism whose `step` runs for each row, and whose one handler then
 * runs for each of that row's TASK_ITEMS. Rows and items run in any order, and so do the tasks of
 * one stage. */
typedef struct {
  const Mechanism *mechanism;
  const double *values; /* by variable: the parameters */
  uint32_t rows;
  unsigned stage;
  unsigned stream; /* of random numbers */
} Task;

/* A state of cells that stands for a region, while those cells are on the device. Element i has the
 * value at i / repeat, modulo the region's count. */
typedef struct {
  const Group *group;
  unsigned variable, region;
  uint32_t repeat;
  bool is_written; /* by the cells, so that the region's own memory falls behind */
} Mirror;
