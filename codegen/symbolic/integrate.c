#include "codegen/symbolic/integrate.h"

#include "codegen/symbolic/algebra.h"
#include "codegen/symbolic/calculus.h"
#include "codegen/symbolic/matrix.h"

#include <math.h>

/* A propagator is worked out over this fraction of the step, as a power of two, and doubled up. */
enum { DOUBLINGS = 24 };

static const Expr *own_slope(ExprPool *pool, const Flow *flow) {
  return derivative(pool, flow->rate, flow->held);
}

/* A positive slope is left explicit: it could bring a denominator to zero. */
static const Expr *falling_part(ExprPool *pool, const Expr *slope) {
  const Expr *zero = expr_literal(pool, 0);
  return make_select(pool, make_op(pool, OP_LESS, slope, zero), slope, zero);
}

static const Expr *implicit_change(Routine *routine, const Flow *flow) {
  ExprPool *pool = routine->pool;
  const Expr *z = make_multiply(pool, routine->dt, own_slope(pool, flow));
  return make_divide(pool, make_multiply(pool, routine->dt, flow->rate),
                     make_subtract(pool, expr_literal(pool, 1), falling_part(pool, z)));
}

/* The same step, as an admittance and a current that the cable's links add to. */
static void integrate_cable(Frame *frame, const Statement *statement, const Flow *flow) {
  Routine *routine = frame->routine;
  ExprPool *pool = routine->pool;
  const Statement *equation = statement->body.items[0];
  if (statement->value) {
    const Expr *per_step = make_divide(pool, frame_evaluate(frame, statement->value), routine->dt);
    const Expr *admittance =
        make_subtract(pool, per_step, falling_part(pool, own_slope(pool, flow)));
    const Expr *jump = frame->jumps[equation->target];
    const Expr *inflow =
        jump ? make_add(pool, flow->rate, make_multiply(pool, per_step, jump)) : flow->rate;
    const Expr *change = make_subtract(pool, routine->solved, flow->held);
    routine->drive[0] = admittance;
    routine->drive[1] = make_add(pool, make_multiply(pool, admittance, flow->held), inflow);
    frame_set(frame, statement->source,
              make_subtract(pool, make_multiply(pool, admittance, change), inflow));
  }
  frame_set(frame, equation->target, routine->solved);
}

static const Expr *capped_change(Routine *routine, const Flow *flow) {
  ExprPool *pool = routine->pool;
  const Expr *slope = own_slope(pool, flow), *whole_way = expr_literal(pool, -1);
  const Expr *z = make_multiply(pool, routine->dt, slope);
  const Expr *overshoots = make_op(pool, OP_LESS, z, whole_way);
  const Expr *distance = expr_is_static(slope) ? nullptr : make_cancelled(pool, flow->rate, slope);
  if (distance)
    return make_multiply(pool, distance, make_select(pool, overshoots, whole_way, z));
  return make_divide(pool, make_multiply(pool, routine->dt, flow->rate),
                     make_scaled(pool, -1, make_select(pool, overshoots, z, whole_way)));
}

static const Expr *exponential_change(Routine *routine, const Flow *flow) {
  ExprPool *pool = routine->pool;
  const Expr *slope = own_slope(pool, flow);
  const Expr *z = make_multiply(pool, routine->dt, slope);
  const Expr *distance = expr_is_static(slope) ? nullptr : make_cancelled(pool, flow->rate, slope);
  if (distance)
    return make_multiply(pool, distance, make_op(pool, OP_EXPM1, z, nullptr));
  return make_multiply(pool, make_multiply(pool, routine->dt, flow->rate),
                       make_op(pool, OP_EXPREL, z, nullptr));
}

/* The coefficient of `source` in `flow`, or 0 where it is not constant: such a term is taken as
 * an input that stays as it is through the step. So is what a row reads from its cell. */
static const Expr *coupling(ExprPool *pool, const Flow *flow, const Flow *source) {
  const Expr *slope = derivative(pool, flow->rate, source->held);
  const bool reachable = flow->held->scope == 0 || flow->held->scope == source->held->scope;
  return expr_is_static(slope) && reachable ? slope : expr_literal(pool, 0);
}

/* `flow`, then the linear flows that drive it, directly or through others. */
static List linear_system(const Frame *frame, const Flow *flow) {
  Routine *routine = frame->routine;
  List system = {};
  list_add(routine->arena, &system, flow);
  FOR_EACH (const Flow, member, system)
    FOR_EACH (const Flow, other, frame->flows)
      if (list_find(&system, other) < 0 && !expr_is(coupling(routine->pool, member, other), 0) &&
          expr_is_static(own_slope(routine->pool, other)))
        list_add(routine->arena, &system, other);
  return system;
}

/* With x' = A x + b, a step adds (the integral of e^At over the step) times x'. That integral is
 * the top right block of the exponential of [A I; 0 0]. */
