#include "neuroml/rules.h"

#include "neuroml/distance.h"
#include "neuroml/variation.h"

#include <math.h>

static Population *population_named(Instance *instance, const char *attribute, GError **error) {
  const Node *node = instance->component->node;
  const char *path = node_require(node, attribute, error);
  Place place;
  if (!path || !place_search(instance->parent, path, node->at, &place, error))
    return NULL;
  Population *population = place.population ? place.population : place.instance->population;
  if (!population)
    error_set(error, ERROR_MODEL, node->at, "'%s' is not a population", path);
  return population;
}

static Attached *attach_to_all(Attacher *attacher, const Instance *instance,
                               const Component *component, Population *population, GError **error) {
  const uint32_t count = population->group->count;
  if (!population->all_cells) {
    population->all_cells =
        graph_array(attacher->document->graph, count, sizeof(uint32_t), "cells", error);
    for (uint32_t i = 0; population->all_cells && i < count; i++)
      population->all_cells[i] = i;
  }
  Attached *attached =
      population->all_cells
          ? attach(attacher, component, place_of_cell(population, 0),
                   component_get(instance->component, "destination"), population->all_cells, count,
                   instance->component->node->at, error)
          : NULL;
  return attached && attach_peer(attacher->document, attached, NULL, error) ? attached : NULL;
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
      synapse ? attach_to_all(attacher, instance, synapse, population, error) : NULL;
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

static bool read_pattern(const Component *projection, bool is_recurrent, Rule *rule,
                         GError **error) {
  static const struct {
    const char *type, *amount;
    RuleKind kind;
  } patterns[] = {{"fixedProbability", "probability", RULE_PROBABILITY},
                  {"allToAll", NULL, RULE_PROBABILITY},
                  {"distanceProbability", NULL, RULE_PROBABILITY},
                  {"fixedInDegree", "number", RULE_IN_DEGREE},
                  {"fixedOutDegree", "number", RULE_OUT_DEGREE},
                  {"fixedTotalNumber", "number", RULE_TOTAL},
                  {"oneToOne", NULL, RULE_ONE_TO_ONE}};
  const Component *pattern = component_child(projection, "rule");
  for (size_t i = 0; pattern && i < G_N_ELEMENTS(patterns); i++) {
    if (!type_is(pattern->type, patterns[i].type))
      continue;
    bool allows_self = true;
    rule->kind = patterns[i].kind;
    rule->amount = patterns[i].amount
                       ? pattern->values[type_quantity(pattern->type, patterns[i].amount)->index]
                       : 1;
    if (!read_switch(pattern, "selfConnections", &allows_self, error) ||
        !read_switch(pattern, "repeats", &rule->repeats, error))
      return false;
    rule->skips_self = is_recurrent && !allows_self && rule->sources > 0;
    return check_amount(rule, pattern->node->at, error);
  }
  return FAIL_MODEL(error, projection->node->at, "<%s> needs a rule, such as <fixedProbability>",
                    projection->node->tag);
}

/* From the attribute "weight" or "delay", or from the distribution or array for that variable. */
static bool read_values(Document *document, const Component *projection, bool is_delay, Rule *rule,
                        GError **error) {
  const char *name = is_delay ? "delay" : "weight";
  const Measure measure = MEASURE(is_delay ? DIMENSION_TIME : DIMENSIONLESS);
  Distribution *values = is_delay ? &rule->delay : &rule->weight;
  const char *text = component_get(projection, name);
  double value = values->centre;
  bool is_given = text != NULL;
  if (text && !quantity_parse(document, text, measure, name, projection->node->at, &value, error))
    return false;
  *values = distribution_fixed(value);
  FOR_EACH (const ChildComponent, child, projection->children) {
    const Node *node = child->component->node;
    if (!type_is(child->component->type, "baseVariation"))
      continue;
    const char *variable = node_require(node, "variable", error);
    if (!variable || !has_word("weight delay", variable))
      return FAIL_UNSUPPORTED(error, node->at, "a projection can vary only 'weight' and 'delay'");
    if (!g_str_equal(variable, name))
      continue;
    if (is_given)
      return FAIL_MODEL(error, node->at, "the %s is given twice", name);
    if (!(is_given = type_is(child->component->type, "hdf5Array")
                         ? rule_array_read(document, child->component, measure, rule,
                                           is_delay ? &rule->delays : &rule->weights, error)
                         : distribution_read(document, child->component, measure, values, error)))
      return false;
  }
  return true;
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

static const Rule *rule_of(Document *document, const Component *projection, Population *pre,
                           Population *post, const Group *synapses, GError **error) {
  Rule *rule = ARENA_NEW(document->arena, Rule, 1);
  *rule = (Rule){.sources = pre->group->count, .targets = post->group->count};
  const Component *pattern = component_child(projection, "rule");
  if (!read_pattern(projection, pre == post, rule, error) ||
      !read_rule(document, projection, synapses, rule, error) ||
      (type_is(pattern->type, "distanceProbability") &&
       !distance_rule_read(document, pattern, pre, post, rule, error)))
    return NULL;
  rule->count = rule_count(rule, 0, rule->sources);
  return rule;
}

static bool connect_by_rule(Attacher *attacher, Instance *instance, GError **error) {
  Graph *graph = attacher->document->graph;
  const Position at = instance->component->node->at;
  Population *pre = population_named(instance, "presynapticPopulation", error);
  Population *post = pre ? population_named(instance, "postsynapticPopulation", error) : NULL;
  const Attached *synapses = post ? pooled_synapses(attacher, instance, post, error) : NULL;
  const Node *in =
      synapses ? type_require_port(synapses->prototype->root->type, NULL, "in", at, error) : NULL;
  const Node *out =
      in ? type_require_port(pre->prototype->root->type, NULL, "out", at, error) : NULL;
  if (!out)
    return false;
  const Rule *rule =
      rule_of(attacher->document, instance->component, pre, post, synapses->group, error);
  if (!rule)
    return false;
  const Projection projection = {at,
                                 pre->group,
                                 synapses->group,
                                 prototype_port(pre->prototype->root, out),
                                 prototype_port(synapses->prototype->root, in),
                                 .rule = rule,
                                 .name = instance->component->id};
  if (rule->count.most > 0)
    list_add(graph->arena, &graph->projections,
             arena_copy(graph->arena, &projection, sizeof projection));
  graph->synapse_count += (uint64_t)llrint(rule->count.mean);
  return true;
}

static bool drive_population(Attacher *attacher, Instance *instance, GError **error) {
  Population *population = population_named(instance, "population", error);
  const Component *input =
      population ? instance_reference(attacher->document, instance, "component", error) : NULL;
  return input && attach_to_all(attacher, instance, input, population, error);
}

bool rules_connect(Attacher *attacher, Instance *instance, GError **error) {
  if (type_is(instance->type, "ruleProjection"))
    return connect_by_rule(attacher, instance, error);
  return !type_is(instance->type, "populationInput") || drive_population(attacher, instance, error);
}
