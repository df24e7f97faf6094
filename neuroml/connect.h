/* Turns lists of connections and inputs into attached groups and projections. */
#pragma once

#include "neuroml/place.h"
#include "neuroml/rows.h"

/* Makes all that the instances from `root` down list, or ask for in their Structure. */
bool connect_network(Document *document, Instance *root, GError **error);
