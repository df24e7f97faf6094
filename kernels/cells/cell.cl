/* A block of one kind's cells while it is being stepped, and the words that its generated step is
 * written in. `at` says where the kind's arrays begin. */

#ifndef STEP
#define STEP                                                                                       \
  INLINE void KIND(step)(Owner * self, const uint *at, const vreal *constants, KIND(Cell) * cell,  \
                         Clock clock)
#define TAKE_INPUTS                                                                                \
  INLINE void KIND(take_inputs)(Owner * self, const uint *at, KIND(Cell) * cell, Clock clock,      \
                                bool is_there)
#define ASK INLINE void KIND(ask)(Owner * self, const uint *at, KIND(Cell) * cell, Clock clock)
#define OFFER                                                                                      \
  INLINE vreal KIND(offer)(Owner * self, const uint *at, const vreal *constants,                   \
                           KIND(Cell) * cell, Clock clock, const real *known, int pass)
#define PEEK(index) (*(INPUT_SPACE V_SUM *)(self->inputs + (clock.inputs + (index) + LANE)))
#define ANY(condition) V(any_lane)(condition)
#define BROKEN(x) (!(fabs(x) < R(INFINITY)))
#define EACH_ROW(rows)                                                                             \
  ROLLED for (uint row = self->words[(rows) + cell->block],                                        \
              end = self->words[(rows) + cell->block + 1];                                         \
              row < end; row++)
#define TAKE(index) V(take)(self->inputs + (clock.inputs + (index) + LANE))
#define PUBLISHED(step)                                                                            \
  (self->reals + self->launch.published + ((step) & 1) * self->launch.published_size)
#define PEER(index) V(gather)(PUBLISHED(clock.step - 1), AT(uint, self->words, index))
#define PUBLISH(number, index, value) AT(real, PUBLISHED(clock.step), index) = (value)
#define TIMETABLE(index) V(gather)(self->reals + self->launch.timetable, V(convert_uint)(index))
#define RANDOM(index, draw, round)                                                                 \
  V(random_for)(self, AT(uint, self->words, index), clock.step, draw, V(convert_uint)(round))
#define KEY_OF(index)                                                                              \
  V(key)(AT(uint, self->words, index), clock.step, 0, 0, self->launch.seed_low,                    \
         self->launch.seed_high)
#define RECORD(column, value)                                                                      \
  if ((column) != NONE && clock.row != NONE)                                                       \
  AT(real, self->traces, clock.row + (column)) = (value)
#define EMIT(condition, source, count)                                                             \
  if (ANY(condition))                                                                              \
  V(emit)(self, V(lane_bits)(condition), (source) + LANE, count, clock.step)
#define REMEMBER(input, count)                                                                     \
  if (ANY((count) > R(0)))                                                                         \
  V(remember_each)(self, (input) + LANE, count, clock.step)
#define CHECK(total, index, culprits)                                                              \
  if (ANY(BROKEN(total)))                                                                          \
  REPORT(index, culprits)
#define REPORT(index, culprits)                                                                    \
  V(report)(self->alarms, self->fault, self->words + (index) + LANE, culprits, clock.step)
#endif

/* A compartment has too many constants to keep in registers, and its block has no others. */
#undef CONSTANT
#if IS_CABLE
#define CONSTANT(index) R((self->reals + cell->constants_at)[index])
#else
#define CONSTANT(index) constants[index]
#endif

typedef struct {
  vreal field[FIELDS + 1]; /* state, then what differs between cells but never changes */
  V_SUM input[ARRAYS];     /* of the next step, by the number of their array */
  vreal drive[2], solved;  /* what a compartment gives the solver, and gets from it */
  uint block, place;       /* in its kind, and in its tile */
  uint constants_at;
  uint column[COLUMNS + 1];
} KIND(Cell);
