/* Finds the near match to offer for a misspelt name. */
#pragma once

#include <glib.h>

/* Start with `{.wanted = name}`. */
typedef struct {
  const char *wanted;
  const char *best; /* nullptr while nothing is near */
  unsigned distance;
  char hint[128]; /* "; did you mean 'x'?", or empty */
} Suggestion;

void suggest(Suggestion *suggestion, const char *candidate);

/* Offers every key of a table with string keys. */
void suggest_keys(Suggestion *suggestion, GHashTable *table);
