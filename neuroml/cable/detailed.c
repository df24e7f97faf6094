#include "neuroml/cable/detailed.h"

enum { VOLTAGE, IS_SPIKING, THRESHOLD, DETECTOR_VARIABLES };

/* Fires when the voltage rises through the threshold, on the port that the cell's type has for it.
 */
static const Mechanism *detector_mechanism(Graph *graph, const Prototype *prototype) {
  static const Variable variables[] = {
      {.role = ROLE_STATE}, {.role = ROLE_STATE}, {.role = ROLE_PARAMETER}};
  Arena *arena = graph->arena;
  ExprPool *pool = graph->pool;
  Mechanism mechanism = {.outputs = prototype->mechanism->outputs};
  for (int i = 0; i < DETECTOR_VARIABLES; i++)
    list_add(arena, &mechanism.variables, &variables[i]);
  const Expr *voltage = expr_leaf(pool, OP_VARIABLE, VOLTAGE),
             *threshold = expr_leaf(pool, OP_VARIABLE, THRESHOLD);
  const Expr *zero = expr_literal(pool, 0), *one = expr_literal(pool, 1);
  const Expr *rises = expr_binary(
      pool, OP_AND, expr_binary(pool, OP_LESS, expr_leaf(pool, OP_VARIABLE, IS_SPIKING), one),
      expr_binary(pool, OP_LESS, threshold, voltage));
  List *flows = &statement_add(arena, &mechanism.step,
                               (Statement){STATEMENT_INTEGRATE, SCHEME_CABLE, .value = nullptr})
                     ->body;
  statement_add(arena, flows, (Statement){STATEMENT_FLOW, .target = VOLTAGE, .value = zero});
  List *rising =
      &statement_add(arena, &mechanism.step, (Statement){STATEMENT_IF, .value = rises})->body;
  statement_add(arena, rising, (Statement){STATEMENT_ASSIGN, .target = IS_SPIKING, .value = one});
  statement_add(arena, rising,
                (Statement){STATEMENT_EMIT, .target = prototype_port(
                                                prototype->root,
                                                type_port(prototype->root->type, "spike", "out"))});
  List *below = &statement_add(arena, &mechanism.step,
                               (Statement){STATEMENT_IF,
                                           .value = expr_binary(pool, OP_LESS, voltage, threshold)})
                     ->body;
  statement_add(arena, below, (Statement){STATEMENT_ASSIGN, .target = IS_SPIKING, .value = zero});
  return graph_add_mechanism(graph, &mechanism);
}

static double threshold_of(const Prototype *prototype) {
  FOR_EACH (const Instance, part, prototype->parts)
    if (type_is(part->type, "spikeThresh"))
      return component_value(part->component, "value");
  return 0;
}

static const Membrane *membrane_at(const Anatomy *anatomy, uint32_t compartment) {
  return anatomy->membranes.items[anatomy->places[compartment].membrane];
}

static void become_detector(Document *document, Detailed *detailed, Population *population,
                            uint32_t compartment) {
  static const char *const labels[] = {"v", "spiking", "thresh"};
  Arena *arena = document->arena;
  const double values[DETECTOR_VARIABLES] = {[THRESHOLD] = threshold_of(population->prototype)};
  Group *group = population->group;
  group->mechanism = detector_mechanism(document->graph, population->prototype);
  group->labels = labels;
  group->values = arena_copy(arena, values, sizeof values);
  group->cable = detailed->cable;
  group->per_cell = 1;
  group->compartments = arena_copy(arena, &compartment, sizeof compartment);
  group->is_detector = true;
  population->detailed = detailed;
  list_add(arena, &detailed->cable->groups, group);
  g_hash_table_insert(detailed->detectors, GUINT_TO_POINTER(compartment), population);
}

/* A population that the model does not name, with `per_cell` elements for each cell. */
static Population *add_part(Document *document, const Detailed *detailed,
                            const Prototype *prototype, uint32_t per_cell, GError **error) {
  const Group *whole = detailed->whole->group;
  const Group shape = {.name = whole->name,
                       whole->at,
                       prototype->mechanism,
                       (uint32_t)MIN((uint64_t)whole->count * per_cell, UINT32_MAX),
                       .labels = prototype->labels,
                       .values = prototype->values,
                       .is_scenery = true,
                       .cable = detailed->cable,
                       .per_cell = per_cell};
  const Population part = {graph_add_group(document->graph, shape, error), prototype,
                           detailed->whole->holder, .detailed = (Detailed *)detailed};
  return part.group ? arena_copy(document->arena, &part, sizeof part) : nullptr;
}

