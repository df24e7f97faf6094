#include "io/genn/code/operators.h"

#include <math.h>
#include <string.h>

CType common_type(CType a, CType b) {
  if (a == C_REAL || b == C_REAL)
    return C_REAL;
  return a == C_UINT32 || b == C_UINT32 ? C_UINT32 : C_INT32;
}

/* Flipping the sign bit puts signed integers in the order of unsigned ones. */
static const Expr *ordered(Coder *coder, Value value, CType type) {
  const Expr *expr = coder_as(coder, value, type);
  return type == C_INT32
             ? coder_call(coder, WHOLE_XOR, expr, expr_whole(coder->graph->pool, 1U << 31))
             : expr;
}

static Value compare(Coder *coder, const char *sign, Value a, Value b) {
  const CType type = common_type(a.type, b.type);
  const Expr *x = ordered(coder, a, type), *y = ordered(coder, b, type);
  const Op op = *sign == '=' || *sign == '!' ? OP_EQUAL : sign[1] ? OP_LESS_EQUAL : OP_LESS;
  const Expr *test = *sign == '>' ? coder_op(coder, op, y, x) : coder_op(coder, op, x, y);
  return value_of(C_BOOL, *sign == '!' ? coder_op(coder, OP_NOT, test, nullptr) : test);
}

static Value move_pointer(Coder *coder, const char *sign, Value pointer, Value steps) {
  if (steps.type == C_REAL || !(g_str_equal(sign, "+") || g_str_equal(sign, "-")))
    return COMPLAIN(coder, "only an integer can be added to or subtracted from a pointer");
  pointer.expr = coder_call(coder, *sign == '+' ? WHOLE_ADD : WHOLE_SUBTRACT, pointer.expr,
                            coder_as(coder, steps, C_UINT32));
  pointer.is_assignable = false;
  return pointer;
}

Value operate(Coder *coder, const char *sign, Value a, Value b) {
  static const struct {
    const char *sign;
    Primitive plain, with_sign;
    Op real;
  } arithmetic[] = {{"+", WHOLE_ADD, WHOLE_ADD, OP_ADD},
                    {"-", WHOLE_SUBTRACT, WHOLE_SUBTRACT, OP_SUBTRACT},
                    {"*", WHOLE_MULTIPLY, WHOLE_MULTIPLY, OP_MULTIPLY},
                    {"/", WHOLE_DIVIDE, WHOLE_DIVIDE_SIGNED, OP_DIVIDE},
                    {"%", WHOLE_REMAINDER, WHOLE_REMAINDER_SIGNED, OP_LITERAL},
                    {"&", WHOLE_AND, WHOLE_AND, OP_LITERAL},
                    {"|", WHOLE_OR, WHOLE_OR, OP_LITERAL},
                    {"^", WHOLE_XOR, WHOLE_XOR, OP_LITERAL},
                    {"<<", WHOLE_SHIFT_LEFT, WHOLE_SHIFT_LEFT, OP_LITERAL},
                    {">>", WHOLE_SHIFT_RIGHT, WHOLE_SHIFT_RIGHT_SIGNED, OP_LITERAL}};
  if (a.is_pointer || (b.is_pointer && *sign == '+'))
    return a.is_pointer ? move_pointer(coder, sign, a, b) : move_pointer(coder, sign, b, a);
  size_t i = 0;
  while (i < G_N_ELEMENTS(arithmetic) && !g_str_equal(arithmetic[i].sign, sign))
    i++;
  if (i == G_N_ELEMENTS(arithmetic))
    return compare(coder, sign, a, b);
  if (common_type(a.type, b.type) == C_REAL && arithmetic[i].real == OP_LITERAL)
    return COMPLAIN(coder, "'%s' takes integers", sign);
  const CType type = common_type(a.type, sign[1] ? a.type : b.type);
  const Expr *x = coder_as(coder, a, type), *y = coder_as(coder, b, type);
  if (type != C_REAL)
    return value_of(
        type,
        coder_call(coder, type == C_INT32 ? arithmetic[i].with_sign : arithmetic[i].plain, x, y));
  return value_of(type, *sign == '+' ? coder_call(coder, REAL_ADD, x, y)
                                     : coder_op(coder, arithmetic[i].real, x, y));
}

