/* The options "set", "sweep" and "variants". */
#include "bindings/c/internal.h"
#include "io/csv/csv.h"
#include "lib/graph/variants.h"
#include "neuroml/units.h"

#include <math.h>
#include <string.h>

enum { MOST_VARIANTS = 1 << 20 };

/* Values of one path. The columns of a table step together, and all else is crossed. */
typedef struct {
  const char *path;
  Dimension dimension;
  double *values;
  size_t count;
  bool joins_previous;
} Axis;

typedef struct {
  clsnn_simulation *simulation;
  Arena *arena;
  List axes;
} Sweep;

static bool is_seed(const char *path) {
  return g_str_equal(path, "seed");
}

static bool find_dimension(clsnn_simulation *simulation, const char *path, Dimension *dimension,
                           GError **error) {
  *dimension = DIMENSIONLESS;
  if (is_seed(path) || connections_has(simulation, path))
    return true;
  const List *picks = values_find(simulation, path, error);
  for (unsigned i = 0; picks && i < picks->count; i++) {
    const Dimension own = pick_variable(picks->items[i])->dimension;
    if (i > 0 && !dimension_equal(own, *dimension))
      return FAIL(error, ERROR_ARGUMENT, "'%s' matches values of several dimensions", path);
    *dimension = own;
  }
  return picks != nullptr;
}

static Axis *add_axis(Sweep *sweep, const char *path, size_t count, GError **error) {
  Axis axis = {arena_strdup(sweep->arena, path), .count = count};
  FOR_EACH (const Axis, other, sweep->axes)
    if (g_str_equal(other->path, path))
      error_set(error, ERROR_ARGUMENT, NOWHERE, "'%s' is swept twice", path);
  if (count < 1 || count > MOST_VARIANTS)
    error_set(error, ERROR_ARGUMENT, NOWHERE, "a sweep needs from 1 to %d values", MOST_VARIANTS);
  if (*error || !find_dimension(sweep->simulation, path, &axis.dimension, error))
    return nullptr;
  axis.values = ARENA_NEW(sweep->arena, double, count);
  Axis *added = arena_copy(sweep->arena, &axis, sizeof axis);
  list_add(sweep->arena, &sweep->axes, added);
  return added;
}

static bool read_value(const Sweep *sweep, const Axis *axis, char *text, Position at, double *value,
                       GError **error) {
  return quantity_parse(sweep->simulation->document, g_strstrip(text), MEASURE(axis->dimension),
                        axis->path, at, value, error);
}

/* PATH=FROM:TO:N */
static bool read_range(Sweep *sweep, const char *path, const char *range, GError **error) {
  g_auto(GStrv) words = g_strsplit(range, ":", -1);
  uint32_t count = 0;
  double from = 0, to = 0;
  if (g_strv_length(words) != 3)
    return FAIL(error, ERROR_ARGUMENT, "the sweep of '%s' is '%s', not FROM:TO:N", path, range);
  Axis *axis = count_parse(words[2], "the number of values", NOWHERE, &count, error)
                   ? add_axis(sweep, path, count, error)
                   : nullptr;
  if (!axis || !read_value(sweep, axis, words[0], NOWHERE, &from, error) ||
      !read_value(sweep, axis, words[1], NOWHERE, &to, error))
    return false;
  for (uint32_t i = 0; i < count; i++)
    axis->values[i] = i > 0 && i == count - 1 ? to : from + (to - from) * i / MAX(count - 1, 1);
  return true;
}

/* A heading may end in the unit of its column, as in "cell/C (pF)". */
static bool read_column(Sweep *sweep, const Csv *table, unsigned column, GError **error) {
  g_autofree char *path = g_strdup(csv_heading(table, column));
  char *unit = g_str_has_suffix(path, ")") ? strrchr(path, '(') : nullptr;
  if (unit) {
    *unit++ = '\0';
    unit[strlen(unit) - 1] = '\0';
  }
  Axis *axis = add_axis(sweep, g_strstrip(path), table->rows.count, error);
  if (!axis)
    return false;
  axis->joins_previous = column > 0;
  FOR_EACH (const CsvRow, row, table->rows) {
    g_autofree char *text = g_strconcat(row->cells.items[column], " ", unit, nullptr);
    if (table->separator != ',')
      g_strdelimit(text, ",", '.');
    if (!read_value(sweep, axis, text, row->at, &axis->values[row_index], error))
      return false;
  }
  return true;
}

