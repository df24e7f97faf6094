#include "neuroml/component.h"

#include "lib/base/suggest.h"
#include "neuroml/faults.h"
#include "neuroml/formula.h"

/* Attributes that describe a component, and cannot change what it does. */
static const char descriptive_attributes[] =
    "id type extends name description neuroLexId metaid species ion segmentGroup segment";

static const Component *resolve(Document *document, const Node *node, const Type *parent,
                                GError **error);

const char *component_get(const Component *component, const char *name) {
  const char *value = nullptr;
  for (; component && !value; component = component->base)
    value = node_get(component->node, name);
  return value;
}

const Component *component_child(const Component *component, const char *name) {
  FOR_EACH (const ChildComponent, child, component->children)
    if (g_str_equal(node_get(child->slot, "name"), name))
      return child->component;
  return nullptr;
}

static const char *type_name_of(const Node *node, const Type *parent) {
  const char *name = node_get(node, "type");
  const Node *slot = parent ? type_member(parent, "Child", node->tag) : nullptr;
  if (!name)
    name = slot && node_get(slot, "type") ? node_get(slot, "type") : node->tag;
  bool is_heated = g_str_equal(name, "network") && node_get(node, "temperature");
  return is_heated ? "networkWithTemperature" : name;
}

static bool takes_attribute(const Type *type, const char *name, Suggestion *near) {
  FOR_EACH (const Node, member, type->members) {
    const char *declared = node_get(member, "name");
    if (!has_word("Parameter IndexParameter Property Text Path Link ComponentReference "
                  "ComponentTypeReference Child",
                  member->tag))
      continue;
    if (g_str_equal(declared, name))
      return true;
    suggest(near, declared);
  }
  /* The schema lets these be placed on a segment, which their LEMS types do not say. */
  const bool is_placed =
      type_is(type, "baseChannelDensity") || type_is(type, "baseChannelPopulation");
  return has_word(descriptive_attributes, name) || (is_placed && g_str_equal(name, "segment"));
}

/* Like jLEMS, this lets a stray attribute pass, unless it looks like one that is missing. */
static bool check_attributes(Document *document, const Component *component, GError **error) {
  const Node *node = component->node;
  for (unsigned i = 0; i < node->attribute_count; i++) {
    Suggestion near = {.wanted = node->attributes[i].name};
    if (takes_attribute(component->type, near.wanted, &near))
      continue;
    if (near.best && !component_get(component, near.best))
      return FAIL_MODEL(error, node->at, "<%s> has no attribute '%s'%s", node->tag, near.wanted,
                        near.hint);
    graph_notice(document->graph, node->at, "the attribute '%s' has no effect on <%s>", near.wanted,
                 node->tag);
  }
  return true;
}

static bool read_value(Document *document, const Component *component, const Quantity *quantity,
                       double *value, GError **error) {
  const Node *fixed = type_member(component->type, "Fixed", quantity->name);
  const Node *source = component->node;
  const char *text = component_get(component, quantity->name);
  if (text && quantity->kind == QUANTITY_PROPERTY && g_str_equal(quantity->name, "weight")) {
    graph_notice(document->graph, source->at,
                 "the 'weight' of <%s> has no effect: only a connection or an input sets it",
                 source->tag);
    text = nullptr;
  }
  if (quantity->kind == QUANTITY_CONSTANT || (fixed && !text)) {
    source = fixed ? fixed : quantity->node;
    text = node_require(source, "value", error);
  } else if (!text && quantity->kind == QUANTITY_PROPERTY) {
    text = node_get(quantity->node, "defaultValue");
    return !text || quantity_parse(document, text, ANY_MEASURE, quantity->name, quantity->node->at,
                                   value, error);
  }
  if (!text) /* a list of instances gives its own size */
    return (g_str_equal(quantity->name, "size") && source->row_tables.count > 0) ||
           node_require(source, quantity->name, error);
  return quantity_parse(document, text, quantity->measure, quantity->name, source->at, value,
                        error);
}

