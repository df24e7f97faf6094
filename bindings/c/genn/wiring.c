/* Moves the connections of a GeNN model between lists and its arrays of rows. */
#include "bindings/c/genn/genn.h"

#include <math.h>

/* Rows that can grow get the room that the model asks for, or else some to spare. */
static bool set_stride(clsnn_genn *genn, Synapses *synapses, const double *lengths,
                       GError **error) {
  double longest = 1;
  for (uint32_t i = 0; i < synapses->ends[PRE]->size; i++)
    longest = MAX(longest, lengths[i]);
  if (synapses->stride->fill > 0)
    return longest <= synapses->stride->fill ||
           FAIL(error, ERROR_ARGUMENT, "a row of %s has room for %.0f synapses", synapses->name,
                synapses->stride->fill);
  const double wanted = MIN(number_in(synapses->json, "max_connections"), INT32_MAX);
  synapses->stride->fill = !synapses->is_rewired ? longest
                           : wanted > 0          ? MAX(floor(wanted), longest)
                                                 : longest + ceil(2 * sqrt(longest));
  synapses->is_listed = true;
  return regions_allocate(genn, error) &&
         region_fill(genn, synapses->stride, synapses->stride->fill, error);
}

/* `values`, which go by connection, or with nullptr for those the targets. */
static bool write_rows(clsnn_genn *genn, const Region *region, const Projection *listed,
                       const double *values, GError **error) {
  g_autofree double *rows = try_alloc(region_elements(region), sizeof *rows, "synapses", error);
  for (size_t i = 0, at = 0; rows && i < listed->count; i++, at++) {
    if (i == 0 || listed->sources[i] != listed->sources[i - 1])
      at = listed->sources[i] * (size_t)region->stride->fill;
    rows[at] = values ? values[i] : listed->targets[i];
  }
  return rows && region_write(genn, region, rows, error);
}

static bool store(clsnn_genn *genn, Synapses *synapses, const Projection *listed, GError **error) {
  g_autofree double *lengths =
      try_alloc(synapses->ends[PRE]->size, sizeof *lengths, "synapses", error);
  for (uint32_t i = 0; lengths && i < listed->count; i++)
    lengths[listed->sources[i]]++;
  return lengths && set_stride(genn, synapses, lengths, error) &&
         region_write(genn, synapses->lengths, lengths, error) &&
         write_rows(genn, synapses->targets, listed, nullptr, error) &&
         wiring_index_columns(genn, synapses, error);
}

/* They are the connections, weights and delays that the device draws for the same rule. */
static bool store_rule(clsnn_genn *genn, Synapses *synapses, GError **error) {
  g_autoptr(Graph) scratch = graph_new();
  const Group target = {.mechanism = &(Mechanism){}};
  Projection listed = {{synapses->name, 0}, .target = &target, .rule = synapses->rule};
  scratch->seed = genn->session.graph->seed;
  scratch->recording.dt = genn->session.graph->recording.dt;
  list_add(scratch->arena, &scratch->projections, &listed);
  if ((synapses->rule->count.most > 0 && !live_list(scratch, 0, error)) ||
      !store(genn, synapses, &listed, error))
    return false;
  double *delays = (double *)listed.delays;
  for (uint32_t i = 0; i < listed.count; i++)
    delays[i] = MAX(rint(delays[i] / scratch->recording.dt) - synapses->delays[PRE], 0);
  return !synapses->is_deferred ||
         ((!synapses->weight.region ||
           write_rows(genn, synapses->weight.region, &listed, listed.weights, error)) &&
          (!synapses->delay.region ||
           write_rows(genn, synapses->delay.region, &listed, delays, error)));
}

bool wiring_undefer(clsnn_genn *genn, Synapses *synapses, GError **error) {
  return !synapses->is_deferred || synapses->is_listed || store_rule(genn, synapses, error);
}

/* After the connectors have counted. */
static bool make_room(clsnn_genn *genn, Synapses *synapses, GError **error) {
  if (synapses->is_dense || synapses->is_deferred || synapses->is_listed)
    return true;
  if (synapses->rule)
    return store_rule(genn, synapses, error);
  if (!synapses->connector)
    return FAIL(error, ERROR_MODEL, "%s has no connectivity", synapses->name);
  g_autofree double *lengths = region_read(genn, synapses->lengths, error);
  return lengths && set_stride(genn, synapses, lengths, error) &&
         region_fill(genn, synapses->lengths, 0, error);
}

bool wiring_start(clsnn_genn *genn, GError **error) {
  bool ok = genn_launch(genn, STAGE_WIRING, 0, error) && genn_wait(genn, error);
  FOR_EACH (Synapses, synapses, genn->model->synapses)
    ok = ok && make_room(genn, synapses, error);
  ok = ok && genn_launch(genn, STAGE_WIRING, 0, error);
  FOR_EACH (const Synapses, synapses, genn->model->synapses)
    ok = ok &&
         (synapses->rule || !synapses->connector || wiring_index_columns(genn, synapses, error));
  return ok;
}

