/* Decides whether a GPU does the stages before each step within a resident launch. That pays where
 * they are so small that their own launches would take longer than their work. */
#include "codegen/feeds/channel.h"

static bool has_small_feeds(const Plan *plan) {
  FOR_EACH (const Channel, channel, plan->channels)
    if (channel_is(channel, FEED_MATRIX) && channel_supply(plan, channel)->group_size < CREW_SIZE)
      return false;
  return true;
}

static uint64_t owners_needed(const Plan *plan) {
  uint64_t owners = 0;
  FOR_EACH (const Kind, kind, plan->kinds)
    owners += ((uint64_t)kind->blocks * kind->lanes + CREW_SIZE - 1) / CREW_SIZE;
  return owners;
}

void plan_helpers(Plan *plan) {
  const Target *target = &plan->target;
  const Tuning *tuning = &target->tuning;
  const uint64_t owners = owners_needed(plan), units = target->compute_units;
  const bool pays = !tuning->gpu_shape && !tuning->group_size && !tuning->owners &&
                    !tuning->leaps && target->largest_group >= CREW_SIZE && owners <= units / 2 &&
                    has_small_feeds(plan);
  if (!target->is_gpu || !target->fence || !plan->graph->is_lockstep || plan->program->relays ||
      plan->forests.count > 0 || tuning->plain_launches || !(pays || tuning->helpers))
    return;
  plan->has_helpers = true;
  plan->program->group_size = tuning->group_size ? tuning->group_size : CREW_SIZE;
  FOR_EACH (const Channel, channel, plan->channels)
    channel_supply(plan, channel)->group_size = plan->program->group_size;
}
