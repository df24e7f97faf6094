#include "codegen/synapses/learner.h"

#include "codegen/emit/tape.h"
#include "codegen/symbolic/algebra.h"
#include "codegen/symbolic/calculus.h"

#include <string.h>

static const Expr *unknown(Routine *routine) {
  return routine_symbol(routine, (Symbol){.kind = SYMBOL_UNKNOWN}, LEVEL_DYNAMIC, 0)->leaf;
}

/* Runs a handler. What it adds to the variables that are not private must be one amount, times a
 * fixed coefficient for each. Returns that amount, or nullptr if it is not so. */
static const Expr *run_handler(Frame *frame, const bool *is_private, unsigned port,
                               const Expr **coefficients) {
  ExprPool *pool = frame->routine->pool;
  const List *handler = frame->mechanism->handlers.items[port];
  g_autoptr(GArray) targets = block_targets(frame->mechanism, handler);
  const unsigned *first = (const unsigned *)targets->data, *end = first + targets->len;
  const unsigned variables = frame->mechanism->variables.count;
  const Expr *amount = expr_literal(pool, 0);
  frame->is_held = nullptr;
  Frame from_any = frame_fork(frame);
  for (const unsigned *i = first; i < end; i++) {
    if (*i < variables && !is_private[*i]) {
      frame->values[*i] = expr_literal(pool, 0);
      from_any.values[*i] = unknown(frame->routine);
    }
  }
  const Frame before = frame_fork(&from_any);
  frame_run(frame, handler);
  frame_run(&from_any, handler);
  for (const unsigned *i = first; i < end; i++) {
    const Expr *value = frame->values[*i];
    if (*i >= variables || (is_private[*i] && from_any.values[*i] == value))
      continue;
    const Factored added =
        expr_is_static(value) ? (Factored){value, expr_literal(pool, 1)} : factored(pool, value);
    if (is_private[*i] || from_any.values[*i] != make_add(pool, before.values[*i], value) ||
        (!expr_is(amount, 0) && amount != added.core))
      return nullptr;
    amount = added.core;
    coefficients[*i] = added.coefficient;
  }
  return amount;
}

void learner_receive(const Learner *learner, Frame *frame, const Expr *amount) {
  Routine *routine = frame->routine;
  const Expr **coefficients = ARENA_NEW(routine->arena, const Expr *, frame_size(frame->mechanism));
  Frame any = frame_fork(frame);
  FOR_EACH (const Variable, variable, frame->mechanism->variables)
    if (learner->is_private[variable_index] || variable->role == ROLE_WEIGHT)
      any.values[variable_index] = unknown(routine);
  run_handler(&any, learner->is_private, learner->in_port, coefficients);
  frame_add(frame, coefficients, amount);
}

typedef struct {
  Learner *learner;
  Routine *routine;
  const Lowered *lowered;
  Frame quiet; /* after a step with no events */
  List merged; /* Symbol */
  const Expr *weight;
} Builder;

static Degree in_merged_state(const Expr *variable, void *user) {
  Builder *builder = user;
  const Symbol *symbol = symbol_of(builder->routine, variable);
  if (variable == builder->weight || symbol->kind == SYMBOL_PEER)
    return DEGREE_OTHER;
  if (symbol->kind == SYMBOL_STATE && list_find(&builder->merged, symbol) < 0)
    list_add(builder->routine->arena, &builder->merged, symbol);
  return symbol->kind == SYMBOL_STATE ? DEGREE_LINEAR : DEGREE_CONSTANT;
}

/* What reaches the cell between events is merged, and all other state is private. */
static bool split_state(Builder *builder) {
  const Expr *const *values = builder->quiet.values;
  Degree total = DEGREE_LINEAR;
  FOR_EACH (const Contribution, contribution, builder->learner->group->contributions)
    total = degree_join(total, degree(values[contribution->variable], in_merged_state, builder));
  FOR_EACH (const Symbol, state, builder->merged)
    total = expr_is(state->initial, 0)
                ? degree_join(total, degree(values[state->index], in_merged_state, builder))
                : DEGREE_OTHER;
  for (unsigned i = 0; i < builder->quiet.mechanism->variables.count; i++)
    builder->learner->is_private[i] =
        builder->lowered->states[i] && list_find(&builder->merged, builder->lowered->states[i]) < 0;
  return total == DEGREE_LINEAR;
}

