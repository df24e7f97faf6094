#include "neuroml/variation.h"

#include "neuroml/distance.h"

#include <math.h>

bool value_read(const Document *document, const Component *component, const char *name,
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
  if (!value_read(document, component, "low", is_uniform, measure, &d->low, error) ||
      !value_read(document, component, "high", is_uniform, measure, &d->high, error) ||
      !value_read(document, component, "mean", !is_uniform, measure, &d->centre, error) ||
      !value_read(document, component, "sd", type_member(component->type, "Text", "sd") != nullptr,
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

bool unit_read(const Document *document, const Node *node, Measure measure, double *offset,
               double *scale, GError **error) {
  const char *unit = node_get(node, "unit");
  double at[2] = {};
  for (int i = 0; i < 2; i++) {
    g_autofree char *text = g_strdup_printf("%d %s", i, unit ? unit : "");
    if (!quantity_parse(document, text, measure, "a value in this 'unit'", node->at, &at[i], error))
      return false;
  }
  *offset = at[0];
  *scale = at[1] - at[0];
  return true;
}

bool dataset_find(Document *document, const Node *node, const char **path, const char **name,
                  Hdf5Shape *shape, GError **error) {
  const char *file = node_require(node, "file", error);
  *name = node_require(node, "dataset", error);
  *path = file && *name ? document_data_file(document, file, node->at, error) : nullptr;
  return *path && hdf5_shape(*path, *name, node->at, shape, error);
}

typedef struct {
  double *values;
  Hdf5Shape shape;
} Dataset;

static bool read_array(Document *document, const Node *node, Measure measure, Dataset *read,
                       GError **error) {
  const char *path = nullptr, *name = nullptr;
  double offset = 0, scale = 1;
  if (!dataset_find(document, node, &path, &name, &read->shape, error) ||
      !unit_read(document, node, measure, &offset, &scale, error) ||
      !(read->values =
            graph_array(document->graph, read->shape.count, sizeof(double), name, error)) ||
      !hdf5_read_rows(path, name, node->at, (Hdf5Rows){0, read->shape.size[0], H5T_NATIVE_DOUBLE},
                      read->values, error))
    return false;
  for (size_t i = 0; i < read->shape.count; i++)
    if (!isfinite(read->values[i] = offset + read->values[i] * scale))
      return FAIL_MODEL(error, node->at, "value %zu of the dataset '%s' is not finite", i, name);
  return true;
}

bool rule_array_read(Document *document, const Component *component, Measure measure,
                     const Rule *rule, RuleArray *array, GError **error) {
  Dataset read = {};
  if (!read_array(document, component->node, measure, &read, error))
    return false;
  *array = (RuleArray){read.values, read.shape.count, read.shape.rank == 2};
  return read.shape.rank == 1 ||
         (read.shape.rank == 2 && read.shape.size[0] == rule->sources &&
          read.shape.size[1] == rule->targets) ||
         FAIL_MODEL(error, component->node->at,
                    "the dataset is neither a list nor a matrix of %u sources by %u targets",
                    rule->sources, rule->targets);
}

static const double *cell_values(Document *document, const Component *variation, Measure measure,
                                 Draw draw, GError **error) {
  Graph *graph = document->graph;
  const uint32_t count = draw.group->count;
  Dataset read = {};
  if (type_is(variation->type, "hdf5Array")) {
    const bool ok =
        read_array(document, variation->node, measure, &read, error) &&
        (read.shape.count == count ||
         FAIL_MODEL(error, variation->node->at, "the dataset '%s' has %zu values, for %u cells",
                    node_get(variation->node, "dataset"), read.shape.count, count));
    return ok ? read.values : nullptr;
  }
  if (!distribution_read(document, variation, measure, &draw.distribution, error))
    return nullptr;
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
