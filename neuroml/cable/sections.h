/* Cuts a morphology into compartments, as NEURON does. */
#pragma once

#include "lib/graph/cable.h"
#include "neuroml/cable/morphology.h"

/* An unbranched stretch of segments, in compartments of equal length. */
typedef struct {
  List segments;     /* Segment, from its proximal end */
  double own_length; /* the sum of theirs */
  double length;     /* along its first point and their distal ones */
  double distance;   /* of its start from the root's, along the tree */
  uint32_t first, divisions;
} Section;

/* What the tree needs of a compartment besides its shape. */
typedef struct {
  const Section *section;
  const Segment *segment;
  double distance;  /* of its middle from the root's start */
  double halves[2]; /* the resistances of the proximal and the distal one, for a resistivity of 1 */
} Piece;

typedef struct {
  Morphology *morphology;
  List sections;        /* Section, each after its parent */
  Section **section_of; /* by segment */
  double *offsets;      /* by segment: the own lengths of those before it in its section */
  uint32_t count;
  Compartment *compartments;
  Piece *pieces;
} Sections;

bool sections_cut(Sections *sections, Morphology *morphology, GError **error);

/* The compartment that holds a place on a segment. */
uint32_t sections_locate(const Sections *sections, const Segment *segment, double fraction);

/* Joins the compartments, given the resistivity of each. */
void sections_join(const Sections *sections, const double *resistivities, Cable *cable);
