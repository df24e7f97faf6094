#include "neuroml/weights.h"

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
                   projection, learned_weight(projection->target) != NO_VARIABLE,
                   learned_weight(projection->target)};
  list_add(graph->arena, sets, arena_copy(graph->arena, &set, sizeof set));
}

static bool add_matrix(Graph *graph, Feed *feed, GError **error) {
  Recording *recording = &graph->recording;
  if (recording->weight_interval > 0)
    return FAIL_UNSUPPORTED(
        error, feed->at, "the weights of a matrix are recorded at the end alone, with no interval");
  if (list_find(&recording->matrices, feed) < 0)
    list_add(graph->arena, &recording->matrices, feed);
  return matrix_make_room(graph->arena, feed, error);
}

bool weights_record(Document *document, const char *pattern, GError **error) {
  size_t matches = 0;
  FOR_EACH (const Projection, projection, document->graph->projections)
    if (projection->name && g_pattern_match_simple(pattern, projection->name) && ++matches)
      add_set(document->graph, projection);
  FOR_EACH (Feed, feed, document->graph->feeds)
    if (feed->kind == FEED_MATRIX && feed->name && g_pattern_match_simple(pattern, feed->name) &&
        ++matches && !add_matrix(document->graph, feed, error))
      return false;
  return matches > 0 || FAIL(error, ERROR_ARGUMENT,
                             "cannot record weights: no matrix, and no projection that carries "
                             "spikes, matches '%s'",
                             pattern);
}
