/* A GeNN model, as docs/genn.md describes its JSON: its groups, their snippets and their arrays.
 * Times are in milliseconds. */
#pragma once

#include "io/genn/region.h"
#include "io/json/json.h"
#include "lib/graph/graph.h"

typedef enum { REDUCES_NOT, REDUCES_SUM, REDUCES_MAX } Reduction;

/* A name that a piece's snippets can use. */
typedef struct {
  const char *name, *section;
  CType type;
  double value;   /* of a parameter, unless that has a region */
  Region *region; /* its own, or the one that it refers to */
  Region *transposed;
  bool is_read_only, broadcasts;
  Reduction reduction;
} Field;

/* One use of a model or an initialiser. */
typedef struct Piece {
  const char *id;
  json_t *json;
  List fields;          /* Field */
  GHashTable *snippets; /* Token, by the name of the code; none is empty */
} Piece;

/* Spikes, or spike-like events. */
typedef struct {
  const char *name;
  Region *flags, *times, *earlier_times;
  bool is_logged;
  uint32_t first_train, trains;
} Events;

typedef struct Neurons {
  Piece *piece;
  uint32_t size, slots;
  Events spikes;
  List sources;            /* Piece */
  List incoming, outgoing; /* Synapses */
  /* In the latest graph. By incoming synapses: the variable that their inlet adds to, if any. */
  Group *group;
  const unsigned *gathered;
} Neurons;

enum { PRE, POST, SIDES_OF_A_SYNAPSE };

/* Synapses are stored by source, in rows that are `stride` apart. */
typedef struct Synapses {
  const char *name;
  json_t *json;
  Piece *update, *receptor, *connector; /* the last may be nullptr */
  Neurons *ends[SIDES_OF_A_SYNAPSE];
  uint32_t delays[SIDES_OF_A_SYNAPSE], dendritic_slots;
  Events events[SIDES_OF_A_SYNAPSE];
  bool is_dense, is_rewired;
  uint32_t kernel_size; /* 0 unless its connector has a kernel */
  bool shares_kernel;   /* its variables are by place in that kernel */
  Region *stride, *lengths, *targets, *kernel_places;
  Region *column_starts, *column_synapses;
  Region *conductance, *arriving, *returning; /* inSyn, and what addToPost and addToPre add to */
  struct Synapses *receiver;                  /* whose inSyn its events go to */
  bool is_fused;                              /* that one's receptor stands for its own */
  Rule *rule;                                 /* if its connector is one */

  /* Static synapses do nothing but pass on a weight after a delay. Until their arrays are changed
   * they are baked into a projection, and until those are read a rule may stand for them. */
  bool is_baked, is_deferred;
  bool is_listed; /* its arrays have their size */
  Field weight, delay;
  Group *inlet; /* in the latest graph */
} Synapses;

/* A custom update, or with `rewires` a custom connectivity update. */
typedef struct {
  Piece *piece;
  const char *group;
  Synapses *rewires;
  Region shape;
  unsigned stage; /* in the latest graph; any host code has the one before */
} Update;

typedef struct {
  Arena *arena;
  Regions regions;
  Region *clock;
  double dt, never;
  uint32_t batches;
  bool single_precision;
  List populations; /* Neurons */
  List synapses;    /* Synapses */
  List updates;     /* Update */
} GennModel;

GennModel *genn_read(Arena *arena, const char *text, GError **error);

/* pieces.c */

/* A member's text, or "". */
const char *text_in(const json_t *object, const char *key);
/* A number may also be text, such as "inf". */
double number_in(const json_t *object, const char *key);

static inline bool flag_in(const json_t *object, const char *key) {
  return json_is_true(json_object_get(object, key));
}

/* With its parameters and its arrays of any length. It may also have the space-separated
 * `sections`. */
Piece *piece_read(GennModel *model, json_t *json, const char *sections, GError **error);

/* Gives the variables of a section regions like `shape`, less the dimensions that they lack. */
bool piece_declare(GennModel *model, Piece *piece, const char *section, Region shape,
                   GError **error);

/* Finds what its references refer to. */
bool piece_link(GennModel *model, Piece *piece, GError **error);

static inline const Token *piece_code(const Piece *piece, const char *name) {
  return piece ? g_hash_table_lookup(piece->snippets, name) : nullptr;
}

static inline bool field_is_in(const Field *field, const char *section) {
  return g_str_equal(field->section, section);
}

/* nullptr unless it has one. */
const Field *piece_field(const Piece *piece, const char *section, const char *name);

/* The code that runs at each synapse, in the order of a step. */
extern const char *const synapse_codes[STEP_STAGES];

/* statics.c: finds the synapses that can be baked, and the receptors that can be shared. */
void find_statics(GennModel *model, bool fuses);
