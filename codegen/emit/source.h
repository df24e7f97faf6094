/* Assembles a plan's OpenCL C from the hand-written files and the kinds' steps. */
#pragma once

#include "codegen/plan/plan.h"

/* The caller frees it. */
char *emit_source(const Plan *plan);

/* The kernel that runs tasks with these Mechanisms. */
char *emit_task_source(const List *mechanisms, const Target *target, unsigned group_size);
