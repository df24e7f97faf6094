/* Turns a graph into a program for one device. It makes no OpenCL calls. */
#pragma once

#include "lib/graph/graph.h"
#include "lib/runtime/program.h"

typedef struct Plan Plan;

/* Writes the source of `program`, which starts zeroed. Rules whose connections the host needs
 * become lists in `graph`. With a `former` plan of that graph, the new one can take over from it in
 * mid-run. */
Plan *codegen_plan(Graph *graph, Target target, const Plan *former, Program *program,
                   GError **error);

/* Fills the program's buffers, but for the values that live_start gives. */
bool codegen_build(Plan *plan, GError **error);

/* Copies between the host's `contents` and a region of the heap, from the byte `offset`. */
typedef struct {
  bool (*move)(void *user, unsigned region, uint64_t offset, Contents contents, bool to_device,
               GError **error);
  void *user;
} HeapAccess;

/* Writes the synapses of the program's supplies as they are at time 0, a piece at a time. */
bool codegen_fill_heap(const Plan *plan, const HeapAccess *heap, GError **error);

/* Fills the arrays of a matrix's `listed`, as things are after `step`. Weights on other ranks are
 * 0. */
bool codegen_list_matrix(const Plan *plan, const Feed *feed, const HeapAccess *heap, uint32_t step,
                         GError **error);

Target codegen_target(const Plan *plan);

void codegen_free(Plan *plan);

/* The kernel and the table for the graph's tasks, which live as long as the graph. */
TaskProgram codegen_tasks(const Graph *graph, Target target);

/* Roughly how long the model takes on such a device, in seconds. */
double codegen_estimate(const Graph *graph, Target target);
