#include "neuroml/formula.h"

#include "lib/base/suggest.h"

#include <math.h>
#include <string.h>

enum {
  DEEPEST_NESTING = 200,
  LONGEST_FORMULA = 100000,
  MOST_LEVELS = 5000,
  MOST_OPERATIONS = 1000000
};

/* The functions that are not one operation. */
enum { FUNCTION_STEP = OP_RESULT + 1, FUNCTION_FACTORIAL, FUNCTION_GAUSSIAN };

static const struct {
  const char *name;
  int op;
} functions[] = {
    {"exp", OP_EXP},
    {"log", OP_LOG},
    {"ln", OP_LOG},
    {"sqrt", OP_SQRT},
    {"sin", OP_SIN},
    {"cos", OP_COS},
    {"tan", OP_TAN},
    {"sinh", OP_SINH},
    {"cosh", OP_COSH},
    {"tanh", OP_TANH},
    {"abs", OP_ABS},
    {"ceil", OP_CEIL},
    {"floor", OP_FLOOR},
    {"H", FUNCTION_STEP},
    {"factorial", FUNCTION_FACTORIAL},
    {"random", OP_RANDOM},
    {"poisson", OP_POISSON},
    {"gaussian", FUNCTION_GAUSSIAN},
    {"groupSum", OP_CLUSTER_SUM},
    {"groupMax", OP_CLUSTER_MAX},
};

typedef struct {
  Document *document;
  ExprPool *pool;
  const char *text, *next;
  unsigned depth, draws;
  Position at;
  GError *error;
} Parser;

/* After an error the parser runs to the end of the text, and its result is dropped. */
static const Expr *fail(Parser *parser, const char *cause) {
  error_set(&parser->error, ERROR_MODEL, parser->at, "%s, at character %d of '%.200s'", cause,
            (int)(parser->next - parser->text) + 1, parser->text);
  parser->next += strlen(parser->next);
  return expr_literal(parser->pool, 0);
}

static bool accept(Parser *parser, const char *token) {
  while (g_ascii_isspace(*parser->next))
    parser->next++;
  if (g_ascii_strncasecmp(parser->next, token, strlen(token)) != 0)
    return false;
  parser->next += strlen(token);
  return true;
}

static const Expr *expect_type(Parser *parser, const Expr *expr, bool is_condition) {
  if (op_is_condition(expr->op) != is_condition)
    fail(parser, is_condition ? "expected a condition" : "expected a number, not a condition");
  return expr;
}

static const Expr *combine(Parser *parser, Op op, const Expr *a, const Expr *b) {
  bool logical = op == OP_AND || op == OP_OR;
  return expr_binary(parser->pool, op, expect_type(parser, a, logical),
                     expect_type(parser, b, logical));
}

static const Expr *negate(Parser *parser, const Expr *a) {
  if (a->op == OP_LITERAL)
    return expr_literal(parser->pool, -a->value);
  return combine(parser, OP_SUBTRACT, expr_literal(parser->pool, 0), a);
}

static const Expr *parse_logic(Parser *parser);

static const Expr *parse_group(Parser *parser) {
  if (++parser->depth > DEEPEST_NESTING)
    return fail(parser, "brackets are nested too deeply");
  const Expr *inner = parse_logic(parser);
  parser->depth--;
  return accept(parser, ")") ? inner : fail(parser, "expected ')'");
}

/* Draws are numbered by the text, as a function may use its argument more than once. */
static const Expr *next_draw(Parser *parser, Op op, const Expr *operand) {
  return expr_intern(parser->pool,
                     (Expr){op, parser->draws++, .operand = {operand}, .level = LEVEL_DYNAMIC});
}

/* By the Box-Muller transform. */
static const Expr *standard_normal(Parser *parser) {
  ExprPool *pool = parser->pool;
  const Expr *draw = next_draw(parser, OP_RANDOM, nullptr);
  const Expr *square =
      expr_binary(pool, OP_MULTIPLY, expr_literal(pool, -2), expr_unary(pool, OP_LOG, draw));
  const Expr *angle = expr_binary(pool, OP_MULTIPLY, expr_literal(pool, 2 * G_PI),
                                  next_draw(parser, OP_RANDOM, nullptr));
  return expr_binary(pool, OP_MULTIPLY, expr_unary(pool, OP_SQRT, square),
                     expr_unary(pool, OP_COS, angle));
}