static Value extreme(Coder *coder, bool is_least, Value a, Value b) {
  const CType type = common_type(a.type, b.type);
  a = coder_keep(coder, type, a);
  b = coder_keep(coder, type, b);
  const Expr *takes_b = compare(coder, is_least ? "<" : ">", b, a).expr;
  if (type == C_REAL) /* a number wins over what is not one */
    takes_b = coder_op(coder, OP_OR, takes_b, compare(coder, "!=", a, a).expr);
  return value_of(type, coder_select(coder, takes_b, b.expr, a.expr));
}

static bool call_maths(Coder *coder, const char *name, const Value *x, unsigned count,
                       Value *result) {
  static const char *const names[] = {
      [OP_EXP] = "exp",     [OP_EXPM1] = "expm1", [OP_LOG] = "log",  [OP_SQRT] = "sqrt",
      [OP_SIN] = "sin",     [OP_COS] = "cos",     [OP_TAN] = "tan",  [OP_SINH] = "sinh",
      [OP_COSH] = "cosh",   [OP_TANH] = "tanh",   [OP_ABS] = "fabs", [OP_CEIL] = "ceil",
      [OP_FLOOR] = "floor", [OP_GAMMA] = "tgamma"};
  const unsigned primitive = primitive_named(name, count);
  if (primitive) {
    const Expr *first = coder_as(coder, x[0], C_REAL);
    *result = value_of(C_REAL, coder_call(coder, primitive, first,
                                          count > 1 ? coder_as(coder, x[1], C_REAL) : nullptr));
    return true;
  }
  for (Op op = OP_EXP; op <= OP_GAMMA && count == 1; op++) {
    if (g_strcmp0(names[op], name) == 0) {
      *result = value_of(C_REAL, coder_op(coder, op, coder_as(coder, x[0], C_REAL), nullptr));
      return true;
    }
  }
  return false;
}

static Value assert_that(Coder *coder, Value value) {
  const Position at = coder->token->at;
  const Value zero = coder_literal(coder, C_UINT32, 0);
  const Value nowhere = {
      C_UINT32, .expr = zero.expr,
      .region = coder_complaint(coder, "%s:%d: the assertion has failed", at.file, at.line)};
  List *outer =
      coder_open(coder, STATEMENT_IF, coder_op(coder, OP_NOT, coder_truth(coder, value), nullptr));
  coder_assign(coder, coder_through(coder, nowhere, zero.expr), zero);
  coder->block = outer;
  return value_of(C_VOID, value.expr);
}

/* Never 0 or 1. */
static Value uniform(Coder *coder) {
  const int bits = coder->single_precision ? 23 : 31;
  Value leading =
      operate(coder, ">>", coder_draw(coder), coder_literal(coder, C_UINT32, 32 - bits));
  leading.type = C_INT32;
  return operate(coder, "*", operate(coder, "+", leading, coder_literal(coder, C_REAL, 0.5)),
                 coder_literal(coder, C_REAL, ldexp(1, -bits)));
}

