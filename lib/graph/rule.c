#include "lib/graph/rule.h"

#include <math.h>

double rule_mean_count(const Rule *rule) {
  switch (rule->kind) {
  case RULE_PROBABILITY: return rule->amount * rule->sources * (rule->targets - rule->skips_self);
  case RULE_IN_DEGREE: return rule->amount * rule->targets;
  case RULE_OUT_DEGREE: return rule->amount * rule->sources;
  case RULE_TOTAL: return rule->amount;
  default: return rule->sources;
  }
}

/* By Bernstein's inequality, for a sum of draws of 0 or 1. */
static double most_of(double mean) {
  return ceil(mean + 12 * sqrt(mean) + 48);
}

double rule_most_count(const Rule *rule) {
  return rule->kind == RULE_PROBABILITY ? most_of(rule_mean_count(rule)) : rule_mean_count(rule);
}

double rule_most_in_degree(const Rule *rule) {
  const double mean = rule_mean_count(rule) / rule->targets;
  return rule->kind == RULE_IN_DEGREE || rule->kind == RULE_ONE_TO_ONE ? mean : most_of(mean);
}
