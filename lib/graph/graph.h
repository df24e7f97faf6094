/* A model, free of any file format. All values are in SI units. */
#pragma once

#include "lib/graph/cable.h"
#include "lib/graph/feed.h"
#include "lib/graph/mechanism.h"
#include "lib/graph/recording.h"
#include "lib/graph/rule.h"
#include "lib/graph/task.h"

/* An attached element adds or multiplies its `variable` into its cell's `gathered`. If that is
 * state, it jumps by so much at the end of each step in which it is integrated. */
typedef struct {
  unsigned gathered, variable;
} Contribution;

/* What has been set in a group, which then owns its `values`. */
typedef struct {
  bool *is_loose; /* by variable: its elements were set one by one, so each keeps its own */
  double *
      *starts; /* by variable, then by element: replaces the state at time 0, unless it is NaN */
  uint32_t first_spike, spike_room; /* its own stretch of the timetable */
} Changes;

/* Elements of one mechanism: a population of cells, or synapses or inputs attached to one. */
struct Group {
  const char *name;
  Position at;
  const Mechanism *mechanism;
  uint32_t count;
  unsigned id;            /* its place in the graph */
  uint32_t first_element; /* elements are numbered through the whole graph */
  uint32_t variant;

  /* By variable. */
  const char *const *labels;
  const double *values; /* parameters */
  const double *
      *arrays; /* a value for each element in place of the above; entries may be nullptr */
  const unsigned *links; /* which variable of the host or the peer it is */
  Changes *changes;      /* nullptr until any is set from outside */

  /* Populations. */
  const uint32_t *ids; /* the index by which the model knows each cell; nullptr for 0, 1, 2, ... */

  uint32_t cluster_size; /* the neighbouring cells that OP_CLUSTER_SUM and OP_CLUSTER_MAX go over */

  /* Parts of cables, with `per_cell` elements for each cell in turn. A membrane is the compartments
   * that have one mechanism. A detector has none, and fires by the voltage of one compartment; the
   * cable's population is the detector at its soma. */
  const Cable *cable;
  const uint32_t *compartments; /* of those elements */
  uint32_t per_cell;

  /* Attached elements. */
  unsigned cell_port, post_port;
  const Group *host;
  const uint32_t *cells;
  List contributions; /* Contribution */
  const Group *peer;  /* element i is joined to its element i */
  Group *successor;   /* of a pooled group whose synapses have got an element each */

  bool is_scenery; /* a population that is simulated, but not counted as cells */
  bool is_detector;
  bool is_pooled;    /* each element stands for all the synapses that rules put on its cell */
  bool hears_cell;   /* the cell's output port `cell_port` feeds its input port `post_port` */
  bool has_feedback; /* a projection that does so */
};

static inline bool group_is_loose(const Group *group, unsigned variable) {
  return group->changes && group->changes->is_loose[variable];
}

static inline double group_parameter(const Group *group, unsigned variable, uint32_t element) {
  const double *array = group->arrays[variable];
  return array ? array[element] : group->values[variable];
}

/* The population that a group is, or is attached to. */
static inline const Group *group_population(const Group *group) {
  return group->host ? group->host : group;
}

/* The index by which the model knows a cell, or the cell of a compartment. */
static inline uint32_t cell_id(const Group *population, uint32_t cell) {
  if (population->cable) {
    cell /= population->per_cell;
    population = population->cable->population;
  }
  return population->ids ? population->ids[cell] : cell;
}

/* Carries events from an output port of one group to an input port of another. An event is sent at
 * the end of a step, and handled before the step that begins its delay later. */
struct Projection {
  Position at;
  const Group *source, *target;
  unsigned source_port, target_port;
  uint32_t count;
  const uint32_t *sources;
  const uint32_t *targets; /* nullptr where connection i ends on element i */
  const double *delays;    /* nullptr for none */
  const Rule *rule;        /* in place of all the lists; the target is then pooled */
  const double *weights;   /* of a pooled target's connections, once they are listed */
  const char *name;        /* may be nullptr, or shared */
  const Rule *listed_rule; /* that the lists were drawn from, until their weights are set */
};

static inline uint32_t projection_element(const Projection *projection, uint32_t connection) {
  return projection->targets ? projection->targets[connection] : connection;
}

/* The cell that a listed connection ends on, and the weight that it starts with. */
uint32_t projection_cell(const Projection *projection, uint32_t connection);
double projection_weight(const Projection *projection, uint32_t connection);

/* The variable that is the weight of a plastic synapse, its dimensionless state `w`; or
 * NO_VARIABLE. */
unsigned learned_weight(const Group *synapses);

/* How many weights of a set come from the device. */
static inline uint32_t weights_taken(const WeightSet *set) {
  return set->is_plastic ? set->projection->count : 0;
}

/* A parameter whose values were drawn from the seed. */
typedef struct {
  const Group *group;
  unsigned variable;
  Distribution distribution;
} Draw;

typedef struct {
  Arena *arena;
  ExprPool *pool;
  List mechanisms;   /* Mechanism */
  List groups;       /* Group; hosts come before what is attached to them */
  List cables;       /* Cable */
  List projections;  /* Projection */
  List feeds;        /* Feed */
  GArray *timetable; /* double: ascending runs of times, each ended by infinity */
  List tasks;        /* Task, by stage */
  List mirrors;      /* Mirror */
  bool has_heap;
  bool is_lockstep; /* all cells end a step before anything else reads or writes the heap */
  uint32_t element_count;
  uint64_t synapse_count;
  uint64_t seed;
  List draws;           /* Draw, in the order in which they were made */
  bool has_other_draws; /* on the host, which cannot be made again from another seed */
  /* Each variant has a copy of the first so many groups, projections and elements. */
  uint32_t groups_each, projections_each, elements_each;
  const char *method; /* for the record: the mechanisms' statements already follow it */
  Recording recording;
  List sources; /* SourceFile */
  List notices; /* char */
  GHashTable *mechanisms_by_signature;
} Graph;

Graph *graph_new(void);
void graph_free(Graph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Graph, graph_free)

/* The graph's mechanism with the structure of `mechanism`, which is added if it is new. */
const Mechanism *graph_add_mechanism(Graph *graph, const Mechanism *mechanism);

/* Adds a copy of `group`, with its id, its elements' numbers and no arrays yet. */
Group *graph_add_group(Graph *graph, Group group, GError **error);

/* Groups share their values, and variants their arrays too. One that is to change needs its own. */
void graph_unshare(Graph *graph, Group *group);

/* A zeroed array that lives as long as the graph. */
void *graph_array(Graph *graph, size_t count, size_t size, const char *what, GError **error);

/* The generator of the values that are drawn on the host. */
GRand *graph_random(uint64_t seed);

/* Values from a distribution, which live as long as the graph. */
double *graph_draw(Graph *graph, GRand *random, const Distribution *distribution, uint32_t count,
                   GError **error);

static inline uint64_t graph_seed_of(const Graph *graph, uint32_t variant) {
  return graph->recording.seeds ? graph->recording.seeds[variant] : graph->seed;
}

/* Tells the user of an assumption, once. */
void graph_notice(Graph *graph, Position at, const char *format, ...) G_GNUC_PRINTF(3, 4);

uint64_t graph_cell_count(const Graph *graph);
uint64_t graph_compartment_count(const Graph *graph);

/* The group that has the element of this number. */
const Group *graph_group_of(const Graph *graph, uint32_t element);

/* "pop[3]/v" or "pop[3]/ampa/g", for an element's number in the graph. The caller frees it. */
char *graph_variable_path(const Graph *graph, uint32_t element, unsigned variable);
