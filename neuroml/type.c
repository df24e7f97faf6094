#include "neuroml/type.h"

#include "lib/base/suggest.h"

static const struct {
  const char *tag;
  QuantityKind kind;
} quantity_tags[] = {
    {"DerivedVariable", QUANTITY_DERIVED},  {"ConditionalDerivedVariable", QUANTITY_DERIVED},
    {"StateVariable", QUANTITY_STATE},      {"Parameter", QUANTITY_PARAMETER},
    {"IndexParameter", QUANTITY_PARAMETER}, {"Property", QUANTITY_PROPERTY},
    {"Constant", QUANTITY_CONSTANT},        {"DerivedParameter", QUANTITY_DERIVED_PARAMETER},
    {"Requirement", QUANTITY_REQUIREMENT},  {"WritableRequirement", QUANTITY_REQUIREMENT},
};

static const char member_tags[] =
    "Parameter IndexParameter Property Constant DerivedParameter Requirement Exposure Fixed Child "
    "Children Attachments ComponentReference ComponentTypeReference Link Text Path EventPort "
    "WritableRequirement InstanceRequirement ComponentRequirement Dynamics Structure Simulation";

bool type_is(const Type *type, const char *ancestor) {
  for (; type; type = type->parent)
    if (g_str_equal(type->name, ancestor))
      return true;
  return g_str_equal(ancestor, "Component");
}

bool type_is_simultaneous(const Type *type) {
  return type->dynamics && g_strcmp0(node_get(type->dynamics, "simultaneous"), "true") == 0;
}

static const char *member_name(const Node *member) {
  return node_get(member, node_is(member, "Fixed") ? "parameter" : "name");
}

const Node *type_member(const Type *type, const char *tag, const char *name) {
  FOR_EACH (const Node, member, type->members)
    if (node_is(member, tag) && g_strcmp0(member_name(member), name) == 0)
      return member;
  return nullptr;
}

const Quantity *type_quantity(const Type *type, const char *name) {
  return g_hash_table_lookup(type->quantities_by_name, name);
}

const Quantity *type_exposed(const Type *type, const char *name) {
  FOR_EACH (const Quantity, quantity, type->quantities)
    if (g_strcmp0(quantity->exposure, name) == 0)
      return quantity;
  return type_quantity(type, name);
}

const Node *type_port(const Type *type, const char *name, const char *direction) {
  FOR_EACH (const Node, member, type->members)
    if (node_is(member, "EventPort") && !g_strcmp0(node_get(member, "direction"), direction) &&
        (name ? g_str_equal(member_name(member), name) : !g_str_equal(member_name(member), "post")))
      return member;
  return nullptr;
}

const Node *type_require_port(const Type *type, const char *name, const char *direction,
                              Position at, GError **error) {
  const Node *port = type_port(type, name, direction);
  if (port)
    return port;
  Suggestion near = {.wanted = name};
  FOR_EACH (const Node, member, type->members)
    if (name && node_is(member, "EventPort") &&
        !g_strcmp0(node_get(member, "direction"), direction))
      suggest(&near, member_name(member));
  g_autofree char *quoted = name ? g_strdup_printf(" '%s'", name) : g_strdup("");
  error_set(error, ERROR_MODEL, at, "the type '%s' has no EventPort%s of direction \"%s\"%s",
            type->name, quoted, direction, near.hint);
  return nullptr;
}

void type_suggest(const Type *type, const char *tags, Suggestion *near) {
  FOR_EACH (const Node, member, type->members)
    if (has_word(tags, member->tag))
      suggest(near, member_name(member));
}

int type_regime(const Type *type, const char *name) {
  FOR_EACH (const Node, regime, type->regimes)
    if (g_strcmp0(node_get(regime, "name"), name) == 0)
      return (int)regime_index;
  return -1;
}

bool global_constant(const Document *document, const char *name, Measure *measure, double *value,
                     GError **error) {
  const Node *node = g_hash_table_lookup(document->constants, name);
  const char *text = node ? node_require(node, "value", error) : nullptr;
  /* Brian 2's export gives these as plain numbers, in SI units. */
  return text && measure_named(document, node_get(node, "dimension"), node->at, measure, error) &&
         (quantity_parse(document, text, MEASURE(DIMENSIONLESS), name, node->at, value, nullptr) ||
          quantity_parse(document, text, *measure, name, node->at, value, error));
}

