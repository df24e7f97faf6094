/* Describes a model by named facts, so that a checkpoint can tell how another differs from its own.
 */
#pragma once

#include "io/json/json.h"
#include "lib/graph/graph.h"

/* An object of texts, which lives in `arena`. A key is a place in the graph, a colon and a phrase.
 * Nothing in it depends on the duration or the device. */
json_t *facts_of(Arena *arena, const Graph *graph);

/* Of all those facts, and of how much is recorded. */
uint64_t facts_digest(const Graph *graph);

/* The first difference, in `arena`, among the facts that both have; or nullptr. */
const char *facts_difference(Arena *arena, json_t *stored, json_t *own);
