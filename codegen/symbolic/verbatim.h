/* Runs a verbatim mechanism on expressions. Both sides of its branches are computed in every lane,
 * so its loops, loads and stores must know in which lanes they are reached. */
#pragma once

#include "codegen/symbolic/frame.h"

/* What `expr` is worth, given what its operands are. */
const Expr *verbatim_value(const Frame *frame, const Expr *expr, const Expr *const operand[3]);

/* Goes on only where `condition` holds, and returns where that is. Another mechanism's frame stays
 * as it is. */
const Expr *verbatim_enter(Frame *frame, const Expr *condition);

/* It takes effect at the end of the step, and so cannot be in a loop. */
void verbatim_store(Frame *frame, const Statement *statement);
