#include "lib/graph/rule.h"

#include <math.h>

enum { LEAST_SAMPLES = 1 << 12, ENOUGH_KEPT = 1 << 14, MOST_SAMPLES = 1 << 26 };

double rule_drawn_count(const Rule *rule) {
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

static uint32_t random_below(GRand *random, uint32_t count) {
  return (uint32_t)((uint64_t)g_rand_int(random) * count >> 32);
}

/* Of `drawn` pairs, those that a profile keeps, going by a sample. */
static Count kept_of(const Rule *rule, uint32_t first, uint32_t sources, double drawn) {
  g_autoptr(GRand) random = g_rand_new_with_seed(0);
  const double most_samples = CLAMP(drawn / 16, LEAST_SAMPLES, MOST_SAMPLES);
  double samples = 0, kept = 0;
  while (samples < most_samples && kept < ENOUGH_KEPT) {
    const uint32_t source = first + random_below(random, sources);
    const uint32_t target = random_below(random, rule->targets - rule->skips_self);
    kept += profile_chance(rule->profile, source, target + (rule->skips_self && target >= source)) /
            rule->amount;
    samples++;
  }
  return (Count){drawn * kept / samples, most_of(drawn * MIN(most_of(most_of(kept)) / samples, 1))};
}

Count rule_count(const Rule *rule, uint32_t first, uint32_t sources) {
  const bool is_whole = sources == rule->sources;
  const double share = rule->sites ? rule->sites->share : 1;
  const double mean =
      share * rule_drawn_count(rule) * (is_whole ? 1 : (double)sources / rule->sources);
  if (mean <= 0 || rule->sources == 0 || rule->targets == 0)
    return (Count){0, 0};
  if (rule->profile)
    return kept_of(rule, first, sources, mean);
  const bool is_exact =
      share == 1 && rule->kind != RULE_PROBABILITY && (is_whole || rule_is_by_source(rule));
  return (Count){mean, is_exact ? ceil(mean) : most_of(mean)};
}

double rule_most_between(const Rule *rule, uint32_t sources, uint32_t targets) {
  if (rule->kind == RULE_ONE_TO_ONE)
    return targets;
  const double share = rule->sites ? rule->sites->share : 1;
  return most_of(share * rule_drawn_count(rule) * sources / rule->sources * targets /
                 MAX(rule->targets - rule->skips_self, 1));
}

double rule_most_in_degree(const Rule *rule) {
  const double mean = rule_drawn_count(rule) / rule->targets;
  return rule->kind == RULE_IN_DEGREE || rule->kind == RULE_ONE_TO_ONE ? mean : most_of(mean);
}
