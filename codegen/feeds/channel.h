/* A channel: the plan for one feed, or for the sums and maxima over one kind's clusters. */
#pragma once

#include "codegen/plan/plan.h"

struct Channel {
  unsigned number;
  const Feed *feed; /* nullptr for clusters */
  const Kind *cells;
  List reads; /* Read: of the target, and then of the source */
  unsigned target_reads;
  Kind synapse; /* of a matrix: a kind of one element, for its tape */
  unsigned form;
  unsigned shown; /* what a stencil reads, among a leap's */
};

/* A variable that a population publishes. */
typedef struct {
  const Group *population;
  unsigned variable;
} Read;

static inline Supply *channel_supply(const Plan *plan, const Channel *channel) {
  return &plan->program->supplies[channel->number];
}

static inline bool channel_is(const Channel *channel, FeedKind kind) {
  return channel->feed && channel->feed->kind == kind;
}

/* The fields of a matrix's synapse that come before those that are stored. */
static inline unsigned channel_given(const Channel *channel) {
  return channel->reads.count + MATRIX_ANSWERS;
}

unsigned channel_stored(const Channel *channel);

/* Among the reals. */
unsigned channel_constant_count(const Channel *channel);
void channel_write_constants(const Plan *plan, const Channel *channel);

/* A rank's blocks of a kind that stands apart. Each gets about as many, and rank 0 always some. */
Range channel_blocks(const Plan *plan, const Kind *kind, uint32_t rank);

/* Adds the Links for what a channel reads. */
void channel_link(const Plan *plan, const Channel *channel, GArray *sent, GArray *received);
