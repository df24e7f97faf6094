#include "lib/graph/expr.h"

#include <math.h>
#include <string.h>

struct ExprPool {
  Arena *arena;
  GHashTable *known;
};

static uint64_t value_bits(const Expr *expr) {
  uint64_t bits = 0;
  memcpy(&bits, &expr->value, sizeof bits);
  return bits;
}

static guint hash_shape(gconstpointer key) {
  const Expr *expr = key;
  uint64_t hash = value_bits(expr) + expr->op + ((uint64_t)expr->index << 8);
  for (int i = 0; i < 3; i++)
    hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15U + (uintptr_t)expr->operand[i];
  return (guint)(hash ^ hash >> 32);
}

static gboolean same_shape(gconstpointer first, gconstpointer second) {
  const Expr *a = first, *b = second;
  return a->op == b->op && a->index == b->index && value_bits(a) == value_bits(b) &&
         a->is_integer == b->is_integer && memcmp(a->operand, b->operand, sizeof a->operand) == 0;
}

ExprPool *expr_pool_new(Arena *arena) {
  ExprPool *pool = ARENA_NEW(arena, ExprPool, 1);
  pool->arena = arena;
  pool->known = arena_own(arena, g_hash_table_new(hash_shape, same_shape),
                          (GDestroyNotify)g_hash_table_unref);
  return pool;
}

unsigned expr_pool_size(const ExprPool *pool) {
  return g_hash_table_size(pool->known);
}

const Expr *expr_intern(ExprPool *pool, Expr shape) {
  const Expr *known = g_hash_table_lookup(pool->known, &shape);
  if (known)
    return known;
  shape.depth = shape.size = 1;
  for (int i = 0; i < 3 && shape.operand[i]; i++) {
    shape.depth = MAX(shape.depth, shape.operand[i]->depth + 1);
    shape.size = MIN(shape.size + shape.operand[i]->size, 1U << 30);
    shape.level = MAX(shape.level, shape.operand[i]->level);
    if (shape.op < OP_SUM) /* a loop's results lie outside it */
      shape.scope = MAX(shape.scope, shape.operand[i]->scope);
  }
  shape.id = expr_pool_size(pool);
  Expr *expr = arena_copy(pool->arena, &shape, sizeof shape);
  g_hash_table_add(pool->known, expr);
  return expr;
}

const Expr *expr_literal(ExprPool *pool, double value) {
  return expr_intern(pool, (Expr){.op = OP_LITERAL, .value = value == 0 ? 0 : value});
}

const Expr *expr_leaf(ExprPool *pool, Op op, unsigned index) {
  return expr_intern(pool, (Expr){.op = op, .index = index, .level = LEVEL_DYNAMIC});
}

const Expr *expr_unary(ExprPool *pool, Op op, const Expr *a) {
  return expr_intern(pool, (Expr){.op = op, .operand = {a}});
}

const Expr *expr_binary(ExprPool *pool, Op op, const Expr *a, const Expr *b) {
  return expr_intern(pool, (Expr){.op = op, .operand = {a, b}});
}

const Expr *expr_select(ExprPool *pool, const Expr *condition, const Expr *a, const Expr *b) {
  return expr_intern(
      pool, (Expr){.op = OP_SELECT, .operand = {condition, a, b}, .is_integer = a->is_integer});
}

/* `count` times dt, added one by one. Between powers of two, each addition rounds alike. */
static double repeated_sum(double dt, double count) {
  double sum = 0;
  while (count > 0) {
    for (int i = 0; i < 2 && count > 0; i++) {
      sum += dt;
      count--;
    }
    const double gain = (sum + dt) - sum;
    const double alike = CLAMP(floor((ldexp(2, ilogb(sum - gain)) - sum) / gain) - 1, 0, count);
    sum += alike * gain;
    count -= alike;
  }
  return sum;
}

static double summed_steps(double time, double dt) {
  const double steps = op_apply(OP_SNAP, (double[3]){time / dt});
  if (steps != rint(steps) || !(steps > 0 && steps <= INT32_MAX))
    return steps;
  const double reached = repeated_sum(dt, steps);
  return steps + 0.5 * ((reached < time) - (reached > time));
}

double op_apply(Op op, const double operand[3]) {
  const double a = operand[0], b = operand[1];
  switch (op) {
  case OP_HOLD: return a;
  case OP_ADD: return a + b;
  case OP_SUBTRACT: return a - b;
  case OP_MULTIPLY: return a * b;
  case OP_DIVIDE: return a / b;
  case OP_POWER: return pow(a, b);
  case OP_LESS: return a < b;
  case OP_LESS_EQUAL: return a <= b;
  case OP_EQUAL: return a == b;
  case OP_AND: return a != 0 && b != 0;
  case OP_OR: return a != 0 || b != 0;
  case OP_NOT: return a == 0;
  case OP_SELECT: return a != 0 ? b : operand[2];
  case OP_EXP: return exp(a);
  case OP_EXPM1: return expm1(a);
  case OP_EXPREL: return a == 0 ? 1 : expm1(a) / a;
  case OP_LINOID: return a == 0 ? 1 : a / expm1(a);
  case OP_LOG: return log(a);
  case OP_SQRT: return sqrt(a);
  case OP_SIN: return sin(a);
  case OP_COS: return cos(a);
  case OP_TAN: return tan(a);
  case OP_SINH: return sinh(a);
  case OP_COSH: return cosh(a);
  case OP_TANH: return tanh(a);
  case OP_ABS: return fabs(a);
  case OP_CEIL: return ceil(a);
  case OP_FLOOR: return floor(a);
  case OP_GAMMA: return tgamma(a);
  case OP_SNAP: return fabs(a - rint(a)) <= 1e-13 * fabs(a) ? rint(a) : a;
  case OP_SUMMED_STEPS: return summed_steps(a, b);
  default: return NAN;
  }
}
