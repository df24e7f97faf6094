/* Sets values in a graph that has been built. */
#pragma once

#include "lib/graph/graph.h"

/* One variable of some elements of a group. */
typedef struct {
  Group *group;
  unsigned variable;
  GArray *elements; /* uint32_t, all different; nullptr for all */
} Pick;

static inline uint32_t pick_count(const Pick *pick) {
  return pick->elements ? pick->elements->len : pick->group->count;
}

static inline uint32_t pick_element(const Pick *pick, uint32_t index) {
  return pick->elements ? g_array_index(pick->elements, uint32_t, index) : index;
}

static inline const Variable *pick_variable(const Pick *pick) {
  return mechanism_variable(pick->group->mechanism, pick->variable);
}

/* The same in another variant, or in the group that has taken over from a pooled one. */
Pick pick_in(const Graph *graph, const Pick *pick, uint32_t variant);

/* A value for each element, or with a `stride` of 0 one for all. */
typedef struct {
  const double *items;
  size_t stride;
} Values;

/* Sets a parameter, or the value that a state starts with. */
bool graph_change(Graph *graph, const Pick *pick, Values values, GError **error);

/* The group's own array for a parameter, or for the start of a state. */
double *graph_own_array(Graph *graph, Group *group, unsigned variable, GError **error);

/* Has a state stored even if the model never changes it. */
void graph_loosen(Graph *graph, Group *group, unsigned variable);

/* Sets the weight of each listed connection, or the one weight of a rule. */
bool graph_reweigh(Graph *graph, Projection *projection, Values weights, GError **error);

/* Gives the cells of a population of spike sources new runs of the timetable. `first` is their
 * parameter that says where a run begins. */
bool graph_retime(Graph *graph, Group *group, unsigned first, const uint32_t *cells,
                  const double *times, size_t count, GError **error);
