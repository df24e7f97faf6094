#include "neuroml/document.h"

#include "lib/base/embedded.h"
#include "lib/base/suggest.h"
#include "neuroml/faults.h"
#include "neuroml/hdf5_network.h"
#include "neuroml/rows.h"

#include <errno.h>
#include <stdlib.h>

extern const EmbeddedFile type_library[];

enum { DEEPEST_INCLUDE = 64 };

static bool include_neuroml_types(Document *document, GError **error) {
  static const char *const files[] = {"Cells.xml", "PyNN.xml", "Networks.xml", "Simulation.xml"};
  for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
    if (!document_include(document, files[i], NOWHERE, error))
      return false;
  return true;
}

bool is_built_in(const Node *node) {
  return g_str_has_prefix(node->at.file, "<built-in>");
}

/* Models often repeat a definition in several files. The first counts, unless it is ours. */
static void define(GHashTable *table, const Node *node, const char *key, GError **error) {
  const char *name = node_require(node, key, error);
  const Node *earlier = name ? g_hash_table_lookup(table, name) : nullptr;
  if (name && (!earlier || (is_built_in(earlier) && !is_built_in(node))))
    g_hash_table_replace(table, (void *)name, (void *)node);
}

static bool same_content(const Node *a, const Node *b) {
  unsigned ignored = node_get(a, "description") != nullptr;
  if (!node_is(a, b->tag) || a->children.count != b->children.count ||
      a->attribute_count - ignored != b->attribute_count - (node_get(b, "description") != nullptr))
    return false;
  for (unsigned i = 0; i < a->attribute_count; i++)
    if (!g_str_equal(a->attributes[i].name, "description") &&
        g_strcmp0(a->attributes[i].value, node_get(b, a->attributes[i].name)) != 0)
      return false;
  FOR_EACH (const Node, child, a->children)
    if (!same_content(child, b->children.items[child_index]))
      return false;
  return a->row_tables.count + b->row_tables.count == 0;
}

static bool check_repeat(GHashTable *table, const Node *node, const char *key, GError **error) {
  const char *name = node_get(node, key);
  const Node *first = name ? g_hash_table_lookup(table, name) : nullptr;
  if (!first || first == node || is_built_in(node) || same_content(first, node))
    return true;
  return FAIL_MODEL(error, node->at,
                    first->at.line > 0 ? "'%s' is already defined, differently, at %s:%d"
                                       : "'%s' is already defined, differently, in %s",
                    name, first->at.file, first->at.line);
}

void document_add_component(Document *document, const Node *node) {
  const char *id = node_get(node, "id");
  if (id && g_hash_table_contains(document->component_nodes, id))
    return;
  if (id)
    g_hash_table_insert(document->component_nodes, (void *)id, (void *)node);
  list_add(document->arena, &document->components, node);
}

static void add_top_level(Document *document, const Node *node, GError **error) {
  if (node_is(node, "Include") || node_is(node, "include")) {
    const char *name = node_get(node, "href");
    name = name ? name : node_require(node, "file", error);
    if (name)
      document_include(document, name, node->at, error);
  } else if (node_is(node, "Dimension"))
    define(document->dimensions, node, "name", error);
  else if (node_is(node, "Unit"))
    define(document->units, node, "symbol", error);
  else if (node_is(node, "Constant"))
    define(document->constants, node, node_get(node, "symbol") ? "symbol" : "name", error);
  else if (node_is(node, "ComponentType"))
    define(document->type_nodes, node, "name", error);
  else if (node_is(node, "Target") || node_is(node, "DefaultRun")) {
    if (!document->target || document->include_depth == 1)
      document->target = node;
  } else if (!node_is(node, "property") && !node_is(node, "Assertion"))
    document_add_component(document, node);
}

typedef struct {
  Document *document;
  Node *root;
} Reading;

static Node *open_root(Reading *reading, const Node *element, GError **error) {
  Document *document = reading->document;
  bool is_neuroml = node_is(element, "neuroml");
  if (!is_neuroml && !node_is(element, "Lems")) {
    error_set(error, ERROR_MODEL, element->at, "the root element is <%s>, not <Lems> or <neuroml>",
              element->tag);
    return nullptr;
  }
  if (is_neuroml && document->include_depth == 1)
    include_neuroml_types(document, error);
  return reading->root = node_keep(document->arena, element);
}

static Node *open_element(const Node *element, void *user, GError **error) {
  Reading *reading = user;
  if (!element->parent)
    return open_root(reading, element, error);
  Node *inside = nullptr;
  if (rows_take(reading->document, element, &inside, error) || node_is(element, "notes") ||
      node_is(element, "annotation"))
    return inside;
  Node *node = node_keep(reading->document->arena, element);
  if (element->parent == reading->root)
    add_top_level(reading->document, node, error);
  return node;
}

bool document_add_text(Document *document, const char *name, const char *text, GError **error) {
  Reading reading = {document, nullptr};
  if (!xml_read(name, text, open_element, &reading, error)) {
    faults_conclude(document, error);
    return false;
  }
  FOR_EACH (const Node, node, reading.root->children) {
    bool is_type = node_is(node, "ComponentType");
    if (!check_repeat(is_type ? document->type_nodes : document->component_nodes, node,
                      is_type ? "name" : "id", error))
      return false;
  }
  return true;
}

