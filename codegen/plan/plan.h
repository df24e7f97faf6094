/* The plan that the code generator's passes fill in, one after another. */
#pragma once

#include "codegen/symbolic/storage.h"
#include "lib/graph/graph.h"
#include "lib/runtime/program.h"

enum { GPU_LANES = 32, CREW_SIZE = 512 /* of work-groups that have or are helpers */ };

/* What the whole model does with a mechanism. */
typedef struct {
  Storage *storage;                           /* by variable */
  bool *is_held, *is_recorded, *is_published; /* by variable */
  bool *is_heard;                             /* by output port */
  bool *is_reached;                           /* by input port: a projection ends on it */
  unsigned weighed; /* the variable that is recorded as a weight, or NO_VARIABLE */
} Usage;

/* Some of a group's elements, on their way into a table. */
typedef struct {
  const Group *group;
  uint32_t only;       /* one element, or NONE for all that are not placed singly */
  unsigned population; /* among its kind's */
  unsigned row;        /* in a merged table: which of the cell's sets of parameters it has */
} Part;

typedef struct {
  const Group *group; /* nullptr in padding */
  uint32_t element;
} Member;

/* The weights onto one table in one population. */
typedef struct {
  double first, count;
  double least;             /* above 0; of a rule, its median */
  double bound, rule_bound; /* the most that listed and drawn synapses bring one cell in a step */
  bool differ;
} Weights;

typedef struct Kind Kind;
typedef struct Learner Learner;

/* The cells of a kind, or the elements of one mechanism that are attached to them. Positions come
 * in rows of `lanes`. A block of cells is one row, and owns some rows of each attached table. */
struct Table {
  const Mechanism *mechanism;
  const Usage *usage;
  Kind *kind;
  List parts;             /* Part */
  bool is_merged;         /* one element stands for all alike on its cell */
  const Learner *learner; /* merged, and its events bring what their learners answer */
  bool has_own_weight;    /* a learner's own table, where the weight is a field */
  bool is_observed;       /* its elements can be recorded, and all their state is kept */
  bool is_weighted;       /* merged, and events count by their weight */
  bool is_inline;         /* it has one row for each block, so it needs no loop */
  bool has_gaps;          /* some of its positions add nothing to their cell */
  bool *varies;     /* by variable: a parameter may differ within a population, or a state be set */
  bool *listens;    /* by input port */
  Member *typical;  /* by population: an element that has its shared parameters */
  Weights *weights; /* by population */
  double *scales;   /* by population: SYMBOL_SCALE */
  uint32_t *first_row; /* by block, and one more */
  Member *members;     /* by position */
  uint32_t size;       /* positions */
};

typedef struct Channel Channel;
typedef struct ForestPlan ForestPlan;
typedef struct Tape Tape;
typedef struct Tile Tile;

typedef struct {
  uint32_t first, end;
} Range;

static inline uint32_t range_size(Range range) {
  return range.end - range.first;
}

static inline bool range_has(Range range, uint32_t index) {
  return index - range.first < range_size(range);
}

static inline void range_include(Range *range, uint32_t index) {
  *range = (Range){range->end ? MIN(range->first, index) : index, MAX(range->end, index + 1)};
}

/* Populations that share their code. */
struct Kind {
  List populations;     /* Group */
  uint32_t *first_cell; /* by population, and one more */
  double *loads;        /* by population: the synapses onto it, with those that learn as several */
  bool is_cable, is_detector;
  bool is_apart;           /* one population, in which a cell's position is its index */
  List channels;           /* Channel: the feeds onto it */
  const Channel *clusters; /* nullptr unless it has sums or maxima over them */
  unsigned width;          /* of its vectors */
  unsigned lanes;
  uint32_t blocks;
  List tables; /* Table: the cells first */
  Routine *routine;
  Tape *tape;
  const Tile **tiles; /* by block; nullptr where another rank has it */
  uint32_t *ranks;    /* by block */
  Range own;          /* of blocks: all of this rank's, and the only ones that it has memory for */
  /* A work-item keeps `held` cells in registers, may stream more through memory, and asks for the
   * values of `batch` cells at once. */
  unsigned held, batch;
  bool streams;
};

/* Some blocks of one kind, which one owner steps. */
struct Tile {
  const Kind *kind;
  unsigned kind_index;
  uint32_t owner, first_block, stride, blocks; /* the stride is 1 unless all tables are inline */
  uint32_t *inputs; /* by array of the tape: where its first position is among the owner's inputs */
  const ForestPlan *forest; /* with the next two, for a part of cables */
  uint32_t first_node, span;
  uint32_t head; /* its place among the words */
};

/* Where an element of the graph is. */
typedef struct {
  uint32_t table, position;
} Seat;

/* The patches in which grids take several steps at once. */
typedef struct {
  uint32_t grid_width, grid_height;
  unsigned reach; /* of the widest stencil */
  unsigned width, height, overlap_x, overlap_y;
  List shown; /* Array: all that is published */
} Leap;

