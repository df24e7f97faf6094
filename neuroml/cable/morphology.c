#include "neuroml/cable/morphology.h"

#include <math.h>

static const char unbranched_cable[] = "sao864921383"; /* in NeuroLex */

static double micrometres(const Component *point, const char *name) {
  const Quantity *quantity = type_quantity(point->type, name);
  return quantity ? point->values[quantity->index] * 1e-6 : 0;
}

Point point_read(const Component *point) {
  return (Point){{micrometres(point, "x"), micrometres(point, "y"), micrometres(point, "z")},
                 micrometres(point, "diameter")};
}

Point point_between(Point a, Point b, double share) {
  for (int i = 0; i < 3; i++)
    a.xyz[i] += share * (b.xyz[i] - a.xyz[i]);
  a.diameter += share * (b.diameter - a.diameter);
  return a;
}

double point_distance(Point a, Point b) {
  return hypot(hypot(a.xyz[0] - b.xyz[0], a.xyz[1] - b.xyz[1]), a.xyz[2] - b.xyz[2]);
}

double frustum_area(double length, double diameter, double other_diameter) {
  return G_PI / 2 * (diameter + other_diameter) * hypot(length, (diameter - other_diameter) / 2);
}

const Segment *morphology_segment(const Morphology *morphology, uint32_t id) {
  const Segment *segment = g_hash_table_lookup(morphology->by_id, GUINT_TO_POINTER(id));
  return segment || id != 0 ? segment : morphology->segments.items[0];
}

const Segment *morphology_segment_of(const Morphology *morphology, const Component *component,
                                     GError **error) {
  const Node *node = component->node;
  const char *text = node_require(node, "segment", error);
  uint32_t id = 0;
  if (!text || !count_parse(text, "the segment", node->at, &id, error))
    return nullptr;
  const Segment *segment = g_hash_table_lookup(morphology->by_id, GUINT_TO_POINTER(id));
  if (!segment)
    error_set(error, ERROR_MODEL, node->at, "there is no segment %u", id);
  return segment;
}

static bool add_segment(Morphology *morphology, const Component *component, List *listed,
                        GError **error) {
  const Node *node = component->node;
  Segment *segment = ARENA_NEW(morphology->arena, Segment, 1);
  *segment = (Segment){component, .fraction = 1};
  list_add(morphology->arena, listed, segment);
  return node_require(node, "id", error) &&
         count_parse(component->id, "the segment's id", node->at, &segment->id, error) &&
         (g_hash_table_insert(morphology->by_id, GUINT_TO_POINTER(segment->id), segment) ||
          FAIL_MODEL(error, node->at, "there is a second segment %u", segment->id));
}

static bool link_segment(const Document *document, Morphology *morphology, Segment *segment,
                         GError **error) {
  const Component *link = component_child(segment->component, "parent");
  if (!link) {
    list_add(morphology->arena, &morphology->segments, segment);
    return morphology->segments.count == 1 ||
           FAIL_MODEL(error, segment->component->node->at,
                      "segment %u is a second one without a <parent>", segment->id);
  }
  const char *fraction = component_get(link, "fractionAlong");
  if (!(segment->parent = morphology_segment_of(morphology, link, error)) ||
      (fraction && !fraction_parse(document, fraction, link->node->at, &segment->fraction, error)))
    return false;
  list_add(morphology->arena, &((Segment *)segment->parent)->children, segment);
  return true;
}

static bool place_segment(Segment *segment, GError **error) {
  const Position at = segment->component->node->at;
  const Component *proximal = component_child(segment->component, "proximal");
  const Component *distal = component_child(segment->component, "distal");
  if (!distal || (!proximal && !segment->parent))
    return FAIL_MODEL(error, at, "segment %u needs a <%s>", segment->id,
                      distal ? "proximal" : "distal");
  segment->proximal = proximal ? point_read(proximal) : segment->parent->distal;
  segment->distal = point_read(distal);
  segment->length = point_distance(segment->proximal, segment->distal);
  return (segment->proximal.diameter >= 0 && segment->distal.diameter >= 0) ||
         FAIL_MODEL(error, at, "segment %u has a negative diameter", segment->id);
}

static bool read_segments(const Document *document, Morphology *morphology, const List *listed,
                          GError **error) {
  FOR_EACH (Segment, segment, *listed)
    if (!link_segment(document, morphology, segment, error))
      return false;
  FOR_EACH (Segment, segment, morphology->segments) {
    segment->index = segment_index;
    if (!place_segment(segment, error))
      return false;
    FOR_EACH (const Segment, child, segment->children)
      list_add(morphology->arena, &morphology->segments, child);
  }
  return (listed->count > 0 && morphology->segments.count == listed->count) ||
         FAIL_MODEL(error, morphology->component->node->at,
                    listed->count ? "some segments are their own ancestors"
                                  : "the morphology has no segment");
}

