/* Instances: the tree of parts that a component stands for. */
#pragma once

#include "neuroml/component.h"

typedef struct Population Population;
typedef struct Instance Instance;

struct Instance {
  const Component *component;
  const Type *type;
  const char *slot; /* the Child, Children, Attachments or reference that holds it; "" if made by
                       MultiInstantiate */
  uint32_t index;   /* in that slot */
  bool in_list;
  Instance *parent;
  List children;        /* Instance, in the order in which they advance */
  List spike_times;     /* Component: its <spike> children, which are data and not instances */
  const double *values; /* the component's, unless an Assign changed them */

  /* Above the cells. */
  bool is_outer;
  GHashTable *directory;  /* its children, which may be many, by name and by "slot[index]" */
  Population *population; /* the cells that it holds, or that it is the only one of */
  Population *scenery;    /* its own variables, once one is recorded */

  /* Within a prototype. */
  const Expr **quantities; /* what each of the type's stands for; nullptr before it is declared */
  const Expr *regime;
  List relays; /* Expr: its copies of the requirements that it passes on to its children */
  unsigned first_input, first_output;
  List wires; /* Wire: from its output ports to other parts */
};

/* An instance with no children yet, added to those of `parent` if there is one. */
Instance *instance_new(Document *document, const Component *component, Instance *parent,
                       const char *slot, bool in_list);

/* Makes all the parts below `instance`. */
bool instance_expand(Document *document, Instance *instance, GError **error);

/* The child with this slot or id, or the target of the Link of this name; else nullptr. */
Instance *instance_child(const Instance *instance, const char *name);

/* The child at this place in one of its lists, or nullptr. */
Instance *instance_listed(const Instance *instance, const char *slot, uint32_t index);

/* Whether it, or a part below it, has this element directly within its Dynamics. */
bool instance_has_dynamics(const Instance *instance, const char *tag);

/* Its name in a path. */
const char *instance_name(Document *document, const Instance *instance);

/* The component that a ComponentReference such as "synapse" or "../synapse" names. */
const Component *instance_reference(Document *document, const Instance *instance, const char *path,
                                    GError **error);

/* What a MultiInstantiate element of `instance` makes. */
bool instance_multiple(Document *document, const Instance *instance, const Node *element,
                       const Component **member, uint32_t *count, GError **error);

/* The quantity of `type` that an Assign element sets. */
const Quantity *assigned_quantity(const Type *type, const Node *assign, GError **error);

/* Applies the Assign children of `element`, written in terms of `source`, to `instance`. */
bool instance_assign(Document *document, Instance *instance, const Node *element,
                     const Component *source, GError **error);
