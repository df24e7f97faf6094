#include "neuroml/probes.h"

#include <string.h>

enum { CELLS_TRACED_BY_DEFAULT = 5 };

static bool variable_is_recordable(const VariableSource *source) {
  return source->quantity && source->quantity->kind >= QUANTITY_STATE && !source->owner->is_outer;
}

static Recording *recording_of(const Probes *probes) {
  return &probes->document->graph->recording;
}

static uint32_t add_train_set(Probes *probes, TrainSet set) {
  Recording *recording = recording_of(probes);
  Arena *arena = probes->document->arena;
  set.first_train = recording->train_count;
  recording->train_count += set.count;
  list_add(arena, &recording->train_sets, arena_copy(arena, &set, sizeof set));
  return set.first_train;
}

Probes probes_new(Document *document, Instance *root) {
  Probes probes = {document, root, arena_map(document->arena)};
  FOR_EACH (const Population, population, document->populations) {
    const Instance *cell = population->prototype->root;
    const Group *group = population->group;
    const Node *port = type_port(cell->type, "spike", "out");
    if (port || (port = type_port(cell->type, NULL, "out")))
      add_train_set(&probes, (TrainSet){group->name, 0, group->count, group->ids, group, 0,
                                        prototype_port(cell, port)});
  }
  return probes;
}

static const Group *group_at(const Place *place) {
  return place->attached ? place->attached->group : place->population->group;
}

static uint32_t element_at(const Place *place) {
  return place->attached ? place->element : place->cell;
}

static uint32_t add_trace(Probes *probes, const Place *place, unsigned variable, const char *path) {
  Arena *arena = probes->document->arena;
  const Group *group = group_at(place);
  void *key =
      GSIZE_TO_POINTER((uint64_t)(group->first_element + element_at(place)) << 32 | variable);
  void *known = NULL;
  if (g_hash_table_lookup_extended(probes->traces, key, NULL, &known))
    return GPOINTER_TO_UINT(known);
  const char *label = group->labels[variable];
  const Trace trace = {arena_strdup(arena, path),
                       place->population->group->name,
                       place->attached ? arena_printf(arena, "%s/%s", group->name, label) : label,
                       mechanism_variable(group->mechanism, variable)->dimension,
                       group,
                       element_at(place),
                       variable};
  unsigned number =
      list_add(arena, &recording_of(probes)->traces, arena_copy(arena, &trace, sizeof trace));
  g_hash_table_insert(probes->traces, key, GUINT_TO_POINTER(number));
  return number;
}

bool probe_trace(Probes *probes, const char *path, Position at, uint32_t *trace, GError **error) {
  Place place = place_of(probes->root);
  unsigned variable = 0;
  if (!place_variable(probes->document, &place, path, at, &variable, error))
    return false;
  *trace = add_trace(probes, &place, variable, path);
  return true;
}

bool probe_train(Probes *probes, const char *path, const char *port, Position at, uint32_t *train,
                 GError **error) {
  Place place = place_of(probes->root);
  if (!place_follow(&place, path, at, error))
    return false;
  if (!place.population)
    return FAIL_MODEL(error, at, "'%s' is not a cell or a part of one", path);
  const Node *node = type_require_port(place.instance->type, port, "out", at, error);
  if (!node)
    return false;
  Arena *arena = probes->document->arena;
  const uint32_t element = element_at(&place), id = cell_id(place.population->group, place.cell);
  TrainSet single = {
      NULL, 0, 1, NULL, group_at(&place), element, prototype_port(place.instance, node)};
  FOR_EACH (const TrainSet, set, recording_of(probes)->train_sets) {
    if (set->group == single.group && set->port == single.port &&
        element - set->first_element < set->count) {
      *train = set->first_train + element - set->first_element;
      return true;
    }
  }
  single.population = arena_printf(arena, "%s/%s", path, node_get(node, "name"));
  single.ids = arena_copy(arena, &id, sizeof id);
  *train = add_train_set(probes, single);
  return true;
}

