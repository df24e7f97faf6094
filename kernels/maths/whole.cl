/* The primitives of lib/graph/primitive.h, at the current vector width. */

#define SIGNED V(as_int)
#define ON_WHOLES(name, result)                                                                    \
  INLINE vwhole V(whole_##name)(vwhole a, vwhole b) {                                              \
    return V(as_uint)(result);                                                                     \
  }

ON_WHOLES(add, a + b)
ON_WHOLES(subtract, a - b)
ON_WHOLES(multiply, (a * b))
ON_WHOLES(divide, a / max(b, W(1)))
ON_WHOLES(remainder, a % max(b, W(1)))
/* Dividing the least integer by -1 would trap. */
ON_WHOLES(divide_signed,
          b == W(NONE) ? -a : V(as_uint)(SIGNED(a) / SIGNED(b + W(1) < W(2) ? W(1) : b)))
ON_WHOLES(remainder_signed, a - V(whole_divide_signed)(a, b) * max(b, W(1)))
ON_WHOLES(and, (a & b))
ON_WHOLES(or, a | b)
ON_WHOLES(xor, a ^ b)
ON_WHOLES(shift_left, a << b)
ON_WHOLES(shift_right, a >> b)
ON_WHOLES(shift_right_signed, SIGNED(a) >> SIGNED(b))

/* The last steps of MurmurHash3. */
INLINE vwhole V(mixed)(vwhole x) {
  x = (x ^ x >> 16) * 0x85EBCA6BU;
  x = (x ^ x >> 13) * 0xC2B2AE35U;
  return x ^ x >> 16;
}

/* The key comes in twice, so that no key's words are those of another, shifted. */
ON_WHOLES(draw, V(mixed)(V(mixed)(a + b * 0x9E3779B9U) + a))

INLINE vwhole V(whole_of_real_signed)(vreal x) {
  const vmask is_huge = x >= R(0x1p31F);
  const vwhole near = V(as_uint)(V(convert_int)((x > R(-0x1p31F)) & !is_huge ? x : R(-0x1p31F)));
  return V(convert_int)(is_huge) ? W(INT_MAX) : near;
}

INLINE vwhole V(whole_of_real)(vreal x) {
  const vmask is_high = x >= R(0x1p31F);
  const vwhole low = V(whole_of_real_signed)(is_high ? x - R(0x1p31F) : x);
  return V(convert_int)(is_high) ? low + 0x80000000U : low;
}

INLINE vreal V(real_of_whole)(vwhole x) {
  return TO_REAL(x);
}

INLINE vreal V(real_of_whole_signed)(vwhole x) {
  return TO_REAL(SIGNED(x));
}

INLINE vreal V(real_add)(vreal a, vreal b) {
  return a + b;
}
