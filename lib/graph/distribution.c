#include "lib/graph/distribution.h"

#include <glib.h>
#include <math.h>

Distribution distribution_fixed(double value) {
  return (Distribution){DISTRIBUTION_FIXED, value, 0, value, value};
}

static double normal_share(double z) {
  return erfc(-z / G_SQRT2) / 2;
}

/* Newton's method on the logarithm of the lower tail, which is nearly a parabola. */
static double normal_quantile(double u) {
  if (u > 0.5)
    return -normal_quantile(1 - u);
  const double target = log(MAX(u, 1e-300));
  double z = -sqrt(-G_PI / 2 * (target + log(4 * (1 - u))));
  for (int i = 0; i < 4; i++) {
    const double share = normal_share(z);
    z -= (log(share) - target) * share * sqrt(2 * G_PI) * exp(z * z / 2);
  }
  return z;
}

static double log_spread(const Distribution *d) {
  return sqrt(log1p(d->spread * d->spread / (d->centre * d->centre)));
}

static double share_below(const Distribution *d, double x) {
  if (d->kind == DISTRIBUTION_NORMAL)
    return normal_share((x - d->centre) / d->spread);
  const double ratio = MAX(x / d->centre, 0), sigma = log_spread(d);
  const double share = d->kind == DISTRIBUTION_EXPONENTIAL
                           ? -expm1(-ratio)
                           : normal_share(log(ratio) / sigma + sigma / 2);
  return d->centre < 0 ? 1 - share : share;
}

static double unbounded_quantile(const Distribution *d, double u) {
  if (d->kind == DISTRIBUTION_NORMAL)
    return d->centre + d->spread * normal_quantile(u);
  const double sigma = log_spread(d);
  u = d->centre < 0 ? 1 - u : u;
  return d->centre * (d->kind == DISTRIBUTION_EXPONENTIAL
                          ? -log1p(-u)
                          : exp(sigma * (normal_quantile(u) - sigma / 2)));
}

double distribution_coverage(const Distribution *d) {
  return d->kind <= DISTRIBUTION_UNIFORM ? 1 : share_below(d, d->high) - share_below(d, d->low);
}

double distribution_quantile(const Distribution *d, double u) {
  if (d->kind <= DISTRIBUTION_UNIFORM)
    return d->low + u * (d->high - d->low);
  const double share = share_below(d, d->low) + u * distribution_coverage(d);
  const double value = unbounded_quantile(d, CLAMP(share, 0x1p-53, 1 - 0x1p-53));
  return CLAMP(value, d->low, d->high);
}
