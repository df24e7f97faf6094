/* Builds what a simulation targets: populations, and the instances that hold them. */
#pragma once

#include "neuroml/place.h"

/* Adds all groups and projections to the graph. Returns the instance of `target`. */
Instance *network_build(Document *document, const Component *target, GError **error);
