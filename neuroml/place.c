#include "neuroml/place.h"

#include "lib/base/suggest.h"
#include "neuroml/biophysics.h"
#include "neuroml/cable/detailed.h"

#include <string.h>

static const char *path_of(Document *document, const Instance *holder) {
  const char *name = holder->parent          ? instance_name(document, holder)
                     : holder->component->id ? holder->component->id
                                             : holder->type->name;
  if (!holder->parent || !holder->parent->parent)
    return name;
  return arena_printf(document->arena, "%s/%s", path_of(document, holder->parent), name);
}

Population *population_new(Document *document, Instance *holder, const Prototype *prototype,
                           uint32_t count, GError **error) {
  const Group shape = {.name = path_of(document, holder),
                       .at = holder->component->node->at,
                       .mechanism = prototype->mechanism,
                       .count = count,
                       .labels = prototype->labels,
                       .values = prototype->values,
                       .cluster_size = count};
  Population *population = ARENA_NEW(document->arena, Population, 1);
  *population = (Population){graph_add_group(document->graph, shape, error), prototype, holder,
                             .is_holder = false};
  holder->population = population;
  list_add(document->arena, &document->populations, population);
  return population->group ? population : nullptr;
}

bool population_position(const Population *population, bool by_position, uint32_t *cell) {
  if (by_position || !population->positions)
    return *cell < population->group->count;
  void *position = nullptr;
  if (!g_hash_table_lookup_extended(population->positions, GUINT_TO_POINTER(*cell), nullptr,
                                    &position))
    return false;
  *cell = GPOINTER_TO_UINT(position);
  return true;
}

Place place_in_cell(Population *population, uint32_t cell) {
  const Detailed *detailed = population->detailed;
  return detailed ? detailed_place(detailed, cell, detailed->anatomy->soma)
                  : place_of_cell(population, cell);
}

Population *place_population(const Place *place) {
  Population *population = place->population ? place->population : place->instance->population;
  return population && population->detailed ? population->detailed->whole : population;
}

Place place_of(Instance *instance) {
  Population *population = instance->population;
  if (population && population->is_holder)
    return place_in_cell(population, 0);
  return (Place){.instance = instance};
}

static bool read_index(const char *text, size_t length, uint32_t *index) {
  g_autofree char *digits = g_strndup(text, length);
  return count_parse(digits, "", NOWHERE, index, nullptr);
}

static bool is_cell_root(const Place *place) {
  return place->population && place->instance == place->population->prototype->root;
}

static bool step_up(Place *place) {
  if (place->attached && place->instance == place->attached->prototype->root)
    *place = (Place){place->attached->prototype->site, place->population, .cell = place->cell};
  else if (is_cell_root(place)) {
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): is_cell_root has tested it
    Instance *holder = place->population->holder;
    *place = (Place){.instance = place_population(place)->is_holder ? holder->parent : holder};
  } else
    place->instance = place->instance->parent;
  return place->instance != nullptr;
}

static bool step_to_cell(Place *place, uint32_t cell, bool by_position) {
  Population *population = place->instance->population;
  if (!population || !population_position(population, by_position, &cell))
    return false;
  *place = place_in_cell(population, cell);
  return true;
}

static bool step_to_compartment(Place *place, uint32_t compartment, uint32_t segment) {
  const Detailed *detailed = is_cell_root(place) ? place->population->detailed : nullptr;
  if (!detailed || compartment >= detailed->cable->compartment_count)
    return false;
  *place = detailed_place(detailed, detailed_cell(place->population, place->cell), compartment);
  place->segment = segment;
  return true;
}

static bool step_to_segment(Place *place, uint32_t segment) {
  const Detailed *detailed = place->population->detailed;
  uint32_t compartment = 0;
  if (!detailed)
    return biophysics_has_segment(place->instance->component, segment);
  return detailed_locate(detailed, segment, 0.5, &compartment) &&
         step_to_compartment(place, compartment, segment);
}

static bool step_to_listed(Place *place, const char *slot, uint32_t index) {
  Instance *child = instance_listed(place->instance, slot, index);
  if (child)
    place->instance = child;
  return child != nullptr;
}

typedef struct {
  const char *slot, *id; /* any slot if nullptr */
  uint32_t skip;
} Wanted;

static bool is_wanted(const Attached *attached, const Wanted *wanted) {
  return g_strcmp0(attached->group->name, wanted->id) == 0 &&
         (!wanted->slot || g_str_equal(attached->slot, wanted->slot));
}

static Place place_of_element(Population *population, const Attached *attached, uint32_t element) {
  return (Place){attached->prototype->root,
                 population,
                 attached->group->cells[element],
                 attached,
                 element,
                 NO_NODE};
}

