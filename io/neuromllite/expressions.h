/* NeuroMLlite's values: numbers, text, and arithmetic in Python's syntax on named parameters. */
#pragma once

#include "io/json/model.h"

typedef struct {
  Document *document;
  Position at;
  json_t *parameters;
  double random;  /* what random() gives */
  unsigned draws; /* how often it has been called */
  unsigned depth;
} Scope;

/* Leaves `*number` as it is if there is no value. */
bool lite_number(Scope *scope, const json_t *value, const char *what, double *number,
                 GError **error);

/* A number as text, or text such as "2 nA" as it stands. */
const char *lite_text(Scope *scope, const json_t *value);

/* The ends of the range of a value that is linear in one random(). They are equal without one. */
bool lite_range(Scope *scope, const json_t *value, const char *what, double range[2],
                GError **error);

/* Whole numbers, from a number, a list, or the text of a list. The array is the document's. */
GArray *lite_list(Scope *scope, const json_t *value, const char *what, GError **error);
