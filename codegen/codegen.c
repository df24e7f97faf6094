#include "codegen/codegen.h"

#include "codegen/emit/source.h"
#include "codegen/live/handover.h"
#include "codegen/plan/plan.h"

/* What each cell does in a step. */
static bool plan_steps(Plan *plan, Graph *graph, GError **error) {
  plan_usage(plan);
  if (!plan_listing(graph, error))
    return false;
  FOR_EACH (const WeightSet, set, graph->recording.weight_sets)
    plan->program->launch.taps += weights_taken(set);
  plan_learners(plan);
  plan_forests(plan);
  if (!plan_expansion(plan, graph, error) || !plan_kinds(plan, error) ||
      !plan_tables(plan, error) || (plan->former && !handover_check_tables(plan, error)) ||
      !plan_channels(plan, error))
    return false;
  plan_routines(plan);
  return plan_clusters(plan, error) && plan_supplies(plan, error) && plan_inputs(plan, error);
}

/* Who does it, and how events travel. */
static bool plan_device(Plan *plan, GError **error) {
  plan->program->relays =
      plan->target.ranks > 1 && (plan->has_events || plan->has_peers || plan->graph->is_lockstep);
  plan_channel_shares(plan);
  plan_helpers(plan);
  if (plan->former)
    handover_partition(plan);
  else {
    plan_window(plan);
    plan_owners(plan);
  }
  plan_leaps(plan);
  if (!plan_delivery(plan, error) || !plan_bundles(plan, error))
    return false;
  plan_mailboxes(plan);
  return !plan->former || handover_check_exchange(plan, error);
}

Plan *codegen_plan(Graph *graph, Target target, const Plan *former, Program *program,
                   GError **error) {
  Arena *arena = arena_new();
  Plan *plan = ARENA_NEW(arena, Plan, 1);
  *plan =
      (Plan){arena, graph, target, .program = program, former, .mergings = arena_dictionary(arena)};
  program->single_precision = target.single_precision;
  program->is_impatient = target.tuning.impatient;
  program->launch = (Launch){.variants = graph->recording.variants,
                             .elements_each = graph->elements_each,
                             .interval = graph->recording.interval};
  if (!plan_steps(plan, graph, error) || !plan_device(plan, error)) {
    codegen_free(plan);
    return nullptr;
  }
  plan->former = nullptr;
  program->has_exchange = plan->has_events || plan->has_peers;
  program->lessons = plan->lessons;
  program->is_idle = plan->tiles.count == 0;
  program->source = emit_source(plan);
  return plan;
}

bool codegen_build(Plan *plan, GError **error) {
  if (!plan_memory(plan, error))
    return false;
  plan_links(plan);
  return plan_taps(plan, error) && plan_synapses(plan, error);
}

Target codegen_target(const Plan *plan) {
  return plan->target;
}

void codegen_free(Plan *plan) {
  if (plan)
    arena_free(plan->arena);
}
