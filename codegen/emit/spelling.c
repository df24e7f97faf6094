#include "codegen/emit/spelling.h"

#include "codegen/emit/tape.h"
#include "lib/graph/primitive.h"

#include <math.h>

static const char *const spellings[] = {
    [OP_ADD] = "+",         [OP_MULTIPLY] = "*", [OP_DIVIDE] = "/",     [OP_LESS] = "<",
    [OP_LESS_EQUAL] = "<=", [OP_EQUAL] = "==",   [OP_AND] = "&",        [OP_OR] = "|",
    [OP_NOT] = "!",         [OP_EXP] = "exp",    [OP_EXPM1] = "expm1",  [OP_EXPREL] = "exprel",
    [OP_LINOID] = "linoid", [OP_LOG] = "log",    [OP_SQRT] = "sqrt",    [OP_SIN] = "sin",
    [OP_COS] = "cos",       [OP_TAN] = "tan",    [OP_SINH] = "sinh",    [OP_COSH] = "cosh",
    [OP_TANH] = "tanh",     [OP_ABS] = "fabs",   [OP_CEIL] = "ceil",    [OP_FLOOR] = "floor",
    [OP_GAMMA] = "tgamma",  [OP_SUBTRACT] = "-", [OP_RESULT] = nullptr,
};

#define TEXT(...) arena_printf(pen->arena, __VA_ARGS__)

void line(Pen *pen, const char *format, ...) {
  pen->depth -= *format == '}';
  g_string_append_printf(pen->source, "%*s", 2 * pen->depth, "");
  va_list arguments;
  va_start(arguments, format);
  g_string_append_vprintf(pen->source, format, arguments);
  va_end(arguments); // NOLINT(clang-analyzer-security.VAList): it misses C23's va_start
  pen->depth += g_str_has_suffix(format, "{");
  g_string_append_c(pen->source, '\n');
}

const char *op_spelling(Op op) {
  return spellings[op];
}

const char *spell_literal(const Pen *pen, const Expr *literal) {
  if (literal->is_integer)
    return TEXT("W(%uU)", (uint32_t)literal->value);
  const bool single = pen->single_precision;
  const double value = single ? (float)literal->value : literal->value;
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  if (!isfinite(value))
    return isnan(value) ? "R(NAN)" : value > 0 ? "R(INFINITY)" : "R(-INFINITY)";
  return TEXT("R(%s%s)", g_ascii_formatd(digits, sizeof digits, single ? "%.8e" : "%.16e", value),
              single ? "f" : "");
}

const char *spell_access(const Pen *pen, const char *verb, const Expr *place,
                         const char *const x[3], const char *value) {
  static const char *const holdings[] = {"reals", "integers", "sums"};
  return TEXT("V(%s_%s)(self->heap, %s, %s, %s, %d%s%s)", verb,
              holdings[place->index % ACCESS_CHECKED], x[0], x[1], x[2] ? x[2] : "true",
              place->index >= ACCESS_CHECKED, value ? ", " : "", value ? value : "");
}

static const char *spell_call(const Pen *pen, const char *function, bool is_own,
                              const char *const x[3]) {
  static const char *const kept_apart[] = {"cos", "fmod", "pow",  "remainder",
                                           "sin", "tan",  nullptr};
  if (g_strv_contains(kept_apart, function))
    function = TEXT("V(apart_%s)", function);
  return TEXT(is_own ? "V(%s)(%s%s%s)" : "%s(%s%s%s)", function, x[0], x[1] ? ", " : "",
              x[1] ? x[1] : "");
}

/* A vector of conditions is as wide as one of reals, and one of integers may be narrower. */
const char *spell_operation(const Pen *pen, const Expr *expr, const char *const x[3]) {
  const char *spelling = spellings[expr->op];
  switch (expr->op) {
  case OP_LOAD: return spell_access(pen, "load", expr, x, nullptr);
  case OP_CALL: return spell_call(pen, primitive_name(expr->index), expr->index < FIRST_MATHS, x);
  case OP_POWER: return spell_call(pen, "own_pow", true, x);
  case OP_SELECT:
    return TEXT(expr->is_integer ? "V(convert_int)(%s) ? %s : %s" : "%s ? %s : %s", x[0], x[1],
                x[2]);
  default: break;
  }
  if (x[1])
    return TEXT(expr->operand[0]->is_integer ? "TO_MASK(%s %s %s)" : "%s %s %s", x[0], spelling,
                x[1]);
  const bool is_own = op_is_exponential(expr->op) || expr->op == OP_LOG;
  return spell_call(pen, is_own ? TEXT("own_%s", spelling) : spelling, is_own, x);
}
