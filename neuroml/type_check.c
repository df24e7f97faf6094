#include "neuroml/type_check.h"

#include "lib/base/suggest.h"
#include "neuroml/formula.h"

#include <math.h>

typedef struct {
  Document *document;
  const Type *type;
  const Node *node; /* the one being checked */
  /* jLEMS does not check conditions and cases, so published models have mismatches there that do
   * no harm in SI units. */
  bool is_lenient;
  GError *error;
} Checker;

static const struct {
  const char *tag, *attributes, *children;
} grammar[] = {
    {"Dynamics", "simultaneous name",
     "StateVariable DerivedVariable ConditionalDerivedVariable TimeDerivative OnStart OnEvent "
     "OnCondition Regime KineticScheme"},
    {"Regime", "name initial",
     "StateVariable DerivedVariable ConditionalDerivedVariable TimeDerivative OnEntry OnEvent "
     "OnCondition"},
    {"StateVariable", "name dimension exposure", ""},
    {"DerivedVariable", "name dimension exposure value select reduce required", ""},
    {"ConditionalDerivedVariable", "name dimension exposure", "Case"},
    {"Case", "condition value", ""},
    {"TimeDerivative", "variable value", ""},
    {"OnStart", "", "StateAssignment"},
    {"OnEntry", "", "StateAssignment EventOut"},
    {"OnEvent", "port", "StateAssignment EventOut Transition"},
    {"OnCondition", "test", "StateAssignment EventOut Transition"},
    {"StateAssignment", "variable value", ""},
    {"EventOut", "port count weight", ""},
    {"Transition", "regime", ""},
    {"KineticScheme",
     "name nodes stateVariable edges edgeSource edgeTarget forwardRate reverseRate dependency step",
     ""},
};

static Measure agree(Checker *checker, Measure a, Measure b, const char *what) {
  if (a.any || b.any || dimension_equal(a.dimension, b.dimension))
    return a.any ? b : a;
  g_autofree char *cause =
      g_strdup_printf("in the type '%s', %s have the dimensions %s and %s", checker->type->name,
                      what, dimension_name(checker->document, a.dimension),
                      dimension_name(checker->document, b.dimension));
  if (checker->is_lenient)
    graph_notice(checker->document->graph, checker->node->at, "%s; both are taken in SI units",
                 cause);
  else
    error_set(&checker->error, ERROR_MODEL, checker->node->at, "%s", cause);
  return ANY_MEASURE;
}

static Measure measure_of_name(Checker *checker, const char *name) {
  const Quantity *quantity = type_quantity(checker->type, name);
  if (quantity)
    return quantity->measure;
  Measure measure = MEASURE(DIMENSION_TIME);
  double value = 0;
  if (g_str_equal(name, "t") ||
      global_constant(checker->document, name, &measure, &value, &checker->error))
    return measure;
  Suggestion near = {.wanted = name};
  suggest_keys(&near, checker->type->quantities_by_name);
  error_set(&checker->error, ERROR_MODEL, checker->node->at,
            "the type '%s' has no parameter or variable '%s'%s", checker->type->name, name,
            near.hint);
  return ANY_MEASURE;
}

static Measure measure_of_power(Checker *checker, Measure base, const Expr *exponent) {
  if (base.any || dimension_equal(base.dimension, DIMENSIONLESS))
    return base;
  if (exponent->op != OP_LITERAL || fabs(exponent->value) > 16)
    return ANY_MEASURE;
  for (int i = 0; i < BASE_DIMENSIONS; i++) {
    double power = base.dimension.power[i] * exponent->value;
    if (power != rint(power))
      return agree(checker, base, MEASURE(DIMENSIONLESS), "a root and its argument");
    base.dimension.power[i] = (int8_t)power;
  }
  return base;
}

static Measure measure_of(Checker *checker, const Expr *formula) {
  const Measure none = MEASURE(DIMENSIONLESS);
  Measure of[3] = {none, none, none};
  for (int i = 0; i < 3 && formula->operand[i]; i++)
    of[i] = measure_of(checker, formula->operand[i]);
  switch (formula->op) {
  case OP_LITERAL: return formula->value == 0 ? ANY_MEASURE : none;
  case OP_VARIABLE: return measure_of_name(checker, formula_name(checker->document, formula));
  case OP_ADD:
  case OP_SUBTRACT: return agree(checker, of[0], of[1], "the terms of a sum");
  case OP_MULTIPLY:
  case OP_DIVIDE:
    return (Measure){
        dimension_product(of[0].dimension, of[1].dimension, formula->op == OP_DIVIDE ? -1 : 1),
        of[0].any || of[1].any};
  case OP_POWER:
    g_assert(formula->operand[1]);
    agree(checker, of[1], none, "an exponent and a plain number");
    return measure_of_power(checker, of[0], formula->operand[1]);
  case OP_SQRT:
    return measure_of_power(checker, of[0], expr_literal(checker->document->formulas, 0.5));
  case OP_CLUSTER_SUM:
  case OP_CLUSTER_MAX:
  case OP_ABS: return of[0];
  case OP_SELECT: return agree(checker, of[1], of[2], "the arguments of min or max");
  case OP_POISSON:
    if (!node_is(checker->node, "EventOut") &&
        !(node_is(checker->node, "StateAssignment") &&
          has_word("OnCondition OnEvent", checker->node->parent->tag)))
      error_set(&checker->error, ERROR_UNSUPPORTED, checker->node->at,
                "poisson() can stand only inside OnCondition and OnEvent");
    return agree(checker, of[0], none, "the mean of poisson() and a plain number");
  case OP_LESS:
  case OP_LESS_EQUAL:
  case OP_EQUAL: agree(checker, of[0], of[1], "the sides of a comparison"); return none;
  default: agree(checker, of[0], none, "a function's argument and a plain number"); return none;
  }
}

