/* Stencils, matrices and streamed inputs. */
#pragma once

#include "neuroml/place.h"

/* Does nothing for an instance that is none of them. */
bool feeds_connect(Document *document, Instance *instance, GError **error);
