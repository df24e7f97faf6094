/* Distributions of parameters, weights and delays. */
#pragma once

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

/* Draws leave out this share at each end, which bounds them. */
constexpr double RAREST_SHARE = 0x1p-33;

static inline double least_drawn(const Distribution *distribution) {
  return distribution_quantile(distribution, RAREST_SHARE);
}

static inline double most_drawn(const Distribution *distribution) {
  return distribution_quantile(distribution, 1 - RAREST_SHARE);
}

/* The share of the unbounded distribution that lies within the bounds. */
double distribution_coverage(const Distribution *distribution);
