/* Turns the tasks of a graph into their kernel and its table. */
#include "codegen/codegen.h"
#include "codegen/emit/source.h"
#include "codegen/emit/task.h"

enum { GPU_GROUP_SIZE = 256 };
static_assert(STEP_STAGES == MOST_STAGES);

static uint32_t size_in_table(const Task *task) {
  uint32_t size = TASK_HEAD;
  FOR_EACH (const Variable, variable, task->mechanism->variables)
    size += variable->role == ROLE_PARAMETER;
  return size;
}

static void write_task(const Task *task, unsigned mechanism, bool is_single, void *table,
                       uint32_t at) {
  /* No stream is 0, which is the cells'. */
  const uint32_t head[TASK_HEAD] = {size_in_table(task), mechanism, task->rows, task->stream + 1};
  for (int i = 0; i < TASK_HEAD; i++)
    number_put(table, at++, is_single, true, head[i]);
  FOR_EACH (const Variable, variable, task->mechanism->variables)
    if (variable->role == ROLE_PARAMETER)
      number_put(table, at++, is_single, variable->is_integer, task->values[variable_index]);
}

TaskProgram codegen_tasks(const Graph *graph, Target target) {
  Arena *arena = graph->arena;
  TaskProgram program = {.group_size =
                             target.is_gpu ? MIN(GPU_GROUP_SIZE, target.largest_group) : 1};
  FOR_EACH (const Task, task, graph->tasks) {
    program.table.size +=
        size_in_table(task) * (target.single_precision ? sizeof(float) : sizeof(double));
    program.stage_count = task->stage + 1;
  }
  program.table.data = arena_alloc(arena, program.table.size);
  program.stages = ARENA_NEW(arena, uint32_t, program.stage_count + 1);
  const List mechanisms = task_mechanisms(arena, graph, program.stage_count);
  uint32_t at = 0;
  FOR_EACH (const Task, task, graph->tasks) {

    write_task(task, (unsigned)list_find(&mechanisms, task->mechanism), target.single_precision,
               program.table.data, at);
    program.stages[task->stage + 1] = at += size_in_table(task);
  }
  for (unsigned i = 1; i <= program.stage_count; i++)
    program.stages[i] = MAX(program.stages[i], program.stages[i - 1]);
  if (mechanisms.count > 0)
    program.source =
        arena_own(arena, emit_task_source(&mechanisms, &target, program.group_size), g_free);
  return program;
}
