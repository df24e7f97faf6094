/* A population of cells with many compartments. Each of its membranes and detectors is a population
 * too, which paths and connections lead into. */
#pragma once

#include "neuroml/cable/anatomy.h"
#include "neuroml/place.h"

struct Detailed {
  const Anatomy *anatomy;
  Cable *cable;
  Population *whole;
  List membranes;        /* Population */
  GHashTable *detectors; /* Population, by compartment */
};

/* As population_new. */
Population *detailed_new(Document *document, Instance *holder, const Anatomy *anatomy,
                         uint32_t count, GError **error);

/* A compartment, as an element of its membrane. */
Place detailed_place(const Detailed *detailed, uint32_t cell, uint32_t compartment);

/* The population of the detectors at a compartment, which is added if it is new. */
Population *detailed_detector(Document *document, Detailed *detailed, uint32_t compartment,
                              GError **error);

/* False if the cells have no such segment. */
bool detailed_locate(const Detailed *detailed, uint32_t segment, double fraction,
                     uint32_t *compartment);

/* Which cell, and which of its compartments, an element of any of these populations is. */
static inline uint32_t detailed_cell(const Population *population, uint32_t element) {
  return element / population->group->per_cell;
}

static inline uint32_t detailed_compartment(const Population *population, uint32_t element) {
  return population->group->compartments[element % population->group->per_cell];
}

/* Where connections onto the `chosen` compartments end within a membrane. Each compartment gets its
 * share by area. nullptr if the membrane has none of them. */
const Sites *detailed_sites(Arena *arena, const Detailed *detailed, const bool *chosen,
                            unsigned membrane);
