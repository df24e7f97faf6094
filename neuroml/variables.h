/* Gives each quantity of a prototype's parts its variable, and each formula its meaning.
 * Failures are left in `prototype->error`; results are then harmless stand-ins. */
#pragma once

#include "neuroml/prototype.h"

/* Declares the variables of all parts, and defines the derived ones. */
void variables_declare(Prototype *prototype);

/* A new variable of the mechanism. */
const Expr *variable_add(Prototype *prototype, Role role, Dimension dimension,
                         VariableSource source);

/* What the name `name` of `instance` stands for outside it. */
const Expr *variable_exposed(Prototype *prototype, Instance *instance, const char *name,
                             Position at);

/* The formula in the attribute `attribute` of `node`, as `instance` reads it. */
const Expr *variable_formula(Prototype *prototype, Instance *instance, const Node *node,
                             const char *attribute);
