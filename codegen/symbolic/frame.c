#include "codegen/symbolic/frame.h"

#include "codegen/symbolic/algebra.h"
#include "codegen/symbolic/integrate.h"
#include "codegen/symbolic/kinetics.h"
#include "codegen/symbolic/poisson.h"
#include "codegen/symbolic/verbatim.h"

Frame frame_fork(const Frame *frame) {
  Frame fork = *frame;
  fork.values = arena_copy(frame->routine->arena, frame->values,
                           frame_size(frame->mechanism) * sizeof(const Expr *));
  fork.flows.capacity = fork.flows.count; /* adding to it copies it */
  return fork;
}

void frame_set(Frame *frame, unsigned variable, const Expr *value) {
  if (value != frame->values[variable] && frame->is_held &&
      variable < frame->mechanism->variables.count && frame->is_held[variable])
    value = expr_intern(frame->routine->pool,
                        (Expr){OP_HOLD, ++frame->routine->holds, .operand = {value},
                               .level = LEVEL_DYNAMIC, .scope = frame->scope});
  frame->values[variable] = value;
}

static bool is_running_time(const Frame *frame, const Expr *expr) {
  if (expr->op == OP_ADD || expr->op == OP_SUBTRACT)
    return is_running_time(frame, expr->operand[0]) || is_running_time(frame, expr->operand[1]);
  if (expr->op != OP_VARIABLE)
    return expr->op == OP_TIME;
  const Variable *variable = mechanism_variable(frame->mechanism, expr->index);
  return variable->role == ROLE_STATE && dimension_equal(variable->dimension, DIMENSION_TIME);
}

const Expr *frame_draw(const Frame *frame, unsigned draw, const Expr *round) {
  return expr_intern(frame->routine->pool,
                     (Expr){OP_RANDOM, draw, .operand = {frame->element, round}});
}

const Expr *frame_evaluate(const Frame *frame, const Expr *expr) {
  Routine *routine = frame->routine;
  ExprPool *pool = routine->pool;
  const Expr *operand[3] = {};
  for (int i = 0; i < 3 && expr->operand[i]; i++)
    operand[i] = frame_evaluate(frame, expr->operand[i]);
  if (frame->mechanism->is_verbatim)
    return verbatim_value(frame, expr, operand);
  switch (expr->op) {
  case OP_LITERAL: return expr_literal(pool, expr->value);
  case OP_VARIABLE: return frame->values[expr->index];
  case OP_TIME: return frame->time;
  case OP_RANDOM: return frame_draw(frame, expr->index, frame->iteration);
  case OP_POISSON: return poisson_count(frame, expr->index, operand[0]);
  case OP_TIMETABLE: /* its entries are in steps */
    return make_multiply(pool, routine->dt, expr_unary(pool, OP_TIMETABLE, operand[0]));
  case OP_CLUSTER_SUM:
  case OP_CLUSTER_MAX:
    return expr_intern(pool, (Expr){expr->op, .operand = {operand[0]}, .level = LEVEL_DYNAMIC});
  case OP_SELECT: return make_select(pool, operand[0], operand[1], operand[2]);
  case OP_SUBTRACT:
  case OP_LESS:
  case OP_LESS_EQUAL:
  case OP_EQUAL:
    g_assert(expr->operand[0] && expr->operand[1]);
    /* The way to say "in every step". What is assigned then need not be kept. */
    if (frame->is_after_start && expr->op != OP_SUBTRACT && expr_is(operand[0], 0) &&
        expr->operand[1]->op == OP_TIME)
      return make_truth(pool, expr->op != OP_EQUAL);
    if (frame->mechanism->sums_time && expr->op != OP_SUBTRACT && frame->step == routine->step)
      for (int i = 0; i < 2; i++)
        if (expr->operand[i]->op == OP_TIME && expr_is_static(operand[!i]))
          operand[!i] = make_multiply(pool, routine->dt,
                                      make_op(pool, OP_SUMMED_STEPS, operand[!i], routine->dt));
    if (is_running_time(frame, expr->operand[0]) || is_running_time(frame, expr->operand[1]))
      return combine_times(routine, expr->op, operand[0], operand[1]);
    break;
  default: break;
  }
  return make_op(pool, expr->op, operand[0], operand[1]);
}

static void run_branches(Frame *frame, const Statement *statement) {
  const Expr *condition = frame_evaluate(frame, statement->value);
  Frame taken = frame_fork(frame), other = frame_fork(frame);
  verbatim_enter(&taken, condition);
  verbatim_enter(&other, make_op(frame->routine->pool, OP_NOT, condition, nullptr));
  frame_run(&taken, &statement->body);
  frame_run(&other, &statement->otherwise);
  for (unsigned i = 0; i < frame_size(frame->mechanism); i++)
    if (taken.values[i] != frame->values[i] || other.values[i] != frame->values[i])
      frame_set(frame, i,
                make_select(frame->routine->pool, condition, taken.values[i], other.values[i]));
}

typedef struct {
  const Mechanism *mechanism;
  GArray *indices; /* into a frame's values */
} Targets;

static void note_target(const Statement *statement, void *user) {
  Targets *targets = user;
  const bool emits = statement->kind == STATEMENT_EMIT;
  const unsigned index = statement->target + (emits ? targets->mechanism->variables.count : 0);
  for (unsigned i = 0; i < targets->indices->len; i++)
    if (g_array_index(targets->indices, unsigned, i) == index)
      return;
  if (emits || statement->kind == STATEMENT_ASSIGN)
    g_array_append_val(targets->indices, index);
}

