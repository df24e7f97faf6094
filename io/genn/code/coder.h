/* Builds one verbatim mechanism out of typed values. The first error sticks, and from then on all
 * calls do no harm, so only the last needs a test. */
#pragma once

#include "io/genn/region.h"
#include "lib/graph/graph.h"
#include "lib/graph/primitive.h"

/* Which of a region's values: `back` steps before the one that is being computed. */
typedef struct {
  const Expr *batch, *element;
  uint32_t back;
} Spot;

typedef struct {
  CType type;
  bool is_assignable; /* `expr` is then a variable or a load */
  bool is_pointer, points_to_const;
  bool is_trusted;  /* it never points outside its region */
  const Expr *expr; /* a bool may be a condition; a pointer's is its index */
  Region *region;   /* that it is in, or points into */
  Spot spot;
} Value;

typedef struct Coder Coder;

/* A value, a region's value at a spot, or a function that is written out at each call. */
typedef struct {
  const char *text;
  Value value;
  const Token *function; /* "(parameters) { body }", which leaves any value in `result` */
  double shift;          /* is added to what is read */
} Name;

/* What `for_each_synapse` stands for: the header of a `for`, and names for its body. */
typedef struct {
  const char *header;
  void (*enter)(Coder *coder, const void *user);
  const void *user;
} Traversal;

/* A cell's copy of its own value in a region. */
typedef struct {
  Region *region;
  Spot spot;
  unsigned variable;
} Copy;

typedef enum { CODING_CELLS, CODING_TASK, CODING_INITIALISER } Coding;

struct Coder {
  Graph *graph;
  Regions *regions;
  Region *clock; /* the steps by which the model's time is ahead */
  bool single_precision;
  Coding coding;
  GError **error;

  Mechanism mechanism;
  GArray *values, *assignments; /* by variable: double; bool, whether the code assigns to it */
  GHashTable *region_ids;       /* Expr, by Region */
  List copies;                  /* Copy */
  List names;                   /* Name; the innermost is last */
  List *block;                  /* that statements go to */
  const Expr *dt;

  List *opening; /* where the element's random numbers begin */
  Value key, draws;

  const Token *token; /* the next */
  struct Jumps *jumps;
  Traversal traversal;
  unsigned depth, loops;
};

#define COMPLAIN(coder, ...) coder_fail(coder, ERROR_MODEL, __VA_ARGS__)

/* Sets the error at the latest token, and gives a value to go on with. */
Value coder_fail(Coder *coder, ErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);

static inline bool coder_is_ok(const Coder *coder) {
  return !*coder->error;
}

/* Completes `coder`, whose first members are set. Statements then go to the mechanism's step. */
void coder_begin(Coder *coder, double dt);

/* Goes on in `block`, as the code of another element. */
void coder_enter(Coder *coder, List *block);

/* The graph's mechanism, or nullptr. `*values` are its parameters. */
const Mechanism *coder_finish(Coder *coder, const double **values);

Value coder_variable(Coder *coder, Role role, CType type);
Value coder_parameter(Coder *coder, CType type, double value);
Value coder_literal(Coder *coder, CType type, double value);

static inline Value value_of(CType type, const Expr *expr) {
  return (Value){type, .expr = expr};
}

const Expr *coder_op(Coder *coder, Op op, const Expr *a, const Expr *b);
const Expr *coder_call(Coder *coder, unsigned primitive, const Expr *a, const Expr *b);
const Expr *coder_select(Coder *coder, const Expr *condition, const Expr *a, const Expr *b);

/* Adds an IF or a WHILE, and goes on in its body. Returns the block to come back to. A nullptr
 * `condition` always holds. */
List *coder_open(Coder *coder, StatementKind kind, const Expr *condition);

/* Reading: as a number of its own type, of another, or as a condition. */
Value coder_read(Coder *coder, Value value);
const Expr *coder_as(Coder *coder, Value value, CType type);
const Expr *coder_truth(Coder *coder, Value value);

/* A variable with this value, so that it is worked out once and cannot change. */
Value coder_keep(Coder *coder, CType type, Value value);

void coder_assign(Coder *coder, Value place, Value value);
void coder_add_to_sum(Coder *coder, Value place, Value amount);

/* Places in the heap. The first is the one that a cell keeps a Copy of. */
Value coder_own(Coder *coder, Region *region, Spot spot);
Value coder_at(Coder *coder, Region *region, Spot spot, const Expr *further_back);
Value coder_through(Coder *coder, Value pointer, const Expr *index);

/* An empty region. A store to it ends the run with this message. */
Region *coder_complaint(Coder *coder, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* 32 random bits. */
Value coder_draw(Coder *coder);

Name *coder_bind(Coder *coder, const char *text, Value value);
Name *coder_bind_region(Coder *coder, const char *text, Region *region, Spot spot,
                        bool is_assignable);
Name *coder_bind_array(Coder *coder, const char *text, Region *region, bool is_trusted);
