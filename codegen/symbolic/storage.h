/* The units in which state is stored. Times are counted in steps, so that whole numbers of steps
 * add and compare exactly; in single precision other values are scaled to be near 1. */
#pragma once

#include "codegen/symbolic/routine.h"

typedef struct {
  Dimension dimension;
  bool is_instant; /* assigned from `t`, and so stored relative to the current step */
} Storage;

/* Between SI units and stored form, in the step `step`. */
const Expr *from_stored(Routine *routine, Storage storage, const Expr *step, const Expr *stored);
const Expr *to_stored(Routine *routine, Storage storage, const Expr *step, const Expr *value);

/* The same for numbers, after the step `step`. */
double number_from_stored(const Routine *routine, Storage storage, double dt, uint32_t step,
                          double stored);
double number_to_stored(const Routine *routine, Storage storage, double dt, uint32_t step,
                        double value);

/* OP_SUBTRACT or a comparison of two times, worked out in steps. */
const Expr *combine_times(Routine *routine, Op op, const Expr *a, const Expr *b);
