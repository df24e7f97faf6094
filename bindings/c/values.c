/* Gets and sets parameters and state by path. */
#include "bindings/c/internal.h"
#include "neuroml/picks.h"

#include <math.h>

const List *values_find(clsnn_simulation *simulation, const char *path, GError **error) {
  Arena *arena = simulation->graph->arena;
  List *picks = g_hash_table_lookup(simulation->picks, path), found = {};
  if (picks || !picks_find(simulation->document, path, &found, error))
    return picks;
  picks = arena_copy(arena, &found, sizeof found);
  g_hash_table_insert(simulation->picks, arena_strdup(arena, path), picks);
  return picks;
}

bool values_check(const char *path, const double *values, size_t count, size_t wanted,
                  GError **error) {
  if (count != 1 && count != wanted)
    return FAIL(error, ERROR_ARGUMENT, "'%s' takes one value or %zu, not %zu", path, wanted, count);
  for (size_t i = 0; i < count; i++)
    if (!isfinite(values[i]))
      return FAIL(error, ERROR_ARGUMENT, "value %zu for '%s' is not finite", i, path);
  return true;
}

/* A state that nothing changes has been folded into the code, and needs a new plan. */
static bool bring_state(clsnn_simulation *simulation, const Pick *pick, GError **error) {
  if (!session_fetch(simulation, error))
    return false;
  if (live_has_state(simulation->build.plan, pick))
    return true;
  if (!live_learns(simulation->build.plan, pick->group)) {
    graph_loosen(simulation->graph, pick->group, pick->variable);
    simulation->is_outdated = true;
    if (!session_fetch(simulation, error))
      return false;
  }
  return live_has_state(simulation->build.plan, pick) ||
         FAIL(error, ERROR_UNSUPPORTED,
              "'%s' of '%s' is not kept from step to step; record it to have it kept",
              pick->group->labels[pick->variable], pick->group->name);
}

bool values_set(clsnn_simulation *simulation, const Pick *pick, Values values, GError **error) {
  if (simulation->step == 0 || pick_variable(pick)->role != ROLE_STATE)
    return graph_change(simulation->graph, pick, values, error) &&
           session_note(simulation, pick, error);
  if (!bring_state(simulation, pick, error))
    return false;
  live_set(simulation->build.plan, pick, simulation->step, values);
  simulation->reals = REALS_NEWER;
  return true;
}

static bool get_pick(clsnn_simulation *simulation, const Pick *pick, double *values,
                     GError **error) {
  if (pick_variable(pick)->role != ROLE_STATE) {
    for (uint32_t i = 0; i < pick_count(pick); i++)
      values[i] = group_parameter(pick->group, pick->variable, pick_element(pick, i));
    return true;
  }
  if (!bring_state(simulation, pick, error))
    return false;
  live_get(simulation->build.plan, pick, simulation->step, values);
  return ranks_add(&simulation->ranks, values, pick_count(pick), true, error);
}

static bool count_values(clsnn_simulation *simulation, const char *path, size_t *count,
                         GError **error) {
  const Graph *graph = simulation->graph;
  *count = 0;
  if (connections_has(simulation, path))
    return connections_count(simulation, path, count, error);
  const List *picks = values_find(simulation, path, error);
  for (uint32_t variant = 0; picks && variant < graph->recording.variants; variant++) {
    FOR_EACH (const Pick, first, *picks) {
      const Pick pick = pick_in(graph, first, variant);
      *count += pick_count(&pick);
    }
  }
  return picks != nullptr;
}

clsnn_status clsnn_count(clsnn_simulation *simulation, const char *path, size_t *count,
                         clsnn_error **error) {
  GError *failure = nullptr;
  count_values(simulation, path, count, &failure);
  return conclude(simulation, failure, error);
}

static bool get(clsnn_simulation *simulation, const char *path, double *values, size_t room,
                GError **error) {
  size_t count = 0;
  if (!count_values(simulation, path, &count, error))
    return false;
  if (count != room)
    return FAIL(error, ERROR_ARGUMENT, "'%s' has %zu values, not %zu", path, count, room);
  if (connections_has(simulation, path))
    return connections_get(simulation, path, values, error);
  const List *picks = values_find(simulation, path, error);
  for (uint32_t variant = 0; variant < simulation->graph->recording.variants; variant++) {
    FOR_EACH (const Pick, first, *picks) {
      const Pick pick = pick_in(simulation->graph, first, variant);
      if (!get_pick(simulation, &pick, values, error))
        return false;
      values += pick_count(&pick);
    }
  }
  return true;
}

clsnn_status clsnn_get(clsnn_simulation *simulation, const char *path, double *values, size_t count,
                       clsnn_error **error) {
  GError *failure = nullptr;
  get(simulation, path, values, count, &failure);
  return conclude(simulation, failure, error);
}

bool values_set_variant(clsnn_simulation *simulation, const char *path, uint32_t variant,
                        Values *values, GError **error) {
  if (connections_has(simulation, path))
    return connections_set(simulation, path, variant, values, error);
  const List *picks = values_find(simulation, path, error);
  for (unsigned i = 0; picks && i < picks->count; i++) {
    const Pick pick = pick_in(simulation->graph, picks->items[i], variant);
    if (!values_set(simulation, &pick, *values, error))
      return false;
    values->items += pick_count(&pick) * values->stride;
  }
  return picks != nullptr;
}

clsnn_status clsnn_set(clsnn_simulation *simulation, const char *path, const double *values,
                       size_t count, clsnn_error **error) {
  GError *failure = nullptr;
  Values left = {values, count > 1};
  size_t wanted = 1;
  bool ok = session_check(simulation, &failure) &&
            (count == 1 || count_values(simulation, path, &wanted, &failure)) &&
            values_check(path, values, count, wanted, &failure);
  for (uint32_t i = 0; ok && count > 0 && i < simulation->graph->recording.variants; i++)
    ok = values_set_variant(simulation, path, i, &left, &failure);
  return conclude(simulation, failure, error);
}
