/* Parses LEMS expressions, with jLEMS's precedence. */
#pragma once

#include "neuroml/document.h"

/* The result is in `document->formulas`. Its variables are names, `t` among them, and random(x) is
 * x times an OP_RANDOM whose index is not set yet. */
const Expr *formula_parse(Document *document, const char *text, bool is_condition, Position at,
                          GError **error);

/* Parses the attribute `name` of `node`. */
const Expr *formula_of(Document *document, const Node *node, const char *name, bool is_condition,
                       GError **error);

/* The value of a formula in the one plain number `name`. It is an error if that is not a number. */
bool formula_at(const Document *document, const Expr *formula, const char *name, double argument,
                Position at, double *value, GError **error);

static inline const char *formula_name(const Document *document, const Expr *variable) {
  return document->names.items[variable->index];
}