static bool read_sweep(Sweep *sweep, const char *text, GError **error) {
  const char *equals = strchr(text, '=');
  if (equals && !g_str_has_suffix(text, ".csv")) {
    g_autofree char *path = g_strndup(text, (size_t)(equals - text));
    return read_range(sweep, path, equals + 1, error);
  }
  const Csv *table = csv_read(sweep->arena, text, ",;\t", error);
  for (unsigned i = 0; table && i < table->headings.count; i++)
    if (!read_column(sweep, table, i, error))
      return false;
  return table != nullptr;
}

static bool apply_set(Sweep *sweep, const char *text, GError **error) {
  g_auto(GStrv) words = g_strsplit(text, "=", 2);
  if (g_strv_length(words) != 2 || is_seed(words[0]))
    return FAIL(error, ERROR_ARGUMENT, "'%s' is not PATH=VALUE", text);
  Axis axis = {.path = g_strstrip(words[0])};
  double value = 0;
  bool ok = find_dimension(sweep->simulation, axis.path, &axis.dimension, error) &&
            read_value(sweep, &axis, words[1], NOWHERE, &value, error);
  for (uint32_t i = 0; ok && i < sweep->simulation->graph->recording.variants; i++)
    ok = values_set_variant(sweep->simulation, axis.path, i, &(Values){&value, 0}, error);
  return ok;
}

/* The last axis varies fastest. */
static void cross_axes(const Sweep *sweep, uint32_t variants) {
  size_t period = variants;
  FOR_EACH (Axis, axis, sweep->axes) {
    double *values = ARENA_NEW(sweep->arena, double, variants);
    period /= axis->joins_previous ? 1 : axis->count;
    for (uint32_t i = 0; i < variants; i++)
      values[i] = axis->values[i / period % axis->count];
    axis->values = values;
  }
}

static bool replicate(const Sweep *sweep, uint32_t variants, GError **error) {
  Graph *graph = sweep->simulation->graph;
  Recording *recording = &graph->recording;
  if (graph->has_heap)
    return FAIL(error, ERROR_UNSUPPORTED,
                "a model with stencils, matrices, streamed inputs or groups cannot be swept");
  uint64_t *seeds = ARENA_NEW(sweep->arena, uint64_t, variants);
  for (uint32_t i = 0; i < variants; i++)
    seeds[i] = graph->seed;
  FOR_EACH (const Axis, axis, sweep->axes) {
    const Swept swept = {axis->path, axis->dimension, axis->values};
    if (!is_seed(axis->path))
      list_add(sweep->arena, &recording->swept, arena_copy(sweep->arena, &swept, sizeof swept));
    for (uint32_t i = 0; is_seed(axis->path) && i < variants; i++) {
      const double seed = axis->values[i];
      if (!(seed >= 0 && seed < 0x1p53) || fabs(seed - rint(seed)) > 1e-6)
        return FAIL(error, ERROR_ARGUMENT, "the seed %g is not a whole number", seed);
      seeds[i] = (uint64_t)rint(seed);
    }
  }
  if (recording->text_files.count + recording->reports.count > 0)
    graph_notice(graph, NOWHERE, "the variants go to the NWB file alone, not to the model's own");
  recording->text_files.count = recording->reports.count = 0;
  return graph_replicate(graph, variants, seeds, error);
}

static bool make_variants(Sweep *sweep, GError **error) {
  const clsnn_options *options = &sweep->simulation->options;
  double variants = MAX(options->variants, 1);
  FOR_EACH (const char, text, options->sweeps)
    if (!read_sweep(sweep, text, error))
      return false;
  FOR_EACH (const Axis, axis, sweep->axes)
    variants *= axis->joins_previous ? 1 : (double)axis->count;
  if (variants > MOST_VARIANTS)
    return FAIL(error, ERROR_ARGUMENT, "the sweeps make %.0f variants, over %d", variants,
                MOST_VARIANTS);
  cross_axes(sweep, (uint32_t)variants);
  return replicate(sweep, (uint32_t)variants, error);
}

bool simulation_vary(clsnn_simulation *simulation, GError **error) {
  const clsnn_options *options = &simulation->options;
  const Recording *recording = &simulation->graph->recording;
  Sweep sweep = {simulation, simulation->graph->arena, {}};
  if ((options->sweeps.count > 0 || options->variants > 0) && !make_variants(&sweep, error))
    return false;
  FOR_EACH (const char, text, options->sets)
    if (!apply_set(&sweep, text, error))
      return false;
  FOR_EACH (const Swept, swept, recording->swept)
    for (uint32_t i = 0; i < recording->variants; i++)
      if (!values_set_variant(simulation, swept->path, i, &(Values){&swept->values[i], 0}, error))
        return false;
  return true;
}