Morphology *morphology_read(Document *document, const Component *component, GError **error) {
  Arena *arena = document->arena;
  Morphology *morphology = ARENA_NEW(arena, Morphology, 1);
  *morphology = (Morphology){arena, component, .by_id = arena_map(arena), arena_dictionary(arena),
                             arena_map(arena)};
  List listed = {};
  FOR_EACH (const ChildComponent, child, component->children) {
    const Component *part = child->component;
    if (type_is(part->type, "segment") && !add_segment(morphology, part, &listed, error))
      return nullptr;
    if (!type_is(part->type, "segmentGroup"))
      continue;
    if (!node_require(part->node, "id", error) ||
        !(g_hash_table_insert(morphology->by_name, (void *)part->id, (void *)part) ||
          FAIL_MODEL(error, part->node->at, "there is a second segment group '%s'", part->id)))
      return nullptr;
    list_add(arena, &morphology->groups, part);
  }
  return read_segments(document, morphology, &listed, error) ? morphology : nullptr;
}

static void add_subtree(const Morphology *morphology, const Segment *top, GHashTable *members) {
  g_autoptr(GHashTable) below = g_hash_table_new(nullptr, nullptr);
  FOR_EACH (Segment, segment, morphology->segments) {
    if (segment == top || g_hash_table_contains(below, segment->parent)) {
      g_hash_table_add(below, segment);
      g_hash_table_add(members, segment);
    }
  }
}

/* A <path> or a <subTree>. Without <from> it begins at the root, and without <to> it takes all
 * beyond. */
static bool add_stretch(const Morphology *morphology, const Component *stretch, GHashTable *members,
                        GError **error) {
  const Component *from = component_child(stretch, "from"), *to = component_child(stretch, "to");
  const Segment *first =
      from ? morphology_segment_of(morphology, from, error) : morphology->segments.items[0];
  const Segment *last = first && to ? morphology_segment_of(morphology, to, error) : nullptr;
  if (first && !to)
    add_subtree(morphology, first, members);
  if (!last)
    return first && !to;
  /* Parents come first, so the later of the two is never above the other. */
  while (first != last) {
    const Segment **later = first->index > last->index ? &first : &last;
    g_hash_table_add(members, (void *)*later);
    *later = (*later)->parent;
  }
  g_hash_table_add(members, (void *)first);
  return true;
}

static bool add_entry(Morphology *morphology, const Component *entry, GHashTable *members,
                      GError **error) {
  if (type_is(entry->type, "member")) {
    const Segment *segment = morphology_segment_of(morphology, entry, error);
    return segment && (g_hash_table_add(members, (void *)segment), true);
  }
  if (type_is(entry->type, "path") || type_is(entry->type, "subTree"))
    return add_stretch(morphology, entry, members, error);
  if (!type_is(entry->type, "include"))
    return true;
  const char *name = node_require(entry->node, "segmentGroup", error);
  GHashTable *included =
      name ? morphology_group(morphology, name, entry->node->at, error) : nullptr;
  if (!included)
    return false;
  GHashTableIter iterator;
  g_hash_table_iter_init(&iterator, included);
  for (void *segment; g_hash_table_iter_next(&iterator, &segment, nullptr);)
    g_hash_table_add(members, segment);
  return true;
}

static GHashTable *resolve_group(Morphology *morphology, const Component *group, GError **error) {
  GHashTable *members = arena_map(morphology->arena);
  if (!group)
    add_subtree(morphology, morphology->segments.items[0], members);
  else
    FOR_EACH (const ChildComponent, child, group->children)
      if (!add_entry(morphology, child->component, members, error))
        return nullptr;
  return members;
}

GHashTable *morphology_group(Morphology *morphology, const char *name, Position at,
                             GError **error) {
  const bool is_all = g_str_equal(name, "all");
  const Component *group = is_all ? nullptr : g_hash_table_lookup(morphology->by_name, name);
  void *members = nullptr;
  if (!group && !is_all) {
    Suggestion near = {.wanted = name};
    suggest_keys(&near, morphology->by_name);
    error_set(error, ERROR_MODEL, at, "the cell has no segment group '%s'%s", name, near.hint);
  } else if (!g_hash_table_lookup_extended(morphology->members, group, nullptr, &members)) {
    g_hash_table_insert(morphology->members, (void *)group, nullptr);
    g_hash_table_insert(morphology->members, (void *)group,
                        members = resolve_group(morphology, group, error));
  } else if (!members)
    error_set(error, ERROR_MODEL, at, "the segment group '%s' includes itself", name);
  return members;
}

bool group_divisions(const Component *group, uint32_t *divisions, GError **error) {
  *divisions = g_strcmp0(component_get(group, "neuroLexId"), unbranched_cable) == 0;
  FOR_EACH (const Node, property, group->node->children) {
    if (*divisions == 0 || !node_is(property, "property") ||
        g_strcmp0(node_get(property, "tag"), "numberInternalDivisions") != 0)
      continue;
    const char *text = node_require(property, "value", error);
    if (!text || !count_parse(text, "numberInternalDivisions", property->at, divisions, error))
      return false;
    if (*divisions == 0 || *divisions > INT16_MAX)
      return FAIL_MODEL(error, property->at, "numberInternalDivisions must be from 1 to %d",
                        INT16_MAX);
  }
  return true;
}
