/* The long lists of a NeuroML network (cells, connections, inputs), held as compact rows. */
#pragma once

#include "neuroml/document.h"

typedef enum {
  ROWS_INSTANCES, /* `post.cell` is the id */
  ROWS_EVENTS,    /* each has its own `post.component`, if one is named */
  ROWS_PAIRS,     /* both ends have a component, and are each other's peer */
  ROWS_INPUTS,    /* no `pre` */
} RowKind;

typedef struct {
  uint32_t cell, segment;
  float fraction; /* along the segment */
} RowEnd;

typedef struct {
  RowEnd pre, post;
  double weight, delay;
  int line;
  uint32_t order; /* among all that end on cells of several compartments */
} Row;

/* What the rows of a table have in common at one end. Any of it may be nullptr. */
typedef struct {
  const char *population;
  const char *part; /* the path that follows the cell's index */
  const char *component;
  const char *port;
  bool by_position;      /* "pop[3]" counts cells, where "pop/3" names one by its id */
  Position component_at; /* of the list, if that names the component and its rows do not */
} TableEnd;

typedef struct {
  RowKind kind;
  Position at;
  TableEnd pre, post;
  const char *destination; /* the Attachments that get `post.component` */
  bool has_weights;
  Row *rows;
  size_t count, capacity;
  GArray *locations; /* double: x, y and z of the instances that have them, in micrometres */
} RowTable;

/* Adds an empty table to those of `parent`. */
RowTable *row_table_add(Document *document, Node *parent, RowTable shape);

bool row_table_append(RowTable *table, Row row, GError **error);

/* Frees the rows, once the graph has them. */
void row_table_clear(void *table);

void row_table_locate(Document *document, RowTable *table, const double xyz[3]);

/* If `element` belongs to such a list, stores it with its parent and returns true. `*inside` is
 * then set if its children are wanted. */
bool rows_take(Document *document, const Node *element, Node **inside, GError **error);