typedef struct Plan {
  Arena *arena;
  const Graph *graph;
  Target target;
  Program *program;
  const struct Plan *former;  /* while this one is made to take over from it in mid-run */
  GHashTable *mergings;       /* by binding */
  GHashTable *learner_of;     /* by group */
  GHashTable *forest_of;      /* by cable */
  List forests;               /* ForestPlan */
  List learners;              /* Learner */
  List channels;              /* Channel */
  Leap leap;                  /* if the program has one */
  Usage *usages;              /* by mechanism */
  List kinds;                 /* Kind */
  List tables;                /* Table, of all kinds */
  Seat *seats;                /* by element */
  List tiles;                 /* Tile, by owner and then by kind */
  Share *shares;              /* by owner */
  uint32_t most_inputs;       /* of any owner */
  List bundles;               /* Sheaf */
  unsigned lessons, stores;   /* the first so many bundles learn, and have a buffer */
  double synapse_count, load; /* at most; the second is the sum of the kinds' loads */
  unsigned queue_size;        /* events that a work-group can line up for delivery */
  bool has_rules;
  bool has_stages; /* channels need launches or the host before a step */
  bool has_helpers;
  bool has_events, has_peers;
  bool has_wide_inputs, has_local_nodes;
  bool pushes; /* owners apply their own spikes to all cells, in one ring of inputs */
} Plan;

static inline Seat plan_seat(const Plan *plan, const Group *group, uint32_t element) {
  return plan->seats[group->first_element + element];
}

static inline Table *plan_table(const Plan *plan, Seat seat) {
  return plan->tables.items[seat.table];
}

/* Where the cell of an element is in its kind. */
static inline uint32_t plan_cell(const Plan *plan, const Group *group, uint32_t element) {
  return plan_seat(plan, group_population(group), group->host ? group->cells[element] : element)
      .position;
}

/* nullptr if another rank has the cell. */
static inline const Tile *kind_tile(const Kind *kind, uint32_t cell) {
  return kind->tiles[cell / kind->lanes];
}

static inline bool plan_owns(const Plan *plan, const Group *group, uint32_t element) {
  return kind_tile(plan_table(plan, plan_seat(plan, group, element))->kind,
                   plan_cell(plan, group, element)) != nullptr;
}

/* The positions that this rank has memory for. */
static inline Range table_own(const Table *table) {
  const Kind *kind = table->kind;
  return (Range){table->first_row[kind->own.first] * kind->lanes,
                 table->first_row[kind->own.end] * kind->lanes};
}

static inline const Learner *plan_learner(const Plan *plan, const Group *group) {
  return g_hash_table_lookup(plan->learner_of, group);
}

/* In a full row. */
static inline unsigned plan_lanes(const Plan *plan) {
  return plan->target.is_gpu ? GPU_LANES : plan->target.vector_width;
}

/* How many times each constant is stored. A block of compartments lies within one population. */
static inline unsigned constant_lanes(const Kind *kind) {
  return kind->is_cable ? 1 : kind->lanes;
}

static inline size_t plan_sum_size(const Plan *plan) {
  return plan->has_wide_inputs ? sizeof(int64_t) : sizeof(int32_t);
}

/* The first trace of any of a group's elements, or nullptr. */
static inline const Trace *first_trace_of(const Graph *graph, const Group *group) {
  FOR_EACH (const Trace, trace, graph->recording.traces)
    if (trace->group == group)
      return trace;
  return nullptr;
}

static inline void *plan_array(Plan *plan, size_t count, size_t size, const char *what,
                               GError **error) {
  return arena_own(plan->arena, try_alloc(count, size, what, error), g_free);
}

/* The element and variable that the ROLE_PEER `variable` of an element reads. */
Member peer_source(const Group *group, uint32_t element, unsigned *variable);

/* The share of sources that fire in an epoch, at an ordinary rate. */
double firing_share(const Plan *plan);

Tile *plan_add_tile(Plan *plan, unsigned kind_index, uint32_t owner, uint32_t first,
                    uint32_t stride, uint32_t blocks);

/* The passes, in order. */
void plan_usage(Plan *plan);
bool plan_listing(Graph *graph, GError **error);
void plan_learners(Plan *plan);
bool plan_expansion(Plan *plan, Graph *graph, GError **error);
void plan_forests(Plan *plan);
bool plan_kinds(Plan *plan, GError **error);
bool plan_tables(Plan *plan, GError **error);
bool plan_channels(Plan *plan, GError **error);
void plan_routines(Plan *plan);
bool plan_clusters(Plan *plan, GError **error);
bool plan_supplies(Plan *plan, GError **error);
void plan_channel_shares(const Plan *plan);
bool plan_inputs(Plan *plan, GError **error);
void plan_helpers(Plan *plan);
void plan_window(Plan *plan);
void plan_owners(Plan *plan);
void plan_leaps(Plan *plan);
bool plan_delivery(Plan *plan, GError **error);
bool plan_bundles(Plan *plan, GError **error);
void plan_mailboxes(Plan *plan);
bool plan_memory(Plan *plan, GError **error);
void plan_links(const Plan *plan);
bool plan_taps(Plan *plan, GError **error);
bool plan_synapses(Plan *plan, GError **error);
bool plan_timetable(Plan *plan, GError **error);
void plan_start(Plan *plan);

/* Whether a parameter differs from `typical` among the elements of a part. */
bool part_differs(const Part *part, Member typical, unsigned variable);

/* Works out again what depends on parameters alone, in the cells of one of a kind's populations. */
void plan_refill(const Plan *plan, const Kind *kind, unsigned population);