static bool find_on_element(Place *place, Wanted wanted) {
  FOR_EACH (const Attached, attached, place->population->attached) {
    if (attached->prototype->site != place->instance || !is_wanted(attached, &wanted))
      continue;
    for (uint32_t i = 0; i < attached->group->count; i++) {
      if (attached->group->cells[i] == place->cell && wanted.skip-- == 0) {
        *place = place_of_element(place->population, attached, i);
        return true;
      }
    }
  }
  return false;
}

static int compare_orders(const void *a, const void *b) {
  const Place *first = a, *second = b;
  return first->attached->origins[first->element].order <
                 second->attached->origins[second->element].order
             ? -1
             : 1;
}

/* What was listed on a segment may lie in any of the compartments that it runs through. */
static bool find_on_segment(Place *place, Wanted wanted) {
  g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Place));
  const uint32_t cell = detailed_cell(place->population, place->cell);
  FOR_EACH (Population, membrane, place->population->detailed->membranes) {
    FOR_EACH (const Attached, attached, membrane->attached) {
      for (uint32_t i = 0; attached->origins && i < attached->group->count; i++) {
        const Place each = place_of_element(membrane, attached, i);
        if (attached->origins[i].segment == place->segment &&
            detailed_cell(membrane, each.cell) == cell && is_wanted(attached, &wanted))
          g_array_append_val(found, each);
      }
    }
  }
  g_array_sort(found, compare_orders);
  if (wanted.skip < found->len)
    *place = g_array_index(found, Place, wanted.skip);
  return wanted.skip < found->len;
}

/* "id" is the first attached instance of a component, and "slot:id:n" the one after n others. */
static bool step_to_attached(Place *place, const char *step) {
  g_auto(GStrv) words = g_strsplit(step, ":", 3);
  const bool is_counted = g_strv_length(words) == 3;
  Wanted wanted = {is_counted ? words[0] : nullptr, is_counted ? words[1] : step, 0};
  if (!place->population || place->attached ||
      (is_counted && !read_index(words[2], strlen(words[2]), &wanted.skip)))
    return false;
  return (place->population->detailed && is_cell_root(place) && find_on_segment(place, wanted)) ||
         find_on_element(place, wanted);
}

/* Paths say "membraneProperties" also where a cell has a type that extends it. */
static bool step_to_type(Place *place, const char *name) {
  FOR_EACH (Instance, child, place->instance->children) {
    if (!child->is_outer && !child->in_list && type_is(child->type, name)) {
      place->instance = child;
      return true;
    }
  }
  return false;
}

static bool step_by_name(Place *place, const char *name) {
  Instance *child = instance_child(place->instance, name);
  uint32_t number = 0;
  if (!*name || g_str_equal(name, "."))
    return true;
  if (g_str_equal(name, ".."))
    return step_up(place);
  if (child) {
    if (child->is_outer)
      *place = place_of(child);
    else
      place->instance = child;
    return true;
  }
  const Component *component = place->instance->component;
  if (read_index(name, strlen(name), &number))
    return is_cell_root(place) ? step_to_segment(place, number)
                               : step_to_cell(place, number, false);
  /* The paths of listed cells repeat the component's id: pop/3/cell. */
  return step_to_attached(place, name) ||
         (is_cell_root(place) && !g_strcmp0(component->id, name)) || step_to_type(place, name);
}

static bool take_step(Place *place, const char *step) {
  const char *bracket = strchr(step, '[');
  uint32_t index = 0;
  if (!bracket)
    return step_by_name(place, step);
  g_autofree char *name = g_strndup(step, (size_t)(bracket - step));
  if (!g_str_has_suffix(step, "]") || !read_index(bracket + 1, strlen(bracket) - 2, &index))
    return false;
  return (g_str_equal(name, "compartments") && step_to_compartment(place, index, NO_NODE)) ||
         step_to_listed(place, name, index) ||
         (step_by_name(place, name) &&
          (step_to_cell(place, index, true) || step_to_listed(place, "", index)));
}

static bool fail_step(const Place *place, const char *step, const char *path, Position at,
                      GError **error) {
  g_autofree char *name = g_strndup(step, strcspn(step, "["));
  const Instance *child = instance_child(place->instance, name);
  const Population *population = child ? child->population : place->instance->population;
  if (population && !population->is_holder)
    return FAIL_MODEL(error, at, "in the path '%s', '%s' is not one of the %u cells of '%s'", path,
                      step, population->group->count, population->group->name);
  FOR_EACH (const Component, spike, place->instance->spike_times)
    if (g_strcmp0(spike->id, step) == 0)
      return FAIL_UNSUPPORTED(error, at,
                              "in the path '%s', the <spike> '%s' is only a time; use the <%s>",
                              path, step, place->instance->component->node->tag);
  Suggestion near = {.wanted = name};
  FOR_EACH (const Instance, part, place->instance->children)
    suggest(&near, part->component->id ? part->component->id : part->slot);
  if (place->population) {
    suggest(&near, place->instance->component->id);
    FOR_EACH (const Attached, attached, place->population->attached)
      suggest(&near, attached->group->name);
  }
  return FAIL_MODEL(error, at, "in the path '%s', <%s> has no part '%s'%s", path,
                    place->instance->component->node->tag, step, near.hint);
}

