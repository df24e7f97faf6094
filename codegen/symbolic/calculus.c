#include "codegen/symbolic/calculus.h"

#include "codegen/symbolic/algebra.h"

typedef struct {
  ExprPool *pool;
  const Expr *held;
  GHashTable *known;
} Differentiation;

/* The slope of the function `f` at its operand. */
static const Expr *slope(ExprPool *pool, const Expr *f) {
  const Expr *x = f->operand[0], *zero = expr_literal(pool, 0), *one = expr_literal(pool, 1);
  switch (f->op) {
  case OP_EXP: return f;
  case OP_EXPM1: return make_add(pool, f, one);
  case OP_LOG: return make_divide(pool, one, x);
  case OP_SQRT:
    return make_select(pool, make_op(pool, OP_LESS, zero, x),
                       make_divide(pool, expr_literal(pool, 0.5), f), zero);
  case OP_SIN: return make_op(pool, OP_COS, x, nullptr);
  case OP_COS: return make_scaled(pool, -1, make_op(pool, OP_SIN, x, nullptr));
  case OP_TAN: return make_add(pool, one, make_multiply(pool, f, f));
  case OP_SINH: return make_op(pool, OP_COSH, x, nullptr);
  case OP_COSH: return make_op(pool, OP_SINH, x, nullptr);
  case OP_TANH: return make_subtract(pool, one, make_multiply(pool, f, f));
  case OP_ABS:
    return make_select(pool, make_op(pool, OP_LESS, x, zero), expr_literal(pool, -1), one);
  case OP_LINOID:
    return make_select(
        pool, make_op(pool, OP_LESS, make_op(pool, OP_ABS, x, nullptr), expr_literal(pool, 1e-2)),
        make_add(pool, expr_literal(pool, -0.5), make_scaled(pool, 1. / 6, x)),
        make_multiply(pool, f,
                      make_subtract(pool, make_divide(pool, make_subtract(pool, one, f), x), one)));
  default: return zero;
  }
}

static const Expr *differentiate(Differentiation *work, const Expr *expr);

static const Expr *differentiate_power(ExprPool *pool, const Expr *expr, const Expr *of_base,
                                       const Expr *of_exponent) {
  const Expr *base = expr->operand[0], *exponent = expr->operand[1];
  const Expr *lower =
      make_op(pool, OP_POWER, base, make_add(pool, exponent, expr_literal(pool, -1)));
  return make_add(
      pool, make_multiply(pool, of_base, make_multiply(pool, exponent, lower)),
      make_multiply(pool, of_exponent, make_multiply(pool, expr, make_op(pool, OP_LOG, base, 0))));
}

static const Expr *apply_rule(Differentiation *work, const Expr *expr) {
  ExprPool *pool = work->pool;
  const Expr *const *x = expr->operand;
  if (expr->op == OP_SELECT)
    return make_select(pool, x[0], differentiate(work, x[1]), differentiate(work, x[2]));
  const Expr *d[3] = {differentiate(work, x[0]), x[1] ? differentiate(work, x[1]) : nullptr};
  if (expr_is(d[0], 0) && (!d[1] || expr_is(d[1], 0)))
    return d[0];
  if (!d[1] && expr->op == OP_SUM)
    return work->held->scope == expr->index ? d[0] : make_like(pool, expr, d);
  if (!d[1])
    return make_multiply(pool, d[0], slope(pool, expr));
  switch (expr->op) {
  case OP_ADD: return make_add(pool, d[0], d[1]);
  case OP_MULTIPLY:
    return make_add(pool, make_multiply(pool, d[0], x[1]), make_multiply(pool, x[0], d[1]));
  case OP_DIVIDE:
    return make_divide(pool, make_subtract(pool, d[0], make_multiply(pool, expr, d[1])), x[1]);
  default: return differentiate_power(pool, expr, d[0], d[1]);
  }
}

static const Expr *differentiate(Differentiation *work, const Expr *expr) {
  /* An operand is older than what is made of it. */
  if (expr->id <= work->held->id || expr->op <= OP_HOLD || expr_is_static(expr))
    return expr_literal(work->pool, expr == work->held);
  const Expr *result = g_hash_table_lookup(work->known, expr);
  if (!result)
    g_hash_table_insert(work->known, (void *)expr, (void *)(result = apply_rule(work, expr)));
  return result;
}

const Expr *derivative(ExprPool *pool, const Expr *expr, const Expr *held) {
  g_autoptr(GHashTable) known = g_hash_table_new(nullptr, nullptr);
  return differentiate(&(Differentiation){pool, held, known}, expr);
}

const Expr *substitute(ExprPool *pool, const Expr *expr, GHashTable *replacements) {
  const Expr *result = g_hash_table_lookup(replacements, expr);
  if (result || !expr->operand[0] || expr_is_static(expr) || expr->op >= OP_SUM)
    return result ? result : expr;
  const Expr *operands[3] = {};
  for (int i = 0; i < 3 && expr->operand[i]; i++)
    operands[i] = substitute(pool, expr->operand[i], replacements);
  result = make_like(pool, expr, operands);
  g_hash_table_insert(replacements, (void *)expr, (void *)result);
  return result;
}

Degree degree_join(Degree a, Degree b) {
  if (a == DEGREE_ZERO || b == DEGREE_ZERO)
    return MAX(a, b);
  return a == b ? a : DEGREE_OTHER;
}

typedef struct {
  Degree (*classify)(const Expr *, void *);
  void *user;
  GHashTable *known;
} Grading;

static Degree combine(Op op, const Degree of[3]) {
  switch (op) {
  case OP_HOLD: return of[0];
  case OP_ADD: return degree_join(of[0], of[1]);
  case OP_SELECT: return of[0] <= DEGREE_CONSTANT ? degree_join(of[1], of[2]) : DEGREE_OTHER;
  case OP_MULTIPLY: return MIN(of[0], of[1]) <= DEGREE_CONSTANT ? MAX(of[0], of[1]) : DEGREE_OTHER;
  case OP_DIVIDE: return of[1] <= DEGREE_CONSTANT ? of[0] : DEGREE_OTHER;
  case OP_RANDOM:
  case OP_RESULT: return DEGREE_OTHER;
  default: return MAX(of[0], of[1]) <= DEGREE_CONSTANT ? DEGREE_CONSTANT : DEGREE_OTHER;
  }
}

static Degree grade(Grading *work, const Expr *expr) {
  Degree result = GPOINTER_TO_UINT(g_hash_table_lookup(work->known, expr));
  if (result || expr_is(expr, 0))
    return result ? result : DEGREE_ZERO;
  Degree of[3] = {DEGREE_ZERO, DEGREE_ZERO, DEGREE_ZERO};
  for (int i = 0; i < 3 && expr->operand[i]; i++)
    of[i] = grade(work, expr->operand[i]);
  result = expr->op == OP_VARIABLE ? work->classify(expr, work->user) : combine(expr->op, of);
  g_hash_table_insert(work->known, (void *)expr, GUINT_TO_POINTER(result));
  return result;
}

Degree degree(const Expr *expr, Degree (*classify)(const Expr *, void *), void *user) {
  g_autoptr(GHashTable) known = g_hash_table_new(nullptr, nullptr);
  return grade(&(Grading){classify, user, known}, expr);
}
