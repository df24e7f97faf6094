#include "neuroml/rules.h"

#include "neuroml/cable/detailed.h"
#include "neuroml/distance.h"
#include "neuroml/variation.h"

#include <math.h>

Population *population_named(Instance *instance, const char *attribute, GError **error) {
  const Node *node = instance->component->node;
  const char *path = node_require(node, attribute, error);
  Place place;
  if (!path || !place_search(instance->parent, path, node->at, &place, error))
    return nullptr;
  Population *population = place_population(&place);
  if (!population)
    error_set(error, ERROR_MODEL, node->at, "'%s' is not a population", path);
  return population;
}

/* Attaches a component to `count` elements of a population, `stride` apart from the one at `first`.
 */
static Attached *attach_to_each(Attacher *attacher, const Instance *instance,
                                const Component *component, Place first, uint32_t count,
                                uint32_t stride, GError **error) {
  uint32_t *cells = graph_array(attacher->document->graph, count, sizeof *cells, "cells", error);
  for (uint32_t i = 0; cells && i < count; i++)
    cells[i] = first.cell + i * stride;
  Attached *attached =
      cells ? attach(attacher, component, first, component_get(instance->component, "destination"),
                     cells, count, instance->component->node->at, error)
            : nullptr;
  return attached && attach_peer(attacher->document, attached, nullptr, error) ? attached : nullptr;
}

/* Projections onto a population share one pooled element on each cell for each synapse. */
static const Attached *pooled_synapses(Attacher *attacher, const Instance *instance,
                                       Population *population, GError **error) {
  const Component *synapse = instance_reference(attacher->document, instance, "synapse", error);
  const char *destination = component_get(instance->component, "destination");
  FOR_EACH (const Attached, attached, population->attached)
    if (attached->group->is_pooled && attached->prototype->root->component == synapse &&
        (!destination || g_str_equal(destination, attached->slot)))
      return attached;
  Attached *attached =
      synapse ? attach_to_each(attacher, instance, synapse, place_of_cell(population, 0),
                               population->group->count, 1, error)
              : nullptr;
  if (attached)
    attached->group->is_pooled = true;
  return attached;
}

static bool read_switch(const Component *component, const char *name, bool *value, GError **error) {
  const char *text = component_get(component, name);
  if (text && !has_word("true false", text))
    return FAIL_MODEL(error, component->node->at, "%s is '%s', not true or false", name, text);
  *value = text ? g_str_equal(text, "true") : *value;
  return true;
}

static bool check_amount(const Rule *rule, Position at, GError **error) {
  const double sources = rule->sources - rule->skips_self,
               targets = rule->targets - rule->skips_self;
  const double choices = rule->kind == RULE_IN_DEGREE    ? sources
                         : rule->kind == RULE_OUT_DEGREE ? targets
                                                         : rule->sources * targets;
  if (rule->kind == RULE_ONE_TO_ONE)
    return (rule->sources == rule->targets && !rule->skips_self) ||
           FAIL_MODEL(error, at,
                      "oneToOne needs populations of one size, and self-connections "
                      "within a population");
  if (rule->kind == RULE_PROBABILITY)
    return (rule->amount >= 0 && rule->amount <= 1) ||
           FAIL_MODEL(error, at, "the probability is %g, not from 0 to 1", rule->amount);
  const double most = rule->kind == RULE_TOTAL ? 0x1p53 : UINT32_MAX - 1;
  if (!(rule->amount >= 0 && rule->amount <= most) || rule->amount != floor(rule->amount))
    return FAIL_MODEL(error, at, "the number is %g, not a whole number from 0 to %.0f",
                      rule->amount, most);
  return rule->amount <= choices || (rule->repeats && choices > 0) ||
         FAIL_MODEL(error, at, "cannot draw %.0f connections from %.0f%s", rule->amount, choices,
                    rule->repeats ? "" : " without repeats");
}

