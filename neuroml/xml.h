/* XML elements, and a streaming reader that leaves it to the caller which of them to keep. */
#pragma once

#include "lib/base/arena.h"
#include "lib/base/error.h"

typedef struct {
  const char *name, *value;
} Attribute;

typedef struct Node Node;
struct Node {
  const char *tag;
  Position at;
  const Attribute *attributes;
  unsigned attribute_count;
  Node *parent;
  List children;   /* Node */
  List row_tables; /* RowTable: the children that come in long lists */
};

/* An attribute's value, or nullptr. */
const char *node_get(const Node *node, const char *name);

/* The same, with an error in place of nullptr. */
const char *node_require(const Node *node, const char *name, GError **error);

bool node_is(const Node *node, const char *tag);

/* The first child with this tag, or nullptr. */
const Node *node_child(const Node *node, const char *tag);

/* A lasting copy of `element`, added to its parent's children. */
Node *node_keep(Arena *arena, const Node *element);

/* Whether `word` is among the space-separated `words`. */
bool has_word(const char *words, const char *word);

/* These fail on an attribute or a child that is not in such a list. */
bool node_check_attributes(const Node *node, const char *names, GError **error);
bool node_check_children(const Node *node, const char *tags, GError **error);

/* Given each opening tag, which lasts only for the call. Returns the node to read its children
 * into, or nullptr to pass over them. Setting `error` ends the reading. */
typedef Node *(*ElementHandler)(const Node *element, void *user, GError **error);

/* Reads the file `name`, or else `text` under that name. Loads no entities and no DTD. */
bool xml_read(const char *name, const char *text, ElementHandler handler, void *user,
              GError **error);
