/* Reads recorded weights, once all owners have reached `launch.until`. */

SWEEP_KERNEL weigh(MODEL_ARGUMENTS, Launch launch) {
  OPEN_MODEL
  self.step = launch.until;
  global real *values = reals + launch.weighed;
  for (size_t i = get_global_id(0); i < launch.taps; i += get_global_size(0)) {
    const Tap tap = taps[i];
    if (tap.bundle == NONE)
      values[i] = tap.index == NONE ? 0 : reals[tap.index];
#if LESSONS
    else {
      const Synapses synapses = synapses_of(&self, tap.bundle);
      self.histories = histories + ((global const Share *)words)[tap.owner].histories;
      values[i] = learn(&self, &synapses, tap.index, tap.index + 1, 0, true);
    }
#endif
  }
}
