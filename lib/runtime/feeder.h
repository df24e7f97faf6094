/* Runs a program's supplies before each step: their kernels, their reels and their rewiring. */
#pragma once

#include "lib/runtime/heap.h"

typedef struct {
  cl_kernel kernels[SUPPLY_KERNELS];
  uint32_t loaded; /* the first of the rows that are on the device, or NONE */
} Outlet;

typedef struct {
  const Program *program;
  Heap *heap;
  Outlet *outlets;   /* by supply */
  uint32_t prepared; /* a step that is launched again must not be rewired for twice */
} Feeder;

/* Gives an empty heap the regions of the program's supplies. */
bool feeder_reserve(Heap *heap, Ranks *ranks, const Program *program, GError **error);

cl_int feeder_open(Feeder *feeder, const Program *program, Heap *heap, cl_program built);
void feeder_close(Feeder *feeder);

/* Passes the kernels the heap, and `buffers`: the reals and the words. */
cl_int feeder_pass(const Feeder *feeder, const cl_mem *buffers);

/* The first step from `step` on after which the host has to load rows or to rewire, or NONE. */
uint32_t feeder_next_pause(const Program *program, uint32_t step);

/* Does that, if it is due before the step `step`. It then waits for the queue. */
bool feeder_prepare(Feeder *feeder, uint32_t step, GError **error);

/* Queues the kernels that come before the step. */
bool feeder_launch(const Feeder *feeder, uint32_t step, GError **error);
