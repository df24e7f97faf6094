/* Derivatives, substitution and linearity. */
#pragma once

#include "lib/graph/expr.h"

/* d expr / d held, where `held` is an OP_HOLD. All other OP_HOLD count as constants. If `held`
 * belongs to a row of a loop, so does the result. */
const Expr *derivative(ExprPool *pool, const Expr *expr, const Expr *held);

/* `expr` with each key of `replacements` replaced by its value. The table gains entries. */
const Expr *substitute(ExprPool *pool, const Expr *expr, GHashTable *replacements);

typedef enum {
  DEGREE_ZERO = 1, /* the literal 0, which is both of the next */
  DEGREE_CONSTANT,
  DEGREE_LINEAR, /* with no constant term */
  DEGREE_OTHER,
} Degree;

/* The degree of `expr` in the variables that `classify` calls linear. */
Degree degree(const Expr *expr, Degree (*classify)(const Expr *variable, void *user), void *user);

/* The degree of a sum. */
Degree degree_join(Degree a, Degree b);
