/* Poisson counts, as loops. */
#pragma once

#include "codegen/symbolic/frame.h"

const Expr *poisson_count(const Frame *frame, unsigned draw, const Expr *mean);
