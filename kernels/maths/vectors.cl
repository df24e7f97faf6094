/* Types and tests at the current vector width. */

#undef LOAD
#undef SAVE
#if WIDTH == 1
#define LOAD(pointer) (*(pointer))
#define SAVE(pointer, value) (*(pointer) = (value))
typedef int mask;
#else
#define LOAD(pointer) V(vload)(0, pointer)
#define SAVE(pointer, value) V(vstore)(value, 0, pointer)
typedef V_REAL V(real);
typedef V_MASK V(mask);
#endif

typedef union {
  vreal reals;
  V(uint) uints;
  real real_at[WIDTH];
  uint uint_at[WIDTH];
} V(Lanes);

/* Bit i is set where the condition holds in lane i. */
INLINE uint V(lane_bits)(vmask condition) {
#if WIDTH == 1
  return condition != 0;
#else
  V(Lanes) lanes;
  UNROLLED for (uint i = 0; i < WIDTH; i++) lanes.uint_at[i] = 1U << i;
  lanes.uints &= V(convert_uint)(condition);
#if __clang_major__ >= 14
  return __builtin_reduce_or(lanes.uints);
#else
  UNROLLED for (uint i = 1; i < WIDTH; i++) lanes.uint_at[0] |= lanes.uint_at[i];
  return lanes.uint_at[0];
#endif
#endif
}

INLINE bool V(any_lane)(vmask condition) {
#if WIDTH == 1
  return condition;
#elif __clang_major__ >= 14 /* this becomes one instruction, and PoCL's any() does not */
  return __builtin_reduce_or(condition) != 0;
#else
  return any(condition);
#endif
}
