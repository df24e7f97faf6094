/* Follows a type's With, ForEach, EventConnection and Tunnel elements. */
#pragma once

#include "neuroml/place.h"

/* One connection that a Structure asks for. */
typedef struct {
  const Node *element; /* its children are Assign elements */
  Instance *base;
  Place from, to;
  bool is_tunnel;
  const Component *sender, *receiver; /* to attach at each end; either may be nullptr */
  const char *destination, *source_port, *target_port;
  double delay;
} Join;

typedef bool (*JoinHandler)(const Join *join, void *user, GError **error);

bool structure_join(Document *document, Instance *base, JoinHandler handle, void *user,
                    GError **error);
