/* Channel densities that vary with the path length from a cell's root. */
#pragma once

#include "neuroml/cable/sections.h"

typedef struct {
  const Component
      *uniform; /* the same density, as a type that has the varied value as a parameter */
  const Quantity *parameter; /* that one */
  const Node *node;
  const Expr *formula;
  const char *variable;
  double origin, unit; /* of that variable, in metres */
} Gradient;

/* For a density that has a <variableParameter>. */
Gradient *gradient_read(Document *document, const Sections *sections, const Component *density,
                        GError **error);

bool gradient_value(const Document *document, const Gradient *gradient, const Piece *piece,
                    double *value, GError **error);
