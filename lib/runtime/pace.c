/* Resident threads that must share their cores with other programs wait a time slice for each
 * epoch. And whether one thread beats a launch for each step depends on the work. So the schedule
 * that is not in use gets a batch now and then, and the faster one stays. */
#include "lib/runtime/pace.h"

/* A batch is short enough for a display's watchdog and for a prompt response to Ctrl-C. */
enum { BATCH_MICROSECONDS = 25000, FIRST_BATCH_EPOCHS = 4, MOST_GROWTH = 8 };
/* Its last step stores more than the others, so slow steps get longer batches. */
enum { FEW_STEPS = 16, LONGEST_MICROSECONDS = 250000 };
enum { LEAST_SPACING = 8, MOST_SPACING = 256 };
/* Resident threads are left only for what is so much faster. */
static const double fallback_handicap = 1.5;

Pace pace_new(const Program *program, bool is_gpu) {
  const uint32_t stride = program->leap ? 2 * program->leap : program->launch.window;
  const uint64_t steps = program->leap ? stride : (uint64_t)FIRST_BATCH_EPOCHS * stride;
  return (Pace){{program->schedule, steps, 0},
                {program->fallback, steps, 0},
                stride,
                program->schedule,
                is_gpu ? program->launch.helpers > 0
                       : program->schedule == SCHEDULE_RESIDENT ||
                             program->schedule == SCHEDULE_SERIAL,
                false,
                LEAST_SPACING,
                LEAST_SPACING};
}

static void change_gait(Pace *pace) {
  const Gait left = pace->now;
  pace->now = pace->other;
  pace->other = left;
}

static void end_trial(Pace *pace, bool has_won) {
  if (!has_won)
    change_gait(pace);
  pace->until_trial = pace->spacing =
      has_won ? LEAST_SPACING : MIN(4 * pace->spacing, MOST_SPACING);
  pace->is_trial = false;
}

void pace_stalled(Pace *pace) {
  if (pace->is_trial) {
    end_trial(pace, false);
    return;
  }
  change_gait(pace);
  pace->until_trial = pace->spacing = 2;
}

void pace_note(Pace *pace, uint32_t steps, double microseconds, double room) {
  const bool is_planned = pace->now.schedule == pace->planned;
  const double growth = MIN(MIN(BATCH_MICROSECONDS / (microseconds + 1), room), MOST_GROWTH);
  const double longest = steps * MIN(LONGEST_MICROSECONDS / (microseconds + 1), room);
  const double wanted = MAX(steps * growth, MIN(longest, FEW_STEPS));
  const uint64_t grown = MAX((uint64_t)(wanted / pace->stride), 1) * pace->stride;
  /* A short batch that was quick says nothing against a longer one. */
  pace->now.steps = growth >= MOST_GROWTH ? MAX(grown, pace->now.steps) : grown;
  pace->now.cost =
      microseconds / steps * (pace->other.schedule == SCHEDULE_RESIDENT ? fallback_handicap : 1);
  if (pace->is_trial)
    end_trial(pace, pace->now.cost < pace->other.cost);
  else if ((!is_planned || pace->doubts_plan) && --pace->until_trial == 0) {
    change_gait(pace);
    pace->is_trial = true;
  }
}