bool document_add_file(Document *document, const char *path, GError **error) {
  Arena *arena = document->arena;
  char *real = arena_own(arena, realpath(path, nullptr), free);
  if (!real || g_file_test(real, G_FILE_TEST_IS_DIR))
    return FAIL_AT(error, ERROR_FILE, ((Position){path, 0}), "%s",
                   g_strerror(real ? EISDIR : errno));
  if (!g_hash_table_add(document->files_read, real))
    return true;
  const char *name = arena_strdup(arena, path);
  list_add(arena, &document->folders, arena_own(arena, g_path_get_dirname(path), g_free));
  SourceFile source = {real, !g_str_has_suffix(path, ".h5") && !g_str_has_suffix(path, ".hdf5")};
  list_add(arena, &document->graph->sources, arena_copy(arena, &source, sizeof source));
  if (source.is_text)
    return document_add_text(document, name, nullptr, error);

  return include_neuroml_types(document, error) && hdf5_network_read(document, name, error);
}

static char *find_in(const char *folder, const char *name) {
  char *path = g_path_is_absolute(name) || g_str_equal(folder, ".")
                   ? g_strdup(name)
                   : g_build_filename(folder, name, nullptr);
  if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
    g_clear_pointer(&path, g_free);
  return path;
}

static char *find_file(const Document *document, const char *name, Position from) {
  g_autofree char *own_folder = from.file ? g_path_get_dirname(from.file) : nullptr;
  char *path = own_folder ? find_in(own_folder, name) : nullptr;
  FOR_EACH (const char, folder, document->settings->include_folders)
    path = path ? path : find_in(folder, name);
  FOR_EACH (const char, folder, document->folders)
    path = path ? path : find_in(folder, name);
  return path ? path : find_in(".", name);
}

static bool fail_not_found(const Document *document, const char *name, Position from,
                           GError **error) {
  Suggestion near = {.wanted = name};
  for (const EmbeddedFile *file = type_library; file->name; file++)
    suggest(&near, file->name);
  FOR_EACH (const char, folder, document->folders) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, nullptr);
    for (const char *entry = nullptr; listing && (entry = g_dir_read_name(listing));)
      suggest(&near, entry);
  }
  return FAIL_AT(error, ERROR_FILE, from, "cannot find the included file '%s'%s", name, near.hint);
}

const char *document_data_file(Document *document, const char *name, Position from,
                               GError **error) {
  g_autofree char *path = find_file(document, name, from);
  char *real = path ? arena_own(document->arena, realpath(path, nullptr), free) : nullptr;
  if (!real)
    error_set(error, ERROR_FILE, from, "cannot find the file '%s'", name);
  else if (g_hash_table_add(document->files_read, real))
    list_add(document->arena, &document->graph->sources,
             arena_copy(document->arena, &(SourceFile){real, g_str_has_suffix(real, ".json")},
                        sizeof(SourceFile)));
  return real;
}

bool document_include(Document *document, const char *name, Position from, GError **error) {
  if (document->include_depth >= DEEPEST_INCLUDE)
    return FAIL_MODEL(error, from, "includes are nested over %d deep", DEEPEST_INCLUDE);
  g_autofree char *portable = g_strdelimit(g_strdup(name), "\\", '/');
  g_autofree char *path = find_file(document, portable, from);
  g_autofree char *base = g_path_get_basename(portable);
  const char *built_in = embedded_text(type_library, base);
  if (!path && !built_in)
    return fail_not_found(document, portable, from, error);
  document->include_depth++;
  bool ok = true;
  if (path)
    ok = document_add_file(document, path, error);
  else if (g_hash_table_add(document->files_read, arena_strdup(document->arena, base)))
    ok = document_add_text(document, arena_printf(document->arena, "<built-in>/%s", base), built_in,
                           error);
  document->include_depth--;
  return ok;
}

bool document_add_library(Document *document, GError **error) {
  return include_neuroml_types(document, error) &&
         document_include(document, "PointCells.xml", NOWHERE, error);
}

Document *document_new(Graph *graph, const char *path, const Settings *settings, GError **error) {
  Arena *arena = graph->arena;
  Document *document = ARENA_NEW(arena, Document, 1);
  *document = (Document){
      .graph = graph,
      .arena = arena,
      .settings = settings,
      .path = arena_strdup(arena, path),
      .dimensions = arena_dictionary(arena),
      .units = arena_dictionary(arena),
      .constants = arena_dictionary(arena),
      .type_nodes = arena_dictionary(arena),
      .component_nodes = arena_dictionary(arena),
      .types = arena_dictionary(arena),
      .resolved = arena_map(arena),
      .row_tables = arena_dictionary(arena),
      .formulas = expr_pool_new(arena),
      .name_indices = arena_dictionary(arena),
      .files_read = arena_dictionary(arena),
      .include_depth = 1,
  };
  /* The standard units need no include: the settings' times use them too. */
  bool ok = document_add_text(document, "<built-in>/NeuroMLCoreDimensions.xml",
                              embedded_text(type_library, "NeuroMLCoreDimensions.xml"), error);
  return ok ? document : nullptr;
}
