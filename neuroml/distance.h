/* Where cells are, and the rule whose probability depends on their distance. */
#pragma once

#include "neuroml/place.h"

/* 0 for "location/x", 1 and 2 for y and z, and -1 for any other path. */
int axis_named(const char *path);

/* Gives `rule` the profile that the element `pattern` describes. */
bool distance_rule_read(Document *document, const Component *pattern, Population *pre,
                        Population *post, Rule *rule, GError **error);
