#include "neuroml/variables.h"

#include "lib/base/suggest.h"
#include "neuroml/biophysics.h"
#include "neuroml/formula.h"
#include "neuroml/select.h"
#include "neuroml/type_check.h"

#include <math.h>

/* NEURON's and EDEN's choice where a model gives none: 6.3 degrees Celsius. */
static const double default_temperature = 279.45;

static ExprPool *pool_of(const Prototype *prototype) {
  return prototype->document->graph->pool;
}

const Expr *variable_add(Prototype *prototype, Role role, Dimension dimension,
                         VariableSource source) {
  Arena *arena = prototype->document->arena;
  const Variable variable = {role, dimension, false};
  list_add(arena, &prototype->sources, arena_copy(arena, &source, sizeof source));
  unsigned index =
      list_add(arena, &prototype->draft.variables, arena_copy(arena, &variable, sizeof variable));
  return expr_leaf(pool_of(prototype), OP_VARIABLE, index);
}

static Role role_of(const Prototype *prototype, const Instance *part, const Quantity *quantity) {
  if (quantity->kind == QUANTITY_PROPERTY && part == prototype->root && prototype->host &&
      g_str_equal(quantity->name, "weight"))
    return ROLE_WEIGHT;
  if (quantity->kind <= QUANTITY_PROPERTY)
    return ROLE_PARAMETER;
  return quantity->kind == QUANTITY_STATE ? ROLE_STATE : ROLE_DERIVED;
}

static void declare_part(Prototype *prototype, Instance *part) {
  Document *document = prototype->document;
  type_check(document, part->type, &prototype->error);
  list_add(document->arena, &prototype->parts, part);
  part->quantities = ARENA_NEW(document->arena, const Expr *, part->type->quantities.count);
  FOR_EACH (const Quantity, quantity, part->type->quantities) {
    const VariableSource source = {part, quantity, .value = part->values[quantity->index]};
    if (quantity->kind == QUANTITY_CONSTANT)
      part->quantities[quantity->index] = expr_literal(pool_of(prototype), source.value);
    else if (quantity->kind != QUANTITY_REQUIREMENT)
      part->quantities[quantity->index] = variable_add(
          prototype, role_of(prototype, part, quantity), quantity->measure.dimension, source);
  }
  if (part->type->regimes.count > 0)
    part->regime =
        variable_add(prototype, ROLE_STATE, DIMENSIONLESS, (VariableSource){.owner = part});
  FOR_EACH (Instance, child, part->children)
    if (!prototype->error)
      declare_part(prototype, child);
}

/* The nearest of `part` and its ancestors, on one side of the cell's boundary, that has `name`. */
static const Quantity *find_provider(Instance **part, const char *name, bool outer, bool relayed) {
  for (; *part; *part = (*part)->parent) {
    const Quantity *quantity = type_exposed((*part)->type, name);
    if ((*part)->is_outer == outer && quantity &&
        (relayed || quantity->kind != QUANTITY_REQUIREMENT))
      return quantity;
  }
  return nullptr;
}

/* In jLEMS a part copies what it requires after its children have advanced, so each part that
 * passes a value on delays it by a step. */
static const Expr *relay(Prototype *prototype, Instance *provider, const Quantity *requirement) {
  const Expr *value = provider->quantities[requirement->index];
  FOR_EACH (const Expr, copy, provider->relays)
    if (prototype_source(prototype, copy->index)->quantity == requirement)
      return copy;
  if (!value || value->op != OP_VARIABLE ||
      role_is_parameter(mechanism_variable(&prototype->draft, value->index)->role))
    return value;
  const Expr *copy = variable_add(prototype, ROLE_DERIVED, requirement->measure.dimension,
                                  (VariableSource){provider, requirement, .definition = value});
  list_add(prototype->document->arena, &provider->relays, copy);
  return copy;
}

static const Expr *read_from_host(Prototype *prototype, const Expr *value, const Quantity *wanted) {
  if (value->op != OP_VARIABLE)
    return value;
  FOR_EACH (const VariableSource, source, prototype->sources)
    if (mechanism_variable(&prototype->draft, source_index)->role == ROLE_HOST &&
        source->link == value->index)
      return expr_leaf(pool_of(prototype), OP_VARIABLE, source_index);
  return variable_add(prototype, ROLE_HOST, wanted->measure.dimension,
                      (VariableSource){prototype->root, wanted, .link = value->index});
}

static bool is_simultaneous(const Instance *part) {
  return part && (type_is_simultaneous(part->type) || is_simultaneous(part->parent));
}

