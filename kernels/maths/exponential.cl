/* The exponential and its relatives, at the current vector width. The drivers' own are calls that
 * PoCL neither inlines nor vectorises, and lack the two quotients. Results are within 2 ulp, and
 * level off near the largest finite number. */

/* e^x = scale * (1 + reduced * series), where scale is a power of two. */
typedef struct {
  vreal scale, reduced, series;
} V(Exponential);

INLINE V(Exponential) V(exponential)(vreal x) {
  V(Exponential) e;
#if SINGLE
  const vreal rounder = R(0x1.8p23F + 127);
  x = x < R(-88.0F) ? R(-88.0F) : x;
  x = x > R(88.3F) ? R(88.3F) : x;
  const vreal rounded = FMA(x, R(1.44269504F), rounder), n = rounded - rounder;
  const vreal r = FMA(n, R(2.12194440e-4F), FMA(n, R(-0.693359375F), x)), r2 = r * r;
  e.scale = V(as_float)(V(as_uint)(rounded) << 23);
  /* Pairs of terms are independent, which shortens the chain of dependent operations. */
  e.series = FMA(FMA(FMA(r2, R(1.0F / 5040), FMA(r, R(1.0F / 720), R(1.0F / 120))), r2,
                     FMA(r, R(1.0F / 24), R(1.0F / 6))),
                 r2, FMA(r, R(0.5F), R(1)));
#else
  const vreal rounder = R(0x1.8p52 + 1023);
  x = x < R(-709.0) ? R(-709.0) : x;
  x = x > R(709.4) ? R(709.4) : x;
  const vreal rounded = FMA(x, R(1.4426950408889634), rounder), n = rounded - rounder;
  const vreal r = FMA(n, R(-1.9082149292705877e-10), FMA(n, R(-0.6931471803691238), x));
  const vreal r2 = r * r, r4 = r2 * r2;
  e.scale = V(as_double)(V(as_ulong)(rounded) << 52);
  const vreal low = FMA(FMA(r, R(1. / 24), R(1. / 6)), r2, FMA(r, R(0.5), R(1)));
  const vreal middle =
      FMA(FMA(r, R(1. / 40320), R(1. / 5040)), r2, FMA(r, R(1. / 720), R(1. / 120)));
  const vreal high =
      FMA(FMA(r, R(1. / 479001600), R(1. / 39916800)), r2, FMA(r, R(1. / 3628800), R(1. / 362880)));
  e.series = FMA(FMA(r4, R(1. / 6227020800), high), r4 * r4, FMA(middle, r4, low));
#endif
  e.reduced = r;
  return e;
}

INLINE vreal V(own_exp)(vreal x) {
  const V(Exponential) e = V(exponential)(x);
  return FMA(e.scale * e.reduced, e.series, e.scale);
}

INLINE vreal V(own_expm1)(vreal x) {
  const V(Exponential) e = V(exponential)(x);
  return FMA(e.scale * e.reduced, e.series, e.scale - R(1));
}

/* (e^x - 1) / x. Near 0 that is the series itself. */
INLINE vreal V(own_exprel)(vreal x) {
  const V(Exponential) e = V(exponential)(x);
  return e.scale == R(1) ? e.series : V(own_expm1)(x) / x;
}

/* x / (e^x - 1) */
INLINE vreal V(own_linoid)(vreal x) {
  const V(Exponential) e = V(exponential)(x);
  const vmask is_small = e.scale == R(1);
  return (is_small ? R(1) : x) / (is_small ? e.series : V(own_expm1)(x));
}
