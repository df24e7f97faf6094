#include "codegen/symbolic/verbatim.h"

#include "codegen/symbolic/algebra.h"
#include "lib/graph/primitive.h"

static Expr shape_of(const Expr *expr, const Expr *a, const Expr *b, const Expr *c) {
  return (Expr){expr->op, expr->index, expr->value, {a, b, c}, .is_integer = expr->is_integer};
}

static const Expr *dynamic(ExprPool *pool, Expr shape) {
  shape.level = LEVEL_DYNAMIC;
  return expr_intern(pool, shape);
}

/* A load sees the stores that came before it in this step. */
static const Expr *load(const Frame *frame, const Expr *expr, const Expr *const operand[3]) {
  ExprPool *pool = frame->routine->pool;
  const Expr *value = dynamic(pool, shape_of(expr, operand[0], operand[1], frame->path));
  FOR_EACH (const Effect, store, *frame->stores) {
    if (store->place->operand[0] != operand[0])
      continue;
    const Expr *is_same = make_op(pool, OP_EQUAL, store->place->operand[1], operand[1]);
    value =
        make_select(pool, make_op(pool, OP_AND, store->condition, is_same), store->value, value);
  }
  return value;
}

const Expr *verbatim_value(const Frame *frame, const Expr *expr, const Expr *const operand[3]) {
  ExprPool *pool = frame->routine->pool;
  const Expr shape = shape_of(expr, operand[0], operand[1], operand[2]);
  switch (expr->op) {
  case OP_LITERAL:
  case OP_TRUTH: return expr_intern(pool, shape);
  case OP_VARIABLE: return frame->values[expr->index];
  case OP_STEP: return dynamic(pool, shape);
  case OP_KEY: return dynamic(pool, shape_of(expr, frame->element, nullptr, nullptr));
  case OP_LOAD: return load(frame, expr, operand);
  case OP_SELECT: return make_select(pool, operand[0], operand[1], operand[2]);
  case OP_AND:
  case OP_OR:
  case OP_NOT: return make_op(pool, expr->op, operand[0], operand[1]);
  default: return expr_fold(pool, shape, frame->routine->single_precision);
  }
}

const Expr *verbatim_enter(Frame *frame, const Expr *condition) {
  if (!frame->mechanism->is_verbatim)
    return condition;
  return frame->path = make_op(frame->routine->pool, OP_AND, frame->path, condition);
}

void verbatim_store(Frame *frame, const Statement *statement) {
  const Expr *place = statement->place;
  const Effect effect = {
      EFFECT_STORE, .value = frame_evaluate(frame, statement->value), .condition = frame->path,
      .place = dynamic(frame->routine->pool,
                       shape_of(place, frame_evaluate(frame, place->operand[0]),
                                frame_evaluate(frame, place->operand[1]), nullptr))};
  Arena *arena = frame->routine->arena;
  list_add(arena, frame->stores, arena_copy(arena, &effect, sizeof effect));
}
