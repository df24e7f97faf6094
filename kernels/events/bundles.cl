/* Applies the synapses of an event's source. */

/* Loading several synapses before applying any overlaps their trips to memory. */
#define SYNAPSES_AT_ONCE (GPU ? 4 : 1)
#define BUNDLES (REGENERATES ? self->launch.bundles : STORES)

/* An event, as one member of the team that delivers it sees it. */
typedef struct {
  uint source, count, step;
  uint member, team;
} Delivery;

typedef struct {
  Bundle bundle;
  STORE store;
} Synapses;

INLINE Bundle bundle_at(const Owner *self, uint index) {
  if (GPU && (!REGENERATES || index < STORES))
    return self->group->bundles[index];
  return self->bundles[index];
}

/* On a GPU, an index into the owner itself would put all of that in memory. */
INLINE Synapses synapses_of(const Owner *self, uint bundle) {
  const uint store = STORES <= 1 ? 0 : REGENERATES ? min(bundle, (uint)STORES) : bundle;
  const Synapses synapses = {bundle_at(self, bundle),
                             GPU && STORES > 1 ? self->group->stores[store] : self->stores[store]};
  return synapses;
}

INLINE size_t row_index(const Owner *self, uint source) {
  return PUSHES ? source : (size_t)source * self->launch.parts + self->id;
}

/* Where the owner's synapses from a source begin, and then where they end. */
INLINE global const uint *row_of(const Owner *self, const Synapses *synapses, uint source) {
  return (global const uint *)synapses->store + row_index(self, source);
}

INLINE uint target_of(const Synapses *synapses, uint i) {
  global const uchar *targets = synapses->store + synapses->bundle.targets;
  return WHERE(SHORT_TARGETS, synapses->bundle.is_short) ? ((global const ushort *)targets)[i]
                                                         : ((global const uint *)targets)[i];
}

INLINE sum weight_of(const Synapses *synapses, uint i) {
  return WHERE(OWN_WEIGHTS, synapses->bundle.has_weights)
             ? ((global const sum *)(synapses->store + synapses->bundle.weights))[i]
             : (sum)synapses->bundle.weight;
}

INLINE void add_row(const Owner *self, const Synapses *synapses, Delivery event, Inlet inlet) {
  global const uint *row = row_of(self, synapses, event.source);
  ROLLED for (uint i = row[0] + event.member, end = row[1]; i < end;
              i += SYNAPSES_AT_ONCE * event.team) {
    uint targets[SYNAPSES_AT_ONCE];
    sum weights[SYNAPSES_AT_ONCE];
    UNROLLED for (uint k = 0, at = i; k < SYNAPSES_AT_ONCE; k++, at += event.team) {
      targets[k] = at < end ? target_of(synapses, at) : 0;
      weights[k] = at < end ? weight_of(synapses, at) : 0;
    }
    UNROLLED for (uint k = 0; k < SYNAPSES_AT_ONCE; k++) {
      if (i + k * event.team < end)
        add_input(inlet, targets[k], (sum)event.count * weights[k]);
    }
  }
}

#if MASKS
INLINE void add_mask(const Owner *self, const Synapses *synapses, Delivery event, Inlet inlet) {
  const uint first = synapses->bundle.first_input, size = synapses->bundle.mask_size;
  const sum amount = (sum)event.count * (sum)synapses->bundle.weight;
  global const uint *bits =
      (global const uint *)synapses->store + row_index(self, event.source) * (size / 32);
#if GPU
  for (uint i = event.member; i < size; i += event.team)
    if (bits[i / 32] >> i % 32 & 1)
      add_input(inlet, first + i, amount);
#else
  const int16 lanes = (int16)(1) << (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  global sum *inputs = in_ring(inlet, first);
  for (uint i = 0, end = min(first + size, self->input_count); first + i < end; i += 16) {
    const int16 is_set = (lanes & (int)(bits[i / 32] >> i % 32)) != 0;
    vstore16(vload16(0, inputs + i) + (TO_SUM16(is_set) & amount), 0, inputs + i);
  }
#endif
}
#endif

#if REGENERATES
INLINE void regenerate(const Owner *self, const Bundle *bundle, Delivery event, Inlet inlet);
#endif

INLINE bool has_source(Bundle bundle, uint source) {
  return source - bundle.first_source < bundle.sources;
}

INLINE uint next_bundle(const Owner *self, uint source, uint bundle) {
  ROLLED while (bundle < BUNDLES && !has_source(bundle_at(self, bundle), source)) bundle++;
  return bundle;
}

INLINE void add_bundle(const Owner *self, uint bundle, Delivery event) {
  const Synapses synapses = synapses_of(self, bundle);
  const Inlet inlet = inlet_at(self, event.step + synapses.bundle.least_delay);
  if (!has_source(synapses.bundle, event.source))
    return;
  event.source -= synapses.bundle.first_source;
#if MASKS
  if (synapses.bundle.form == BUNDLE_MASKS)
    add_mask(self, &synapses, event, inlet);
#endif
#if REGENERATES
  if (synapses.bundle.form == BUNDLE_REGENERATED)
    regenerate(self, &synapses.bundle, event, inlet);
#endif
  if (!(MASKS || REGENERATES) || synapses.bundle.form == BUNDLE_ROWS)
    add_row(self, &synapses, event, inlet);
}

INLINE Delivery delivery_of(const Owner *self, ulong letter, uint member, uint team) {
  const uint shift = self->launch.count_shift;
  const Delivery event = {(uint)letter & ((1U << shift) - 1), ((uint)letter >> shift) + 1,
                          (uint)(letter >> 32), member, team};
  return event;
}

/* Searching apart from adding keeps a GPU's teams in step, whichever bundles their sources have. */
INLINE void deliver(const Owner *self, Delivery event) {
#if !REGENERATES && STORES == LESSONS + 1
  add_bundle(self, LESSONS, event);
#else
  ROLLED for (uint i = LESSONS; (i = next_bundle(self, event.source, i)) < BUNDLES; i++)
      add_bundle(self, i, event);
#endif
}
