/* Loads a LEMS or NeuroML file: what to simulate, for how long, and what to record. */
#pragma once

#include "neuroml/document.h"

/* Fills the empty `graph`. The document lives as long as it does. */
const Document *neuroml_load(Graph *graph, const char *path, const Settings *settings,
                             GError **error);