Population *detailed_detector(Document *document, Detailed *detailed, uint32_t compartment,
                              GError **error) {
  Population *detector = g_hash_table_lookup(detailed->detectors, GUINT_TO_POINTER(compartment));
  if (!detector &&
      (detector = add_part(document, detailed,
                           membrane_at(detailed->anatomy, compartment)->prototype, 1, error)))
    become_detector(document, detailed, detector, compartment);
  return detector;
}

static bool add_membrane(Document *document, Detailed *detailed, const Membrane *membrane,
                         GError **error) {
  const uint32_t per_cell = membrane->compartments->len;
  Population *population = add_part(document, detailed, membrane->prototype, per_cell, error);
  if (!population)
    return false;
  Group *group = population->group;
  group->compartments = (const uint32_t *)membrane->compartments->data;
  list_add(document->arena, &detailed->membranes, population);
  list_add(document->arena, &detailed->cable->groups, group);
  for (unsigned variable = 0; variable < group->mechanism->variables.count; variable++) {
    const double *own = membrane->values[variable];
    double *values =
        own ? graph_array(document->graph, group->count, sizeof *values, "compartments", error)
            : nullptr;
    if (own && !values)
      return false;
    for (uint32_t i = 0; own && i < group->count; i++)
      values[i] = own[i % per_cell];
    group->arrays[variable] = values;
  }
  return true;
}

Population *detailed_new(Document *document, Instance *holder, const Anatomy *anatomy,
                         uint32_t count, GError **error) {
  Arena *arena = document->arena;
  Population *whole = population_new(document, holder,
                                     membrane_at(anatomy, anatomy->soma)->prototype, count, error);
  if (!whole)
    return nullptr;
  Detailed *detailed = ARENA_NEW(arena, Detailed, 1);
  *detailed = (Detailed){anatomy, arena_copy(arena, &anatomy->tree, sizeof(Cable)), whole,
                         .detectors = arena_map(arena)};
  detailed->cable->population = whole->group;
  if (count > 0)
    list_add(arena, &document->graph->cables, detailed->cable);
  become_detector(document, detailed, whole, anatomy->soma);
  FOR_EACH (const Membrane, membrane, anatomy->membranes)
    if (!add_membrane(document, detailed, membrane, error))
      return nullptr;
  return whole;
}

Place detailed_place(const Detailed *detailed, uint32_t cell, uint32_t compartment) {
  Population *membrane = detailed->membranes.items[detailed->anatomy->places[compartment].membrane];
  return place_of_cell(membrane, cell * membrane->group->per_cell +
                                     detailed->anatomy->places[compartment].index);
}

bool detailed_locate(const Detailed *detailed, uint32_t segment, double fraction,
                     uint32_t *compartment) {
  const Sections *sections = &detailed->anatomy->sections;
  const Segment *found = morphology_segment(sections->morphology, segment);
  if (found)
    *compartment = sections_locate(sections, found, fraction);
  return found != nullptr;
}

const Sites *detailed_sites(Arena *arena, const Detailed *detailed, const bool *chosen,
                            unsigned membrane) {
  const Anatomy *anatomy = detailed->anatomy;
  const Cable *cable = detailed->cable;
  Site *list = ARENA_NEW(arena, Site, cable->compartment_count);
  Sites sites = {list, 0,
                 ((const Population *)detailed->membranes.items[membrane])->group->per_cell, 0};
  double total = 0, before = 0, own = 0;
  for (uint32_t i = 0; i < cable->compartment_count; i++)
    total += chosen[i] * cable->compartments[i].area;
  for (uint32_t i = 0; i < cable->compartment_count; i++) {
    const bool is_own = anatomy->places[i].membrane == membrane;
    if (chosen[i])
      list[sites.count++] = (Site){before / total, is_own ? (int32_t)anatomy->places[i].index : -1};
    before += chosen[i] * cable->compartments[i].area;
    own += (chosen[i] && is_own) * cable->compartments[i].area;
  }
  sites.share = own / total;
  return own > 0 ? arena_copy(arena, &sites, sizeof sites) : nullptr;
}
