/* The functions behind OP_CALL: C's arithmetic, for mechanisms that are written as programs. */
#pragma once

#include "lib/graph/expr.h"

/* An integer has 32 bits, and its number on the host is that of those bits without a sign. */
typedef enum {
  WHOLE_ADD,
  WHOLE_SUBTRACT,
  WHOLE_MULTIPLY,
  WHOLE_DIVIDE, /* a divisor of 0 counts as 1 */
  WHOLE_DIVIDE_SIGNED,
  WHOLE_REMAINDER,
  WHOLE_REMAINDER_SIGNED,
  WHOLE_AND,
  WHOLE_OR,
  WHOLE_XOR,
  WHOLE_SHIFT_LEFT,
  WHOLE_SHIFT_RIGHT,
  WHOLE_SHIFT_RIGHT_SIGNED,
  WHOLE_OF_REAL, /* towards 0, and no further than the type reaches */
  WHOLE_OF_REAL_SIGNED,
  WHOLE_DRAW, /* of an OP_KEY and a count: so many random words on */
  REAL_OF_WHOLE,
  REAL_OF_WHOLE_SIGNED,
  REAL_ADD,   /* never fused with a product */
  FIRST_MATHS /* from here on they are those of math.h that have no Op */
} Primitive;

const char *primitive_name(unsigned primitive);

/* The function of math.h with this name and so many arguments, or 0. */
unsigned primitive_named(const char *name, unsigned arguments);

const Expr *expr_whole(ExprPool *pool, uint32_t value);

/* The value of `expr` with these operands, for any operation that op_apply knows and for OP_CALL.
 */
double expr_apply(const Expr *expr, const double operand[3], bool single_precision);

/* Builds `shape` as it is, but for working out what has only literal operands. */
const Expr *expr_fold(ExprPool *pool, Expr shape, bool single_precision);
