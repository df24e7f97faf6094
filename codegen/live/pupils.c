/* Shows the synapses of lessons by target, and then by delay, source and first weight. Two that
 * agree in all of those have the same state, so their order cannot matter. */
#include "codegen/live/holder.h"
#include "codegen/synapses/learner.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  uint64_t key; /* what it is sorted by, and after that its row among those of all ranks */
  uint32_t lesson, index;
} Pupil;

/* A target is an entry of a holder, counted on through all the holders. */
typedef struct {
  const Plan *plan;
  uint32_t *targets; /* by history */
  uint64_t *senders;
  size_t target_count;
  uint64_t *starts, *rows; /* by target, and one more: among this rank's pupils, and among all */
  Pupil *pupils;
} Roll;

typedef struct {
  Column column;
  const Roll *roll;
  uint64_t first_row;
  unsigned field;
} View;

static uint8_t *store_of(const Roll *roll, unsigned lesson) {
  return roll->plan->program->buffers[BUFFER_FIRST_STORE + lesson].data;
}

static void enrol(Roll *roll, unsigned lesson, size_t row, uint32_t index) {
  const Program *program = roll->plan->program;
  const Bundle *bundle = &program->bundles[lesson];
  const void *inputs = store_of(roll, lesson) + bundle->targets;
  const uint32_t input =
      bundle->is_short ? ((const uint16_t *)inputs)[index] : ((const uint32_t *)inputs)[index];
  const uint32_t target =
      roll->targets[roll->plan->shares[row % program->launch.parts].histories + input];
  const size_t source = row / program->launch.parts;
  const uint64_t sender = roll->senders[bundle->first_source + source % bundle->sources];
  const uint64_t delay = bundle->least_delay + source / bundle->sources;
  const uint64_t place = roll->starts[target + 1]++;
  if (roll->pupils)
    roll->pupils[place] =
        (Pupil){delay << 48 | sender >> 32 << 16 | (uint16_t)sender, lesson, index};
}

/* Counts each target's pupils; or, once there is room for them, lists them. */
static void enrol_all(Roll *roll) {
  const Program *program = roll->plan->program;
  for (unsigned lesson = 0; lesson < program->lessons; lesson++) {
    const Bundle *bundle = &program->bundles[lesson];
    const uint32_t *starts = (const uint32_t *)store_of(roll, lesson);
    const size_t rows = (size_t)bundle->sources * bundle->delays * program->launch.parts;
    for (size_t row = 0; row < rows; row++)
      for (uint32_t i = starts[row]; i < starts[row + 1]; i++)
        enrol(roll, lesson, row, i);
  }
}

static int64_t weight_of(const Roll *roll, const Pupil *pupil) {
  const Bundle *bundle = &roll->plan->program->bundles[pupil->lesson];
  return bundle->has_weights
             ? ((const int64_t *)(store_of(roll, pupil->lesson) + bundle->weights))[pupil->index]
             : bundle->weight;
}

static int compare_pupils(const void *a, const void *b, void *roll) {
  const Pupil *first = a, *second = b;
  if (first->key != second->key)
    return first->key < second->key ? -1 : 1;
  return (weight_of(roll, first) > weight_of(roll, second)) -
         (weight_of(roll, first) < weight_of(roll, second));
}

static void sort_pupils(Roll *roll) {
  for (size_t target = 0; target < roll->target_count; target++) {
    Pupil *pupils = roll->pupils + roll->starts[target];
    const size_t count = roll->starts[target + 1] - roll->starts[target];
    g_qsort_with_data(pupils, (int)count, sizeof *pupils, compare_pupils, roll);
    for (size_t i = 0; i < count; i++)
      pupils[i].key = roll->rows[target] + i;
  }
}

static void *owned(Arena *arena, size_t count, size_t size, GError **error) {
  return arena_own(arena, try_alloc(count, size, "the synapses that learn", error), g_free);
}

static bool find_targets(Arena *arena, Roll *roll, const List *holders, GError **error) {
  const size_t histories = roll->plan->program->buffers[BUFFER_HISTORIES].size / sizeof(History);
  if (!(roll->targets = owned(arena, histories, sizeof(uint32_t), error)))
    return false;
  FOR_EACH (const Holder, holder, *holders) {
    for (uint32_t i = 0; i < holder->count; i++, roll->target_count++) {
      const uint32_t history = holder_history(holder, i);
      if (history != NONE)
        roll->targets[history] = (uint32_t)roll->target_count;
    }
  }
  return (roll->senders = arena_own(arena, snapshot_senders(roll->plan, error), g_free)) &&
         (roll->starts = owned(arena, roll->target_count + 1, sizeof(uint64_t), error)) &&
         (roll->rows = owned(arena, roll->target_count + 1, sizeof(uint64_t), error));
}

