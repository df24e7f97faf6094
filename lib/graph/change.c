#include "lib/graph/change.h"

#include "lib/graph/variants.h"

#include <math.h>
#include <stdlib.h>

Pick pick_in(const Graph *graph, const Pick *pick, uint32_t variant) {
  Group *group = group_in(graph, pick->group, variant);
  return group->successor ? (Pick){group->successor, pick->variable, nullptr}
                          : (Pick){group, pick->variable, pick->elements};
}

static Changes *changes_of(Graph *graph, Group *group) {
  Arena *arena = graph->arena;
  const unsigned count = group->mechanism->variables.count;
  if (group->changes)
    return group->changes;
  graph_unshare(graph, group);
  const Changes none = {ARENA_NEW(arena, bool, count), ARENA_NEW(arena, double *, count), 0, 0};
  return group->changes = arena_copy(arena, &none, sizeof none);
}

double *graph_own_array(Graph *graph, Group *group, unsigned variable, GError **error) {
  Changes *changes = changes_of(graph, group);
  const bool is_state = mechanism_variable(group->mechanism, variable)->role == ROLE_STATE;
  if (is_state ? changes->starts[variable] != nullptr : changes->is_loose[variable])
    return is_state ? changes->starts[variable] : (double *)group->arrays[variable];
  double *values = graph_array(graph, group->count, sizeof *values, "values", error);
  if (!values)
    return nullptr;
  for (uint32_t i = 0; i < group->count; i++)
    values[i] = is_state ? NAN : group_parameter(group, variable, i);
  changes->is_loose[variable] = true;
  if (is_state)
    return changes->starts[variable] = values;
  group->arrays[variable] = values;
  return values;
}

bool graph_change(Graph *graph, const Pick *pick, Values values, GError **error) {
  Group *group = pick->group;
  const uint32_t count = pick_count(pick);
  if (count == 0)
    return true;
  if (role_is_parameter(pick_variable(pick)->role) && !group->arrays[pick->variable] &&
      count == group->count && (values.stride == 0 || count == 1)) {
    changes_of(graph, group);
    ((double *)group->values)[pick->variable] = *values.items;
    return true;
  }
  double *array = graph_own_array(graph, group, pick->variable, error);
  for (uint32_t i = 0; array && i < count; i++)
    array[pick_element(pick, i)] = values.items[i * values.stride];
  return array != nullptr;
}

void graph_loosen(Graph *graph, Group *group, unsigned variable) {
  changes_of(graph, group)->is_loose[variable] = true;
}

bool graph_reweigh(Graph *graph, Projection *projection, Values weights, GError **error) {
  Group *target = (Group *)projection->target;
  const unsigned variable = mechanism_weight(target->mechanism);
  if (variable == NO_VARIABLE)
    return FAIL(error, ERROR_ARGUMENT, "the synapses of '%s' have no weight", projection->name);
  if (projection->rule) {
    Rule *rule = arena_copy(graph->arena, projection->rule, sizeof *rule);
    rule->weight = distribution_fixed(*weights.items);
    rule->weights = (RuleArray){};
    projection->rule = rule;
    return true;
  }
  projection->listed_rule = nullptr;
  /* A rule's list was drawn for this projection alone. */
  double *array = target->is_pooled ? (double *)projection->weights
                                    : graph_own_array(graph, target, variable, error);
  for (uint32_t i = 0; array && i < projection->count; i++)
    array[i] = weights.items[i * weights.stride];
  if (projection->weights)
    projection->weights = array;
  return array != nullptr;
}

static int compare_times(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* A stretch is used again for as long as the spikes fit. */
static bool make_room(Graph *graph, Changes *changes, size_t count, GError **error) {
  if (count <= changes->spike_room)
    return true;
  const size_t room = changes->spike_room ? 2 * count : count;
  if (room > INT32_MAX / sizeof(double) - graph->timetable->len)
    return FAIL(error, ERROR_UNSUPPORTED, "there are too many spike times");
  changes->first_spike = graph->timetable->len;
  changes->spike_room = (uint32_t)room;
  g_array_set_size(graph->timetable, changes->first_spike + changes->spike_room);
  return true;
}

bool graph_retime(Graph *graph, Group *group, unsigned first, const uint32_t *cells,
                  const double *times, size_t count, GError **error) {
  double *firsts = graph_own_array(graph, group, first, error);
  g_autofree uint32_t *ends = try_alloc(group->count, sizeof *ends, "spike times", error);
  if (!firsts || !ends || !make_room(graph, group->changes, count + group->count, error))
    return false;
  double *timetable = (double *)graph->timetable->data;
  for (uint32_t i = 0; i < group->changes->spike_room; i++)
    timetable[group->changes->first_spike + i] = INFINITY;
  for (size_t i = 0; i < count; i++)
    ends[cells[i]]++;
  for (uint32_t cell = 0, next = group->changes->first_spike; cell < group->count; cell++) {
    const uint32_t own = ends[cell];
    firsts[cell] = ends[cell] = next;
    next += own + 1;
  }
  for (size_t i = 0; i < count; i++)
    timetable[ends[cells[i]]++] = times[i];
  for (uint32_t cell = 0; cell < group->count; cell++)
    qsort(timetable + (size_t)firsts[cell], ends[cell] - (size_t)firsts[cell], sizeof *timetable,
          compare_times);
  return true;
}
