/* Decides whether grids take several steps on one trip through memory, and in what patches. */
#include "codegen/emit/tape.h"
#include "codegen/feeds/channel.h"

enum {
  LEAST_BYTES = 4 << 20, /* smaller grids stay in the cache, and do not repay the compiling */
  LONGEST_LEAP = 7,
  SECTOR_CELLS = 8, /* patches begin at whole pieces of a GPU's memory */
  GPU_PATCH_WIDTH = 64,
  MOST_SPOTS = 20,
  REGISTER_BYTES = 320,   /* for a work-item's cells */
  MOST_OPERATIONS = 1200, /* in its step of all of them */
  CPU_PATCH_WIDTH = 256,
  CPU_PATCH_HEIGHT = 128,
  CPU_PATCH_BYTES = 384 << 10,
};

/* What one place of the grids holds and does. */
typedef struct {
  size_t bytes;
  double operations;
} Load;

/* Cells that are stepped twice, or from wrong values, must leave no trace of it and not loop. */
static bool can_leap(const Plan *plan, const Kind *kind, uint32_t cells) {
  const Group *population = kind->populations.items[0];
  FOR_EACH (const Array, array, kind->tape->arrays)
    if (array->kind == ARRAY_SOURCES)
      return false;
  return kind->is_apart && population->count == cells && kind->routine->scopes.count == 1 &&
         kind->width == plan->target.vector_width;
}

/* Whether the model is nothing but grids of one shape, and stencils between them of which all or
 * none wrap. */
static bool find_grid(const Plan *plan, Leap *leap, Load *load) {
  const Feed *first = ((const Channel *)plan->channels.items[0])->feed;
  leap->grid_width = first->stencil.width;
  leap->grid_height = first->target->count / leap->grid_width;
  FOR_EACH (const Channel, channel, plan->channels) {
    const Stencil *stencil = &channel->feed->stencil;
    if (stencil->width != leap->grid_width ||
        (stencil->boundary == BOUNDARY_WRAP) != (first->stencil.boundary == BOUNDARY_WRAP))
      return false;
    leap->reach = MAX(leap->reach, MAX(stencil->rows, stencil->columns) / 2);
    load->operations += stencil->rows * stencil->columns;
  }
  FOR_EACH (const Kind, kind, plan->kinds) {
    if (!can_leap(plan, kind, first->target->count))
      return false;
    load->bytes += section_fields(kind->tape->sections) * program_real_size(plan->program);
    load->operations += section_cost(kind->tape, kind->tape->sections);
  }
  return leap->grid_width % plan->target.vector_width == 0;
}

static void number_shown(const Plan *plan, Leap *leap) {
  FOR_EACH (const Kind, kind, plan->kinds)
    FOR_EACH (Array, array, kind->tape->arrays)
      if (array->kind == ARRAY_PUBLISHED)
        array->shown = list_add(plan->arena, &leap->shown, array);
  FOR_EACH (Channel, channel, plan->channels) {
    const Table *table = plan_table(plan, plan_seat(plan, channel->feed->source, 0));
    channel->shown =
        tape_array(table->kind->tape, ARRAY_PUBLISHED, table, channel->feed->from)->shown;
  }
}

static void shape_patch(const Plan *plan, Leap *leap, Load load) {
  const size_t plane_bytes = plan->channels.count * program_real_size(plan->program);
  const unsigned items = plan->program->group_size;
  if (!plan->target.is_gpu) {
    leap->width = CPU_PATCH_WIDTH;
    leap->height = (unsigned)MIN(CPU_PATCH_BYTES / leap->width / (load.bytes + 2 * plane_bytes),
                                 CPU_PATCH_HEIGHT);
    return;
  }
  leap->width = items % GPU_PATCH_WIDTH == 0 ? GPU_PATCH_WIDTH : GPU_LANES;
  /* Half of local memory leaves room for the planes' margins. */
  const size_t fitting = MIN(REGISTER_BYTES / (load.bytes + plane_bytes),
                             plan->target.local_bytes / 2 / plane_bytes / items);
  const double spots = MIN(MIN(MOST_OPERATIONS / load.operations, (double)fitting), MOST_SPOTS);
  leap->height = items / leap->width * (unsigned)spots;
}

/* The most steps that leave over half of a patch's rows and columns to its inner cells. */
static unsigned longest_leap(const Leap *leap) {
  unsigned steps = LONGEST_LEAP;
  while (steps > 1 && 4 * steps * leap->reach >= MIN(leap->width, leap->height))
    steps -= 2;
  return steps;
}

void plan_leaps(Plan *plan) {
  const Target *target = &plan->target;
  Program *program = plan->program;
  Leap leap = {};
  Load load = {};
  if (plan->channels.count == 0 || plan->has_stages || plan->has_events || plan->has_peers ||
      program->relays || plan->has_helpers || target->tuning.no_leaps ||
      !find_grid(plan, &leap, &load))
    return;
  number_shown(plan, &leap);
  shape_patch(plan, &leap, load);
  const unsigned steps = longest_leap(&leap);
  const double bytes = (double)leap.grid_width * leap.grid_height * (double)load.bytes;
  /* A second copy of the state must not crowd out a model that would fit. */
  const bool pays = leap.grid_width >= leap.width && leap.grid_height >= leap.height &&
                    bytes >= LEAST_BYTES && bytes <= (double)target->memory / 4;
  if (steps == 1 || leap.height == 0 || !(pays || target->tuning.leaps))
    return;
  const unsigned alignment = target->is_gpu ? SECTOR_CELLS : target->vector_width;
  leap.overlap_y = steps * leap.reach;
  leap.overlap_x = (leap.overlap_y + alignment - 1) / alignment * alignment;
  plan->leap = leap;
  program->leap = steps;
  program->schedule = SCHEDULE_PLAIN;
}
