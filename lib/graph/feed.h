/* Feeds: values that are added to a variable of every cell of a population, in each step. */
#pragma once

#include "lib/base/error.h"
#include "lib/graph/mechanism.h"
#include "lib/graph/rule.h"

typedef struct Group Group;
typedef struct Projection Projection;

typedef enum { FEED_STENCIL, FEED_STREAM, FEED_MATRIX, FEED_INTEGERS } FeedKind;

typedef enum { BOUNDARY_FIXED, BOUNDARY_WRAP, BOUNDARY_NEAREST } Boundary;

typedef struct {
  uint32_t width; /* of the grid */
  unsigned rows, columns;
  Boundary boundary;
  const double *weights; /* by row, and then the value outside the grid */
} Stencil;

/* The steps after `first`, up to `end`, in periods. */
typedef struct {
  uint32_t first, end, period;
} Span;

/* The rows of a dataset. Each number in it stands for `offset` + `scale` times as much. */
typedef struct {
  const char *path, *dataset; /* nullptr for one row of zeros */
  double offset, scale;
  uint32_t rows;
  bool is_shared; /* bits that are the same for all cells */
} Reel;

typedef struct {
  unsigned score; /* the synapse's variable */
  uint32_t swaps;
  double ratio;
  const double *divisors; /* by the number of target blocks that a source block reaches */
} Rewiring;

/* A synapse for each pair of cells in the blocks that a rule connects. */
typedef struct {
  const Group *synapse; /* has no elements; it links to variables of the source and the target */
  uint32_t source_block, target_block;
  const Rewiring *rewiring; /* may be nullptr */
  /* Unless all pairs are connected: by target block, where its source blocks begin in `partners`.
   */
  const uint32_t *starts, *partners;
  uint32_t degree;    /* the most that one has */
  Projection *listed; /* room for its synapses by target and source, once that is needed */
} Matrix;

typedef struct {
  FeedKind kind;
  Position at;
  const char *name;
  const Group *source, *target; /* a stream has no source, and integers may have a reel for it */
  unsigned from, to;            /* variables; a matrix takes the first from its synapse */
  double unit;                  /* of integer weights */
  Span span;                    /* of the reel, or of rewiring */
  Reel reel;
  Stencil stencil;
  Rule rule; /* between blocks; its weights are those of single synapses */
  Matrix matrix;
  uint32_t inputs, bits; /* integers: for each cell, and in a weight */
  const char *weight_path, *weight_dataset;
} Feed;

static inline bool matrix_is_dense(const Feed *feed) {
  return feed->rule.kind == RULE_PROBABILITY && feed->rule.amount >= 1 && !feed->matrix.rewiring;
}

/* Lists the partners of a matrix that is not dense. They live in `arena`. */
bool matrix_draw(Arena *arena, Feed *feed, uint64_t seed, GError **error);

/* The source block that a target has in this place, or UINT32_MAX. */
static inline uint32_t matrix_partner(const Matrix *matrix, uint32_t target, uint32_t place) {
  const uint32_t *start = matrix->starts + target / matrix->target_block;
  return place < start[1] - start[0] ? matrix->partners[start[0] + place] : UINT32_MAX;
}

void matrix_sort(uint32_t *partners, size_t count);

/* Gives a matrix its `listed`, unless it has that. */
bool matrix_make_room(Arena *arena, Feed *feed, GError **error);

/* Those that carry values. */
double feed_synapse_count(const Feed *feed);

/* Uniform on (0, 1), and the same on every machine. Draw 0 gives a synapse its weight. */
static inline double feed_draw(const Feed *feed, uint64_t seed, uint32_t source, uint32_t target,
                               unsigned draw) {
  const uint64_t odd = 0x9E3779B97F4A7C15U;
  const uint64_t words[] = {(uint64_t)feed->rule.stream << 32 | draw,
                            (uint64_t)source << 32 | target};
  /* Two rounds of SplitMix64: a large matrix takes billions of draws, for which Philox is slow. */
  for (int i = 0; i < 2; i++) {
    seed += (words[i] + 1) * odd;
    seed = (seed ^ seed >> 30) * 0xBF58476D1CE4E5B9U;
    seed = (seed ^ seed >> 27) * 0x94D049BB133111EBU;
    seed ^= seed >> 31;
  }
  return ((double)(int64_t)(seed >> 12) + 0.5) * 0x1p-52;
}
