#include "codegen/symbolic/algebra.h"

#include <math.h>

enum { RANK_LITERAL, RANK_STATIC, RANK_DYNAMIC };
enum { HIGHEST_EXPANDED_POWER = 16 };

static int rank(const Expr *expr) {
  return expr->level == LEVEL_LITERAL ? RANK_LITERAL
         : expr_is_static(expr)       ? RANK_STATIC
                                      : RANK_DYNAMIC;
}

/* The operand of lower rank comes first; the order of equals does not matter, so it is fixed. */
static const Expr *commutative(ExprPool *pool, Op op, const Expr *a, const Expr *b) {
  bool swap = rank(a) != rank(b) ? rank(a) > rank(b) : a->id > b->id;
  return expr_binary(pool, op, swap ? b : a, swap ? a : b);
}

/* Splits a sum or product into its part below the rank `top` and the rest. */
static Factored split(ExprPool *pool, const Expr *expr, Op op, int top) {
  const Expr *neutral = expr_literal(pool, op == OP_MULTIPLY);
  if (rank(expr) < top)
    return (Factored){expr, neutral};
  if (expr->op == op && rank(expr->operand[0]) < top)
    return (Factored){expr->operand[0], expr->operand[1]};
  return (Factored){neutral, expr};
}

Factored factored(ExprPool *pool, const Expr *expr) {
  return split(pool, expr, OP_MULTIPLY, MAX(rank(expr), RANK_STATIC));
}

static const Expr *plain_product(ExprPool *pool, const Expr *a, const Expr *b) {
  if (expr_is(a, 0) || expr_is(b, 1))
    return a;
  return expr_is(b, 0) || expr_is(a, 1) ? b : commutative(pool, OP_MULTIPLY, a, b);
}

const Expr *make_multiply(ExprPool *pool, const Expr *a, const Expr *b) {
  const int top = MAX(rank(a), rank(b));
  if (top == RANK_LITERAL)
    return expr_literal(pool, a->value * b->value);
  const Factored x = split(pool, a, OP_MULTIPLY, top), y = split(pool, b, OP_MULTIPLY, top);
  return plain_product(pool, make_multiply(pool, x.coefficient, y.coefficient),
                       plain_product(pool, x.core, y.core));
}

const Expr *make_scaled(ExprPool *pool, double factor, const Expr *a) {
  return make_multiply(pool, expr_literal(pool, factor), a);
}

static const Expr *plain_sum(ExprPool *pool, const Expr *a, const Expr *b) {
  if (expr_is(a, 0) || expr_is(b, 0))
    return expr_is(a, 0) ? b : a;
  const Factored x = factored(pool, a), y = factored(pool, b);
  if (x.core == y.core && x.coefficient->op == OP_LITERAL && y.coefficient->op == OP_LITERAL)
    return make_scaled(pool, x.coefficient->value + y.coefficient->value, x.core);
  for (int i = 0; i < 4; i++) { /* (x + y) - x */
    const Expr *sum = i < 2 ? a : b, *other = i < 2 ? b : a;
    if (sum->op == OP_ADD && other->op == OP_MULTIPLY &&
        other == make_scaled(pool, -1, sum->operand[i % 2]))
      return sum->operand[1 - i % 2];
  }
  return commutative(pool, OP_ADD, a, b);
}

const Expr *make_add(ExprPool *pool, const Expr *a, const Expr *b) {
  if (MAX(rank(a), rank(b)) == RANK_LITERAL)
    return expr_literal(pool, a->value + b->value);
  if (expr_is_static(a) && expr_is_static(b))
    return plain_sum(pool, a, b);
  const Factored x = split(pool, a, OP_ADD, RANK_DYNAMIC), y = split(pool, b, OP_ADD, RANK_DYNAMIC);
  const Expr *offset = make_add(pool, x.coefficient, y.coefficient);
  const Expr *rest = plain_sum(pool, x.core, y.core);
  const Factored term = factored(pool, rest);
  if (term.core->op == OP_EXP && offset->op == OP_LITERAL &&
      expr_is(term.coefficient, -offset->value))
    return make_multiply(pool, term.coefficient, make_op(pool, OP_EXPM1, term.core->operand[0], 0));
  return expr_is_static(rest) ? make_add(pool, offset, rest) : plain_sum(pool, offset, rest);
}

