/* A rule that stands for the connections of a projection. */
#pragma once

#include "lib/graph/distribution.h"

#include <stdint.h>

typedef enum {
  RULE_PROBABILITY, /* of each pair */
  RULE_IN_DEGREE,
  RULE_OUT_DEGREE,
  RULE_TOTAL,
  RULE_ONE_TO_ONE,
} RuleKind;

typedef struct {
  RuleKind kind;
  double amount;
  uint32_t sources, targets;
  bool skips_self; /* both ends are one population, and no cell connects to itself */
  bool repeats;    /* a pair can be drawn more than once */
  Distribution weight, delay;
} Rule;

/* How many connections it makes on average. */
double rule_mean_count(const Rule *rule);

/* The most that it makes in all, or onto one target. Where these are random, the chance of more is
 * below 1e-30. */
double rule_most_count(const Rule *rule);
double rule_most_in_degree(const Rule *rule);
