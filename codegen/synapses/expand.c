/* Gives an element of its own to each synapse of a rule that cannot share its cell's. */
#include "codegen/synapses/listing.h"
#include "codegen/synapses/merge.h"

static bool expand(Graph *graph, unsigned index, GError **error) {
  Projection *projection = graph->projections.items[index];
  Group shape = *projection->target;
  const Trace *trace = first_trace_of(graph, projection->target);
  if (trace)
    return FAIL_UNSUPPORTED(error, projection->at,
                            "cannot record '%s': each of this rule's synapses has its own state; "
                            "record the projection's weights instead",
                            trace->path);
  if (projection->rule && !list_connections(graph, index, error))
    return false;
  shape.count = projection->count;
  shape.cells = projection->targets;
  shape.is_pooled = false;
  Group *synapses = graph_add_group(graph, shape, error);
  if (!synapses)
    return false;
  if (mechanism_weight(shape.mechanism) != NO_VARIABLE)
    synapses->arrays[mechanism_weight(shape.mechanism)] = projection->weights;
  ((Group *)projection->target)->count = 0;
  ((Group *)projection->target)->successor = synapses;
  projection->target = synapses;
  projection->targets = nullptr;
  return true;
}

/* Sends each synapse the spikes of its own cell, which a cable has at its soma. */
static bool add_feedback(Plan *plan, Graph *graph, const Group *group, GError **error) {
  const Group *host = group->host, *source = host->cable ? host->cable->population : host;
  uint32_t *cells =
      host->cable ? graph_array(graph, group->count, sizeof *cells, "synapses", error) : nullptr;
  if (host->cable && !cells)
    return false;
  for (uint32_t i = 0; cells && i < group->count; i++)
    cells[i] = group->cells[i] / host->per_cell;
  const Projection feedback = {group->at,
                               source,
                               group,
                               group->cell_port,
                               group->post_port,
                               group->count,
                               .sources = cells ? cells : group->cells};
  list_add(graph->arena, &graph->projections, arena_copy(graph->arena, &feedback, sizeof feedback));
  ((Group *)group)->has_feedback = true;
  plan->usages[source->mechanism->id].is_heard[group->cell_port] = true;
  return true;
}

bool plan_expansion(Plan *plan, Graph *graph, GError **error) {
  FOR_EACH (const Projection, projection, graph->projections)
    if (projection->target->is_pooled && merging_of(plan, projection->target) == MERGE_NEVER &&
        !expand(graph, projection_index, error))
      return false;
  FOR_EACH (const Group, group, graph->groups)
    if (group->hears_cell && !group->has_feedback && group->count > 0 &&
        !plan_learner(plan, group) && !add_feedback(plan, graph, group, error))
      return false;
  return true;
}