const Expr *make_subtract(ExprPool *pool, const Expr *a, const Expr *b) {
  return make_add(pool, a, make_scaled(pool, -1, b));
}

/* slope * (core + shift) */
typedef struct {
  const Expr *slope, *shift, *core;
} Line;

static Line line_of(ExprPool *pool, const Expr *expr) {
  const bool has_static_part =
      (expr->op == OP_ADD || expr->op == OP_MULTIPLY) && expr_is_static(expr->operand[0]);
  if (!has_static_part)
    return (Line){expr_literal(pool, 1), expr_literal(pool, 0), expr};
  Line line = line_of(pool, expr->operand[1]);
  if (expr->op == OP_MULTIPLY)
    line.slope = make_multiply(pool, expr->operand[0], line.slope);
  else if (line.slope->op == OP_LITERAL)
    line.shift =
        make_add(pool, line.shift, make_scaled(pool, 1 / line.slope->value, expr->operand[0]));
  else
    line.shift = make_add(pool, line.shift, make_divide(pool, expr->operand[0], line.slope));
  return line;
}

/* a / b if that is the same at all times; else nullptr. */
static const Expr *static_ratio(ExprPool *pool, const Expr *a, const Expr *b) {
  const Line x = line_of(pool, a), y = line_of(pool, b);
  const bool same_root =
      x.shift == y.shift || (x.shift->op == OP_LITERAL && y.shift->op == OP_LITERAL &&
                             fabs(x.shift->value - y.shift->value) <= 1e-14 * fabs(x.shift->value));
  return x.core == y.core && same_root ? make_divide(pool, x.slope, y.slope) : nullptr;
}

const Expr *make_cancelled(ExprPool *pool, const Expr *a, const Expr *b) {
  if (expr_is_static(a))
    return nullptr;
  const Expr *ratio = static_ratio(pool, a, b);
  const Factored divisor = factored(pool, b);
  if (!ratio && a->op == OP_DIVIDE && divisor.core->op == OP_DIVIDE &&
      a->operand[1] == divisor.core->operand[1] && expr_is(divisor.core->operand[0], 1))
    return make_divide(pool, a->operand[0], divisor.coefficient);
  for (int i = 0; i < 2 && !ratio && a->op == OP_MULTIPLY; i++)
    if ((ratio = make_cancelled(pool, a->operand[i], b)))
      return make_multiply(pool, a->operand[1 - i], ratio);
  return ratio;
}

static const Expr *divide_cores(ExprPool *pool, const Expr *a, const Expr *b) {
  if (b->op == OP_DIVIDE)
    return make_divide(pool, make_multiply(pool, a, b->operand[1]), b->operand[0]);
  /* Rates of the form x / (e^x - 1) are smooth at 0, where the plain quotient is 0 / 0. */
  const Expr *rest = b->op == OP_EXPM1 ? make_cancelled(pool, a, b->operand[0]) : nullptr;
  if (rest)
    return make_multiply(pool, rest, make_op(pool, OP_LINOID, b->operand[0], nullptr));
  return expr_binary(pool, OP_DIVIDE, a, b);
}

const Expr *make_divide(ExprPool *pool, const Expr *a, const Expr *b) {
  const int top = MAX(rank(a), rank(b));
  if (top == RANK_LITERAL)
    return expr_literal(pool, a->value / b->value);
  if (expr_is(a, 0) || expr_is(b, 1))
    return a;
  if (top == RANK_STATIC) {
    const Factored x = factored(pool, a);
    return x.core == b ? x.coefficient : expr_binary(pool, OP_DIVIDE, a, b);
  }
  /* A share, a / (a + c), must be exactly 1 where c is negligible. */
  if (b->op == OP_ADD && !expr_is_static(a) && (b->operand[0] == a || b->operand[1] == a))
    return expr_binary(pool, OP_DIVIDE, a, b);
  const Factored x = split(pool, a, OP_MULTIPLY, top), y = split(pool, b, OP_MULTIPLY, top);
  return make_multiply(pool, make_divide(pool, x.coefficient, y.coefficient),
                       expr_is(y.core, 1) ? x.core : divide_cores(pool, x.core, y.core));
}

