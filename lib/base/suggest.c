#include "lib/base/suggest.h"

#include <string.h>

enum { LONGEST_NAME = 96 };

/* Levenshtein distance, ignoring case. */
static unsigned edit_distance(const char *a, const char *b, size_t b_length) {
  unsigned row[LONGEST_NAME + 1];
  for (unsigned j = 0; j <= b_length; j++)
    row[j] = j;
  for (; *a; a++) {
    unsigned diagonal = row[0]++;
    for (unsigned j = 1; j <= b_length; j++) {
      unsigned replace = diagonal + (g_ascii_tolower(*a) != g_ascii_tolower(b[j - 1]));
      diagonal = row[j];
      row[j] = MIN(replace, MIN(row[j], row[j - 1]) + 1);
    }
  }
  return row[b_length];
}

void suggest(Suggestion *suggestion, const char *candidate) {
  if (!candidate || strlen(candidate) > LONGEST_NAME)
    return;
  unsigned distance = edit_distance(suggestion->wanted, candidate, strlen(candidate));
  size_t length = strlen(suggestion->wanted);
  if (distance > MIN(length - 1, 2 + length / 8))
    return;
  if (suggestion->best && distance >= suggestion->distance)
    return;
  suggestion->best = candidate;
  suggestion->distance = distance;
  g_snprintf(suggestion->hint, sizeof suggestion->hint, "; did you mean '%s'?", candidate);
}

void suggest_keys(Suggestion *suggestion, GHashTable *table) {
  GHashTableIter iterator;
  void *key = nullptr;
  g_hash_table_iter_init(&iterator, table);
  while (g_hash_table_iter_next(&iterator, &key, nullptr))
    suggest(suggestion, key);
}
