/* Exchanges the source blocks of a matrix by their ranks. */
#pragma once

#include "lib/runtime/heap.h"

/* Reads the ranks and the partners, and writes the new partners. */
bool rewire(Heap *heap, const Supply *supply, unsigned first_region, GError **error);
