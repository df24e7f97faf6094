/* Types and spellings for the settings that precede this file. V(name) is the name of a type or
 * function at the current vector width. */

#pragma OPENCL FP_CONTRACT OFF

#if SINGLE
#define V_REAL V(float)
#define V_MASK V(int)
#define TO_REAL V(convert_float)
#define TO_MASK V(convert_int)
#define PACKED(whole) V(as_float)(whole)
#define UNPACKED(bits) V(as_uint)(bits)
typedef float real;
#else
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define V_REAL V(double)
#define V_MASK V(long)
#define TO_REAL V(convert_double)
#define TO_MASK V(convert_long)
#define PACKED(whole) V(as_double)(V(convert_ulong)(whole))
#define UNPACKED(bits) V(convert_uint)(V(as_ulong)(bits))
typedef double real;
#endif

#if (WIDE_INPUTS || HEAP) && LONG_ATOMICS
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif

/* Inputs are summed in fixed point, so the order of arrival cannot matter. */
#if WIDE_INPUTS
#define V_SUM V(long)
#define TO_SUM16 convert_long16
typedef long sum;
#else
#define V_SUM V(int)
#define TO_SUM16 convert_int16
typedef int sum;
#endif

/* Two halves and a carry need no 64-bit atomics. */
#define ADD_IN_HALVES(space, input, amount)                                                        \
  do {                                                                                             \
    space uint *halves = (space uint *)(input);                                                    \
    const uint low = (uint)(amount), before = atomic_add(halves, low);                             \
    const uint high = (uint)((amount) >> 32) + (before + low < low);                               \
    if (high)                                                                                      \
      atomic_add(halves + 1, high);                                                                \
  } while (false)

#define vreal V(real)
#define vmask V(mask)
#define vwhole V(uint)
#define R(x) ((vreal)(x))
#define W(x) ((vwhole)(x))

#if HAS_FMA
#define FMA(a, b, c) fma(a, b, c)
#else
#define FMA(a, b, c) ((a) * (b) + (c))
#endif

/* For a setting that is 0 if no bundle is so, 1 if all are, and else 2. */
#define WHERE(setting, value) ((setting) == 2 ? (value) != 0 : (setting))

#define INLINE static inline __attribute__((always_inline))
#define SWEEP_KERNEL kernel __attribute__((reqd_work_group_size(SWEEP_GROUP_SIZE, 1, 1))) void
#define BOTH_FENCES (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define UNROLLED _Pragma("unroll")
#define ROLLED _Pragma("unroll 1")

/* The work-groups that share some work, and which of them this is. */
typedef struct {
  uint index, count;
} Crew;
#define ALL_GROUPS ((Crew){(uint)get_group_id(0), (uint)get_num_groups(0)})

/* A row of an array is a vector on a CPU, and is spread over neighbouring work-items on a GPU. */
#if GPU
#define LANE ((uint)get_local_id(0) % LANES)
#define RARE INLINE
#define RARE_LOOP UNROLLED
#define AT(type, array, index) (array)[(index) + LANE]
#else
#define LANE 0
#define RARE static __attribute__((noinline))
#define RARE_LOOP ROLLED
#define AT(type, array, index) (*(global V(type) *)((array) + (index)))
#endif

/* A CPU asks for memory some way before it needs it. PoCL's prefetch() does nothing. */
#define BYTES_AHEAD 4096
#define LINE_BYTES 64
INLINE void ask_for_line(global const void *at) {
#if !GPU && defined(__clang__)
  __builtin_prefetch((const void *)(size_t)at, 0, 2);
#endif
}

/* Where the ring of inputs is, and where a step takes its own from. */
#if GPU
#define RING_SPACE volatile global
#else
#define RING_SPACE global
#endif
#if NEAR_INPUTS
#define INPUT_SPACE local
#else
#define INPUT_SPACE RING_SPACE
#endif

/* A GPU has a faster cache for what never changes. */
#if LESSONS
#define STORE global uchar *
#else
#define STORE global const uchar *restrict
#endif

#if LOCAL_NODES
#define NODE_SPACE local
#else
#define NODE_SPACE global
#endif
