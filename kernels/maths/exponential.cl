/* The exponential, its relatives and its inverse, at the current vector width. The drivers' own are
 * calls that PoCL neither inlines nor vectorises, and lack the two quotients. Results are within 2
 * ulp, and level off near the largest finite number. */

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

/* With x = 2^n m, where m is within a factor of sqrt 2 of 1, ln m = 2 atanh((m - 1) / (m + 1)). */
INLINE vreal V(own_log)(vreal x) {
#if SINGLE
  const V(uint) biased = (V(as_uint)(x) + (0x3F800000U - 0x3F3504F3U)) >> 23;
  const vreal m = V(as_float)(V(as_uint)(x) - ((biased - 127U) << 23));
  const vreal n = V(as_float)(biased | 0x4B000000U) - R(0x1p23F + 127);
  const vreal s = (m - R(1)) / (m + R(1)), s2 = s * s, s4 = s2 * s2;
  const vreal series = FMA(FMA(s2, R(2.0F / 9), R(2.0F / 7)), s4, FMA(s2, R(0.4F), R(2.0F / 3)));
  const vreal ln_2 = R(M_LN2_F);
#else
  const V(ulong) biased = (V(as_ulong)(x) + (0x3FF0000000000000UL - 0x3FE6A09E667F3BCDUL)) >> 52;
  const vreal m = V(as_double)(V(as_ulong)(x) - ((biased - 1023UL) << 52));
  const vreal n = V(as_double)(biased | 0x4330000000000000UL) - R(0x1p52 + 1023);
  const vreal s = (m - R(1)) / (m + R(1)), s2 = s * s, s4 = s2 * s2, s8 = s4 * s4;
  const vreal low = FMA(FMA(s2, R(2. / 9), R(2. / 7)), s4, FMA(s2, R(2. / 5), R(2. / 3)));
  const vreal middle = FMA(FMA(s2, R(2. / 17), R(2. / 15)), s4, FMA(s2, R(2. / 13), R(2. / 11)));
  const vreal series = FMA(FMA(FMA(s2, R(2. / 21), R(2. / 19)), s8, middle), s8, low);
  const vreal ln_2 = R(M_LN2);
#endif
  const vreal finite = FMA(n, ln_2, FMA(s * s2, series, s + s));
  const vreal edge = x == R(0) ? R(-INFINITY) : x > R(0) ? x : R(NAN);
  return (x > R(0)) & (x < R(INFINITY)) ? finite : edge;
}

/* The error of the logarithm grows with the result's: about |ln result| ulp. */
INLINE vreal V(own_pow)(vreal base, vreal exponent) {
  const vreal size = V(own_exp)(exponent * V(own_log)(fabs(base)));
  const vreal halved = R(0.5F) * exponent;
  const vreal sign = rint(halved) == halved ? R(1) : rint(exponent) == exponent ? R(-1) : R(NAN);
  const vreal at_zero = exponent > R(0) ? R(0) : R(INFINITY);
  return exponent == R(0) ? R(1) : base == R(0) ? at_zero : base < R(0) ? sign * size : size;
}
