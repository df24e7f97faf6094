#include "codegen/symbolic/storage.h"

#include "codegen/symbolic/algebra.h"

#include <math.h>

/* A time as `now` times the number of the current step, plus `rest` steps. */
typedef struct {
  double now;
  const Expr *rest;
} Steps;

typedef struct {
  Routine *routine;
  GHashTable *known;
} Counter;

static const Expr *whole(const Routine *routine, Steps steps) {
  return make_add(routine->pool, make_scaled(routine->pool, steps.now, routine->step), steps.rest);
}

static Steps count(Counter *counter, const Expr *time);

static Steps count_product(Counter *counter, const Expr *time) {
  const Routine *routine = counter->routine;
  ExprPool *pool = routine->pool;
  const Factored product = factored(pool, time);
  if (product.coefficient->op == OP_LITERAL && product.core != time) {
    const Steps inner = count(counter, product.core);
    return (Steps){product.coefficient->value * inner.now,
                   make_multiply(pool, product.coefficient, inner.rest)};
  }
  const Expr *ratio =
      make_op(pool, OP_SNAP, make_divide(pool, product.coefficient, routine->dt), 0);
  if (product.core == routine->step && ratio->op == OP_LITERAL)
    return (Steps){ratio->value, expr_literal(pool, 0)};
  return (Steps){0, make_multiply(pool, ratio, product.core)};
}

static Steps count_afresh(Counter *counter, const Expr *time) {
  const Routine *routine = counter->routine;
  ExprPool *pool = routine->pool;
  if (expr_is_static(time))
    return (Steps){0, make_op(pool, OP_SNAP, make_divide(pool, time, routine->dt), nullptr)};
  if (time->op != OP_ADD && time->op != OP_SELECT)
    return count_product(counter, time);
  const int first = time->op == OP_SELECT;
  const Steps a = count(counter, time->operand[first]),
              b = count(counter, time->operand[first + 1]);
  if (time->op == OP_ADD)
    return (Steps){a.now + b.now, make_add(pool, a.rest, b.rest)};
  if (a.now == b.now)
    return (Steps){a.now, make_select(pool, time->operand[0], a.rest, b.rest)};
  return (Steps){0, make_select(pool, time->operand[0], whole(routine, a), whole(routine, b))};
}

static Steps count(Counter *counter, const Expr *time) {
  const Steps *known = g_hash_table_lookup(counter->known, time);
  if (known)
    return *known;
  const Steps steps = count_afresh(counter, unheld(time));
  g_hash_table_insert(counter->known, (void *)time, g_memdup2(&steps, sizeof steps));
  return steps;
}

static Steps in_steps(Routine *routine, const Expr *time) {
  g_autoptr(GHashTable) known = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free);
  return count(&(Counter){routine, known}, time);
}

/* A power of two, so that scaling rounds nothing, near the unit made of mV, nA, ms, um and mM. */
static double unit_of(const Routine *routine, Dimension dimension) {
  static const int bits[BASE_DIMENSIONS] = {
      [MASS] = -30, [LENGTH] = -20, [TIME] = -10, [CURRENT] = -30, [AMOUNT] = -60};
  int exponent = 0;
  for (int i = 0; i < BASE_DIMENSIONS && routine->single_precision; i++)
    exponent += bits[i] * dimension.power[i];
  return ldexp(1, CLAMP(exponent, -50, 50));
}

const Expr *from_stored(Routine *routine, Storage storage, const Expr *step, const Expr *stored) {
  ExprPool *pool = routine->pool;
  if (!dimension_equal(storage.dimension, DIMENSION_TIME))
    return stored->is_integer ? stored
                              : make_scaled(pool, unit_of(routine, storage.dimension), stored);
  const Expr *time = make_multiply(pool, routine->dt, stored);
  return storage.is_instant ? make_add(pool, make_multiply(pool, routine->dt, step), time) : time;
}

const Expr *to_stored(Routine *routine, Storage storage, const Expr *step, const Expr *value) {
  if (value->is_integer)
    return value;
  if (!dimension_equal(storage.dimension, DIMENSION_TIME))
    return make_scaled(routine->pool, 1 / unit_of(routine, storage.dimension), unheld(value));
  Steps steps = in_steps(routine, value);
  steps.now -= storage.is_instant && step == routine->step;
  return whole(routine, steps);
}

double number_from_stored(const Routine *routine, Storage storage, double dt, uint32_t step,
                          double stored) {
  if (!dimension_equal(storage.dimension, DIMENSION_TIME))
    return stored * unit_of(routine, storage.dimension);
  return (stored + (storage.is_instant ? step : 0)) * dt;
}

double number_to_stored(const Routine *routine, Storage storage, double dt, uint32_t step,
                        double value) {
  if (!dimension_equal(storage.dimension, DIMENSION_TIME))
    return value / unit_of(routine, storage.dimension);
  return op_apply(OP_SNAP, (double[3]){value / dt}) - (storage.is_instant ? step : 0);
}

const Expr *combine_times(Routine *routine, Op op, const Expr *a, const Expr *b) {
  ExprPool *pool = routine->pool;
  Steps left = in_steps(routine, a), right = in_steps(routine, b);
  const double common = MIN(left.now, right.now);
  left.now -= common;
  right.now -= common;
  const Expr *result = make_op(pool, op, whole(routine, left), whole(routine, right));
  return op == OP_SUBTRACT ? make_multiply(pool, routine->dt, result) : result;
}
