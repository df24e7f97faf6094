#include "neuroml/variation.h"

#include "lib/base/hdf5.h"
#include "neuroml/distance.h"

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

typedef struct {
  double *values;
  size_t count;
  int rank;
  hsize_t size[H5S_MAX_RANK];
} Dataset;

static bool read_dataset(Graph *graph, const char *path, const char *name, Position at,
                         Dataset *read, GError **error) {
  HDF5_QUIET;
  SCOPED_HID file = H5Fopen(path, H5F_ACC_RDONLY, H5P_DEFAULT);
  SCOPED_HID dataset = H5Dopen2(file, name, H5P_DEFAULT);
  SCOPED_HID space = H5Dget_space(dataset);
  if (space < 0)
    return FAIL_AT(error, ERROR_FILE, at, "cannot open the dataset '%s' of '%s'", name, path);
  read->rank = H5Sget_simple_extent_dims(space, read->size, NULL);
  read->count = (size_t)H5Sget_simple_extent_npoints(space);
  if (!(read->values = graph_array(graph, read->count, sizeof(double), name, error)))
    return false;
  return H5Dread(dataset, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, read->values) >= 0 ||
         FAIL_AT(error, ERROR_FILE, at, "the dataset '%s' cannot be read as numbers", name);
}

static bool read_array(Document *document, const Node *node, Measure measure, Dataset *read,
                       GError **error) {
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
  if (!path || !read_dataset(document->graph, path, name, node->at, read, error))
    return false;
  for (size_t i = 0; i < read->count; i++)
    if (!isfinite(read->values[i] = at[0] + read->values[i] * (at[1] - at[0])))
      return FAIL_MODEL(error, node->at, "value %zu of the dataset '%s' is not finite", i, name);
  return true;
}

bool rule_array_read(Document *document, const Component *component, Measure measure,
                     const Rule *rule, RuleArray *array, GError **error) {
  Dataset read = {0};
  if (!read_array(document, component->node, measure, &read, error))
    return false;
  *array = (RuleArray){read.values, read.count, read.rank == 2};
  return read.rank == 1 ||
         (read.rank == 2 && read.size[0] == rule->sources && read.size[1] == rule->targets) ||
         FAIL_MODEL(error, component->node->at,
                    "the dataset is neither a list nor a matrix of %u sources by %u targets",
                    rule->sources, rule->targets);
}

static const double *cell_values(Document *document, const Component *variation, Measure measure,
                                 Draw draw, GError **error) {
  Graph *graph = document->graph;
  const uint32_t count = draw.group->count;
  Dataset read = {0};
  if (type_is(variation->type, "hdf5Array")) {
    const bool ok =
        read_array(document, variation->node, measure, &read, error) &&
        (read.count == count ||
         FAIL_MODEL(error, variation->node->at, "the dataset '%s' has %zu values, for %u cells",
                    node_get(variation->node, "dataset"), read.count, count));
    return ok ? read.values : NULL;
  }
  if (!distribution_read(document, variation, measure, &draw.distribution, error))
    return NULL;
  list_add(graph->arena, &graph->draws, arena_copy(graph->arena, &draw, sizeof draw));
  graph->has_other_draws |= draw.variable == NO_VARIABLE;
  return graph_draw(graph, document->random, &draw.distribution, count, error);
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
    unsigned variable = NO_VARIABLE;
    if (!type_is(variation->type, "baseVariation"))
      continue;
    const int axis = axis_named(component_get(variation, "variable"));
    if (axis < 0 && population->detailed)
      return FAIL_UNSUPPORTED(error, variation->node->at,
                              "only the location of a cell of several compartments can vary");
    if (axis < 0 &&
        !find_parameter(document, population->prototype, variation->node, &variable, error))
      return false;
    const double **values = axis < 0 ? &group->arrays[variable] : &population->coordinates[axis];
    if (*values)
      return FAIL_MODEL(error, variation->node->at, "this variable is varied twice");
    const Dimension dimension =
        axis < 0 ? mechanism_variable(group->mechanism, variable)->dimension : DIMENSION_LENGTH;
    if (!(*values = cell_values(document, variation, MEASURE(dimension),
                                (Draw){.group = group, variable}, error)))
      return false;
  }
  return true;
}
