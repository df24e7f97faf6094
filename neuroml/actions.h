/* Writes the statements for a part's assignments, conditions and events. */
#pragma once

#include "neuroml/prototype.h"

void write_assignment(Prototype *prototype, List *block, const Expr *variable, const Expr *value);

/* The blocks of `scope`, a Dynamics or a Regime, that have the tag `tag`: OnStart, OnEntry or
 * OnCondition. */
void write_actions(Prototype *prototype, Instance *part, const Node *scope, const char *tag,
                   List *block);

/* What one event on an input port does. */
void write_handler(Prototype *prototype, Instance *part, const Node *port, List *block);

/* Adds a branch for each regime, and returns the blocks, by regime, for the caller to fill. */
List **write_regime_branches(Prototype *prototype, const Instance *part, List *block);

/* Makes the part's initial regime the active one. */
void write_first_regime(Prototype *prototype, Instance *part, List *block);

/* Sends the part an event at each of its spike times. */
void write_timetable(Prototype *prototype, Instance *part, List *start, List *step);

/* Ends a step: hands the cell the jumps that have built up in it. */
void write_jumps(Prototype *prototype, List *block);
