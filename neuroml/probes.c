#include "neuroml/probes.h"

#include "neuroml/cable/detailed.h"
#include "neuroml/match.h"

#include <string.h>

enum { CELLS_TRACED_BY_DEFAULT = 5 };

static bool is_recordable(const Prototype *prototype, unsigned variable) {
  const VariableSource *source = prototype_source(prototype, variable);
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
    if (port || (port = type_port(cell->type, nullptr, "out")))
      add_train_set(&probes, (TrainSet){group->name, 0, group->count, group->ids, group, 0,
                                        .port = prototype_port(cell, port)});
  }
  return probes;
}

static uint32_t add_trace(Probes *probes, const Place *place, unsigned variable, const char *path) {
  Arena *arena = probes->document->arena;
  const Group *group = place_group(place);
  void *key =
      GSIZE_TO_POINTER((uint64_t)(group->first_element + place_element(place)) << 32 | variable);
  void *known = nullptr;
  if (g_hash_table_lookup_extended(probes->traces, key, nullptr, &known))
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
                       place_element(place),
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
  const uint32_t element = place_element(&place), id = cell_id(place.population->group, place.cell);
  TrainSet single = {nullptr,
                     0,
                     1,
                     nullptr,
                     place_group(&place),
                     element,
                     .port = prototype_port(place.instance, node)};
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

static void add_match(const Match *match, void *probes) {
  const Place *place = &match->place;
  g_autofree char *within =
      match->is_whole_cell || !place->population->detailed
          ? g_strdup(match->rest)
          : g_strdup_printf("compartments[%u]/%s",
                            detailed_compartment(place->population, place->cell), match->rest);
  g_autofree char *path = path_at(place, within);
  add_trace(probes, place, match->variable, path);
}

bool probe_matching(Probes *probes, const char *pattern, GError **error) {
  g_autoptr(GError) as_plain_path = nullptr;
  uint32_t trace = 0;
  if (probe_trace(probes, pattern, NOWHERE, &trace, &as_plain_path))
    return true;
  const size_t matches =
      paths_match(probes->document, pattern, &(Matcher){is_recordable, add_match, probes, false});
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
      add_match(&(Match){place_in_cell(population, i), variable,
                         population->prototype->labels[variable], true},
                probes);
    }
  }
}

static char *listed_path(const Population *population, const char *prefix, const char *rest) {
  const char *name = population->holder->parent ? population->group->name : "";
  return g_strconcat(name, population->is_holder ? "" : "[*]",
                     *name || !population->is_holder ? "/" : "", prefix, rest, nullptr);
}

static void list_variables(const Population *population, const Prototype *prototype,
                           const char *prefix, GHashTable *seen, PathVisitor visit, void *user) {
  FOR_EACH (const VariableSource, source, prototype->sources) {
    if (!is_recordable(prototype, source_index))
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
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  FOR_EACH (Population, population, document->populations) {
    list_within(population, place_in_cell(population, 0).population, "", seen, visit, user);
    if (population->detailed)
      list_compartments(population, seen, visit, user);
  }
}
