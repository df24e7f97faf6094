/* Reads and writes the arrays of a GeNN model, in the heap or where cells mirror them. */
#include "bindings/c/genn/genn.h"

#include <math.h>
#include <string.h>

static size_t count_of(const Region *region) {
  return (size_t)region_count(region);
}

static bool has_floats(const clsnn_genn *genn, const Region *region) {
  return region->type != C_REAL || genn->heap.target.single_precision;
}

static size_t value_size(const clsnn_genn *genn, const Region *region) {
  if (region->is_sum)
    return sizeof(int64_t) * SUM_PLANES * sum_copies(&genn->heap.target);
  return has_floats(genn, region) ? sizeof(float) : sizeof(double);
}

static double as_stored(const Region *region, double value) {
  return region->type == C_REAL   ? value
         : region->type == C_BOOL ? value != 0
                                  : (uint32_t)(int64_t)fmin(fmax(value, INT32_MIN), UINT32_MAX);
}

static bool reserve(clsnn_genn *genn, Region *region, GError **error) {
  if (region_count(region) > UINT32_MAX)
    return FAIL(error, ERROR_UNSUPPORTED, "%s would have over %u values", region->name, UINT32_MAX);
  heap_reserve(&genn->heap, region->id, (uint32_t)count_of(region), value_size(genn, region));
  return region->is_allocated = true;
}

bool regions_allocate(clsnn_genn *genn, GError **error) {
  g_autoptr(GPtrArray) fresh = g_ptr_array_new();
  FOR_EACH (Region, region, genn->model->regions.all) {
    const bool is_unsized =
        (region->stride && region->stride->fill == 0) ||
        (region->synapses && region->synapses->is_deferred && !region->synapses->is_listed);
    if (!region->is_used || region->is_allocated || is_unsized)
      continue;
    if (!reserve(genn, region, error))
      return false;
    g_ptr_array_add(fresh, region);
  }
  bool ok = heap_settle(&genn->heap, error);
  for (unsigned i = 0; ok && i < fresh->len; i++) {
    const Region *region = fresh->pdata[i];
    ok = region->fill == 0 || region_fill(genn, region, as_stored(region, region->fill), error);
  }
  return ok;
}

static Contents raw_for(const clsnn_genn *genn, const Region *region, GError **error) {
  return (Contents){try_alloc(count_of(region), value_size(genn, region), region->name, error),
                    count_of(region) * value_size(genn, region)};
}

double *region_read(clsnn_genn *genn, const Region *region, GError **error) {
  const Contents raw = raw_for(genn, region, error);
  const size_t count = count_of(region);
  double *values = raw.data && heap_move(&genn->heap, region->id, raw, false, error)
                       ? try_alloc(count, sizeof *values, region->name, error)
                       : nullptr;
  for (size_t i = 0; values && i < count; i++)
    values[i] = number_at(raw.data, i, has_floats(genn, region), region->type != C_REAL);
  g_free(raw.data);
  return values;
}

static bool write_strided(clsnn_genn *genn, const Region *region, Values values, GError **error) {
  const Contents raw = raw_for(genn, region, error);
  for (size_t i = 0, count = raw.data ? count_of(region) : 0; i < count; i++)
    number_put(raw.data, i, has_floats(genn, region), region->type != C_REAL,
               values.items[i * values.stride]);
  const bool ok = raw.data && heap_move(&genn->heap, region->id, raw, true, error);
  g_free(raw.data);
  return ok;
}

bool region_write(clsnn_genn *genn, const Region *region, const double *values, GError **error) {
  return write_strided(genn, region, (Values){values, 1}, error);
}

bool region_fill(clsnn_genn *genn, const Region *region, double value, GError **error) {
  return write_strided(genn, region, (Values){&value, 0}, error);
}

bool region_add(clsnn_genn *genn, const Region *region, const double *amounts, GError **error) {
  const Contents raw = raw_for(genn, region, error);
  const size_t count = count_of(region);
  const bool is_single = has_floats(genn, region);
  bool ok = raw.data && heap_move(&genn->heap, region->id, raw, false, error);
  for (size_t i = 0; ok && i < count; i++) {
    int64_t *total = (int64_t *)raw.data + PLANE_HUGE * count + i;
    number_put(total, 0, is_single, false, number_at(total, 0, is_single, false) + amounts[i]);
  }
  ok = ok && heap_move(&genn->heap, region->id, raw, true, error);
  g_free(raw.data);
  return ok;
}

