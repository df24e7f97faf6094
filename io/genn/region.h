/* An array of a GeNN model, as a region of the heap. It goes by batch, by slot and by element. */
#pragma once

#include "io/genn/code/tokens.h"
#include "lib/graph/expr.h"

#include <stdint.h>

typedef struct Region Region;
struct Region {
  const char *name;
  unsigned id;
  CType type;
  uint32_t batches, slots;      /* a slot for each of the latest steps */
  uint32_t size;                /* of its group; with a `stride`, in rows of that length */
  bool has_batch, has_elements; /* else one value is shared among those */
  bool is_sum, is_free;         /* the second has any length that it is given */
  bool is_wiring;               /* code trusts its values as indices */
  bool is_complaint;            /* it is empty, and a store to it ends the run with its name */
  bool is_used, is_allocated;   /* those that are made only on demand start unused */
  bool is_read_by_tasks, is_written_by_tasks;
  Region *stride;
  double fill; /* the value that it starts with */
  struct Piece *initialiser;
  const struct Neurons *neurons; /* whose variable it is */
  struct Synapses *synapses;     /* whose weights or connections it is */
};

typedef struct {
  Arena *arena;
  List all; /* Region, by id */
  GHashTable *by_name;
} Regions;

/* One that has neither batches nor slots where `shape` gives none. */
static inline Region *regions_add(Regions *regions, Region shape) {
  Region *region = arena_copy(regions->arena, &shape, sizeof shape);
  region->id = list_add(regions->arena, &regions->all, region);
  region->batches = shape.has_batch ? shape.batches : 1;
  region->slots = MAX(shape.slots, 1);
  g_hash_table_insert(regions->by_name, (void *)region->name, region);
  return region;
}

static inline Holding region_holding(const Region *region) {
  return region->is_sum ? HOLDS_SUMS : region->type == C_REAL ? HOLDS_REALS : HOLDS_INTEGERS;
}

/* In one slot. A stride's `fill` is its value. */
static inline uint64_t region_elements(const Region *region) {
  return !region->has_elements
             ? 1
             : (uint64_t)region->size * (region->stride ? (uint64_t)region->stride->fill : 1);
}

static inline double region_count(const Region *region) {
  return (double)region_elements(region) * region->batches * region->slots;
}
