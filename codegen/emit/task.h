/* Writes the functions that kernels/heap/task.cl runs. */
#pragma once

#include "lib/graph/task.h"
#include "lib/runtime/program.h"

void emit_task(GString *source, const Target *target, const Mechanism *mechanism);
