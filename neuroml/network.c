#include "neuroml/network.h"

#include "neuroml/cable/detailed.h"
#include "neuroml/connect.h"
#include "neuroml/faults.h"
#include "neuroml/formula.h"
#include "neuroml/variation.h"

typedef struct {
  Document *document;
  GHashTable *prototypes; /* of cells, or their anatomies, by component and surroundings */
} Network;

static const Node *multiple_of(const Type *type) {
  return type->structure ? node_child(type->structure, "MultiInstantiate") : nullptr;
}

/* A model's own kind of population, as Brian 2 exports them, says itself what it holds. */
static bool is_standard_population(const Type *type) {
  return type_is(type, "basePopulation") && type_member(type, "ComponentReference", "component") &&
         (type_is(type, "population") || !multiple_of(type));
}

static bool reads_its_parts(const Type *type) {
  FOR_EACH (const Quantity, quantity, type->quantities)
    if (node_get(quantity->node, "select"))
      return true;
  return false;
}

/* A component that reads from its populations is one large cell instead. */
static bool holds_cells(const Component *component) {
  const Type *type = component->type;
  if (reads_its_parts(type))
    return false;
  bool holds = multiple_of(type) || is_standard_population(type) || type_is(type, "network");
  FOR_EACH (const ChildComponent, child, component->children)
    holds = holds || holds_cells(child->component);
  return holds;
}

static bool has_dynamics(const Component *component) {
  const Type *type = component->type;
  bool has = (type->dynamics && type->dynamics->children.count > 0) ||
             (type->structure && node_child(type->structure, "ChildInstance"));
  FOR_EACH (const ChildComponent, child, component->children)
    has = has || has_dynamics(child->component);
  return has;
}

static Population *add_population(Network *network, Instance *holder, const Component *member,
                                  const Instance *outer, uint32_t count, GError **error) {
  Document *document = network->document;
  const Component *varied =
      component_child(holder->component, "variations") && type_is(holder->type, "variedPopulation")
          ? holder->component
          : nullptr;
  g_autofree char *key =
      g_strdup_printf("%p %p %p", (const void *)member, (const void *)outer, (const void *)varied);
  const bool is_detailed = anatomy_is_needed(document, member);
  const void *built = g_hash_table_lookup(network->prototypes, key);
  if (!built && is_detailed)
    built = anatomy_new(document, member, outer, error);
  else if (!built)
    built = prototype_new(document, member, (Setting){outer, .population = varied}, error);
  if (!built)
    return nullptr;
  g_hash_table_insert(network->prototypes, g_steal_pointer(&key), (void *)built);
  return is_detailed ? detailed_new(document, holder, built, count, error)
                     : population_new(document, holder, built, count, error);
}

static bool read_ids(Document *document, Population *population, const RowTable *table,
                     GError **error) {
  bool counts_up = true;
  for (uint32_t i = 0; i < table->count; i++)
    counts_up &= table->rows[i].post.cell == i;
  if (counts_up)
    return true;
  uint32_t *ids = graph_array(document->graph, table->count, sizeof *ids, "cell ids", error);
  if (!(population->group->ids = ids))
    return false;
  population->positions = arena_map(document->arena);
  for (uint32_t i = 0; i < table->count; i++) {
    ids[i] = table->rows[i].post.cell;
    if (!g_hash_table_insert(population->positions, GUINT_TO_POINTER(ids[i]), GUINT_TO_POINTER(i)))
      return FAIL_MODEL(error, ((Position){table->at.file, table->rows[i].line}),
                        "the population has a second instance with the id %u", ids[i]);
  }
  return true;
}

static bool read_cluster_size(const Component *holder, Group *group, GError **error) {
  const char *text =
      type_is(holder->type, "variedPopulation") ? component_get(holder, "groupSize") : nullptr;
  if (!text)
    return true;
  return count_parse(text, "groupSize", group->at, &group->cluster_size, error) &&
         ((group->cluster_size > 0 && group->count % group->cluster_size == 0) ||
          FAIL_MODEL(error, group->at, "%u cells do not make groups of %s", group->count, text));
}

/* Listed instances count, whatever `size` says. */
static bool add_standard_population(Network *network, Instance *holder, GError **error) {
  const Node *node = holder->component->node;
  RowTable *listed = node->row_tables.count ? node->row_tables.items[0] : nullptr;
  const char *size = component_get(holder->component, "size");
  uint32_t count = listed ? (uint32_t)listed->count : 0;
  if (!listed && size && !count_parse(size, "size", node->at, &count, error))
    return false;
  const Component *member = instance_reference(network->document, holder, "component", error);
  Population *population =
      member ? add_population(network, holder, member, holder->parent, count, error) : nullptr;
  return population && (!listed || read_ids(network->document, population, listed, error)) &&
         read_cluster_size(holder->component, population->group, error) &&
         variations_apply(network->document, population, error);
}

static bool assign_each(Document *document, Population *population, const Node *assign,
                        GError **error) {
  if (population->detailed)
    return FAIL_UNSUPPORTED(error, assign->at,
                            "nothing can be assigned to a cell of several compartments");
  const Instance *cell = population->prototype->root;
  const Quantity *quantity = assigned_quantity(cell->type, assign, error);
  const Expr *formula = quantity ? formula_of(document, assign, "value", false, error) : nullptr;
  if (!formula)
    return false;
  const unsigned variable = cell->quantities[quantity->index]->index;
  if (prototype_source(population->prototype, variable)->is_exponent)
    return FAIL_UNSUPPORTED(error, assign->at, "an exponent that is assigned must be a Property");
  Group *group = population->group;
  double *values = graph_array(document->graph, group->count, sizeof *values, "parameters", error);
  for (uint32_t i = 0; values && i < group->count; i++)
    if (!component_evaluate(document, population->holder->component, formula, i, assign->at,
                            &values[i], error))
      return false;
  return (group->arrays[variable] = values) != nullptr;
}

static bool add_multiple(Network *network, Instance *holder, const Node *element, GError **error) {
  const Component *member = nullptr;
  uint32_t count = 0;
  if (!instance_multiple(network->document, holder, element, &member, &count, error))
    return false;
  Population *population = add_population(network, holder, member, holder, count, error);
  FOR_EACH (const Node, assign, element->children)
    if (!population || !assign_each(network->document, population, assign, error))
      return false;
  return population != nullptr;
}

static bool add_outer(Network *network, Instance *instance, GError **error) {
  const Component *component = instance->component;
  instance->is_outer = true;
  if (!holds_cells(component) && (has_dynamics(component) || !instance->parent)) {
    Population *single = add_population(network, instance, component, instance->parent, 1, error);
    return single && (single->is_holder = true);
  }
  if (is_standard_population(instance->type))
    return add_standard_population(network, instance, error);
  const Node *multiple = multiple_of(instance->type);
  if (multiple && !add_multiple(network, instance, multiple, error))
    return false;
  FOR_EACH (const ChildComponent, child, component->children) {
    Instance *part = instance_new(network->document, child->component, instance,
                                  node_get(child->slot, "name"), node_is(child->slot, "Children"));
    GError *fault = nullptr;
    add_outer(network, part, &fault);
    if (!faults_pass_over(network->document, child->component->id, fault, error))
      return false;
  }
  return true;
}

Instance *network_build(Document *document, const Component *target, GError **error) {
  g_autoptr(GHashTable) prototypes =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  Instance *root = instance_new(document, target, nullptr, "", false);
  bool ok = add_outer(&(Network){document, prototypes}, root, error) &&
            connect_network(document, root, error);
  return ok ? root : nullptr;
}
