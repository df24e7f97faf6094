/* Brings one synapse of a lesson up to date. It replays its cell's spikes since it was last
 * touched, and then handles `count` events of its own. Its state moves only from one event to the
 * next, so the result does not depend on when a replay is done. */

INLINE void KIND(learn)(const Owner *self, uint synapse, uint input, uint count) {
  global real *stored = self->learned + (size_t)(synapse - self->first_learner) * LEARNED_SIZE;
  global const History *history = self->histories + input;
  const uint spikes = history->count;
  uint last = *(global uint *)stored; /* the step that it was last touched before, or 0 */
  KIND(Cell) cell;
  UNROLLED for (int i = LEARNER_GIVEN; i < STATES; i++) cell.field[i] =
      stored[1 + i - LEARNER_GIVEN];
  UNROLLED for (int i = 0; i < CONSTANTS; i++) cell.constants[i] =
      self->reals[self->launch.lessons[LESSON].constants + i];
  cell.field[LEARNER_WEIGHT] = (real)self->weights[synapse] * self->launch.learning_unit;
  uint next = spikes;
  ROLLED while (next > history->replayed && history->steps[(next - 1) % HISTORY_SIZE] >= last)
      next--;
  if (next == spikes && count == 0)
    return;
  sum total = 0;
  ROLLED for (const uint end = spikes + count; next < end; next++) {
    const uint step = (next < spikes ? history->steps[next % HISTORY_SIZE] : self->step) + 1;
    cell.field[LEARNER_IS_POST] = next < spikes;
    cell.field[LEARNER_IS_NEW] = last == 0;
    cell.field[LEARNER_STEPS] = (real)(step - max(last, 1U));
    KIND(step)(0, 0, &cell, (Clock){0});
    last = step;
    const real amount = next < spikes ? 0 : cell.field[LEARNER_AMOUNT] / self->launch.learning_unit;
    if (!(fabs(amount) < (real)((long)1 << LEARNED_BITS)))
      self->alarms->has_wild_weight = 1;
    total += (sum)amount;
  }
  *(global uint *)stored = last;
  UNROLLED for (int i = LEARNER_GIVEN; i < STATES; i++) stored[1 + i - LEARNER_GIVEN] =
      cell.field[i];
  if (total)
    add_input(self, input, total);
}
