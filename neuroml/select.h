/* Derived variables that `select` from other parts, attachments or a peer. */
#pragma once

#include "neuroml/prototype.h"

const Expr *select_define(Prototype *prototype, Instance *part, const Quantity *quantity);

/* Whether a step of a path, such as "synapses[*]" or "channels[ion='ca']", takes `component` from
 * the list `slot`. */
bool select_takes(const char *step, const char *slot, const Component *component, uint32_t index);
