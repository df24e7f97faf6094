#include "codegen/emit/feeds.h"

#include "codegen/emit/settings.h"
#include "codegen/emit/step.h"
#include "codegen/emit/tape.h"
#include "codegen/feeds/channel.h"

static const int boundaries[] = {
    [BOUNDARY_FIXED] = GRID_ENDS, [BOUNDARY_WRAP] = GRID_WRAPS, [BOUNDARY_NEAREST] = GRID_EXTENDS};

const char *spell_feed(Arena *arena, const Channel *channel) {
  const Feed *feed = channel->feed;
  const Stencil *stencil = &feed->stencil;
  if (feed->kind != FEED_STENCIL)
    return arena_printf(arena, feed->kind == FEED_STREAM ? "STREAMED(%u)" : "RESULT(%u, 0)",
                        channel->number);
  uint32_t zeros = 0;
  for (unsigned i = 0; i < MIN(stencil->rows * stencil->columns, 32); i++)
    zeros |= (uint32_t)(stencil->weights[i] == 0) << i;
  return arena_printf(arena, "STENCIL(%u, %u, %u, %u, %u, %d, %uU)", channel->number,
                      stencil->width, feed->target->count / stencil->width, stencil->rows,
                      stencil->columns, boundaries[stencil->boundary], zeros);
}

static void begin_kernels(GString *source, const Plan *plan, const Channel *channel) {
  define_suffix(source, "FEED", "_feed", channel->number);
  define(source, "NUMBER", channel->number);
  define(source, "FEED_SIZE", channel_supply(plan, channel)->group_size);
}

void emit_clusters(GString *source, const Plan *plan, const Kind *kind) {
  unsigned maxima = 0;
  if (!kind->clusters)
    return;
  FOR_EACH (const Expr, total, kind->tape->clusters)
    maxima |= (unsigned)(total->op == OP_CLUSTER_MAX) << total_index;
  begin_kernels(source, plan, kind->clusters);
  define(source, "PASSES", kind->tape->clusters.count);
  define(source, "MAXIMA", maxima);
  emit_offers(source, &plan->target, kind->tape);
  include(source, "clusters.cl");
}

static void emit_matrix(GString *source, const Plan *plan, const Channel *channel) {
  const Feed *feed = channel->feed;
  begin_kernels(source, plan, channel);
  emit_kind(source, plan, &channel->synapse, "_synapse", channel->number);
  define(source, "FORM", channel->form);
  define(source, "SOURCE_BLOCK", feed->matrix.source_block);
  define(source, "SKIPS_SELF", channel->form == MATRIX_DENSE && feed->rule.skips_self);
  define(source, "REWIRES", feed->matrix.rewiring != nullptr);
  define(source, "TARGET_READS", channel->target_reads);
  define(source, "SOURCE_READS", channel->reads.count - channel->target_reads);
  include(source, "matrix.cl");
  if (feed->matrix.rewiring)
    include(source, "rewiring.cl");
}

static void emit_integers(GString *source, const Plan *plan, const Channel *channel) {
  const Feed *feed = channel->feed;
  begin_kernels(source, plan, channel);
  define(source, "PLANES", feed->bits);
  define(source, "SHARES_INPUTS", feed->reel.is_shared);
  define(source, "PACKS", feed->source != nullptr);
  include(source, "integers.cl");
}

void emit_feeds(GString *source, const Plan *plan) {
  FOR_EACH (const Channel, channel, plan->channels) {
    if (channel_is(channel, FEED_MATRIX))
      emit_matrix(source, plan, channel);
    if (channel_is(channel, FEED_INTEGERS))
      emit_integers(source, plan, channel);
  }
}

unsigned emit_feed_list(GString *source, const Plan *plan) {
  unsigned stages = 0;
  g_string_append(source, "#define EACH_FEED(DO)");
  FOR_EACH (const Channel, channel, plan->channels) {
    for (int kernel = KERNEL_PACK; kernel <= KERNEL_SUM; kernel++) {
      const unsigned stage = kernel == KERNEL_PACK ? STAGE_PACKS
                             : channel->feed       ? STAGE_SUMS
                                                   : STAGE_CLUSTERS;
      if (!channel_supply(plan, channel)->has_kernel[kernel])
        continue;
      g_string_append_printf(source, " DO(%u, %s_in_crew_feed%u)", stage,
                             stage == STAGE_PACKS ? "pack" : "sum", channel->number);
      stages |= 1U << stage;
    }
  }
  g_string_append_c(source, '\n');
  return stages;
}

static void emit_stencil_list(GString *source, const Plan *plan) {
  g_string_append(source, "#define EACH_STENCIL(DO)");
  FOR_EACH (const Channel, channel, plan->channels) {
    const Stencil *stencil = &channel->feed->stencil;
    g_string_append_printf(source, " DO(%u, %u, %u, %d)", channel->number, channel->shown,
                           stencil->rows * stencil->columns, boundaries[stencil->boundary]);
  }
  g_string_append_c(source, '\n');
}

void emit_leap(GString *source, const Plan *plan) {
  const Leap *leap = &plan->leap;
  use_width(source, plan->target.vector_width);
  define(source, "GRID_WIDTH", leap->grid_width);
  define(source, "GRID_HEIGHT", leap->grid_height);
  define(source, "REACH", leap->reach);
  define(source, "PATCH_WIDTH", leap->width);
  define(source, "PATCH_HEIGHT", leap->height);
  define(source, "OVERLAP_X", leap->overlap_x);
  define(source, "OVERLAP_Y", leap->overlap_y);
  define(source, "SHOWN", leap->shown.count);
  define(source, "STENCILS", plan->channels.count);
  emit_stencil_list(source, plan);
  include(source, "patch.cl");
  include(source, "stencil.cl");
  FOR_EACH (const Kind, kind, plan->kinds) {
    emit_kind(source, plan, kind, "_patch", kind_index);
    include(source, "patch_cells.cl");
  }
  include(source, "leap.cl");
}
