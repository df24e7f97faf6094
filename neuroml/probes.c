#include "neuroml/probes.h"

#include "neuroml/cable/detailed.h"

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
  List *shapes = &recording_of(probes)->shapes;
  if (place->population->detailed && list_find(shapes, place->population->detailed->cable) < 0)
    list_add(arena, shapes, place->population->detailed->cable);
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
  Detailed *detailed = place.population->detailed;
  if (detailed && place.instance == place.population->prototype->root &&
      node == type_port(place.instance->type, "spike", "out")) {
    Population *detector = detailed_detector(
        probes->document, detailed, detailed_compartment(place.population, place.cell), error);
    if (!detector)
      return false;
    place = place_of_cell(detector, detailed_cell(place.population, place.cell));
  }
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
  bool by_position;   /* "pop[3]" counts cells, where "pop/3" names one by its id */
  const bool *chosen; /* by compartment, in a cell that has many */
  bool is_whole_cell; /* it names no compartment, and means the soma */
} Pattern;

static bool index_matches(const char *range, uint32_t index) {
  char *end = NULL;
  const uint64_t first = g_ascii_strtoull(range, &end, 10);
  const uint64_t last = *end == '-' ? g_ascii_strtoull(end + 1, &end, 10) : first;
  return *range == '*' || (end != range && index >= first && index <= last);
}

static bool cell_matches(const Pattern *pattern, const Population *population, uint32_t element) {
  const uint32_t cell = population->detailed ? detailed_cell(population, element) : element;
  return (!population->detailed || pattern->chosen[detailed_compartment(population, element)]) &&
         index_matches(pattern->index,
                       pattern->by_position ? cell : cell_id(population->group, element));
}

/* Takes "compartments[3-7]/", a segment's id or a segment group from the front of the rest. */
static void read_compartments(Pattern *pattern, const Detailed *detailed, bool *chosen) {
  static const char prefix[] = "compartments[";
  const char *slash = strchr(pattern->rest, '/');
  g_autofree char *step = g_strndup(pattern->rest, slash ? (size_t)(slash - pattern->rest) : 0);
  uint32_t segment = 0, compartment = detailed->anatomy->soma;
  pattern->chosen = chosen;
  if (g_str_has_prefix(step, prefix))
    for (uint32_t i = 0; i < detailed->cable->compartment_count; i++)
      chosen[i] = index_matches(step + strlen(prefix), i);
  else if (!anatomy_choose(detailed->anatomy, step, NOWHERE, chosen, NULL)) {
    pattern->is_whole_cell = !count_parse(step, "", NOWHERE, &segment, NULL) ||
                             !detailed_locate(detailed, segment, 0.5, &compartment);
    chosen[compartment] = true;
  }
  pattern->rest = pattern->is_whole_cell ? pattern->rest : slash + 1;
}

static bool name_matches(const char *pattern, size_t length, const char *name) {
  g_autofree char *piece = g_strndup(pattern, length);
  return name && g_pattern_match_simple(piece, name);
}

/* Reads "pop[3]/v", "pop/3/cell/v" or, for all cells, "pop/v". */
static bool read_pattern(const char *text, const Population *population, Pattern *pattern) {
  *pattern = (Pattern){"*", text, .by_position = true};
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
    *pattern = (Pattern){end + 1, after_index + 1, .by_position = true};
  else if (after_id && name_matches(after_index + 1, (size_t)(after_id - after_index - 1),
                                    population->prototype->root->component->id))
    *pattern = (Pattern){end + 1, after_id + 1, .by_position = false};
  return true;
}

static char *path_at(const Place *place, const char *rest) {
  const Population *population = place_population(place);
  const Group *group = population->group;
  const uint32_t cell =
      population->detailed ? detailed_cell(place->population, place->cell) : place->cell;
  if (population->is_holder)
    return population->holder->parent ? g_strdup_printf("%s/%s", group->name, rest)
                                      : g_strdup(rest);
  if (population->positions)
    return g_strdup_printf("%s/%u/%s/%s", group->name, cell_id(group, cell),
                           population->prototype->root->component->id, rest);
  return g_strdup_printf("%s[%u]/%s", population->holder->parent ? group->name : "", cell, rest);
}