/* Lists the sources and targets in memory of `graph`, and gives each one's place in the rows. */
static uint32_t *list_ends(clsnn_genn *genn, const Synapses *synapses, Graph *graph,
                           Projection *listed, GError **error) {
  const uint32_t rows = synapses->ends[PRE]->size, stride = (uint32_t)synapses->stride->fill;
  g_autofree double *lengths =
      synapses->is_dense ? nullptr : region_read(genn, synapses->lengths, error);
  g_autofree double *stored = lengths ? region_read(genn, synapses->targets, error) : nullptr;
  double count = 0;
  for (uint32_t i = 0; i < rows; i++)
    count += lengths ? lengths[i] : stride;
  if (count > INT32_MAX)
    error_set(error, ERROR_UNSUPPORTED, NOWHERE, "%s has over %d synapses in arrays",
              synapses->name, INT32_MAX);
  uint32_t *places =
      *error ? nullptr : graph_array(graph, 3 * (size_t)count, sizeof *places, "synapses", error);
  if (!places)
    return nullptr;
  uint32_t *sources = places + (size_t)count, *targets = sources + (size_t)count;
  *listed = (Projection){.sources = sources, targets};
  for (uint32_t i = 0; i < rows; i++) {
    for (uint32_t j = 0; j < (lengths ? lengths[i] : stride); j++, listed->count++) {
      places[listed->count] = i * stride + j;
      sources[listed->count] = i;
      targets[listed->count] = stored ? (uint32_t)stored[i * stride + j] : j;
    }
  }
  return places;
}

bool wiring_index_columns(clsnn_genn *genn, const Synapses *synapses, GError **error) {
  if (!synapses->column_starts->is_used)
    return true;
  g_autoptr(Graph) scratch = graph_new();
  const uint32_t columns = synapses->ends[POST]->size;
  Projection listed;
  const uint32_t *places = list_ends(genn, synapses, scratch, &listed, error);
  double *starts = graph_array(scratch, (size_t)columns + 2, sizeof *starts, "synapses", error);
  double *sorted = graph_array(scratch, region_elements(synapses->column_synapses), sizeof *sorted,
                               "synapses", error);
  if (!places || !starts || !sorted)
    return false;
  for (uint32_t i = 0; i < listed.count; i++)
    starts[listed.targets[i] + 2]++;
  for (uint32_t i = 2; i <= columns; i++)
    starts[i] += starts[i - 1];
  for (uint32_t i = 0; i < listed.count; i++)
    sorted[(size_t)starts[listed.targets[i] + 1]++] = places[i];
  return region_write(genn, synapses->column_starts, starts, error) &&
         region_write(genn, synapses->column_synapses, sorted, error);
}

static double *list_field(clsnn_genn *genn, const Field *field, const uint32_t *places,
                          uint32_t count, Graph *graph, GError **error) {
  g_autofree double *stored = field->region ? region_read(genn, field->region, error) : nullptr;
  double *values = *error ? nullptr : graph_array(graph, count, sizeof *values, "synapses", error);
  for (uint32_t i = 0; values && i < count; i++)
    values[i] = stored ? stored[places[i]] : field->value;
  return values;
}

bool wiring_list(clsnn_genn *genn, const Synapses *synapses, Graph *graph, Projection *listed,
                 GError **error) {
  uint32_t *places = list_ends(genn, synapses, graph, listed, error);
  g_autofree double *in_kernel = places && synapses->shares_kernel
                                     ? region_read(genn, synapses->kernel_places, error)
                                     : nullptr;
  if (!places || *error)
    return false;
  for (uint32_t i = 0; in_kernel && i < listed->count; i++)
    places[i] = (uint32_t)in_kernel[places[i]];
  double *delays = list_field(genn, &synapses->delay, places, listed->count, graph, error);
  for (uint32_t i = 0; delays && i < listed->count; i++)
    delays[i] = ((uint32_t)(int64_t)delays[i] % synapses->dendritic_slots + synapses->delays[PRE]) *
                genn->session.graph->recording.dt;
  listed->delays = delays;
  listed->weights = list_field(genn, &synapses->weight, places, listed->count, graph, error);
  return listed->delays && listed->weights;
}

static bool connect_by_list(clsnn_genn *genn, Synapses *synapses, const Projection *listed,
                            GError **error) {
  if (synapses->is_dense || synapses->kernel_size > 0 || (synapses->connector && !genn->is_started))
    return FAIL(error, ERROR_ARGUMENT, "%s takes no list of connections", synapses->name);
  for (uint32_t i = 0; i < listed->count; i++)
    if (listed->sources[i] >= synapses->ends[PRE]->size ||
        listed->targets[i] >= synapses->ends[POST]->size ||
        (i > 0 && listed->sources[i] < listed->sources[i - 1]))
      return FAIL(error, ERROR_ARGUMENT,
                  "the connection from %u to %u of %s is out of range or out of order",
                  listed->sources[i], listed->targets[i], synapses->name);
  return genn_open(genn, error) && wiring_undefer(genn, synapses, error) &&
         genn_edit(genn, synapses, error) && store(genn, synapses, listed, error);
}

clsnn_status clsnn_genn_connect(clsnn_genn *genn, const char *name, const uint32_t *sources,
                                const uint32_t *targets, size_t count, clsnn_error **error) {
  GError *failure = nullptr;
  Synapses *found = nullptr;
  FOR_EACH (Synapses, synapses, genn->model->synapses)
    found = g_str_equal(synapses->name, name) ? synapses : found;
  if (!found || count > INT32_MAX)
    error_set(&failure, ERROR_ARGUMENT, NOWHERE, "there is no %s that can have %zu connections",
              name, count);
  else
    connect_by_list(genn, found, &(Projection){.count = (uint32_t)count, sources, targets},
                    &failure);
  return report(failure, error);
}
