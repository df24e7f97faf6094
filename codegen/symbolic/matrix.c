#include "codegen/symbolic/matrix.h"

#include "codegen/symbolic/algebra.h"

Matrix matrix_zero(Routine *routine, unsigned size) {
  const Matrix zero = {size, ARENA_NEW(routine->arena, const Expr *, (size_t)size *size)};
  for (unsigned i = 0; i < size * size; i++)
    zero.entries[i] = expr_literal(routine->pool, 0);
  return zero;
}

/* own * a + other * a * b */
static Matrix blend(Routine *routine, double own, Matrix a, double other, Matrix b) {
  ExprPool *pool = routine->pool;
  const Matrix result = matrix_zero(routine, a.size);
  for (unsigned i = 0; i < a.size; i++) {
    for (unsigned j = 0; j < a.size; j++) {
      const Expr *sum = expr_literal(pool, 0);
      for (unsigned k = 0; k < a.size; k++)
        if (!expr_is(ENTRY(a, i, k), 0) && !expr_is(ENTRY(b, k, j), 0))
          sum = make_add(pool, sum, make_multiply(pool, ENTRY(a, i, k), ENTRY(b, k, j)));
      ENTRY(result, i, j) =
          make_add(pool, make_scaled(pool, own, ENTRY(a, i, j)), make_scaled(pool, other, sum));
    }
  }
  return result;
}

Matrix matrix_small_growth(Routine *routine, Matrix a, const Expr *factor) {
  const Matrix small = matrix_zero(routine, a.size);
  for (unsigned i = 0; i < a.size * a.size; i++)
    small.entries[i] = make_multiply(routine->pool, factor, a.entries[i]);
  return blend(routine, 1, small, 1. / 2, blend(routine, 1, small, 1. / 3, small));
}

Matrix matrix_double_growth(Routine *routine, Matrix growth) {
  return blend(routine, 2, growth, 1, growth);
}
