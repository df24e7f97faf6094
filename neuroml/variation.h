/* Values that differ between cells or connections: distributions, and arrays from HDF5. */
#pragma once

#include "neuroml/place.h"

bool distribution_read(const Document *document, const Component *component, Measure measure,
                       Distribution *distribution, GError **error);

/* An <hdf5Array> of weights or delays: a matrix of the rule's sources by its targets, or a list. */
bool rule_array_read(Document *document, const Component *component, Measure measure,
                     const Rule *rule, RuleArray *array, GError **error);

/* Gives each cell its own value of what the population's element varies. */
bool variations_apply(Document *document, Population *population, GError **error);
