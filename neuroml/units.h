/* Numbers with units, and the names of dimensions. */
#pragma once

#include "neuroml/document.h"

/* A dimension, or the licence to have any. */
typedef struct {
  Dimension dimension;
  bool any;
} Measure;

#define MEASURE(dimension) ((Measure){dimension, false})
#define ANY_MEASURE ((Measure){DIMENSIONLESS, true})

/* `name` may be "none", "*" or nullptr, the last two meaning any. */
bool measure_named(const Document *document, const char *name, Position at, Measure *measure,
                   GError **error);

/* The document's name for a dimension, for messages. */
const char *dimension_name(const Document *document, Dimension dimension);

/* Reads "10 mV" into SI units. `what` names the value in messages. */
bool quantity_parse(const Document *document, const char *text, Measure expected, const char *what,
                    Position at, double *value, GError **error);

/* Reads a whole number from 0 to 2^32 - 2, which may be written as "3.0" or "1e3". */
bool count_parse(const char *text, const char *what, Position at, uint32_t *count, GError **error);

/* Reads a place along a segment, from 0 to 1. */
bool fraction_parse(const Document *document, const char *text, Position at, double *fraction,
                    GError **error);