static bool move_mirror(clsnn_genn *genn, const Mirror *mirror, double *values, bool to_cells,
                        GError **error) {
  Build *build = &genn->session.build;
  size_t first = 0, end = 0;
  live_mirror_span(build->plan, mirror, &first, &end);
  if (!engine_move_reals(&build->engine, first, end, false, error))
    return false;
  live_mirror(build->plan, mirror, values,
              (uint32_t)count_of(genn->model->regions.all.items[mirror->region]), to_cells);
  return !to_cells || engine_move_reals(&build->engine, first, end, true, error);
}

bool mirrors_move(clsnn_genn *genn, bool to_cells, GError **error) {
  FOR_EACH (const Mirror, mirror, genn->session.graph->mirrors) {
    const Region *region = genn->model->regions.all.items[mirror->region];
    g_autofree double *values = region_read(genn, region, error);
    if (!values || !move_mirror(genn, mirror, values, to_cells, error) ||
        (!to_cells && !region_write(genn, region, values, error)))
      return false;
  }
  return true;
}

static Region *find(clsnn_genn *genn, const char *name, GError **error) {
  Region *region = g_hash_table_lookup(genn->model->regions.by_name, name);
  if (!region || region->is_sum || region->is_complaint)
    error_set(error, ERROR_ARGUMENT, NOWHERE, "there is no array '%s'", name);
  else if (region->is_free
               ? genn_open(genn, error)
               : genn_check(genn, error) &&
                     (!region->synapses || wiring_undefer(genn, region->synapses, error)))
    return region;
  return nullptr;
}

static bool check_count(const Region *region, size_t count, GError **error) {
  if (!region->is_allocated)
    return FAIL(error, ERROR_ARGUMENT, "%s has no values: it is unused, or fused with another",
                region->name);
  return count == count_of(region) || FAIL(error, ERROR_ARGUMENT, "%s has %zu values, not %zu",
                                           region->name, count_of(region), count);
}

clsnn_status clsnn_genn_shape(clsnn_genn *genn, const char *array, size_t shape[3],
                              clsnn_error **error) {
  GError *failure = nullptr;
  const Region *region = find(genn, array, &failure);
  memset(shape, 0, 3 * sizeof *shape);
  if (region && region->is_allocated)
    memcpy(shape, (size_t[]){region->batches, region->slots, region_elements(region)},
           3 * sizeof *shape);
  return report(failure, error);
}

static bool read_array(clsnn_genn *genn, const Region *region, double *values, GError **error) {
  FOR_EACH (const Mirror, mirror, genn->session.graph->mirrors)
    if (mirror->region == region->id && mirror->is_written && genn_is_built(genn))
      return move_mirror(genn, mirror, values, false, error);
  g_autofree double *stored = region_read(genn, region, error);
  if (stored)
    memcpy(values, stored, count_of(region) * sizeof *values);
  return stored != nullptr;
}

clsnn_status clsnn_genn_read(clsnn_genn *genn, const char *array, double *values, size_t count,
                             clsnn_error **error) {
  GError *failure = nullptr;
  const Region *region = find(genn, array, &failure);
  if (region && check_count(region, count, &failure) && read_array(genn, region, values, &failure))
    for (size_t i = 0; i < count && ctype_is_signed(region->type); i++)
      values[i] = (int32_t)(uint32_t)values[i];
  return report(failure, error);
}

static bool write_array(clsnn_genn *genn, const Region *region, const double *given,
                        GError **error) {
  g_autofree double *values = try_alloc(count_of(region), sizeof *values, region->name, error);
  for (size_t i = 0, count = values ? count_of(region) : 0; i < count; i++)
    values[i] = as_stored(region, given[i]);
  if (!values || (region->synapses && !genn_edit(genn, region->synapses, error)) ||
      !region_write(genn, region, values, error))
    return false;
  FOR_EACH (const Mirror, mirror, genn->session.graph->mirrors)
    if (mirror->region == region->id && genn_is_built(genn) &&
        !move_mirror(genn, mirror, values, true, error))
      return false;
  return true;
}

static bool fit(clsnn_genn *genn, Region *region, size_t count, GError **error) {
  if (region->is_wiring)
    return FAIL(error, ERROR_ARGUMENT, "%s changes only with the connections", region->name);
  if (!region->is_free || count > UINT32_MAX || (region->is_allocated && count == region->size))
    return check_count(region, count, error);
  region->size = (uint32_t)count;
  return reserve(genn, region, error) && heap_settle(&genn->heap, error);
}

clsnn_status clsnn_genn_write(clsnn_genn *genn, const char *array, const double *values,
                              size_t count, clsnn_error **error) {
  GError *failure = nullptr;
  Region *region = find(genn, array, &failure);
  if (region && fit(genn, region, count, &failure))
    write_array(genn, region, values, &failure);
  return report(failure, error);
}
