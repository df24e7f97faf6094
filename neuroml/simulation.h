/* Builds the graph of what a document says to run. */
#pragma once

#include "neuroml/document.h"

bool neuroml_build(Document *document, GError **error);
