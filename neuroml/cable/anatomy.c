#include "neuroml/cable/anatomy.h"

#include "neuroml/biophysics.h"
#include "neuroml/cable/gradient.h"

static const double default_resistivity = 0.354; /* NEURON's, in ohm metres */

/* A channel density, species or other property, and where it is. */
typedef struct {
  const Component *component;
  const Component *uniform; /* what stands for it in one compartment */
  bool *covers;             /* by compartment */
  Gradient *gradient;
} Placement;

typedef struct {
  Document *document;
  Anatomy *anatomy;
  const Component *cell;
  const Instance *outer;
  List placements; /* Placement */
  GHashTable *by_component;
} Builder;

static bool has_gradient(const Component *component) {
  bool has = component_child(component, "variableParameter") != nullptr;
  FOR_EACH (const ChildComponent, child, component->children)
    has = has || has_gradient(child->component);
  return has;
}

/* jLEMS, which `euler` follows, does not divide a lone segment. */
bool anatomy_is_needed(const Document *document, const Component *component) {
  const Component *morphology = biophysics_morphology(component);
  unsigned segments = 0;
  if (!morphology)
    return false;
  FOR_EACH (const ChildComponent, child, morphology->children) {
    uint32_t divisions = 0;
    segments += type_is(child->component->type, "segment");
    if (document->method != METHOD_EULER &&
        (!group_divisions(child->component, &divisions, nullptr) || divisions > 1))
      return true;
  }
  return segments != 1 || has_gradient(component);
}

bool anatomy_choose(const Anatomy *anatomy, const char *group, Position at, bool *chosen,
                    GError **error) {
  GHashTable *members = morphology_group(anatomy->sections.morphology, group, at, error);
  for (uint32_t i = 0; members && i < anatomy->sections.count; i++)
    chosen[i] = g_hash_table_contains(members, anatomy->sections.pieces[i].segment);
  return members != nullptr;
}

static bool cover_segment(const Sections *sections, const Component *component, bool *covers,
                          GError **error) {
  const Segment *segment = morphology_segment_of(sections->morphology, component, error);
  if (!segment)
    return false;
  /* A population is a number of channels, which can be in one compartment only. */
  for (uint32_t i = 0; i < sections->count && !type_is(component->type, "baseChannelPopulation");
       i++)
    covers[i] = sections->pieces[i].segment == segment;
  return covers[sections_locate(sections, segment, 0.5)] = true;
}

static bool add_placement(Builder *builder, const Component *component, GError **error) {
  Arena *arena = builder->document->arena;
  const Sections *sections = &builder->anatomy->sections;
  const Component *variation = component_child(component, "variableParameter");
  const char *group = component_get(variation ? variation : component, "segmentGroup");
  Placement *placement = ARENA_NEW(arena, Placement, 1);
  *placement = (Placement){component, component, ARENA_NEW(arena, bool, sections->count), nullptr};
  list_add(arena, &builder->placements, placement);
  g_hash_table_insert(builder->by_component, (void *)component, placement);
  if (type_is(component->type, "species"))
    list_add(arena, &builder->anatomy->species, component);
  if (variation &&
      (!(placement->gradient = gradient_read(builder->document, sections, component, error)) ||
       !(placement->uniform = placement->gradient->uniform)))
    return false;
  if (component_get(component, "segment"))
    return cover_segment(sections, component, placement->covers, error);
  if (type_is(component->type, "baseChannelPopulation"))
    return FAIL_UNSUPPORTED(error, component->node->at,
                            "in a cell of several compartments, <%s> needs a 'segment'",
                            component->node->tag);
  return anatomy_choose(builder->anatomy, group ? group : "all", component->node->at,
                        placement->covers, error);
}

/* They are what is listed within the biophysical properties. */
static bool find_placements(Builder *builder, const Component *holder, GError **error) {
  FOR_EACH (const ChildComponent, child, holder->children) {
    if (child->component != builder->anatomy->sections.morphology->component &&
        !(node_is(child->slot, "Children") ? add_placement
                                           : find_placements)(builder, child->component, error))
      return false;
  }
  return true;
}

