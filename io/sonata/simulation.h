/* Reads a SONATA simulation of point neurons. */
#pragma once

#include "io/json/model.h"

/* `root` is a simulation config, a circuit config, or one that names both. */
bool sonata_read(Document *document, Settings *settings, json_t *root, GError **error);
