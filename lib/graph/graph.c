#include "lib/graph/graph.h"

#include <string.h>

Graph *graph_new(void) {
  Arena *arena = arena_new();
  Graph *graph = ARENA_NEW(arena, Graph, 1);
  graph->arena = arena;
  graph->pool = expr_pool_new(arena);
  graph->timetable =
      arena_own(arena, g_array_new(FALSE, FALSE, sizeof(double)), (GDestroyNotify)g_array_unref);
  graph->mechanisms_by_signature = arena_own(
      arena,
      g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, nullptr),
      (GDestroyNotify)g_hash_table_unref);
  return graph;
}

void graph_free(Graph *graph) {
  if (graph)
    arena_free(graph->arena);
}

const Mechanism *graph_add_mechanism(Graph *graph, const Mechanism *mechanism) {
  g_autoptr(GBytes) signature = mechanism_signature(mechanism);
  Mechanism *known = g_hash_table_lookup(graph->mechanisms_by_signature, signature);
  if (!known) {
    known = arena_copy(graph->arena, mechanism, sizeof *mechanism);
    known->id = list_add(graph->arena, &graph->mechanisms, known);
    g_hash_table_insert(graph->mechanisms_by_signature, g_steal_pointer(&signature), known);
  }
  return known;
}

Group *graph_add_group(Graph *graph, Group group, GError **error) {
  if (group.count >= UINT32_MAX - graph->element_count) {
    error_set(error, ERROR_UNSUPPORTED, group.at, "the model has over %u cells and listed synapses",
              UINT32_MAX - 1);
    return nullptr;
  }
  Group *added = arena_copy(graph->arena, &group, sizeof group);
  added->id = list_add(graph->arena, &graph->groups, added);
  added->first_element = graph->element_count;
  added->arrays = ARENA_NEW(graph->arena, const double *, group.mechanism->variables.count);
  graph->element_count += group.count;
  return added;
}

void graph_unshare(Graph *graph, Group *group) {
  const size_t count = group->mechanism->variables.count;
  group->values = arena_copy(graph->arena, group->values, count * sizeof(double));
  group->arrays = arena_copy(graph->arena, group->arrays, count * sizeof(double *));
}

void *graph_array(Graph *graph, size_t count, size_t size, const char *what, GError **error) {
  return arena_own(graph->arena, try_alloc(count, size, what, error), g_free);
}

GRand *graph_random(uint64_t seed) {
  const guint32 halves[] = {(guint32)seed, (guint32)(seed >> 32)};
  return g_rand_new_with_seed_array(halves, 2);
}

double *graph_draw(Graph *graph, GRand *random, const Distribution *distribution, uint32_t count,
                   GError **error) {
  double *values = graph_array(graph, count, sizeof *values, "cells", error);
  for (uint32_t i = 0; values && i < count; i++)
    values[i] = distribution_quantile(distribution, (g_rand_int(random) + 0.5) * 0x1p-32);
  return values;
}

void graph_notice(Graph *graph, Position at, const char *format, ...) {
  enum { MOST_NOTICES = 100 };
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *cause = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  FOR_EACH (const char, notice, graph->notices)
    if (g_str_has_suffix(notice, cause))
      return;
  g_autoptr(GError) placed = nullptr;
  error_set(&placed, ERROR_MODEL, at, "%s", cause);
  if (graph->notices.count < MOST_NOTICES)
    list_add(graph->arena, &graph->notices, arena_strdup(graph->arena, placed->message));
}

uint32_t projection_cell(const Projection *projection, uint32_t connection) {
  const uint32_t element = projection_element(projection, connection);
  return projection->target->host ? projection->target->cells[element] : element;
}

double projection_weight(const Projection *projection, uint32_t connection) {
  const unsigned weight = mechanism_weight(projection->target->mechanism);
  return projection->weights     ? projection->weights[connection]
         : weight == NO_VARIABLE ? 1
                                 : group_parameter(projection->target, weight,
                                                   projection_element(projection, connection));
}

unsigned learned_weight(const Group *synapses) {
  FOR_EACH (const Variable, variable, synapses->mechanism->variables)
    if (synapses->host && variable->role == ROLE_STATE &&
        dimension_equal(variable->dimension, DIMENSIONLESS) &&
        g_str_equal(synapses->labels[variable_index], "w"))
      return variable_index;
  return NO_VARIABLE;
}

uint64_t graph_cell_count(const Graph *graph) {
  uint64_t count = 0;
  FOR_EACH (const Group, group, graph->groups)
    count += group->host || group->is_scenery ? 0 : group->count;
  return count;
}

uint64_t graph_compartment_count(const Graph *graph) {
  uint64_t count = graph_cell_count(graph);
  FOR_EACH (const Cable, cable, graph->cables)
    count += (uint64_t)cable->population->count * (cable->compartment_count - 1);
  return count;
}

const Group *graph_group_of(const Graph *graph, uint32_t element) {
  const Group *found = graph->groups.items[0];
  FOR_EACH (const Group, group, graph->groups)
    if (group->first_element <= element)
      found = group;
  return found;
}

char *graph_variable_path(const Graph *graph, uint32_t element, unsigned variable) {
  const Group *group = graph_group_of(graph, element);
  const Group *population = group_population(group);
  const uint32_t index = element - group->first_element;
  const uint32_t place = group->host ? group->cells[index] : index;
  g_autofree char *cell =
      population->cable ? g_strdup_printf("[%u]/compartments[%u]", place / population->per_cell,
                                          population->compartments[place % population->per_cell])
                        : g_strdup_printf("[%u]", place);
  g_autofree char *variant =
      graph->recording.seeds ? g_strdup_printf(" in variant %u", group->variant) : g_strdup("");
  return g_strdup_printf("%s%s/%s%s%s%s", population->name, cell, group->host ? group->name : "",
                         group->host ? "/" : "", group->labels[variable], variant);
}