static void check_formula(Checker *checker, const char *attribute, Measure expected) {
  bool is_condition = has_word("test condition", attribute);
  const Expr *formula =
      formula_of(checker->document, checker->node, attribute, is_condition, &checker->error);
  checker->is_lenient = is_condition || node_is(checker->node, "Case");
  if (!formula)
    return;
  const Measure found = measure_of(checker, formula);
  /* The standard's own types give a plain number as the rate of a plain number: so much a second.
   */
  checker->is_lenient |=
      node_is(checker->node, "TimeDerivative") && dimension_equal(found.dimension, DIMENSIONLESS) &&
      dimension_equal(dimension_product(expected.dimension, DIMENSION_TIME, 1), DIMENSIONLESS);
  agree(checker, expected, found, "the variable and its expression");
}

static Measure declared_measure(Checker *checker, const Node *declaration) {
  const char *name = node_get(declaration, "name");
  const Quantity *quantity = name ? type_quantity(checker->type, name) : nullptr;
  const bool is_declared =
      quantity && quantity->node == declaration && node_get(declaration, "dimension");
  return is_declared ? quantity->measure : ANY_MEASURE;
}

static void check_update(Checker *checker, int time_power) {
  const char *name = node_require(checker->node, "variable", &checker->error);
  if (!name)
    return;
  Measure measure = measure_of_name(checker, name);
  const Quantity *quantity = type_quantity(checker->type, name);
  /* jLEMS lets an assignment set a derived variable, until that is next worked out. */
  const bool is_writable =
      quantity && time_power == 0 &&
      (quantity->kind == QUANTITY_DERIVED || node_is(quantity->node, "WritableRequirement"));
  if (!is_writable && (!quantity || quantity->kind != QUANTITY_STATE))
    error_set(&checker->error, ERROR_MODEL, checker->node->at, "'%s' is not a StateVariable", name);
  measure.dimension = dimension_product(measure.dimension, DIMENSION_TIME, time_power);
  check_formula(checker, "value", measure);
}

static void check_port(Checker *checker, const char *direction) {
  const char *port = node_require(checker->node, "port", &checker->error);
  if (port)
    type_require_port(checker->type, port, direction, checker->node->at, &checker->error);
}

static void check_transition(Checker *checker) {
  const char *name = node_require(checker->node, "regime", &checker->error);
  if (!name || type_regime(checker->type, name) >= 0)
    return;
  Suggestion near = {.wanted = name};
  FOR_EACH (const Node, regime, checker->type->regimes)
    suggest(&near, node_get(regime, "name"));
  error_set(&checker->error, ERROR_MODEL, checker->node->at, "there is no Regime '%s'%s", name,
            near.hint);
}

static void check_meaning(Checker *checker, const Node *node) {
  if (node_get(node, "weight"))
    check_formula(checker, "weight", MEASURE(DIMENSIONLESS));
  if (node_get(node, "count"))
    check_formula(checker, "count", MEASURE(DIMENSIONLESS));
  if (node_is(node, "DerivedVariable") || node_is(node, "DerivedParameter")) {
    if (!node_get(node, "select"))
      check_formula(checker, "value", declared_measure(checker, node));
  } else if (node_is(node, "Case")) {
    if (node_get(node, "condition"))
      check_formula(checker, "condition", ANY_MEASURE);
    check_formula(checker, "value", declared_measure(checker, node->parent));
  } else if (node_is(node, "TimeDerivative") || node_is(node, "StateAssignment"))
    check_update(checker, node_is(node, "TimeDerivative") ? -1 : 0);
  else if (node_is(node, "OnCondition"))
    check_formula(checker, "test", ANY_MEASURE);
  else if (node_is(node, "OnEvent") || node_is(node, "EventOut"))
    check_port(checker, node_is(node, "OnEvent") ? "in" : "out");
  else if (node_is(node, "Transition"))
    check_transition(checker);
}

static void check_node(Checker *checker, const Node *node) {
  for (size_t i = 0; i < G_N_ELEMENTS(grammar); i++)
    if (node_is(node, grammar[i].tag) &&
        !(node_check_attributes(node, grammar[i].attributes, &checker->error) &&
          node_check_children(node, grammar[i].children, &checker->error)))
      return;
  checker->node = node;
  check_meaning(checker, node);
  FOR_EACH (const Node, child, node->children)
    check_node(checker, child);
}

bool type_check(Document *document, const Type *type, GError **error) {
  if (type->is_checked)
    return true;
  Checker checker = {document, type, .node = nullptr};
  FOR_EACH (const Quantity, quantity, type->quantities)
    if (quantity->kind == QUANTITY_DERIVED_PARAMETER)
      check_node(&checker, quantity->node);
  if (type->dynamics)
    check_node(&checker, type->dynamics);
  return ((Type *)type)->is_checked = error_pass(error, checker.error);
}
