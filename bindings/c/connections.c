/* Gets a projection's connections, and sets their weights. */
#include "bindings/c/internal.h"

#include <string.h>

typedef enum { COLUMN_SOURCE, COLUMN_TARGET, COLUMN_DELAY, COLUMN_WEIGHT, COLUMNS } Column;

static Column column_of(const char *path) {
  static const char *const names[] = {"/source", "/target", "/delay", "/weight"};
  Column column = COLUMN_SOURCE;
  while (column < COLUMNS && !g_str_has_suffix(path, names[column]))
    column++;
  return column;
}

static bool has_name(const char *name, const char *path) {
  const size_t length = (size_t)(strrchr(path, '/') - path);
  return name && strlen(name) == length && strncmp(name, path, length) == 0;
}

static bool is_named(const Projection *projection, const char *path) {
  return has_name(projection->name, path);
}

static Feed *matrix_named(const Graph *graph, const char *path) {
  FOR_EACH (Feed, feed, graph->feeds)
    if (feed->kind == FEED_MATRIX && column_of(path) < COLUMNS && has_name(feed->name, path))
      return feed;
  return nullptr;
}

static unsigned each_variant(const Graph *graph) {
  return graph->recording.seeds ? graph->projections_each : graph->projections.count;
}

bool connections_has(const clsnn_simulation *simulation, const char *path) {
  const Graph *graph = simulation->graph;
  for (unsigned i = 0; column_of(path) < COLUMNS && i < each_variant(graph); i++)
    if (is_named(graph->projections.items[i], path))
      return true;
  return matrix_named(graph, path) != nullptr;
}

bool connections_count(clsnn_simulation *simulation, const char *path, size_t *count,
                       GError **error) {
  Feed *matrix = matrix_named(simulation->graph, path);
  if (matrix) {
    *count = (size_t)feed_synapse_count(matrix);
    return matrix_make_room(simulation->graph->arena, matrix, error);
  }
  FOR_EACH (const Projection, projection, simulation->graph->projections) {
    if (!is_named(projection, path))
      continue;
    if (!live_list(simulation->graph, projection_index, error))
      return false;
    *count += projection->count;
  }
  return true;
}

/* Those of all recorded sets are read together. */
static bool get_learned(clsnn_simulation *simulation, const Projection *projection, double *values,
                        GError **error) {
  const List *sets = &simulation->graph->recording.weight_sets;
  size_t first = 0;
  unsigned i = 0;
  for (const WeightSet *set; i < sets->count && (set = sets->items[i])->projection != projection;
       i++)
    first += weights_taken(set);
  if (i == sets->count)
    return FAIL(error, ERROR_ARGUMENT, "the weights of '%s' learn, so they need 'record-weights'",
                projection->name);
  if (!session_send(simulation, false, error))
    return false;
  const Program *program = simulation->build.program;
  g_autofree void *all = try_alloc(program->launch.taps, sizeof(double), "weights", error);
  if (!all || !engine_read_weights(&simulation->build.engine, simulation->step, all, error))
    return false;
  for (uint32_t k = 0; k < projection->count; k++)
    values[k] = program_real(program, all, first + k);
  return ranks_add(&simulation->ranks, values, projection->count, true, error);
}

static double entry(const Projection *projection, Column column, uint32_t i) {
  switch (column) {
  case COLUMN_SOURCE: return cell_id(projection->source, projection->sources[i]);
  case COLUMN_TARGET:
    return cell_id(group_population(projection->target), projection_cell(projection, i));
  case COLUMN_DELAY: return projection->delays ? projection->delays[i] : 0;
  default: return projection_weight(projection, i);
  }
}

bool connections_get(clsnn_simulation *simulation, const char *path, double *values,
                     GError **error) {
  const Column column = column_of(path);
  Feed *matrix = matrix_named(simulation->graph, path);
  if (matrix && !session_list(simulation, matrix, error))
    return false;
  for (uint32_t i = 0; matrix && i < matrix->matrix.listed->count; i++)
    values[i] = entry(matrix->matrix.listed, column, i);
  if (matrix)
    return true;
  FOR_EACH (const Projection, projection, simulation->graph->projections) {
    if (!is_named(projection, path))
      continue;
    for (uint32_t i = 0; i < projection->count; i++)
      values[i] = entry(projection, column, i);
    if (column == COLUMN_WEIGHT && simulation->step > 0 &&
        learned_weight(projection->target) != NO_VARIABLE &&
        !get_learned(simulation, projection, values, error))
      return false;
    values += projection->count;
  }
  return true;
}

static bool reweigh(clsnn_simulation *simulation, unsigned index, Values weights, GError **error) {
  Graph *graph = simulation->graph;
  Projection *projection = graph->projections.items[index];
  const Pick learned = {(Group *)projection->target, learned_weight(projection->target), nullptr};
  if (simulation->step > 0 && learned.variable != NO_VARIABLE)
    return live_learns(simulation->build.plan, learned.group)
               ? FAIL(error, ERROR_UNSUPPORTED,
                      "the synapses of '%s' learn by events, so their weights can be set only at "
                      "time 0",
                      projection->name)
               : values_set(simulation, &learned, weights, error);
  const bool stays_a_rule = projection->rule && weights.stride == 0;
  if ((!stays_a_rule && !live_list(graph, index, error)) ||
      !graph_reweigh(graph, projection, weights, error))
    return false;
  simulation->is_outdated = simulation->build.plan != nullptr;
  return true;
}

bool connections_set(clsnn_simulation *simulation, const char *path, uint32_t variant,
                     Values *values, GError **error) {
  const unsigned count = each_variant(simulation->graph);
  if (matrix_named(simulation->graph, path))
    return FAIL(error, ERROR_UNSUPPORTED,
                "the weights of a matrix cannot be set; give it an <hdf5Array>");
  if (column_of(path) != COLUMN_WEIGHT)
    return FAIL(error, ERROR_UNSUPPORTED, "of a projection, only the weights can be set");
  for (unsigned i = variant * count; i < (variant + 1) * count; i++) {
    const Projection *projection = simulation->graph->projections.items[i];
    if (!is_named(projection, path))
      continue;
    if (!reweigh(simulation, i, *values, error))
      return false;
    values->items += projection->count * values->stride;
  }
  return true;
}