/* The first declaration of a name counts. */
static bool add_quantity(Document *document, Type *type, const Node *node, QuantityKind kind,
                         GError **error) {
  Quantity quantity = {kind, type->quantities.count, node_require(node, "name", error),
                       node_get(node, "exposure"), .node = node};
  if (!quantity.name)
    return false;
  if (type_quantity(type, quantity.name))
    return true;
  const Node *exposure = type_member(type, "Exposure", quantity.exposure);
  const char *dimension = node_get(node, "dimension");
  if (!dimension && exposure)
    dimension = node_get(exposure, "dimension");
  if (!measure_named(document, dimension, node->at, &quantity.measure, error))
    return false;
  Quantity *added = arena_copy(document->arena, &quantity, sizeof quantity);
  list_add(document->arena, &type->quantities, added);
  g_hash_table_insert(type->quantities_by_name, (void *)added->name, added);
  return true;
}

/* Adds those of `nodes` whose kind is from `first` to `last`. */
static bool add_quantities(Document *document, Type *type, const List *nodes, QuantityKind first,
                           QuantityKind last, GError **error) {
  FOR_EACH (const Node, node, *nodes) {
    if (node_is(node, "Regime") &&
        !add_quantities(document, type, &node->children, first, last, error))
      return false;
    for (size_t i = 0; i < G_N_ELEMENTS(quantity_tags); i++) {
      QuantityKind kind = quantity_tags[i].kind;
      if (kind >= first && kind <= last && node_is(node, quantity_tags[i].tag) &&
          !add_quantity(document, type, node, kind, error))
        return false;
    }
  }
  return true;
}

static const Node *own_or_inherited(const Node *node, const char *tag, const Node *inherited) {
  const Node *own = node_child(node, tag);
  return own ? own : inherited;
}

static bool collect_members(Document *document, Type *type, const Node *node, GError **error) {
  const Type parent = type->parent ? *type->parent : (Type){};
  type->dynamics = own_or_inherited(node, "Dynamics", parent.dynamics);
  type->structure = own_or_inherited(node, "Structure", parent.structure);
  type->simulation = own_or_inherited(node, "Simulation", parent.simulation);
  if (!node_check_children(node, member_tags, error))
    return false;
  FOR_EACH (const Node, member, node->children) {
    if (member == type->dynamics || member == type->structure || member == type->simulation)
      continue;
    if (!member_name(member))
      return FAIL_MODEL(error, member->at, "this <%s> is unnamed, or a second one", member->tag);
    list_add(document->arena, &type->members, member);
  }
  FOR_EACH (const Node, member, parent.members)
    if (!type_member(type, member->tag, member_name(member)))
      list_add(document->arena, &type->members, member);
  return true;
}

static bool resolve(Document *document, Type *type, const Node *node, GError **error) {
  const char *parent = node_get(node, "extends");
  if (parent && !(type->parent = type_named(document, parent, node->at, error)))
    return false;
  if (!collect_members(document, type, node, error))
    return false;
  const List dynamics = type->dynamics ? type->dynamics->children : (List){};
  FOR_EACH (const Node, child, dynamics)
    if (node_is(child, "Regime"))
      list_add(document->arena, &type->regimes, child);
  return add_quantities(document, type, &dynamics, QUANTITY_DERIVED, QUANTITY_DERIVED, error) &&
         add_quantities(document, type, &dynamics, QUANTITY_STATE, QUANTITY_STATE, error) &&
         add_quantities(document, type, &type->members, QUANTITY_PARAMETER, QUANTITY_REQUIREMENT,
                        error);
}

const Type *type_named(Document *document, const char *name, Position at, GError **error) {
  Type *type = g_hash_table_lookup(document->types, name);
  if (type && !type->is_resolved)
    error_set(error, ERROR_MODEL, at, "the type '%s' extends itself", name);
  if (type)
    return type->is_resolved ? type : nullptr;
  const Node *node = g_hash_table_lookup(document->type_nodes, name);
  if (!node) {
    Suggestion near = {.wanted = name};
    suggest_keys(&near, document->type_nodes);
    error_set(error, ERROR_MODEL, at, "unknown element or type '%s'%s", name, near.hint);
    return nullptr;
  }
  type = ARENA_NEW(document->arena, Type, 1);
  type->name = node_get(node, "name");
  type->is_standard = is_built_in(node);
  type->quantities_by_name = arena_dictionary(document->arena);
  g_hash_table_insert(document->types, (void *)type->name, type);
  type->is_resolved =
      (++document->definition_depth < DEEPEST_DEFINITION ||
       FAIL_MODEL(error, at, "definitions are nested over %d deep", DEEPEST_DEFINITION)) &&
      resolve(document, type, node, error);
  document->definition_depth--;
  if (!type->is_resolved) /* so that its next use finds the same fault */
    g_hash_table_remove(document->types, type->name);
  return type->is_resolved ? type : nullptr;
}
