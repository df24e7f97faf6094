/* Copies a whole model, so that variants of it run side by side. */
#pragma once

#include "lib/graph/graph.h"

/* `seeds` has one for each variant, and must live as long as the graph. */
bool graph_replicate(Graph *graph, uint32_t variants, const uint64_t *seeds, GError **error);

/* The copy that a variant has of one of the first variant's groups. */
static inline Group *group_in(const Graph *graph, const Group *group, uint32_t variant) {
  return group ? graph->groups.items[group->id + variant * graph->groups_each] : nullptr;
}
