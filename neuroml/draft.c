#include "neuroml/draft.h"

#include <math.h>

Node *draft_node(Document *document, Node *parent, const char *tag, const char *const *attributes) {
  g_autoptr(GArray) given = g_array_new(FALSE, FALSE, sizeof(Attribute));
  for (; attributes && attributes[0]; attributes += 2)
    if (attributes[1])
      g_array_append_val(given, ((Attribute){attributes[0], attributes[1]}));
  const Node element = {
      tag, {document->path, 0}, (const Attribute *)given->data, given->len, .parent = parent};
  return node_keep(document->arena, &element);
}

Node *draft_component(Document *document, const char *tag, const char *const *attributes,
                      GError **error) {
  Node *node = draft_node(document, nullptr, tag, attributes);
  const char *id = node_get(node, "id");
  if (id && g_hash_table_contains(document->component_nodes, id)) {
    error_set(error, ERROR_MODEL, node->at, "there is a second component '%s'", id);
    return nullptr;
  }
  document_add_component(document, node);
  return node;
}

void draft_set(Document *document, Node *node, const char *name, const char *value) {
  Arena *arena = document->arena;
  Attribute *attributes = ARENA_NEW(arena, Attribute, node->attribute_count + 1);
  unsigned count = 0;
  for (unsigned i = 0; i < node->attribute_count; i++)
    if (!g_str_equal(node->attributes[i].name, name))
      attributes[count++] = node->attributes[i];
  attributes[count] = (Attribute){arena_strdup(arena, name), arena_strdup(arena, value)};
  node->attributes = attributes;
  node->attribute_count = count + 1;
}

Node *draft_network(Document *document, const char *temperature, GError **error) {
  document->is_drafted = true;
  if (!document_add_library(document, error))
    return nullptr;
  return draft_component(document, "network",
                         ATTRIBUTES("id", "network", "temperature", temperature), error);
}

const char *draft_value(Document *document, double number, const char *unit) {
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  return arena_printf(document->arena, "%s%s%s", g_ascii_dtostr(digits, sizeof digits, number),
                      *unit ? " " : "", unit);
}

typedef struct {
  Arena *arena;
  Node *parent;
} Grafting;

static Node *graft(const Node *element, void *user, [[maybe_unused]] GError **error) {
  const Grafting *grafting = user;
  return element->parent ? node_keep(grafting->arena, element) : grafting->parent;
}

bool draft_text(Document *document, Node *parent, const char *name, const char *text,
                GError **error) {
  g_autofree char *whole = g_strconcat("<Lems>", text, "</Lems>", nullptr);
  name = arena_strdup(document->arena, name);
  return parent ? xml_read(name, whole, graft, &(Grafting){document->arena, parent}, error)
                : document_add_text(document, name, whole, error);
}

static bool check_id(const Node *network, const char *id, GError **error) {
  FOR_EACH (const Node, other, network->children)
    if (g_strcmp0(node_get(other, "id"), id) == 0)
      return FAIL_MODEL(error, network->at, "the network already has a '%s'", id);
  return true;
}

bool draft_population(Document *document, Node *network, const char *id, const char *component,
                      const uint32_t *ids, size_t count, GError **error) {
  if (!check_id(network, id, error))
    return false;
  Node *node = draft_node(document, network, "population",
                          ATTRIBUTES("id", id, "component", component, "size",
                                     arena_printf(document->arena, "%zu", count)));
  RowTable *table =
      ids ? row_table_add(document, node, (RowTable){ROWS_INSTANCES, .at = node->at}) : nullptr;
  for (size_t i = 0; ids && i < count; i++)
    if (!row_table_append(table, (Row){.post.cell = ids[i]}, error))
      return false;
  return true;
}

Node *draft_rule(Document *document, Node *network, const Listing *listing, double weight,
                 double delay, GError **error) {
  if (!check_id(network, listing->id, error))
    return nullptr;
  return draft_node(document, network, "ruleProjection",
                    ATTRIBUTES("id", listing->id, "presynapticPopulation", listing->pre,
                               "postsynapticPopulation", listing->post, "synapse",
                               listing->component, "weight",
                               isnan(weight) ? nullptr : draft_value(document, weight, ""), "delay",
                               isnan(delay) ? nullptr : draft_value(document, delay, "s")));
}

RowTable *draft_listing(Document *document, Node *network, const Listing *listing, GError **error) {
  if (!check_id(network, listing->id, error))
    return nullptr;
  if (listing->count > 0 && (!listing->targets || (listing->pre && !listing->sources))) {
    error_set(error, ERROR_ARGUMENT, NOWHERE, "'%s' has no array of cells", listing->id);
    return nullptr;
  }
  Node *node = listing->pre ? draft_node(document, network, "projection",
                                         ATTRIBUTES("id", listing->id, "presynapticPopulation",
                                                    listing->pre, "postsynapticPopulation",
                                                    listing->post, "synapse", listing->component))
                            : draft_node(document, network,
                                         listing->targets ? "inputList" : "populationInput",
                                         ATTRIBUTES("id", listing->id, "population", listing->post,
                                                    "component", listing->component));
  Arena *arena = document->arena;
  const RowTable shape = {listing->pre ? ROWS_EVENTS : ROWS_INPUTS,
                          node->at,
                          {arena_strdup(arena, listing->pre), .by_position = true},
                          {arena_strdup(arena, listing->post),
                           .component = arena_strdup(arena, listing->component),
                           .by_position = true},
                          .has_weights = listing->weights != nullptr};
  RowTable *table = row_table_add(document, node, shape);
  for (size_t i = 0; i < listing->count; i++) {
    const Row row = {{listing->pre ? listing->sources[i] : 0, 0, 0.5F},
                     {listing->targets[i], 0, 0.5F},
                     listing->weights ? listing->weights[i] : 1,
                     listing->delays ? listing->delays[i] : 0,
                     .line = 0};
    if (!isfinite(row.weight) || !isfinite(row.delay))
      error_set(error, ERROR_MODEL, node->at, "weight or delay %zu of '%s' is not finite", i,
                listing->id);
    if (*error || !row_table_append(table, row, error))
      return nullptr;
  }
  return table;
}