bool call_builtin(Coder *coder, const char *name, const Value *x, unsigned count, Value *result) {
  const char *bare = name + (*name == 'f');
  if (count == 0 && g_str_equal(name, "gennrand"))
    *result = coder_draw(coder);
  else if (count == 0 && g_str_equal(name, "gennrand_uniform"))
    *result = uniform(coder);
  else if (count == 1 && g_str_equal(name, "assert"))
    *result = assert_that(coder, x[0]);
  else if (count == 1 && g_str_equal(name, "abs") && x[0].type != C_REAL)
    *result =
        extreme(coder, false, x[0], operate(coder, "-", coder_literal(coder, C_INT32, 0), x[0]));
  else if (count == 2 && (g_str_equal(bare, "min") || g_str_equal(bare, "max")))
    *result = extreme(coder, bare[1] == 'i',
                      bare == name ? x[0] : value_of(C_REAL, coder_as(coder, x[0], C_REAL)), x[1]);
  else if (count == 2 && g_str_equal(name, "pow") && expr_is(x[1].expr, 2)) {
    const Value base = coder_keep(coder, C_REAL, x[0]);
    *result = operate(coder, "*", base, base);
  } else
    return call_maths(coder, g_str_equal(name, "abs") ? "fabs" : name, x, count, result);
  return true;
}

#define TIMES_A_POWER_OF_TWO "(scalar x, int n) { result = x * exp2(n / 2) * exp2(n - n / 2); }"

const char *library_function(const char *name, CType *result) {
  static const struct {
    const char *name;
    CType result;
    const char *text;
  } functions[] = {
      {"clz", C_INT32, "(unsigned int x) { for (result = 32; x; x >>= 1) result--; }"},
      {"fma", C_REAL, "(scalar a, scalar b, scalar c) { result = a * b + c; }"},
      {"ilogb", C_INT32, "(scalar x) { result = logb(x); }"},
      {"ldexp", C_REAL, TIMES_A_POWER_OF_TWO},
      {"scalbn", C_REAL, TIMES_A_POWER_OF_TWO},
      {"nearbyint", C_REAL, "(scalar x) { result = rint(x); }"},
      {"gennrand_exponential", C_REAL, "() { result = -log(gennrand_uniform()); }"},
      /* Box and Muller. The cosine of 0 to pi is a series about its zero, since drivers' are slow.
       */
      {"gennrand_normal", C_REAL,
       "() { const scalar x = 3.141592653589793 * (gennrand_uniform() - 0.5), s = x * x;"
       "  const scalar high = -1.0 / 39916800.0 + s * (1.0 / 6227020800.0 - s * (1.0 / "
       "1307674368000.0));"
       "  const scalar low = -1.0 / 6.0 + s * (1.0 / 120.0 + s * (-1.0 / 5040.0 + s * (1.0 / "
       "362880.0 + s * high)));"
       "  result = sqrt(2.0 * gennrand_exponential()) * (x + x * s * low); }"},
      {"gennrand_log_normal", C_REAL,
       "(scalar mean, scalar sd) { result = exp(mean + sd * gennrand_normal()); }"},
      /* Marsaglia and Tsang (2000). */
      {"gennrand_gamma", C_REAL,
       "(scalar shape) { const scalar d = shape + (shape < 1.0) - 1.0 / 3.0; scalar x, v;"
       "  do { x = gennrand_normal(); v = 1.0 + x / sqrt(9.0 * d); v *= v * v; }"
       "  while (v <= 0.0 || log(gennrand_uniform()) >= 0.5 * x * x + d * (1.0 - v + log(v)));"
       "  result = d * v; if (shape < 1.0) result *= pow(gennrand_uniform(), 1.0 / shape); }"},
      /* Counts the geometric gaps between the rarer outcomes that fit in n trials. */
      {"gennrand_binomial", C_UINT32,
       "(unsigned int n, scalar p) { const scalar rate = -log1p(-fmin(p, 1.0 - p));"
       "  for (unsigned int left = n; rate > 0.0; result++) {"
       "    const unsigned int gap = fmin(gennrand_exponential() / rate, 4e9);"
       "    if (gap >= left) break;"
       "    left -= gap + 1; }"
       "  if (p > 0.5) result = n - result; }"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(functions); i++) {
    *result = functions[i].result;
    if (g_str_equal(functions[i].name, name))
      return functions[i].text;
  }
  return nullptr;
}
