#include "codegen/cable/contraction.h"

/* After so many rounds, chains are shortened whatever the width. */
enum { MOST_PLAIN_ROUNDS = 256 };

typedef struct {
  uint32_t parent, children;
  uint32_t child_sum; /* its child, once it has just one */
  uint32_t busy_in;   /* the last round that has it as a node or a neighbour */
  bool is_gone;
} Vertex;

typedef struct {
  Vertex *vertices;
  uint32_t *left, left_count;
  Contraction result;
  uint32_t done, round;
} Contractor;

static void try_to_eliminate(Contractor *work, uint32_t node) {
  Vertex *vertex = &work->vertices[node];
  const Elimination e = {node, vertex->parent == NO_NODE ? node : vertex->parent,
                         vertex->children ? vertex->child_sum : node};
  Vertex *parent = &work->vertices[e.parent], *child = &work->vertices[e.child];
  if (vertex->busy_in == work->round || parent->busy_in == work->round ||
      child->busy_in == work->round || (e.parent == node && e.child != node))
    return;
  vertex->busy_in = parent->busy_in = child->busy_in = work->round;
  vertex->is_gone = true;
  parent->child_sum += (e.child == node ? 0 : e.child) - node;
  parent->children -= e.child == node;
  child->parent = e.parent;
  work->result.eliminations[work->done++] = e;
}

static void take_those_with(Contractor *work, uint32_t children) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < work->left_count; i++) {
    if (work->vertices[work->left[i]].children == children)
      try_to_eliminate(work, work->left[i]);
    if (!work->vertices[work->left[i]].is_gone)
      work->left[kept++] = work->left[i];
  }
  work->left_count = kept;
}

Contraction contraction_of(Arena *arena, const Cable *cable, unsigned width) {
  const uint32_t count = cable->node_count;
  g_autofree Vertex *vertices = g_new0(Vertex, count);
  g_autofree uint32_t *left = g_new(uint32_t, count);
  GArray *bounds =
      arena_own(arena, g_array_new(FALSE, FALSE, sizeof(uint32_t)), (GDestroyNotify)g_array_unref);
  Contractor work = {vertices, left, count, {ARENA_NEW(arena, Elimination, count), bounds}, 0, 0};
  for (uint32_t i = 0; i < count; i++) {
    const uint32_t parent = vertices[left[i] = i].parent = cable->nodes[i].parent;
    if (parent != NO_NODE) {
      vertices[parent].children++;
      vertices[parent].child_sum += i;
    }
  }
  g_array_append_val(bounds, work.done);
  while (work.done < count) {
    const uint32_t before = work.done;
    work.round++;
    take_those_with(&work, 0);
    if (work.done - before < width || work.round > MOST_PLAIN_ROUNDS)
      take_those_with(&work, 1);
    g_array_append_val(bounds, work.done);
  }
  return work.result;
}
