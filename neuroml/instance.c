#include "neuroml/instance.h"

#include "neuroml/formula.h"

#include <math.h>

enum { DEEPEST_PART = 64, MOST_PARTS_IN_A_LIST = 10000, MOST_PARTS = 50000 };

static void enter(GHashTable *directory, const char *name, Instance *child) {
  if (name && !g_hash_table_contains(directory, name))
    g_hash_table_insert(directory, (void *)name, child);
}

static void add_to_directory(Arena *arena, Instance *parent, Instance *child) {
  if (!parent->directory)
    parent->directory = arena_dictionary(arena);
  enter(parent->directory,
        child->in_list ? arena_printf(arena, "%s[%u]", child->slot, child->index) : child->slot,
        child);
  enter(parent->directory, child->component->id, child);
}

Instance *instance_new(Document *document, const Component *component, Instance *parent,
                       const char *slot, bool in_list) {
  Instance *instance = ARENA_NEW(document->arena, Instance, 1);
  *instance = (Instance){component,          component->type,  slot,
                         .in_list = in_list, .parent = parent, .values = component->values};
  if (!parent)
    return instance;
  for (unsigned i = parent->children.count; i-- > 0 && instance->index == 0;) {
    const Instance *sibling = parent->children.items[i];
    if (g_str_equal(sibling->slot, slot))
      instance->index = sibling->index + 1;
  }
  list_add(document->arena, &parent->children, instance);
  if (parent->is_outer)
    add_to_directory(document->arena, parent, instance);
  return instance;
}

static Instance *child_named(const Instance *instance, const char *name) {
  if (instance->directory)
    return g_hash_table_lookup(instance->directory, name);
  FOR_EACH (Instance, child, instance->children)
    if ((!child->in_list && g_str_equal(child->slot, name)) ||
        g_strcmp0(child->component->id, name) == 0)
      return child;
  return nullptr;
}

Instance *instance_listed(const Instance *instance, const char *slot, uint32_t index) {
  if (instance->directory) {
    g_autofree char *name = g_strdup_printf("%s[%u]", slot, index);
    return g_hash_table_lookup(instance->directory, name);
  }
  FOR_EACH (Instance, child, instance->children)
    if (child->in_list && child->index == index && g_str_equal(child->slot, slot))
      return child;
  return nullptr;
}

Instance *instance_child(const Instance *instance, const char *name) {
  Instance *child = child_named(instance, name);
  const char *link = child || !type_member(instance->type, "Link", name)
                         ? nullptr
                         : component_get(instance->component, name);
  for (const Instance *scope = instance->parent; link && scope && !child; scope = scope->parent)
    child = child_named(scope, link);
  return child;
}

bool instance_has_dynamics(const Instance *instance, const char *tag) {
  bool has = false;
  if (instance->type->dynamics)
    FOR_EACH (const Node, node, instance->type->dynamics->children)
      has = has || node_is(node, tag);
  FOR_EACH (const Instance, child, instance->children)
    has = has || instance_has_dynamics(child, tag);
  return has;
}

const char *instance_name(Document *document, const Instance *instance) {
  if (instance->component->id && *instance->slot)
    return instance->component->id;
  if (instance->in_list)
    return arena_printf(document->arena, "%s[%u]", instance->slot, instance->index);
  return instance->slot;
}

const Component *instance_reference(Document *document, const Instance *instance, const char *path,
                                    GError **error) {
  for (; g_str_has_prefix(path, "../") && instance->parent; path += 3)
    instance = instance->parent;
  const Component *component = instance->component;
  const char *id = component_get(component, path);
  if (id)
    return component_named(document, id, component->node->at, error);
  const Component *child = component_child(component, path);
  if (!child)
    node_require(component->node, path, error);
  return child;
}

bool instance_multiple(Document *document, const Instance *instance, const Node *element,
                       const Component **member, uint32_t *count, GError **error) {
  const Component *component = instance->component;
  const char *type = node_get(element, "componentType");
  const char *reference = type ? type : node_require(element, "component", error);
  double number = 0;
  if (!reference || !node_check_children(element, "Assign", error) ||
      !component_evaluate(document, component,
                          formula_of(document, element, "number", false, error), 0, element->at,
                          &number, error))
    return false;
  if (!(number >= 0 && number < UINT32_MAX) || number != floor(number))
    return FAIL_MODEL(error, component->node->at, "cannot make %g instances", number);
  *count = (uint32_t)number;
  if (type && component_get(component, type))
    type = component_get(component, type);
  *member = type ? component_bare(document, type, element->at, error)
                 : instance_reference(document, instance, reference, error);
  return *member != nullptr;
}

