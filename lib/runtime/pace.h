/* Picks the schedule and the length of each batch of steps, from how the last ones went. */
#pragma once

#include "lib/runtime/program.h"

typedef struct {
  Schedule schedule;
  uint64_t steps; /* in its next batch */
  double cost;    /* of a step in its last one, in microseconds */
} Gait;

typedef struct {
  Gait now, other; /* the program's schedule and its fallback, in either order */
  uint32_t stride; /* a batch is a multiple of so many steps */
  Schedule planned;
  bool doubts_plan; /* it can be slow without ever stalling */
  bool is_trial;
  unsigned spacing, until_trial; /* in batches */
} Pace;

Pace pace_new(const Program *program, bool is_gpu);

/* Resident owners gave up waiting for each other. */
void pace_stalled(Pace *pace);

/* Notes a batch. The next may be longer by the factor `room` at most. */
void pace_note(Pace *pace, uint32_t steps, double microseconds, double room);
