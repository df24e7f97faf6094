/* Builds a loaded engine's synapses on its device, from the program's jobs. */
#pragma once

#include "lib/runtime/engine.h"

/* Adds the number of those synapses to `*count`. */
bool wiring_run(Engine *engine, uint64_t *count, GError **error);
