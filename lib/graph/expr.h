/* Expressions. A pool holds each distinct one once, so equal expressions are equal pointers. */
#pragma once

#include "lib/base/arena.h"

#include <stdint.h>

typedef enum {
  OP_LITERAL,
  OP_TRUTH,       /* the condition `value != 0` */
  OP_VARIABLE,    /* number `index` of whatever owns the expression */
  OP_TIME,        /* the end of the current step */
  OP_RANDOM,      /* uniform on (0, 1); `index` tells the draws of one element apart */
  OP_POISSON,     /* a count with the operand as its mean, drawn like OP_RANDOM */
  OP_TIMETABLE,   /* the entry of the graph's timetable at the operand */
  OP_CLUSTER_SUM, /* of the operand, over the cells of a cluster */
  OP_CLUSTER_MAX,
  OP_HOLD, /* its operand, which integration methods take as constant */
  /* Those of verbatim mechanisms. */
  OP_STEP, /* the number of the step, from 1 */
  OP_KEY,  /* 32 random bits for the element and the step */
  OP_LOAD, /* from a region of the heap, by its number and an index; `index` is its Holding */
  OP_CALL, /* the Primitive `index` */
  OP_ADD,
  OP_SUBTRACT,
  OP_MULTIPLY,
  OP_DIVIDE,
  OP_POWER,
  OP_LESS,
  OP_LESS_EQUAL,
  OP_EQUAL,
  OP_AND,
  OP_OR,
  OP_NOT,
  OP_SELECT, /* condition, then, else */
  OP_EXP,
  OP_EXPM1,
  OP_EXPREL, /* (e^x - 1) / x */
  OP_LINOID, /* x / (e^x - 1) */
  OP_LOG,
  OP_SQRT,
  OP_SIN,
  OP_COS,
  OP_TAN,
  OP_SINH,
  OP_COSH,
  OP_TANH,
  OP_ABS,
  OP_CEIL,
  OP_FLOOR,
  OP_GAMMA,
  OP_SNAP, /* the nearest whole number, if only rounding errors keep the operand from being it */
  /* A time and dt, as steps. A time at the end of a step is moved half a step to the side on which
   * it falls for a clock that adds up dt in double precision. */
  OP_SUMMED_STEPS,
  /* The code generator's: results of the loop `index`. */
  OP_SUM,
  OP_PRODUCT,
  OP_RESULT, /* the last value of the operand, a variable that the loop carries */
} Op;

/* What a region holds. A sum can be added to in any order, with the same result. */
typedef enum { HOLDS_REALS, HOLDS_INTEGERS, HOLDS_SUMS } Holding;

/* A Holding, and with this bit an index that may lie outside the region. */
enum { ACCESS_CHECKED = 4 };

/* How often a value changes. */
typedef enum {
  LEVEL_LITERAL,
  LEVEL_SHARED,  /* with the population */
  LEVEL_VARYING, /* with the element */
  LEVEL_DYNAMIC, /* with the step */
} Level;

typedef struct Expr Expr;
struct Expr {
  Op op;
  unsigned index;
  double value;
  const Expr *operand[3]; /* nullptr where unused */
  Level level;
  unsigned scope;       /* the innermost loop whose variables it reads; 0 for none */
  unsigned id;          /* counts up from 0 within the pool; operands come first */
  uint32_t depth, size; /* its levels; and its operations if it were written out, up to 2^30 */
  bool is_integer;
};

typedef struct ExprPool ExprPool;

ExprPool *expr_pool_new(Arena *arena);
unsigned expr_pool_size(const ExprPool *pool);

/* The pool's expression like `shape`, whose level and scope are raised to its operands'. */
const Expr *expr_intern(ExprPool *pool, Expr shape);

/* These build exactly what is asked for; codegen/algebra.h simplifies. */
const Expr *expr_literal(ExprPool *pool, double value);
const Expr *expr_leaf(ExprPool *pool, Op op, unsigned index);
const Expr *expr_unary(ExprPool *pool, Op op, const Expr *a);
const Expr *expr_binary(ExprPool *pool, Op op, const Expr *a, const Expr *b);
const Expr *expr_select(ExprPool *pool, const Expr *condition, const Expr *a, const Expr *b);

static inline bool expr_is(const Expr *expr, double value) {
  return expr->op == OP_LITERAL && expr->value == value;
}

static inline bool expr_is_static(const Expr *expr) {
  return expr->level < LEVEL_DYNAMIC;
}

static inline bool op_is_of_cluster(Op op) {
  return op == OP_CLUSTER_SUM || op == OP_CLUSTER_MAX;
}

static inline bool op_is_condition(Op op) {
  return op == OP_TRUTH || (op >= OP_LESS && op <= OP_NOT);
}

/* The value of an arithmetic, logical or mathematical operation. Conditions are 0 or 1. */
double op_apply(Op op, const double operand[3]);
