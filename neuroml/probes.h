/* Adds traces and spike trains to the graph's recording, by path. */
#pragma once

#include "neuroml/place.h"

typedef struct Probes {
  Document *document;
  Instance *root;
  GHashTable *traces; /* the number of each, by element and variable */
} Probes;

/* Starts with a spike train for each cell that has an output port. */
Probes probes_new(Document *document, Instance *root);

/* Each gives the number of the trace or train, which is added if it is new. */
bool probe_trace(Probes *probes, const char *path, Position at, uint32_t *trace, GError **error);
bool probe_train(Probes *probes, const char *path, const char *port, Position at, uint32_t *train,
                 GError **error);

/* Adds the traces that a path with wildcards matches. */
bool probe_matching(Probes *probes, const char *pattern, GError **error);

/* Adds the voltage of the first few cells of each population. */
void probe_voltages(Probes *probes);

typedef void (*PathVisitor)(const char *path, const char *unit, void *user);

/* Calls `visit` with a pattern for each variable that can be recorded. */
void probes_list(const Document *document, PathVisitor visit, void *user);
