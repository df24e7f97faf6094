/* What NeuroML's biophysical `cell` means beyond its LEMS definition. */
#pragma once

#include "neuroml/prototype.h"

/* The current that leaves a compartment through its membrane, which no type declares. */
extern const Quantity membrane_current;

/* nullptr unless the component is such a cell, and has one. */
const Component *biophysics_morphology(const Component *component);

/* Whether a connection or a path may name this segment of a component that has one at most. */
bool biophysics_has_segment(const Component *component, uint32_t segment);

/* Drops the parts that are placed on a segment group that leaves out the cell's segment. */
void biophysics_apply_groups(Instance *root);

/* Whether the part lies in a cell, or is attached to one, that is integrated as NEURON does it. */
bool biophysics_applies(const Prototype *prototype, const Instance *part);

bool biophysics_is_pool(const Prototype *prototype, const Instance *part);

/* Whether the part is a channel, whose opening stays as it is while the voltage is solved for. */
bool biophysics_is_channel(const Prototype *prototype, const Instance *part);

/* Whether this is a synapse or input whose current stays as it is while the voltage is solved for.
 */
bool biophysics_is_explicit(const Prototype *prototype);

/* The species of a density's channel, where NEURON's rule applies and it has one. Else nullptr. */
const char *biophysics_ion(const Prototype *prototype, const Instance *density);

/* A compartment's area, or a segment's as a frustum where NEURON's rule applies. nullptr for any
 * other quantity. */
const Expr *biophysics_area(Prototype *prototype, Instance *part, const Quantity *quantity);
