/* Turns the tables of a kind into its routine. */
#pragma once

#include "codegen/plan/plan.h"
#include "codegen/symbolic/frame.h"

/* One table's share of a routine. */
typedef struct {
  const Table *table;
  const Group *binding; /* any of the table's groups: all are bound to their host alike */
  Scope *scope;
  const Expr *present;
  const Expr **given;  /* by variable: parameters, and what comes from outside the routine */
  const Expr **inputs; /* by port */
  Symbol **states;     /* by variable; nullptr for one that never changes */
  const Expr **fed;    /* by variable of a cell: what feeds add to it, or nullptr */
  Frame start;         /* after the start */
  Frame entry;         /* before a step */
  Frame step;          /* after it */
} Lowered;

/* A table for looking at an attached group by itself, with events on all its ports. */
Table *lone_table(Arena *arena, const Group *group, const Usage *usage);

/* Lowers `tables`, of which the first holds the others. That may itself be an attached one, whose
 * host is then unknown. */
Lowered *lower_tables(Routine *routine, const List *tables);
