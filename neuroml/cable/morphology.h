/* The segments of a <morphology>, and its groups of them. Lengths are in metres. */
#pragma once

#include "neuroml/component.h"

typedef struct {
  double xyz[3], diameter;
} Point;

typedef struct Segment Segment;
struct Segment {
  const Component *component;
  uint32_t id;
  const Segment *parent;
  double fraction; /* along the parent */
  Point proximal, distal;
  double length;
  unsigned index; /* among the morphology's */
  List children;  /* Segment */
};

typedef struct {
  Arena *arena;
  const Component *component;
  List segments;       /* Segment, each after its parent */
  List groups;         /* Component */
  GHashTable *by_id;   /* Segment */
  GHashTable *by_name; /* Component: the groups */
  GHashTable *members; /* by group, once resolved */
} Morphology;

Morphology *morphology_read(Document *document, const Component *component, GError **error);

/* nullptr if there is none. The id 0, which is the default everywhere, stands for the root if no
 * segment has it. */
const Segment *morphology_segment(const Morphology *morphology, uint32_t id);

/* The segment that the attribute "segment" of a component names. */
const Segment *morphology_segment_of(const Morphology *morphology, const Component *component,
                                     GError **error);

/* The set of a group's segments. "all" is always the whole cell. */
GHashTable *morphology_group(Morphology *morphology, const char *name, Position at, GError **error);

/* The number of equal parts that an unbranched cable is cut into. 0 for other groups. */
bool group_divisions(const Component *group, uint32_t *divisions, GError **error);

Point point_read(const Component *point);
Point point_between(Point a, Point b, double share);
double point_distance(Point a, Point b);

/* The side of the frustum between two points. */
double frustum_area(double length, double diameter, double other_diameter);
