#include "neuroml/variation.h"

#include "lib/base/hdf5.h"

#include <math.h>

static bool read_value(const Document *document, const Component *component, const char *name,
                       bool is_needed, Measure measure, double *value, GError **error) {
  const char *text = component_get(component, name);
  if (!text)
    return !is_needed || node_require(component->node, name, error);
  return quantity_parse(document, text, measure, name, component->node->at, value, error);
}

bool distribution_read(const Document *document, const Component *component, Measure measure,
                       Distribution *d, GError **error) {
  static const char *const types[] = {[DISTRIBUTION_UNIFORM] = "uniform",
                                      [DISTRIBUTION_NORMAL] = "normal",
                                      [DISTRIBUTION_LOG_NORMAL] = "logNormal",
                                      [DISTRIBUTION_EXPONENTIAL] = "exponential"};
  const Position at = component->node->at;
  *d = (Distribution){DISTRIBUTION_UNIFORM, 1, 1, -INFINITY, INFINITY};
  while (!type_is(component->type, types[d->kind]))
    if (++d->kind == G_N_ELEMENTS(types))
      return FAIL_UNSUPPORTED(error, at, "'%s' is not a known distribution", component->type->name);
  const bool is_uniform = d->kind == DISTRIBUTION_UNIFORM;
  if (!read_value(document, component, "low", is_uniform, measure, &d->low, error) ||
      !read_value(document, component, "high", is_uniform, measure, &d->high, error) ||
      !read_value(document, component, "mean", !is_uniform, measure, &d->centre, error) ||
      !read_value(document, component, "sd", type_member(component->type, "Text", "sd") != NULL,
                  measure, &d->spread, error))
    return false;
  if (d->spread < 0 || d->low > d->high || (d->centre == 0 && d->kind > DISTRIBUTION_NORMAL))
    return FAIL_MODEL(error, at, "%s",
                      d->spread < 0      ? "sd is negative"
                      : d->low > d->high ? "low is above high"
                                         : "the mean of this distribution cannot be 0");
  if (d->spread == 0 && d->centre >= d->low && d->centre <= d->high)
    *d = distribution_fixed(d->centre);
  return distribution_coverage(d) > 1e-9 ||
         FAIL_MODEL(error, at, "next to none of this distribution lies between low and high");
}

static bool draw_values(Document *document, const Component *component, Measure measure,
                        double *values, uint32_t count, GError **error) {
  Distribution distribution;
  if (!distribution_read(document, component, measure, &distribution, error))
    return false;
  for (uint32_t i = 0; i < count; i++)
    values[i] =
        distribution_quantile(&distribution, (g_rand_int(document->random) + 0.5) * 0x1p-32);
  return true;
}

static bool read_dataset(const char *path, const char *name, double *values, uint32_t count,
                         Position at, GError **error) {
  HDF5_QUIET;
  SCOPED_HID file = H5Fopen(path, H5F_ACC_RDONLY, H5P_DEFAULT);
  SCOPED_HID dataset = H5Dopen2(file, name, H5P_DEFAULT);
  SCOPED_HID space = H5Dget_space(dataset);
  if (space < 0)
    return FAIL_AT(error, ERROR_FILE, at, "cannot open the dataset '%s' of '%s'", name, path);
  if (H5Sget_simple_extent_npoints(space) != count)
    return FAIL_MODEL(error, at, "the dataset '%s' has %lld values, for %u cells", name,
                      (long long)H5Sget_simple_extent_npoints(space), count);
  return H5Dread(dataset, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values) >= 0 ||
         FAIL_AT(error, ERROR_FILE, at, "the dataset '%s' cannot be read as numbers", name);
}

static bool read_array(Document *document, const Component *component, Measure measure,
                       double *values, uint32_t count, GError **error) {
  const Node *node = component->node;
  const char *file = node_require(node, "file", error),
             *name = node_require(node, "dataset", error);
  const char *unit = node_get(node, "unit");
  const char *path = file && name ? document_data_file(document, file, node->at, error) : NULL;
  double at[2] = {0}; /* what 0 and 1 stand for: a unit can have an offset */
  for (int i = 0; i < 2 && path; i++) {
    g_autofree char *text = g_strdup_printf("%d %s", i, unit ? unit : "");
    if (!quantity_parse(document, text, measure, "a value of the array", node->at, &at[i], error))
      return false;
  }
  if (!path || !read_dataset(path, name, values, count, node->at, error))
    return false;
  for (uint32_t i = 0; i < count; i++)
    if (!isfinite(values[i] = at[0] + values[i] * (at[1] - at[0])))
      return FAIL_MODEL(error, node->at, "value %u of the dataset '%s' is not finite", i, name);
  return true;
}

/* The parameter that holds the value: the variable itself, or the start value of a state. */
static bool find_parameter(Document *document, const Prototype *prototype, const Node *node,
                           unsigned *variable, GError **error) {
  const char *path = node_require(node, "variable", error);
  if (!path || !place_variable(document, &(Place){.instance = prototype->root}, path, node->at,
                               variable, error))
    return false;
  const VariableSource *source = prototype_source(prototype, *variable);
  if (source->start_value)
    *variable = source->start_value->index;
  else if (source->is_exponent ||
           mechanism_variable(prototype->mechanism, *variable)->role != ROLE_PARAMETER)
    return FAIL_UNSUPPORTED(error, node->at, "'%s' cannot vary: it is %s", path,
                            source->is_exponent ? "an exponent" : "neither a parameter nor state");
  return true;
}

bool variations_apply(Document *document, Population *population, GError **error) {
  Group *group = population->group;
  FOR_EACH (const ChildComponent, child, population->holder->component->children) {
    const Component *variation = child->component;
    unsigned variable = 0;
    if (!type_is(variation->type, "baseVariation"))
      continue;
    if (!find_parameter(document, population->prototype, variation->node, &variable, error))
      return false;
    if (group->arrays[variable])
      return FAIL_MODEL(error, variation->node->at, "this variable is varied twice");
    const Measure measure = MEASURE(mechanism_variable(group->mechanism, variable)->dimension);
    double *values = graph_array(document->graph, group->count, sizeof *values, "cells", error);
    if (!values || !(type_is(variation->type, "hdf5Array") ? read_array : draw_values)(
                       document, variation, measure, values, group->count, error))
      return false;
    group->arrays[variable] = values;
  }
  return true;
}
