/* Kinetic schemes, as expressions for one step. */
#pragma once

#include "codegen/symbolic/frame.h"

/* Runs a STATEMENT_KINETICS. */
void kinetics_run(Frame *frame, const Statement *statement);
