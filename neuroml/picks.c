#include "neuroml/picks.h"

#include "neuroml/biophysics.h"
#include "neuroml/cable/detailed.h"
#include "neuroml/draft.h"
#include "neuroml/match.h"
#include "neuroml/rules.h"

#include <string.h>

typedef struct {
  Arena *arena;
  List *picks;
} Finder;

static bool is_within(const Instance *part, const char *type) {
  return part && (type_is(part->type, type) || is_within(part->parent, type));
}

/* Shapes, thresholds of compartments and exponents are used up in loading. */
static bool is_settable(const Prototype *prototype, unsigned variable) {
  const VariableSource *source = prototype_source(prototype, variable);
  const Role role = mechanism_variable(prototype->mechanism, variable)->role;
  return source->quantity && (role_is_parameter(role) || role == ROLE_STATE) &&
         source->quantity->kind != QUANTITY_REQUIREMENT && !source->is_exponent &&
         !(biophysics_applies(prototype, source->owner) &&
           is_within(source->owner, "morphology")) &&
         !(prototype->is_compartment && type_is(source->owner->type, "spikeThresh"));
}

/* The weights of a rule belong to its projection. */
static Pick *add_pick(Finder *finder, Group *group, unsigned variable) {
  if (group->is_pooled && variable == mechanism_weight(group->mechanism))
    return nullptr;
  Pick *pick = arena_copy(finder->arena, &(Pick){group, variable, nullptr}, sizeof *pick);
  list_add(finder->arena, finder->picks, pick);
  return pick;
}

static void add_match(const Match *match, void *user) {
  Finder *finder = user;
  Group *group = place_group(&match->place);
  const uint32_t element = place_element(&match->place);
  Pick *pick = finder->picks->count ? finder->picks->items[finder->picks->count - 1] : nullptr;
  if (!pick || pick->group != group || pick->variable != match->variable) {
    if (!(pick = add_pick(finder, group, match->variable)))
      return;
    pick->elements = arena_own(finder->arena, g_array_new(FALSE, FALSE, sizeof element),
                               (GDestroyNotify)g_array_unref);
  }
  g_array_append_val(pick->elements, element);
}

/* Whether `path` leads to the variable from any of the components that it lies in. */
static bool is_named_by(Document *document, const VariableSource *source, const char *path) {
  const Quantity *quantity = source->quantity;
  g_autoptr(GString) own = g_string_new(quantity->exposure ? quantity->exposure : quantity->name);
  for (const Instance *part = source->owner; part; part = part->is_outer ? nullptr : part->parent) {
    g_autofree char *from_here = g_strconcat(part->component->id, "/", own->str, nullptr);
    if (from_here && g_str_equal(path, from_here))
      return true;
    g_string_prepend(g_string_prepend_c(own, '/'), instance_name(document, part));
  }
  return false;
}

static void find_in(Finder *finder, const Prototype *prototype, Group *group, const char *path) {
  FOR_EACH (const VariableSource, source, prototype->sources)
    if (is_settable(prototype, source_index) && is_named_by(prototype->document, source, path))
      add_pick(finder, group, source_index);
}

static void find_by_component(Finder *finder, const Population *population, const char *path) {
  if (population->detailed && population == population->detailed->whole) {
    FOR_EACH (const Population, membrane, population->detailed->membranes)
      find_by_component(finder, membrane, path);
    return;
  }
  find_in(finder, population->prototype, population->group, path);
  FOR_EACH (const Attached, attached, population->attached)
    find_in(finder, attached->prototype, attached->group, path);
}

static bool find_plain(Finder *finder, Document *document, const char *path, GError **error) {
  g_autoptr(GError) failure = nullptr;
  Match match = {place_of(document->root), 0, nullptr, false};
  const char *last = strrchr(path, '/');
  g_autofree char *head = g_strndup(path, last ? (size_t)(last - path) : 0);
  g_autofree char *first = g_strndup(path, strcspn(path, "/"));
  if (strpbrk(path, "*?") || (g_hash_table_contains(document->component_nodes, first) &&
                              !population_find(document, first, nullptr)))
    return FAIL(error, ERROR_ARGUMENT, "no parameter or state matches '%s'", path);
  if (place_follow(&match.place, head, NOWHERE, &failure) && !match.place.population)
    return FAIL(error, ERROR_ARGUMENT, "'%s' does not lead into a cell or a component", path);
  match.place = place_of(document->root);
  if (failure || !place_variable(document, &match.place, path, NOWHERE, &match.variable, &failure))
    return FAIL(error, ERROR_ARGUMENT, "%s", failure->message);
  const Place *place = &match.place;
  if (is_settable(place->attached ? place->attached->prototype : place->population->prototype,
                  match.variable))
    add_match(&match, finder);
  return finder->picks->count > 0 ||
         FAIL(error, ERROR_ARGUMENT,
              "'%s' is derived or fixed in loading, and is no parameter or state to get or set",
              path);
}

bool picks_find(Document *document, const char *path, List *picks, GError **error) {
  Finder finder = {document->arena, picks};
  paths_match(document, path, &(Matcher){is_settable, add_match, &finder, true});
  if (picks->count == 0)
    FOR_EACH (const Population, population, document->populations)
      find_by_component(&finder, population, path);
  return picks->count > 0 || find_plain(&finder, document, path, error);
}

Population *population_find(Document *document, const char *path, GError **error) {
  Suggestion near = {.wanted = path};
  FOR_EACH (Population, population, document->populations) {
    if (g_str_equal(population->group->name, path))
      return population;
    suggest(&near, population->group->name);
  }
  error_set(error, ERROR_ARGUMENT, NOWHERE, "there is no population '%s'%s", path, near.hint);
  return nullptr;
}

bool picks_of_timetable(Document *document, const char *population, Pick picks[TIMETABLE_VARIABLES],
                        GError **error) {
  const Population *found = population_find(document, population, error);
  if (found && !found->prototype->timetable)
    return FAIL(error, ERROR_ARGUMENT, "the cells of '%s' are not spikeArrays", population);
  for (unsigned i = 0; found && i < TIMETABLE_VARIABLES; i++)
    picks[i] = (Pick){found->group, found->prototype->timetable->index + i, nullptr};
  return found != nullptr;
}

bool picks_add_current(Document *document, const char *population, Pick *amplitudes,
                       GError **error) {
  Population *found = population_find(document, population, error);
  if (!found || !document_add_library(document, error))
    return false;
  const Node *node = draft_node(document, nullptr, "steadyCurrent",
                                ATTRIBUTES("id", "injected", "amplitude", "0"));
  const Component *input = component_of(document, node, error);
  g_autoptr(GHashTable) prototypes =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  const Attached *attached = input
                                 ? rules_drive(&(Attacher){document, prototypes},
                                               &(Instance){.component = input}, found, input, error)
                                 : nullptr;
  if (!attached)
    return false;
  const unsigned amplitude = type_quantity(input->type, "amplitude")->index;
  *amplitudes =
      (Pick){attached->group, attached->prototype->root->quantities[amplitude]->index, nullptr};
  return attached->group->contributions.count > 0 ||
         FAIL(error, ERROR_UNSUPPORTED, "the cells of '%s' take no currents", population);
}
