#include "codegen/synapses/listing.h"

#include "codegen/plan/host_random.h"
#include "codegen/synapses/jobs.h"

#include <math.h>

typedef struct {
  uint32_t source, target, delay;
  int64_t weight;
} Connection;

typedef struct {
  Connection *connections;
  uint32_t count, capacity;
} Destination;

static void connect_cells(Destination *to, uint source, uint target, long weight, uint delay) {
  if (to->count < to->capacity)
    to->connections[to->count++] = (Connection){source, target, delay, weight};
}

#define GLOBAL
#define clz __builtin_clz
#define mul_hi(a, b) ((ulong)(((unsigned __int128)(a) * (b)) >> 64))
#include "kernels/wiring/rules.cl"

static int compare_ends(const void *a, const void *b, [[maybe_unused]] void *user) {
  const Connection *first = a, *second = b;
  if (first->source != second->source)
    return first->source < second->source ? -1 : 1;
  return (first->target > second->target) - (first->target < second->target);
}

static void draw_all(const Graph *graph, unsigned index, double weight_unit, Destination *to) {
  g_autoptr(Arena) arena = arena_new();
  JobTables tables = job_tables_new(arena);
  const Job job = job_for(graph, index, weight_unit, &tables);
  for (ulong item = 0; item < job.items; item++)
    draw_item(&job, (const long *)tables.values->data, item, to);
  if (job.kind != JOB_PROBABILITY) /* the sort is stable */
    g_qsort_with_data(to->connections, (int)to->count, sizeof(Connection), compare_ends, nullptr);
}

static bool check_array(const RuleArray *array, const Projection *projection, const char *what,
                        GError **error) {
  return !array->values || array->is_matrix || array->count == projection->count ||
         FAIL_MODEL(error, projection->at, "the array has %zu %s, for %u connections", array->count,
                    what, projection->count);
}

static double value_for(const Rule *rule, const RuleArray *array, const Connection *connection,
                        uint32_t index, double drawn) {
  if (!array->values)
    return drawn;
  return array
      ->values[array->is_matrix ? (size_t)connection->source * rule->targets +
                                      connection->target / (rule->sites ? rule->sites->per_cell : 1)
                                : index];
}

static bool fill_lists(Graph *graph, Projection *projection, const Connection *connections,
                       double weight_unit, GError **error) {
  const Rule *rule = projection->rule;
  uint32_t *sources = graph_array(graph, projection->count, sizeof *sources, "synapses", error);
  uint32_t *targets = graph_array(graph, projection->count, sizeof *targets, "synapses", error);
  double *weights = graph_array(graph, projection->count, sizeof *weights, "synapses", error);
  double *delays = graph_array(graph, projection->count, sizeof *delays, "synapses", error);
  if (!sources || !targets || !weights || !delays ||
      !check_array(&rule->weights, projection, "weights", error) ||
      !check_array(&rule->delays, projection, "delays", error))
    return false;
  for (uint32_t i = 0; i < projection->count; i++) {
    const Connection *connection = &connections[i];
    sources[i] = connection->source;
    targets[i] = connection->target;
    weights[i] =
        value_for(rule, &rule->weights, connection, i, (double)connection->weight * weight_unit);
    delays[i] =
        value_for(rule, &rule->delays, connection, i, connection->delay * graph->recording.dt);
  }
  graph->synapse_count += projection->count - (uint64_t)llrint(rule->count.mean);
  projection->sources = sources;
  projection->targets = targets;
  projection->weights = weights;
  projection->delays = delays;
  projection->listed_rule = rule;
  projection->rule = nullptr;
  return true;
}

bool list_connections(Graph *graph, unsigned index, GError **error) {
  Projection *projection = graph->projections.items[index];
  const Rule *rule = projection->rule;
  if (rule->count.most > INT32_MAX)
    return FAIL_UNSUPPORTED(
        error, projection->at,
        "over %d connections cannot be recorded, take arrays, or have a step each", INT32_MAX);
  const double largest = MAX(fabs(least_drawn(&rule->weight)), fabs(most_drawn(&rule->weight)));
  const double weight_unit = largest > 0 ? ldexp(1, ilogb(largest) - 60) : 0;
  const uint32_t most = (uint32_t)rule->count.most;
  g_autofree Connection *connections = try_alloc(most, sizeof *connections, "synapses", error);
  if (!connections)
    return false;
  Destination drawn = {connections, 0, most};
  draw_all(graph, index, weight_unit, &drawn);
  projection->count = drawn.count;
  return fill_lists(graph, projection, connections, weight_unit, error);
}

/* The host must know the connections that it writes out, or has values for. */
bool plan_listing(Graph *graph, GError **error) {
  g_autoptr(GHashTable) recorded = g_hash_table_new(nullptr, nullptr);
  FOR_EACH (const WeightSet, set, graph->recording.weight_sets)
    g_hash_table_add(recorded, (void *)set->projection);
  FOR_EACH (const Projection, projection, graph->projections) {
    const Rule *rule = projection->rule;
    if (rule &&
        (rule->weights.values || rule->delays.values ||
         g_hash_table_contains(recorded, projection)) &&
        !list_connections(graph, projection_index, error))
      return false;
  }
  return true;
}
