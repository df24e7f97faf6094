/* Square matrices of expressions, for matrix exponentials by scaling and squaring. These work on
 * e^A - I, which keeps its precision where A is tiny. */
#pragma once

#include "codegen/symbolic/routine.h"

typedef struct {
  unsigned size;
  const Expr **entries;
} Matrix;

#define ENTRY(matrix, row, column) ((matrix).entries[(row) * (matrix).size + (column)])

Matrix matrix_zero(Routine *routine, unsigned size);

/* e^(factor * a) - I to third order. */
Matrix matrix_small_growth(Routine *routine, Matrix a, const Expr *factor);

/* e^2A - I from e^A - I. */
Matrix matrix_double_growth(Routine *routine, Matrix growth);
