/* Builds kernels, and keeps their binaries in the user's cache folder. A cache that is missing,
 * damaged or read-only only costs time. */
#pragma once

#include "lib/runtime/device.h"

typedef struct {
  cl_program program;
  char *unsaved; /* where its binary belongs, if it was built from source */
} Built;

/* Verbatim code may count on 9 / 3 being 3, which a GPU's usual single precision does not promise.
 */
bool cache_build(cl_context context, const Device *device, const char *source, bool is_verbatim,
                 Built *built, GError **error);

/* Call this after the first launch: some drivers finish compiling only then. */
void cache_save(Built *built);
