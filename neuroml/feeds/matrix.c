/* Reads a <matrixProjection>. */
#include "neuroml/feeds/reader.h"
#include "neuroml/formula.h"
#include "neuroml/rules.h"
#include "neuroml/variation.h"

enum { PLAIN_WEIGHT, PLAIN_UNIT, PLAIN_SOURCE, PLAIN_PRODUCT, PLAIN_VARIABLES };

static const Mechanism *plain_mechanism(Graph *graph) {
  static const Role roles[] = {ROLE_WEIGHT, ROLE_PARAMETER, ROLE_PEER, ROLE_DERIVED};
  Mechanism draft = {};
  for (int i = 0; i < PLAIN_VARIABLES; i++)
    list_add(graph->arena, &draft.variables,
             arena_copy(graph->arena, &(Variable){.role = roles[i]}, sizeof(Variable)));
  const Expr *product = expr_leaf(graph->pool, OP_VARIABLE, PLAIN_WEIGHT);
  for (unsigned i = PLAIN_UNIT; i <= PLAIN_SOURCE; i++)
    product =
        expr_binary(graph->pool, OP_MULTIPLY, product, expr_leaf(graph->pool, OP_VARIABLE, i));
  statement_add(graph->arena, &draft.step,
                (Statement){STATEMENT_ASSIGN, .target = PLAIN_PRODUCT, .value = product});
  return graph_add_mechanism(graph, &draft);
}

/* Without a component, a synapse is its weight times a variable of its source. */
static bool read_plain_synapse(const FeedReader *reader, Group *synapse, GError **error) {
  Graph *graph = reader->document->graph;
  unsigned *links = ARENA_NEW(graph->arena, unsigned, PLAIN_VARIABLES);
  double *values = ARENA_NEW(graph->arena, double, PLAIN_VARIABLES);
  *synapse = (Group){.mechanism = plain_mechanism(graph), .values = values, .links = links};
  values[PLAIN_WEIGHT] = 1;
  reader->feed->from = PLAIN_PRODUCT;
  return feed_read_variable(reader->component, "from", reader->source->prototype,
                            &links[PLAIN_SOURCE], error) &&
         feed_read_unit(reader, dimension_in(reader->feed->source, links[PLAIN_SOURCE]),
                        &values[PLAIN_UNIT], error);
}

static bool link_synapse(const FeedReader *reader, const Prototype *prototype, Group *synapse,
                         GError **error) {
  unsigned *links = ARENA_NEW(reader->document->arena, unsigned, prototype->sources.count);
  *synapse = (Group){.mechanism = prototype->mechanism,
                     .labels = prototype->labels,
                     .values = prototype->values,
                     .links = links};
  FOR_EACH (const VariableSource, source, prototype->sources) {
    links[source_index] = source->link;
    if (mechanism_variable(prototype->mechanism, source_index)->role == ROLE_PEER &&
        !place_variable(reader->document, &(Place){.instance = reader->source->prototype->root},
                        source->path, reader->at, &links[source_index], error))
      return false;
  }
  bool has_events = prototype->jumps.count > 0;
  FOR_EACH (const List, handler, prototype->mechanism->handlers)
    has_events |= handler->count > 0;
  return !has_events ||
         FAIL_UNSUPPORTED(error, reader->at,
                          "the synapse of a matrix cannot take events, or set its cell's state");
}

static const Prototype *read_synapse(const FeedReader *reader, Group *synapse, GError **error) {
  const Prototype *host = reader->target->prototype;
  const Component *component =
      instance_reference(reader->document, reader->instance, "synapse", error);
  const Setting setting = {host->root->parent, host, .site = host->root};
  const Prototype *prototype =
      component ? prototype_new(reader->document, component, setting, error) : nullptr;
  Feed *feed = reader->feed;
  if (!prototype || !link_synapse(reader, prototype, synapse, error) ||
      !feed_read_variable(reader->component, "from", prototype, &feed->from, error))
    return nullptr;
  if (component_get(reader->component, "unit") ||
      !dimension_equal(dimension_in(synapse, feed->from), dimension_in(feed->target, feed->to))) {
    error_set(error, ERROR_MODEL, reader->at,
              "with a synapse, 'from' and 'to' need one dimension, and there is no 'unit'");
    return nullptr;
  }
  return prototype;
}

