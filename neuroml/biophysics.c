#include "neuroml/biophysics.h"

#include "neuroml/cable/morphology.h"
#include "neuroml/variables.h"

#include <stdlib.h>

enum { DEEPEST_GROUP = 100 };

const Quantity membrane_current = {QUANTITY_DERIVED, .name = "iMembrane",
                                   .measure = {{{[CURRENT] = 1}}, false}};

static bool is_cell(const Type *type) {
  return type_is(type, "cell") && type_member(type, "Child", "morphology");
}

const Component *biophysics_morphology(const Component *component) {
  return is_cell(component->type) ? component_child(component, "morphology") : nullptr;
}

bool biophysics_has_segment(const Component *component, uint32_t segment) {
  const Component *morphology = segment != 0 ? biophysics_morphology(component) : nullptr;
  const Component *only = morphology ? component_child(morphology, "segments") : nullptr;
  return segment == 0 || (only && only->id && strtoul(only->id, nullptr, 10) == segment);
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
  const Component *morphology = biophysics_morphology(root->component);
  if (morphology)
    drop_unplaced(morphology, root);
}

bool biophysics_applies(const Prototype *prototype, const Instance *part) {
  const Prototype *cell = prototype->host ? prototype->host : prototype;
  return !part->is_outer && (cell->is_compartment || (prototype->document->method == METHOD_AUTO &&
                                                      is_cell(cell->root->type)));
}

bool biophysics_is_pool(const Prototype *prototype, const Instance *part) {
  return biophysics_applies(prototype, part) && type_is(part->type, "concentrationModel");
}

bool biophysics_is_channel(const Prototype *prototype, const Instance *part) {
  return (prototype->is_compartment || prototype->document->method != METHOD_EULER) &&
         type_is(part->type, "baseIonChannel");
}

/* The export works out such a current along with the derivatives, after the previous step. */
bool biophysics_is_explicit(const Prototype *prototype) {
  return prototype->host && prototype->host->is_compartment &&
         instance_has_dynamics(prototype->root, "TimeDerivative");
}

const char *biophysics_ion(const Prototype *prototype, const Instance *density) {
  if (biophysics_applies(prototype, density))
    FOR_EACH (const Instance, child, density->children)
      if (type_is(child->type, "baseIonChannel"))
        return component_get(child->component, "species");
  return nullptr;
}

const Expr *biophysics_area(Prototype *prototype, Instance *part, const Quantity *quantity) {
  if (!biophysics_applies(prototype, part) || !g_str_equal(quantity->name, "surfaceArea"))
    return nullptr;
  VariableSource area = {part, .value = 0};
  if (prototype->is_compartment && part == prototype->root) {
    prototype->area = prototype->sources.count;
    return variable_add(prototype, ROLE_PARAMETER, quantity->measure.dimension, area);
  }
  const Component *proximal = component_child(part->component, "proximal");
  const Component *distal = component_child(part->component, "distal");
  if (!type_is(part->type, "segment") || !proximal || !distal)
    return nullptr;
  const Point a = point_read(proximal), b = point_read(distal);
  const double length = point_distance(a, b);
  area.value = length == 0 ? frustum_area(b.diameter, b.diameter, b.diameter)
                           : frustum_area(length, a.diameter, b.diameter);
  return variable_add(prototype, ROLE_PARAMETER, quantity->measure.dimension, area);
}
