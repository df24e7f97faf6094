/* Picks the rules whose synapses are updated only at events. */
#include "codegen/emit/tape.h"
#include "codegen/plan/jobs.h"
#include "codegen/plan/learner.h"
#include "codegen/plan/merge.h"

static uint32_t delay_of(const Plan *plan, const Projection *projection) {
  const Recording *clock = &plan->graph->recording;
  const double steps = MIN(delay_steps(projection->rule->delay.centre, clock->dt), clock->steps);
  return MAX((uint32_t)steps + extra_delay(projection->target), 1);
}

int lesson_of(const Plan *plan, const Projection *projection) {
  const Learner *learner = projection->rule ? plan_learner(plan, projection->target) : NULL;
  FOR_EACH (const Lesson, lesson, plan->lessons)
    if (lesson->learner == learner && lesson->delay == delay_of(plan, projection))
      return (int)lesson_index;
  return -1;
}

unsigned learned_size(const Plan *plan) {
  unsigned size = 1;
  FOR_EACH (const Lesson, lesson, plan->lessons)
    size = MAX(size, 1 + lesson->learner->kind.tape->sections->states.count - LEARNER_GIVEN);
  return size;
}

static const Learner *learner_for(Plan *plan, const Projection *projection) {
  const Group *group = projection->target;
  FOR_EACH (const Lesson, lesson, plan->lessons) {
    const Group *other = lesson->learner->group;
    if (g_str_equal(binding_of(plan->arena, group), binding_of(plan->arena, other)) &&
        same_parameters(group, other))
      return lesson->learner;
  }
  return learner_new(plan, group, projection->target_port);
}

/* All the rules onto a group become lessons, or none does. */
static void add_lessons(Plan *plan, const Projection *first) {
  const Group *group = first->target;
  const unsigned before = plan->lessons.count;
  const Learner *learner = first_trace_of(plan->graph, group) ? NULL : learner_for(plan, first);
  g_hash_table_insert(plan->learners, (void *)group, (void *)learner);
  FOR_EACH (const Projection, projection, plan->graph->projections) {
    if (!learner || projection->target != group)
      continue;
    const Lesson lesson = {learner, delay_of(plan, projection)};
    if (lesson_of(plan, projection) < 0)
      list_add(plan->arena, &plan->lessons, arena_copy(plan->arena, &lesson, sizeof lesson));
    if (projection->rule->delay.kind != DISTRIBUTION_FIXED || plan->lessons.count > MOST_LESSONS) {
      plan->lessons.count = before;
      g_hash_table_insert(plan->learners, (void *)group, (void *)(learner = NULL));
    }
  }
  if (learner && group->hears_cell)
    plan->usages[group->host->mechanism->id].is_heard[group->cell_port] = true;
}

void plan_lessons(Plan *plan) {
  plan->learners = arena_map(plan->arena);
  FOR_EACH (const Projection, projection, plan->graph->projections)
    if (projection->rule && !plan->target.tuning.no_merging &&
        !g_hash_table_contains(plan->learners, projection->target) &&
        merging_of(plan, projection->target) == MERGE_NEVER)
      add_lessons(plan, projection);
}
