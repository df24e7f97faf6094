/* What a cell with many compartments is made of. Compartments that have the same channels, species
 * and capacitance are one membrane, whose prototype is a cell of one compartment. */
#pragma once

#include "neuroml/cable/sections.h"
#include "neuroml/prototype.h"

typedef struct {
  const Prototype *prototype;
  GArray *compartments; /* uint32_t */
  double **values;      /* by variable, where it differs between these: a value for each */
} Membrane;

typedef struct {
  Sections sections;
  Cable tree;     /* with no population yet */
  List species;   /* Component */
  List membranes; /* Membrane */
  struct {
    uint32_t membrane, index;
  } *places;     /* by compartment */
  uint32_t soma; /* the compartment in the middle of segment 0 */
} Anatomy;

/* Whether the component is a cell that one compartment does not do justice. */
bool anatomy_is_needed(const Document *document, const Component *component);

Anatomy *anatomy_new(Document *document, const Component *cell, const Instance *outer,
                     GError **error);

/* Sets `chosen`, by compartment, for those of a segment group. */
bool anatomy_choose(const Anatomy *anatomy, const char *group, Position at, bool *chosen,
                    GError **error);