/* factor * x + offset, with both fixed; `factor` is nullptr if the expression is anything else. */
typedef struct {
  const Expr *factor, *offset;
} Affine;

static Affine affine_in(ExprPool *pool, const Expr *expr, const Expr *x) {
  expr = unheld(expr);
  if (expr == x || expr_is_static(expr))
    return (Affine){expr_literal(pool, expr == x), expr == x ? expr_literal(pool, 0) : expr};
  if (expr->op != OP_ADD && !(expr->op == OP_MULTIPLY && expr_is_static(expr->operand[0])))
    return (Affine){};
  const Affine a = affine_in(pool, expr->operand[0], x), b = affine_in(pool, expr->operand[1], x);
  if (!a.factor || !b.factor)
    return (Affine){};
  if (expr->op == OP_ADD)
    return (Affine){make_add(pool, a.factor, b.factor), make_add(pool, a.offset, b.offset)};
  return (Affine){make_multiply(pool, a.offset, b.factor), make_multiply(pool, a.offset, b.offset)};
}

/* `steps` of the method's own step, in closed form. nullptr where there is none. */
static const Expr *advanced(const Builder *builder, const Symbol *state, const Expr *x,
                            const Expr *steps) {
  ExprPool *pool = builder->routine->pool;
  const Affine step = affine_in(pool, builder->quiet.values[state->index], state->leaf);
  if (!step.factor ||
      !dimension_equal(builder->quiet.storage[state->index].dimension, DIMENSIONLESS))
    return nullptr;
  /* A step may leave nothing of the state, to rounding, and 0 has no logarithm. */
  const Expr *least = expr_literal(pool, 1e-12);
  const Expr *is_nothing =
      make_op(pool, OP_LESS, make_op(pool, OP_ABS, step.factor, nullptr), least);
  const Expr *factor = make_select(pool, is_nothing, expr_literal(pool, 1e-30), step.factor);
  const Expr *rate = make_op(pool, OP_LOG, factor, nullptr);
  const Expr *exponent = make_multiply(pool, rate, steps);
  const Expr *gain = make_multiply(pool, step.offset, make_op(pool, OP_LINOID, rate, nullptr));
  return make_add(pool, make_multiply(pool, x, make_op(pool, OP_EXP, exponent, nullptr)),
                  make_multiply(pool, make_multiply(pool, gain, steps),
                                make_op(pool, OP_EXPREL, exponent, nullptr)));
}

/* The frame in which a handler runs. Whatever cannot be known there is an unknown. */
static Frame frame_at_event(const Builder *builder, Symbol *const given[LEARNER_GIVEN]) {
  Routine *routine = builder->routine;
  ExprPool *pool = routine->pool;
  Frame frame = frame_fork(&builder->lowered->entry);
  const Expr *is_new = make_op(pool, OP_LESS, expr_literal(pool, 0), given[LEARNER_IS_NEW]->leaf);
  for (unsigned i = 0; i < frame.mechanism->variables.count; i++) {
    const Symbol *state = builder->lowered->states[i];
    if (!builder->learner->is_private[i])
      continue;
    const Expr *x = advanced(builder, state, make_select(pool, is_new, state->initial, state->leaf),
                             given[LEARNER_STEPS]->leaf);
    frame.values[i] = x ? expr_unary(pool, OP_HOLD, x) : unknown(routine);
  }
  return frame;
}