static void add_at(Probes *probes, const Place *place, unsigned variable, const char *rest,
                   bool is_whole_cell) {
  g_autofree char *within =
      is_whole_cell || !place->population->detailed
          ? g_strdup(rest)
          : g_strdup_printf("compartments[%u]/%s",
                            detailed_compartment(place->population, place->cell), rest);
  g_autofree char *path = path_at(place, within);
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
      if (cell_matches(pattern, population, cell) && ++matches)
        add_at(probes, &place, source_index, label, pattern->is_whole_cell);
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
    const Place place = {
        attached->prototype->root, population, group->cells[i], attached, i, NO_NODE};
    if (!cell_matches(pattern, population, place.cell))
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
        add_at(probes, &place, source_index, rest, pattern->is_whole_cell);
    }
  }
  return matches;
}

static size_t match_within(Probes *probes, Population *population, const Pattern *pattern) {
  g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  size_t matches = match_cells(probes, population, pattern);
  if (strchr(pattern->rest, '/'))
    FOR_EACH (const Attached, attached, population->attached)
      matches += match_attached(probes, population, attached, pattern, counts);
  return matches;
}

static size_t match_population(Probes *probes, Population *population, const char *text) {
  const Detailed *detailed = population->detailed;
  Pattern pattern;
  if (!read_pattern(text, population, &pattern))
    return 0;
  if (!detailed)
    return match_within(probes, population, &pattern);
  g_autofree bool *chosen = g_new0(bool, detailed->cable->compartment_count);
  size_t matches = 0;
  read_compartments(&pattern, detailed, chosen);
  FOR_EACH (Population, membrane, detailed->membranes)
    matches += match_within(probes, membrane, &pattern);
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
      const Place place = place_in_cell(population, i);
      add_at(probes, &place, variable, population->prototype->labels[variable], true);
    }
  }
}

static char *listed_path(const Population *population, const char *prefix, const char *rest) {
  const char *name = population->holder->parent ? population->group->name : "";
  return g_strconcat(name, population->is_holder ? "" : "[*]",
                     *name || !population->is_holder ? "/" : "", prefix, rest, NULL);
}

static void list_variables(const Population *population, const Prototype *prototype,
                           const char *prefix, GHashTable *seen, PathVisitor visit, void *user) {
  FOR_EACH (const VariableSource, source, prototype->sources) {
    if (!variable_is_recordable(source))
      continue;
    char *path = listed_path(population, prefix, prototype->labels[source_index]);
    g_autofree char *unit = dimension_unit(source->quantity->measure.dimension);
    if (g_hash_table_add(seen, path))
      visit(path, unit, user);
  }
}

static void list_within(const Population *whole, const Population *part, const char *prefix,
                        GHashTable *seen, PathVisitor visit, void *user) {
  list_variables(whole, part->prototype, prefix, seen, visit, user);
  FOR_EACH (const Attached, attached, part->attached) {
    g_autofree char *longer =
        g_strdup_printf("%s%s:%s:*/", prefix, attached->slot, attached->group->name);
    list_variables(whole, attached->prototype, longer, seen, visit, user);
  }
}

/* Of each segment group, only the voltage is listed. */
static void list_compartments(Population *population, GHashTable *seen, PathVisitor visit,
                              void *user) {
  const Detailed *detailed = population->detailed;
  g_autofree char *prefix =
      g_strdup_printf("compartments[0-%u]/", detailed->cable->compartment_count - 1);
  g_autofree char *unit = dimension_unit(DIMENSION_VOLTAGE);
  FOR_EACH (const Population, membrane, detailed->membranes)
    list_within(population, membrane, prefix, seen, visit, user);
  FOR_EACH (const Component, group, detailed->anatomy->sections.morphology->groups) {
    g_autofree char *path = listed_path(population, group->id, "/v");
    visit(path, unit, user);
  }
}

void probes_list(const Document *document, PathVisitor visit, void *user) {
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  FOR_EACH (Population, population, document->populations) {
    list_within(population, place_in_cell(population, 0).population, "", seen, visit, user);
    if (population->detailed)
      list_compartments(population, seen, visit, user);
  }
}
