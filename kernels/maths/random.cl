/* Philox4x32-10 (Salmon et al. 2011), at the current vector width. This is C as well as OpenCL C.
 */

#undef KEY
#if VARIANTS /* each lane may have its own seed */
#define KEY V(uint)
#else
#define KEY uint
#endif

INLINE V(ulong) V(wide_product)(V(uint) a, uint b) {
  return V(convert_ulong)(a) * (ulong)b;
}

INLINE void V(philox)(V(uint) counter[4], KEY key_low, KEY key_high) {
  RARE_LOOP for (int round = 0; round < 10; round++) {
    const V(ulong) first = V(wide_product)(counter[0], 0xD2511F53U);
    const V(ulong) second = V(wide_product)(counter[2], 0xCD9E8D57U);
    counter[0] = V(convert_uint)(second >> 32) ^ counter[1] ^ key_low;
    counter[2] = V(convert_uint)(first >> 32) ^ counter[3] ^ key_high;
    counter[1] = V(convert_uint)(second);
    counter[3] = V(convert_uint)(first);
    key_low += 0x9E3779B9U;
    key_high += 0xBB67AE85U;
  }
}

/* Never 0 or 1. Both precisions take the same leading bits. */
RARE V_REAL V(uniform)(V(uint) element, uint step, uint draw, V(uint) round, KEY seed_low,
                       KEY seed_high) {
  V(uint) counter[4] = {element, (V(uint))(step), (V(uint))(draw), round};
  V(philox)(counter, seed_low, seed_high);
#if SINGLE
  return (TO_REAL(counter[0] >> 9) + 0.5F) * 0x1p-23F;
#else
  return (TO_REAL(counter[0]) * 0x1p20 + TO_REAL(counter[1] >> 12) + 0.5) * 0x1p-52;
#endif
}

#if HEAP
RARE V(uint)
    V(key)(V(uint) element, uint step, uint stream, uint item, KEY seed_low, KEY seed_high) {
  V(uint) counter[4] = {element, (V(uint))(step), (V(uint))(stream), (V(uint))(item)};
  V(philox)(counter, seed_low, seed_high);
  return counter[0];
}
#endif
