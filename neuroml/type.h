/* A ComponentType, with what it inherits. */
#pragma once

#include "lib/base/suggest.h"
#include "neuroml/units.h"

typedef enum {
  QUANTITY_PARAMETER,
  QUANTITY_PROPERTY,
  QUANTITY_CONSTANT,
  QUANTITY_DERIVED_PARAMETER,
  QUANTITY_REQUIREMENT,
  QUANTITY_STATE,
  QUANTITY_DERIVED,
} QuantityKind;

/* Something that an expression can name. */
typedef struct {
  QuantityKind kind;
  unsigned index; /* among the type's */
  const char *name;
  const char *exposure; /* its name from outside, or nullptr */
  Measure measure;
  const Node *node;
} Quantity;

typedef struct Type Type;
struct Type {
  const char *name;
  const Type *parent;
  List members;    /* Node: Child, Text, EventPort, Exposure and all other declarations */
  List quantities; /* Quantity */
  GHashTable *quantities_by_name;
  const Node *dynamics, *structure, *simulation; /* its own, or else the nearest ancestor's */
  List regimes;                                  /* Node */
  bool is_standard;                              /* from the built-in library */
  bool is_resolved, is_checked;
};

/* Resolves the type on first use. */
const Type *type_named(Document *document, const char *name, Position at, GError **error);

/* Whether it is `ancestor` or extends it. */
bool type_is(const Type *type, const char *ancestor);

/* Whether its Dynamics ask to be integrated in one system with those of its parts. */
bool type_is_simultaneous(const Type *type);

/* The declaration with this tag and name, or nullptr. */
const Node *type_member(const Type *type, const char *tag, const char *name);

/* By the name that the type's own expressions use. */
const Quantity *type_quantity(const Type *type, const char *name);

/* By the name that others use: an exposure, or else as above. */
const Quantity *type_exposed(const Type *type, const char *name);

/* The port `name`, or with nullptr the first port but "post", of direction "in" or "out". nullptr
 * if none. */
const Node *type_port(const Type *type, const char *name, const char *direction);

/* As type_port, where there must be one. */
const Node *type_require_port(const Type *type, const char *name, const char *direction,
                              Position at, GError **error);

/* Offers the name of each declaration with one of these tags. */
void type_suggest(const Type *type, const char *tags, Suggestion *near);

/* The place of a regime among the type's, or -1. */
int type_regime(const Type *type, const char *name);

/* A model-wide Constant's value. False, without an error, if there is none of that name. */
bool global_constant(const Document *document, const char *name, Measure *measure, double *value,
                     GError **error);
