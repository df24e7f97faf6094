/* Loads from and stores to the heap, at the current vector width. */

/* These take neighbouring values. */
#define PLAIN_RUNS(name, type)                                                                     \
  INLINE V(type) V(read_##name)(Heap heap, uint region, uint index) {                              \
    return LOAD(IN_REGION(type, region, index));                                                   \
  }                                                                                                \
  INLINE void V(write_##name)(Heap heap, uint region, uint index, V(type) value) {                 \
    SAVE(IN_REGION(type, region, index), value);                                                   \
  }
PLAIN_RUNS(reals, real)
PLAIN_RUNS(integers, uint)

INLINE vreal V(read_sums)(Heap heap, uint region, uint index) {
  V(long) fine = 0, middle = 0;
  vreal huge = R(0);
  ROLLED for (uint copy = 0; copy < COPIES; copy++) {
    fine += LOAD(in_plane(heap, region, index, copy, PLANE_FINE));
    middle += LOAD(in_plane(heap, region, index, copy, PLANE_MIDDLE));
    huge += HUGE_IN(LOAD(in_plane(heap, region, index, copy, PLANE_HUGE)));
  }
  return huge + (TO_REAL(middle) * R(0x1p-32F) + TO_REAL(fine) * R(0x1p-72F));
}

INLINE void V(write_sums)(Heap heap, uint region, uint index, vreal value) {
  ROLLED for (uint plane = 0; plane < COPIES * SUM_PLANES; plane++)
      SAVE(in_plane(heap, region, index, 0, plane),
           plane == PLANE_HUGE ? HUGE_BITS(value) : (V(long))(0));
}

#undef ACCESSES
#if WIDTH == 1
#define ACCESSES(name, type)                                                                       \
  INLINE type load_##name(Heap heap, uint region, uint index, bool is_active, bool checks) {       \
    return is_active && is_inside(heap, region, index, checks) ? read_##name(heap, region, index)  \
                                                               : 0;                                \
  }                                                                                                \
  INLINE void store_##name(Heap heap, uint region, uint index, bool is_active, bool checks,        \
                           type value) {                                                           \
    if (is_active && is_inside(heap, region, index, checks))                                       \
      write_##name(heap, region, index, value);                                                    \
  }
#else
/* Whether all lanes are active, and have neighbouring values of one region. */
INLINE bool V(is_run)(Heap heap, vwhole regions, vwhole indices, vmask is_active) {
  V(Lanes) run;
  UNROLLED for (uint i = 0; i < WIDTH; i++) run.uint_at[i] = indices.s0 + i;
  return !V(any_lane)(!is_active | TO_MASK((regions != regions.s0) | (indices != run.uints))) &&
         (ulong)indices.s0 + WIDTH <= heap.extents[regions.s0].count;
}

#define EACH_ACTIVE_LANE                                                                           \
  V(Lanes) region, index;                                                                          \
  region.uints = regions;                                                                          \
  index.uints = indices;                                                                           \
  for (uint bits = V(lane_bits)(is_active), i; (i = popcount(~bits & (bits - 1))) < WIDTH;         \
       bits &= bits - 1)

#define ACCESSES(name, type)                                                                       \
  RARE V(type) V(gather_##name)(global uchar * heap_bytes, global const Extent *extents,           \
                                vwhole regions, vwhole indices, vmask is_active) {                 \
    const Heap heap = {heap_bytes, extents, 0};                                                    \
    V(Lanes) values;                                                                               \
    values.type##s = 0;                                                                            \
    EACH_ACTIVE_LANE values.type##_at[i] =                                                         \
        load_##name(heap, region.uint_at[i], index.uint_at[i], true, true);                        \
    return values.type##s;                                                                         \
  }                                                                                                \
  RARE void V(scatter_##name)(global uchar * heap_bytes, global const Extent *extents,             \
                              vwhole regions, vwhole indices, vmask is_active, V(type) value) {    \
    const Heap heap = {heap_bytes, extents, 0};                                                    \
    V(Lanes) values;                                                                               \
    values.type##s = value;                                                                        \
    EACH_ACTIVE_LANE store_##name(heap, region.uint_at[i], index.uint_at[i], true, true,           \
                                  values.type##_at[i]);                                            \
  }                                                                                                \
  INLINE V(type)                                                                                   \
      V(load_##name)(Heap heap, vwhole regions, vwhole indices, vmask is_active, bool checks) {    \
    return V(is_run)(heap, regions, indices, is_active)                                            \
               ? V(read_##name)(heap, regions.s0, indices.s0)                                      \
               : V(gather_##name)(heap.bytes, heap.extents, regions, indices, is_active);          \
  }                                                                                                \
  INLINE void V(store_##name)(Heap heap, vwhole regions, vwhole indices, vmask is_active,          \
                              bool checks, V(type) value) {                                        \
    if (V(is_run)(heap, regions, indices, is_active))                                              \
      V(write_##name)(heap, regions.s0, indices.s0, value);                                        \
    else                                                                                           \
      V(scatter_##name)(heap.bytes, heap.extents, regions, indices, is_active, value);             \
  }
#endif
ACCESSES(reals, real)
ACCESSES(integers, uint)
ACCESSES(sums, real)
