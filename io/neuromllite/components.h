/* The cells, synapses and input sources of a NeuroMLlite network, as components. */
#pragma once

#include "io/neuromllite/expressions.h"

bool lite_components_draft(Scope *scope, json_t *network, GError **error);
