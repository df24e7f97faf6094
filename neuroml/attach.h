/* Attaches synapses and inputs to cells, and binds their variables. */
#pragma once

#include "neuroml/place.h"

typedef struct {
  Document *document;
  GHashTable *prototypes; /* by component and site */
} Attacher;

/* A group with one element on each of `cells`, at the part of them that `site` names. */
Attached *attach(Attacher *attacher, const Component *component, Place site,
                 const char *destination, const uint32_t *cells, uint32_t count, Position at,
                 GError **error);

/* Lets the elements of `attached` read those of `peer`, which may be nullptr if they read none. */
bool attach_peer(Document *document, Attached *attached, const Attached *peer, GError **error);