/* In pop/3/cell, exporters sometimes leave a name that the cell's component no longer has. */
static void note_stale_name(const Place *place, const char *name, Position at) {
  const Prototype *prototype = place->population->prototype;
  graph_notice(prototype->document->graph, at,
               "paths say '%s' for the cells of '%s', which are '%s'", name,
               place->population->group->name, prototype->root->component->id);
}

static bool follow(Place *place, const char *path, size_t length, Position at, GError **error) {
  g_autofree char *head = g_strndup(path, length);
  g_auto(GStrv) steps = g_strsplit(head, "/", -1);
  bool expects_name = false;
  for (char **step = steps; *step; step++) {
    Place next = *place;
    if (!take_step(&next, *step)) {
      if (!expects_name || !place->population || !g_ascii_isalpha(**step))
        return fail_step(place, *step, path, at, error);
      note_stale_name(place, *step, at);
      next = *place;
    }
    expects_name = !place->population && is_cell_root(&next) && next.instance->component->id &&
                   g_ascii_isdigit(**step);
    *place = next;
  }
  return true;
}

bool place_follow(Place *place, const char *path, Position at, GError **error) {
  return follow(place, path, strlen(path), at, error);
}

bool place_search(Instance *scope, const char *path, Position at, Place *place, GError **error) {
  g_autofree char *first = g_strndup(path, strcspn(path, "/["));
  Instance *start = scope;
  while (start->parent && !instance_child(start, first))
    start = start->parent;
  const bool is_found = instance_child(start, first) != nullptr;
  /* Errors are best told from the network, where the populations are. */
  while (!is_found && *first != '.' && scope->parent && !type_is(scope->type, "network"))
    scope = scope->parent;
  *place = (Place){.instance = is_found ? start : scope};
  return place_follow(place, path, at, error);
}

/* An instance above the cells is simulated on its own only if something is recorded from it. */
static bool enter_outer(Document *document, Place *place, GError **error) {
  Instance *outer = place->instance;
  Population *cells = outer->population;
  if (!outer->scenery) {
    const Prototype *prototype = prototype_of_outer(document, outer, error);
    if (!prototype || !(outer->scenery = population_new(document, outer, prototype, 1, error)))
      return false;
    outer->scenery->is_holder = outer->scenery->group->is_scenery = true;
    outer->population = cells;
  }
  *place = place_of_cell(outer->scenery, 0);
  return true;
}

bool place_variable(Document *document, Place *place, const char *path, Position at,
                    unsigned *variable, GError **error) {
  const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
  if (!follow(place, path, (size_t)(name - path), at, error))
    return false;
  const Type *type = place->instance->type;
  const Quantity *quantity = type_exposed(type, name);
  if (!quantity && is_cell_root(place) && place->population->detailed &&
      g_str_equal(name, membrane_current.name)) {
    *variable = place->population->prototype->current;
    return true;
  }
  if (quantity && !place->instance->quantities && !enter_outer(document, place, error))
    return false;
  const Expr *value = quantity ? place->instance->quantities[quantity->index] : nullptr;
  if (value && value->op == OP_VARIABLE) {
    *variable = value->index;
    return true;
  }
  Suggestion near = {.wanted = name};
  if (!quantity)
    suggest_keys(&near, type->quantities_by_name);
  return FAIL_MODEL(error, at, "in the path '%s', the type '%s' has no variable '%s'%s", path,
                    type->name, name, near.hint);
}

const char *attachments_named(const Instance *instance, const char *name, Position at,
                              GError **error) {
  const char *only = nullptr;
  unsigned count = 0;
  FOR_EACH (const Node, member, instance->type->members) {
    if (!node_is(member, "Attachments"))
      continue;
    only = node_get(member, "name");
    count++;
    if (g_strcmp0(only, name) == 0)
      return only;
  }
  if (count == 1 && !name)
    return only;
  if (count == 0)
    error_set(error, ERROR_MODEL, at, "the type '%s' takes no synapses or inputs",
              instance->type->name);
  else
    error_set(error, ERROR_MODEL, at,
              "'destination' must name Attachments of the type '%s', such as '%s'",
              instance->type->name, only);
  return nullptr;
}