/* A pattern, cut into "population", "index" and "rest" as one population reads it. */
typedef struct {
  const char *index; /* "*", "3" or "3-7" */
  const char *rest;
  bool by_position; /* "pop[3]" counts cells, where "pop/3" names one by its id */
} Pattern;

static bool cell_matches(const Pattern *pattern, const Group *population, uint32_t cell) {
  const uint32_t index = pattern->by_position ? cell : cell_id(population, cell);
  char *end = NULL;
  const uint64_t first = g_ascii_strtoull(pattern->index, &end, 10);
  const uint64_t last = *end == '-' ? g_ascii_strtoull(end + 1, &end, 10) : first;
  return *pattern->index == '*' || (end != pattern->index && index >= first && index <= last);
}

static bool name_matches(const char *pattern, size_t length, const char *name) {
  g_autofree char *piece = g_strndup(pattern, length);
  return name && g_pattern_match_simple(piece, name);
}

/* Reads "pop[3]/v", "pop/3/cell/v" or, for all cells, "pop/v". */
static bool read_pattern(const char *text, const Population *population, Pattern *pattern) {
  *pattern = (Pattern){"*", text, true};
  const char *name = population->group->name, *end = text;
  if (!population->holder->parent && population->is_holder)
    return true;
  if (*text != '[' || population->holder->parent) {
    for (const char *slash = name; slash; slash = strchr(slash + 1, '/'))
      end += strcspn(end + (end != text), "[/") + (end != text);
    if (!*end || !name_matches(text, (size_t)(end - text), name))
      return false;
  }
  pattern->rest = end + 1;
  const char *after_index = strchr(end + 1, '/');
  const char *after_id = after_index ? strchr(after_index + 1, '/') : NULL;
  if (*end == '[' && after_index)
    *pattern = (Pattern){end + 1, after_index + 1, true};
  else if (after_id && name_matches(after_index + 1, (size_t)(after_id - after_index - 1),
                                    population->prototype->root->component->id))
    *pattern = (Pattern){end + 1, after_id + 1, false};
  return true;
}

static char *path_at(const Place *place, const char *rest) {
  const Population *population = place->population;
  const Group *group = population->group;
  if (population->is_holder)
    return population->holder->parent ? g_strdup_printf("%s/%s", group->name, rest)
                                      : g_strdup(rest);
  if (population->positions)
    return g_strdup_printf("%s/%u/%s/%s", group->name, cell_id(group, place->cell),
                           population->prototype->root->component->id, rest);
  return g_strdup_printf("%s[%u]/%s", population->holder->parent ? group->name : "", place->cell,
                         rest);
}

static void add_at(Probes *probes, const Place *place, unsigned variable, const char *rest) {
  g_autofree char *path = path_at(place, rest);
  add_trace(probes, place, variable, path);
}

static size_t match_cells(Probes *probes, Population *population, const Pattern *pattern) {
  const Group *group = population->group;
  size_t matches = 0;
  FOR_EACH (const VariableSource, source, population->prototype->sources) {
    const char *label = group->labels[source_index];
    if (!variable_is_recordable(source) || !g_pattern_match_simple(pattern->rest, label))
      continue;
    for (uint32_t cell = 0; cell < group->count; cell++) {
      const Place place = place_of_cell(population, cell);
      if (cell_matches(pattern, group, cell) && ++matches)
        add_at(probes, &place, source_index, label);
    }
  }
  return matches;
}

