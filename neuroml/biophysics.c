#include "neuroml/biophysics.h"

#include "neuroml/variables.h"

#include <math.h>
#include <stdlib.h>

enum { DEEPEST_GROUP = 100 };

static bool is_cell(const Type *type) {
  return type_is(type, "cell") && type_member(type, "Child", "morphology");
}

static const Component *morphology_of(const Component *component) {
  return is_cell(component->type) ? component_child(component, "morphology") : NULL;
}

static bool check_uniform(const Component *component, GError **error) {
  if (component_child(component, "variableParameter"))
    return FAIL_UNSUPPORTED(error, component->node->at, "<%s> is not supported yet",
                            component->node->tag);
  FOR_EACH (const ChildComponent, child, component->children)
    if (!check_uniform(child->component, error))
      return false;
  return true;
}

bool biophysics_check(const Component *component, GError **error) {
  const Component *morphology = morphology_of(component);
  if (!morphology)
    return true;
  unsigned segments = 0;
  FOR_EACH (const ChildComponent, child, morphology->children)
    segments += type_is(child->component->type, "segment");
  if (segments != 1)
    return FAIL_UNSUPPORTED(error, component->node->at,
                            "the cell '%s' has %u segments; multi-compartment cells are not "
                            "supported yet",
                            component->id, segments);
  return check_uniform(component, error);
}

bool biophysics_has_segment(const Component *component, uint32_t segment) {
  const Component *morphology = segment != 0 ? morphology_of(component) : NULL;
  const Component *only = morphology ? component_child(morphology, "segments") : NULL;
  return segment == 0 || (only && only->id && strtoul(only->id, NULL, 10) == segment);
}

/* With one segment, any member, path or subtree names it. An undefined group is the whole cell. */
static bool group_is_filled(const Component *morphology, const char *id, unsigned depth) {
  FOR_EACH (const ChildComponent, child, morphology->children) {
    const Component *group = child->component;
    if (!type_is(group->type, "segmentGroup") || g_strcmp0(group->id, id) != 0)
      continue;
    FOR_EACH (const ChildComponent, entry, group->children) {
      const char *included = component_get(entry->component, "segmentGroup");
      if (included ? depth < DEEPEST_GROUP && group_is_filled(morphology, included, depth + 1)
                   : !type_is(entry->component->type, "inhomogeneousParameter"))
        return true;
    }
    return g_str_equal(id, "all");
  }
  return true;
}

static void drop_unplaced(const Component *morphology, Instance *part) {
  unsigned kept = 0;
  FOR_EACH (Instance, child, part->children) {
    const char *group = component_get(child->component, "segmentGroup");
    if (child->in_list && group && !group_is_filled(morphology, group, 0))
      continue;
    drop_unplaced(morphology, child);
    part->children.items[kept++] = child;
  }
  part->children.count = kept;
}

void biophysics_apply_groups(Instance *root) {
  const Component *morphology = morphology_of(root->component);
  if (morphology)
    drop_unplaced(morphology, root);
}

bool biophysics_applies(const Prototype *prototype, const Instance *part) {
  if (prototype->document->method != METHOD_AUTO || part->is_outer)
    return false;
  return is_cell((prototype->host ? prototype->host : prototype)->root->type);
}

bool biophysics_is_pool(const Prototype *prototype, const Instance *part) {
  return biophysics_applies(prototype, part) && type_is(part->type, "concentrationModel");
}

bool biophysics_is_channel(const Prototype *prototype, const Instance *part) {
  return prototype->document->method != METHOD_EULER && type_is(part->type, "baseIonChannel");
}

static double coordinate(const Component *point, const char *name) {
  const Quantity *quantity = type_quantity(point->type, name);
  return quantity ? point->values[quantity->index] * 1e-6 : 0;
}

const Expr *biophysics_area(Prototype *prototype, Instance *part, const Quantity *quantity) {
  if (!biophysics_applies(prototype, part) || !type_is(part->type, "segment") ||
      !g_str_equal(quantity->name, "surfaceArea"))
    return NULL;
  const Component *a = component_child(part->component, "proximal");
  const Component *b = component_child(part->component, "distal");
  if (!a || !b)
    return NULL;
  double length =
      hypot(hypot(coordinate(a, "x") - coordinate(b, "x"), coordinate(a, "y") - coordinate(b, "y")),
            coordinate(a, "z") - coordinate(b, "z"));
  double near = coordinate(a, "diameter") / 2, far = coordinate(b, "diameter") / 2;
  double area =
      length == 0 ? 4 * G_PI * far * far : G_PI * (near + far) * hypot(length, near - far);
  return variable_add(prototype, ROLE_PARAMETER, quantity->measure.dimension,
                      (VariableSource){part, .value = area});
}