bool rule_pattern_read(const Component *projection, bool is_recurrent, Rule *rule, GError **error) {
  static const struct {
    const char *type, *amount;
    RuleKind kind;
  } patterns[] = {{"fixedProbability", "probability", RULE_PROBABILITY},
                  {"allToAll", nullptr, RULE_PROBABILITY},
                  {"distanceProbability", nullptr, RULE_PROBABILITY},
                  {"fixedInDegree", "number", RULE_IN_DEGREE},
                  {"fixedOutDegree", "number", RULE_OUT_DEGREE},
                  {"fixedTotalNumber", "number", RULE_TOTAL},
                  {"oneToOne", nullptr, RULE_ONE_TO_ONE}};
  const Component *pattern = component_child(projection, "rule");
  for (size_t i = 0; pattern && i < G_N_ELEMENTS(patterns); i++) {
    if (!type_is(pattern->type, patterns[i].type))
      continue;
    bool allows_self = true;
    const char *stream = component_get(pattern, "stream");
    rule->kind = patterns[i].kind;
    rule->amount = patterns[i].amount ? component_value(pattern, patterns[i].amount) : 1;
    if (!read_switch(pattern, "selfConnections", &allows_self, error) ||
        !read_switch(pattern, "repeats", &rule->repeats, error) ||
        (stream && !count_parse(stream, "the stream", pattern->node->at, &rule->stream, error)))
      return false;
    rule->skips_self = is_recurrent && !allows_self && rule->sources > 0;
    return check_amount(rule, pattern->node->at, error);
  }
  return FAIL_MODEL(error, projection->node->at, "<%s> needs a rule, such as <fixedProbability>",
                    projection->node->tag);
}

/* From the attribute `name`, or from the child for that variable. An array is left to the caller.
 */
static bool read_distribution(Document *document, const Component *projection, const char *name,
                              Measure measure, Distribution *values, const Component **array,
                              GError **error) {
  const char *text = component_get(projection, name);
  const bool has_delay = type_member(projection->type, "Text", "delay");
  double value = values->centre;
  bool is_given = text != nullptr;
  if (text && !quantity_parse(document, text, measure, name, projection->node->at, &value, error))
    return false;
  *values = distribution_fixed(value);
  FOR_EACH (const ChildComponent, child, projection->children) {
    const Node *node = child->component->node;
    if (!type_is(child->component->type, "baseVariation"))
      continue;
    const char *variable = node_require(node, "variable", error);
    if (!variable || !has_word(has_delay ? "weight delay" : "weight", variable))
      return FAIL_UNSUPPORTED(error, node->at, "a projection can vary only 'weight'%s",
                              has_delay ? " and 'delay'" : "");
    if (!g_str_equal(variable, name))
      continue;
    if (is_given)
      return FAIL_MODEL(error, node->at, "the %s is given twice", name);
    is_given = true;
    if (type_is(child->component->type, "hdf5Array"))
      *array = child->component;
    else if (!distribution_read(document, child->component, measure, values, error))
      return false;
  }
  return true;
}

bool rule_weights_read(Document *document, const Component *projection, Distribution *weights,
                       const Component **array, GError **error) {
  return read_distribution(document, projection, "weight", MEASURE(DIMENSIONLESS), weights, array,
                           error);
}

static bool read_values(Document *document, const Component *projection, bool is_delay, Rule *rule,
                        GError **error) {
  const Measure measure = MEASURE(is_delay ? DIMENSION_TIME : DIMENSIONLESS);
  const Component *array = nullptr;
  return read_distribution(document, projection, is_delay ? "delay" : "weight", measure,
                           is_delay ? &rule->delay : &rule->weight, &array, error) &&
         (!array || rule_array_read(document, array, measure, rule,
                                    is_delay ? &rule->delays : &rule->weights, error));
}

static bool read_rule(Document *document, const Component *projection, const Group *synapses,
                      Rule *rule, GError **error) {
  const Position at = projection->node->at;
  const unsigned weight = mechanism_weight(synapses->mechanism);
  rule->weight.centre = weight == NO_VARIABLE ? 1 : synapses->values[weight];
  const double usual = rule->weight.centre;
  if (!read_values(document, projection, false, rule, error) ||
      !read_values(document, projection, true, rule, error))
    return false;
  if (weight == NO_VARIABLE &&
      (rule->weight.low != usual || rule->weight.high != usual || rule->weights.values))
    return FAIL_MODEL(error, at, "the synapse '%s' has no Property 'weight'", synapses->name);
  for (size_t i = 0; i < rule->delays.count; i++)
    if (rule->delays.values[i] < 0)
      return FAIL_MODEL(error, at, "delay %zu of the array is negative", i);
  return least_drawn(&rule->delay) >= 0 ||
         FAIL_MODEL(error, at, "the delay can be negative; a distribution needs the bound 'low'");
}

/* What the projections of one <ruleProjection> have in common. */
typedef struct {
  Attacher *attacher;
  Instance *instance;
  Population *pre, *post;
  Rule *rule; /* once the first has read it */
} Ruling;

