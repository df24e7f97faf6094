#include "codegen/symbolic/poisson.h"

#include "codegen/symbolic/algebra.h"

/* A larger mean is a sum of several counts, so that e^-mean stays well within single precision. */
static const double largest_mean = 12, largest_sum = 1e6;
/* Rounding can leave the terms short of the uniform draw; they have vanished long before this. */
static const double least_term = 1e-12;

enum { LEFT, TERM, COUNT, INVERSION_VALUES };

/* Takes the probabilities of 0, 1, 2, ... from a uniform draw until none is left. */
static const Expr *invert(Routine *routine, unsigned scope, const Expr *uniform, const Expr *mean) {
  ExprPool *pool = routine->pool;
  const Expr *none = make_op(pool, OP_EXP, make_scaled(pool, -1, mean), nullptr);
  const Expr *now[] = {make_subtract(pool, uniform, none), none, expr_literal(pool, 0)};
  Scope *loop = loop_begin(routine, scope, now, INVERSION_VALUES);
  const Expr *count = make_add(pool, now[COUNT], expr_literal(pool, 1));
  const Expr *term = make_multiply(pool, now[TERM], make_divide(pool, mean, count));
  const Expr *next[] = {make_subtract(pool, now[LEFT], term), term, count};
  const Expr *goes_on =
      make_op(pool, OP_AND, make_op(pool, OP_LESS, expr_literal(pool, 0), now[LEFT]),
              make_op(pool, OP_LESS, expr_literal(pool, least_term), now[TERM]));
  loop_end(routine, loop, goes_on, now, next, INVERSION_VALUES);
  return now[COUNT];
}

const Expr *poisson_count(const Frame *frame, unsigned draw, const Expr *mean) {
  Routine *routine = frame->routine;
  ExprPool *pool = routine->pool;
  const Expr *zero = expr_literal(pool, 0), *most = expr_literal(pool, largest_sum);
  const Expr *needed = make_op(pool, OP_CEIL, make_scaled(pool, 1 / largest_mean, mean), nullptr);
  const Expr *pieces = make_select(pool, make_op(pool, OP_LESS, most, needed), most, needed);
  const Expr *now[] = {zero, zero}; /* pieces done, and their total */
  Scope *loop = loop_begin(routine, frame->scope, now, 2);
  const Expr *round = make_add(pool, make_multiply(pool, frame->iteration, pieces), now[0]);
  const Expr *count =
      invert(routine, loop->id, frame_draw(frame, draw, round), make_divide(pool, mean, pieces));
  const Expr *next[] = {make_add(pool, now[0], expr_literal(pool, 1)),
                        make_add(pool, now[1], count)};
  loop_end(routine, loop, make_op(pool, OP_LESS, now[0], pieces), now, next, 2);
  return now[1];
}