static bool read_values(Document *document, Component *component, const Quantity *unset,
                        GError **error) {
  double *values = ARENA_NEW(document->arena, double, component->type->quantities.count);
  component->values = values;
  FOR_EACH (const Quantity, quantity, component->type->quantities)
    if (quantity->kind <= QUANTITY_CONSTANT && quantity != unset &&
        !read_value(document, component, quantity, &values[quantity->index], error))
      return false;
  return true;
}

static const Node *slot_for(const Type *type, const Component *child) {
  const Node *slot = type_member(type, "Child", child->node->tag);
  static const char *const tags[] = {"Children", "Child"};
  for (size_t i = 0; i < G_N_ELEMENTS(tags) && !slot; i++)
    FOR_EACH (const Node, member, type->members)
      if (node_is(member, tags[i]) && node_get(member, "type") &&
          type_is(child->type, node_get(member, "type")))
        slot = member;
  return slot;
}

static bool add_child(Document *document, Component *component, ChildComponent child,
                      GError **error) {
  if (!child.component)
    return false;
  const Node *node = child.component->node;
  if (!child.slot && !(child.slot = slot_for(component->type, child.component)))
    return FAIL_MODEL(error, node->at, "<%s> is not allowed inside <%s>", node->tag,
                      component->node->tag);
  if (node_is(child.slot, "Child") && component_child(component, node_get(child.slot, "name")))
    return FAIL_MODEL(error, node->at, "<%s> can have only one <%s>", component->node->tag,
                      node_get(child.slot, "name"));
  list_add(document->arena, &component->children,
           arena_copy(document->arena, &child, sizeof child));
  return true;
}

/* A network goes on without a part that has failed, so that its others are checked too. */
static bool read_children(Document *document, Component *component, GError **error) {
  bool ok = true;
  FOR_EACH (const Node, node, component->node->children) {
    GError *fault = nullptr;
    if (!node_is(node, "property") && !node_is(node, "Meta"))
      add_child(document, component,
                (ChildComponent){resolve(document, node, component->type, &fault), nullptr},
                &fault);
    if (!type_is(component->type, "network"))
      ok &= faults_note(document, nullptr, fault, error);
    else if (!faults_pass_over(document, node_get(node, "id"), fault, error))
      return false;
  }
  /* A single child may also be given by reference: <cell morphology="id">. */
  FOR_EACH (const Node, slot, component->type->members) {
    const char *id = node_is(slot, "Child") ? node_get(component->node, node_get(slot, "name")) : 0;
    if (id && !add_child(
                  document, component,
                  (ChildComponent){component_named(document, id, component->node->at, error), slot},
                  error))
      return false;
  }
  if (component->base && component->children.count == 0)
    component->children = component->base->children;
  return ok;
}

static bool read_component(Document *document, Component *component, const Type *parent,
                           GError **error) {
  const Node *node = component->node;
  const char *base = node_get(node, "extends");
  if (base && !(component->base = component_named(document, base, node->at, error)))
    return false;
  const Type *type = component->base
                         ? component->base->type
                         : type_named(document, type_name_of(node, parent), node->at, error);
  component->type = type;
  GError *fault = nullptr;
  if (!type)
    return false;
  if (check_attributes(document, component, &fault))
    read_values(document, component, nullptr, &fault);
  const bool has_values = faults_note(document, nullptr, fault, error);
  return read_children(document, component, error) && has_values;
}

static const Component *unless_faulty(const Component *component, GError **error) {
  return error_pass(error, component->fault ? g_error_copy(component->fault) : nullptr) ? component
                                                                                        : nullptr;
}