static bool read_once(Ruling *ruling, const Group *synapses, GError **error) {
  Document *document = ruling->attacher->document;
  const Component *projection = ruling->instance->component;
  const Component *pattern = component_child(projection, "rule");
  if (ruling->rule)
    return true;
  Rule *rule = ruling->rule = ARENA_NEW(document->arena, Rule, 1);
  *rule = (Rule){.stream = document->graph->projections.count,
                 .sources = ruling->pre->group->count,
                 .targets = ruling->post->group->count};
  return rule_pattern_read(projection, ruling->pre == ruling->post, rule, error) &&
         read_rule(document, projection, synapses, rule, error) &&
         (!type_is(pattern->type, "distanceProbability") ||
          distance_rule_read(document, pattern, ruling->pre, ruling->post, rule, error));
}

/* `target` is the postsynaptic population, or one of its membranes with its `sites`. */
static bool add_projection(Ruling *ruling, Population *target, const Sites *sites, GError **error) {
  Graph *graph = ruling->attacher->document->graph;
  const Position at = ruling->instance->component->node->at;
  const Instance *source = ruling->pre->prototype->root;
  const Attached *synapses = pooled_synapses(ruling->attacher, ruling->instance, target, error);
  const Node *in =
      synapses ? type_require_port(synapses->prototype->root->type, nullptr, "in", at, error)
               : nullptr;
  const Node *out = in ? type_require_port(source->type, nullptr, "out", at, error) : nullptr;
  if (!out || !read_once(ruling, synapses->group, error))
    return false;
  Rule *rule = arena_copy(graph->arena, ruling->rule, sizeof *rule);
  rule->sites = sites;
  rule->count = rule_count(rule, 0, rule->sources);
  const Projection projection = {at,
                                 ruling->pre->group,
                                 synapses->group,
                                 prototype_port(source, out),
                                 prototype_port(synapses->prototype->root, in),
                                 .rule = rule,
                                 .name = ruling->instance->component->id};
  if (rule->count.most > 0)
    list_add(graph->arena, &graph->projections,
             arena_copy(graph->arena, &projection, sizeof projection));
  graph->synapse_count += (uint64_t)llrint(rule->count.mean);
  return true;
}

static bool connect_to_membranes(Ruling *ruling, const char *group, Position at, GError **error) {
  Arena *arena = ruling->attacher->document->arena;
  const Detailed *detailed = ruling->post->detailed;
  g_autofree bool *chosen = g_new0(bool, detailed->cable->compartment_count);
  chosen[detailed->anatomy->soma] = true;
  if (group && !anatomy_choose(detailed->anatomy, group, at, chosen, error))
    return false;
  FOR_EACH (Population, membrane, detailed->membranes) {
    const Sites *sites = detailed_sites(arena, detailed, chosen, membrane_index);
    if (sites && !add_projection(ruling, membrane, sites, error))
      return false;
  }
  return ruling->rule || FAIL_MODEL(error, at, "the segment group '%s' has no compartment", group);
}

static bool connect_by_rule(Attacher *attacher, Instance *instance, GError **error) {
  const Position at = instance->component->node->at;
  const char *group = component_get(instance->component, "segmentGroup");
  Ruling ruling = {attacher, instance,
                   .pre = population_named(instance, "presynapticPopulation", error)};
  if (!ruling.pre || !(ruling.post = population_named(instance, "postsynapticPopulation", error)))
    return false;
  if (ruling.post->detailed)
    return connect_to_membranes(&ruling, group, at, error);
  if (group)
    graph_notice(attacher->document->graph, at,
                 "the cells of '%s' have one compartment, which stands for the segment group '%s'",
                 ruling.post->group->name, group);
  return add_projection(&ruling, ruling.post, nullptr, error);
}

Attached *rules_drive(Attacher *attacher, const Instance *instance, Population *population,
                      const Component *input, GError **error) {
  const Place soma = place_in_cell(population, 0);
  return attach_to_each(attacher, instance, input, soma, population->group->count,
                        MAX(soma.population->group->per_cell, 1), error);
}

static bool drive_population(Attacher *attacher, Instance *instance, GError **error) {
  Population *population = population_named(instance, "population", error);
  const Component *input =
      population ? instance_reference(attacher->document, instance, "component", error) : nullptr;
  return input && rules_drive(attacher, instance, population, input, error);
}

bool rules_connect(Attacher *attacher, Instance *instance, GError **error) {
  if (type_is(instance->type, "ruleProjection"))
    return connect_by_rule(attacher, instance, error);
  return !type_is(instance->type, "populationInput") || drive_population(attacher, instance, error);
}
