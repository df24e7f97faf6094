/* The ring of inputs, which has a slot for each step of delay. */

/* All that adding takes. As a copy, it need not be read again after each addition. */
typedef struct {
  RING_SPACE sum *ring;
  INPUT_SPACE sum *near;
  uint origin, size, near_origin, near_size;
  uint offset; /* of the first target, from the first input of the next step */
} Inlet;

INLINE uint near_size(const Owner *self) {
  return self->launch.near_slots * self->input_count;
}

/* For targets that are counted from the inputs of `step`. */
INLINE Inlet inlet_at(const Owner *self, uint step) {
  const uint count = self->input_count;
  const Inlet inlet = {self->ring,
                       self->inputs,
                       self->slot * count,
                       self->launch.slots * count,
                       self->near_slot * count,
                       near_size(self),
                       (step - self->step - 1) * count};
  return inlet;
}

INLINE RING_SPACE sum *in_ring(Inlet inlet, uint target) {
  return inlet.ring + wrapped(inlet.origin + inlet.offset + target, inlet.size);
}

INLINE INPUT_SPACE sum *in_near(Inlet inlet, uint target) {
  return inlet.near + wrapped(inlet.near_origin + inlet.offset + target, inlet.near_size);
}

INLINE void add_input(Inlet inlet, uint target, sum amount) {
#if NEAR_INPUTS
  if (!FAR_INPUTS || inlet.offset + target < inlet.near_size) {
#if WIDE_INPUTS
    ADD_IN_HALVES(local, in_near(inlet, target), amount);
#else
    atomic_add(in_near(inlet, target), amount);
#endif
    return;
  }
#endif
#if !GPU
  *in_ring(inlet, target) += amount;
#elif !WIDE_INPUTS
  atomic_add(in_ring(inlet, target), amount);
#elif LONG_ATOMICS
  atom_add(in_ring(inlet, target), amount);
#else
  ADD_IN_HALVES(RING_SPACE, in_ring(inlet, target), amount);
#endif
}

#if GPU
/* An exchange is several times as fast as a read followed by a write to the same place. */
INLINE sum take_from_ring(RING_SPACE sum *input) {
#if !WIDE_INPUTS
  return atomic_xchg(input, 0);
#elif LONG_ATOMICS
  return atom_xchg(input, 0);
#else
  RING_SPACE uint *halves = (RING_SPACE uint *)input;
  return (sum)upsample(atomic_xchg(halves + 1, 0), atomic_xchg(halves, 0));
#endif
}

/* Moves the inputs from `first` to `end`, counted from the next step's, out of the ring into local
 * memory, or back. The work-items that poll mailboxes are the last to be given any. */
INLINE void move_inputs(const Owner *self, uint first, uint end, bool inwards) {
  const Inlet inlet = inlet_at(self, self->step + 1);
  for (uint i = first + GROUP_SIZE - 1 - (uint)get_local_id(0); NEAR_INPUTS && i < end;
       i += GROUP_SIZE) {
    if (inwards)
      *in_near(inlet, i) = take_from_ring(in_ring(inlet, i));
    else
      *in_ring(inlet, i) = *in_near(inlet, i);
  }
}
#endif