static const Component *resolve(Document *document, const Node *node, const Type *parent,
                                GError **error) {
  Component *component = nullptr;
  if (g_hash_table_lookup_extended(document->resolved, node, nullptr, (void **)&component)) {
    if (!component)
      error_set(error, ERROR_MODEL, node->at, "<%s> is defined in terms of itself", node->tag);
    return component ? unless_faulty(component, error) : nullptr;
  }
  if (document->definition_depth >= DEEPEST_DEFINITION) {
    error_set(error, ERROR_MODEL, node->at, "definitions are nested over %d deep",
              DEEPEST_DEFINITION);
    return nullptr;
  }
  g_hash_table_insert(document->resolved, (void *)node, nullptr);
  component = ARENA_NEW(document->arena, Component, 1);
  *component = (Component){.node = node, .id = node_get(node, "id")};
  document->definition_depth++;
  if (!read_component(document, component, parent, &component->fault))
    arena_own(document->arena, component->fault, (GDestroyNotify)g_error_free);
  document->definition_depth--;
  g_hash_table_insert(document->resolved, (void *)node, component);
  return unless_faulty(component, error);
}

const Component *component_of(Document *document, const Node *node, GError **error) {
  return resolve(document, node, nullptr, error);
}

const Component *component_named(Document *document, const char *id, Position at, GError **error) {
  const Node *node = g_hash_table_lookup(document->component_nodes, id);
  if (node)
    return component_of(document, node, error);
  Suggestion near = {.wanted = id};
  suggest_keys(&near, document->component_nodes);
  error_set(error, ERROR_MODEL, at, "there is no component '%s'%s", id, near.hint);
  return nullptr;
}

const Component *component_as(Document *document, const Component *component, const Type *type,
                              const Quantity *unset, GError **error) {
  Component *other = ARENA_NEW(document->arena, Component, 1);
  *other = (Component){component->node, type, component->id, .base = component->base};
  return read_values(document, other, unset, error) ? other : nullptr;
}

const Component *component_bare(Document *document, const char *type, Position at, GError **error) {
  return component_of(document, node_keep(document->arena, &(Node){.tag = type, .at = at}), error);
}

typedef struct {
  Document *document;
  const Component *component;
  double index;
  Position at;
  unsigned depth;
  GError *error;
} Evaluation;

static double evaluate(Evaluation *evaluation, const Expr *formula);

static double evaluate_name(Evaluation *evaluation, const char *name) {
  const Quantity *quantity = type_quantity(evaluation->component->type, name);
  Measure measure;
  double value = evaluation->index;
  if (quantity && quantity->kind <= QUANTITY_CONSTANT)
    return evaluation->component->values[quantity->index];
  if (quantity && quantity->kind == QUANTITY_DERIVED_PARAMETER &&
      evaluation->depth++ < DEEPEST_DEFINITION) {
    const Expr *formula =
        formula_of(evaluation->document, quantity->node, "value", false, &evaluation->error);
    return formula ? evaluate(evaluation, formula) : 0;
  }
  if (!g_str_equal(name, "index") &&
      !global_constant(evaluation->document, name, &measure, &value, &evaluation->error))
    error_set(&evaluation->error, ERROR_MODEL, evaluation->at, "'%s' is not a parameter of '%s'",
              name, evaluation->component->type->name);
  return value;
}

static double evaluate(Evaluation *evaluation, const Expr *formula) {
  double operands[3] = {};
  for (int i = 0; i < 3 && formula->operand[i] && !evaluation->error; i++)
    operands[i] = evaluate(evaluation, formula->operand[i]);
  switch (formula->op) {
  case OP_LITERAL: return formula->value;
  case OP_RANDOM:
    evaluation->document->graph->has_other_draws = true;
    return g_rand_double(evaluation->document->random);
  case OP_VARIABLE: return evaluate_name(evaluation, formula_name(evaluation->document, formula));
  default: return op_apply(formula->op, operands);
  }
}

bool component_evaluate(Document *document, const Component *component, const Expr *formula,
                        double index, Position at, double *value, GError **error) {
  if (!formula)
    return false;
  Evaluation evaluation = {document, component, index, at, .depth = 0};
  *value = evaluate(&evaluation, formula);
  return error_pass(error, evaluation.error);
}
