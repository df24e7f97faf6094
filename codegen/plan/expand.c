/* Lists, on the host, the connections of rules whose synapses each need their own state. They are
 * the ones that the device would draw. */
#include "codegen/plan/host_random.h"
#include "codegen/plan/jobs.h"
#include "codegen/plan/merge.h"

#include <math.h>
#include <string.h>

typedef struct {
  uint32_t count, capacity;
  uint32_t *sources, *targets;
  double *weights, *delays;
  double weight_unit, dt;
} Destination;

static void connect_cells(Destination *to, uint source, uint target, long weight, uint delay) {
  if (to->count == to->capacity)
    return;
  to->sources[to->count] = source;
  to->targets[to->count] = target;
  to->weights[to->count] = (double)weight * to->weight_unit;
  to->delays[to->count++] = delay * to->dt;
}

#define GLOBAL
#define clz __builtin_clz
#define mul_hi(a, b) ((ulong)(((unsigned __int128)(a) * (b)) >> 64))
#include "kernels/rules.cl"

static bool draw_all(Graph *graph, unsigned projection, Destination *to, GError **error) {
  const Projection *described = graph->projections.items[projection];
  const Rule *rule = described->rule;
  if (rule_most_count(rule) >= UINT32_MAX)
    return FAIL_UNSUPPORTED(error, described->at, "too many synapses with their own state");
  const uint32_t most = (uint32_t)rule_most_count(rule);
  const double largest = MAX(fabs(least_drawn(&rule->weight)), fabs(most_drawn(&rule->weight)));
  *to = (Destination){0,
                      most,
                      graph_array(graph, most, sizeof(uint32_t), "synapses", error),
                      graph_array(graph, most, sizeof(uint32_t), "synapses", error),
                      graph_array(graph, most, sizeof(double), "synapses", error),
                      graph_array(graph, most, sizeof(double), "synapses", error),
                      largest > 0 ? ldexp(1, ilogb(largest) - 60) : 0,
                      graph->recording.dt};
  if (!to->sources || !to->targets || !to->weights || !to->delays)
    return false;
  g_autoptr(Arena) arena = arena_new();
  JobTables tables = job_tables_new(arena);
  const Job job = job_for(graph, projection, to->weight_unit, &tables);
  for (ulong item = 0; item < job.items; item++)
    draw_item(&job, (const long *)tables.values->data, item, to);
  return true;
}

static bool expand(Graph *graph, unsigned index, GError **error) {
  Projection *projection = graph->projections.items[index];
  Group shape = *projection->target;
  Destination drawn;
  const Trace *trace = first_trace_of(graph, projection->target);
  if (trace)
    return FAIL_UNSUPPORTED(error, projection->at,
                            "cannot record '%s': these synapses come from a rule and do not merge",
                            trace->path);
  if (!draw_all(graph, index, &drawn, error))
    return false;
  shape.count = drawn.count;
  shape.cells = drawn.targets;
  shape.is_pooled = false;
  Group *synapses = graph_add_group(graph, shape, error);
  if (!synapses)
    return false;
  if (mechanism_weight(shape.mechanism) != NO_VARIABLE)
    synapses->arrays[mechanism_weight(shape.mechanism)] = drawn.weights;
  ((Group *)projection->target)->count = 0;
  graph->synapse_count += drawn.count - (uint64_t)llrint(rule_mean_count(projection->rule));
  *projection = (Projection){projection->at,          projection->source,      synapses,
                             projection->source_port, projection->target_port, drawn.count,
                             drawn.sources,           .delays = drawn.delays};
  return true;
}

/* Sends each synapse the spikes of its own cell. */
static void add_feedback(Plan *plan, Graph *graph, const Group *group) {
  const Projection feedback = {group->at,
                               group->host,
                               group,
                               group->cell_port,
                               group->post_port,
                               group->count,
                               .sources = group->cells};
  list_add(graph->arena, &graph->projections, arena_copy(graph->arena, &feedback, sizeof feedback));
  plan->usages[group->host->mechanism->id].is_heard[group->cell_port] = true;
}

bool plan_expansion(Plan *plan, Graph *graph, GError **error) {
  FOR_EACH (const Projection, projection, graph->projections)
    if (projection->rule && merging_of(plan, projection->target) == MERGE_NEVER &&
        !expand(graph, projection_index, error))
      return false;
  FOR_EACH (const Group, group, graph->groups)
    if (group->hears_cell && group->count > 0 && !plan_learner(plan, group))
      add_feedback(plan, graph, group);
  return true;
}
