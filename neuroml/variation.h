/* Values that differ between cells or connections: distributions, and arrays from HDF5. */
#pragma once

#include "lib/graph/distribution.h"
#include "neuroml/place.h"

bool distribution_read(const Document *document, const Component *component, Measure measure,
                       Distribution *distribution, GError **error);

/* Gives each cell its own value of what the population's element varies. */
bool variations_apply(Document *document, Population *population, GError **error);
