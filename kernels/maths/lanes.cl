/* What a step does lane by lane, at the current vector width. */

INLINE vreal V(gather)(volatile global const real *values, V(uint) indices) {
  V(Lanes) from, to;
  from.uints = indices;
  UNROLLED for (uint i = 0; i < WIDTH; i++) to.real_at[i] = values[from.uint_at[i]];
  return to.reals;
}

/* A variant draws what the model would by itself, with that variant's seed. */
INLINE vreal V(random_for)(const Owner *self, V(uint) elements, uint step, uint draw,
                           V(uint) round) {
  const Launch *launch = &self->launch;
#if VARIANTS
  V(Lanes) variants, low, high;
  variants.uints = min(elements / launch->elements_each, (V(uint))(launch->variants - 1));
  UNROLLED for (uint i = 0; i < WIDTH; i++) {
    low.uint_at[i] = self->words[launch->seeds + 2 * variants.uint_at[i]] ^ launch->seed_low;
    high.uint_at[i] = self->words[launch->seeds + 2 * variants.uint_at[i] + 1] ^ launch->seed_high;
  }
  return V(uniform)(elements - variants.uints * launch->elements_each, step, draw, round, low.uints,
                    high.uints);
#else
  return V(uniform)(elements, step, draw, round, launch->seed_low, launch->seed_high);
#endif
}

/* These write just the first `lanes`. */
#define STORE_LANES(name, type)                                                                    \
  INLINE void V(name)(global type * to, V(type) values, uint lanes) {                              \
    union {                                                                                        \
      V(type) all;                                                                                 \
      type at[WIDTH];                                                                              \
    } from = {values};                                                                             \
    if (lanes == WIDTH)                                                                            \
      SAVE(to, values);                                                                            \
    ROLLED for (uint i = 0; lanes < WIDTH && i < lanes; i++) to[i] = from.at[i];                   \
  }
STORE_LANES(save_reals, real)
STORE_LANES(save_ints, int)

/* A word of the history of each of these inputs. */
INLINE V(int) V(in_histories)(const Owner *self, V(uint) inputs, V(int) words) {
  V(Lanes) from, to;
  from.uints = inputs * (uint)(sizeof(History) / sizeof(uint)) + V(as_uint)(words);
  UNROLLED for (uint i = 0; i < WIDTH; i++) to.uint_at[i] = *(
      global const uint *)((global const uchar *)self->histories + from.uint_at[i] * sizeof(uint));
  return V(as_int)(to.uints);
}

INLINE V_SUM V(take)(INPUT_SPACE sum *input) {
#if GPU && !NEAR_INPUTS
  return take_from_ring(input);
#else
  const V_SUM total = *(INPUT_SPACE V_SUM *)input;
  *(INPUT_SPACE V_SUM *)input = 0;
  return total;
#endif
}

INLINE void V(emit)(Owner *self, uint bits, uint first_source, vreal counts, uint step) {
  V(Lanes) lanes;
  lanes.reals = counts;
  do {
    const uint lane = WIDTH == 1 ? 0 : popcount(~bits & (bits - 1));
    const uint extra = (uint)lanes.real_at[lane] - 1, most = (NONE >> self->launch.count_shift) - 1;
    if (extra > most)
      self->alarms->has_burst = 1;
    post(self, (first_source + lane) | min(extra, most) << self->launch.count_shift, step);
    bits &= bits - 1;
  } while (bits);
}

INLINE void V(remember_each)(Owner *self, uint first_input, vreal counts, uint step) {
  V(Lanes) lanes;
  lanes.reals = counts;
  ROLLED for (uint i = 0; i < WIDTH; i++) {
    if (lanes.real_at[i] > 0 && remember(self, first_input + i, (uint)lanes.real_at[i], step))
      ask_for_replay(self, step);
  }
}

/* `culprits` holds the variable that is not finite, or -1. Padding has no element. */
INLINE void V(report)(volatile global Alarms *alarms, global Fault *fault,
                      global const uint *elements, vreal culprits, uint step) {
  V(Lanes) lanes;
  lanes.reals = culprits;
  ROLLED for (uint i = 0; i < WIDTH; i++) {
    if (lanes.real_at[i] < 0 || elements[i] == NONE || (fault->step != 0 && fault->step <= step))
      continue;
    const Fault found = {step, elements[i], (uint)lanes.real_at[i]};
    *fault = found;
    alarms->has_fault = 1;
  }
}
