#include "neuroml/weights.h"

/* A synapse is plastic if it has the dimensionless state `w`. */
static void find_weight(WeightSet *set) {
  const Group *group = set->projection->target;
  FOR_EACH (const Variable, variable, group->mechanism->variables) {
    if (group->host && variable->role == ROLE_STATE &&
        dimension_equal(variable->dimension, DIMENSIONLESS) &&
        g_str_equal(group->labels[variable_index], "w")) {
      set->is_plastic = true;
      set->variable = variable_index;
    }
  }
}

static void add_set(Graph *graph, const Projection *projection) {
  List *sets = &graph->recording.weight_sets;
  unsigned namesakes = 0;
  FOR_EACH (const WeightSet, other, *sets) {
    if (other->projection == projection)
      return;
    namesakes += g_str_equal(other->projection->name, projection->name);
  }
  WeightSet set = {namesakes ? arena_printf(graph->arena, "%s.%u", projection->name, namesakes + 1)
                             : projection->name,
                   .projection = projection};
  find_weight(&set);
  list_add(graph->arena, sets, arena_copy(graph->arena, &set, sizeof set));
}

bool weights_record(Document *document, const char *pattern, GError **error) {
  size_t matches = 0;
  FOR_EACH (const Projection, projection, document->graph->projections)
    if (projection->name && g_pattern_match_simple(pattern, projection->name) && ++matches)
      add_set(document->graph, projection);
  return matches > 0 ||
         FAIL(error, ERROR_ARGUMENT,
              "cannot record weights: no projection that carries spikes matches '%s'", pattern);
}