/* `counts` holds how many instances of each component every cell has had so far. */
static size_t match_attached(Probes *probes, Population *population, const Attached *attached,
                             const Pattern *pattern, GHashTable *counts) {
  const Group *group = attached->group;
  size_t matches = 0;
  for (uint32_t i = 0; i < group->count; i++) {
    const Place place = {attached->prototype->root, population, group->cells[i], attached, i};
    if (!cell_matches(pattern, population->group, place.cell))
      continue;
    char *key = g_strdup_printf("%u %s", place.cell, group->name);
    const unsigned ordinal = GPOINTER_TO_UINT(g_hash_table_lookup(counts, key));
    g_hash_table_insert(counts, key, GUINT_TO_POINTER(ordinal + 1));
    FOR_EACH (const VariableSource, source, attached->prototype->sources) {
      g_autofree char *rest = g_strdup_printf("%s:%s:%u/%s", attached->slot, group->name, ordinal,
                                              group->labels[source_index]);
      g_autofree char *brief = g_strdup_printf("%s/%s", group->name, group->labels[source_index]);
      if (variable_is_recordable(source) &&
          (g_pattern_match_simple(pattern->rest, rest) ||
           (ordinal == 0 && g_pattern_match_simple(pattern->rest, brief))) &&
          ++matches)
        add_at(probes, &place, source_index, rest);
    }
  }
  return matches;
}

static size_t match_population(Probes *probes, Population *population, const char *text) {
  Pattern pattern;
  if (!read_pattern(text, population, &pattern))
    return 0;
  g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  size_t matches = match_cells(probes, population, &pattern);
  if (strchr(pattern.rest, '/'))
    FOR_EACH (const Attached, attached, population->attached)
      matches += match_attached(probes, population, attached, &pattern, counts);
  return matches;
}

bool probe_matching(Probes *probes, const char *pattern, GError **error) {
  g_autoptr(GError) as_plain_path = NULL;
  uint32_t trace = 0;
  size_t matches = 0;
  if (probe_trace(probes, pattern, NOWHERE, &trace, &as_plain_path))
    return true;
  FOR_EACH (Population, population, probes->document->populations)
    matches += match_population(probes, population, pattern);
  if (matches == 0 && strpbrk(pattern, "*?"))
    return FAIL(error, ERROR_ARGUMENT, "nothing to record matches '%s'", pattern);
  return matches > 0 || FAIL(error, ERROR_ARGUMENT, "cannot record: %s", as_plain_path->message);
}

void probe_voltages(Probes *probes) {
  FOR_EACH (Population, population, probes->document->populations) {
    const Instance *cell = population->prototype->root;
    const Quantity *voltage = type_exposed(cell->type, "v");
    voltage = voltage ? voltage : type_exposed(cell->type, "V");
    if (!voltage || voltage->kind < QUANTITY_STATE)
      continue;
    const unsigned variable = cell->quantities[voltage->index]->index;
    for (uint32_t i = 0; i < MIN(population->group->count, CELLS_TRACED_BY_DEFAULT); i++) {
      const Place place = place_of_cell(population, i);
      add_at(probes, &place, variable, population->group->labels[variable]);
    }
  }
}

static void list_variables(const Population *population, const Prototype *prototype,
                           const char *prefix, GHashTable *seen, PathVisitor visit, void *user) {
  const char *name = population->holder->parent ? population->group->name : "";
  FOR_EACH (const VariableSource, source, prototype->sources) {
    if (!variable_is_recordable(source))
      continue;
    char *path = g_strconcat(name, population->is_holder ? "" : "[*]",
                             *name || !population->is_holder ? "/" : "", prefix,
                             prototype->labels[source_index], NULL);
    g_autofree char *unit = dimension_unit(source->quantity->measure.dimension);
    if (g_hash_table_add(seen, path))
      visit(path, unit, user);
  }
}

void probes_list(const Document *document, PathVisitor visit, void *user) {
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  FOR_EACH (const Population, population, document->populations) {
    list_variables(population, population->prototype, "", seen, visit, user);
    FOR_EACH (const Attached, attached, population->attached) {
      g_autofree char *prefix = g_strdup_printf("%s:%s:*/", attached->slot, attached->group->name);
      list_variables(population, attached->prototype, prefix, seen, visit, user);
    }
  }
}
