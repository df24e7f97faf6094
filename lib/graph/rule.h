/* A rule that stands for the connections of a projection. */
#pragma once

#include "lib/graph/distribution.h"
#include "lib/graph/profile.h"

#include <stdint.h>

typedef enum {
  RULE_PROBABILITY, /* of each pair */
  RULE_IN_DEGREE,
  RULE_OUT_DEGREE,
  RULE_TOTAL,
  RULE_ONE_TO_ONE,
} RuleKind;

/* Weights or delays in place of a distribution. */
typedef struct {
  const double *values; /* nullptr if there are none */
  size_t count;
  bool is_matrix; /* by source and target; else one for each connection, in that order */
} RuleArray;

/* How many connections there are on average, and at most. The chance of more is below 1e-30. */
typedef struct {
  double mean, most;
} Count;

/* A connection onto a cable ends on the last site whose `from` is not above a uniform draw. */
typedef struct {
  double from;
  int32_t element; /* among those that its cell has in the target, or -1 if it belongs to another */
} Site;

/* The projections onto each membrane of a cable draw the same connections, and keep their own. */
typedef struct {
  const Site *sites;
  uint32_t count, per_cell;
  double share; /* that this one keeps */
} Sites;

typedef struct {
  RuleKind kind;
  unsigned stream; /* of random numbers */
  double amount;
  uint32_t sources, targets;
  bool skips_self;        /* both ends are one population, and no cell connects to itself */
  bool repeats;           /* a pair can be drawn more than once */
  const Profile *profile; /* if the probability depends on distance; `amount` is its highest */
  const Sites *sites;     /* for a cable */
  Distribution weight, delay;
  RuleArray weights, delays;
  Count count; /* from all its sources */
} Rule;

/* The connections from `sources` of its sources, beginning with `first`. */
Count rule_count(const Rule *rule, uint32_t first, uint32_t sources);

/* On average, before a profile or sites leave any out. */
double rule_drawn_count(const Rule *rule);

/* At most, from `sources` of its sources onto `targets` of its targets. */
double rule_most_between(const Rule *rule, uint32_t sources, uint32_t targets);

double rule_most_in_degree(const Rule *rule);

/* Whether a source's connections can be drawn without those of the others. */
static inline bool rule_is_by_source(const Rule *rule) {
  return rule->kind != RULE_IN_DEGREE && rule->kind != RULE_TOTAL;
}
