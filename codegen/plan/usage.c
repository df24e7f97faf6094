/* Finds what is integrated, recorded, published and listened to in each mechanism. */
#include "codegen/plan/plan.h"

Member peer_source(const Group *group, uint32_t element, unsigned *variable) {
  const Group *peer = group->peer;
  *variable = group->links[*variable];
  if (mechanism_variable(peer->mechanism, *variable)->role != ROLE_HOST)
    return (Member){peer, element};
  *variable = peer->links[*variable];
  return (Member){peer->host, peer->cells[element]};
}

static void note_statement(const Statement *statement, void *user) {
  Usage *usage = user;
  if (statement->kind == STATEMENT_ASSIGN && statement->value->op == OP_TIME)
    usage->storage[statement->target].is_instant =
        dimension_equal(usage->storage[statement->target].dimension, DIMENSION_TIME);
  if (statement->kind == STATEMENT_INTEGRATE && statement->scheme != SCHEME_EULER)
    FOR_EACH (const Statement, flow, statement->body)
      usage->is_held[flow->target] = true;
}

static Usage usage_of(Arena *arena, const Mechanism *mechanism) {
  const unsigned count = mechanism->variables.count;
  Usage usage = {ARENA_NEW(arena, Storage, count),
                 ARENA_NEW(arena, bool, count),
                 ARENA_NEW(arena, bool, count),
                 ARENA_NEW(arena, bool, count),
                 ARENA_NEW(arena, bool, mechanism->outputs),
                 ARENA_NEW(arena, bool, mechanism->handlers.count),
                 NO_VARIABLE};
  FOR_EACH (const Variable, variable, mechanism->variables)
    usage.storage[variable_index].dimension = variable->dimension;
  mechanism_visit(mechanism, note_statement, &usage);
  return usage;
}

static void note_peers(Plan *plan, const Group *group) {
  FOR_EACH (const Variable, variable, group->mechanism->variables) {
    if (variable->role != ROLE_PEER || group->count == 0)
      continue;
    unsigned published = variable_index;
    const Member source = peer_source(group, 0, &published);
    plan->usages[source.group->mechanism->id].is_published[published] = plan->has_peers = true;
  }
}

void plan_usage(Plan *plan) {
  const Graph *graph = plan->graph;
  Usage *usages = plan->usages = ARENA_NEW(plan->arena, Usage, graph->mechanisms.count);
  FOR_EACH (const Mechanism, mechanism, graph->mechanisms)
    usages[mechanism->id] = usage_of(plan->arena, mechanism);
  FOR_EACH (const Group, group, graph->groups)
    note_peers(plan, group);
  FOR_EACH (const Trace, trace, graph->recording.traces)
    usages[trace->group->mechanism->id].is_recorded[trace->variable] = true;
  FOR_EACH (const TrainSet, set, graph->recording.train_sets)
    usages[set->group->mechanism->id].is_heard[set->port] = true;
  FOR_EACH (const WeightSet, set, graph->recording.weight_sets) {
    if (set->is_plastic)
      usages[set->projection->target->mechanism->id].weighed = set->variable;
  }
  FOR_EACH (const Projection, projection, graph->projections) {
    usages[projection->source->mechanism->id].is_heard[projection->source_port] = true;
    usages[projection->target->mechanism->id].is_reached[projection->target_port] = true;
  }
}
