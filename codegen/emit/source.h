/* Assembles a plan's OpenCL C from the hand-written files and the kinds' steps. */
#pragma once

#include "codegen/plan/plan.h"

/* The caller frees it. */
char *emit_source(const Plan *plan);