GArray *block_targets(const Mechanism *mechanism, const List *block) {
  Targets targets = {mechanism, g_array_new(FALSE, FALSE, sizeof(unsigned))};
  statements_visit(block, note_target, &targets);
  return targets.indices;
}

static Storage storage_of(const Frame *frame, unsigned index) {
  return index < frame->mechanism->variables.count ? frame->storage[index]
                                                   : (Storage){DIMENSIONLESS, false};
}

static void store_targets(const Frame *frame, const GArray *targets, const Expr **stored) {
  for (unsigned i = 0; i < targets->len; i++) {
    const unsigned index = g_array_index(targets, unsigned, i);
    stored[i] =
        to_stored(frame->routine, storage_of(frame, index), frame->step, frame->values[index]);
  }
}

static void load_targets(Frame *frame, const GArray *targets, const Expr *const *stored) {
  for (unsigned i = 0; i < targets->len; i++) {
    const unsigned index = g_array_index(targets, unsigned, i);
    frame_set(frame, index,
              from_stored(frame->routine, storage_of(frame, index), frame->step, stored[i]));
  }
}

/* Runs `block` while the mechanism's expression `test` holds, or else `count` times. The loop
 * carries what the block assigns, and last the number of rounds so far. */
static void run_loop(Frame *frame, const List *block, const Expr *test, const Expr *count) {
  Routine *routine = frame->routine;
  ExprPool *pool = routine->pool;
  g_autoptr(GArray) targets = block_targets(frame->mechanism, block);
  const unsigned last = targets->len;
  const Expr **carried = ARENA_NEW(routine->arena, const Expr *, last + 1);
  const Expr **next = ARENA_NEW(routine->arena, const Expr *, last + 1);
  store_targets(frame, targets, carried);
  carried[last] = expr_literal(pool, 0);
  Scope *loop = loop_begin(routine, frame->scope, carried, last + 1);
  Frame inner = frame_fork(frame);
  inner.scope = loop->id;
  inner.iteration = make_add(pool, frame->iteration, carried[last]);
  load_targets(&inner, targets, carried);
  const Expr *condition =
      test ? frame_evaluate(&inner, test) : make_op(pool, OP_LESS, carried[last], count);
  condition = verbatim_enter(&inner, condition);
  frame_run(&inner, block);
  store_targets(&inner, targets, next);
  next[last] = make_add(pool, carried[last], expr_literal(pool, 1));
  loop_end(routine, loop, condition, carried, next, last + 1);
  load_targets(frame, targets, carried);
}

void frame_add(Frame *frame, const Expr *const *increments, const Expr *count) {
  ExprPool *pool = frame->routine->pool;
  for (unsigned i = 0; i < frame_size(frame->mechanism); i++)
    if (increments[i])
      frame_set(frame, i,
                make_add(pool, frame->values[i], make_multiply(pool, increments[i], count)));
}

void frame_repeat(Frame *frame, const List *block, const Expr *count) {
  const Expr **increments = frame_increments(frame, block);
  if (increments)
    frame_add(frame, increments, count);
  else
    run_loop(frame, block, nullptr, count);
}

void frame_run(Frame *frame, const List *block) {
  ExprPool *pool = frame->routine->pool;
  FOR_EACH (const Statement, statement, *block) {
    const unsigned sent = frame->mechanism->variables.count + statement->target;
    switch (statement->kind) {
    case STATEMENT_ASSIGN:
      frame_set(frame, statement->target, frame_evaluate(frame, statement->value));
      break;
    case STATEMENT_EMIT:
      frame->values[sent] = make_add(pool, frame->values[sent], expr_literal(pool, 1));
      break;
    case STATEMENT_IF: run_branches(frame, statement); break;
    case STATEMENT_WHILE: run_loop(frame, &statement->body, statement->value, nullptr); break;
    case STATEMENT_REPEAT:
      frame_repeat(frame, &statement->body,
                   make_op(pool, OP_FLOOR, frame_evaluate(frame, statement->value), nullptr));
      break;
    case STATEMENT_STORE: verbatim_store(frame, statement); break;
    case STATEMENT_KINETICS: kinetics_run(frame, statement); break;
    default: integrate(frame, statement); break;
    }
  }
}

const Expr **frame_increments(const Frame *frame, const List *block) {
  Routine *routine = frame->routine;
  g_autoptr(GArray) targets = block_targets(frame->mechanism, block);
  Frame from_zero = frame_fork(frame), from_any = frame_fork(frame);
  from_zero.is_held = from_any.is_held = nullptr;
  for (unsigned i = 0; i < targets->len; i++) {
    const unsigned index = g_array_index(targets, unsigned, i);
    from_zero.values[index] = expr_literal(routine->pool, 0);
    from_any.values[index] =
        routine_symbol(routine, (Symbol){.kind = SYMBOL_UNKNOWN}, LEVEL_DYNAMIC, 0)->leaf;
  }
  const Frame before = frame_fork(&from_any);
  frame_run(&from_zero, block);
  frame_run(&from_any, block);
  const Expr **increments = ARENA_NEW(routine->arena, const Expr *, frame_size(frame->mechanism));
  for (unsigned i = 0; i < targets->len; i++) {
    const unsigned index = g_array_index(targets, unsigned, i);
    increments[index] = from_zero.values[index];
    if (!expr_is_static(increments[index]) ||
        from_any.values[index] != make_add(routine->pool, before.values[index], increments[index]))
      return nullptr;
  }
  return increments;
}
