/* Makes a document's network by calls. Ids and values go in as they are, never through XML. */
#pragma once

#include "neuroml/rows.h"

/* Names and values in turn. An attribute whose value is nullptr is left out. */
#define ATTRIBUTES(...) ((const char *const[]){__VA_ARGS__, nullptr})

/* An element at the document's own position. */
Node *draft_node(Document *document, Node *parent, const char *tag, const char *const *attributes);

/* The same, as a top-level component. Fails if its id is taken. */
Node *draft_component(Document *document, const char *tag, const char *const *attributes,
                      GError **error);

/* Adds an attribute, or replaces it. */
void draft_set(Document *document, Node *node, const char *name, const char *value);

/* Adds the built-in types, and an empty network. */
Node *draft_network(Document *document, const char *temperature, GError **error);

/* A number and its unit, as the value of an attribute. */
const char *draft_value(Document *document, double number, const char *unit);

/* Adds the elements of a piece of XML to `parent`, or with nullptr to the document. */
bool draft_text(Document *document, Node *parent, const char *name, const char *text,
                GError **error);

/* `ids` may be nullptr. */
bool draft_population(Document *document, Node *network, const char *id, const char *component,
                      const uint32_t *ids, size_t count, GError **error);

/* Cells by their positions in two populations. Weights and delays may be nullptr, for 1 and 0. */
typedef struct {
  const char *id, *pre, *post, *component;
  size_t count;
  const uint32_t *sources, *targets;
  const double *weights, *delays;
} Listing;

/* A <ruleProjection> with the ends of `listing`, for the caller to give its rule. A weight or delay
 * that is NaN is left out. */
Node *draft_rule(Document *document, Node *network, const Listing *listing, double weight,
                 double delay, GError **error);

/* With `pre` a projection, and without it inputs: with no `targets`, one on every cell. */
RowTable *draft_listing(Document *document, Node *network, const Listing *listing, GError **error);