static bool is_same_channel(const Component *a, const Component *b) {
  return type_is(a->type, "baseChannelDensity") && type_is(b->type, "baseChannelDensity") &&
         g_strcmp0(component_get(a, "ionChannel"), component_get(b, "ionChannel")) == 0 &&
         g_strcmp0(component_get(a, "ion"), component_get(b, "ion")) == 0;
}

/* In NEURON a compartment has one density of each channel. */
static void replace_repeated_channels(const Builder *builder) {
  FOR_EACH (const Placement, later, builder->placements) {
    for (unsigned i = 0; i < later_index; i++) {
      const Placement *earlier = builder->placements.items[i];
      bool overlaps = false;
      if (!is_same_channel(earlier->component, later->component))
        continue;
      for (uint32_t k = 0; k < builder->anatomy->sections.count; k++) {
        overlaps |= earlier->covers[k] && later->covers[k];
        earlier->covers[k] &= !later->covers[k];
      }
      if (overlaps)
        graph_notice(builder->document->graph, later->component->node->at,
                     "where densities of the channel '%s' overlap, the last one holds",
                     component_get(later->component, "ionChannel"));
    }
  }
}

/* Where several of a type cover a compartment, the last holds. */
static const Placement *last_of(const Builder *builder, const char *type, uint32_t compartment) {
  for (unsigned i = builder->placements.count; i-- > 0;) {
    const Placement *placement = builder->placements.items[i];
    if (placement->covers[compartment] && type_is(placement->component->type, type))
      return placement;
  }
  return nullptr;
}

static bool join_compartments(const Builder *builder, GError **error) {
  Anatomy *anatomy = builder->anatomy;
  g_autofree double *resistivities = g_new(double, anatomy->sections.count);
  for (uint32_t i = 0; i < anatomy->sections.count; i++) {
    const Placement *given = last_of(builder, "resistivity", i);
    resistivities[i] = given ? component_value(given->component, "value") : default_resistivity;
    if (!given && anatomy->sections.count > 1)
      graph_notice(builder->document->graph, builder->cell->node->at,
                   "some of the cell '%s' has no resistivity, so it is 35.4 ohm_cm",
                   builder->cell->id);
    if (given && !(resistivities[i] > 0))
      return FAIL_MODEL(error, given->component->node->at, "the resistivity must be positive");
  }
  sections_join(&anatomy->sections, resistivities, &anatomy->tree);
  return true;
}

static bool is_in_membrane(const Placement *placement, uint32_t compartment,
                           const Placement *capacitance) {
  const Type *type = placement->component->type;
  return placement->covers[compartment] && !type_is(type, "resistivity") &&
         (placement == capacitance || !type_is(type, "specificCapacitance"));
}

/* A copy of `whole` with only what the compartment has, and no segments. */
static const Component *restricted(const Builder *builder, const Component *whole,
                                   uint32_t compartment, const Placement *capacitance) {
  Arena *arena = builder->document->arena;
  Component *copy = arena_copy(arena, whole, sizeof *whole);
  copy->children = (List){};
  if (whole == builder->anatomy->sections.morphology->component)
    return copy;
  FOR_EACH (const ChildComponent, child, whole->children) {
    const Placement *placement = g_hash_table_lookup(builder->by_component, child->component);
    if (placement && !is_in_membrane(placement, compartment, capacitance))
      continue;
    const ChildComponent kept = {
        placement ? placement->uniform
                  : restricted(builder, child->component, compartment, capacitance),
        child->slot};
    list_add(arena, &copy->children, arena_copy(arena, &kept, sizeof kept));
  }
  return copy;
}

static Membrane *membrane_new(const Builder *builder, uint32_t compartment,
                              const Placement *capacitance, GError **error) {
  Document *document = builder->document;
  const Prototype *prototype =
      prototype_new(document, restricted(builder, builder->cell, compartment, capacitance),
                    (Setting){builder->outer, .cell_species = &builder->anatomy->species}, error);
  if (!prototype)
    return nullptr;
  const Membrane membrane = {prototype,
                             arena_own(document->arena, g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                                       (GDestroyNotify)g_array_unref),
                             ARENA_NEW(document->arena, double *, prototype->sources.count)};
  return arena_copy(document->arena, &membrane, sizeof membrane);
}

