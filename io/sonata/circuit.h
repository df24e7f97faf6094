/* A SONATA circuit while it is read. */
#pragma once

#include "io/csv/csv.h"
#include "io/json/model.h"
#include "io/json/templates.h"
#include "lib/base/hdf5.h"

/* A JSON file of settings, with the variables of its manifest. */
typedef struct {
  const char *path;
  json_t *root;
} Config;

/* The nodes or edges of one population. Each has a type, and a place in a group of columns. */
typedef struct {
  const char *name, *file, *path; /* the last is that of its group in the file */
  size_t count;
  const Csv *types;
  const CsvRow **type_of;
  const double *group_of, *index_of; /* nullptr where there are no groups */
} Roster;

/* The nodes of a population that have one template, which become a population of ours. */
typedef struct {
  const char *id;
  const Template *template;
  GArray *nodes; /* uint32_t: their places in the roster */
} Part;

typedef struct {
  Roster roster;
  uint32_t *ids;
  GHashTable *by_id; /* a place in the roster, plus one */
  List parts;        /* Part */
  const Part **part_of;
  uint32_t *position_of; /* in its part */
} Nodes;

typedef struct {
  Document *document;
  Arena *arena; /* for what is needed only in reading */
  Node *network;
  Config circuit, simulation;
  json_t *node_sets;
  GHashTable *parameter_files; /* json_t, by the row of its type */
  List populations;            /* Nodes */
} Circuit;

/* config.c */

/* A path with the manifest's variables put in, from the config's own folder. */
const char *config_path(Circuit *circuit, const Config *config, const char *text, GError **error);

/* The same for the member `key` of `object`, which must name a file. */
const char *config_file(Circuit *circuit, const Config *config, const json_t *object,
                        const char *key, GError **error);

/* What a type's "dynamics_params" names, in the circuit's component folder `folder`. */
json_t *config_parameters(Circuit *circuit, const Roster *roster, const CsvRow *type,
                          const char *folder, GError **error);

/* roster.c. `kind` is "node" or "edge". */

/* Adds a Roster for each population in the files that an entry of the circuit names. */
bool rosters_read(Circuit *circuit, const json_t *entry, const char *kind, List *rosters,
                  GError **error);

/* A dataset with a number for each member. */
const double *roster_dataset(Circuit *circuit, const Roster *roster, const char *name,
                             GError **error);

/* For each member, its value in its group or else in its type, or else NaN. */
double *roster_numbers(Circuit *circuit, const Roster *roster, const char *name, GError **error);

/* Fails if a group has a column in `folder` ("" for itself) that `accepts` does not. */
bool roster_check_columns(const Roster *roster, const char *folder,
                          bool (*accepts)(const char *name, const void *user), const void *user,
                          GError **error);

/* The cell of a type's row, or nullptr where that is absent or says nullptr. */
const char *type_text(const Roster *roster, const CsvRow *type, const char *heading);

/* nodes.c */

bool nodes_draft(Circuit *circuit, const json_t *entry, GError **error);

/* Once the network is built. */
bool nodes_set_parameters(Circuit *circuit, GError **error);

const Nodes *nodes_named(const Circuit *circuit, const char *name, Position at, GError **error);

/* The place in the roster of the node with this id. */
bool nodes_find(const Nodes *nodes, double id, Position at, uint32_t *place, GError **error);

/* node_sets.c: marks the nodes that a set has, or that a population of that name has. */
bool node_set_choose(Circuit *circuit, const json_t *set, const Nodes *nodes, bool *chosen,
                     GError **error);

/* edges.c */
bool edges_draft(Circuit *circuit, const json_t *entry, GError **error);

/* inputs.c: currents are drafted, and spikes are given to the built network. */
bool inputs_draft(Circuit *circuit, GError **error);
bool inputs_give_spikes(Circuit *circuit, GError **error);

static inline void *circuit_array(Circuit *circuit, size_t count, size_t size, GError **error) {
  return arena_own(circuit->arena, try_alloc(count, size, "the circuit", error), g_free);
}

static inline GArray *circuit_list(Circuit *circuit, size_t size) {
  return arena_own(circuit->arena, g_array_new(FALSE, FALSE, (guint)size),
                   (GDestroyNotify)g_array_unref);
}
