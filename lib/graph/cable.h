/* A population of cells with many compartments, and the tree that joins those of each cell. */
#pragma once

#include "lib/base/arena.h"

#include <stdint.h>

constexpr unsigned NO_NODE = 0xFFFFFFFFU;

typedef struct Group Group;

typedef struct {
  uint32_t parent;    /* NO_NODE for the root */
  double conductance; /* to the parent */
} CableNode;

typedef struct {
  uint32_t segment; /* the id of the one at its middle */
  double start[3], end[3];
  double diameter, area;
} Compartment;

typedef struct {
  const Group *population;
  /* The compartments come first. The other nodes are branch points, which have no membrane. */
  const CableNode *nodes;
  uint32_t node_count;
  const Compartment *compartments;
  uint32_t compartment_count;
  List groups; /* Group: its membranes and detectors */

} Cable;