static bool sort_compartment(const Builder *builder, GHashTable *numbers, uint32_t compartment,
                             GError **error) {
  Anatomy *anatomy = builder->anatomy;
  const Placement *capacitance = last_of(builder, "specificCapacitance", compartment);
  if (!capacitance)
    return FAIL_MODEL(error, builder->cell->node->at,
                      "segment %u of the cell has no <specificCapacitance>",
                      anatomy->sections.compartments[compartment].segment);
  g_autoptr(GString) key = g_string_new(nullptr);
  FOR_EACH (const Placement, placement, builder->placements)
    if (is_in_membrane(placement, compartment, capacitance))
      g_string_append_printf(key, "%u ", placement_index);
  void *number = nullptr;
  if (!g_hash_table_lookup_extended(numbers, key->str, nullptr, &number)) {
    const Membrane *membrane = membrane_new(builder, compartment, capacitance, error);
    if (!membrane)
      return false;
    number = GUINT_TO_POINTER(list_add(builder->document->arena, &anatomy->membranes, membrane));
    g_hash_table_insert(numbers, g_strdup(key->str), number);
  }
  GArray *compartments =
      ((Membrane *)anatomy->membranes.items[GPOINTER_TO_UINT(number)])->compartments;
  anatomy->places[compartment].membrane = GPOINTER_TO_UINT(number);
  anatomy->places[compartment].index = compartments->len;
  g_array_append_val(compartments, compartment);
  return true;
}

/* The gradient that gives a variable its values, or nullptr. */
static const Gradient *gradient_for(const Builder *builder, const VariableSource *source) {
  FOR_EACH (const Placement, placement, builder->placements)
    if (placement->gradient && source->owner->component == placement->uniform &&
        source->quantity == placement->gradient->parameter)
      return placement->gradient;
  return nullptr;
}

static bool fill_values(const Builder *builder, Membrane *membrane, GError **error) {
  const Sections *sections = &builder->anatomy->sections;
  const uint32_t count = membrane->compartments->len,
                 *compartments = (const uint32_t *)membrane->compartments->data;
  FOR_EACH (const VariableSource, source, membrane->prototype->sources) {
    const Gradient *gradient = gradient_for(builder, source);
    if (!gradient && source_index != membrane->prototype->area)
      continue;
    double *values = membrane->values[source_index] =
        ARENA_NEW(builder->document->arena, double, count);
    for (uint32_t i = 0; i < count; i++) {
      values[i] = sections->compartments[compartments[i]].area;
      if (gradient && !gradient_value(builder->document, gradient,
                                      &sections->pieces[compartments[i]], &values[i], error))
        return false;
    }
  }
  return true;
}

static bool find_membranes(const Builder *builder, GError **error) {
  Anatomy *anatomy = builder->anatomy;
  g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  anatomy->places =
      arena_alloc(builder->document->arena, anatomy->sections.count * sizeof *anatomy->places);
  for (uint32_t i = 0; i < anatomy->sections.count; i++)
    if (!sort_compartment(builder, numbers, i, error))
      return false;
  FOR_EACH (Membrane, membrane, anatomy->membranes)
    if (!fill_values(builder, membrane, error))
      return false;
  return true;
}

Anatomy *anatomy_new(Document *document, const Component *cell, const Instance *outer,
                     GError **error) {
  Anatomy *anatomy = ARENA_NEW(document->arena, Anatomy, 1);
  Builder builder = {document, anatomy, cell, outer, .by_component = arena_map(document->arena)};
  Morphology *morphology = morphology_read(document, biophysics_morphology(cell), error);
  if (!morphology || !sections_cut(&anatomy->sections, morphology, error) ||
      !find_placements(&builder, cell, error))
    return nullptr;
  replace_repeated_channels(&builder);
  if (!join_compartments(&builder, error) || !find_membranes(&builder, error))
    return nullptr;
  anatomy->soma = sections_locate(&anatomy->sections, morphology_segment(morphology, 0), 0.5);
  return anatomy;
}
