/* A component: an element of the model, matched with its type. */
#pragma once

#include "neuroml/type.h"

typedef struct Component Component;
struct Component {
  const Node *node;
  const Type *type;
  const char *id;        /* may be nullptr */
  const Component *base; /* the component that it extends */
  const double *values;  /* by quantity: of parameters, properties and constants */
  List children;         /* ChildComponent */
  GError *fault;         /* why it cannot be used, which each use is told again */
};

typedef struct {
  const Component *component;
  const Node *slot; /* the Child or Children that it fills */
} ChildComponent;

/* Resolves and checks a top-level element and all within it, on first use. */
const Component *component_of(Document *document, const Node *node, GError **error);

/* The top-level component with this id. */
const Component *component_named(Document *document, const char *id, Position at, GError **error);

/* A component of `type` with no attributes, as if written at `at`. */
const Component *component_bare(Document *document, const char *type, Position at, GError **error);

/* The same element with no children, as a `type` that also has the parameter `unset`. */
const Component *component_as(Document *document, const Component *component, const Type *type,
                              const Quantity *unset, GError **error);

/* The value of a parameter that its type is known to have. */
static inline double component_value(const Component *component, const char *name) {
  return component->values[type_quantity(component->type, name)->index];
}

/* An attribute, its own or inherited, or nullptr. */
const char *component_get(const Component *component, const char *name);

/* The first child in the slot `name`, or nullptr. */
const Component *component_child(const Component *component, const char *name);

/* The value of a formula in the component's parameters and `index`. */
bool component_evaluate(Document *document, const Component *component, const Expr *formula,
                        double index, Position at, double *value, GError **error);
