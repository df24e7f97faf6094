/* A sheaf: a bundle, with what the planner knows about it. */
#pragma once

#include "codegen/synapses/synapse.h"

/* The connections of a projection from some of its sources. */
typedef struct {
  unsigned projection;
  uint32_t first, sources;
} Strand;

typedef struct {
  Bundle bundle;
  const Learner *learner;
  bool is_drawn; /* on the device; else the host fills it */
  uint32_t most_delay;
  double count; /* of synapses, at most */
  double size;  /* in bytes */
  List strands; /* Strand */
} Sheaf;

/* A sheaf of rows for one strand, which it does not list yet. */
Sheaf sheaf_for(const Plan *plan, const Strand *strand);

/* Rows that hold the synapses of both. It lists the strands of the first. */
Sheaf sheaves_joined(const Plan *plan, Sheaf sheaf, const Sheaf *other);

double bundle_rows(const Plan *plan, const Bundle *bundle);

/* Visits the listed connections of a strand. */
void strand_visit(const Plan *plan, const Strand *strand, void (*visit)(const Synapse *, void *),
                  void *user);

/* Where the taps of a projection's connections begin, or nullptr if it has none. */
Tap *taps_of(const Plan *plan, const Projection *projection);
