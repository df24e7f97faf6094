#include "lib/graph/profile.h"

#include <math.h>

enum { FIRST_SAMPLES = 4096, MOST_STEPS = 1 << 18 };
static const double tolerance = 1e-3, least_difference = 1e-10;

int64_t profile_reach(const Profile *profile, uint32_t sources, uint32_t targets) {
  int64_t squared = 0;
  for (int axis = 0; axis < 3; axis++) {
    int64_t low = INT32_MAX, high = INT32_MIN;
    for (uint64_t i = 0; i < (uint64_t)sources + targets; i++) {
      const Location *cell = i < sources ? &profile->sources[i] : &profile->targets[i - sources];
      low = MIN(low, cell->xyz[axis]);
      high = MAX(high, cell->xyz[axis]);
    }
    squared += high > low ? (high - low) * (high - low) : 0;
  }
  return squared;
}

typedef struct {
  Profile *profile;
  double (*chance)(double, void *);
  void *user;
} Follower;

static ProfileStep sample(const Follower *follower, int64_t squared) {
  return (ProfileStep){squared, follower->chance(sqrt((double)squared), follower->user)};
}

static void add_step(Profile *profile, ProfileStep step) {
  GArray *steps = profile->steps;
  if (steps->len == 0 || g_array_index(steps, ProfileStep, steps->len - 1).chance != step.chance)
    g_array_append_val(steps, step);
  profile->highest = MAX(profile->highest, step.chance);
}

/* Halving finds the very place of a jump. */
static void follow(const Follower *follower, ProfileStep from, ProfileStep to) {
  const ProfileStep middle = sample(follower, from.squared + (to.squared - from.squared) / 2);
  if (middle.squared == from.squared || follower->profile->steps->len > MOST_STEPS ||
      fabs(to.chance - from.chance) <= tolerance * from.chance + least_difference) {
    add_step(follower->profile, (ProfileStep){from.squared, middle.chance});
    return;
  }
  follow(follower, from, middle);
  follow(follower, middle, to);
}

void profile_follow(Profile *profile, Arena *arena, int64_t reach, double (*chance)(double, void *),
                    void *user) {
  const Follower follower = {profile, chance, user};
  profile->steps = arena_own(arena, g_array_new(FALSE, FALSE, sizeof(ProfileStep)),
                             (GDestroyNotify)g_array_unref);
  ProfileStep from = sample(&follower, 0);
  for (int i = 1; i <= FIRST_SAMPLES; i++) {
    const double share = (double)i / FIRST_SAMPLES;
    const ProfileStep to = sample(
        &follower, i == FIRST_SAMPLES ? reach + 1 : (int64_t)(share * share * (double)reach));
    if (to.squared > from.squared)
      follow(&follower, from, to);
    from = to;
  }
  add_step(profile, (ProfileStep){reach + 1, 0});
}

double profile_chance(const Profile *profile, uint32_t source, uint32_t target) {
  int64_t squared = 0;
  for (int axis = 0; axis < 3; axis++) {
    const int64_t gap = profile->sources[source].xyz[axis] - profile->targets[target].xyz[axis];
    squared += gap * gap;
  }
  const ProfileStep *step = (const ProfileStep *)profile->steps->data;
  for (unsigned left = profile->steps->len; left > 1; left -= left / 2)
    step += step[left / 2].squared <= squared ? left / 2 : 0;
  return step->chance;
}
