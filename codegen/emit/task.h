/* Writes the functions that kernels/heap/task.cl runs. */
#pragma once

#include "lib/graph/graph.h"
#include "lib/runtime/program.h"

void emit_task(GString *source, const Target *target, const Mechanism *mechanism);

/* The Mechanisms of the tasks before a stage, in the order that numbers them. */
List task_mechanisms(Arena *arena, const Graph *graph, unsigned end_stage);