/* nullptr if nothing meets the requirement. */
static const Expr *meet_requirement(Prototype *prototype, Instance *part, const Quantity *wanted) {
  Instance *provider = part->parent;
  const bool as_jlems = prototype->lags_as_jlems && !is_simultaneous(part);
  const Quantity *given = find_provider(&provider, wanted->name, false, as_jlems);
  if (given && given->kind == QUANTITY_REQUIREMENT)
    return relay(prototype, provider, given);
  bool on_host = false;
  if (!given) {
    provider = prototype->site;
    on_host = (given = find_provider(&provider, wanted->name, false, false)) != nullptr;
  }
  if (!given) {
    provider = part->parent;
    given = find_provider(&provider, wanted->name, true, false);
  }
  if (!given)
    return nullptr;
  if (!given->measure.any && !wanted->measure.any &&
      !dimension_equal(given->measure.dimension, wanted->measure.dimension))
    error_set(&prototype->error, ERROR_MODEL, wanted->node->at,
              "'%s' is required as %s, but the type '%s' has it as %s", wanted->name,
              dimension_name(prototype->document, wanted->measure.dimension), provider->type->name,
              dimension_name(prototype->document, given->measure.dimension));
  if (!provider->quantities)
    declare_part(prototype, provider);
  const Expr *value = provider->quantities[given->index];
  return on_host ? read_from_host(prototype, value, wanted) : value;
}

static const Expr *unmet_requirement(Prototype *prototype, Instance *part, const Quantity *wanted) {
  const Node *node = part->component->node;
  if (g_str_equal(wanted->name, "dt") && dimension_equal(wanted->measure.dimension, DIMENSION_TIME))
    return variable_add(
        prototype, ROLE_PARAMETER, DIMENSION_TIME,
        (VariableSource){part, wanted, .value = prototype->document->graph->recording.dt});
  if (!g_str_equal(wanted->name, "temperature")) {
    error_set(&prototype->error, ERROR_MODEL, node->at,
              "<%s> requires '%s', which nothing around it has", node->tag, wanted->name);
    return expr_literal(pool_of(prototype), 0);
  }
  graph_notice(prototype->document->graph, node->at,
               "the network gives no temperature, so it is 6.3 degC");
  if (!prototype->default_temperature)
    prototype->default_temperature =
        variable_add(prototype, ROLE_PARAMETER, wanted->measure.dimension,
                     (VariableSource){prototype->root, wanted, .value = default_temperature});
  return prototype->default_temperature;
}

static const Expr *value_of(Prototype *prototype, Instance *part, const Quantity *quantity) {
  if (!part->quantities)
    declare_part(prototype, part);
  const Expr **value = &part->quantities[quantity->index];
  if (!*value && !(*value = meet_requirement(prototype, part, quantity)))
    *value = unmet_requirement(prototype, part, quantity);
  if (quantity->kind == QUANTITY_REQUIREMENT &&
      (biophysics_is_pool(prototype, part) || biophysics_is_explicit(prototype)))
    return expr_unary(pool_of(prototype), OP_HOLD, *value);
  return *value;
}

const Expr *variable_exposed(Prototype *prototype, Instance *instance, const char *name,
                             Position at) {
  const Quantity *quantity = type_exposed(instance->type, name);
  if (quantity)
    return value_of(prototype, instance, quantity);
  Suggestion near = {.wanted = name};
  suggest_keys(&near, instance->type->quantities_by_name);
  error_set(&prototype->error, ERROR_MODEL, at, "the type '%s' has no variable '%s'%s",
            instance->type->name, name, near.hint);
  return expr_literal(pool_of(prototype), 0);
}

static const Expr *translate_name(Prototype *prototype, Instance *part, const char *name) {
  const Quantity *quantity = type_quantity(part->type, name);
  Measure measure;
  double value = 0;
  if (quantity)
    return value_of(prototype, part, quantity);
  if (global_constant(prototype->document, name, &measure, &value, nullptr))
    return expr_literal(pool_of(prototype), value);
  return expr_leaf(pool_of(prototype), OP_TIME, 0); /* type_check allows no other name */
}

/* A gate's power is a parameter, but a general power is far slower than a few products. */
static const Expr *fix_exponent(Prototype *prototype, const Expr *exponent) {
  if (exponent->op != OP_VARIABLE)
    return exponent;
  VariableSource *source = prototype_source(prototype, exponent->index);
  if (!source->quantity || source->quantity->kind != QUANTITY_PARAMETER ||
      source->value != rint(source->value) || fabs(source->value) > 16)
    return exponent;
  source->is_exponent = true;
  return expr_literal(pool_of(prototype), source->value);
}