static bool call_roll(Arena *arena, Roll *roll, Ranks *ranks, GError **error) {
  enrol_all(roll);
  memcpy(roll->rows, roll->starts, (roll->target_count + 1) * sizeof(uint64_t));
  if (!ranks_add(ranks, roll->rows, roll->target_count + 1, true, error))
    return false;
  /* Entry t + 1 becomes the start of target t, and listing its pupils moves that on to their end.
   */
  uint64_t total = 0;
  for (size_t next = 1; next <= roll->target_count; next++) {
    total += roll->starts[next];
    roll->starts[next] = total - roll->starts[next];
    roll->rows[next] += roll->rows[next - 1];
  }
  if (!(roll->pupils = owned(arena, total, sizeof(Pupil), error)))
    return false;
  enrol_all(roll);
  sort_pupils(roll);
  return true;
}

/* As in kernels/events/learning.cl. */
static void move_field(const View *view, const Pupil *pupil, Word *word, bool to_plan) {
  const Plan *plan = view->roll->plan;
  const Bundle *bundle = &plan->program->bundles[pupil->lesson];
  const bool is_gpu = plan->target.is_gpu, is_single = plan->target.single_precision;
  uint8_t *learned = store_of(view->roll, pupil->lesson) + bundle->learned;
  const size_t at = is_gpu ? (size_t)pupil->index * bundle->fields + view->field
                           : (size_t)view->field * bundle->capacity + pupil->index;
  int32_t *last =
      (int32_t *)(learned + at * (is_gpu ? program_real_size(plan->program) : sizeof *last));
  if (view->field == 0 && to_plan)
    *last = (int32_t)word->whole;
  else if (view->field == 0)
    word->whole = *last;
  else if (to_plan)
    number_put(learned, at, is_single, false, word->real);
  else
    word->real = number_at(learned, at, is_single, false);
}

static void move_pupils(const Column *column, uint64_t first, size_t count, Word *words,
                        bool to_plan) {
  const View *view = (const View *)column;
  const Roll *roll = view->roll;
  const uint64_t total = roll->starts[roll->target_count];
  uint64_t next = 0;
  first += view->first_row;
  for (uint64_t high = total; next < high;) {
    const uint64_t middle = (next + high) / 2;
    if (roll->pupils[middle].key < first)
      next = middle + 1;
    else
      high = middle;
  }
  for (; next < total && roll->pupils[next].key < first + count; next++)
    move_field(view, &roll->pupils[next], &words[roll->pupils[next].key - first], to_plan);
}

static void add_fields(Arena *arena, const Holder *holder, View view, List *columns) {
  const Learner *learner = holder->table->learner;
  const List *states = &learner->kind.tape->sections->states;
  for (; view.field < learner_size(learner); view.field++) {
    const Symbol *state = states->items[LEARNER_GIVEN + view.field - 1];
    view.column.is_real = view.field > 0;
    view.column.name = view.field > 0 ? holder_column_name(arena, holder, "learned", state->index)
                                      : arena_printf(arena, "%s/touched", holder->name);
    list_add(arena, columns, arena_copy(arena, &view, sizeof view));
  }
}

bool pupils_add_columns(Arena *arena, const List *holders, Ranks *ranks, List *columns,
                        GError **error) {
  Roll *roll = ARENA_NEW(arena, Roll, 1);
  roll->plan = ((const Holder *)holders->items[0])->plan;
  if (!find_targets(arena, roll, holders, error) || !call_roll(arena, roll, ranks, error))
    return false;
  const uint64_t *rows = roll->rows;
  FOR_EACH (const Holder, holder, *holders) {
    const Column column = {
        .meaning = arena_printf(arena, "what '%s' has learned", holder->part->group->name),
        .rows = rows[holder->count] - rows[0],
        1,
        1,
        move_pupils};
    add_fields(arena, holder, (View){column, roll, rows[0], 0}, columns);
    rows += holder->count;
  }
  return true;
}
