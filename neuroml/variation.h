/* Values that differ between cells or connections: distributions, and arrays from HDF5. */
#pragma once

#include "lib/base/hdf5.h"
#include "neuroml/place.h"

/* The attribute `name`, which has a unit. `*value` stays as it is if there is none. */
bool value_read(const Document *document, const Component *component, const char *name,
                bool is_needed, Measure measure, double *value, GError **error);

/* What a number stands for in an element's "unit": `offset` plus `scale` times as much. */
bool unit_read(const Document *document, const Node *node, Measure measure, double *offset,
               double *scale, GError **error);

/* The dataset that an element's "file" and "dataset" name. */
bool dataset_find(Document *document, const Node *node, const char **path, const char **name,
                  Hdf5Shape *shape, GError **error);

bool distribution_read(const Document *document, const Component *component, Measure measure,
                       Distribution *distribution, GError **error);

/* An <hdf5Array> of weights or delays: a matrix of the rule's sources by its targets, or a list. */
bool rule_array_read(Document *document, const Component *component, Measure measure,
                     const Rule *rule, RuleArray *array, GError **error);

/* Gives each cell its own value of what the population's element varies. */
bool variations_apply(Document *document, Population *population, GError **error);
