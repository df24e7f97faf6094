/* Builds a model from arrays and pieces of LEMS. */
#include "bindings/c/internal.h"
#include "neuroml/draft.h"

#include <math.h>

struct clsnn_builder {
  clsnn_simulation *simulation;
  Document *document;
  Node *network;
  unsigned texts;
};

clsnn_status clsnn_builder_new(clsnn_builder **result, const clsnn_options *options,
                               clsnn_error **error) {
  GError *failure = nullptr;
  clsnn_simulation *simulation = simulation_new("<builder>", options, &failure);
  Node *network = simulation ? draft_network(simulation->document, nullptr, &failure) : nullptr;
  *result = nullptr;
  if (network)
    *result =
        arena_copy(simulation->graph->arena,
                   &(clsnn_builder){simulation, simulation->document, network, 0}, sizeof **result);
  else
    clsnn_free(simulation);
  return report(failure, error);
}

void clsnn_builder_free(clsnn_builder *builder) {
  if (builder)
    clsnn_free(builder->simulation);
}

clsnn_status clsnn_builder_finish(clsnn_builder *builder, clsnn_simulation **simulation,
                                  clsnn_error **error) {
  gint64 since = g_get_monotonic_time();
  GError *failure = nullptr;
  *simulation = builder->simulation;
  simulation_finish(*simulation, &failure);
  return simulation_hand_over(simulation, since, failure, error);
}

static bool add_text(clsnn_builder *builder, Node *parent, const char *text, GError **error) {
  g_autofree char *name = g_strdup_printf("<text %u>", ++builder->texts);
  return draft_text(builder->document, parent, name, text, error);
}

clsnn_status clsnn_add_lems(clsnn_builder *builder, const char *text, clsnn_error **error) {
  GError *failure = nullptr;
  add_text(builder, nullptr, text, &failure);
  return report(failure, error);
}

clsnn_status clsnn_add_population(clsnn_builder *builder, const char *id, const char *component,
                                  size_t size, clsnn_error **error) {
  GError *failure = nullptr;
  draft_population(builder->document, builder->network, id, component, nullptr, size, &failure);
  return report(failure, error);
}

clsnn_status clsnn_add_connections(clsnn_builder *builder, const char *id, const char *pre,
                                   const char *post, const char *synapse, const uint32_t *sources,
                                   const uint32_t *targets, const double *weights,
                                   const double *delays, size_t count, clsnn_error **error) {
  GError *failure = nullptr;
  const Listing listing = {id, pre, post, synapse, count, sources, targets, weights, delays};
  draft_listing(builder->document, builder->network, &listing, &failure);
  return report(failure, error);
}

clsnn_status clsnn_add_rule(clsnn_builder *builder, const char *id, const char *pre,
                            const char *post, const char *synapse, const char *rule, double weight,
                            double delay, clsnn_error **error) {
  GError *failure = nullptr;
  Node *node = draft_rule(builder->document, builder->network,
                          &(Listing){.id = id, pre, post, synapse}, weight, delay, &failure);
  if (node)
    add_text(builder, node, rule, &failure);
  return report(failure, error);
}

clsnn_status clsnn_add_inputs(clsnn_builder *builder, const char *id, const char *population,
                              const char *component, const uint32_t *cells, size_t count,
                              clsnn_error **error) {
  GError *failure = nullptr;
  const Listing listing = {id, nullptr, population, component, count, .targets = cells};
  draft_listing(builder->document, builder->network, &listing, &failure);
  return report(failure, error);
}

clsnn_status clsnn_add_probe(clsnn_builder *builder, const char *path, clsnn_error **error) {
  return clsnn_options_set(&builder->simulation->options, "record", path, error);
}
