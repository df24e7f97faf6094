/* A tape: what is live in a routine, in the order in which it is computed, and the memory that it
 * needs. */
#pragma once

#include "codegen/symbolic/routine.h"

/* The arrays that a step reaches through its tile. All but the first two are by position. */
typedef enum {
  ARRAY_BLOCKS,    /* by block: where its constants are, then its trace columns */
  ARRAY_ROWS,      /* by block: its first row in a table */
  ARRAY_FIELDS,    /* by row, then by field */
  ARRAY_COLUMNS,   /* by row of a looped table: the trace column of a variable */
  ARRAY_ELEMENTS,  /* the numbers of elements */
  ARRAY_PEERS,     /* where the peer publishes a variable */
  ARRAY_PUBLISHED, /* a variable, for peers */
  ARRAY_INPUTS,    /* what has arrived on a port */
  ARRAY_SOURCES,   /* no memory: the numbers under which a port's events are sent */
} ArrayKind;

typedef struct {
  ArrayKind kind;
  const Table *table;
  unsigned index;
  unsigned number; /* among the tape's */
  uint32_t base;
  unsigned shown; /* of what is published: its place among a leap's */
} Array;

/* Something is needed only where `condition` is `value`. */
typedef struct {
  const Expr *condition;
  bool value;
} Guard;

static inline bool guard_equal(Guard a, Guard b) {
  return a.condition == b.condition && a.value == b.value;
}

/* What the tape knows about an expression. */
typedef struct {
  const Expr *expr; /* nullptr unless it is live */
  Guard guard;      /* one that a slow operation has too, or none */
  bool is_root, is_placed;
  unsigned readers; /* keeping a state as it is does not count */
  unsigned slot;    /* among the constants or the fields */
  unsigned stage;   /* how many exponentials lie in a chain before it */
} Node;

/* The live part of a scope. */
typedef struct {
  const Scope *scope;
  List states;      /* Symbol: state or carried variables */
  List fixed;       /* Expr: fields after the states, which depend on parameters alone */
  List results;     /* Expr: its sums and products */
  List items;       /* Item */
  unsigned test_at; /* the items before this one give a loop's condition */
  bool is_placed;
} Section;

typedef struct {
  const Expr *expr; /* or nullptr for a loop */
  Section *loop;
  unsigned stage;
} Item;

struct Tape {
  const Routine *routine;
  Node *nodes;       /* by id */
  Section *sections; /* by scope */
  List constants;    /* Expr */
  List columns;      /* Effect: what is recorded in the cell's scope */
  List clusters;     /* Expr: the sums and maxima over them, each after those that it needs */
  List arrays;       /* Array */
  bool packs;        /* the exponentials of one stage stand together, to be done as one vector */
};
typedef struct Tape Tape;

Tape *tape_new(const Routine *routine, bool packs);

/* nullptr if the step has no use for it. */
Array *tape_array(const Tape *tape, ArrayKind kind, const Table *table, unsigned index);

/* The section that steps a table. */
const Section *tape_section(const Tape *tape, const Table *table);

/* The effect of this kind on a variable or port of a table, or nullptr. */
const Effect *tape_effect(const Tape *tape, EffectKind kind, const Table *table, unsigned index);

/* Sets `needs`, by id, for all that must be computed to get `expr`. */
void tape_mark_needs(const Tape *tape, const Expr *expr, bool *needs);

/* Roughly the operations in one round of a section. */
double section_cost(const Tape *tape, const Section *section);

static inline unsigned section_fields(const Section *section) {
  return section->states.count + section->fixed.count;
}

static inline bool op_is_exponential(Op op) {
  return op >= OP_EXP && op <= OP_LINOID;
}

/* Whether it pays to skip the operation when no lane needs it. */
static inline bool op_is_slow(Op op) {
  return op == OP_RANDOM || op == OP_KEY || op == OP_POWER || op == OP_LOG || op == OP_GAMMA ||
         (op >= OP_SIN && op <= OP_TANH);
}

static inline unsigned op_cost(Op op) {
  return op_is_exponential(op) || op == OP_LOG ? 25 : op_is_slow(op) ? 80 : op == OP_DIVIDE ? 8 : 1;
}