static const Expr *propagated_change(const Frame *frame, const List *system) {
  Routine *routine = frame->routine;
  ExprPool *pool = routine->pool;
  Matrix growth = matrix_zero(routine, 2 * system->count);
  FOR_EACH (const Flow, row, *system) {
    ENTRY(growth, row_index, system->count + row_index) = expr_literal(pool, 1);
    FOR_EACH (const Flow, column, *system)
      ENTRY(growth, row_index, column_index) = coupling(pool, row, column);
  }
  growth =
      matrix_small_growth(routine, growth, make_scaled(pool, ldexp(1, -DOUBLINGS), routine->dt));
  for (int i = 0; i < DOUBLINGS; i++)
    growth = matrix_double_growth(routine, growth);
  const Expr *change = expr_literal(pool, 0);
  FOR_EACH (const Flow, source, *system) {
    const Expr *term =
        make_multiply(pool, ENTRY(growth, 0, system->count + source_index), source->rate);
    const unsigned rows = source->held->scope == frame->scope ? 0 : source->held->scope;
    change = make_add(pool, change, routine_reduce(routine, OP_SUM, rows, term));
  }
  return change;
}

static const Expr *exact_change(const Frame *frame, const Flow *flow) {
  if (expr_is_static(own_slope(frame->routine->pool, flow))) {
    const List system = linear_system(frame, flow);
    if (system.count > 1)
      return propagated_change(frame, &system);
  }
  return exponential_change(frame->routine, flow);
}

/* Replaces `rates` by those a fraction of the step later along them. */
static void runge_kutta_stage(const Frame *frame, Flow *const *flows, unsigned count,
                              double fraction, const Expr **rates) {
  ExprPool *pool = frame->routine->pool;
  const Expr *ahead = make_scaled(pool, fraction, frame->routine->dt);
  g_autoptr(GHashTable) moved = g_hash_table_new(nullptr, nullptr);
  g_hash_table_insert(moved, (void *)frame->step,
                      (void *)make_add(pool, frame->step, expr_literal(pool, fraction)));
  for (unsigned i = 0; i < count; i++)
    g_hash_table_insert(
        moved, (void *)flows[i]->held,
        (void *)make_add(pool, flows[i]->held, make_multiply(pool, ahead, rates[i])));
  for (unsigned i = 0; i < count; i++)
    rates[i] = substitute(pool, flows[i]->rate, moved);
}

static void runge_kutta_changes(const Frame *frame, Flow *const *flows, unsigned count,
                                const Expr **changes) {
  static const double fractions[] = {0, 0.5, 0.5, 1}, weights[] = {1. / 6, 1. / 3, 1. / 3, 1. / 6};
  ExprPool *pool = frame->routine->pool;
  const Expr **rates = ARENA_NEW(frame->routine->arena, const Expr *, count);
  for (unsigned i = 0; i < count; i++) {
    rates[i] = flows[i]->rate;
    changes[i] = expr_literal(pool, 0);
  }
  for (size_t stage = 0; stage < G_N_ELEMENTS(fractions); stage++) {
    if (stage > 0)
      runge_kutta_stage(frame, flows, count, fractions[stage], rates);
    const Expr *share = make_scaled(pool, weights[stage], frame->routine->dt);
    for (unsigned i = 0; i < count; i++)
      changes[i] = make_add(pool, changes[i], make_multiply(pool, share, rates[i]));
  }
}

static const Expr *change_of(const Frame *frame, Scheme scheme, const Flow *flow) {
  switch (scheme) {
  case SCHEME_IMPLICIT: return implicit_change(frame->routine, flow);
  case SCHEME_CAPPED: return capped_change(frame->routine, flow);
  case SCHEME_EXACT: return exact_change(frame, flow);
  default: return make_multiply(frame->routine->pool, frame->routine->dt, flow->rate);
  }
}

void integrate(Frame *frame, const Statement *statement) {
  Arena *arena = frame->routine->arena;
  const unsigned count = statement->body.count;
  Flow **flows = ARENA_NEW(arena, Flow *, count);
  const Expr **changes = ARENA_NEW(arena, const Expr *, count);
  FOR_EACH (const Statement, equation, statement->body) {
    const Flow flow = {frame->values[equation->target], frame_evaluate(frame, equation->value)};
    flows[equation_index] = arena_copy(arena, &flow, sizeof flow);
    if (statement->scheme == SCHEME_EXACT)
      list_add(arena, &frame->flows, flows[equation_index]);
  }
  if (statement->scheme == SCHEME_CABLE) {
    integrate_cable(frame, statement, flows[0]);
    return;
  }
  if (statement->scheme == SCHEME_RUNGE_KUTTA)
    runge_kutta_changes(frame, flows, count, changes);
  else
    for (unsigned i = 0; i < count; i++)
      changes[i] = change_of(frame, statement->scheme, flows[i]);
  FOR_EACH (const Statement, equation, statement->body) {
    ExprPool *pool = frame->routine->pool;
    const Expr *next = make_add(pool, flows[equation_index]->held, changes[equation_index]);
    const Expr *jump = frame->jumps[equation->target];
    frame_set(frame, equation->target, jump ? make_add(pool, next, jump) : next);
  }
}
