/* A mechanism: the variables of one element and the statements that advance them. It holds neither
 * names nor parameter values, so that all elements of one structure share it. */
#pragma once

#include "lib/graph/dimension.h"
#include "lib/graph/expr.h"

typedef enum {
  ROLE_PARAMETER,
  ROLE_WEIGHT,  /* the parameter that a connection sets */
  ROLE_STATE,   /* starts at 0, and keeps its value between assignments */
  ROLE_DERIVED, /* like state, but exists only if something reads it */
  ROLE_HOST,    /* a variable of the cell that the element is attached to, before its step */
  ROLE_PEER,    /* a variable of the element's peer, after the previous step */
  ROLE_SUM,     /* gathered from the attached elements, after their step */
  ROLE_PRODUCT,
} Role;

typedef struct {
  Role role;
  Dimension dimension;
  bool is_integer;
} Variable;

static inline bool role_is_parameter(Role role) {
  return role == ROLE_PARAMETER || role == ROLE_WEIGHT;
}

typedef enum {
  SCHEME_EULER,
  SCHEME_CAPPED,   /* forward Euler that stops at the value which it is heading for */
  SCHEME_IMPLICIT, /* backward Euler, linearised in each variable alone */
  /* Backward Euler for the voltage of a whole cable. The flow is the inward current, the
   * statement's `value` is the capacitance, and its `source` gets the current that leaves through
   * the membrane. A detector has no `value`.
   */
  SCHEME_CABLE,
  SCHEME_EXACT,        /* a propagator where the system is linear, else exponential Euler */
  SCHEME_RUNGE_KUTTA,  /* fourth order */
  SCHEME_STEADY_STATE, /* a kinetic scheme after endless time */
} Scheme;

typedef enum {
  STATEMENT_ASSIGN,    /* target = value */
  STATEMENT_EMIT,      /* an event leaves the output port `target` */
  STATEMENT_IF,        /* value, body, otherwise */
  STATEMENT_WHILE,     /* value, body */
  STATEMENT_REPEAT,    /* body, `value` times */
  STATEMENT_STORE,     /* place = value */
  STATEMENT_ADD,       /* place += value, for a sum; in tasks alone */
  STATEMENT_INTEGRATE, /* one step of the flows in `body`, together */
  STATEMENT_FLOW,      /* d target / dt = value */
  STATEMENT_KINETICS,  /* one step of the transitions in `body` */
  STATEMENT_TRANSITION /* occupancy moves from `source` to `target` at the rate `value` */
} StatementKind;

typedef struct {
  StatementKind kind;
  Scheme scheme;
  unsigned target, source;
  const Expr *value;
  List body, otherwise; /* Statement */
  const Expr *place;    /* an OP_LOAD */
} Statement;

typedef struct {
  unsigned id;    /* its place in the graph */
  List variables; /* Variable */
  List start;     /* Statement */
  List step;      /* Statement */
  List handlers;  /* for each input port a List of Statement, run once per event before the step */
  unsigned outputs;    /* ports */
  bool reads_mid_step; /* OP_TIME is the middle of the step, not its end */
  bool hears_late;     /* events from projections reach it a step after they are due */
  bool sums_time;      /* OP_TIME is compared with a fixed time as OP_SUMMED_STEPS has it */
  bool has_clusters;   /* it has OP_CLUSTER_SUM or OP_CLUSTER_MAX */
  bool is_verbatim;    /* a program: its arithmetic is kept as written, and need not stay finite */
} Mechanism;

static inline const Variable *mechanism_variable(const Mechanism *mechanism, unsigned index) {
  return mechanism->variables.items[index];
}

constexpr unsigned NO_VARIABLE = 0xFFFFFFFFU;

/* Its ROLE_WEIGHT variable, or NO_VARIABLE. */
unsigned mechanism_weight(const Mechanism *mechanism);

Statement *statement_add(Arena *arena, List *block, Statement statement);

/* Calls `visit` on every statement of a block, nested ones too. */
void statements_visit(const List *block, void (*visit)(const Statement *, void *), void *user);

/* The same for the step and the handlers. */
void mechanism_visit(const Mechanism *mechanism, void (*visit)(const Statement *, void *),
                     void *user);

/* Bytes that are equal for mechanisms of equal structure, given one pool of expressions. */
GBytes *mechanism_signature(const Mechanism *mechanism);

/* Whether the variable has a derivative, in any regime. */
bool mechanism_integrates(const Mechanism *mechanism, unsigned variable);

/* Roughly the arithmetic operations in one step. */
double mechanism_cost(const Mechanism *mechanism);
