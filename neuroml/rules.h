/* Projections by rule, and inputs to whole populations. */
#pragma once

#include "neuroml/attach.h"

/* Does nothing for an instance that is neither. */
bool rules_connect(Attacher *attacher, Instance *instance, GError **error);

/* Attaches `input` to each cell, where the "destination" of `instance` says. */
Attached *rules_drive(Attacher *attacher, const Instance *instance, Population *population,
                      const Component *input, GError **error);

/* The population that an attribute of `instance` names. */
Population *population_named(Instance *instance, const char *attribute, GError **error);

/* Reads a projection's rule into `rule`, which has its numbers of sources and targets. */
bool rule_pattern_read(const Component *projection, bool is_recurrent, Rule *rule, GError **error);

/* Reads a projection's weights, or finds their <hdf5Array>. By default they are at the `centre`
 * that `weights` has. */
bool rule_weights_read(Document *document, const Component *projection, Distribution *weights,
                       const Component **array, GError **error);
