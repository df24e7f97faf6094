/* Integration methods, as expressions for one step. */
#pragma once

#include "codegen/symbolic/frame.h"

/* Runs a STATEMENT_INTEGRATE. */
void integrate(Frame *frame, const Statement *statement);