static const Expr *whole_power(ExprPool *pool, const Expr *base, int exponent) {
  if (exponent < 0)
    return make_divide(pool, expr_literal(pool, 1), whole_power(pool, base, -exponent));
  if (exponent == 0)
    return expr_literal(pool, 1);
  const Expr *half = whole_power(pool, base, exponent / 2);
  const Expr *square = make_multiply(pool, half, half);
  return exponent % 2 ? make_multiply(pool, square, base) : square;
}

static const Expr *make_power(ExprPool *pool, const Expr *base, const Expr *exponent) {
  if (exponent->op == OP_LITERAL && exponent->value == rint(exponent->value) &&
      fabs(exponent->value) <= HIGHEST_EXPANDED_POWER)
    return whole_power(pool, base, (int)exponent->value);
  if (expr_is(exponent, 0.5))
    return make_op(pool, OP_SQRT, base, nullptr);
  if (base->op == OP_LITERAL && base->value > 0 && !expr_is_static(exponent))
    return make_op(pool, OP_EXP, make_scaled(pool, log(base->value), exponent), nullptr);
  return expr_binary(pool, OP_POWER, base, exponent);
}

const Expr *make_truth(ExprPool *pool, bool truth) {
  return expr_intern(pool, (Expr){.op = OP_TRUTH, .value = truth});
}

static const Expr *make_logic(ExprPool *pool, Op op, const Expr *a, const Expr *b) {
  if (a->op == OP_TRUTH || a == b)
    return (a->value != 0) == (op == OP_AND) ? b : a;
  return b->op == OP_TRUTH ? make_logic(pool, op, b, a) : expr_binary(pool, op, a, b);
}

const Expr *make_select(ExprPool *pool, const Expr *condition, const Expr *a, const Expr *b) {
  if (condition->op == OP_NOT)
    return make_select(pool, condition->operand[0], b, a);
  if (condition->op == OP_TRUTH || a == b)
    return condition->value != 0 ? a : b;
  if (a->op == OP_SELECT && a->operand[0] == condition)
    return make_select(pool, condition, a->operand[1], b);
  if (b->op == OP_SELECT && b->operand[0] == condition)
    return make_select(pool, condition, a, b->operand[2]);
  return expr_select(pool, condition, a, b);
}

const Expr *make_op(ExprPool *pool, Op op, const Expr *a, const Expr *b) {
  if (rank(a) == RANK_LITERAL && (!b || rank(b) == RANK_LITERAL)) {
    double value = op_apply(op, (double[3]){a->value, b ? b->value : 0});
    return op_is_condition(op) ? make_truth(pool, value != 0) : expr_literal(pool, value);
  }
  if (!b) {
    if (op == OP_NOT && a->op == OP_NOT)
      return a->operand[0];
    return op == OP_HOLD && expr_is_static(a) ? a : expr_unary(pool, op, a);
  }
  switch (op) {
  case OP_ADD: return make_add(pool, a, b);
  case OP_SUBTRACT: return make_subtract(pool, a, b);
  case OP_MULTIPLY: return make_multiply(pool, a, b);
  case OP_DIVIDE: return make_divide(pool, a, b);
  case OP_POWER: return make_power(pool, a, b);
  case OP_AND:
  case OP_OR: return make_logic(pool, op, a, b);
  default: return expr_binary(pool, op, a, b);
  }
}

const Expr *make_like(ExprPool *pool, const Expr *original, const Expr *const operand[3]) {
  if (original->op == OP_SELECT)
    return make_select(pool, operand[0], operand[1], operand[2]);
  if (original->op > OP_HOLD && original->op < OP_SUM)
    return make_op(pool, original->op, operand[0], operand[1]);
  if (original->op == OP_SUM && expr_is(operand[0], 0))
    return operand[0];
  Expr shape = *original;
  for (int i = 0; i < 3; i++)
    shape.operand[i] = operand[i];
  return expr_intern(pool, shape);
}
