/* Functions of the driver that need their lanes kept apart. PoCL 3's vector forms choose one path
 * for all lanes, and so spoil some values when a neighbour is 0 or large. */

#define LANE_BY_LANE(name)                                                                         \
  INLINE vreal V(apart_##name)(vreal a, vreal b) {                                                 \
    V(Lanes) x, y;                                                                                 \
    x.reals = a;                                                                                   \
    y.reals = b;                                                                                   \
    ROLLED for (uint i = 0; i < WIDTH; i++) x.real_at[i] = name(x.real_at[i], y.real_at[i]);       \
    return x.reals;                                                                                \
  }
LANE_BY_LANE(fmod)
LANE_BY_LANE(pow)
LANE_BY_LANE(remainder)

/* These are common enough to stay vectors: the rare large angles get a call of their own. */
#define BY_SIZE(name)                                                                              \
  INLINE vreal V(apart_##name)(vreal x) {                                                          \
    const vmask is_large = !(fabs(x) < R(0x1p23F));                                                \
    if (WIDTH == 1 || !V(any_lane)(is_large))                                                      \
      return name(x);                                                                              \
    return is_large ? name(is_large ? x : R(0x1p23F)) : name(is_large ? R(0) : x);                 \
  }
BY_SIZE(sin)
BY_SIZE(cos)
BY_SIZE(tan)
