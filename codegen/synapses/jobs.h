/* Turns connection rules into jobs for kernels/wiring/rules.cl, and the tables that those read. */
#pragma once

#include "codegen/plan/plan.h"

typedef struct {
  GArray *values;    /* int64_t */
  GHashTable *known; /* where each table is */
} JobTables;

JobTables job_tables_new(Arena *arena);

/* The job's weights are in units of `weight_unit`, or all 1 where that is 0. It takes all sources.
 * Its places and bundle are left to the caller. */
Job job_for(const Graph *graph, unsigned projection, double weight_unit, JobTables *tables);

/* Leaves the job just the connections from `count` sources, beginning with `first`. */
void job_take(Job *job, const Rule *rule, uint32_t first, uint32_t count);

/* Whole steps, where half a step rounds up whichever side of it the quotient falls on. */
double delay_steps(double delay, double dt);

/* 1, or 0 for synapses that only make the cell's state jump, which happens at the end of a step, or
 * 2 for those that hear late. */
unsigned extra_delay(const Group *target);

/* Spares it the draws that can only end outside these targets. */
void job_aim(Job *job, uint32_t first, uint32_t end);
