#include "neuroml/cable/sections.h"

#include <math.h>

/* A place this near to an end of a section is that end. */
static const double at_end = 1e-4;

static bool claim_members(Sections *sections, const Component *group, uint32_t divisions,
                          GError **error) {
  Morphology *morphology = sections->morphology;
  GHashTable *members = morphology_group(morphology, group->id, group->node->at, error);
  if (!members)
    return false;
  Section *section =
      arena_copy(morphology->arena, &(Section){.divisions = divisions}, sizeof *section);
  GHashTableIter iterator;
  g_hash_table_iter_init(&iterator, members);
  for (const Segment *segment; g_hash_table_iter_next(&iterator, (void **)&segment, nullptr);) {
    if (sections->section_of[segment->index])
      return FAIL_MODEL(error, group->node->at, "the unbranched cable '%s' overlaps another",
                        group->id);
    sections->section_of[segment->index] = section;
  }
  return true;
}

/* A segment that is in no unbranched cable is a section by itself. */
static bool find_sections(Sections *sections, GError **error) {
  Morphology *morphology = sections->morphology;
  FOR_EACH (const Component, group, morphology->groups) {
    uint32_t divisions = 0;
    if (!group_divisions(group, &divisions, error) ||
        (divisions > 0 && !claim_members(sections, group, divisions, error)))
      return false;
  }
  FOR_EACH (const Segment, segment, morphology->segments) {
    Section **own = &sections->section_of[segment_index];
    Section *section =
        *own ? *own
             : (*own = arena_copy(morphology->arena, &(Section){.divisions = 1}, sizeof **own));
    if (section->segments.count == 0) {
      list_add(morphology->arena, &sections->sections, section);
      section->first = sections->count;
      sections->count += section->divisions;
    } else if (section->segments.items[section->segments.count - 1] != segment->parent)
      return FAIL_MODEL(error, segment->component->node->at,
                        "segment %u does not continue the unbranched cable that it is in",
                        segment->id);
    list_add(morphology->arena, &section->segments, segment);
    sections->offsets[segment_index] = section->own_length;
    section->own_length += segment->length;
  }
  return true;
}

/* From 0 to 1. */
static double along_section(const Sections *sections, const Segment *segment, double fraction) {
  const double length = sections->section_of[segment->index]->own_length;
  return length > 0 ? (sections->offsets[segment->index] + fraction * segment->length) / length
                    : fraction;
}

uint32_t sections_locate(const Sections *sections, const Segment *segment, double fraction) {
  const Section *section = sections->section_of[segment->index];
  /* A place on a border belongs to the distal compartment, whichever way it has been rounded. */
  const double place = along_section(sections, segment, fraction) * section->divisions + 1e-9;
  return section->first + MIN((uint32_t)place, section->divisions - 1);
}

/* Its first point, and the distal one of each segment. A sphere becomes the cylinder of its area.
 */
static Point *outline(Section *section) {
  Point *points = g_new(Point, section->segments.count + 1);
  points[0] = ((const Segment *)section->segments.items[0])->proximal;
  FOR_EACH (const Segment, segment, section->segments) {
    points[segment_index + 1] = segment->distal;
    section->length += point_distance(points[segment_index], segment->distal);
  }
  if (section->length == 0) {
    const Point centre = points[section->segments.count];
    section->length = centre.diameter;
    for (unsigned i = 0; i <= section->segments.count; i++) {
      points[i] = centre;
      points[i].xyz[1] += (i > 0 ? 0.5 : -0.5) * centre.diameter;
    }
  }
  return points;
}

/* A way along a section's outline. */
typedef struct {
  const Point *points;
  unsigned next, last; /* the point ahead, and the section's last */
  Point here;
  double area, resistance; /* since they were last cleared */
} Walk;

static void walk_to(Walk *walk, Point there, double length) {
  walk->area += frustum_area(length, walk->here.diameter, there.diameter);
  walk->resistance += length > 0 ? 4 * length / (G_PI * walk->here.diameter * there.diameter) : 0;
  walk->here = there;
}

static void walk_on(Walk *walk, double length) {
  for (walk->resistance = 0; walk->next <= walk->last; walk->next++) {
    const Point ahead = walk->points[walk->next];
    const double gap = point_distance(walk->here, ahead);
    if (gap > length) {
      walk_to(walk, point_between(walk->here, ahead, length / gap), length);
      return;
    }
    walk_to(walk, ahead, gap);
    length -= gap;
  }
}