static bool read_weights(const FeedReader *reader, const Group *synapse, GError **error) {
  Feed *feed = reader->feed;
  Rule *rule = &feed->rule;
  const unsigned weight = mechanism_weight(synapse->mechanism);
  const double usual = rule->weight.centre = weight == NO_VARIABLE ? 1 : synapse->values[weight];
  const Rule cells = {.sources = feed->source->count, .targets = feed->target->count};
  const Component *array = nullptr;
  if (!rule_weights_read(reader->document, reader->component, &rule->weight, &array, error) ||
      (array && !rule_array_read(reader->document, array, MEASURE(DIMENSIONLESS), &cells,
                                 &rule->weights, error)))
    return false;
  if (array && !rule->weights.is_matrix)
    return FAIL_MODEL(error, array->node->at, "the dataset must be a matrix of sources by targets");
  return weight != NO_VARIABLE ||
         (!array && rule->weight.low == usual && rule->weight.high == usual) ||
         FAIL_MODEL(error, reader->at, "the synapse has no Property 'weight'");
}

static bool read_block(const FeedReader *reader, const char *attribute, const Group *population,
                       uint32_t *size, uint32_t *count, GError **error) {
  *size = 1;
  if (!feed_read_count(reader->component, attribute, size, error))
    return false;
  *count = population->count / *size;
  return population->count % *size == 0 ||
         FAIL_MODEL(error, reader->at, "the %u cells of '%s' do not make blocks of %u",
                    population->count, population->name, *size);
}

static bool read_blocks(const FeedReader *reader, GError **error) {
  Feed *feed = reader->feed;
  Matrix *matrix = &feed->matrix;
  Rule *rule = &feed->rule;
  if (!read_block(reader, "sourceBlock", feed->source, &matrix->source_block, &rule->sources,
                  error) ||
      !read_block(reader, "targetBlock", feed->target, &matrix->target_block, &rule->targets,
                  error) ||
      !rule_pattern_read(reader->component, feed->source == feed->target, rule, error))
    return false;
  if (rule->skips_self && rule->sources != rule->targets)
    return FAIL_MODEL(error, reader->at, "without self-connections, both blocks need one size");
  return (rule->kind != RULE_OUT_DEGREE && rule->kind != RULE_TOTAL && !rule->repeats &&
          !type_is(component_child(reader->component, "rule")->type, "distanceProbability")) ||
         FAIL_UNSUPPORTED(error, reader->at,
                          "a matrix takes allToAll, oneToOne, fixedProbability, or fixedInDegree "
                          "without repeats");
}

static bool read_divisors(const FeedReader *reader, const Node *node, Rewiring *rewiring,
                          GError **error) {
  Document *document = reader->document;
  const uint32_t count = reader->feed->rule.targets + 1;
  const Expr *formula = node_get(node, "divisor")
                            ? formula_of(document, node, "divisor", false, error)
                            : expr_literal(document->formulas, 1);
  double *divisors = graph_array(document->graph, count, sizeof *divisors, "rewiring", error);
  rewiring->divisors = divisors;
  for (uint32_t i = 0; formula && divisors && i < count; i++)
    if (!formula_at(document, formula, "fanOut", i, node->at, &divisors[i], error) ||
        (!(divisors[i] > 0) &&
         !FAIL_MODEL(error, node->at, "the divisor is not above 0 where fanOut is %u", i)))
      return false;
  return formula && divisors;
}

static bool read_rewiring(const FeedReader *reader, const Prototype *synapse, GError **error) {
  const Component *element = component_child(reader->component, "rewiring");
  if (!element)
    return true;
  if (!synapse)
    return FAIL_MODEL(error, element->node->at, "rewiring needs a 'synapse' that has the score");
  Rewiring *rewiring = ARENA_NEW(reader->document->graph->arena, Rewiring, 1);
  *rewiring = (Rewiring){.swaps = 1, .ratio = 1};
  reader->feed->matrix.rewiring = rewiring;
  return node_require(element->node, "period", error) && feed_read_span(reader, element, error) &&
         feed_read_variable(element, "score", synapse, &rewiring->score, error) &&
         feed_read_count(element, "swaps", &rewiring->swaps, error) &&
         feed_read_value(reader, element, "ratio", DIMENSIONLESS, &rewiring->ratio, error) &&
         read_divisors(reader, element->node, rewiring, error);
}

bool matrix_read(FeedReader *reader, GError **error) {
  Graph *graph = reader->document->graph;
  Feed *feed = reader->feed;
  Group *synapse = ARENA_NEW(graph->arena, Group, 1);
  const Prototype *prototype = nullptr;
  feed->matrix.synapse = synapse;
  if (!feed_read_source(reader, error) || !read_blocks(reader, error) ||
      !(component_get(reader->component, "synapse")
            ? (prototype = read_synapse(reader, synapse, error)) != nullptr
            : read_plain_synapse(reader, synapse, error)))
    return false;
  return read_weights(reader, synapse, error) && read_rewiring(reader, prototype, error) &&
         (matrix_is_dense(feed) || matrix_draw(graph->arena, feed, graph->seed, error));
}
