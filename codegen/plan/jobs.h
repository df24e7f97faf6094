/* Turns connection rules into jobs for kernels/rules.cl, and the tables that those read. */
#pragma once

#include "codegen/plan/plan.h"

typedef struct {
  GArray *values;    /* int64_t */
  GHashTable *known; /* where each table of quantiles is */
} JobTables;

JobTables job_tables_new(Arena *arena);

/* The job's weights are in units of `weight_unit`, or all 1 where that is 0. Its places and sources
 * are left to the caller. */
Job job_for(const Graph *graph, unsigned projection, double weight_unit, JobTables *tables);

/* The range of a distribution's draws. */
double least_drawn(const Distribution *distribution);
double most_drawn(const Distribution *distribution);

/* Whole steps, where half a step rounds up whichever side of it the quotient falls on. */
double delay_steps(double delay, double dt);

/* 1, or 0 for synapses that only make the cell's state jump, which happens at the end of a step. */
unsigned extra_delay(const Group *target);
