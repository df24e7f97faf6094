/* Places in a built network, and the paths that lead to them. */
#pragma once

#include "neuroml/prototype.h"

typedef struct Detailed Detailed;

struct Population {
  Group *group;
  const Prototype *prototype;
  Instance *holder;
  bool is_holder;        /* the holder is itself the one cell, so paths have no index */
  GHashTable *positions; /* of the cells by id, where those differ */

  Detailed *detailed;           /* of which it is the whole, or a part */
  List attached;                /* Attached */
  const double *coordinates[3]; /* by cell, in metres, where they are varied */
  const Location *locations;    /* once a rule has needed them */
};

/* Where on a cell of several compartments a list has put an element, and when. */
typedef struct {
  uint32_t segment, order;
} Origin;

typedef struct {
  Group *group;
  const Prototype *prototype;
  const char *slot;
  const Origin *origins; /* by element, or nullptr */
} Attached;

/* An instance above the cells, a part of a cell, or a part of something attached to a cell. */
typedef struct {
  Instance *instance;
  Population *population;
  uint32_t cell;
  const Attached *attached;
  uint32_t element;
  uint32_t segment; /* that the path has named, or NO_NODE after a compartment */
} Place;

/* The place of `instance` itself, or of the one cell that it stands for. */
Place place_of(Instance *instance);

static inline Place place_of_cell(Population *population, uint32_t cell) {
  return (Place){population->prototype->root, population, .cell = cell};
}

static inline Group *place_group(const Place *place) {
  return place->attached ? place->attached->group : place->population->group;
}

static inline uint32_t place_element(const Place *place) {
  return place->attached ? place->element : place->cell;
}

/* A cell, or for one of many compartments its soma. */
Place place_in_cell(Population *population, uint32_t cell);

/* The population that a place is, or lies in. nullptr if there is none. */
Population *place_population(const Place *place);

/* Turns a cell's id into its position, in place. False if there is no such cell. */
bool population_position(const Population *population, bool by_position, uint32_t *cell);

/* Moves `place` along `path`. On failure the error names `at` and the path. */
bool place_follow(Place *place, const char *path, Position at, GError **error);

/* Follows `path` from the nearest of `scope` and its ancestors that knows its first step. */
bool place_search(Instance *scope, const char *path, Position at, Place *place, GError **error);

/* Follows all but the last step of `path`, and finds the variable that the last one names. */
bool place_variable(Document *document, Place *place, const char *path, Position at,
                    unsigned *variable, GError **error);

/* The Attachments `name` of `instance`, or with nullptr its only one. */
const char *attachments_named(const Instance *instance, const char *name, Position at,
                              GError **error);

/* Adds a population of `count` cells to the graph, and gives it to `holder`. */
Population *population_new(Document *document, Instance *holder, const Prototype *prototype,
                           uint32_t count, GError **error);
