/* Works out on the host what a channel's synapses start with, STRIP of them at a time. */
#pragma once

#include "codegen/codegen.h"
#include "codegen/feeds/channel.h"

typedef struct {
  const Plan *plan;
  const Channel *channel;
  const HeapAccess *heap;
  uint32_t sources[STRIP], targets[STRIP];
} Filler;

/* Their own weights, as the model gives them. */
void filler_weights(const Filler *filler, double *weights);

/* An expression in the synapse's parameters. What it reads of its cells counts as 0. */
void filler_evaluate(const Filler *filler, const Expr *expr, double *values);

bool filler_is_weight(const Filler *filler, const Symbol *symbol);

/* These move part of one of the channel's regions, from the byte `offset`. */
static inline bool filler_write(const Filler *filler, unsigned region, uint64_t offset,
                                Contents contents, GError **error) {
  return filler->heap->move(filler->heap->user, filler->channel->number * CONDUIT_REGIONS + region,
                            offset, contents, true, error);
}

static inline bool filler_read(const Filler *filler, unsigned region, uint64_t offset,
                               Contents contents, GError **error) {
  return filler->heap->move(filler->heap->user, filler->channel->number * CONDUIT_REGIONS + region,
                            offset, contents, false, error);
}
