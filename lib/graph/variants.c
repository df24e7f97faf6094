#include "lib/graph/variants.h"

/* The length of a list before any copy was added. */
static unsigned own_count(const List *list, uint32_t variant) {
  return list->count / variant;
}

static void *add_copy(Graph *graph, List *list, unsigned index, size_t size) {
  void *copy = arena_copy(graph->arena, list->items[index], size);
  list_add(graph->arena, list, copy);
  return copy;
}

static bool copy_groups(Graph *graph, uint32_t variant, GError **error) {
  for (unsigned i = 0; i < graph->groups_each; i++) {
    const Group *original = graph->groups.items[i];
    Group *group = graph_add_group(graph, *original, error);
    if (!group)
      return false;
    group->arrays = original->arrays;
    group->variant = variant;
    group->changes = nullptr;
  }
  for (unsigned i = 0; i < graph->groups_each; i++) {
    Group *group = group_in(graph, graph->groups.items[i], variant);
    group->host = group_in(graph, group->host, variant);
    group->peer = group_in(graph, group->peer, variant);
  }
  return true;
}

static void copy_cables(Graph *graph, uint32_t variant) {
  for (unsigned i = 0, count = own_count(&graph->cables, variant); i < count; i++) {
    Cable *cable = add_copy(graph, &graph->cables, i, sizeof *cable);
    const List originals = cable->groups;
    cable->population = group_in(graph, cable->population, variant);
    cable->groups = (List){};
    FOR_EACH (const Group, original, originals) {
      list_add(graph->arena, &cable->groups, group_in(graph, original, variant));
      group_in(graph, original, variant)->cable = cable;
    }
  }
}

static void copy_projections(Graph *graph, uint32_t variant) {
  List *sets = &graph->recording.weight_sets;
  for (unsigned i = 0; i < graph->projections_each; i++) {
    Projection *projection = add_copy(graph, &graph->projections, i, sizeof *projection);
    projection->source = group_in(graph, projection->source, variant);
    projection->target = group_in(graph, projection->target, variant);
  }
  for (unsigned i = 0, count = own_count(sets, variant); i < count; i++) {
    WeightSet *set = add_copy(graph, sets, i, sizeof *set);
    set->name = arena_printf(graph->arena, "%s.variant%u", set->name, variant);
    set->projection = graph->projections.items[list_find(&graph->projections, set->projection) +
                                               variant * graph->projections_each];
  }
}

static void copy_recordings(Graph *graph, uint32_t variant) {
  Recording *recording = &graph->recording;
  for (unsigned i = 0, count = own_count(&recording->traces, variant); i < count; i++) {
    Trace *trace = add_copy(graph, &recording->traces, i, sizeof *trace);
    trace->group = group_in(graph, trace->group, variant);
  }
  for (unsigned i = 0, count = own_count(&recording->train_sets, variant); i < count; i++) {
    TrainSet *set = add_copy(graph, &recording->train_sets, i, sizeof *set);
    set->group = group_in(graph, set->group, variant);
    set->first_train = recording->train_count;
    recording->train_count += set->count;
  }
}

static bool draw_again(Graph *graph, uint32_t variant, uint64_t seed, GError **error) {
  if (seed == graph->seed)
    return true;
  if (graph->has_other_draws)
    return FAIL(error, ERROR_UNSUPPORTED,
                "the seed cannot be swept where locations, an Assign, or NeuroMLlite inputs or "
                "connections are drawn on the host");
  g_autoptr(GRand) random = graph_random(seed);
  FOR_EACH (const Draw, draw, graph->draws) {
    Group *group = group_in(graph, draw->group, variant);
    graph_unshare(graph, group);
    if (!(group->arrays[draw->variable] =
              graph_draw(graph, random, &draw->distribution, group->count, error)))
      return false;
  }
  return true;
}

bool graph_replicate(Graph *graph, uint32_t variants, const uint64_t *seeds, GError **error) {
  graph->groups_each = graph->groups.count;
  graph->projections_each = graph->projections.count;
  graph->elements_each = graph->element_count;
  graph->synapse_count *= variants;
  graph->recording.variants = variants;
  graph->recording.seeds = seeds;
  for (uint32_t variant = 1; variant < variants; variant++) {
    if (!copy_groups(graph, variant, error))
      return false;
    copy_cables(graph, variant);
    copy_projections(graph, variant);
    copy_recordings(graph, variant);
  }
  for (uint32_t variant = 0; variant < variants; variant++)
    if (!draw_again(graph, variant, seeds[variant], error))
      return false;
  return true;
}
