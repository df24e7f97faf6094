/* Brings a vector of a lesson's synapses up to date. Each replays its cell's spikes since it was
 * last touched, and then handles its own events. Its state moves only from one event to the next,
 * so the result does not depend on when a replay is done. */

#ifndef EACH_STATE
#define EACH_STATE UNROLLED for (int i = LEARNER_GIVEN; i < STATES; i++)
#define AS_MASK(condition) (TO_REAL(condition) != R(0))
#endif

typedef struct {
  KIND(Cell) cell;
  vreal constants[CONSTANTS + 1];
  V(int) last; /* the step that it was last touched before, or 0 */
  V(Lanes) inputs;
  V(int) is_there;
} KIND(Pupils);

/* Field 0 is `last`. A GPU keeps the fields of a synapse together, and a CPU those of a vector. */
INLINE global real *KIND(stored)(const Synapses *synapses, uint synapse, uint field) {
  global real *learned = (global real *)(synapses->store + synapses->bundle.learned);
  return learned + (GPU ? (size_t)synapse * (1 + STATES - LEARNER_GIVEN) + field
                        : (size_t)field * synapses->bundle.capacity + synapse);
}

INLINE global int *KIND(stored_last)(const Synapses *synapses, uint synapse) {
  return (global int *)KIND(stored)(synapses, GPU ? synapse : 0, 0) + (GPU ? 0 : synapse);
}

/* Lanes beyond the first `lanes` read what follows, which does no harm. */
INLINE void KIND(fetch)(const Owner *self, const Synapses *synapses, uint first, uint lanes,
                        KIND(Pupils) * pupils) {
  V(Lanes) weights, numbers;
  UNROLLED for (uint i = 0; i < WIDTH; i++) {
    pupils->inputs.uint_at[i] = target_of(synapses, first + i);
    weights.real_at[i] = (real)weight_of(synapses, first + i);
    numbers.uint_at[i] = i;
  }
  pupils->is_there = numbers.uints < lanes;
  pupils->inputs.uints = pupils->is_there ? pupils->inputs.uints : (V(uint))(0);
  pupils->last = LOAD(KIND(stored_last)(synapses, first));
  EACH_STATE pupils->cell.field[i] = LOAD(KIND(stored)(synapses, first, 1 + i - LEARNER_GIVEN));
  pupils->cell.field[LEARNER_WEIGHT] = weights.reals * self->launch.learning_unit;
  UNROLLED for (int i = 0; i < CONSTANTS; i++) pupils->constants[i] =
      R(self->reals[synapses->bundle.constants + i]);
}

INLINE void KIND(put_back)(const Synapses *synapses, uint first, uint lanes,
                           const KIND(Pupils) * pupils) {
  V(save_ints)(KIND(stored_last)(synapses, first), pupils->last, lanes);
  EACH_STATE V(save_reals)(KIND(stored)(synapses, first, 1 + i - LEARNER_GIVEN),
                           pupils->cell.field[i], lanes);
}

/* Has the lanes that are `chosen` handle an event before `step`. Returns their answers. */
INLINE vreal KIND(handle)(KIND(Pupils) * pupils, real is_post, V(int) step, V(int) chosen) {
  KIND(Cell) after = pupils->cell;
  after.field[LEARNER_IS_POST] = R(is_post);
  after.field[LEARNER_IS_NEW] = AS_MASK(pupils->last) ? R(0) : R(1);
  after.field[LEARNER_STEPS] = TO_REAL(step - max(pupils->last, 1));
  KIND(step)(0, 0, pupils->constants, &after, (Clock){0});
  EACH_STATE pupils->cell.field[i] = AS_MASK(chosen) ? after.field[i] : pupils->cell.field[i];
  pupils->last = chosen ? step : pupils->last;
  return AS_MASK(chosen) ? after.field[LEARNER_AMOUNT] : R(0);
}

/* Handles the cells' spikes before step `end`. A history always ends in one that all have seen. */
INLINE void KIND(replay)(const Owner *self, KIND(Pupils) * pupils, int end) {
  const V(int) spikes = V(in_histories)(self, pupils->inputs.uints, (V(int))(HISTORY_COUNT));
  V(int) next = spikes;
  ROLLED for (V(int) is_unseen = pupils->is_there; ANY(AS_MASK(is_unseen)); next -= is_unseen & 1)
      is_unseen &= V(in_histories)(self, pupils->inputs.uints, (next - 1) & (HISTORY_SIZE - 1)) >=
                   max(pupils->last, 1);
  ROLLED for (; ANY(AS_MASK(next < spikes)); next += 1) {
    const V(int) step = V(in_histories)(self, pupils->inputs.uints, next & (HISTORY_SIZE - 1));
    KIND(handle)(pupils, 1, step + 1, (next < spikes) & (step < end));
  }
}

INLINE void KIND(pass_on)(const Owner *self, const KIND(Pupils) * pupils, uint lanes,
                          vreal amounts) {
  const Inlet inlet = inlet_at(self, self->step + 1);
  V(Lanes) units;
  units.reals = amounts / self->launch.learning_unit;
  if (ANY(!(fabs(units.reals) < R((long)1 << LEARNED_BITS))))
    self->alarms->has_wild_weight = 1;
  ROLLED for (uint i = 0; i < lanes; i++)
      add_input(inlet, pupils->inputs.uint_at[i], (sum)units.real_at[i]);
}

/* Takes up to a vector of synapses, from `first` to `end`, through `count` events. If it
 * `only_looks`, nothing changes, and the result is the weight of the first. */
INLINE real KIND(learn)(const Owner *self, const Synapses *synapses, uint first, uint end,
                        uint count, bool only_looks) {
  const uint lanes = WIDTH == 1 ? 1 : min(end - first, (uint)WIDTH);
  const V(int) now = (V(int))(self->step + 1);
  KIND(Pupils) pupils;
  KIND(fetch)(self, synapses, first, lanes, &pupils);
  KIND(replay)(self, &pupils, self->step + (count > 0));
  if (only_looks) {
    V(Lanes) weights;
    weights.reals = KIND(handle)(&pupils, -1, now, pupils.is_there);
    return weights.real_at[0];
  }
  ROLLED for (uint i = 0; i < count; i++)
      KIND(pass_on)(self, &pupils, lanes, KIND(handle)(&pupils, 0, now, pupils.is_there));
  KIND(put_back)(synapses, first, lanes, &pupils);
  return 0;
}
