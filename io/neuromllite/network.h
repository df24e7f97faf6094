/* Reads NeuroMLlite. Its rules for chemical synapses stay rules. */
#pragma once

#include "io/json/model.h"

/* `root` is a network, or a simulation that names one. */
bool neuromllite_read(Document *document, Settings *settings, json_t *root, GError **error);
