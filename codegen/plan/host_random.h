/* The kernels' random numbers, compiled for the host. */
#pragma once

#include <sys/types.h>

#define V(name) name
#define V_REAL double
#define TO_REAL(x) ((double)(x))
#define convert_uint(x) ((uint)(x))
#define convert_ulong(x) ((ulong)(x))
#define INLINE static inline
#define RARE static inline
#define RARE_LOOP
#define SINGLE 0

#include "kernels/maths/random.cl"
