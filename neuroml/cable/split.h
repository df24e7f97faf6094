/* Splits a list of connections by the membranes and detectors that they end on. */
#pragma once

#include "neuroml/rows.h"
#include "neuroml/structure.h"

/* A table of rows, with what its names stand for. The cells in `join` are not used. */
typedef struct {
  RowTable *table;
  Join join;
  const char *name;
} Wiring;

/* The position in `population` of the cell at one end of a row. */
bool row_end_position(const RowTable *table, const Row *row, bool is_post,
                      const Population *population, uint32_t *cell, GError **error);

/* Adds a Wiring to `pieces` for each pair of such ends. Their rows count elements, by position. */
bool wiring_split(Document *document, const Wiring *wiring, List *pieces, GError **error);
