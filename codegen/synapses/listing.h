/* Draws a rule's connections on the host. They are the ones that the device would draw. */
#pragma once

#include "codegen/plan/plan.h"

/* Replaces the rule of a projection by lists, in order of source and then of target. */
bool list_connections(Graph *graph, unsigned index, GError **error);