static const Expr *apply(Parser *parser, int op, const Expr *x) {
  ExprPool *pool = parser->pool;
  const Expr *zero = expr_literal(pool, 0), *one = expr_literal(pool, 1);
  switch (op) {
  case OP_RANDOM: return expr_binary(pool, OP_MULTIPLY, x, next_draw(parser, OP_RANDOM, nullptr));
  case OP_POISSON: return next_draw(parser, OP_POISSON, x);
  case FUNCTION_GAUSSIAN: return expr_binary(pool, OP_MULTIPLY, x, standard_normal(parser));
  case FUNCTION_FACTORIAL:
    return expr_unary(pool, OP_GAMMA, combine(parser, OP_ADD, expr_unary(pool, OP_FLOOR, x), one));
  case FUNCTION_STEP:
    return expr_select(
        pool, expr_binary(pool, OP_LESS, zero, x), one,
        expr_select(pool, expr_binary(pool, OP_LESS, x, zero), zero, expr_literal(pool, 0.5)));
  default: return expr_unary(pool, (Op)op, x);
  }
}

static const Expr *parse_extreme(Parser *parser, bool is_least) {
  if (++parser->depth > DEEPEST_NESTING)
    return fail(parser, "brackets are nested too deeply");
  const Expr *a = parse_logic(parser);
  parser->depth--;
  const Expr *b = accept(parser, ",") ? parse_group(parser) : fail(parser, "expected ','");
  return expr_select(parser->pool, combine(parser, OP_LESS, a, b), is_least ? a : b,
                     is_least ? b : a);
}

static const Expr *parse_call(Parser *parser, const char *name) {
  if (has_word("min max", name))
    return parse_extreme(parser, g_str_equal(name, "min"));
  Suggestion near = {.wanted = name};
  for (size_t i = 0; i < G_N_ELEMENTS(functions); i++) {
    if (g_str_equal(name, functions[i].name))
      return apply(parser, functions[i].op, expect_type(parser, parse_group(parser), false));
    suggest(&near, functions[i].name);
  }
  error_set(&parser->error, ERROR_MODEL, parser->at, "unknown function '%s'%s", name, near.hint);
  return fail(parser, "");
}

static const Expr *parse_name(Parser *parser) {
  Document *document = parser->document;
  const char *start = parser->next;
  while (g_ascii_isalnum(*parser->next) || *parser->next == '_')
    parser->next++;
  g_autofree char *name = g_strndup(start, (size_t)(parser->next - start));
  if (accept(parser, "("))
    return parse_call(parser, name);
  const Expr *variable = g_hash_table_lookup(document->name_indices, name);
  if (!variable) {
    char *kept = arena_strdup(document->arena, name);
    variable =
        expr_leaf(parser->pool, OP_VARIABLE, list_add(document->arena, &document->names, kept));
    g_hash_table_insert(document->name_indices, kept, (void *)variable);
  }
  return variable;
}

static const Expr *parse_atom(Parser *parser) {
  if (accept(parser, "("))
    return parse_group(parser);
  const char *start = parser->next;
  if (g_ascii_isalpha(*start) || *start == '_')
    return parse_name(parser);
  if (!g_ascii_isdigit(start[*start == '.']))
    return fail(parser, "expected a number, a name or '('");
  char *end = nullptr;
  double value = g_ascii_strtod(start, &end);
  /* In "1.gt.x" the dot belongs to the operator. */
  parser->next = end - (end[-1] == '.' && g_ascii_isalpha(*end));
  return expr_literal(parser->pool, value);
}

/* After an operator, a sign binds tighter than a power. */
static const Expr *parse_signed(Parser *parser) {
  bool negative = false;
  for (bool minus = false; (minus = accept(parser, "-")) || accept(parser, "+");)
    negative ^= minus;
  const Expr *atom = parse_atom(parser);
  return negative ? negate(parser, atom) : atom;
}

static const Expr *parse_power(Parser *parser) {
  const Expr *left = parse_signed(parser);
  while (accept(parser, "^"))
    left = combine(parser, OP_POWER, left, parse_signed(parser));
  return left;
}

static const Expr *parse_product(Parser *parser) {
  const Expr *left = parse_power(parser);
  for (bool times = false; (times = accept(parser, "*")) || accept(parser, "/");)
    left = combine(parser, times ? OP_MULTIPLY : OP_DIVIDE, left, parse_power(parser));
  return left;
}

static const Expr *parse_sum(Parser *parser) {
  const Expr *left =
      accept(parser, "-") ? negate(parser, parse_product(parser)) : parse_product(parser);
  for (bool plus = false; (plus = accept(parser, "+")) || accept(parser, "-");)
    left = combine(parser, plus ? OP_ADD : OP_SUBTRACT, left, parse_product(parser));
  return left;
}

