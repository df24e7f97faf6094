#include "neuroml/prototype.h"

#include "neuroml/biophysics.h"
#include "neuroml/distance.h"
#include "neuroml/dynamics.h"
#include "neuroml/structure.h"
#include "neuroml/variables.h"

unsigned prototype_port(const Instance *instance, const Node *port) {
  const char *direction = node_get(port, "direction");
  unsigned number = g_str_equal(direction, "in") ? instance->first_input : instance->first_output;
  FOR_EACH (const Node, member, instance->type->members) {
    if (member == port)
      break;
    number += node_is(member, "EventPort") && !g_strcmp0(node_get(member, "direction"), direction);
  }
  return number;
}

/* Each prototype has its own copy of the instances around it, to declare variables in. */
static Instance *copy_outer(Document *document, const Instance *outer) {
  if (!outer)
    return nullptr;
  Instance *copy = instance_new(document, outer->component, nullptr, outer->slot, false);
  copy->is_outer = true;
  copy->parent = copy_outer(document, outer->parent);
  return copy;
}

static bool wire_parts(const Join *join, void *user, GError **error) {
  Document *document = user;
  const Position at = join->base->component->node->at;
  Instance *target = join->to.instance;
  if (join->is_tunnel || join->delay != 0 || join->from.instance->is_outer || target->is_outer)
    return FAIL_UNSUPPORTED(error, at,
                            "a part of a cell can connect only to other parts, with no Tunnel "
                            "and no delay");
  if (join->receiver) {
    const char *slot = attachments_named(target, join->destination, at, error);
    if (!slot)
      return false;
    target = instance_new(document, join->receiver, target, slot, true);
    if (!instance_expand(document, target, error))
      return false;
  }
  Wire wire = {type_require_port(join->from.instance->type, join->source_port, "out", at, error),
               target, type_require_port(target->type, join->target_port, "in", at, error)};
  if (!wire.port || !wire.target_port)
    return false;
  list_add(document->arena, &join->from.instance->wires,
           arena_copy(document->arena, &wire, sizeof wire));
  return instance_assign(document, target, join->element, join->base->component, error);
}

static bool wire_tree(Document *document, Instance *instance, GError **error) {
  if (!structure_join(document, instance, wire_parts, document, error))
    return false;
  FOR_EACH (Instance, child, instance->children)
    if (!wire_tree(document, child, error))
      return false;
  return true;
}

static const char *label_of(const Prototype *prototype, const VariableSource *source) {
  Document *document = prototype->document;
  const Quantity *quantity = source->quantity;
  const char *label = !quantity            ? "(internal)"
                      : quantity->exposure ? quantity->exposure
                                           : quantity->name;
  for (const Instance *part = source->owner; part && part != prototype->root; part = part->parent)
    if (!part->is_outer)
      label = arena_printf(document->arena, "%s/%s", instance_name(document, part), label);
  return label;
}

static void add_start_values(Prototype *prototype) {
  FOR_EACH (const ChildComponent, child, prototype->population->children) {
    const char *path = component_get(child->component, "variable");
    unsigned variable = 0;
    if (!path || axis_named(path) >= 0 ||
        !place_variable(prototype->document, &(Place){.instance = prototype->root}, path,
                        child->component->node->at, &variable, &prototype->error))
      continue;
    const Variable *varied = mechanism_variable(&prototype->draft, variable);
    if (varied->role == ROLE_STATE)
      prototype_source(prototype, variable)->start_value = variable_add(
          prototype, ROLE_PARAMETER, varied->dimension, (VariableSource){.owner = prototype->root});
  }
}

static const Prototype *flatten(Prototype *prototype, GError **error) {
  Document *document = prototype->document;
  /* The results of a model's own types were made with jLEMS, and some depend on its lags. */
  const Instance *root = prototype->root;
  prototype->lags_as_jlems = document->method == METHOD_EULER ||
                             (document->method == METHOD_AUTO && !root->type->is_standard &&
                              !biophysics_applies(prototype, root));
  variables_declare(prototype);
  if (!prototype->error && prototype->population)
    add_start_values(prototype);
  if (!prototype->error)
    dynamics_write(prototype);
  if (!error_pass(error, prototype->error))
    return nullptr;
  prototype->mechanism = graph_add_mechanism(document->graph, &prototype->draft);
  prototype->labels = ARENA_NEW(document->arena, const char *, prototype->sources.count);
  prototype->values = ARENA_NEW(document->arena, double, prototype->sources.count);
  FOR_EACH (const VariableSource, source, prototype->sources) {
    prototype->labels[source_index] = label_of(prototype, source);
    prototype->values[source_index] = source->value;
  }
  return prototype;
}

static Prototype *begin(Document *document, const Component *component, const Instance *outer) {
  Prototype *prototype = ARENA_NEW(document->arena, Prototype, 1);
  prototype->document = document;
  prototype->root = instance_new(document, component, nullptr, "", false);
  prototype->root->parent = copy_outer(document, outer);
  return prototype;
}

const Prototype *prototype_new(Document *document, const Component *component, Setting setting,
                               GError **error) {
  Prototype *prototype = begin(document, component, setting.outer);
  prototype->host = setting.host;
  prototype->site = setting.site;
  prototype->population = setting.population;
  prototype->is_compartment = (prototype->cell_species = setting.cell_species) != nullptr;
  if (!instance_expand(document, prototype->root, error) ||
      !wire_tree(document, prototype->root, error))
    return nullptr;
  biophysics_apply_groups(prototype->root);
  return flatten(prototype, error);
}

const Prototype *prototype_of_outer(Document *document, const Instance *outer, GError **error) {
  return flatten(begin(document, outer->component, outer->parent), error);
}
