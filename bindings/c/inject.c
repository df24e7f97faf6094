/* Gives spike times and currents to a model from outside. */
#include "bindings/c/internal.h"
#include "neuroml/picks.h"

#include <math.h>

static bool check_spikes(const clsnn_simulation *simulation, const Group *group,
                         const uint32_t *cells, const double *times, size_t count, GError **error) {
  const double earliest = (simulation->step - 0.5) * simulation->graph->recording.dt;
  for (size_t i = 0; i < count; i++) {
    if (cells[i] >= group->count)
      return FAIL(error, ERROR_ARGUMENT, "%u is not one of the %u cells of '%s'", cells[i],
                  group->count, group->name);
    if (!(times[i] > earliest && times[i] < INFINITY))
      return FAIL(error, ERROR_ARGUMENT, "spike %zu is at %g s, which is past or not finite", i,
                  times[i]);
  }
  return true;
}

/* Sends each cell to the beginning of its new times. */
static bool turn_back(clsnn_simulation *simulation, const Pick picks[TIMETABLE_VARIABLES],
                      GError **error) {
  const Group *group = picks->group;
  const double *firsts = group->arrays[picks[TIMETABLE_FIRST].variable];
  g_autofree double *times = try_alloc(group->count, sizeof *times, "spike times", error);
  for (uint32_t i = 0; times && i < group->count; i++)
    times[i] = g_array_index(simulation->graph->timetable, double, (size_t)firsts[i]);
  return times && values_set(simulation, &picks[TIMETABLE_CURSOR], (Values){firsts, 1}, error) &&
         values_set(simulation, &picks[TIMETABLE_NEXT], (Values){times, 1}, error) &&
         live_retime(simulation->build.plan, error);
}

static bool inject_spikes(clsnn_simulation *simulation, const char *population,
                          const uint32_t *cells, const double *times, size_t count,
                          GError **error) {
  Graph *graph = simulation->graph;
  Pick first[TIMETABLE_VARIABLES], picks[TIMETABLE_VARIABLES];
  if (!session_check(simulation, error) ||
      !picks_of_timetable(simulation->document, population, first, error) ||
      !check_spikes(simulation, first->group, cells, times, count, error))
    return false;
  for (uint32_t variant = 0; variant < graph->recording.variants; variant++) {
    for (int i = 0; i < TIMETABLE_VARIABLES; i++)
      picks[i] = pick_in(graph, &first[i], variant);
    if (!graph_retime(graph, picks->group, picks->variable, cells, times, count, error) ||
        !session_note(simulation, picks, error) ||
        (simulation->step > 0 && !turn_back(simulation, picks, error)))
      return false;
  }
  return true;
}

clsnn_status clsnn_inject_spikes(clsnn_simulation *simulation, const char *population,
                                 const uint32_t *cells, const double *times, size_t count,
                                 clsnn_error **error) {
  GError *failure = nullptr;
  inject_spikes(simulation, population, cells, times, count, &failure);
  return conclude(simulation, failure, error);
}

static const Pick *current_of(clsnn_simulation *simulation, const char *population,
                              GError **error) {
  Graph *graph = simulation->graph;
  Pick *known = g_hash_table_lookup(simulation->currents, population), added;
  if (known)
    return known;
  if (simulation->step > 0 || graph->recording.seeds) {
    error_set(error, ERROR_ARGUMENT, NOWHERE,
              "the first currents for '%s' must come at time 0, in a model without variants",
              population);
    return nullptr;
  }
  if (!picks_add_current(simulation->document, population, &added, error))
    return nullptr;
  session_close(simulation);
  known = arena_copy(graph->arena, &added, sizeof added);
  g_hash_table_insert(simulation->currents, arena_strdup(graph->arena, population), known);
  return graph_own_array(graph, known->group, known->variable, error) ? known : nullptr;
}

clsnn_status clsnn_inject_currents(clsnn_simulation *simulation, const char *population,
                                   const double *amperes, size_t count, clsnn_error **error) {
  GError *failure = nullptr;
  const Pick *pick =
      session_check(simulation, &failure) ? current_of(simulation, population, &failure) : nullptr;
  if (pick && values_check(population, amperes, count, pick_count(pick), &failure))
    values_set(simulation, pick, (Values){amperes, count > 1}, &failure);
  return conclude(simulation, failure, error);
}