const Quantity *assigned_quantity(const Type *type, const Node *assign, GError **error) {
  const char *name = node_require(assign, "property", error);
  const Quantity *quantity = name ? type_quantity(type, name) : nullptr;
  if (quantity && quantity->kind <= QUANTITY_PROPERTY)
    return quantity;
  if (!name)
    return nullptr;
  Suggestion near = {.wanted = name};
  type_suggest(type, "Property Parameter", &near);
  error_set(error, ERROR_MODEL, assign->at, "the type '%s' has no Property '%s'%s", type->name,
            name, near.hint);
  return nullptr;
}

bool instance_assign(Document *document, Instance *instance, const Node *element,
                     const Component *source, GError **error) {
  double *values = arena_copy(document->arena, instance->values,
                              instance->type->quantities.count * sizeof *values);
  instance->values = values;
  FOR_EACH (const Node, assign, element->children) {
    const Quantity *quantity = assigned_quantity(instance->type, assign, error);
    if (!quantity ||
        !component_evaluate(document, source, formula_of(document, assign, "value", false, error),
                            instance->index, assign->at, &values[quantity->index], error))
      return false;
  }
  return true;
}

static bool add_part(Document *document, Instance *parent, const Component *component,
                     const char *slot, bool in_list, GError **error) {
  return component &&
         instance_expand(document, instance_new(document, component, parent, slot, in_list), error);
}

static bool add_multiple(Document *document, Instance *instance, const Node *element,
                         GError **error) {
  const Component *member = nullptr;
  uint32_t count = 0;
  if (!instance_multiple(document, instance, element, &member, &count, error))
    return false;
  if (count > MOST_PARTS_IN_A_LIST)
    return FAIL_UNSUPPORTED(error, instance->component->node->at,
                            "MultiInstantiate within a cell makes at most %d parts",
                            MOST_PARTS_IN_A_LIST);
  for (uint32_t i = 0; i < count; i++) {
    Instance *part = instance_new(document, member, instance, "", true);
    if (!instance_assign(document, part, element, instance->component, error) ||
        !instance_expand(document, part, error))
      return false;
  }
  return true;
}

static bool add_structure(Document *document, Instance *instance, GError **error) {
  if (!instance->type->structure)
    return true;
  FOR_EACH (const Node, element, instance->type->structure->children) {
    if (node_is(element, "MultiInstantiate") && !add_multiple(document, instance, element, error))
      return false;
    if (!node_is(element, "ChildInstance"))
      continue;
    const char *path = node_require(element, "component", error);
    if (!path || !add_part(document, instance, instance_reference(document, instance, path, error),
                           path, false, error))
      return false;
  }
  return true;
}

static bool is_spike_time(const Instance *parent, const Component *child) {
  return g_str_equal(child->type->name, "spike") && type_quantity(child->type, "time") &&
         type_port(parent->type, nullptr, "in");
}

static bool add_children(Document *document, Instance *instance, bool lists, GError **error) {
  FOR_EACH (const ChildComponent, child, instance->component->children) {
    if (node_is(child->slot, "Children") != lists)
      continue;
    if (is_spike_time(instance, child->component))
      list_add(document->arena, &instance->spike_times, child->component);
    else if (!add_part(document, instance, child->component, node_get(child->slot, "name"), lists,
                       error))
      return false;
  }
  return true;
}

/* NeuroML lets a cell leave out this element, from which its definition selects. */
static bool add_optional_interior(Document *document, Instance *instance, GError **error) {
  const char *slot = "intracellularProperties";
  if (!type_member(instance->type, "Child", slot) || child_named(instance, slot))
    return true;
  const Component *empty = component_bare(document, slot, instance->component->node->at, error);
  return add_part(document, instance, empty, slot, false, error);
}

bool instance_expand(Document *document, Instance *instance, GError **error) {
  const Node *node = instance->component->node;
  unsigned depth = 0;
  for (const Instance *above = instance; above; above = above->parent)
    depth++;
  if (depth > DEEPEST_PART)
    return FAIL_MODEL(error, node->at, "<%s> contains itself, or parts are nested over %d deep",
                      node->tag, DEEPEST_PART);
  document->parts = instance->parent && !instance->parent->is_outer ? document->parts + 1 : 1;
  if (document->parts > MOST_PARTS)
    return FAIL_UNSUPPORTED(error, node->at, "<%s> lies in a component of over %d parts", node->tag,
                            MOST_PARTS);
  if (node->row_tables.count > 0)
    return FAIL_UNSUPPORTED(error, node->at,
                            "<%s> lists cells or connections inside a component that has "
                            "attachments or selects from its parts",
                            node->tag);
  return add_children(document, instance, false, error) &&
         add_optional_interior(document, instance, error) &&
         add_structure(document, instance, error) && add_children(document, instance, true, error);
}
