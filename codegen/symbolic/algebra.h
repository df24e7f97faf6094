/* Builds expressions in a normal form. Whatever depends on parameters alone is drawn together into
 * one coefficient or offset, which the host then works out once, in double precision. */
#pragma once

#include "lib/graph/expr.h"

const Expr *make_add(ExprPool *pool, const Expr *a, const Expr *b);
const Expr *make_subtract(ExprPool *pool, const Expr *a, const Expr *b);
const Expr *make_multiply(ExprPool *pool, const Expr *a, const Expr *b);
const Expr *make_divide(ExprPool *pool, const Expr *a, const Expr *b);
const Expr *make_scaled(ExprPool *pool, double factor, const Expr *a);
const Expr *make_select(ExprPool *pool, const Expr *condition, const Expr *a, const Expr *b);
const Expr *make_truth(ExprPool *pool, bool truth);

/* Any operation that op_apply knows. `b` is nullptr for those of one operand. */
const Expr *make_op(ExprPool *pool, Op op, const Expr *a, const Expr *b);

/* An expression like `original`, with other operands. */
const Expr *make_like(ExprPool *pool, const Expr *original, const Expr *const operand[3]);

/* a / b if b cancels a factor of a, so that no division by it remains; else nullptr. */
const Expr *make_cancelled(ExprPool *pool, const Expr *a, const Expr *b);

/* A product of something that changes rarely and something that changes more often. */
typedef struct {
  const Expr *coefficient, *core; /* either may be the literal 1 */
} Factored;

Factored factored(ExprPool *pool, const Expr *expr);

/* What is left when all OP_HOLD are taken from the outside of `expr`. */
static inline const Expr *unheld(const Expr *expr) {
  while (expr->op == OP_HOLD)
    expr = expr->operand[0];
  return expr;
}
