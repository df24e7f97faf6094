#include "neuroml/cable/gradient.h"

#include "neuroml/formula.h"

#include <math.h>

static const double micrometre = 1e-6;

static bool make_uniform(Document *document, const Component *density, Gradient *gradient,
                         GError **error) {
  static const char *const twins[][2] = {{"channelDensityNonUniform", "channelDensity"},
                                         {"channelDensityNonUniformNernst", "channelDensityNernst"},
                                         {"channelDensityNonUniformGHK", "channelDensityGHK"}};
  const Node *variation = component_child(density, "variableParameter")->node;
  const char *name = node_require(variation, "parameter", error);
  const Type *type = nullptr;
  for (size_t i = 0; name && i < G_N_ELEMENTS(twins); i++)
    if (g_str_equal(density->type->name, twins[i][0]) &&
        !(type = type_named(document, twins[i][1], variation->at, error)))
      return false;
  if (!type || !has_word("condDensity permeability", name) ||
      !(gradient->parameter = type_quantity(type, name)))
    return FAIL_UNSUPPORTED(error, variation->at, "<%s> cannot vary '%s'", density->node->tag,
                            name ? name : "");
  const Component *uniform = component_as(document, density, type, gradient->parameter, error);
  return (gradient->uniform = uniform) != nullptr;
}

static const Component *find_parameter(const Morphology *morphology, const char *id,
                                       const Component **holder) {
  FOR_EACH (const Component, group, morphology->groups) {
    FOR_EACH (const ChildComponent, child, group->children) {
      if (type_is(child->component->type, "inhomogeneousParameter") &&
          g_strcmp0(child->component->id, id) == 0) {
        *holder = group;
        return child->component;
      }
    }
  }
  return nullptr;
}

static bool read_bound(const Document *document, const Component *details, const char *name,
                       double *value, GError **error) {
  const char *text = details ? node_require(details->node, name, error) : nullptr;
  return !details || (text && quantity_parse(document, text, MEASURE(DIMENSIONLESS), name,
                                             details->node->at, value, error));
}

/* <proximal> gives the variable's value where the group begins, and <distal> at its far end. */
static bool read_scale(const Document *document, const Sections *sections,
                       const Component *parameter, GHashTable *members, Gradient *gradient,
                       GError **error) {
  const Component *proximal = component_child(parameter, "proximal"),
                  *distal = component_child(parameter, "distal");
  double nearest = INFINITY, farthest = 0, start = 0, end = 0;
  for (const Piece *piece = sections->pieces; piece < sections->pieces + sections->count; piece++) {
    const double half = piece->section->length / piece->section->divisions / 2;
    if (g_hash_table_contains(members, piece->segment)) {
      nearest = MIN(nearest, piece->distance - half);
      farthest = MAX(farthest, piece->distance + half);
    }
  }
  if (!read_bound(document, proximal, "translationStart", &start, error) ||
      !read_bound(document, distal, "normalizationEnd", &end, error))
    return false;
  nearest = proximal ? nearest : 0;
  gradient->unit = distal ? (farthest - nearest) / (end - start) : micrometre;
  gradient->origin = nearest - start * gradient->unit;
  return true;
}

Gradient *gradient_read(Document *document, const Sections *sections, const Component *density,
                        GError **error) {
  const Component *variation = component_child(density, "variableParameter"), *group = nullptr;
  const Component *value = component_child(variation, "inhomogeneousValue");
  const Component *parameter =
      value ? find_parameter(sections->morphology, component_get(value, "inhomogeneousParameter"),
                             &group)
            : nullptr;
  if (!parameter) {
    error_set(error, ERROR_MODEL, variation->node->at,
              "<variableParameter> needs an <inhomogeneousValue> that names an "
              "<inhomogeneousParameter> of the cell");
    return nullptr;
  }
  const char *metric = component_get(parameter, "metric");
  if (g_strcmp0(metric, "Path Length from root") != 0) {
    error_set(error, ERROR_UNSUPPORTED, parameter->node->at,
              "the metric must be 'Path Length from root'");
    return nullptr;
  }
  Gradient *gradient = ARENA_NEW(document->arena, Gradient, 1);
  *gradient = (Gradient){.node = value->node,
                         formula_of(document, value->node, "value", false, error),
                         node_require(parameter->node, "variable", error)};
  GHashTable *members = morphology_group(sections->morphology, group->id, group->node->at, error);
  const bool ok = gradient->formula && gradient->variable && members &&
                  read_scale(document, sections, parameter, members, gradient, error) &&
                  make_uniform(document, density, gradient, error);
  return ok ? gradient : nullptr;
}

bool gradient_value(const Document *document, const Gradient *gradient, const Piece *piece,
                    double *value, GError **error) {
  const double place = (piece->distance - gradient->origin) / gradient->unit;
  return formula_at(document, gradient->formula, gradient->variable, place, gradient->node->at,
                    value, error) &&
         (isfinite(*value) ||
          FAIL_MODEL(error, gradient->node->at, "the value is infinite where %s is %g",
                     gradient->variable, place));
}
