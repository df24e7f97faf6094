#include "neuroml/structure.h"

#include "neuroml/formula.h"

enum { MOST_ROUNDS = 1000000000 };

typedef struct Binding Binding;
struct Binding {
  const char *name;
  Place place;
  const Binding *outer;
  double rounds; /* of all the loops that it lies in */
};

typedef struct {
  Document *document;
  Instance *base;
  JoinHandler handle;
  void *user;
  GHashTable *joins; /* Join, by element: what all its connections share */
} Builder;

static bool run(Builder *builder, const Node *parent, unsigned first, const Binding *bindings,
                GError **error);

/* An attribute of a structure element names a Text or Path of the component, or is the value. */
static const char *text_of(const Instance *base, const Node *element, const char *attribute) {
  const char *name = node_get(element, attribute);
  const char *value = name ? component_get(base->component, name) : nullptr;
  bool is_unset = name && (g_str_equal(name, attribute) || type_member(base->type, "Text", name));
  return value || is_unset ? value : name;
}

static bool locate(const Builder *builder, const char *path, Place *place, GError **error) {
  Instance *base = builder->base;
  const Position at = base->component->node->at;
  *place = (Place){.instance = base};
  if (g_str_equal(path, "this"))
    return true;
  if (g_str_equal(path, "parent"))
    return place_follow(place, "..", at, error);
  if (*path == '.' && place_follow(place, path, at, nullptr))
    return true;
  return place_search(*path == '.' && base->parent ? base->parent : base, path, at, place, error);
}

static bool evaluate(const Builder *builder, const Node *element, const char *attribute,
                     double *value, GError **error) {
  return component_evaluate(builder->document, builder->base->component,
                            formula_of(builder->document, element, attribute, false, error), 0,
                            element->at, value, error);
}

static bool locate_with(const Builder *builder, const Node *with, Place *place, GError **error) {
  const char *list = node_get(with, "list"), *population = nullptr;
  if (!list)
    return node_require(with, "instance", error) &&
           locate(builder, text_of(builder->base, with, "instance"), place, error);
  const Instance *part = builder->base;
  while (!(population = component_get(part->component, list)) && part->parent)
    part = part->parent;
  double index = 0;
  if (!evaluate(builder, with, "index", &index, error))
    return false;
  g_autofree char *path = g_strdup_printf("%s[%.0f]", population ? population : list, index);
  return locate(builder, path, place, error);
}

static bool run_for_each(Builder *builder, const Node *element, const Binding *outer,
                         GError **error) {
  Binding binding = {node_require(element, "as", error), .outer = outer};
  const char *path = node_require(element, "instances", error);
  Place holder;
  if (!binding.name || !path || !locate(builder, path, &holder, error))
    return false;
  Population *population = holder.instance->population;
  uint32_t count = population ? population->group->count : holder.instance->children.count;
  binding.rounds = count * (outer ? outer->rounds : 1);
  if (binding.rounds > MOST_ROUNDS)
    return FAIL_UNSUPPORTED(
        error, builder->base->component->node->at,
        "<ForEach> would make %.0f connections, over %d; a <ruleProjection> can", binding.rounds,
        MOST_ROUNDS);
  for (uint32_t i = 0; i < count; i++) {
    binding.place =
        population ? place_of_cell(population, i) : place_of(holder.instance->children.items[i]);
    if (!run(builder, element, 0, &binding, error))
      return false;
  }
  return true;
}

static bool find_end(const Builder *builder, const Node *element, const char *attribute,
                     const Binding *binding, Place *place, GError **error) {
  const char *name = node_require(element, attribute, error);
  if (!name)
    return false;
  while (binding && !g_str_equal(binding->name, name))
    binding = binding->outer;
  if (!binding)
    return locate(builder, name, place, error);
  *place = binding->place;
  return true;
}

static bool find_component(const Builder *builder, const Node *element, const char *attribute,
                           const Component **component, GError **error) {
  const char *path = node_get(element, attribute);
  return !path || (*component = instance_reference(builder->document, builder->base, path, error));
}

static bool describe_join(const Builder *builder, const Node *element, Join *join, GError **error) {
  Instance *base = builder->base;
  *join = (Join){element,
                 base,
                 .is_tunnel = node_is(element, "Tunnel"),
                 .destination = text_of(base, element, "receiverContainer"),
                 .source_port = text_of(base, element, "sourcePort"),
                 .target_port = text_of(base, element, "targetPort")};
  if (join->is_tunnel &&
      !(node_require(element, "componentA", error) && node_require(element, "componentB", error)))
    return false;
  return node_check_children(element, "Assign", error) &&
         find_component(builder, element, "componentA", &join->sender, error) &&
         find_component(builder, element, join->is_tunnel ? "componentB" : "receiver",
                        &join->receiver, error) &&
         (!node_get(element, "delay") || evaluate(builder, element, "delay", &join->delay, error));
}

static bool run_join(Builder *builder, const Node *element, const Binding *bindings,
                     GError **error) {
  Join *join = g_hash_table_lookup(builder->joins, element);
  if (!join) {
    g_hash_table_insert(builder->joins, (void *)element, join = g_new0(Join, 1));
    if (!describe_join(builder, element, join, error))
      return false;
  }
  return find_end(builder, element, join->is_tunnel ? "endA" : "from", bindings, &join->from,
                  error) &&
         find_end(builder, element, join->is_tunnel ? "endB" : "to", bindings, &join->to, error) &&
         builder->handle(join, builder->user, error);
}

/* Runs the children of `parent` from the one at `first`. */
static bool run(Builder *builder, const Node *parent, unsigned first, const Binding *bindings,
                GError **error) {
  for (unsigned i = first; i < parent->children.count; i++) {
    const Node *element = parent->children.items[i];
    if (node_is(element, "With")) {
      Binding binding = {node_require(element, "as", error), .outer = bindings,
                         bindings ? bindings->rounds : 1};
      return binding.name && locate_with(builder, element, &binding.place, error) &&
             run(builder, parent, i + 1, &binding, error);
    }
    if (node_is(element, "ForEach") && !run_for_each(builder, element, bindings, error))
      return false;
    if (has_word("EventConnection Tunnel", element->tag) &&
        !run_join(builder, element, bindings, error))
      return false;
  }
  return true;
}

static bool check_elements(const Node *parent, const char *tags, GError **error) {
  FOR_EACH (const Node, element, parent->children)
    if (node_is(element, "ForEach") &&
        !check_elements(element, "With ForEach EventConnection Tunnel", error))
      return false;
  return node_check_children(parent, tags, error);
}

bool structure_join(Document *document, Instance *base, JoinHandler handle, void *user,
                    GError **error) {
  const Node *structure = base->type->structure;
  if (!structure)
    return true;
  g_autoptr(GHashTable) joins = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free);
  return check_elements(structure,
                        "ChildInstance MultiInstantiate With ForEach EventConnection Tunnel",
                        error) &&
         run(&(Builder){document, base, handle, user, joins}, structure, 0, nullptr, error);
}
