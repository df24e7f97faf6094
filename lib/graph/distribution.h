/* Distributions of parameters, weights and delays. */
#pragma once

#include <stdbool.h>

typedef enum {
  DISTRIBUTION_FIXED,       /* at `centre` */
  DISTRIBUTION_UNIFORM,     /* between the bounds */
  DISTRIBUTION_NORMAL,      /* mean `centre`, standard deviation `spread` */
  DISTRIBUTION_LOG_NORMAL,  /* the same, of the values and not of their logarithms */
  DISTRIBUTION_EXPONENTIAL, /* mean `centre` */
} DistributionKind;

/* A value outside the bounds counts as drawn again. The last two kinds are mirrored where the mean
 * is negative. */
typedef struct {
  DistributionKind kind;
  double centre, spread, low, high;
} Distribution;

Distribution distribution_fixed(double value);

/* The value that a share `u` of the draws lie below, for 0 < u < 1. */
double distribution_quantile(const Distribution *distribution, double u);

/* The share of the unbounded distribution that lies within the bounds. */
double distribution_coverage(const Distribution *distribution);
