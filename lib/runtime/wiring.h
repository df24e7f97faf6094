/* Builds a loaded engine's synapses on its device, from the program's jobs. */
#pragma once

#include "lib/runtime/engine.h"

/* Sets `*count` to the number of synapses. */
bool wiring_run(Engine *engine, uint64_t *count, GError **error);