static bool add_handlers(const Builder *builder, Symbol *const given[LEARNER_GIVEN]) {
  const Learner *learner = builder->learner;
  ExprPool *pool = builder->routine->pool;
  Frame pre = frame_at_event(builder, given), post = frame_fork(&pre);
  const unsigned weighed = builder->lowered->table->usage->weighed;
  const Expr *weight = weighed == NO_VARIABLE ? nullptr : pre.values[weighed];
  const Expr **coefficients =
      ARENA_NEW(builder->routine->arena, const Expr *, frame_size(pre.mechanism));
  const Expr *fed_back =
      learner->group->hears_cell
          ? run_handler(&post, learner->is_private, learner->group->post_port, coefficients)
          : expr_literal(pool, 0);
  const Expr *amount = run_handler(&pre, learner->is_private, learner->in_port, coefficients);
  const Expr *only_looks =
      make_op(pool, OP_LESS, given[LEARNER_IS_POST]->leaf, expr_literal(pool, 0));
  given[LEARNER_AMOUNT]->next =
      amount && weight ? make_select(pool, only_looks, weight, amount) : amount;
  const Expr *is_post = make_op(pool, OP_LESS, expr_literal(pool, 0), given[LEARNER_IS_POST]->leaf);
  for (unsigned i = 0; i < pre.mechanism->variables.count; i++)
    if (learner->is_private[i])
      builder->lowered->states[i]->next = make_select(pool, is_post, post.values[i], pre.values[i]);
  return amount && fed_back && expr_is(fed_back, 0);
}

/* The kernel gives a learner nothing but its own fields and constants. */
static bool is_self_contained(const Builder *builder, const Tape *tape) {
  FOR_EACH (const Item, item, tape->sections->items) {
    if (!item->expr || item->expr->op == OP_TIMETABLE)
      return false;
    const Symbol *symbol =
        item->expr->op == OP_VARIABLE ? symbol_of(builder->routine, item->expr) : nullptr;
    if (symbol && (symbol->kind != SYMBOL_STATE || list_find(&builder->merged, symbol) >= 0))
      return false;
  }
  return tape->sections->fixed.count == 0;
}

static Learner *declare_learner(const Plan *plan, const Group *group, unsigned in_port) {
  Arena *arena = plan->arena;
  Learner *learner = ARENA_NEW(arena, Learner, 1);
  *learner = (Learner){group, in_port,
                       .is_private = ARENA_NEW(arena, bool, group->mechanism->variables.count)};
  Kind *kind = &learner->kind;
  Table *table = lone_table(arena, group, &plan->usages[group->mechanism->id]);
  table->has_own_weight = true;
  list_add(arena, &kind->tables, table);
  list_add(arena, &kind->populations, group);
  kind->width = plan->target.vector_width;
  kind->lanes = 1;
  kind->routine = routine_new(arena, plan->target.single_precision);
  return learner;
}

Learner *learner_new(const Plan *plan, const Group *group, unsigned in_port) {
  if (group->hears_cell && group->post_port > in_port)
    return nullptr; /* in a tie, the kernel takes the cell's spike first */
  Learner *learner = declare_learner(plan, group, in_port);
  Routine *routine = learner->kind.routine;
  const Lowered *lowered = lower_tables(routine, &learner->kind.tables);
  const unsigned weight = mechanism_weight(group->mechanism);
  Builder builder = {learner, routine, lowered, frame_fork(&lowered->entry),
                     .weight = weight == NO_VARIABLE ? nullptr : lowered->given[weight]};
  builder.quiet.time = lowered->step.time;
  frame_run(&builder.quiet, &group->mechanism->step);
  Symbol *given[LEARNER_GIVEN];
  for (int i = 0; i < LEARNER_GIVEN; i++) {
    given[i] = i == LEARNER_WEIGHT && builder.weight
                   ? symbol_of(routine, builder.weight)
                   : routine_symbol(routine, (Symbol){.kind = SYMBOL_STATE}, LEVEL_DYNAMIC, 0);
    given[i]->next = given[i]->leaf;
    const Effect keep = {EFFECT_KEEP, .value = given[i]->leaf};
    list_add(plan->arena, &lowered->scope->effects, arena_copy(plan->arena, &keep, sizeof keep));
  }
  if (!split_state(&builder) || !add_handlers(&builder, given))
    return nullptr;
  learner->kind.tape = tape_new(routine, false);
  return is_self_contained(&builder, learner->kind.tape) ? learner : nullptr;
}

unsigned learner_size(const Learner *learner) {
  return 1 + learner->kind.tape->sections->states.count - LEARNER_GIVEN;
}
