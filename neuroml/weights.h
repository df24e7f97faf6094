/* Picks the projections whose weights are recorded. */
#pragma once

#include "neuroml/document.h"

/* Adds those whose id matches a pattern with wildcards. */
bool weights_record(Document *document, const char *pattern, GError **error);
