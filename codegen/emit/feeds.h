/* The source for channels. */
#pragma once

#include "codegen/plan/plan.h"

/* What a cell's step gets from a feed. */
const char *spell_feed(Arena *arena, const Channel *channel);

/* The kernel for a kind's clusters, if it has any. It follows the kind's own source. */
void emit_clusters(GString *source, const Plan *plan, const Kind *kind);

void emit_feeds(GString *source, const Plan *plan);

/* Lists the functions for helpers by stage, and returns a bit for each stage that has any. */
unsigned emit_feed_list(GString *source, const Plan *plan);

/* It gives some of the steps' words another meaning, so it comes last. */
void emit_leap(GString *source, const Plan *plan);