static void note_clusters(Prototype *prototype, const Instance *part) {
  Graph *graph = prototype->document->graph;
  prototype->draft.has_clusters = graph->has_heap = graph->is_lockstep = true;
  if (prototype->host || prototype->is_compartment || part->is_outer)
    error_set(&prototype->error, ERROR_UNSUPPORTED, part->component->node->at,
              "groupSum() and groupMax() can stand only in a cell of one compartment");
}

static const Expr *translate(Prototype *prototype, Instance *part, const Expr *formula,
                             unsigned first_draw) {
  if (formula->op == OP_VARIABLE)
    return translate_name(prototype, part, formula_name(prototype->document, formula));
  if (formula->op == OP_RANDOM || formula->op == OP_POISSON) {
    const Expr *mean =
        formula->operand[0] ? translate(prototype, part, formula->operand[0], first_draw) : nullptr;
    if (part->is_outer)
      error_set(&prototype->error, ERROR_UNSUPPORTED, part->component->node->at,
                "random() is not supported in a component that holds populations");
    const unsigned draw = first_draw + formula->index;
    prototype->draws = MAX(prototype->draws, draw + 1);
    return expr_intern(pool_of(prototype),
                       (Expr){formula->op, draw, .operand = {mean}, .level = LEVEL_DYNAMIC});
  }
  if (op_is_of_cluster(formula->op))
    note_clusters(prototype, part);
  Expr shape = {.op = formula->op, .value = formula->value};
  for (int i = 0; i < 3 && formula->operand[i]; i++)
    shape.operand[i] = translate(prototype, part, formula->operand[i], first_draw);
  if (shape.op == OP_POWER && shape.operand[1])
    shape.operand[1] = fix_exponent(prototype, shape.operand[1]);
  return expr_intern(pool_of(prototype), shape);
}

const Expr *variable_formula(Prototype *prototype, Instance *instance, const Node *node,
                             const char *attribute) {
  const Expr *formula = formula_of(prototype->document, node, attribute,
                                   has_word("test condition", attribute), &prototype->error);
  return formula ? translate(prototype, instance, formula, prototype->draws)
                 : expr_literal(pool_of(prototype), 0);
}

static bool is_opposite(const Expr *a, const Expr *b) {
  if (a->op == OP_NOT || b->op == OP_NOT)
    return a->operand[0] == b || b->operand[0] == a;
  return ((a->op == OP_LESS && b->op == OP_LESS_EQUAL) ||
          (a->op == OP_LESS_EQUAL && b->op == OP_LESS)) &&
         a->operand[0] == b->operand[1] && a->operand[1] == b->operand[0];
}

/* The first true case wins, and a case with no condition is the last resort. Where none is true
 * the value is not a number, so that the run stops instead of going on wrongly. */
static const Expr *define_cases(Prototype *prototype, Instance *part, const List *cases,
                                unsigned first, const Expr *previous_condition) {
  if (first == cases->count) {
    FOR_EACH (const Node, option, *cases)
      if (!node_get(option, "condition"))
        return variable_formula(prototype, part, option, "value");
    return expr_literal(pool_of(prototype), NAN);
  }
  const Node *option = cases->items[first];
  if (!node_get(option, "condition"))
    return define_cases(prototype, part, cases, first + 1, previous_condition);
  const Expr *condition = variable_formula(prototype, part, option, "condition");
  const Expr *value = variable_formula(prototype, part, option, "value");
  if (previous_condition && is_opposite(previous_condition, condition))
    return value;
  return expr_select(pool_of(prototype), condition, value,
                     define_cases(prototype, part, cases, first + 1, condition));
}

static const Expr *definition_of(Prototype *prototype, Instance *part, const Quantity *quantity) {
  const Node *node = quantity->node;
  const Expr *area = biophysics_area(prototype, part, quantity);
  if (area)
    return area;
  if (node_get(node, "select"))
    return select_define(prototype, part, quantity);
  if (node_is(node, "ConditionalDerivedVariable"))
    return define_cases(prototype, part, &node->children, 0, nullptr);
  return variable_formula(prototype, part, node, "value");
}

void variables_declare(Prototype *prototype) {
  declare_part(prototype, prototype->root);
  FOR_EACH (Instance, part, prototype->parts) {
    FOR_EACH (const Quantity, quantity, part->type->quantities) {
      if (prototype->error)
        return;
      const Expr **value = &part->quantities[quantity->index];
      /* Meeting a requirement can add a part, so all are met before statements are written. */
      if (quantity->kind == QUANTITY_REQUIREMENT && !*value)
        *value = meet_requirement(prototype, part, quantity);
      if (quantity->kind == QUANTITY_DERIVED || quantity->kind == QUANTITY_DERIVED_PARAMETER) {
        const Expr *definition = definition_of(prototype, part, quantity);
        prototype_source(prototype, (*value)->index)->definition = definition;
      }
    }
  }
}
