#include "codegen/codegen.h"

#include "codegen/emit/source.h"
#include "codegen/plan/learner.h"

Plan *codegen_plan(Graph *graph, Target target, Program *program, GError **error) {
  Arena *arena = arena_new();
  Plan *plan = ARENA_NEW(arena, Plan, 1);
  *plan = (Plan){arena, graph, target, .program = program, .mergings = arena_dictionary(arena)};
  program->single_precision = target.single_precision;
  program->is_impatient = target.tuning.impatient;
  program->launch = (Launch){.seed_low = (uint32_t)graph->seed,
                             .seed_high = (uint32_t)(graph->seed >> 32),
                             .interval = graph->recording.interval};
  plan_usage(plan);
  plan_lessons(plan);
  bool ok =
      plan_expansion(plan, graph, error) && plan_kinds(plan, error) && plan_tables(plan, error);
  if (ok)
    plan_routines(plan);
  if (!ok || !plan_inputs(plan, error) || !plan_owners(plan, error)) {
    codegen_free(plan);
    return NULL;
  }
  program->source = emit_source(plan);
  return plan;
}

bool codegen_build(Plan *plan, GError **error) {
  if (!plan_memory(plan, error) || !plan_synapses(plan, error))
    return false;
  plan_start(plan);
  return true;
}

void codegen_free(Plan *plan) {
  if (plan)
    arena_free(plan->arena);
}
