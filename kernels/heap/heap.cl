/* A kernel's view of the heap. */

typedef struct {
  global uchar *bytes;
  global const Extent *restrict extents; /* by region */
  uint copy;                             /* of sums, that this thread adds to */
} Heap;

#define HEAP_ARGUMENTS                                                                             \
  , global uchar *heap_bytes, global const Extent *restrict extents,                               \
      global const real *restrict task_table
#define OPEN_HEAP(heap)                                                                            \
  heap.bytes = heap_bytes;                                                                         \
  heap.extents = extents;                                                                          \
  heap.copy = GPU ? 0 : (uint)get_group_id(0);

#define IN_REGION(type, region, index)                                                             \
  ((global type *)(heap.bytes + heap.extents[region].offset) + (index))

INLINE bool is_inside(Heap heap, uint region, uint index, bool checks) {
  if (!checks || index < heap.extents[region].count)
    return true;
  *(global ulong *)heap.bytes = upsample(index, region + 1);
  return false;
}

INLINE global long *in_plane(Heap heap, uint region, uint index, uint copy, uint plane) {
  return IN_REGION(long, region, index) +
         (size_t)(copy * SUM_PLANES + plane) * heap.extents[region].count;
}

INLINE void add_to_plane(global long *total, long amount) {
#if !GPU
  *total += amount;
#elif LONG_ATOMICS
  atom_add(total, amount);
#else
  ADD_IN_HALVES(volatile global, total, amount);
#endif
}

/* The plane for huge amounts holds the bits of a real. */
#if SINGLE
#define HUGE_IN(bits) V(as_float)(V(convert_int)(bits))
#define HUGE_BITS(value) V(convert_long)(V(as_uint)(value))
#else
#define HUGE_IN(bits) V(as_double)(bits)
#define HUGE_BITS(value) V(as_long)(value)
#endif

INLINE void add_huge(global long *total, real amount) {
#if !GPU
  *(global real *)total += amount;
#elif SINGLE
  for (int old = 0, seen;
       (seen = atomic_cmpxchg((global int *)total, old, as_int(as_float(old) + amount))) != old;)
    old = seen;
#elif LONG_ATOMICS /* without them, a model with sums is refused */
  for (long old = 0, seen;
       (seen = atom_cmpxchg(total, old, as_long(as_double(old) + amount))) != old;)
    old = seen;
#endif
}

/* Amounts below 2^14 are added exactly, to 2^-72, and most touch one plane. Larger ones are added
 * as they come, so the order can change how those round. */
INLINE void add_to_sums(Heap heap, uint region, uint index, bool is_active, bool checks,
                        real amount) {
  if (!is_inside(heap, region, index, checks))
    return;
  if (!(fabs(amount) < 0x1p14F)) {
    add_huge(in_plane(heap, region, index, heap.copy, PLANE_HUGE), amount);
    return;
  }
  const real scaled = amount * 0x1p32F;
  const long whole = (long)scaled;
  if (!GPU || whole != 0)
    add_to_plane(in_plane(heap, region, index, heap.copy, PLANE_MIDDLE), whole);
  if (scaled != (real)whole)
    add_to_plane(in_plane(heap, region, index, heap.copy, PLANE_FINE),
                 (long)((scaled - (real)whole) * 0x1p40F));
}
