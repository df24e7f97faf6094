/* Projections by rule, and inputs to whole populations. */
#pragma once

#include "neuroml/attach.h"

/* Does nothing for an instance that is neither. */
bool rules_connect(Attacher *attacher, Instance *instance, GError **error);

/* Attaches `input` to each cell, where the "destination" of `instance` says. */
Attached *rules_drive(Attacher *attacher, const Instance *instance, Population *population,
                      const Component *input, GError **error);
