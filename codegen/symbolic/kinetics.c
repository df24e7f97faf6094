#include "codegen/symbolic/kinetics.h"

#include "codegen/symbolic/algebra.h"
#include "codegen/symbolic/matrix.h"

/* One implicit step of this many seconds reaches the steady state. */
static const double endless_time = 1e12;
/* The largest norm at which a third-order series stands for the exponential. */
static const double small_norm = 0x1p-10;

static unsigned state_number(GArray *states, unsigned variable) {
  for (unsigned i = 0; i < states->len; i++)
    if (g_array_index(states, unsigned, i) == variable)
      return i;
  return g_array_append_val(states, variable)->len - 1;
}

/* Entry (i, j) is the share of state i that the rates move to state j in `time`. */
static Matrix transfers(const Frame *frame, const Statement *statement, GArray *states,
                        const Expr *time) {
  ExprPool *pool = frame->routine->pool;
  FOR_EACH (const Statement, transition, statement->body) {
    state_number(states, transition->source);
    state_number(states, transition->target);
  }
  const Matrix moved = matrix_zero(frame->routine, states->len);
  FOR_EACH (const Statement, transition, statement->body) {
    const Expr **entry = &ENTRY(moved, state_number(states, transition->source),
                                state_number(states, transition->target));
    if (transition->source != transition->target)
      *entry = make_add(pool, *entry,
                        make_multiply(pool, time, frame_evaluate(frame, transition->value)));
  }
  return moved;
}

static void add_product(ExprPool *pool, const Expr **sum, const Expr *a, const Expr *b) {
  *sum = make_add(pool, *sum, make_multiply(pool, a, b));
}

/* Backward Euler by an elimination with no subtraction, which is accurate for any step. The
 * diagonal holds what each state keeps. */
static void solve_implicit(Routine *routine, Matrix moved, const Expr **x) {
  ExprPool *pool = routine->pool;
  const Expr **inverse = ARENA_NEW(routine->arena, const Expr *, moved.size);
  for (unsigned i = 0; i < moved.size; i++)
    ENTRY(moved, i, i) = expr_literal(pool, 1);
  for (unsigned n = moved.size; n-- > 0;) {
    const Expr *total = ENTRY(moved, n, n);
    for (unsigned j = 0; j < n; j++)
      total = make_add(pool, total, ENTRY(moved, n, j));
    inverse[n] = make_divide(pool, expr_literal(pool, 1), total);
    for (unsigned j = 0; j < n; j++) {
      const Expr *share = make_multiply(pool, ENTRY(moved, n, j), inverse[n]);
      add_product(pool, &x[j], x[n], share);
      add_product(pool, &ENTRY(moved, j, j), ENTRY(moved, j, n),
                  make_multiply(pool, ENTRY(moved, n, n), inverse[n]));
      for (unsigned k = 0; k < n; k++)
        if (k != j)
          add_product(pool, &ENTRY(moved, k, j), ENTRY(moved, k, n), share);
    }
  }
  for (unsigned n = 0; n < moved.size; n++) {
    for (unsigned k = 0; k < n; k++)
      add_product(pool, &x[n], ENTRY(moved, k, n), x[k]);
    x[n] = make_multiply(pool, x[n], inverse[n]);
  }
}

/* The power of two that brings `norm` below `small_norm`. */
static const Expr *shrinking_factor(const Frame *frame, const Expr *norm) {
  ExprPool *pool = frame->routine->pool;
  const Expr *factor = expr_literal(pool, 1);
  Scope *loop = loop_begin(frame->routine, frame->scope, &factor, 1);
  const Expr *half = make_scaled(pool, 0.5, factor);
  loop_end(
      frame->routine, loop,
      make_op(pool, OP_LESS, expr_literal(pool, small_norm), make_multiply(pool, norm, factor)),
      &factor, &half, 1);
  return factor;
}

static Matrix exponential_growth(const Frame *frame, Matrix generator, const Expr *norm) {
  Routine *routine = frame->routine;
  ExprPool *pool = routine->pool;
  const unsigned last = generator.size * generator.size;
  const Expr *factor = shrinking_factor(frame, norm);
  const Matrix small = matrix_small_growth(routine, generator, factor);
  const Matrix growth = {small.size, ARENA_NEW(routine->arena, const Expr *, last + 1)};
  const Expr **next = ARENA_NEW(routine->arena, const Expr *, last + 1);
  for (unsigned i = 0; i <= last; i++)
    growth.entries[i] = i < last ? small.entries[i] : factor;
  Scope *loop = loop_begin(routine, frame->scope, growth.entries, last + 1);
  const Matrix doubled = matrix_double_growth(routine, growth);
  const Expr *reached = growth.entries[last];
  for (unsigned i = 0; i <= last; i++)
    next[i] = i < last ? doubled.entries[i] : make_scaled(pool, 2, reached);
  const Expr *goes_on =
      make_op(pool, OP_AND, make_op(pool, OP_LESS, expr_literal(pool, 0), reached),
              make_op(pool, OP_LESS, reached, expr_literal(pool, 1)));
  loop_end(routine, loop, goes_on, growth.entries, next, last + 1);
  return growth;
}

static void solve_exactly(const Frame *frame, Matrix moved, const Expr **x) {
  ExprPool *pool = frame->routine->pool;
  const Expr *norm = expr_literal(pool, 0);
  for (unsigned i = 0; i < moved.size; i++) {
    const Expr *leaving = expr_literal(pool, 0);
    for (unsigned j = 0; j < moved.size; j++)
      leaving = make_add(pool, leaving, ENTRY(moved, i, j));
    ENTRY(moved, i, i) = make_scaled(pool, -1, leaving);
    norm = make_add(pool, norm, make_op(pool, OP_ABS, leaving, nullptr));
  }
  const Matrix growth = exponential_growth(frame, moved, norm);
  const Expr **before = arena_copy(frame->routine->arena, x, moved.size * sizeof(const Expr *));
  for (unsigned j = 0; j < moved.size; j++)
    for (unsigned i = 0; i < moved.size; i++)
      add_product(pool, &x[j], before[i], ENTRY(growth, i, j));
}

void kinetics_run(Frame *frame, const Statement *statement) {
  Routine *routine = frame->routine;
  g_autoptr(GArray) states = g_array_new(FALSE, FALSE, sizeof(unsigned));
  const Matrix moved =
      transfers(frame, statement, states,
                statement->scheme == SCHEME_STEADY_STATE ? expr_literal(routine->pool, endless_time)
                                                         : routine->dt);
  const Expr **x = ARENA_NEW(routine->arena, const Expr *, moved.size);
  for (unsigned i = 0; i < moved.size; i++)
    x[i] = frame->values[g_array_index(states, unsigned, i)];
  if (statement->scheme == SCHEME_EXACT)
    solve_exactly(frame, moved, x);
  else
    solve_implicit(routine, moved, x);
  for (unsigned i = 0; i < moved.size; i++)
    frame_set(frame, g_array_index(states, unsigned, i), x[i]);
}