static const Expr *parse_comparison(Parser *parser) {
  static const struct {
    const char *token;
    Op op;
    bool swapped, negated;
  } comparisons[] = {
      {".lt.", OP_LESS, false, false},        {".gt.", OP_LESS, true, false},
      {".leq.", OP_LESS_EQUAL, false, false}, {".geq.", OP_LESS_EQUAL, true, false},
      {".le.", OP_LESS_EQUAL, false, false},  {".ge.", OP_LESS_EQUAL, true, false},
      {".eq.", OP_EQUAL, false, false},       {".neq.", OP_EQUAL, false, true},
      {".ne.", OP_EQUAL, false, true},
  };
  const Expr *left = parse_sum(parser);
  for (size_t i = 0; i < G_N_ELEMENTS(comparisons); i++) {
    if (!accept(parser, comparisons[i].token))
      continue;
    const Expr *right = parse_sum(parser);
    const Expr *test = comparisons[i].swapped ? combine(parser, comparisons[i].op, right, left)
                                              : combine(parser, comparisons[i].op, left, right);
    return comparisons[i].negated ? expr_unary(parser->pool, OP_NOT, test) : test;
  }
  return left;
}

/* `.and.` and `.or.` have one precedence. */
static const Expr *parse_logic(Parser *parser) {
  const Expr *left = parse_comparison(parser);
  for (bool both = false; (both = accept(parser, ".and.")) || accept(parser, ".or.");)
    left = combine(parser, both ? OP_AND : OP_OR, left, parse_comparison(parser));
  return left;
}

/* jLEMS lets a stray ')' close a bracket that opens at the start, and published models rely on it.
 */
static const char *with_opening_brackets(Document *document, const char *text, Position at) {
  int depth = 0, lowest = 0;
  for (const char *c = text; *c; c++) {
    depth += (*c == '(') - (*c == ')');
    lowest = MIN(lowest, depth);
  }
  if (lowest != -1 || depth != -1 || g_str_has_suffix(text, ")"))
    return text;
  const char *completed = arena_printf(document->arena, "(%s", text);
  graph_notice(document->graph, at, "a '(' is missing; this is read as '%.200s'", completed);
  return completed;
}

const Expr *formula_parse(Document *document, const char *text, bool is_condition, Position at,
                          GError **error) {
  text = with_opening_brackets(document, text, at);
  Parser parser = {document, document->formulas, text, text, .at = at};
  if (strlen(text) > LONGEST_FORMULA)
    fail(&parser, "the expression is too long");
  const Expr *formula = parse_logic(&parser);
  if (accept(&parser, "") && *parser.next)
    fail(&parser, "expected an operator");
  if (formula->depth > MOST_LEVELS)
    fail(&parser, "the expression has over 5,000 terms in a row");
  if (formula->size > MOST_OPERATIONS)
    fail(&parser, "min, max and H are nested too deeply; give the inner ones names");
  expect_type(&parser, formula, is_condition);
  return error_pass(error, parser.error) ? formula : nullptr;
}

const Expr *formula_of(Document *document, const Node *node, const char *name, bool is_condition,
                       GError **error) {
  const char *text = node_require(node, name, error);
  return text ? formula_parse(document, text, is_condition, node->at, error) : nullptr;
}

/* Sets `*stranger` to whatever else the formula reads. */
static double value_at(const Document *document, const Expr *expr, const char *name,
                       double argument, const char **stranger) {
  double operands[3] = {};
  for (int i = 0; i < 3 && expr->operand[i]; i++)
    operands[i] = value_at(document, expr->operand[i], name, argument, stranger);
  if (expr->op == OP_LITERAL)
    return expr->value;
  if (expr->op >= OP_ADD)
    return op_apply(expr->op, operands);
  const char *read = expr->op == OP_VARIABLE ? formula_name(document, expr) : "a random number";
  *stranger = g_str_equal(read, name) ? *stranger : read;
  return argument;
}

bool formula_at(const Document *document, const Expr *formula, const char *name, double argument,
                Position at, double *value, GError **error) {
  const char *stranger = nullptr;
  *value = value_at(document, formula, name, argument, &stranger);
  if (stranger)
    return FAIL_MODEL(error, at, "the expression can depend only on '%s', not on '%s'", name,
                      stranger);
  return !isnan(*value) ||
         FAIL_MODEL(error, at, "the expression is not a number where %s is %g", name, argument);
}
