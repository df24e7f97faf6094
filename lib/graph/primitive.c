#include "lib/graph/primitive.h"

#include <math.h>

static const char *const own_names[FIRST_MATHS] = {"whole_add",
                                                   "whole_subtract",
                                                   "whole_multiply",
                                                   "whole_divide",
                                                   "whole_divide_signed",
                                                   "whole_remainder",
                                                   "whole_remainder_signed",
                                                   "whole_and",
                                                   "whole_or",
                                                   "whole_xor",
                                                   "whole_shift_left",
                                                   "whole_shift_right",
                                                   "whole_shift_right_signed",
                                                   "whole_of_real",
                                                   "whole_of_real_signed",
                                                   "whole_draw",
                                                   "real_of_whole",
                                                   "real_of_whole_signed",
                                                   "real_add"};

/* lgamma itself keeps the sign in a global variable. */
static double log_gamma(double x) {
  int sign = 0;
  return lgamma_r(x, &sign);
}

#define UNARY(name) {#name, name, nullptr}
#define BINARY(name) {#name, nullptr, name}
static const struct {
  const char *name;
  double (*unary)(double);
  double (*binary)(double, double);
} maths[] = {UNARY(acos),       UNARY(acosh),  UNARY(asin),       UNARY(asinh),
             UNARY(atan),       UNARY(atanh),  UNARY(cbrt),       UNARY(erf),
             UNARY(erfc),       UNARY(exp2),   UNARY(log10),      UNARY(log1p),
             UNARY(log2),       UNARY(logb),   UNARY(rint),       UNARY(round),
             UNARY(trunc),      BINARY(atan2), BINARY(copysign),  BINARY(fdim),
             BINARY(fmax),      BINARY(fmin),  BINARY(fmod),      BINARY(hypot),
             BINARY(nextafter), BINARY(pow),   BINARY(remainder), {"lgamma", log_gamma, nullptr}};

const char *primitive_name(unsigned primitive) {
  return primitive < FIRST_MATHS ? own_names[primitive] : maths[primitive - FIRST_MATHS].name;
}

unsigned primitive_named(const char *name, unsigned arguments) {
  for (unsigned i = 0; i < G_N_ELEMENTS(maths); i++)
    if (g_str_equal(maths[i].name, name) && arguments == (maths[i].unary ? 1 : 2))
      return FIRST_MATHS + i;
  return 0;
}

const Expr *expr_whole(ExprPool *pool, uint32_t value) {
  return expr_intern(pool, (Expr){.op = OP_LITERAL, .value = value, .is_integer = true});
}

/* As kernels/maths/whole.cl. */
static uint32_t apply_to_integers(Primitive primitive, uint32_t a, uint32_t b) {
  const int64_t divisor = b ? (int32_t)b : 1;
  switch (primitive) {
  case WHOLE_ADD: return a + b;
  case WHOLE_SUBTRACT: return a - b;
  case WHOLE_MULTIPLY: return a * b;
  case WHOLE_DIVIDE: return a / (uint32_t)divisor;
  case WHOLE_DIVIDE_SIGNED: return (uint32_t)((int32_t)a / divisor);
  case WHOLE_REMAINDER: return a % (uint32_t)divisor;
  case WHOLE_REMAINDER_SIGNED: return (uint32_t)((int32_t)a % divisor);
  case WHOLE_AND: return a & b;
  case WHOLE_OR: return a | b;
  case WHOLE_XOR: return a ^ b;
  case WHOLE_SHIFT_LEFT: return a << b % 32;
  case WHOLE_SHIFT_RIGHT: return a >> b % 32;
  default: return (uint32_t)((int32_t)a >> b % 32);
  }
}

static double call(unsigned primitive, double a, double b, bool single_precision) {
  switch (primitive) {
  case WHOLE_OF_REAL: return (uint32_t)(int64_t)fmin(fmax(a, INT32_MIN), UINT32_MAX);
  case WHOLE_OF_REAL_SIGNED: return (uint32_t)(int32_t)fmin(fmax(a, INT32_MIN), INT32_MAX);
  case REAL_OF_WHOLE: return a;
  case REAL_OF_WHOLE_SIGNED: return (int32_t)(uint32_t)a;
  case REAL_ADD: return a + b;
  default: break;
  }
  if (primitive < FIRST_MATHS)
    return apply_to_integers(primitive, (uint32_t)a, (uint32_t)b);
  primitive -= FIRST_MATHS;
  if (single_precision && maths[primitive].binary == nextafter)
    return nextafterf((float)a, (float)b);
  return maths[primitive].unary ? maths[primitive].unary(a) : maths[primitive].binary(a, b);
}

double expr_apply(const Expr *expr, const double operand[3], bool single_precision) {
  const double value = expr->op == OP_CALL
                           ? call(expr->index, operand[0], operand[1], single_precision)
                           : op_apply(expr->op, operand);
  return single_precision && !expr->is_integer ? (float)value : value;
}

const Expr *expr_fold(ExprPool *pool, Expr shape, bool single_precision) {
  const Expr *const *x = shape.operand;
  if (shape.op == OP_SELECT && x[0]->op == OP_TRUTH)
    return x[0]->value != 0 ? x[1] : x[2];
  double operand[3] = {};
  for (int i = 0; i < 3 && x[i]; i++) {
    if (x[i]->level != LEVEL_LITERAL)
      return expr_intern(pool, shape);
    operand[i] = x[i]->value;
  }
  return expr_intern(pool, (Expr){op_is_condition(shape.op) ? OP_TRUTH : OP_LITERAL,
                                  .value = expr_apply(&shape, operand, single_precision),
                                  .is_integer = shape.is_integer});
}
