/* Writes lines of OpenCL C, and spells expressions in it. */
#pragma once

#include "lib/graph/expr.h"

typedef struct {
  GString *source;
  Arena *arena;
  bool single_precision;
  int depth;
} Pen;

/* Indents by the braces that `format` begins or ends with. */
void line(Pen *pen, const char *format, ...) G_GNUC_PRINTF(2, 3);

static inline const char *type_of(const Expr *expr) {
  return op_is_condition(expr->op) ? "vmask" : expr->is_integer ? "vwhole" : "vreal";
}

const char *op_spelling(Op op);
const char *spell_literal(const Pen *pen, const Expr *literal);

/* These take the operands as they are spelt. */
const char *spell_operation(const Pen *pen, const Expr *expr, const char *const x[3]);
const char *spell_access(const Pen *pen, const char *verb, const Expr *place,
                         const char *const x[3], const char *value);
