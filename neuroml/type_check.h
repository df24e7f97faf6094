/* Checks the names and dimensions in a type's equations. */
#pragma once

#include "neuroml/type.h"

/* Does the work once for each type. */
bool type_check(Document *document, const Type *type, GError **error);
