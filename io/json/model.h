/* Reads a model that is given as JSON: SONATA or NeuroMLlite. */
#pragma once

#include "io/json/json.h"
#include "neuroml/document.h"

/* Builds the document's graph from the file that it is named after. What `settings` leaves open is
 * filled in from there. */
bool json_model_read(Document *document, Settings *settings, GError **error);

/* For both readers. */

/* Notes a file among the model's sources, and gives its path. A relative one starts at `from`. */
const char *json_model_file(Document *document, const char *name, const char *from, GError **error);

/* Sets a time of the settings, unless it is set or `milliseconds` is absent. */
bool json_model_time(Document *document, const json_t *milliseconds, const char *what,
                     const char **setting, GError **error);