static bool cut_section(const Sections *sections, Section *section, GError **error) {
  g_autofree Point *points = outline(section);
  Walk walk = {points, 1, section->segments.count, points[0], 0, 0};
  const double length = section->length / section->divisions;
  for (uint32_t i = 0; i < section->divisions; i++) {
    Compartment *compartment = &sections->compartments[section->first + i];
    Piece *piece = &sections->pieces[section->first + i];
    const Point start = walk.here;
    walk.area = 0;
    walk_on(&walk, length / 2);
    *piece = (Piece){section,
                     section->segments.items[MIN(walk.next, walk.last) - 1],
                     section->distance + (i + 0.5) * length,
                     {walk.resistance}};
    walk_on(&walk, i + 1 < section->divisions ? length / 2 : INFINITY);
    piece->halves[1] = walk.resistance;
    *compartment = (Compartment){piece->segment->id, .diameter = walk.area / (G_PI * length),
                                 .area = walk.area};
    for (int axis = 0; axis < 3; axis++) {
      compartment->start[axis] = start.xyz[axis];
      compartment->end[axis] = walk.here.xyz[axis];
    }
    if (!(walk.area > 0))
      return FAIL_MODEL(error, piece->segment->component->node->at,
                        "the compartment at segment %u has no area", piece->segment->id);
  }
  return true;
}

/* Where a section begins: at an end of another, or else in the middle of one of its compartments.
 */
typedef struct {
  const Section *section;
  enum { AT_START, AT_END, WITHIN } where;
  uint32_t compartment;
} Joint;

static Joint joint_of(const Sections *sections, const Section *section) {
  for (;;) {
    const Segment *first = section->segments.items[0];
    if (!first->parent)
      return (Joint){section, AT_START, section->first};
    section = sections->section_of[first->parent->index];
    const double along = along_section(sections, first->parent, first->fraction);
    if (along > at_end)
      return (Joint){section, along > 1 - at_end ? AT_END : WITHIN,
                     sections_locate(sections, first->parent, first->fraction)};
  }
}

bool sections_cut(Sections *sections, Morphology *morphology, GError **error) {
  Arena *arena = morphology->arena;
  const unsigned count = morphology->segments.count;
  *sections = (Sections){morphology, .section_of = ARENA_NEW(arena, Section *, count),
                         ARENA_NEW(arena, double, count)};
  if (!find_sections(sections, error))
    return false;
  sections->compartments = ARENA_NEW(arena, Compartment, sections->count);
  sections->pieces = ARENA_NEW(arena, Piece, sections->count);
  FOR_EACH (Section, section, sections->sections) {
    const Joint joint = joint_of(sections, section);
    section->distance = joint.where == AT_START ? 0
                        : joint.where == AT_END ? joint.section->distance + joint.section->length
                                                : sections->pieces[joint.compartment].distance;
    if (!cut_section(sections, section, error))
      return false;
  }
  return true;
}

static double half_resistance(const Sections *sections, const double *resistivities,
                              uint32_t compartment, bool is_distal) {
  return resistivities[compartment] * sections->pieces[compartment].halves[is_distal];
}

/* An end that only one section leaves from needs no node of its own. */
void sections_join(const Sections *sections, const double *resistivities, Cable *cable) {
  CableNode *nodes =
      ARENA_NEW(sections->morphology->arena, CableNode, sections->count + sections->sections.count);
  typedef struct {
    uint32_t branches, node;
  } End;
  g_autofree End *ends = g_new0(End, 2 * (size_t)sections->count);
  *cable = (Cable){.nodes = nodes, sections->count, sections->compartments, sections->count};
  for (uint32_t i = 0; i < sections->count; i++)
    nodes[i] = i == 0
                   ? (CableNode){NO_NODE, 0}
                   : (CableNode){i - 1, 1 / (half_resistance(sections, resistivities, i - 1, true) +
                                             half_resistance(sections, resistivities, i, false))};
  for (int joins = 0; joins < 2; joins++) {
    for (unsigned i = 1; i < sections->sections.count; i++) {
      const Section *section = sections->sections.items[i];
      const Joint joint = joint_of(sections, section);
      End *end = &ends[2 * joint.compartment + (joint.where == AT_END)];
      const double own = half_resistance(sections, resistivities, section->first, false);
      const double other =
          joint.where == WITHIN
              ? 0
              : half_resistance(sections, resistivities, joint.compartment, joint.where == AT_END);
      if (!joins)
        end->branches += joint.where != WITHIN;
      else if (joint.where == WITHIN || end->branches == 1)
        nodes[section->first] = (CableNode){joint.compartment, 1 / (own + other)};
      else {
        if (end->node == 0)
          nodes[end->node = cable->node_count++] = (CableNode){joint.compartment, 1 / other};
        nodes[section->first] = (CableNode){end->node, 1 / own};
      }
    }
  }
}
