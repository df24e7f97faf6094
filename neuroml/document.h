/* Everything that a model's files define, with includes followed. */
#pragma once

#include "lib/graph/graph.h"
#include "lib/graph/settings.h"
#include "neuroml/xml.h"

/* Of types or components that extend or hold each other. */
enum { DEEPEST_DEFINITION = 200 };

typedef struct {
  Graph *graph;
  Arena *arena; /* the graph's */
  const Settings *settings;
  const char *path; /* of the main file */
  Method method;
  bool is_drafted; /* its network is made by calls, and records only what it is asked to */
  GRand *random;   /* for values drawn while the network is built */

  /* Node, by name. */
  GHashTable *dimensions, *units, *constants, *type_nodes, *component_nodes;
  List components; /* Node: the top-level ones, in order */
  const Node *target;

  struct Instance *root; /* of the network, once that is built */
  struct Probes *probes;
  List populations; /* Population, as the network is built */

  GHashTable *types;    /* Type, by name, once it is used */
  GHashTable *resolved; /* a component or a unit, by its Node */
  GHashTable *row_tables;
  uint32_t rows_split; /* so far */
  Node open_instance;  /* stands for the <instance> that is being read */
  ExprPool *formulas;  /* parsed expressions, whose variables index `names` */
  List names;
  GHashTable *name_indices;

  GHashTable *files_read;
  List folders; /* char: of the files read */
  unsigned include_depth;
  unsigned definition_depth; /* of the types or components that are being resolved */
  uint32_t parts;            /* of the component that is being expanded */

  List faults;     /* GError */
  List failed_ids; /* char */
  unsigned faults_noted;
} Document;

/* An empty document, which lives as long as the graph. `path` names it in messages. */
Document *document_new(Graph *graph, const char *path, const Settings *settings, GError **error);

bool document_add_file(Document *document, const char *path, GError **error);

/* Looks for the file as an <Include> at `from` does. */
bool document_include(Document *document, const char *name, Position from, GError **error);

/* Adds all the built-in types. */
bool document_add_library(Document *document, GError **error);

/* Adds XML that is held inside the file `name`. */
bool document_add_text(Document *document, const char *name, const char *text, GError **error);

/* Finds a file of data as it would an included one, and notes it among the sources. */
const char *document_data_file(Document *document, const char *name, Position from, GError **error);

/* Whether the element comes from the built-in type library. */
bool is_built_in(const Node *node);

/* Adds a top-level component. */
void document_add_component(Document *document, const Node *node);
